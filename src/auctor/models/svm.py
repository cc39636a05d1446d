"""Support vector machines on z-scores, one for each pair of classes, solved by libsvm.

A class scores the mean of its decision values against the other classes. Unlike libsvm's vote,
that score is continuous, so it can be calibrated.

>>> rows = np.array([[0.0, 1.0], [0.1, 0.9], [1.0, 0.0]])
>>> model = Svm().fit(Training(rows, np.array([0, 0, 1]), classes=2, works=np.arange(3)))
>>> int(model.scores(np.array([[0.9, 0.2]])).argmax())
1
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from sklearn.svm import SVC

from auctor.arrays import Floats
from auctor.distances import Standardiser
from auctor.errors import InputError, require_choice
from auctor.features.base import Matrix, dense
from auctor.models.base import Method, Model, Training
from auctor.models.classic import classic_method
from auctor.settings.classifiers import SVM_KERNELS
from auctor.settings.methods import MethodSettings
from auctor.text.language import Language

_LARGEST_KERNEL = 1e30  # libsvm keeps the kernel in single precision


@dataclass(frozen=True)
class Svm:
    """`gamma` is 1 / features if None. If `balanced`, each class's errors cost the same in all."""

    kernel: str = "linear"
    cost: float = 1.0
    degree: int = 3
    coef0: float = 0.0
    gamma: float | None = None
    balanced: bool = True

    @property
    def description(self) -> str:
        return (
            f"a support vector machine for each pair of authors ({self.kernel} kernel on "
            f"z-scores, cost {self.cost:g})"
        )

    def fit(self, training: Training) -> "SvmModel":
        require_choice(self.kernel, SVM_KERNELS, "kernel")
        return SvmModel(self, training)


class SvmModel(Model):
    def __init__(self, classifier: Svm, training: Training) -> None:
        super().__init__(classifier, training)
        table = dense(training.matrix)
        self._svm, self._standardise = classifier, Standardiser.of(table)
        self._known = self._standardise(table)
        self._present = np.unique(self.labels)
        self._sign = -1 if len(self._present) == 2 else 1  # for two, scikit-learn turns libsvm's
        if len(self._present) > 1:
            self._solver = SVC(
                C=classifier.cost,
                kernel="precomputed",
                class_weight="balanced" if classifier.balanced else None,
                decision_function_shape="ovo",
                random_state=0,
            ).fit(self._kernel(self._known), self.labels)

    def decisions(self, matrix: Matrix) -> Floats:
        """A column for each pair of classes that have rows, positive if it favours the first."""
        values = self._solver.decision_function(self._kernel(self._standardise(dense(matrix))))
        return np.asarray(self._sign * values.reshape(len(values), -1))

    def scores(self, matrix: Matrix) -> Floats:
        return self._scores(self._standardise(dense(matrix)))

    def contributions(self, matrix: Matrix, winner: int, rival: int) -> Floats | None:
        if self._svm.kernel != "linear" or not np.isin([winner, rival], self._present).all():
            return None
        text = self._standardise(dense(matrix)).mean(axis=0)
        # Measured from midway between the two, so that a telling absence counts too.
        midway = sum(self._known[self.labels == one].mean(axis=0) for one in (winner, rival)) / 2
        ours, theirs = self._weights[:, np.searchsorted(self._present, [winner, rival])].T
        contributions = np.zeros(matrix.shape[1])
        contributions[self._standardise.varying] = (text - midway) * (ours - theirs)
        return contributions

    @cached_property
    def _weights(self) -> Floats:
        """Of a linear kernel, a column for each class that has rows."""
        return np.asarray(self._known[self._solver.support_].T @ self._pooled[0])

    @cached_property
    def _pooled(self) -> tuple[Floats, Floats]:
        """Each class's mean over its pairs: of each support vector's weight, and of the offsets."""
        count, labels = len(self._present), self.labels[self._solver.support_]
        own, sign = np.searchsorted(self._present, labels)[:, None], self._sign
        # libsvm lists a vector's weights against the other classes in order, signed for the first.
        rivals = np.arange(count - 1) + (np.arange(count - 1) >= own)
        for_own = sign * self._solver.dual_coef_.T * np.sign(rivals - own)
        weights, offsets = np.zeros((len(labels), count)), np.zeros((count, count))
        np.put_along_axis(weights, rivals, -for_own, axis=1)
        np.put_along_axis(weights, own, for_own.sum(axis=1, keepdims=True), axis=1)
        offsets[np.triu_indices(count, 1)] = sign * self._solver.intercept_
        return weights / (count - 1), (offsets - offsets.T).sum(axis=1) / (count - 1)

    def _scores(self, z: Floats) -> Floats:
        scores = np.full((len(z), self.classes), -np.inf)
        scores[:, self._present] = 0
        if len(self._present) > 1:
            weights, offsets = self._pooled
            scores[:, self._present] = self._kernel(z)[:, self._solver.support_] @ weights + offsets
        return scores

    def _kernel(self, z: Floats) -> Floats:
        svm, products = self._svm, z @ self._known.T
        gamma = svm.gamma or 1 / z.shape[1]
        if svm.kernel == "radial":
            squares = (z**2).sum(axis=1)[:, None] + (self._known**2).sum(axis=1) - 2 * products
            return np.asarray(np.exp(-gamma * np.maximum(squares, 0)))
        if svm.kernel == "polynomial":
            products = (gamma * products + svm.coef0) ** svm.degree
            if np.abs(products).max() > _LARGEST_KERNEL:
                raise InputError("The polynomial kernel overflows. Lower its degree or gamma.")
        return products


def method(settings: MethodSettings, language: Language) -> Method:
    classifier = Svm(
        settings.svm_kernel,
        settings.svm_cost,
        settings.svm_degree,
        settings.svm_coef0,
        settings.svm_gamma,
        balanced=settings.preset != "stylo",
    )
    return classic_method(classifier, settings, language, calibration_folds=10)
