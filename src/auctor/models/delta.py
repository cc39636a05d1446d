"""Delta as a classifier: a class scores minus the distance to its nearest training row."""

from dataclasses import dataclass

import numpy as np

from auctor.arrays import Floats
from auctor.distances import Standardiser, get_distance
from auctor.features.base import Matrix, dense
from auctor.features.families import family_for
from auctor.models.base import Method, Model, Training
from auctor.settings.methods import MethodSettings
from auctor.text.language import Language


@dataclass(frozen=True)
class Delta:
    """The z-scores come from the training rows alone."""

    distance: str = "cosine-delta"

    @property
    def description(self) -> str:
        return f"the nearest known text under {get_distance(self.distance).title}"

    def fit(self, training: Training) -> "DeltaModel":
        return DeltaModel(self, training)


class DeltaModel(Model):
    def __init__(self, classifier: Delta, training: Training) -> None:
        super().__init__(classifier, training)
        matrix = dense(training.matrix)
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


def method(settings: MethodSettings, language: Language) -> Method:
    return Method(
        family_for(settings, language, mfw=1000), Delta(settings.distance or "cosine-delta")
    )
