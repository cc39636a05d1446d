"""The reader for CoNLL-U, the format of Universal Dependencies."""

import re
from array import array
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from auctor.corpus.document import Content, Span
from auctor.corpus.files import File
from auctor.corpus.plain import read_plain
from auctor.errors import InputError
from auctor.settings.reading import ReadingSettings

_COLUMNS = 10
_LAYERS = ("lemma", "pos", "feats")
_RANGE_OR_EMPTY_NODE = re.compile(r"[1-9][0-9]*-([1-9][0-9]*)|[0-9]+\.[1-9][0-9]*")


def read(file: File, settings: ReadingSettings) -> Content:
    return read_conllu(file)


def read_conllu(path: File | Path) -> Content:
    """The text as written, with the layers `sentence`, `lemma`, `pos` and `feats`.

    The words into which a token is analysed (du = de le) all have that token's span. Empty nodes,
    numbered like 5.1, are not written.
    """
    plain = read_plain(path)
    pieces: list[str] = []
    labels: list[str] = []
    words, sentences = array("i"), array("i")
    opening = offset = start = end = covered = 0
    for number, line in enumerate([*plain.text.replace("\r\n", "\n").split("\n"), ""], 1):
        if not line or line.isspace():
            if offset > opening:
                offset += not pieces[-1]
                pieces[-1] = "\n"
                sentences.extend((opening, offset - 1))
            opening, covered = offset, 0
        elif line[0] != "#":
            if len(cells := line.split("\t")) != _COLUMNS:
                raise _invalid(path, number, f"CoNLL-U has {_COLUMNS} columns between tabs")
            name, form, lemma, pos, _, feats, _, _, _, misc = cells
            if not misc:
                raise _invalid(path, number, "CoNLL-U has no empty columns, but _ in their place")
            if is_word := name.isdecimal():
                written = not covered or int(name) > covered
            elif not (match := _RANGE_OR_EMPTY_NODE.fullmatch(name)):
                raise _invalid(path, number, "a line of CoNLL-U begins with its word's number")
            elif written := bool(match[1]):
                covered = int(match[1])
            if written:
                gap = "" if "SpaceAfter=No" in misc else " "
                start, end = offset, offset + len(form)
                pieces += (form, gap)
                offset = end + len(gap)
            if is_word:
                words.extend((start, end))
                labels += (lemma, pos, feats)
    columns = {name: "\t".join(labels[i :: len(_LAYERS)]) for i, name in enumerate(_LAYERS)}
    layers = _Layers(sentences, words, columns)
    return Content("".join(pieces), annotations=layers, encoding=plain.encoding)


def _invalid(path: File | Path, line: int, rule: str) -> InputError:
    return InputError(
        f"{path}, line {line}: {rule}. "
        "Export it again as CoNLL-U, or rename it to .txt if it is plain text."
    )


@dataclass(frozen=True, eq=False)
class _Layers(Mapping[str, tuple[Span, ...]]):
    """Spans are made when they are first asked for, since most analyses need only the text."""

    sentences: "array[int]"  # starts and ends, in turn
    words: "array[int]"
    labels: dict[str, str]  # joined by tabs
    _made: dict[str, tuple[Span, ...]] = field(default_factory=dict)

    def __getitem__(self, name: str) -> tuple[Span, ...]:
        if name not in self._made:
            if name == "sentence":
                spans = map(Span, self.sentences[::2], self.sentences[1::2])
            else:
                labels = ("" if one == "_" else one for one in self.labels[name].split("\t"))
                spans = map(Span, self.words[::2], self.words[1::2], labels)
            self._made[name] = tuple(spans)
        return self._made[name]

    def __iter__(self) -> Iterator[str]:
        return iter(("sentence", *self.labels))

    def __len__(self) -> int:
        return 1 + len(self.labels)

    def __sizeof__(self) -> int:
        return self.words.itemsize * len(self.words) + sum(map(len, self.labels.values()))
