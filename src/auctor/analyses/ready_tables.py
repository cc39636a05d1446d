"""Tables of frequencies as files: stylo's `table_with_frequencies.txt`, and CSV."""

import csv
import os
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from auctor.arrays import Floats
from auctor.corpus.document import Document
from auctor.corpus.files import unreadable
from auctor.corpus.plain import lines_of, read_plain
from auctor.errors import InputError
from auctor.wording import listed

TABLE_FILE, WORD_LIST_FILE = "table_with_frequencies.txt", "wordlist.txt"

_QUOTED = r'"(?:[^"\\]|\\.)*"'
_STYLO_LAYOUT = re.compile(rf"(?:{_QUOTED}[ \t]*)+\r?\n{_QUOTED}[ \t]+[-\d.]")
_NUMBER_OR_GAP = re.compile(r"[-+\d.eE ]*|NA|nan")
_OPENING_BYTES = 1 << 20
_OPENING_ROWS = 20


@dataclass(frozen=True, eq=False)
class ReadyTable:
    """Frequencies made earlier or elsewhere: a row for each text, the commonest feature first."""

    origin: str
    names: tuple[str, ...]
    features: tuple[str, ...]
    values: Floats

    @classmethod
    def of(
        cls, origin: str, names: Sequence[Any], features: Sequence[Any], cells: Any
    ) -> "ReadyTable":
        """Check the names and numbers."""
        for kind, labels in (("text", names), ("feature", features)):
            if not len(labels):
                raise InputError(f"{origin} has no {kind}. Give a table of texts and features.")
            if repeated := [repr(label) for label, times in Counter(labels).items() if times > 1]:
                raise InputError(f"{origin} repeats the {kind} {listed(repeated)}. Keep one.")
        try:
            values = np.array(cells, np.float64)
        except (TypeError, ValueError) as error:
            raise InputError(f"{origin} must hold only numbers: {error}.") from error
        if len(gaps := np.argwhere(~np.isfinite(values))):
            row, column = gaps[0]
            raise InputError(f"{origin} has no number for {features[column]!r} in {names[row]}.")
        return cls(origin, tuple(map(str, names)), tuple(map(str, features)), values)

    def documents(self) -> list[Document]:
        """A stand-in for each row's text, which carries its labels and hashes as its numbers."""
        return [
            Document.from_text(repr(row), name, author=name.split("_")[0] if "_" in name else None)
            for name, row in zip(self.names, self.values.tolist(), strict=True)
        ]


def stylo_files(
    names: Sequence[str], features: Sequence[str], values: Floats, kind: str | None
) -> dict[str, str]:
    """A table and its word list, laid out as stylo reads them. `kind` is the setting `features`."""
    if kind and kind.startswith("chars") and "+" not in kind:
        features = [" ".join(feature) for feature in features]
    lines = [" ".join(map(_quoted, names))]  # R takes a short header to mean that rows have names
    for feature, column in zip(features, values.T.tolist(), strict=True):
        lines.append(" ".join([_quoted(feature), *map(repr, column)]))
    words = ["# One feature on each line. Put # before those to leave out.", *features]
    return {TABLE_FILE: "\n".join(lines) + "\n", WORD_LIST_FILE: "\n".join(words) + "\n"}


def as_ready_table(given: Any) -> ReadyTable | None:
    """The table that a file, a data frame or a result holds; None if it stands for texts."""
    if isinstance(given, ReadyTable):
        return given
    if getattr(given, "kind", None) == "features" and hasattr(given, "provenance"):
        return ReadyTable.of("The table", given.names, given.columns, given.values)
    if hasattr(given, "itertuples") and all(kind.kind in "iuf" for kind in given.dtypes):
        return ReadyTable.of("The table", list(given.index), list(given.columns), given.to_numpy())
    if isinstance(given, str | os.PathLike) and (path := Path(given).expanduser()).is_file():
        if path.suffix.lower() in (".csv", ".tsv"):
            return _read_csv(path)
        if path.name == TABLE_FILE or _STYLO_LAYOUT.match(_opening(path)):
            return _read_stylo(path)
    return None


def _opening(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return file.read(_OPENING_BYTES).decode("latin-1")
    except OSError as error:
        raise unreadable(path, error) from error


def _read_stylo(path: Path) -> ReadyTable:
    lines = [re.findall(rf"{_QUOTED}|\S+", line) for line in read_plain(path).text.split("\n")]
    header, *rows = [list(map(_unquoted, line)) for line in lines if line] or [[]]
    _require_width(path, rows, len(header) + 1)
    cells = list(zip(*(row[1:] for row in rows), strict=True))
    return ReadyTable.of(str(path), header, [row[0] for row in rows], cells)


def _read_csv(path: Path) -> ReadyTable | None:
    """None for a spreadsheet of texts, whose rows are not mostly numbers."""
    separator = "\t" if path.suffix.lower() == ".tsv" else ","
    reader = csv.reader(lines_of(read_plain(path).text), delimiter=separator)
    filled = filter(None, reader)
    try:
        header, *rows = list(islice(filled, 1 + _OPENING_ROWS)) or [[]]
        numeric = sum(all(map(_NUMBER_OR_GAP.fullmatch, row[1:])) for row in rows)
        if len(header) < 2 or 2 * numeric <= len(rows):
            return None
        rows += filled
    except csv.Error:
        return None
    _require_width(path, rows, len(header))
    names, features = (
        [_unguarded(cell) for cell in cells] for cells in ([row[0] for row in rows], header[1:])
    )
    return ReadyTable.of(str(path), names, features, [row[1:] for row in rows])


def _require_width(path: Path, rows: list[list[str]], width: int) -> None:
    if uneven := [row for row in rows if len(row) != width]:
        raise InputError(
            f"{path}: the row {uneven[0][0]!r} has {len(uneven[0]) - 1} values, and the header "
            f"calls for {width - 1}. Mend the row."
        )


def _quoted(name: str) -> str:
    return '"' + re.sub(r'(["\\])', r"\\\1", " ".join(name.splitlines())) + '"'


def _unquoted(field: str) -> str:
    return re.sub(r"\\(.)", r"\1", field[1:-1]) if field.startswith('"') else field


def _unguarded(cell: str) -> str:
    """Our own CSV puts an apostrophe before anything that could pass for a formula."""
    return re.sub(r"^'(?=\s*[=+@-])", "", cell)
