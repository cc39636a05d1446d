"""A method fitted to known texts, which calibrates itself on them at any length it is asked."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from auctor.arrays import Floats, Ints
from auctor.errors import InputError
from auctor.evaluation.calibration import Calibration, Cases
from auctor.evaluation.excerpts import MOST_ROWS, probes, training_rows
from auctor.evaluation.works import Known, deal
from auctor.features.base import Matrix
from auctor.models.base import Holdout, Method, Training
from auctor.runtime import batches
from auctor.text.samples import Sample, require_length

FEWEST_FOR_STRANGERS = 8
"""With fewer candidates, leaving one out changes the model too much to stand for a stranger."""

_BASE_LENGTH = 1000
_LONGEST_LENGTH = 16_000
_WORDS_AT_ONCE = 3_000_000


@dataclass(frozen=True)
class Trial:
    """The known texts, held out at one length, and the calibration that they gave."""

    own: Cases
    absent: Cases | None  # every text scored without its author
    strangers: Cases | None  # those of them that can stand for strangers
    calibration: Calibration


@dataclass(frozen=True)
class Beliefs:
    """For each text: candidates' probabilities if one is the author, and the chance of none."""

    closed: Floats
    none: Floats | None
    levelled: Floats  # comparable scores, which break ties
    unlike: Floats  # how far the best score lies below that of every held-out text

    @property
    def probabilities(self) -> Floats:
        return self.closed if self.none is None else self.closed * (1 - self.none[:, None])

    @property
    def ranking(self) -> Ints:
        """The candidates of each text, best first."""
        return np.lexsort((-self.levelled, -self.closed), axis=1)


class Attributor:
    """`prior_none` is None for a closed set, and then no stranger is tried."""

    def __init__(
        self, method: Method, known: Known, *, prior_none: float | None, seed: int
    ) -> None:
        self.method, self.known = method, known.testable()
        self.sampling = method.sampling.suited_to(self.known.texts)
        require_length(self.known.texts, self.sampling.fewest_words)
        measurable = (
            known.candidates >= FEWEST_FOR_STRANGERS or len(known.authors) > known.candidates
        )
        self.prior_none = prior_none if measurable else None
        rows = training_rows(self.known, self.sampling)
        if len(rows) > MOST_ROWS:
            raise InputError(
                f"The known texts give {len(rows):,} samples, and the limit is {MOST_ROWS:,}. "
                "Use fewer texts, or join each author's short texts into longer files."
            )
        self._row_texts = np.array([text for text, _ in rows])
        self.samples = [sample for _, sample in rows]
        self.extractor, matrix = method.features.fit(self.samples)
        labels, works = self.known.labels[self._row_texts], self.known.works[self._row_texts]
        self.model = method.classifier.fit(Training(matrix, labels, len(known.authors), works))
        self._folds = deal(self.known.labels, self.known.works, method.calibration_folds, seed)
        self._longest = min(max(text.word_count for text in self.known.texts), _LONGEST_LENGTH)
        self._trials: dict[int, Trial] = {}

    def features(self, texts: Sequence[Sample]) -> tuple[Matrix, list[Ints]]:
        """The features of the texts' chunks, and each text's rows among them."""
        pieces = [self.sampling.cut(text) for text in texts]
        rows: dict[Sample, int] = {}
        places = [np.array([rows.setdefault(piece, len(rows)) for piece in own]) for own in pieces]
        return self.extractor.transform(list(rows)), places

    def scores(self, texts: Sequence[Sample]) -> Floats:
        """Each author's score for each text."""
        require_length(texts, self.sampling.fewest_words)
        scores = []
        words = [text.word_count for text in texts]
        for run in batches(texts, words, sum(words) // _WORDS_AT_ONCE + 1):
            matrix, places = self.features(run)
            by_chunk = self.model.scores(matrix)
            scores += [by_chunk[rows].mean(axis=0) for rows in places]
        return np.array(scores)

    def beliefs(self, scores: Floats, words: Sequence[int]) -> Beliefs:
        """Probabilities for texts of these lengths, between those of the two nearest trials."""
        blends = [self._blend(count) for count in words]
        self.run_trials(length for blend in blends for length in blend)
        closed, levelled = np.zeros((2, len(scores), self.known.candidates))
        none, unlike = np.zeros((2, len(scores)))
        for length in sorted({length for blend in blends for length in blend}):
            shares = np.array([blend.get(length, 0.0) for blend in blends])
            rows = np.flatnonzero(shares)
            share, calibration = shares[rows], self._trials[length].calibration
            comparable = calibration.levelled(scores[rows])
            closed[rows] += share[:, None] * calibration.closed(scores[rows])
            levelled[rows] += share[:, None] * comparable
            unlike[rows] += share * (calibration.floor - comparable.max(axis=1))
            if self.prior_none is not None:
                none[rows] += share * calibration.none(scores[rows], self.prior_none)
        return Beliefs(closed, None if self.prior_none is None else none, levelled, unlike)

    def nearest_length(self, words: int) -> int:
        """The length on the grid that weighs most for a text."""
        blend = self._blend(words)
        return max(blend, key=blend.__getitem__)

    def _blend(self, words: int) -> dict[int, float]:
        """The grid doubles from one length to the next, and ends at the longest known text."""
        last = math.ceil(math.log2(self._longest / _BASE_LENGTH))
        place = min(math.log2(max(words, 1) / _BASE_LENGTH), last)
        below = math.floor(place)
        shares = {below: below + 1 - place, below + 1: place - below}
        blend: dict[int, float] = defaultdict(float)
        for step, share in shares.items():
            if share > 0:
                blend[max(math.ceil(_BASE_LENGTH * 2.0**step), self.sampling.fewest_words)] += share
        return dict(blend)

    def run_trials(self, lengths: Iterable[int]) -> list[Trial]:
        """Hold out the known works, and then whole authors, at these lengths of the grid."""
        wanted = sorted(set(lengths))
        if missing := [length for length in wanted if length not in self._trials]:
            self._trials |= self._try(missing)
        return [self._trials[length] for length in wanted]

    def _try(self, lengths: list[int]) -> dict[int, Trial]:
        known = self.known
        found = [(length, *probe) for length in lengths for probe in probes(known, length)]
        at_length, texts = (np.array([row[column] for row in found]) for column in (0, 1))
        excerpts = [excerpt for _, _, excerpt in found]
        labels, words = known.labels[texts], np.array([one.word_count for one in excerpts])
        plans = [np.where(known.labels < known.candidates, self._folds, -1)]
        if self.prior_none is not None:
            plans.append(known.labels % self.method.calibration_folds)
        own, *absent = (
            Cases(scores, labels, known.works[texts], words)
            for scores in self._held_out(excerpts, texts, plans)
        )
        answerable = np.isfinite(own.scores[np.arange(len(labels)), labels])
        return {
            length: self._trial(
                own.where(answerable & (at_length == length)),
                absent[0].where(at_length == length) if absent else None,
            )
            for length in lengths
        }

    def _held_out(self, excerpts: list[Sample], texts: Ints, plans: list[Ints]) -> Floats:
        """For each plan, a fold per known text: each excerpt's scores without its fold's works."""
        matrix, places = self.features(excerpts)
        works = self.known.works
        targets, holdouts = [], []
        for plan, folds in enumerate(plans):
            for fold in np.unique(folds[texts][folds[texts] >= 0]):
                members = np.flatnonzero(folds[texts] == fold)
                removed = np.flatnonzero(np.isin(works, works[folds == fold])[self._row_texts])
                if len(self.samples) - len(removed) > 1:  # nothing can be fitted to one row
                    targets.append((plan, members))
                    holdouts.append(Holdout(np.concatenate([places[i] for i in members]), removed))
        scores = np.full((len(plans), len(excerpts), len(self.known.authors)), -np.inf)
        answers = self.model.held_out_scores(matrix, holdouts)
        for (plan, members), by_chunk in zip(targets, answers, strict=True):
            sizes = np.array([len(places[i]) for i in members])
            scores[plan, members] = (
                np.add.reduceat(by_chunk, sizes.cumsum() - sizes) / sizes[:, None]
            )
        return scores

    def _trial(self, own: Cases, absent: Cases | None) -> Trial:
        candidates = self.known.candidates
        if not len(own.labels):
            raise InputError(
                "The known texts are too few, too short or too much alike to hold any out. "
                "Give each candidate at least two different texts."
            )
        strangers = None
        if absent:
            absent = absent.where(absent.scores[:, :candidates].max(axis=1) > -np.inf)
            enough = candidates >= FEWEST_FOR_STRANGERS
            strangers = absent.where((absent.labels >= candidates) | enough)
            if not len(strangers.labels):
                raise InputError(
                    "The authors' texts overlap one another, so none can stand for a stranger. "
                    "Remove the shared passages, or assume a closed set."
                )
        calibration = Calibration.fit(own, strangers, candidates, level=self.method.level)
        return Trial(own, absent, strangers, calibration)
