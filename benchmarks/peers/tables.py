"""Tables by scikit-learn and scipy."""

import sys

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer

from peers import stream


def frequencies(texts, most, **options):
    counts = CountVectorizer(**options).fit_transform(texts)
    commonest = np.argsort(-np.asarray(counts.sum(axis=0)).ravel())[:most]
    return counts[:, commonest].toarray() / np.maximum(np.asarray(counts.sum(axis=1)), 1)


def z_scores(table):
    return (table - table.mean(axis=0)) / (table.std(axis=0, ddof=1) + 1e-12)


def delta(table):
    from scipy.spatial.distance import pdist

    return pdist(z_scores(table), "cityblock") / table.shape[1]


def show(table):
    np.savetxt(sys.stdout, table, delimiter=",")


def tokens(folder):
    print("\n".join(CountVectorizer().build_analyzer()((folder / "text.txt").read_text("utf-8"))))


def words(folder):
    show(frequencies(stream(folder / "known"), 100))


def chars(folder):
    show(frequencies(stream(folder / "known"), 100, analyzer="char", ngram_range=(4, 4)))


def distances(folder):
    from scipy.spatial.distance import squareform

    show(squareform(delta(frequencies(stream(folder / "known"), 100))))


def repeats(folder):
    """Texts that share runs of eight words, which is one of the things that `check` looks for."""
    from sklearn.feature_extraction.text import HashingVectorizer

    runs = HashingVectorizer(ngram_range=(8, 8), n_features=2**26, binary=True)
    table = runs.transform(stream(folder / "known"))
    print((table @ table.T > 0.25).nonzero())
