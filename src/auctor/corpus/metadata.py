"""Labels from a table with a row for each file."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from auctor.corpus.corpus import label_key
from auctor.corpus.document import Document
from auctor.corpus.files import File, printable
from auctor.corpus.sheets import read_sheet, tidy
from auctor.errors import InputError
from auctor.notices import Notice, caution

_FILE_COLUMNS = ("file", "filename", "file name", "file_name", "file-name", "path")
_REMEDY = "Name its columns, for example: file, author, work."


def with_metadata(
    documents: Sequence[Document], table: File, encoding: str | None = None
) -> tuple[list[Document], list[Notice]]:
    """Label the documents from a table. The notices name rows and files that have no partner."""
    sheet = read_sheet(table, _FILE_COLUMNS, _REMEDY, encoding)
    by_name: dict[str, list[Document]] = defaultdict(list)
    for document in documents:
        for key in _names_of(document):
            by_name[key].append(document)
    rows: dict[Document, dict[str, str]] = {}
    strays = []
    for row in map(tidy, sheet.rows):
        name = row.pop(sheet.key)
        matches = by_name.get(label_key(name.replace("\\", "/").removeprefix("./")), [])
        if len(matches) > 1:
            # `a.txt` at the top of the folder is not `drafts/a.txt`.
            beside = [one for one in matches if one.path and one.path.parent == table.path.parent]
            matches = beside or matches
        if not matches:
            strays.append(name or f"one that starts {next(filter(None, row.values()), '')!r}")
        elif len(matches) > 1:
            raise InputError(
                f"{table}: {name} fits several files. Write it with its folder and extension."
            )
        elif rows.setdefault(matches[0], row) != row:
            raise InputError(f"{table} has two different rows for {name}. Keep one.")
    notices, title = [], printable(table.path.name)
    if strays:
        notices.append(caution("stray-rows", f"{title} has rows with no file", strays))
    if unlisted := [document for document in documents if document not in rows]:
        message = f"The file or folder name gives the author where {title} has no row"
        notices.append(caution("missing-rows", message, unlisted))
    return [_labelled(one, rows[one]) if one in rows else one for one in documents], notices


def _labelled(document: Document, row: dict[str, str]) -> Document:
    # A blank author cell says "unknown"; the file name must not overrule it.
    return replace(
        document,
        author=row.get("author", document.author) or None,
        work=row.get("work", document.work) or None,
        metadata={**document.metadata, **row},
    )


def _names_of(document: Document) -> set[str]:
    """Its name, and each ending of its path, with and without the extension."""
    if document.path is None:
        return {label_key(document.name)}
    steps = label_key(printable(document.path.as_posix())).split("/")
    endings = ["/".join(steps[first:]) for first in range(len(steps))]
    suffix = document.path.suffix.lower()
    return {*endings, *(ending.removesuffix(suffix) for ending in endings)}
