"""The reader for CoNLL-U, the format of Universal Dependencies."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import conllu
from conllu.exceptions import ParseException

from auctor.corpus.document import Content, Span
from auctor.corpus.files import File
from auctor.corpus.plain import read_plain
from auctor.errors import InputError
from auctor.settings.reading import ReadingSettings

_COLUMNS = 10
_LAYERS = {"lemma": "lemma", "pos": "upos", "feats": "feats"}
_AS_WRITTEN: dict[str, Any] = dict.fromkeys(("feats", "head", "deps"), lambda line, i: line[i])


def read(file: File, settings: ReadingSettings) -> Content:
    return read_conllu(file)


def read_conllu(path: File | Path) -> Content:
    """The text as written, with the layers `sentence`, `lemma`, `pos` and `feats`.

    The words into which a token is analysed (du = de le) all have that token's span.
    """
    plain = read_plain(path)
    pieces: list[str] = []
    layers: dict[str, list[Span]] = {name: [] for name in ("sentence", *_LAYERS)}
    offset = 0
    for sentence in _sentences(plain.text, path):
        start = offset
        for token, words in _tokens(sentence):
            end = offset + len(token["form"])
            for name, column in _LAYERS.items():
                labels = (word[column] for word in words)
                layers[name] += [Span(offset, end, "" if one == "_" else one) for one in labels]
            joined = (token["misc"] or {}).get("SpaceAfter") == "No"
            pieces += [token["form"], "" if joined else " "]
            offset = end + (not joined)
        if offset > start:
            offset += not pieces[-1]
            pieces[-1] = "\n"
            layers["sentence"].append(Span(start, offset - 1))
    annotations = {name: tuple(spans) for name, spans in layers.items()}
    return Content("".join(pieces), annotations=annotations, encoding=plain.encoding)


def _sentences(text: str, path: File | Path) -> list[conllu.TokenList]:
    remedy = "Export it again as CoNLL-U, or rename it to .txt if it is plain text."
    text = text.replace("\r\n", "\n")
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip() and not line.startswith("#") and line.count("\t") != _COLUMNS - 1:
            raise InputError(
                f"{path}, line {number}: CoNLL-U has {_COLUMNS} columns between tabs. {remedy}"
            )
    try:
        sentences = list(conllu.parse(text, field_parsers=_AS_WRITTEN))
    except ParseException as error:
        raise InputError(f"{path} is not valid CoNLL-U ({error}). {remedy}") from error
    if any("misc" not in token for sentence in sentences for token in sentence):
        raise InputError(f"{path} is not valid CoNLL-U (a line has empty columns). {remedy}")
    return sentences


def _tokens(rows: Iterable[conllu.Token]) -> Iterator[tuple[conllu.Token, list[conllu.Token]]]:
    """Each written token with its words. Empty nodes, numbered like 5.1, are not written."""
    rows = list(rows)
    covered = 0
    for row in rows:
        if isinstance(row["id"], int) and row["id"] > covered:
            yield row, [row]
        elif isinstance(row["id"], tuple) and row["id"][1] == "-":
            first, _, covered = row["id"]
            yield row, [w for w in rows if isinstance(w["id"], int) and first <= w["id"] <= covered]
