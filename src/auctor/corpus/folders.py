"""A corpus from a file, a folder or a zip archive."""

import os
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import takewhile
from pathlib import Path

from auctor.corpus.corpus import Corpus
from auctor.corpus.document import Document
from auctor.corpus.files import LARGEST_CORPUS_ARCHIVE, Archive, File, printable, unreadable
from auctor.corpus.metadata import with_metadata
from auctor.corpus.readers import READERS, FileSource
from auctor.corpus.rows import table_corpus
from auctor.corpus.sheets import TABLES
from auctor.errors import InputError
from auctor.notices import Notice, caution
from auctor.settings.reading import ReadingSettings
from auctor.wording import listed

DEEPEST_FOLDER = 50

Steps = tuple[str, ...]  # a path below the corpus's own folder

_NOT_TEXTS = {"__macosx", "changelog", "desktop", "licence", "license", "readme", "thumbs"}
_FROM_STYLO = re.compile(
    r"(wordlist|table_with_frequencies|(stylo|classify|oppose|rolling.\w+)_config.*|final_results"
    r"|files_to_analyze|features_analyzed.*|distance_table.*)\.txt|.*(edges|nodes)\.csv"
)
_SPLITS = re.compile(
    r"(train(ing)?|test|dev|validation|reference|primary|secondary|known|unknown|questioned"
    r"|background)([ _-]?set)?",
    re.IGNORECASE,
)
_SAVED_MODEL = "auctor-model.json"
_FORMATS = ", ".join(suffix for suffix in (*READERS, *TABLES, ".zip") if suffix)


def corpus_at(root: Path, settings: ReadingSettings) -> Corpus:
    """List the texts at a path. Only tables are read now."""
    suffix = root.suffix.lower()
    try:
        if root.is_dir():
            return _collection(root, dict(_files_below(root, (), frozenset())), settings)
        if not root.is_file():
            raise InputError(f"{root} does not exist. Give a text file or a folder of them.")
    except OSError as error:
        raise unreadable(Path(error.filename or root), error) from error
    file = File.at(root)
    if suffix in (".zip", ".auctor"):
        archive = Archive(file, "a zip archive", LARGEST_CORPUS_ARCHIVE)
        if _SAVED_MODEL in archive:
            raise InputError(f"{file} is a saved model, which only attribute takes. Give texts.")
        members = {tuple(name.split("/")): archive[name] for name in sorted(archive.names)}
        wanted = {steps: one for steps, one in members.items() if not any(map(is_clutter, steps))}
        corpus = _collection(root, wanted, settings)
        return Corpus((replace(one, container=root) for one in corpus), corpus.load_notices)
    if suffix in TABLES:
        return table_corpus(file, settings)
    if suffix not in READERS:
        raise InputError(f"{file} is in no format that is read. Save it as one of {_FORMATS}.")
    return Corpus([_document(file, root.stem, _author_in(root.stem), settings)])


def _files_below(
    folder: Path, steps: Steps, above: frozenset[Path]
) -> Iterator[tuple[Steps, File]]:
    if (real := folder.resolve()) in above:
        return  # a link back to a folder above
    if len(steps) > DEEPEST_FOLDER:
        raise InputError(
            f"{folder} is over the limit of {DEEPEST_FOLDER} folders inside one another. "
            "Move the texts up."
        )
    for entry in sorted(os.scandir(folder), key=lambda entry: entry.name):
        if not is_clutter(entry.name):
            path = folder / entry.name
            if entry.is_dir():
                yield from _files_below(path, (*steps, entry.name), above | {real})
            elif entry.is_file() or not path.exists():  # a pipe would never end
                yield (*steps, entry.name), File.at(path)


def is_clutter(name: str) -> bool:
    """Whether a file or folder of this name is no part of a corpus."""
    name = name.lower()
    stem = name.rpartition(".")[0] or name
    hidden = name.startswith((".", "~$"))
    return hidden or name == "source.md" or stem in _NOT_TEXTS or bool(_FROM_STYLO.fullmatch(name))


def _collection(root: Path, files: dict[Steps, File], settings: ReadingSettings) -> Corpus:
    files = {steps: file for steps, file in files.items() if not _is_by_product(steps, files)}
    tables = {steps: file for steps, file in files.items() if file.path.suffix.lower() in TABLES}
    labels = {steps: one for steps, one in tables.items() if one.path.stem.lower() == "metadata"}
    known = {steps: file for steps, file in files.items() if file.path.suffix.lower() in READERS}
    # A table, or a file with no extension, holds texts only where nothing else does.
    texts = (
        {steps: file for steps, file in known.items() if file.path.suffix}
        or known
        or {steps: file for steps, file in tables.items() if steps not in labels}
    )
    others = [
        printable("/".join(steps))
        for steps, file in files.items()
        if steps not in texts and steps not in labels and not _is_named_metadata(file, settings)
    ]
    if not texts:
        found = f", only {listed(others)}" if others else ""
        raise InputError(f"{root} holds no text{found}. The formats read are {_FORMATS}.")
    notices = [caution("not-read", "Not read as texts", others)] * bool(others)
    if known:
        documents = _named_documents(texts, settings)
    else:
        documents = _rows_of(list(texts.values()), settings, notices)
    if not settings.metadata:
        documents = _labelled(documents, labels, settings.encoding, notices)
    return Corpus(documents, notices)


def _is_named_metadata(file: File, settings: ReadingSettings) -> bool:
    return bool(settings.metadata) and file.path.name == Path(settings.metadata or "").name


def _is_by_product(steps: Steps, files: Mapping[Steps, File]) -> bool:
    """Whether this is the output of an earlier run, or a part of a saved web page."""
    if steps == ("report.html",):
        return ("result.json",) in files
    if any((*steps[:depth], "result.json") in files for depth in range(1, len(steps))):
        return True
    return any(
        (*steps[:depth], folder.removesuffix("_files") + suffix) in files
        for depth, folder in enumerate(steps[:-1])
        if folder.endswith("_files")
        for suffix in (".html", ".htm")
    )


def _rows_of(
    tables: list[File], settings: ReadingSettings, notices: list[Notice]
) -> list[Document]:
    parts = [(printable(file.path.stem), table_corpus(file, settings)) for file in tables]
    notices += [notice for _, corpus in parts for notice in corpus.load_notices]
    uses = Counter(row.name for _, corpus in parts for row in corpus)
    return [
        replace(row, name=f"{stem}/{row.name}") if uses[row.name] > 1 else row
        for stem, corpus in parts
        for row in corpus
    ]


def _labelled(
    documents: list[Document],
    tables: Mapping[Steps, File],
    encoding: str | None,
    notices: list[Notice],
) -> list[Document]:
    """Each table labels the texts in its folder and below. The nearest has the last word."""
    before: dict[Steps, tuple[File, list[object]]] = {}
    for steps, table in sorted(tables.items(), key=lambda pair: len(pair[0])):
        depth, folder = len(table.path.parts) - 1, table.path.parent.parts
        below = [one for one in documents if not one.path or one.path.parts[:depth] == folder]
        labelled, unmatched = with_metadata(below, table, encoding)
        cells: list[object] = [(one.author, one.metadata) for one in labelled]
        first, expected = before.setdefault(steps[:-1], (table, cells))
        if cells != expected:
            raise InputError(f"{first} and {table} differ. Keep one, or name it with --metadata.")
        changed = dict(zip(below, labelled, strict=True))
        documents = [changed.get(one, one) for one in documents]
        notices += unmatched
    return documents


def _named_documents(files: Mapping[Steps, File], settings: ReadingSettings) -> list[Document]:
    # Folders that merely wrap all the texts, such as `corpus/`, are no authors.
    levels = zip(*(steps[:-1] for steps in files), strict=False)
    depth = len(list(takewhile(lambda names: len(set(names)) == 1, levels)))
    stems = {steps: file.path.stem for steps, file in files.items()}
    uses = Counter(stems.values())
    uses_in_folder = Counter((steps[:-1], stem) for steps, stem in stems.items())
    # Nor are folders such as `train/` and `test/`.
    tops = {steps[depth] for steps in files if len(steps) > depth + 1}
    split = len(tops) > 1 and all(map(_SPLITS.fullmatch, tops))
    documents = []
    for steps, file in files.items():
        name = stem = stems[steps]
        folders = steps[depth:-1]
        if uses[stem] > 1:
            name = "/".join([*folders, steps[-1] if uses_in_folder[steps[:-1], stem] > 1 else stem])
        if split and folders:
            document = _document(file, name, (*folders, _author_in(stem))[1], settings)
            documents.append(replace(document, metadata={"set": folders[0]}))
        else:
            author = folders[0] if folders else _author_in(stem) or (steps[-2] if depth else None)
            documents.append(_document(file, name, author, settings))
    return documents


def _author_in(stem: str) -> str | None:
    author, underscore, _ = stem.partition("_")
    return author if underscore else None


def _document(file: File, name: str, author: str | None, settings: ReadingSettings) -> Document:
    author = printable(author or "").strip() or None
    return Document(printable(name), FileSource(file, settings), author, path=file.path)
