"""One-against-all ridge regression, solved in the dual.

A row x scores w·(x - m) / sqrt(k (1 - k/n)) for a class with weights w and k of the n training
rows, whose mean is m. The raw prediction would shrink towards each class's share of the rows, and
its noise would grow with that share; both would favour large classes.

>>> rows = np.array([[0.0, 1.0], [0.1, 0.9], [1.0, 0.0]])
>>> model = Ridge().fit(Training(rows, np.array([0, 0, 1]), classes=2, works=np.arange(3)))
>>> int(model.scores(np.array([[0.9, 0.2]])).argmax())
1
"""

import math
from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

import numpy as np
from scipy import linalg
from scipy.sparse import csr_array

from auctor.arrays import Floats, mirrored
from auctor.features.base import Matrix
from auctor.models.base import MANY_ROWS, Holdout, Model, Training
from auctor.models.gram import Gram
from auctor.runtime import parallel_map, steps

_INTERCEPT = 1e3  # a constant in the kernel, large enough to leave the intercept unpenalised
_BLOCK, _CLASSES_AT_ONCE = 512, 32


@dataclass(frozen=True)
class Ridge:
    """`penalty` is a share of the rows' total variance, so it suits features of any scale.

    The kernel grows with the square of the rows, so more than `kernel_rows` go to a committee.
    """

    penalty: float = 0.05
    kernel_rows: int = 6000
    most_rows: ClassVar[int] = MANY_ROWS

    @property
    def description(self) -> str:
        return "one-against-all ridge regression"

    def fit(self, training: Training) -> "LinearModel":
        members = math.ceil(len(training.labels) / self.kernel_rows)
        return RidgeModel(self, training) if members == 1 else Committee(self, training, members)


@dataclass(frozen=True, eq=False)
class Linear:
    """Scores that are linear in the features: a column of weights, and a mean row, per class."""

    weights: Floats
    intercepts: Floats
    class_means: Floats

    def scores(self, matrix: Matrix) -> Floats:
        blocks = range(0, matrix.shape[0], _BLOCK)
        raw = parallel_map(lambda i: matrix[i : i + _BLOCK] @ self.weights, blocks, "Scoring")
        return np.asarray(np.concatenate(raw) + self.intercepts)

    def contributions(self, matrix: Matrix, winner: int, rival: int) -> Floats:
        # Measured from midway between the two, so that a telling absence counts too.
        midway = (self.class_means[winner] + self.class_means[rival]) / 2
        lead = self.weights[:, winner] - self.weights[:, rival]
        return np.asarray((matrix.mean(axis=0) - midway) * lead)


class LinearModel(Model):
    @abstractmethod
    def weigh(self) -> Linear:
        """The fitted weights, without the training rows."""

    @cached_property
    def linear(self) -> Linear:
        return self.weigh()

    def scores(self, matrix: Matrix) -> Floats:
        return self.linear.scores(matrix)

    def contributions(self, matrix: Matrix, winner: int, rival: int) -> Floats:
        return self.linear.contributions(matrix, winner, rival)


class RidgeModel(LinearModel):
    def __init__(self, classifier: Ridge, training: Training) -> None:
        super().__init__(classifier, training)
        self._gram = Gram(training.matrix)
        kernel = self._gram.own().astype(np.float64)
        variance = max(float(np.diag(kernel).mean() - kernel.mean()), 1e-3 * kernel.mean(), 1e-12)
        self._penalty, self._constant = classifier.penalty * variance, _INTERCEPT * variance
        kernel += self._constant
        kernel[np.diag_indices_from(kernel)] += self._penalty
        # Transposed, as LAPACK then works in place.
        factor, _ = linalg.cho_factor(kernel.T, lower=True, overwrite_a=True, check_finite=False)
        self._inverse = mirrored(linalg.lapack.dpotri(factor, lower=True, overwrite_c=True)[0]).T
        self._duals = np.ascontiguousarray((training.membership() @ self._inverse).T)
        self._sizes = np.bincount(self.labels, minlength=self.classes).astype(np.float64)

    def weigh(self) -> Linear:
        matrix = csr_array(self.matrix, dtype=np.float32)
        duals = (self._duals / _noise(self._sizes)).astype(np.float32)
        weights = np.empty((matrix.shape[1], self.classes), np.float32)

        def fill(first: int) -> None:
            own = slice(first, first + _CLASSES_AT_ONCE)
            weights[:, own] = matrix.T @ duals[:, own]

        parallel_map(fill, range(0, self.classes, _CLASSES_AT_ONCE), "Weighing features")
        means = (self.training.membership() @ matrix).toarray()
        means /= np.maximum(self._sizes, 1).astype(np.float32)[:, None]
        intercepts = self._normalised(np.zeros(self.classes), self._duals.sum(axis=0), self._sizes)
        return Linear(weights, intercepts, means)

    def held_out_scores(self, probes: Matrix, holdouts: Sequence[Holdout]) -> list[Floats]:
        """Exact: with H the inverse, dropping rows g takes H[:, g] H[g, g]⁻¹ a[g] from duals a."""
        kernel, inverse, duals = self._gram.against(probes), self._inverse, self._duals
        blocks = np.array_split(kernel, len(kernel) // _BLOCK + 1)
        whole = np.concatenate(parallel_map(lambda rows: rows @ duals, blocks, "Scoring"))
        sums = duals.sum(axis=0)

        def without(holdout: Holdout) -> Floats:
            rows, labels = inverse[holdout.removed], self.labels[holdout.removed]
            shift = np.linalg.solve(rows[:, holdout.removed], duals[holdout.removed])
            lost = np.linalg.multi_dot([kernel[holdout.probes], rows.T, shift])
            return self._normalised(
                whole[holdout.probes] - lost,
                sums - rows.sum(axis=1) @ shift,
                self._sizes - np.bincount(labels, minlength=self.classes),
            )

        return parallel_map(without, holdouts, "Holding out works")

    def _normalised(self, raw: Floats, dual_sums: Floats, sizes: Floats) -> Floats:
        # The mean of w·x over the training rows, read off the normal equations.
        mean = (sizes - self._penalty * dual_sums) / sizes.sum() - self._constant * dual_sums
        return np.where(sizes > 0, (raw - mean) / _noise(sizes), -np.inf)


class Committee(LinearModel):
    """The mean of ridge models on equal shares of each class's rows. Its cost is linear in them."""

    def __init__(self, classifier: Ridge, training: Training, members: int) -> None:
        super().__init__(classifier, training)
        by_class = np.argsort(training.labels, kind="stable")
        self._shares = [np.sort(by_class[first::members]) for first in range(members)]
        self._members = [
            RidgeModel(classifier, training.rows(rows)) for rows in steps(self._shares, "Fitting")
        ]

    def weigh(self) -> Linear:
        weights = np.zeros((self.matrix.shape[1], self.classes), np.float32)
        means = np.zeros(weights.shape[::-1], np.float32)
        intercepts = []
        for member in self._members:
            part = member.weigh()
            weights += part.weights  # zero for a class that the member lacks
            means += part.class_means
            intercepts.append(part.intercepts)
        knowing = np.maximum(np.isfinite(intercepts).sum(axis=0), 1).astype(np.float32)
        weights /= knowing
        means /= knowing[:, None]
        return Linear(weights, _mean_of_finite(intercepts), means)

    def held_out_scores(self, probes: Matrix, holdouts: Sequence[Holdout]) -> list[Floats]:
        answers = []
        for rows, member in zip(self._shares, self._members, strict=True):
            own = [
                Holdout(one.probes, np.flatnonzero(np.isin(rows, one.removed))) for one in holdouts
            ]
            answers.append(
                [scores.astype(np.float32) for scores in member.held_out_scores(probes, own)]
            )
        return [_mean_of_finite(scores) for scores in zip(*answers, strict=True)]


def _mean_of_finite(scores: Sequence[Floats]) -> Floats:
    finite = np.isfinite(scores)
    total = np.where(finite, scores, 0).sum(axis=0)
    return np.where(finite.any(axis=0), total / np.maximum(finite.sum(axis=0), 1), -np.inf)


def _noise(sizes: Floats) -> Floats:
    return np.asarray(np.sqrt(np.maximum(sizes * (1 - sizes / sizes.sum()), 0.25)))
