"""stylo's working folder, whose subfolders have fixed names."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

CORPUS = "corpus"
_SETS = (("primary_set", "secondary_set"), ("reference_set", "test_set"))


def stylo_sets(corpora: Mapping[str, Any]) -> dict[str, Path]:
    """The subfolders that stand for an analysis's corpora, if the first is a working folder."""
    names = list(corpora)
    if not names or not isinstance(corpora[names[0]], str | os.PathLike):
        return {}
    folder = Path(corpora[names[0]]).expanduser()
    if len(names) > 1 and _is_empty(corpora[names[1]]):
        for first, second in _SETS:
            if (folder / first).is_dir() and (folder / second).is_dir():
                return {names[0]: folder / first, names[1]: folder / second}
    return {names[0]: folder / CORPUS} if (folder / CORPUS).is_dir() else {}


def _is_empty(given: Any) -> bool:
    return given is None or (isinstance(given, tuple | list) and not given)
