"""A corpus from a table with a text in each row."""

from pathlib import Path
from typing import Any

from auctor.corpus.corpus import Corpus, label_key, numbered
from auctor.corpus.document import Document, Source
from auctor.corpus.files import File, printable
from auctor.corpus.sheets import Sheet, frame_sheet, read_sheet, tidy
from auctor.errors import InputError
from auctor.notices import Item, caution
from auctor.settings.reading import ReadingSettings

_TEXT_COLUMNS = ("text", "full_text", "content", "body", "message", "tweet")
_NAME_COLUMNS = ("name", "file", "filename", "id", "doc_id", "title", "index")
_REMEDY = "Name the column that holds the texts with --text-column."


def table_corpus(file: File, settings: ReadingSettings) -> Corpus:
    """The rows of a CSV, TSV, XLSX or JSON Lines file."""
    sheet = read_sheet(file, _text_columns(settings), _REMEDY, settings.encoding)
    return _corpus(sheet, printable(file.path.stem), file.path)


def frame_corpus(frame: Any, settings: ReadingSettings) -> Corpus:
    """The rows of a DataFrame."""
    return _corpus(frame_sheet(frame, _text_columns(settings), _REMEDY), "text", None)


def _text_columns(settings: ReadingSettings) -> tuple[str, ...]:
    return (label_key(settings.text_column),) if settings.text_column else _TEXT_COLUMNS


def _corpus(sheet: Sheet, stem: str, table: Path | None) -> Corpus:
    texts = [row.pop(sheet.key) for row in sheet.rows]
    rows = list(map(tidy, sheet.rows))
    documents, blank = [], []
    for text, name, row in zip(texts, _names(rows, stem), rows, strict=True):
        if text and not text.isspace():
            labels = row.get("author") or None, row.get("work") or None
            documents.append(
                Document(name, Source.of(text), *labels, metadata=row, container=table)
            )
        else:
            blank.append(name)
    title = printable(str(table or "The DataFrame"))
    if not documents:
        raise InputError(f"{title} has nothing in its column {sheet.key!r}. {_REMEDY}")
    message = f"Left out, since their cell in the column {sheet.key!r} is empty"
    notices = [caution("empty-cells", message, map(Item.named, blank))] if blank else []
    return Corpus(documents, notices)


def _names(rows: list[dict[str, str]], stem: str) -> list[str]:
    """The first column that tells the rows apart, or else their numbers."""
    for column in _NAME_COLUMNS:
        if column in rows[0]:
            names = [row[column] for row in rows]
            if all(names) and len(set(names)) == len(names):
                return names
    return numbered(stem, len(rows))
