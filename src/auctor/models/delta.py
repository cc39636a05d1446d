"""Delta as a classifier: a class scores minus the distance to its nearest training row."""

from dataclasses import dataclass

import numpy as np

from auctor.arrays import Floats, Ints
from auctor.distances import Standardiser, get_distance
from auctor.features.base import Matrix, dense
from auctor.models.base import Model


@dataclass(frozen=True)
class Delta:
    """The z-scores come from the training rows alone."""

    distance: str = "cosine-delta"

    @property
    def description(self) -> str:
        return f"the nearest known text under {get_distance(self.distance).title}"

    def fit(self, matrix: Matrix, labels: Ints, classes: int) -> "DeltaModel":
        return DeltaModel(self, dense(matrix), labels, classes)


class DeltaModel(Model):
    def __init__(self, classifier: Delta, matrix: Floats, labels: Ints, classes: int) -> None:
        super().__init__(classifier, matrix, labels, classes)
        self._distance = get_distance(classifier.distance)
        self._standardise = Standardiser.of(matrix)
        self._known = self._standardise(matrix)

    def scores(self, matrix: Matrix) -> Floats:
        distances = self._distance.between(self._standardise(dense(matrix)), self._known)
        return -np.column_stack(
            [
                distances[:, self.labels == label].min(axis=1, initial=np.inf)
                for label in range(self.classes)
            ]
        )

    def contributions(self, matrix: Matrix, winner: int, rival: int) -> Floats:
        text = self._standardise(dense(matrix).mean(axis=0, keepdims=True))
        terms = []
        for label in (winner, rival):
            rows = self._known[self.labels == label]
            nearest = rows[self._distance.between(text, rows).argmin()]
            terms.append(self._distance.terms(text[0], nearest))
        contributions = np.zeros(matrix.shape[1])
        contributions[self._standardise.varying] = terms[1] - terms[0]
        return contributions
