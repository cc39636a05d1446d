"""From a column for each training row to a column for each class, in one pass."""

import numpy as np

from auctor.arrays import Floats, Ints, kernel


def least_by_class(values: Floats, labels: Ints, classes: int) -> Floats:
    """Infinite for a class with no column.

    >>> least_by_class(np.array([[3.0, 1.0, 2.0]]), np.array([0, 1, 0]), 3).tolist()
    [[2.0, 1.0, inf]]
    """
    least = np.full((len(values), classes), np.inf)
    _lower(values, labels, least)
    return least


def sums_by_class(values: Floats, labels: Ints, classes: int) -> Floats:
    """Zero for a class with no column."""
    sums = np.zeros((len(values), classes))
    _add(values, labels, sums)
    return sums


@kernel
def _lower(values: Floats, labels: Ints, least: Floats) -> None:
    for row in range(len(values)):
        for column, label in enumerate(labels):
            least[row, np.uint32(label)] = min(least[row, np.uint32(label)], values[row, column])


@kernel
def _add(values: Floats, labels: Ints, sums: Floats) -> None:
    for row in range(len(values)):
        for column, label in enumerate(labels):
            sums[row, np.uint32(label)] += values[row, column]
