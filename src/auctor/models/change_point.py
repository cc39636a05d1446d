"""The likeliest change in a table of z-scores whose rows follow one another, and its strength.

>>> rows = np.random.default_rng(0).normal(size=(60, 200))
>>> rows[25:] += 0.5
>>> Scan(rows - rows.mean(axis=0)).best(5, 55)
25
"""

import numpy as np
from scipy.special import softmax

from auctor.arrays import Floats

_PENALTY = 0.5
_BANDS = 8  # drift is measured over runs of an eighth of the rows
_LOUDEST = 16  # no one n-gram, such as a name, counts for more than four standard errors
_COVERAGE = 0.95
# Shuffling rows would ignore that a novel moves from scene to scene, and find a change in nearly
# any. So the null is measured: a Gumbel fit to the strengths in excerpts of Portuguese novels,
# which hardly depend on their length. `benchmarks/segment.py --null` prints these two numbers.
_ONE_HAND_MODE, _ONE_HAND_SCALE = 1.55, 0.2


class Scan:
    """Hotelling's T² for every split, with a ridge penalty.

    It discounts the directions in which rows vary most, such as dialogue against narration.
    """

    def __init__(self, rows: Floats) -> None:
        kernel = (rows @ rows.T).astype(np.float64) / max(rows.shape[1], 1)
        self._inverse = np.linalg.inv(kernel + _PENALTY * np.eye(len(rows)))

    def best(self, first: int, last: int) -> int:
        """The row from `first` to `last` at which a change is likeliest."""
        size = len(self._inverse)
        hat = np.eye(size) - _PENALTY * self._inverse
        splits = np.arange(first, last + 1)
        explained = np.diag(hat.cumsum(axis=0).cumsum(axis=1))[splits - 1]
        return int(splits[(explained / (splits * (size - splits))).argmax()])

    def interval(self, split: int) -> tuple[int, int]:
        """The first and last row between which the change lies, allowing for whole rows.

        Each row's side is predicted without it, and a step is fitted to those predictions.
        """
        size = len(self._inverse)
        sides = (np.arange(size) >= split) - (size - split) / size
        inverse = self._inverse - 1 / (size * _PENALTY)  # an intercept without a penalty
        predicted = sides - inverse @ sides / np.maximum(np.diag(inverse), 1e-9)
        before, after = predicted[:split].mean(), predicted[split:].mean()
        noise = max(float(_drift(predicted[:, None], split, max(2, size // 40))[0]), 1e-9)
        odds = (after - before) * ((before + after) / 2 - predicted) / noise
        reached = softmax(odds.cumsum()[:-1]).cumsum()
        low, high = reached.searchsorted([(1 - _COVERAGE) / 2, (1 + _COVERAGE) / 2]) + 1
        return int(min(low, split)) - 1, min(int(max(high, split)) + 1, size)


def strength(rows: Floats, split: int) -> float:
    """The mean squared difference between the two sides, in units of the drift within them.

    A word that comes and goes with the subject drifts much, and so counts for little.
    """
    if not rows.shape[1]:
        return 0.0
    gaps = rows[:split].mean(axis=0) - rows[split:].mean(axis=0)
    drift = _drift(rows, split, max(2, len(rows) // _BANDS)) + 1e-3
    squares = gaps**2 / drift * split * (len(rows) - split) / len(rows)
    return float(np.minimum(squares, _LOUDEST).mean())


def p_value(strength: float) -> float:
    """How often the likeliest change in one author's text is at least so strong."""
    return float(-np.expm1(-np.exp((_ONE_HAND_MODE - strength) / _ONE_HAND_SCALE)))


def _drift(rows: Floats, split: int, band: int) -> Floats:
    """Each column's long-run variance about its own side's mean, from sums of `band` rows."""
    residuals = np.vstack([side - side.mean(axis=0) for side in (rows[:split], rows[split:])])
    sums = np.vstack([np.zeros_like(rows[:1]), residuals.cumsum(axis=0)])
    long_run = np.mean((sums[band:] - sums[:-band]) ** 2, axis=0) / band
    return np.asarray(np.maximum(long_run, residuals.var(axis=0)))
