"""Eleven measures of the directed graph that joins each word to the next.

Repeated edges and loops are dropped. Clustering, cliques and the Fiedler value ignore direction.
Assortativity, the correlation over edges of the tail's out-degree with the head's in-degree, is 0
where either is constant; clustering is 0 where no node has two neighbours.

>>> graph_measures([np.array([7, 8, 9, 7])])[0].round(6).tolist()
[3.0, 3.0, 2.0, 1.5, 2.0, 2.0, 1.0, 0.0, 1.0, 1.0, 3.0]
"""

from collections.abc import Sequence

import numpy as np

from auctor.arrays import Floats, Ints, kernel
from auctor.features.graphs.cliques import count_cliques, count_ones
from auctor.features.graphs.fiedler import fiedler_value
from auctor.settings.network import MEASURES


def graph_measures(walks: Sequence[Ints]) -> Floats:
    """A row of `MEASURES` for each sequence of non-negative word numbers.

    A graph without an edge has zeros but for its nodes. One whose cliques are too many to count
    has -1 for them.
    """
    table = np.zeros((len(walks), len(MEASURES)))
    unnumbered = np.full(max(int(walk.max(initial=0)) for walk in walks) + 1, -1)
    for row, words in zip(table, walks, strict=True):
        walk = words.astype(np.int64)
        row[0] = nodes = _renumber(walk, unnumbered)
        if nodes < 2:
            continue
        starts, heads = _adjacency(walk, nodes, False)
        row[1:3] = len(heads), 2 * len(heads) / nodes
        pairs, length, diameter, radius = _distances(starts, heads)
        # Each shortest path of d edges passes through d - 1 nodes, so no path need be counted.
        row[3:7] = length / pairs, diameter, radius, (length - pairs) / nodes
        row[7] = _assortativity(starts, heads)
        starts, neighbours = _adjacency(walk, nodes, True)
        row[8:10] = count_cliques(starts, neighbours)
        row[10] = fiedler_value(starts, neighbours)
    return table


@kernel
def _renumber(walk: Ints, numbers: Ints) -> int:
    """Number the words by first appearance, so that no rounding depends on their old numbers."""
    words, nodes = np.empty(len(walk), np.int64), 0
    for i in range(len(walk)):
        if numbers[walk[i]] < 0:
            numbers[walk[i]], words[nodes] = nodes, walk[i]
            nodes += 1
        walk[i] = numbers[walk[i]]
    for node in range(nodes):
        numbers[words[node]] = -1
    return nodes


@kernel
def _adjacency(walk: Ints, nodes: int, both_ways: bool) -> tuple[Ints, Ints]:
    """The heads of a node's edges are `heads[starts[node] : starts[node + 1]]`."""
    latest, earlier = np.zeros(nodes, np.int64), np.empty(len(walk) + 1, np.int64)
    for i in range(len(walk)):
        earlier[i + 1], latest[walk[i]] = latest[walk[i]], i + 1
    starts, heads = np.zeros(nodes + 1, np.int64), np.empty(2 * len(walk), np.int64)
    joined_to, size = np.zeros(nodes, np.int64), 0
    for node in range(nodes):
        joined_to[node], after = node + 1, latest[node]
        while after:
            for place in range(after - 2 * both_ways, after + 1, 2):
                if 0 <= place < len(walk) and joined_to[walk[place]] != node + 1:
                    joined_to[walk[place]], heads[size] = node + 1, walk[place]
                    size += 1
            after = earlier[after]
        starts[node + 1] = size
    return starts, heads[:size]


@kernel
def _distances(starts: Ints, heads: Ints) -> tuple[int, int, int, int]:
    """Reachable pairs, their total distance, diameter and radius, from 64 sources at a time."""
    nodes = len(starts) - 1
    front, arriving = np.zeros(nodes, np.uint64), np.zeros(nodes, np.uint64)
    active, touched = np.empty(nodes + 1, np.int64), np.empty(nodes + 1, np.int64)
    moving = np.zeros(nodes + 1, np.uint64)  # by distance, the sources that find a node there
    pairs, length, diameter, radius = 0, 0, 0, nodes
    for first in range(0, nodes, 64):
        seen, count, distance = np.zeros(nodes, np.uint64), min(64, nodes - first), 0
        for i in range(count):
            active[i] = first + i
            seen[first + i] = front[first + i] = np.uint64(1) << np.uint64(i)
        while count:
            reached = 0
            for i in range(count):
                tail = np.uint64(active[i])
                for edge in range(starts[tail], starts[tail + np.uint64(1)]):
                    head = np.uint64(heads[np.uint64(edge)])
                    touched[np.uint64(reached)] = head
                    reached += arriving[head] == 0
                    arriving[head] |= front[tail]
            distance, count, found, sources = distance + 1, 0, 0, np.uint64(0)
            for i in range(reached):
                head = np.uint64(touched[i])
                front[head] = new = arriving[head] & ~seen[head]
                seen[head] |= new
                arriving[head], active[np.uint64(count)] = 0, head
                count += new != 0
                found += count_ones(new)
                sources |= new
            pairs, length, moving[distance] = pairs + found, length + found * distance, sources
        diameter = max(diameter, distance - 1)
        reaching_all = ~np.uint64(0)
        for node in range(nodes):
            reaching_all &= seen[node]
        for step in range(1, distance + 1):
            if reaching_all & ~moving[step]:
                radius = min(radius, step - 1)
                break
    return pairs, length, diameter, radius


@kernel
def _assortativity(starts: Ints, heads: Ints) -> float:
    incoming = np.zeros(len(starts) - 1)
    for head in heads:
        incoming[head] += 1
    x = y = xx = yy = xy = 0.0
    for tail in range(len(incoming)):
        out = starts[tail + 1] - starts[tail]
        for edge in range(starts[tail], starts[tail + 1]):
            into = incoming[heads[edge]]
            x, y, xx, yy, xy = x + out, y + into, xx + out * out, yy + into * into, xy + out * into
    edges = len(heads)
    spread = (edges * xx - x * x) * (edges * yy - y * y)
    return float((edges * xy - x * y) / np.sqrt(spread)) if spread > 0 else 0.0
