"""Triangles and maximal cliques of an undirected graph.

A clique is counted at its node of least degree, whose later neighbours are few enough to be bit
sets, by Bron and Kerbosch's search with Tomita's pivot.
"""

import numpy as np
from numpy.typing import NDArray

from auctor.arrays import Ints, inlined, kernel

MOST_CLIQUES = 100_000_000

Bits = NDArray[np.uint64]
_ONE = np.uint64(1)


@inlined
def count_ones(bits: np.uint64) -> int:
    count = 0
    while bits:  # compiles to one instruction
        bits &= bits - _ONE
        count += 1
    return count


@kernel
def count_cliques(starts: Ints, neighbours: Ints) -> tuple[float, int]:
    """The mean clustering of nodes of degree above 1, and the maximal cliques (-1: too many)."""
    nodes = len(starts) - 1
    triangles, place = np.zeros(nodes, np.int64), np.zeros(nodes, np.int64)
    around, cliques = np.empty(nodes, np.int64), 0
    for node in range(nodes):
        degree, later, earlier = starts[node + 1] - starts[node], 0, 0
        for edge in range(starts[node], starts[node + 1]):
            other = neighbours[edge]
            if (starts[other + 1] - starts[other] - degree) * nodes + other > node:
                around[later], place[other] = other, later + 1
                later += 1
            else:
                around[degree - earlier - 1], place[other] = other, degree - earlier
                earlier += 1
        joins, joined = np.zeros((degree, later // 64 + 1), np.uint64), False
        for i in range(later):
            for edge in range(starts[around[i]], starts[around[i] + 1]):
                if place[neighbours[edge]]:
                    joins[place[neighbours[edge]] - 1, i >> 6] |= _ONE << np.uint64(i & 63)
                    triangles[neighbours[edge]] += 1
                    joined = True
        for i in range(degree):
            place[around[i]] = 0
        cliques += _search(joins, later, MOST_CLIQUES - cliques) if joined else later
        if cliques > MOST_CLIQUES:
            return 0.0, -1
    total, counted = 0.0, 0
    for node in range(nodes):
        degree = starts[node + 1] - starts[node]
        if degree > 1:
            total += 2 * triangles[node] / (degree * (degree - 1))
            counted += 1
    return total / max(counted, 1), cliques


@kernel
def _search(joins: Bits, later: int, most: int) -> int:
    """The maximal cliques among the first `later` rows that no other row would extend."""
    size, width = joins.shape
    open_ = np.zeros((later + 2, width), np.uint64)  # by depth: who may still join the clique
    untried = np.zeros((later + 2, width), np.uint64)
    adjacent = np.empty((later + 2, size), np.int64)  # who is next to all of it, open or not
    counts = np.zeros(later + 2, np.int64)
    for i in range(size):
        adjacent[0, i] = i
    for i in range(later):
        open_[0, i >> 6] |= _ONE << np.uint64(i & 63)
    counts[0], depth, cliques, descended = size, 0, 0, True
    while depth >= 0 and cliques <= most:
        if descended:
            pivot, best = 0, -1
            for i in range(counts[depth]):
                shared = 0
                for word in range(width):
                    shared += count_ones(joins[adjacent[depth, i], word] & open_[depth, word])
                if shared > best:
                    pivot, best = adjacent[depth, i], shared
            cliques += counts[depth] == 0
            for word in range(width):
                untried[depth, word] = open_[depth, word] & ~joins[pivot, word]
        word = 0
        while word < width and not untried[depth, word]:
            word += 1
        descended = word < width
        if not descended:
            depth -= 1
            continue
        bit = untried[depth, word] & (~untried[depth, word] + _ONE)
        untried[depth, word] ^= bit
        open_[depth, word] ^= bit
        kept = 0
        for i in range(counts[depth]):
            adjacent[depth + 1, kept] = adjacent[depth, i]
            kept += (joins[adjacent[depth, i], word] & bit) != 0
        chosen = 64 * word + count_ones(bit - _ONE)
        for word in range(width):
            open_[depth + 1, word] = open_[depth, word] & joins[chosen, word]
        depth += 1
        counts[depth] = kept
    return cliques
