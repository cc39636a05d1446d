"""Singular vectors, and a small neural network that is trained several times.

A row scores the mean over the runs of each class's log probability, less the mean over classes.

>>> rows = np.array([[0.0, 1.0], [0.1, 0.9], [1.0, 0.0]])
>>> model = ReducedNetwork().fit(Training(rows, np.array([0, 0, 1]), 2, np.arange(3)))
>>> int(model.scores(np.array([[0.9, 0.2]])).argmax())
1
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import linalg

from auctor.arrays import Floats, Ints
from auctor.errors import InputError
from auctor.features.base import Family, Matrix
from auctor.features.families import Standardised, family_for
from auctor.models.base import Holdout, Method, Model, Training
from auctor.models.gram import Gram
from auctor.models.perceptron import Perceptron
from auctor.runtime import parallel_map
from auctor.settings.methods import MethodSettings
from auctor.text.language import Language
from auctor.text.samples import Chunks

FEWEST_WORDS = 50

_NEGLIGIBLE = 1e-5  # a variance below this is rounding, for rows of length 1


@dataclass(frozen=True)
class ReducedNetwork:
    """Rows are scaled to length 1, centred, and reduced to at most `components` numbers."""

    components: int = 1000
    units: int = 64
    runs: int = 5
    seed: int = 0

    @property
    def description(self) -> str:
        return (
            f"a neural network of {self.units} hidden units on at most {self.components:,} "
            f"singular vectors, with authors weighted equally, averaged over {self.runs} runs"
        )

    def fit(self, training: Training) -> "NetworkModel":
        return NetworkModel(self, training)


class _Ensemble:
    """The reduction and the networks, which see rows only through their cosines."""

    def __init__(self, recipe: ReducedNetwork, cosines: Floats, labels: Ints, classes: int) -> None:
        self._classes = classes
        self._present, labels = np.unique(labels, return_inverse=True)
        self._means = cosines.mean(axis=0, dtype=np.float64)
        squares, vectors = linalg.eigh(self._centred(cosines), driver="evd", check_finite=False)
        kept = np.flatnonzero(squares > _NEGLIGIBLE)[::-1][: recipe.components]
        squares, vectors = squares[kept], vectors[:, kept]
        # The first vectors mostly tell length and subject, so they are damped towards the rest.
        spreads = squares / (squares + squares.sum() / max(len(kept), 1))
        rows = vectors * np.sqrt(spreads * len(labels) / max(spreads.sum(), _NEGLIGIBLE))
        self._projection = rows / squares
        self._networks = parallel_map(
            lambda run: Perceptron.trained(
                rows, labels, recipe.units, np.random.default_rng([recipe.seed, run])
            ),
            range(recipe.runs),
            "Training networks",
        )

    def scores(self, cosines: Floats) -> Floats:
        rows = self._centred(cosines) @ self._projection
        logs = np.mean([network.log_probabilities(rows) for network in self._networks], axis=0)
        scores = np.full((len(rows), self._classes), -np.inf)
        scores[:, self._present] = logs - logs.mean(axis=1, keepdims=True)
        return scores

    def _centred(self, cosines: Floats) -> Floats:
        centred = cosines - self._means
        return np.asarray(centred - centred.mean(axis=1, keepdims=True), np.float32)


class NetworkModel(Model):
    def __init__(self, classifier: ReducedNetwork, training: Training) -> None:
        super().__init__(classifier, training)
        self._recipe, self._gram = classifier, Gram(training.matrix)
        self._lengths = _lengths(training.matrix)
        self._cosines = self._gram.own() / self._lengths / self._lengths[:, None]
        if self._cosines.min() > 1 - _NEGLIGIBLE:
            raise InputError("No feature varies between the texts. Add texts that differ.")
        self._ensemble = _Ensemble(classifier, self._cosines, self.labels, self.classes)

    def scores(self, matrix: Matrix) -> Floats:
        return self._ensemble.scores(self._cosines_with(matrix))

    def held_out_scores(self, probes: Matrix, holdouts: Sequence[Holdout]) -> list[Floats]:
        """The same as refitting: only the cosines, each of two rows alone, are shared."""
        cosines = self._cosines_with(probes)

        def refitted(holdout: Holdout) -> Floats:
            kept = np.delete(np.arange(len(self.labels)), holdout.removed)
            own = self._cosines[np.ix_(kept, kept)]
            ensemble = _Ensemble(self._recipe, own, self.labels[kept], self.classes)
            return ensemble.scores(cosines[np.ix_(holdout.probes, kept)])

        return parallel_map(refitted, holdouts, "Holding out works")

    def _cosines_with(self, matrix: Matrix) -> Floats:
        return self._gram.against(matrix) / self._lengths / _lengths(matrix)[:, None]


def _lengths(matrix: Matrix) -> Floats:
    squares = np.asarray((matrix * matrix).sum(axis=1), np.float32)
    return np.where(squares > 0, np.sqrt(squares), np.float32(1))


def method(settings: MethodSettings, language: Language) -> Method:
    features: Family = family_for(settings, language, features="fcgr", mfw=1000)
    if (settings.features or "fcgr").strip() != "fcgr":
        features = Standardised(features)
    network = ReducedNetwork(
        settings.fcgr_components, settings.fcgr_units, settings.fcgr_runs, settings.seed
    )
    return Method(
        features, network, Chunks(settings.fcgr_chunk_words, FEWEST_WORDS), calibration_folds=5
    )
