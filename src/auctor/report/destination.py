"""Writing files so that nothing is overwritten unasked, and none is left half written."""

import json
import tempfile
from collections.abc import Iterable, Mapping
from pathlib import Path

from auctor.errors import InputError

REPORT, RESULT = "report.html", "result.json"


def require_free(folder: Path, overwrite: bool, names: Iterable[str] = (REPORT, RESULT)) -> None:
    """Refuse a folder that holds these files already. Call it before a long run, too."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file. Name a folder for the results.")
    if not overwrite and (taken := [name for name in names if (folder / name).exists()]):
        raise InputError(
            f"{folder / taken[0]} exists already. Write somewhere else, or replace it with "
            "--overwrite (from Python, overwrite=True)."
        )


def write_files(folder: Path, files: Mapping[str, bytes], overwrite: bool) -> None:
    """Write all the files aside, then move them into the folder."""
    require_free(folder, overwrite, files)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".auctor-", dir=folder) as aside:
            for name, content in files.items():
                (Path(aside) / name).write_bytes(content)
            for name in files:
                (Path(aside) / name).replace(folder / name)
    except OSError as error:
        raise InputError(
            f"Cannot write to {folder}: {error.strerror}. Choose another folder."
        ) from error


def earlier_files(folder: Path) -> list[Path]:
    """The files that an earlier run says it wrote in this folder."""
    try:
        names = set(json.loads((folder / RESULT).read_bytes())["files"])
    except (OSError, ValueError, KeyError, TypeError):
        return []
    return [path for path in folder.iterdir() if path.name in names and path.is_file()]
