"""The Delta family of distances between rows of a frequency table.

With z the z-scores of n features:

- `burrows`: the mean of abs(z_a - z_b). Burrows, "'Delta': a measure of stylistic difference and
  a guide to likely authorship" (2002).
- `cosine-delta`: 1 - cos(z_a, z_b). Smith and Aldridge, "Improving authorship attribution:
  optimizing Burrows' Delta method" (2011).

>>> table = np.array([[1.0, 5.0], [2.0, 3.0], [3.0, 1.0]])
>>> pairwise(table, distance="burrows")[0].tolist()
[0.0, 1.0, 2.0]
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from auctor.arrays import Bools, Floats, kernel
from auctor.errors import InputError, require_choice
from auctor.runtime import parallel_map
from auctor.settings.tables import DISTANCE_ALIASES

_BLOCK = 64


@dataclass(frozen=True)
class Standardiser:
    """z-scores by the sample standard deviation. A constant column has none, and is left out."""

    varying: Bools
    means: Floats
    deviations: Floats

    @classmethod
    def of(cls, table: Floats) -> "Standardiser":
        varying = np.ptp(table, axis=0) > 0
        if not varying.any():
            raise InputError("No feature varies between the texts. Add texts that differ.")
        kept = table[:, varying]
        return cls(varying, kept.mean(axis=0), kept.std(axis=0, ddof=1))

    def __call__(self, table: Floats) -> Floats:
        return np.ascontiguousarray((table[:, self.varying] - self.means) / self.deviations)


@dataclass(frozen=True)
class Distance:
    """A distance on z-scores: between all pairs of rows, and split by feature for one pair."""

    title: str
    between: Callable[[Floats, Floats], Floats]
    terms: Callable[[Floats, Floats], Floats]


def get_distance(name: str) -> Distance:
    """A distance by its name, or by stylo's name for it."""
    name = DISTANCE_ALIASES.get(name, name)
    require_choice(name, _DISTANCES, "distance")
    return _DISTANCES[name]


def pairwise(table: Floats, *, distance: str = "burrows") -> Floats:
    """The distances between all rows of a table, standardised over those rows."""
    z = Standardiser.of(table)(table)
    upper = np.triu(get_distance(distance).between(z, z), 1)
    return upper + upper.T


def _burrows(rows: Floats, others: Floats) -> Floats:
    distances = np.empty((len(rows), len(others)))
    parallel_map(
        lambda i: _mean_gaps(rows[i : i + _BLOCK], others, distances[i : i + _BLOCK]),
        range(0, len(rows), _BLOCK),
        "Comparing",
    )
    return distances


@kernel
def _mean_gaps(rows: Floats, others: Floats, distances: Floats) -> None:
    for other in range(len(others)):
        for row in range(len(rows)):
            total = 0.0
            for column in range(rows.shape[1]):
                total += abs(rows[row, column] - others[other, column])
            distances[row, other] = total / rows.shape[1]


def _unit(rows: Floats) -> Floats:
    lengths = np.linalg.norm(rows, axis=-1, keepdims=True)
    return rows / np.where(lengths > 0, lengths, 1)


_DISTANCES = {
    "burrows": Distance("Burrows' Delta", _burrows, lambda a, b: np.abs(a - b) / len(a)),
    "cosine-delta": Distance(
        "cosine Delta",
        lambda rows, others: np.maximum(1 - _unit(rows) @ _unit(others).T, 0),
        lambda a, b: 1 / len(a) - _unit(a) * _unit(b),
    ),
}
