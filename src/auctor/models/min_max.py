"""Columns scaled from 0 to 1 on the training rows."""

import numpy as np

from auctor.arrays import Floats
from auctor.features.base import Matrix, dense


class MinMax:
    """A constant column becomes 0. Other rows may fall outside the range.

    >>> MinMax(np.array([[2.0, 7.0], [4.0, 7.0]]))(np.array([[5.0, 8.0]])).tolist()
    [[1.5, 0.0]]
    """

    def __init__(self, table: Floats) -> None:
        self._lows, spans = table.min(axis=0), np.ptp(table, axis=0)
        self.varying = spans > 0
        self._scales = self.varying / np.where(self.varying, spans, 1)

    def __call__(self, matrix: Matrix) -> Floats:
        return np.asarray((dense(matrix) - self._lows) * self._scales)
