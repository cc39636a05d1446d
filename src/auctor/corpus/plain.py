"""From bytes to text."""

from pathlib import Path

import chardet

from auctor.corpus.document import Content
from auctor.corpus.files import File
from auctor.errors import InputError


def read_plain(source: File | Path) -> Content:
    """Decode a text file in any common encoding."""
    file = File.at(source) if isinstance(source, Path) else source
    data = file.read()
    encoding = chardet.detect(data, max_bytes=len(data) or 1, prefer_superset=True)["encoding"]
    if encoding is None:
        raise InputError(f"{file} is not plain text. Save it as text, in UTF-8.")
    try:
        return Content(data.decode(encoding), encoding=encoding)
    except UnicodeDecodeError as error:
        raise InputError(
            f"{file} looks like {encoding} but is damaged at byte {error.start:,}. "
            "Save it again, in UTF-8."
        ) from error
