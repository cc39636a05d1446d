"""Known texts grouped into works, the units that folds keep whole."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from auctor.arrays import Bools, Ints
from auctor.text.samples import Sample, split

PARTS = 4


def group(keys: Sequence[Hashable], links: Iterable[tuple[int, int]] = ()) -> Ints:
    """Number the groups formed by equal keys and by links between positions.

    >>> group("abac", [(1, 3)]).tolist()
    [0, 1, 0, 1]
    """
    first: dict[Hashable, int] = {}
    edges = np.array([*((first.setdefault(key, i), i) for i, key in enumerate(keys)), *links])
    graph = coo_array((np.ones(len(edges)), edges.T), (len(keys), len(keys)))
    return np.asarray(connected_components(graph, directed=False)[1], np.int64)


@dataclass(frozen=True)
class Known:
    """Labelled texts. The first `candidates` authors may be named; the rest are background."""

    texts: tuple[Sample, ...]
    labels: Ints
    works: Ints
    copies: Ints  # equal for texts that overlap
    authors: tuple[str, ...]
    candidates: int
    in_parts: tuple[str, ...] = ()  # authors whose only work stands in for several

    def where(self, kept: Bools) -> "Known":
        """Some of the texts, under the same labels."""
        texts = tuple(self.texts[i] for i in np.flatnonzero(kept))
        arrays = self.labels[kept], self.works[kept], self.copies[kept]
        return Known(texts, *arrays, self.authors, self.candidates, self.in_parts)

    def work_counts(self) -> Ints:
        """How many works each author has."""
        pairs = np.unique(np.column_stack([self.labels, self.works]), axis=0)
        return np.bincount(pairs[:, 0], minlength=len(self.authors))

    def testable(self) -> "Known":
        """These texts or, if too few candidates have a second work, lone works cut into parts."""
        counts = self.work_counts()[: self.candidates]
        if (counts > 1).sum() >= max(2, self.candidates / 2):
            return self
        lone = np.flatnonzero(counts == 1).tolist()
        rows = [
            (text, int(label), ("work", int(work)), ("copy", int(copy)))
            for text, label, work, copy in zip(
                self.texts, self.labels, self.works, self.copies, strict=True
            )
            if label not in lone
        ]
        for label in lone:
            longest: dict[int, Sample] = {}
            for i in sorted(
                np.flatnonzero(self.labels == label), key=lambda i: self.texts[i].word_count
            ):
                longest[int(self.copies[i])] = self.texts[i]
            parts = list(longest.values())
            if len(parts) == 1:
                parts = split(parts[0], min(PARTS, parts[0].word_count))
            rows += [
                (part, label, ("part", len(rows) + i), ("part", len(rows) + i))
                for i, part in enumerate(parts)
            ]
        texts, labels, works, copies = zip(*rows, strict=True)
        in_parts = (*self.in_parts, *(self.authors[label] for label in lone))
        return Known(
            texts,
            np.array(labels),
            group(works),
            group(copies),
            self.authors,
            self.candidates,
            in_parts,
        )


def deal(labels: Ints, works: Ints, folds: int, seed: int) -> Ints:
    """A fold for each row. A work stays whole, and an author's works go to different folds.

    >>> deal(np.array([0, 0, 0, 1, 1]), np.array([0, 0, 1, 2, 3]), 2, seed=1).tolist()
    [0, 0, 1, 0, 1]
    """
    by_author = defaultdict(list)
    names, first_rows = np.unique(works, return_index=True)
    for i in np.random.default_rng(seed).permutation(len(names)):
        by_author[labels[first_rows[i]]].append(names[i])
    fold_of = np.zeros(names.max() + 1, np.int64)
    fold_of[[work for author in sorted(by_author) for work in by_author[author]]] = (
        np.arange(len(names)) % folds
    )
    return fold_of[works]
