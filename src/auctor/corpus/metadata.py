"""Labels from `metadata.csv`."""

import csv
import io
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from auctor.corpus.corpus import label_key
from auctor.corpus.document import Document
from auctor.corpus.plain import read_plain
from auctor.errors import InputError
from auctor.wording import listed

_FILE_COLUMNS = ("file", "filename", "file name", "file_name")
_LABEL_COLUMNS = ("author", "work")


def with_metadata(documents: Sequence[Document], table: Path) -> tuple[list[Document], list[str]]:
    """Label the documents from a table. The warnings name rows and files that have no partner."""
    by_name: dict[str, list[Document]] = defaultdict(list)
    for document in documents:
        for key in _names_of(document, table.parent):
            by_name[key].append(document)
    rows: dict[Document, dict[str, str]] = {}
    strays = []
    for name, row in _read_rows(table):
        matches = by_name.get(label_key(name.replace("\\", "/").removeprefix("./")), [])
        if not matches:
            strays.append(name)
        elif len(matches) > 1:
            raise InputError(f"{table}: {name} fits several files. Write it as folder/{name}.")
        elif rows.setdefault(matches[0], row) != row:
            raise InputError(f"{table} has two different rows for {name}. Keep one.")
    warnings = []
    if strays:
        warnings.append(f"{table.name} has rows with no file: {listed(strays, most=20)}.")
    if unlisted := [document.file_name for document in documents if document not in rows]:
        warnings.append(
            f"{table.name} has no row for {listed(unlisted, most=20)}; "
            "the file or folder name gives the author instead."
        )
    return [_labelled(document, rows.get(document, {})) for document in documents], warnings


def _labelled(document: Document, row: dict[str, str]) -> Document:
    # A blank author cell says "unknown"; the file name must not overrule it.
    author = row.get("author", document.author) or None
    return replace(document, author=author, work=row.get("work") or None, metadata=row)


def _names_of(document: Document, folder: Path) -> set[str]:
    assert document.path is not None
    path = document.path.relative_to(folder)
    names = path.as_posix(), path.with_suffix("").as_posix(), path.name, path.stem
    return {label_key(name) for name in names}


def _read_rows(table: Path) -> list[tuple[str, dict[str, str]]]:
    """Each row's file name and its other cells, by lower-case column name."""
    text = read_plain(table).text
    # The separator is the one that makes a header with a file column.
    for separator in ",;\t|":
        reader = csv.reader(
            io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True
        )
        try:
            lines = [[" ".join(cell.split()) for cell in line] for line in reader]
        except csv.Error as error:
            raise InputError(f"{table}, line {reader.line_num}: {error}.") from error
        for number, line in enumerate(lines):
            header = [label_key(cell) for cell in line]
            file_column = next((name for name in _FILE_COLUMNS if name in header), None)
            if file_column and sum(map(bool, header)) > 1:
                return _named_rows(table, header, file_column, lines[number + 1 :])
    raise InputError(
        f"{table} has no header row with a column 'file'. "
        "Name its columns, for example: file, author, work."
    )


def _named_rows(
    table: Path, header: list[str], file_column: str, lines: list[list[str]]
) -> list[tuple[str, dict[str, str]]]:
    for column in (file_column, *_LABEL_COLUMNS):
        if header.count(column) > 1:
            raise InputError(f"{table} has two columns named {column!r}. Rename one.")
    rows = []
    for line in lines:
        if any(line[len(header) :]):
            raise InputError(
                f"{table}: the row that starts {line[0]!r} has more cells than the header. "
                "Put quotes around any cell that holds the separator."
            )
        cells = line + [""] * (len(header) - len(line))
        row = {column: cell for column, cell in zip(header, cells, strict=False) if column}
        name = row.pop(file_column)
        if name and label_key(name) != file_column:
            rows.append((name, row))
    return rows
