"""Trees, maps, Zeta and change points by scikit-learn, scipy, igraph and ruptures."""

from collections import Counter

import numpy as np
from scipy.spatial.distance import squareform
from timed.jobs import author

from peers import cut, read, stream
from peers.tables import delta, frequencies, z_scores

WORD_COUNTS = range(100, 1001, 100)


def _table(folder, most=100):
    return frequencies(stream(folder / "known"), most)


def tree(folder):
    from scipy.cluster.hierarchy import linkage

    print(linkage(delta(_table(folder)), "ward"))


def consensus(folder):
    from scipy.cluster.hierarchy import linkage

    table, votes = _table(folder, max(WORD_COUNTS)), Counter()
    for most in WORD_COUNTS:
        clades = [frozenset([i]) for i in range(len(table))]
        for left, right, *_ in linkage(delta(table[:, :most]), "ward").astype(int):
            clades.append(clades[left] | clades[right])
        votes.update(clades)
    print(sum(2 * count > len(WORD_COUNTS) for count in votes.values()))


def pca(folder):
    from sklearn.decomposition import PCA

    print(PCA(2).fit_transform(z_scores(_table(folder))))


def mds(folder):
    from sklearn.decomposition import KernelPCA

    squares = squareform(delta(_table(folder))) ** 2
    print(KernelPCA(2, kernel="precomputed").fit_transform(-squares / 2))


def tsne(folder):
    from sklearn.manifold import TSNE

    distances = squareform(delta(_table(folder)))
    perplexity = min(30, (len(distances) - 1) // 3)
    print(TSNE(perplexity=perplexity, metric="precomputed", init="random").fit_transform(distances))


def network(folder):
    import igraph

    table, weights = _table(folder, max(WORD_COUNTS)), Counter()
    for most in WORD_COUNTS:
        for text, near in enumerate(squareform(delta(table[:, :most])).argsort(axis=1)[:, 1:4]):
            weights.update({(text, int(other)): 3 - rank for rank, other in enumerate(near)})
    print(igraph.Graph(list(weights)).layout_fruchterman_reingold(list(weights.values())))


def zeta(folder):
    from sklearn.feature_extraction.text import CountVectorizer

    primary = author(folder)
    slices, sides = zip(
        *(
            (one, name == primary)
            for text, name in zip(*read(folder / "known"), strict=True)
            for one in cut(text, 3000)
        ),
        strict=True,
    )
    table, sides = CountVectorizer(binary=True).fit_transform(slices), np.array(sides)
    print(np.argsort(table[sides].mean(axis=0) - table[~sides].mean(axis=0)))


def segment(folder):
    import ruptures

    table = z_scores(frequencies(cut((folder / "text.txt").read_text("utf-8"), 100), 100))
    print(ruptures.KernelCPD("linear", min_size=5).fit(table).predict(pen=200))
