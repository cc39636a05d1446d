"""`ga-centroid` and `fcgr`, for speed and accuracy: `python benchmarks/genetic.py [PART...]`."""

import sys
import tracemalloc
from bisect import bisect
from dataclasses import replace

import numpy as np
from common import CORPORA, race, seconds

import auctor
from auctor.features.letters import letters_of
from auctor.features.recurrence import Recurrence
from auctor.models.base import Training
from auctor.models.ga_centroid import Genome, method
from auctor.runtime import reproducible_algebra, running
from auctor.settings.methods import MethodSettings
from auctor.text.detection import language_of
from auctor.text.samples import whole_texts


def texts(path):
    documents = auctor.load(CORPORA / path).documents
    return whole_texts(documents, language_of(documents))


def recurrence():
    """Seven measures of 10,000 letters. pyunicorn is handed the series ready-made."""
    from pyunicorn.timeseries import RecurrencePlot

    (whole,) = texts("ukrainian/Franko_NaDni.txt")
    words = bisect(range(whole.word_count), 10_000, key=lambda n: len(letters_of(whole.cut(0, n))))
    text = whole.cut(0, words)
    series, threshold = Recurrence().series(text)

    def peer():
        plot = RecurrencePlot(
            series, metric="euclidean", dim=2, tau=1, threshold=threshold, silence_level=2
        )
        return [
            *(plot.recurrence_rate(), plot.determinism(), 1 / plot.max_diaglength()),
            *(plot.average_diaglength(), plot.diag_entropy()),
            *(plot.laminarity(), plot.trapping_time()),
        ]

    np.testing.assert_allclose(Recurrence()(text), peer())
    race(f"  {len(series):,} letters", lambda: Recurrence()(text), peer, repeats=3)


def novel():
    """Time and peak memory on more and more of the longest novel."""
    whole = max(texts("british_fiction/corpus"), key=lambda text: text.word_count)
    Recurrence()(whole.cut(0, 100))
    for share in (64, 16, 4, 1):
        text = whole.cut(0, whole.word_count // share)
        tracemalloc.start()
        time = seconds(lambda text=text: Recurrence()(text))
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        print(f"  {len(letters_of(text)):,} letters: {time:.2f} s, {peak / 2**20:.0f} MB")


def search():
    """A fit of 30 generations, against the same search with a numpy loop over individuals."""
    works = texts("ukrainian")
    settings = MethodSettings(ga_generations=30, ga_patience=30, ga_fitness="paper")
    recipe = method(settings, works[0].tokens.lexicon.language)
    chunks = [chunk for work in works for chunk in recipe.sampling.cut(work)]
    matrix, classifier = recipe.features.fit(chunks)[1], recipe.classifier
    authors, labels = np.unique([chunk.document.author for chunk in chunks], return_inverse=True)
    training = Training(matrix, labels, len(authors), np.arange(len(labels)))
    genome = Genome(matrix.shape[1], classifier.thresholds)
    rows = (matrix - matrix.min(axis=0)) / np.maximum(np.ptp(matrix, axis=0), 1e-12)
    tables = [rows[:, genome.columns(i)].copy() for i in range(len(classifier.thresholds))]
    means = [np.array([t[labels == a].mean(axis=0) for a in range(len(authors))]) for t in tables]

    def one_by_one(population):
        right = []
        for genes, choice in zip(population, genome.choices(population), strict=True):
            distances = (genes[:-1] * (tables[choice][:, None] - means[choice]) ** 2).sum(axis=2)
            right.append(np.mean(distances.argmin(axis=1) == labels))
        return np.array(right)

    with running(jobs=1), reproducible_algebra():
        race(
            f"  {len(labels)} chunks, {len(authors)} authors, one core",
            lambda: classifier.fit(training),
            lambda: classifier.search.run(one_by_one, genome.genes),
            repeats=3,
        )


def ukrainian():
    """Whole works in ten folds."""
    corpus = auctor.load(CORPORA / "ukrainian")
    for options in (
        *({"letter_ngram": n, "ga_generations": most} for n in (1, 4) for most in (0, 100)),
        {"method": "fcgr"},
    ):
        options = {"method": "ga-centroid", **options}
        print(f"  {options}: {auctor.evaluate(corpus, folds=10, explain=False, **options).right}")


def c50():
    """`fcgr` on the official split."""
    splits = CORPORA / "c50" / "train", CORPORA / "c50" / "test"
    print(" ", auctor.evaluate(*splits, method="fcgr", explain=False).right)


def federalist():
    """`fcgr` on each essay of Hamilton and Madison, held out."""
    known = auctor.load(CORPORA / "federalist").by("Hamilton", "Madison")
    print(" ", auctor.evaluate(known, method="fcgr", folds=len(known), explain=False).right)


def shuffled():
    """Ukrainian works under permuted labels, where guessing gives 1 in 11."""
    corpus = auctor.load(CORPORA / "ukrainian").without("Khvylovyi", "Pidmohylnyi")
    labels = np.random.default_rng(0).permutation([work.author for work in corpus]).tolist()
    works = [replace(work, author=label) for work, label in zip(corpus, labels, strict=True)]
    for name in ("ga-centroid", "fcgr"):
        result = auctor.evaluate(works, method=name, folds=5, explain=False)
        surest = max(one.probability for one in result.predictions)
        print(f"  {name}: {result.right}; highest probability {surest:.2f}")


if __name__ == "__main__":
    parts = (recurrence, novel, search, ukrainian, c50, federalist, shuffled)
    for part in parts:
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            print(f"{part.__name__}: {part.__doc__}", flush=True)
            part()
