"""What a saved model keeps of a fitted classifier."""

from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

from auctor.arrays import Floats
from auctor.features.base import Matrix
from auctor.models.base import Classifier, Model, Training
from auctor.models.ridge import RidgeModel


class Scoring(Protocol):
    """The part of a model that new texts need."""

    def scores(self, matrix: Matrix) -> Floats: ...

    def contributions(self, matrix: Matrix, winner: int, rival: int) -> Floats | None: ...


@dataclass(frozen=True, eq=False)
class Refitted:
    """A classifier with its training table, which is fitted again when first used."""

    classifier: Classifier
    training: Training

    @cached_property
    def _model(self) -> Model:
        return self.classifier.fit(self.training)

    def scores(self, matrix: Matrix) -> Floats:
        return self._model.scores(matrix)

    def contributions(self, matrix: Matrix, winner: int, rival: int) -> Floats | None:
        return self._model.contributions(matrix, winner, rival)


def kept(model: Model) -> Scoring:
    """Ridge keeps only its weights: from its rows of word pairs, the texts could be rebuilt."""
    return (
        model.linear
        if isinstance(model, RidgeModel)
        else Refitted(model.classifier, model.training)
    )
