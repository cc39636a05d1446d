"""stylo's working folder, whose subfolders have fixed names."""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from auctor.wording import listed

CORPUS = "corpus"

_PAIRS = (("primary_set", "secondary_set"), ("reference_set", "test_set"))
# What stylo and auctor leave in a working folder, and nobody would take for a text.
_BYPRODUCTS = re.compile(
    r"\..*|.*(_config\.txt|EDGES\.csv|NODES\.csv|\.(png|jpg|svg|R|Rproj|toml))"
    r"|(wordlist|table_with_|freq_table_|features_analyzed|distance_table|final_results).*"
)


def stylo_sets(corpora: Mapping[str, Any]) -> tuple[dict[str, Path], list[str]]:
    """The subfolders that stand for an analysis's corpora, if the first is a working folder.

    The warning names whatever else in that folder might hold texts.
    """
    names = list(corpora)
    if not names or not isinstance(corpora[names[0]], str | os.PathLike):
        return {}, []
    folder = Path(corpora[names[0]]).expanduser()
    free = [name for name in names[1:] if corpora[name] in (None, (), [])]
    layouts = [{names[0]: CORPUS}]
    if names[1:2] and names[1] in free:
        pairs = [dict(zip(names, pair, strict=False)) for pair in _PAIRS]
        marked = [pairs[0] | {"test": "test_set"}] if "test" in free[1:] else []
        layouts = [*marked, *pairs, *layouts]
    for layout in layouts:
        if all((folder / subfolder).is_dir() for subfolder in layout.values()):
            sets = {name: folder / subfolder for name, subfolder in layout.items()}
            return sets, _passed_over(folder, list(layout.values()))
    return {}, []


def _passed_over(folder: Path, used: list[str]) -> list[str]:
    others = [
        path.name
        for path in sorted(folder.iterdir())
        if path.name not in used
        and not _BYPRODUCTS.fullmatch(path.name)
        and not (path / "result.json").exists()
    ]
    read = listed(f"{name}/" for name in used)
    return [f"As in stylo, only {read} was read, and not {listed(others)}."] if others else []
