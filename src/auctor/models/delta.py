"""Delta as a classifier: a class scores minus the distance to its nearest training row.

>>> rows = np.array([[0.0, 1.0], [0.1, 0.9], [1.0, 0.0]])
>>> training = Training(rows, np.array([0, 0, 1]), classes=2, works=np.arange(3))
>>> Delta("manhattan").fit(training).scores(np.array([[1.0, 0.5]])).round(1).tolist()
[[-1.3, -0.5]]
"""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from auctor.arrays import Floats
from auctor.distances import get_distance
from auctor.features.base import Matrix, dense
from auctor.models.base import MANY_ROWS, Classifier, Method, Model, Training
from auctor.models.by_class import least_by_class
from auctor.models.classic import classic_method, with_defaults
from auctor.settings.methods import MethodSettings
from auctor.text.language import Language

_ALWAYS_POOLED_IN_STYLO = ("cosine-delta", "wurzburg", "entropy")
_DISTANCES_AT_ONCE = 10_000_000


@dataclass(frozen=True)
class Delta:
    """z-scores and entropies come from the training rows alone.

    If `pooled`, the scored rows join them, so a score depends on what else is scored with it.
    """

    distance: str = "cosine-delta"
    pooled: bool = False
    most_rows: ClassVar[int] = MANY_ROWS

    @property
    def description(self) -> str:
        scaling = ", scaled over known and questioned texts together" if self.pooled else ""
        return f"the nearest known text under {get_distance(self.distance).title}{scaling}"

    def fit(self, training: Training) -> "NearestRows":
        return NearestRows(self, training, self.distance, pooled=self.pooled)


class NearestRows(Model):
    """Scores by the distances to the training rows, of which the nearest `voters` decide."""

    def __init__(
        self,
        classifier: Classifier,
        training: Training,
        distance: str,
        *,
        voters: int = 1,
        pooled: bool = False,
    ) -> None:
        super().__init__(classifier, training)
        self.voters, self._pooled = min(voters, len(self.labels)), pooled
        self._known, self._distance = dense(training.matrix), get_distance(distance)
        self._fitted = self._distance.fit(self._known)

    def distances(self, matrix: Matrix) -> Floats:
        """The distance of each row to each training row."""
        rows = dense(matrix)
        if self._pooled:
            return self._distance.fit(np.vstack([self._known, rows])).between(rows, self._known)
        return self._fitted.to_reference(rows)

    def nearest(self, distances: Floats) -> Floats:
        """The least of those distances in each class."""
        return least_by_class(distances, self.labels, self.classes)

    def scores(self, matrix: Matrix) -> Floats:
        count = max(matrix.shape[0], 1)
        size = count if self._pooled else _DISTANCES_AT_ONCE // len(self.labels)
        blocks = (matrix[first : first + size] for first in range(0, count, size))
        return np.concatenate([self.scores_of(self.distances(block)) for block in blocks])

    def scores_of(self, distances: Floats) -> Floats:
        """The classes' scores, from the distances to the training rows."""
        return -self.nearest(distances)

    def contributions(self, matrix: Matrix, winner: int, rival: int) -> Floats | None:
        """Each feature's share of the distances to the two classes' nearest rows."""
        if not np.isin([winner, rival], self.labels).all():
            return None
        rows = dense(matrix)
        contributions = np.zeros(rows.shape[1])
        for row, distances in zip(rows, self._fitted.to_reference(rows), strict=True):
            for sign, label in ((-1, winner), (1, rival)):
                own = np.flatnonzero(self.labels == label)
                near = self._known[own[np.argsort(distances[own], kind="stable")[: self.voters]]]
                contributions += sign * np.mean([self._fitted.terms(row, one) for one in near], 0)
        return contributions / len(rows)


def method(settings: MethodSettings, language: Language) -> Method:
    stylo = settings.preset == "stylo"
    distance = with_defaults(settings).distance or Delta.distance
    pooled = settings.z_scores_of_all or (stylo and distance in _ALWAYS_POOLED_IN_STYLO)
    return classic_method(Delta(distance, pooled), settings, language)
