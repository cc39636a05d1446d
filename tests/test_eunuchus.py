"""The published claims that examples/eunuchus.py bears out."""

import runpy
from pathlib import Path

import pytest


@pytest.fixture(scope="module")
def example(corpora):
    return runpy.run_path(str(Path(__file__).parents[1] / "examples" / "eunuchus.py"))


@pytest.mark.parametrize("settings", [{"preset": "stylo", "language": "Latin"}, {}])
def test_the_latin_cut_isolates_four_later_plays(example, settings):
    later = min(example["tree"]("latin", **example["STATED"], **settings).cut(2), key=len)
    assert sorted(later) == [
        "grotius_sophomponeas_1635",
        "heinsius_herodes_1632",
        "libenus_joseph_agnitus_1639",
        "libenus_joseph_venditus_1634",
    ]


def test_the_study_runs_to_the_published_winners(example):
    results = {name: result for name, result, _ in example["study"]()}
    assert len(results) == 18
    assert results["english-roll-published"].tally[0][0] == "the comedy of errors"
    assert results["italian-roll-published"].tally[0][0] == "i suppositi"
    assert {name for name, _ in results["french-roll-published"].tally[:2]} == {
        "les fausses vérités",
        "les fourberies de scapin",
    }
