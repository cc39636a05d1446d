"""The published methods by igraph, pyunicorn, numpy and scikit-learn."""

from collections import Counter
from itertools import product

import numpy as np
from sklearn.preprocessing import StandardScaler

from peers import cut, read, samples


def _networks(blocks):
    from igraph_measures import igraph_measures

    return np.array([igraph_measures(block.lower().split()) for block in blocks])


def _best_subset(table, authors, works):
    """The subset under which most blocks have their nearest neighbour in another work of theirs."""
    from scipy.spatial.distance import cdist

    apart = np.where(works[:, None] == works, np.inf, 0)

    def right(subset):
        nearest = (cdist(table[:, subset], table[:, subset], "sqeuclidean") + apart).argmin(axis=1)
        return np.mean(authors[nearest] == authors)

    return max(np.array(list(product([False, True], repeat=table.shape[1])))[1:], key=right)


def _blocks(folder):
    blocks, authors, works = samples(folder, 200, most=20)
    return _networks(blocks), np.array(authors), np.array(works)


def net_knn(folder):
    from sklearn.neighbors import KNeighborsClassifier

    table, authors, works = _blocks(folder)
    scale = StandardScaler().fit(table).transform
    subset = _best_subset(scale(table), authors, works)
    model = KNeighborsClassifier(1).fit(scale(table)[:, subset], authors)
    for text in read(folder / "questioned")[0]:
        print(Counter(model.predict(scale(_networks(cut(text, 200)[:20]))[:, subset])))


def subsets(folder):
    table, authors, works = _blocks(folder)
    table = StandardScaler().fit_transform(table)
    for kept in (works % 40 != fold for fold in np.unique(works % 40)):
        print(_best_subset(table[kept], authors[kept], works[kept]))


def _recurrence(chunk):
    from pyunicorn.timeseries import RecurrencePlot

    letters = [letter for letter in chunk.lower() if letter.isalpha()]
    counts = Counter(letters)
    series = np.array([counts[letter] for letter in letters]) / len(letters)
    plot = RecurrencePlot(series, dim=2, tau=1, threshold=0.003, silence_level=2)
    lines = plot.determinism(), plot.average_diaglength(), plot.diag_entropy()
    return [plot.recurrence_rate(), *lines, plot.laminarity(), plot.trapping_time()]


def centroid(folder):
    """Without the genetic search."""
    from sklearn.neighbors import NearestCentroid

    chunks, authors, _ = samples(folder, 1600)
    model = NearestCentroid().fit(list(map(_recurrence, chunks)), authors)
    for text in read(folder / "questioned")[0]:
        print(Counter(model.predict(list(map(_recurrence, cut(text, 1600))))))


def _image(chunk):
    classes = np.frombuffer(chunk.lower().encode("utf-32-le"), np.uint32) % 16
    digits = np.column_stack([classes // 4, classes % 4]).ravel()
    runs = np.lib.stride_tricks.sliding_window_view(digits, 7) @ 4 ** np.arange(7)
    return np.bincount(runs, minlength=4**7).astype(np.float32)


def fcgr(folder):
    from sklearn.decomposition import PCA
    from sklearn.neural_network import MLPClassifier
    from sklearn.pipeline import make_pipeline

    works = len(list((folder / "known").iterdir()))
    chunks, authors, _ = samples(folder, 500, most=max(1, 3000 // works))
    images = np.array(list(map(_image, chunks)))
    reduced = make_pipeline(StandardScaler(), PCA(min(3000, len(images))))
    table = reduced.fit_transform(images)
    networks = [MLPClassifier((64,), max_iter=60).fit(table, authors) for _ in range(5)]
    for text in read(folder / "questioned")[0]:
        rows = reduced.transform(np.array(list(map(_image, cut(text, 500)))))
        print(sum(one.predict_proba(rows).mean(axis=0) for one in networks).argmax())
