"""From a path to a corpus."""

import os
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path

from auctor.corpus.corpus import Corpus
from auctor.corpus.document import Content, Document, Source
from auctor.corpus.metadata import with_metadata
from auctor.corpus.plain import read_plain
from auctor.errors import InputError
from auctor.settings.reading import ReadingSettings
from auctor.wording import listed

PathLike = str | os.PathLike[str]
CorpusLike = Corpus | Document | PathLike | Iterable[Corpus | Document | PathLike]

_READERS: dict[str, Callable[[Path], Content]] = {
    ".txt": read_plain,
    ".text": read_plain,
    "": read_plain,
}
_METADATA = "metadata.csv"
_NOT_TEXTS = {"__macosx", "desktop", "licence", "license", "readme", "thumbs"}


def load(path: PathLike) -> Corpus:
    """Open a text file, a folder of `Author_Title.txt` files, or a folder of author folders.

    A `metadata.csv` in the folder overrides the names. Texts are read when first used.
    """
    root = Path(path).expanduser()
    if root.is_file():
        if root.suffix.lower() not in _READERS:
            raise InputError(f"{root} is not a .txt file. Save it as plain text, named .txt.")
        return Corpus([_document(root, root.stem, _author_in_name(root))])
    if not root.is_dir():
        raise InputError(f"{root} does not exist. Give a text file or a folder of them.")
    try:
        return _load_folder(root)
    except OSError as error:
        raise InputError(f"{error.filename} cannot be read: {error.strerror}.") from error


def as_corpus(texts: CorpusLike, settings: ReadingSettings | None = None) -> Corpus:
    """Accept a corpus, a document, a path, or several of them."""
    if isinstance(texts, Corpus):
        return texts
    if isinstance(texts, Document):
        return Corpus([texts])
    if isinstance(texts, str | os.PathLike):
        return load(texts)
    parts = [as_corpus(part) for part in texts]
    return Corpus(
        (document for part in parts for document in part),
        (warning for part in parts for warning in part.warnings),
    )


def _load_folder(root: Path) -> Corpus:
    files = list(_files_below(root, frozenset()))
    tables = [path for path in files if path.parent == root and path.name.lower() == _METADATA]
    # A file with no extension is a text only where nothing else is.
    texts = [path for path in files if path.suffix and path.suffix.lower() in _READERS]
    texts = texts or [path for path in files if not path.suffix]
    others = sorted(set(files) - set(texts) - set(tables))
    unread = listed(path.relative_to(root).as_posix() for path in others)
    if not texts:
        found = f", only {unread}" if others else ""
        raise InputError(f"{root} holds no .txt file{found}. Save the texts there as plain text.")
    warnings = [f"Not read, since only .txt files are: {unread}."] if others else []
    documents = _named_documents(root, texts)
    if tables:
        documents, unmatched = with_metadata(documents, tables[0])
        warnings += unmatched
    return Corpus(documents, warnings)


def _files_below(folder: Path, above: frozenset[Path]) -> Iterator[Path]:
    if (real := folder.resolve()) in above:
        return  # a link back to a folder above
    for path in sorted(folder.iterdir()):
        name = path.name.lower()
        if name.startswith((".", "~$")) or name == "source.md" or path.stem.lower() in _NOT_TEXTS:
            continue
        if path.is_dir():
            yield from _files_below(path, above | {real})
        else:
            yield path


def _named_documents(root: Path, paths: list[Path]) -> list[Document]:
    # Folders that merely wrap all the texts, such as `corpus/`, are no authors.
    depth = len(Path(os.path.commonpath([path.parent for path in paths] or [root])).parts)
    relative = [Path(*path.parts[depth:]) for path in paths]
    stems = Counter(path.stem for path in paths)
    lone_folder = depth > len(root.parts)
    return [
        _document(
            path,
            inner.with_suffix("").as_posix() if stems[path.stem] > 1 else path.stem,
            inner.parts[0]
            if len(inner.parts) > 1
            else _author_in_name(path) or (path.parent.name if lone_folder else None),
        )
        for path, inner in zip(paths, relative, strict=True)
    ]


def _author_in_name(path: Path) -> str | None:
    author, underscore, _ = path.stem.partition("_")
    return author if underscore else None


def _document(path: Path, name: str, author: str | None) -> Document:
    source = Source(partial(_READERS[path.suffix.lower()], path), path.stat().st_size)
    return Document(_printable(name), source, _printable(author or "").strip() or None, path=path)


def _printable(name: str) -> str:
    """A file name as UTF-8 text, whatever the locale and however the system composes accents."""
    return unicodedata.normalize("NFC", os.fsencode(name).decode("utf-8", "backslashreplace"))
