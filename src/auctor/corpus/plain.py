"""From bytes to text."""

import io
from collections.abc import Iterator
from pathlib import Path

import chardet

from auctor.corpus.document import Content, utf8
from auctor.corpus.files import File
from auctor.errors import InputError

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")


def read_plain(source: File | Path, legacy: str | None = None) -> Content:
    """Decode a text file in any common encoding, or else in Unicode or the `legacy` one."""
    file = File.at(source) if isinstance(source, Path) else source
    data = file.read()
    try:
        encoding = chardet.detect(
            data,
            max_bytes=len(data) or 1,
            prefer_superset=True,
            include_encodings=[*_UNICODE, legacy] if legacy else None,
            no_match_encoding=legacy or "cp1252",
        )["encoding"]
    except ValueError as error:
        raise InputError(
            f"Unknown encoding {legacy!r}. Name one such as mac-roman, cp1252 or cp1251."
        ) from error
    if encoding is None:
        raise InputError(f"{file} is not plain text. Save it as text, in UTF-8.")
    try:
        # Detection names the widest encoding that fits, which would mislead for plain ASCII.
        name = "ascii" if encoding == "Windows-1252" and data.isascii() else encoding
        return Content(data.decode(name), encoding=name)
    except UnicodeDecodeError as error:
        raise InputError(
            f"{file} looks like {encoding} but is damaged at byte {error.start:,}. "
            "Save it again, in UTF-8."
        ) from error


def lines_of(text: str) -> Iterator[str]:
    """Lines with their own endings, as `csv` wants. A StringIO would take four bytes a letter."""
    return io.TextIOWrapper(io.BytesIO(utf8(text)), "utf-8", "surrogatepass", newline="")
