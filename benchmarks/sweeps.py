"""A sweep over ten word counts against ten separate evaluations, on the British novels."""

from common import CORPORA, race

import auctor

COUNTS = range(100, 1001, 100)

if __name__ == "__main__":
    novels = auctor.load(CORPORA / "british_fiction" / "corpus")
    options = {"method": "delta", "folds": 5, "explain": False}
    race(
        "Ten word counts, against a run for each",
        lambda: auctor.evaluate(novels, mfw=COUNTS, **options),
        lambda: [auctor.evaluate(novels, mfw=mfw, **options) for mfw in COUNTS],
        repeats=2,
    )
