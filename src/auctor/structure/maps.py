"""Texts as points on a plane.

- `principal_components`: the directions in which the features vary most.
- `classical_scaling`: the points whose distances best fit the given ones (Torgerson, 1952).
- `tsne`: keeps neighbours together, and no more (van der Maaten and Hinton, 2008).

An axis has no direction of its own. Its largest value is made positive, so that runs agree.

>>> principal_components(np.array([[0.0, 1], [1, 1], [5, 1]])).points[:, 0].round(9).tolist()
[-2.0, -1.0, 3.0]
"""

from dataclasses import dataclass

import numpy as np

from auctor.arrays import Floats


@dataclass(frozen=True, eq=False)
class Map:
    """A row of `points` for each text, on at least two axes.

    `shares` is each axis's part of the variance. `loadings` has a row for each feature.
    """

    points: Floats
    shares: Floats | None = None
    loadings: Floats | None = None


def principal_components(table: Floats) -> Map:
    """The components of the columns as they are. Give z-scores for the correlation matrix."""
    left, spreads, right = np.linalg.svd(table - table.mean(axis=0), full_matrices=False)
    count = _axes_with_spread(spreads, 1e-9)
    points = left[:, :count] * spreads[:count]
    signs = _signs(points)
    shares = spreads[:count] ** 2 / np.sum(spreads**2)
    return Map(_planar(points * signs), _planar(shares), _planar(right[:count].T * signs))


def classical_scaling(distances: Floats) -> Map:
    """Two axes. Shares are of all eigenvalues by size, since Delta gives some negative ones."""
    squares = distances**2
    means = squares.mean(axis=0)
    values, vectors = np.linalg.eigh((np.add.outer(means, means) - squares - means.mean()) / 2)
    values, vectors = values[::-1], vectors[:, ::-1]
    count = min(2, _axes_with_spread(values, 1e-12))
    points = vectors[:, :count] * np.sqrt(values[:count])
    return Map(_planar(points * _signs(points)), _planar(values[:count] / np.abs(values).sum()))


def tsne(distances: Floats, perplexity: float, seed: int) -> Map:
    """Starts from classical scaling, which keeps more of the whole picture than a random start."""
    from sklearn.manifold import TSNE
    from threadpoolctl import threadpool_limits

    start = classical_scaling(distances).points
    # A little noise parts identical texts.
    start = start / start[:, 0].std() + np.random.default_rng(seed).normal(0, 0.01, start.shape)
    model = TSNE(perplexity=perplexity, metric="precomputed", init=start * 1e-4, random_state=seed)
    with threadpool_limits(1):  # the order of its sums depends on the number of threads
        return Map(model.fit_transform(distances).astype(np.float64))


def _axes_with_spread(falling: Floats, tolerance: float) -> int:
    return int(np.sum(falling > tolerance * falling[0]))


def _signs(points: Floats) -> Floats:
    extremes = points[np.abs(points).argmax(axis=0), np.arange(points.shape[1])]
    return np.where(extremes < 0, -1.0, 1.0)


def _planar(values: Floats) -> Floats:
    """With a second axis of zeros, if the texts lie on a line."""
    return np.pad(values, [(0, 0)] * (values.ndim - 1) + [(0, max(0, 2 - values.shape[-1]))])
