"""Which subset of a few features lets the nearest neighbour recognise most held-out works?

Subset number s holds column c if bit c of s + 1 is set. Distances are sums of whole numbers, so
the many ties between counts are exact. A tie goes to the row that is first in a seeded order.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np

from auctor.arrays import Bools, Floats, Ints, kernel
from auctor.runtime import parallel_map

MOST_COLUMNS = 12

_MOST_QUERIES = 1000
_QUERIES_AT_ONCE = 64
# A key holds a squared distance above a row's place. 17 bits are left for the whole part.
_PLACE_BITS, _FRACTION_BITS = 16, 28
_BARRED = 1 << 62


@dataclass(frozen=True)
class Search:
    """For each subset, the works with more than half of their rows right, and the rows right."""

    works_right: Ints
    rows_right: Ints
    works: int
    rows: int

    @property
    def subsets(self) -> Bools:
        """A row for each subset, which marks its columns."""
        return _subsets(len(self.works_right).bit_length())

    @property
    def ranking(self) -> Ints:
        """Best first. Among equals the larger subset wins, since it stakes less on the choice."""
        return np.lexsort((-self.subsets.sum(axis=1), -self.rows_right, -self.works_right))

    @property
    def best(self) -> Bools:
        return np.asarray(self.subsets[self.ranking[0]])


@dataclass(frozen=True)
class NearestBySubset:
    """For each query row and each subset, the nearest row of another work. No label is used."""

    queries: Ints
    works: Ints
    nearest: Ints

    @classmethod
    def of(cls, matrix: Floats, works: Ints, seed: int) -> "NearestBySubset":
        """In a large corpus only some works are queries, drawn at random; all are neighbours."""
        works = np.unique(works, return_inverse=True)[1]
        drawn = np.random.default_rng(seed).permutation(works.max() + 1)
        sizes = np.bincount(works)[drawn]
        queries = np.flatnonzero(np.isin(works, drawn[sizes.cumsum() - sizes < _MOST_QUERIES]))
        order = tie_order(len(works), seed)
        columns, weights = np.ascontiguousarray(matrix[order].T), weights_of(matrix)
        nearest = np.empty((len(queries), 2 ** matrix.shape[1] - 1), np.int32)

        def fill(first: int) -> None:
            run = slice(first, first + _QUERIES_AT_ONCE)
            rows = np.ascontiguousarray(matrix[queries[run]])
            _nearest(rows, works[queries[run]], columns, works[order], weights, order, nearest[run])

        parallel_map(fill, range(0, len(queries), _QUERIES_AT_ONCE), "Trying subsets")
        return cls(queries, works[queries], nearest)

    def search(self, labels: Ints) -> Search:
        """Score every subset under these labels."""
        sizes = np.bincount(self.works)
        hits = np.zeros((len(sizes), self.nearest.shape[1]), np.int32)
        _count_hits(self.nearest, labels.astype(np.int32), self.queries, self.works, hits)
        recognised = (2 * hits > sizes[:, None]).sum(axis=0)
        return Search(recognised, hits.sum(axis=0), int((sizes > 0).sum()), len(self.queries))


@cache
def _subsets(width: int) -> Bools:
    return np.asarray(np.arange(1, 2**width)[:, None] >> np.arange(width) & 1 > 0)


def weights_of(matrix: Floats) -> Floats:
    """What standardises each column's squared differences; 0 for a constant column."""
    varying = np.ptp(matrix, axis=0) > 1e-9 * np.abs(matrix).max(axis=0)
    return np.asarray(varying / np.where(varying, matrix.var(axis=0), 1))


def tie_order(rows: int, seed: int) -> Ints:
    """Rows come author by author, so their own order would give every tie to the first author."""
    return np.random.default_rng(seed).permutation(rows)


@kernel
def _nearest(
    queries: Floats,
    query_works: Ints,
    columns: Floats,
    works: Ints,
    weights: Floats,
    order: Ints,
    nearest: Ints,
) -> None:
    """Tabulate the subsets of each half of the columns; any subset is then one addition."""
    width, rows = columns.shape
    half = width // 2
    terms = np.empty(rows, np.int64)
    low, high = np.zeros((1 << half, rows), np.int64), np.zeros((1 << width - half, rows), np.int64)
    for query in range(len(queries)):
        for row in range(rows):
            low[0, row] = row + _BARRED * (works[row] == query_works[query])
        for column in range(width):
            for row in range(rows):
                square = (columns[column, row] - queries[query, column]) ** 2 * weights[column]
                terms[row] = np.int64(square * (1 << _FRACTION_BITS)) << _PLACE_BITS
            sums, bit = (low, 1 << column) if column < half else (high, 1 << column - half)
            for subset in range(bit):
                for row in range(rows):
                    sums[bit + subset, row] = sums[subset, row] + terms[row]
        for subset in range(1, 1 << width):
            lower, upper, least = subset & (1 << half) - 1, subset >> half, _BARRED
            for row in range(rows):
                least = min(least, low[lower, row] + high[upper, row])
            nearest[query, subset - 1] = order[least & (1 << _PLACE_BITS) - 1]


@kernel
def _count_hits(nearest: Ints, labels: Ints, queries: Ints, works: Ints, hits: Ints) -> None:
    for i in range(len(queries)):
        label, work = labels[queries[i]], works[i]
        for subset in range(nearest.shape[1]):
            hits[work, subset] += labels[np.uint32(nearest[i, subset])] == label
