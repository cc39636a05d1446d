"""The reader for plain text."""

from pathlib import Path

import chardet

from auctor.corpus.document import Content
from auctor.errors import InputError

LARGEST_FILE = 500 * 2**20


def read_plain(path: Path) -> Content:
    """Decode a text file in any common encoding."""
    try:
        if path.stat().st_size > LARGEST_FILE:
            raise InputError(f"{path} is over the limit of {LARGEST_FILE >> 20} MB. Split it.")
        data = path.read_bytes()
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from error
    encoding = chardet.detect(data, max_bytes=len(data) or 1, prefer_superset=True)["encoding"]
    if encoding is None:
        raise InputError(f"{path} is not plain text. Save it as text, in UTF-8.")
    try:
        return Content(data.decode(encoding), encoding=encoding)
    except UnicodeDecodeError as error:
        raise InputError(
            f"{path} looks like {encoding} but is damaged at byte {error.start:,}. "
            "Save it again, in UTF-8."
        ) from error
