"""Feature tables of 300 MB on two threads and on one: `python benchmarks/cores.py`."""

import sys
import tempfile
from functools import partial
from pathlib import Path

from common import race

import auctor

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from timed.inputs import build

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        build(folder := Path(scratch, "large"), "large", "txt")
        for features in ("words", "chars:4"):
            table = partial(auctor.feature_table, folder / "known", features=features)
            race(
                f"{features}, with one thread as the peer",
                partial(table, jobs=2),
                partial(table, jobs=1),
                3,
            )
