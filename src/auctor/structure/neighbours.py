"""The consensus network: each text linked to its nearest neighbours, summed over many tables.

In each table a text gives 3, 2 and 1 to its three nearest neighbours. A link weighs what its two
texts gave each other. Eder, "Visualization in stylometry: cluster analysis using networks" (2017).

>>> gaps = np.array([[0.0, 1, 5], [1, 0, 3], [5, 3, 0]])
>>> links([nearest(gaps, 1)])
{(0, 1): 2.0, (1, 2): 1.0}
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping

import numpy as np

from auctor.arrays import Floats, Ints
from auctor.structure.maps import Map, principal_components

Links = Mapping[tuple[int, int], float]

_WEIGHTS: dict[str, Callable[[Floats], Floats]] = {
    "linear": np.positive,
    "quadratic": np.square,
    "log": np.log1p,
}


def nearest(distances: Floats, count: int) -> Ints:
    """Each text's nearest others, the nearest first. Ties go to the earlier text."""
    others = distances + np.diag(np.full(len(distances), np.inf))
    return np.argsort(others, axis=1, kind="stable")[:, : min(count, len(distances) - 1)].copy()


def links(rankings: Iterable[Ints], weighting: str = "linear") -> dict[tuple[int, int], float]:
    """The weight of each linked pair, listed once with its earlier text first."""
    weights: dict[tuple[int, int], float] = defaultdict(float)
    for ranking in rankings:
        gifts = _WEIGHTS[weighting](np.arange(ranking.shape[1], 0.0, -1)).tolist()
        for text, others in enumerate(ranking.tolist()):
            for other, gift in zip(others, gifts, strict=True):
                weights[min(text, other), max(text, other)] += gift
    return dict(sorted(weights.items()))


def laid_out(weights: Links, start: Map) -> Map:
    """Points for a drawing, in which heavy links are short (Kamada and Kawai, 1989)."""
    import networkx as nx

    graph, heaviest = nx.empty_graph(len(start.points)), max(weights.values())
    graph.add_weighted_edges_from(
        (a, b, (heaviest / weight) ** 0.4) for (a, b), weight in weights.items()
    )
    paths = nx.floyd_warshall_numpy(graph)
    # Groups with no link between them would otherwise fly apart and shrink to dots.
    paths[np.isinf(paths)] = 1.2 * paths[np.isfinite(paths)].max()
    turns = np.arange(len(paths))
    nudges = 0.01 * np.column_stack([np.cos(turns), np.sin(turns)])
    places = nx.kamada_kawai_layout(
        graph,
        dist={text: dict(enumerate(row)) for text, row in enumerate(paths.tolist())},
        pos=dict(enumerate(start.points / np.abs(start.points).max() + nudges)),
    )
    return Map(principal_components(np.array([places[text] for text in graph])).points)
