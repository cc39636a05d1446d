"""Texts beyond the memory budget wait on disk, and no result may show it."""

import gc
import pickle
import tempfile
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

import auctor
import auctor.demo
from auctor.runtime import holding
from auctor.runtime.holding import Held

DEMO = Path(auctor.demo.__file__).parent


@pytest.fixture
def no_room(monkeypatch):
    monkeypatch.setattr(holding, "BUDGET", -1)
    monkeypatch.setattr(holding, "_FILE_BYTES", 200_000)
    monkeypatch.setattr(holding, "_RECENT", 2)


def test_values_come_back_from_disk_on_any_thread(no_room):
    def there_and_back(size):
        held = [Held(np.arange(size + i), 8 * size) for i in range(5)]
        return all(np.array_equal(one(), np.arange(size + i)) for i, one in enumerate(held))

    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(there_and_back, range(0, 9000, 100)))
    assert pickle.loads(pickle.dumps(Held("lone \ud800", 7)))() == "lone \ud800"


def test_memory_follows_the_budget_and_is_given_back(monkeypatch):
    gc.collect()
    holding._store.admits(0)
    monkeypatch.setattr(holding, "BUDGET", holding._store._used + 3_000_000)
    for _ in range(2):
        tracemalloc.start()
        held = [Held(np.ones(125_000), 1_000_000) for _ in range(20)]
        used = tracemalloc.get_traced_memory()[0]
        tracemalloc.stop()
        assert 3_000_000 <= used < 4_000_000 and held[-1]().sum() == 125_000
        del held


def test_a_folder_that_cannot_be_written_is_named_as_the_cause(no_room, monkeypatch, tmp_path):
    monkeypatch.setattr(holding, "_store", holding._Store())
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "missing"))
    with pytest.raises(auctor.InputError, match="TMPDIR"):
        Held("text", 4)


ANALYSES = {
    "attribute": lambda k, q: auctor.attribute(k, q),
    "networks": lambda k, q: auctor.attribute(k, q, method="net-knn", block_words=50),
    "pnn": lambda k, q: auctor.attribute(k, q, method="pnn", features="morphology+typing"),
    "verify": lambda k, q: auctor.verify(k, q, author=auctor.load(k).authors[0]),
    "roll": lambda k, q: auctor.roll(k, auctor.load(q)[0]),
    "explore": lambda k, q: auctor.explore(k),
    "check": auctor.check,
}


@pytest.mark.parametrize("analysis", ANALYSES.values(), ids=ANALYSES)
def test_results_are_the_same_from_disk(analysis, request):
    folders = DEMO / "known", DEMO / "questioned"
    expected = analysis(*folders).to_json()
    request.getfixturevalue("no_room")
    assert analysis(*folders).to_json() == expected
