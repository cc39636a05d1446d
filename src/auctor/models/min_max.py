"""Columns scaled from 0 to 1 on the training rows."""

from dataclasses import dataclass

import numpy as np

from auctor.arrays import Bools, Floats
from auctor.features.base import Matrix, dense


@dataclass(frozen=True, eq=False)
class MinMax:
    """A constant column becomes 0. Other rows may fall outside the range.

    >>> MinMax.of(np.array([[2.0, 7.0], [4.0, 7.0]]))(np.array([[5.0, 8.0]])).tolist()
    [[1.5, 0.0]]
    """

    lows: Floats
    scales: Floats

    @classmethod
    def of(cls, table: Floats) -> "MinMax":
        spans = np.ptp(table, axis=0)
        return cls(table.min(axis=0), (spans > 0) / np.where(spans > 0, spans, 1))

    @property
    def varying(self) -> Bools:
        return self.scales > 0

    def __call__(self, matrix: Matrix) -> Floats:
        return np.asarray((dense(matrix) - self.lows) * self.scales)
