"""A small model, fitted to many simulated studies, of how far the readings can be believed.

A few candidates cannot show what a stranger looks like, nor one work how an author varies, nor
held-out texts what an edition or a subject does. Studies of other corpora can. The signals have no
unit, and `benchmarks/fit_referee.py` fits their coefficients, which `referee.json` holds.

Among the candidates, three explanations of a likeness are mixed: that nothing misleads, that the
editions do, and that the subjects do. Each trusts other readings. Against strangers, a logistic
regression weighs the best candidate's signals. No score has a negative weight.
"""

import json
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np

from auctor.arrays import Bools, Floats, Ints
from auctor.attribution.panel import STYLE, Panel, Testimony
from auctor.evaluation.calibration import levelled_to
from auctor.evaluation.scorer import Beliefs

COEFFICIENTS = Path(__file__).with_name("referee.json")

_LONGEST_TEXT, _MOST_CANDIDATES = 8000, 20  # that the studies had; beyond them nothing changes
_ENOUGH_WORKS = 150  # for the user's own calibration to count as much as the referee
_SCANT_WORDS, _MOST_CROWDING = 400, 0.2
_FEW_WORKS = 4  # with so many, the referee may be surer than the method by a half
_DOUBT = 0.004  # of an error of a kind that no study had
_GREATEST_RATIO = np.log(200)
_ANOTHER_GENRE = 0.2  # a remoteness in common words that few known texts reach
_MARGIN = 0.4  # off a log ratio among two authors, where corpora differ most in their strangers
_UNPROVEN = -np.log(4)  # the lowest log ratio of a rejection that does not survive
_MOST_FOR_REMOTENESS = 1.0
_GROWTH = 0.3  # evidence grows with this power of a text's length

Signals = dict[str, Floats]
"""By name: a value for each text, or a row of values for each text's candidates."""


@dataclass(frozen=True, eq=False)
class Case:
    """All that the referee is told of some texts and their study."""

    testimony: Testimony
    method: Floats  # the user's method's probabilities, if a candidate is the author
    method_ratio: Floats  # its log ratio of a candidate to a stranger, or 0 if unmeasured
    edition_gap: Floats  # the percentage of tokens that tell the leading candidates' files apart
    variants: int
    recognition: dict[str, float]
    works: Ints
    known_words: float
    chunk_words: int
    cohesion: float

    @classmethod
    def of(
        cls,
        panel: Panel,
        testimony: Testimony,
        own: Beliefs | None = None,
        prior_none: float | None = None,
    ) -> "Case":
        """`own` are the method's beliefs, which it formed under `prior_none`."""
        style = testimony.style
        method = own.closed if own else np.ones((len(style), panel.candidates))
        ratio = np.zeros(len(style))
        if own and own.none is not None and prior_none:
            ratio = np.log((1 - own.none) / own.none * prior_none / (1 - prior_none))
        rivals = style[:, : panel.candidates] if panel.candidates > 1 else style
        first, second = np.argsort(-rivals, axis=1, kind="stable")[:, :2].T
        chosen = method.argmax(axis=1)
        pairs = (first, second), (chosen, first), (chosen, second)
        return cls(
            testimony,
            method,
            ratio,
            100 * np.max([panel.conventions.gaps_in_all(*pair) for pair in pairs], axis=0),
            len(panel.conventions.variants),
            {name: witness.recognition for name, witness in panel.witnesses.items()},
            panel.works[: panel.candidates],
            float(np.median(panel.words[panel.words > 0])),
            panel.sampling.words or 1,
            panel.cohesion,
        )

    def ranking_signals(self) -> dict[str, Signals]:
        """For each group of coefficients that ranks the candidates, what they multiply."""
        candidates = len(self.works)
        scores = {name: one[:, :candidates] for name, one in self.testimony.scores.items()}
        style, each = self.testimony.style[:, :candidates], np.ones(len(self.method))
        crowd = each * np.log(min(candidates if candidates > 1 else self.authors, _MOST_CANDIDATES))
        unblind = {name: scores[name] for name in ("patterns", "subject", "pairs")}
        return {
            "trusting": {"style": style, **unblind, "method": np.log(self.method) / 20},
            "edition_blind": {"style": style},
            "subject_blind": {"patterns": scores["patterns"]},
            "sharpness": {
                "length": self._length,
                "fewness": each / self.authors,
                "cohesion": each * self.cohesion,
            },
            "editions_mislead": {
                "always": each,
                "gap": np.log1p(self.edition_gap),
                "variants": each * np.log1p(self.variants),
                "candidates": crowd,
            },
            "subjects_mislead": {
                "always": each,
                "subject_recognition": each * self.recognition["subject"],
                "pattern_recognition": each * self.recognition["patterns"],
                "cohesion": each * self.cohesion,
                "candidates": crowd,
                "known_words": each * self._known,
            },
        }

    def stranger_signals(self, best: Ints, assessment: "Assessment") -> tuple[Signals, Signals]:
        """How well the best candidates match, and the circumstances.

        A reading counts only as far as it is unlikely to be misled.
        """
        editions = assessment.editions
        rows, scores, far = np.arange(len(best)), self.testimony.scores, self.testimony.remoteness
        own = {name: one[rows, best] * (1 - 1 / self.authors) for name, one in scores.items()}
        others = np.arange(len(scores["patterns"].T)) != best[:, None]
        rival = scores["patterns"].max(axis=1, where=others, initial=-1)
        style, clear = np.mean([own[name] for name in STYLE], axis=0), 1 - editions
        weight = np.exp(_GROWTH * self._length)
        measured = self.method_ratio * (1 - self.cohesion) / weight
        match = {
            "style": style,
            "style_across_editions": style * editions,
            "weakest_reading": np.min([own[name] for name in (*STYLE, "subject")], axis=0),
            "patterns": own["patterns"] * clear,
            "pattern_lead": (scores["patterns"][rows, best] - rival) * clear,
            "subject": own["subject"] * clear * (1 - assessment.subjects),
            "words": own["words"] * clear * (1 - 1 / self.authors),
            "pairs": own["pairs"] * clear / weight,
            "usual_words": -far["common"],
            "usual_genre": -np.maximum(far["common"] - _ANOTHER_GENRE, 0),
            "usual_phrases": -np.maximum(far["phrases"], 0),
            "usual_patterns": -np.maximum(far["patterns"], 0) * clear,
            "usual_marks": -np.maximum(far["marks"], 0) * clear,
            "method_for": np.maximum(measured, 0) * clear,
            "method_against": np.minimum(measured, 0),
        }
        circumstances = {
            "always": 1 / weight,
            "length": 1.0,
            "fewness": 1 / self.authors,
            "background": np.log(np.clip(self.authors / max(2, len(self.works)), 1, 5)),
            "editions": editions,
            "known_words": self._known,
            "chunk_words": np.log(self.chunk_words / 1000),
            "works": np.log(np.clip(np.median(self.works), 1, 50)),
            "lone_works": np.mean(self.works == 1),
            "cohesion": self.cohesion,
            "recognition": self.recognition["phrases"] * clear,
        }
        return (
            {name: weight * signal for name, signal in match.items()},
            {name: weight * signal for name, signal in circumstances.items()},
        )

    @property
    def _length(self) -> Floats:
        return np.asarray(np.log(self.testimony.words.clip(1, _LONGEST_TEXT) / 1000))

    @property
    def authors(self) -> int:
        """How many authors have known texts, the background included."""
        return max(2, int(np.isfinite(self.testimony.scores["words"][0]).sum()))

    @property
    def _known(self) -> float:
        return float(np.log(max(self.known_words, 100) / 10_000))


@dataclass(frozen=True)
class Assessment:
    """A row for each text. The probabilities assume that a candidate is the author."""

    mixed: Floats  # over the three explanations
    edition_blind: Floats
    subject_blind: Floats
    editions: Floats  # the chance that editions mislead
    subjects: Floats  # and that subjects do, if editions do not

    @property
    def editions_differ(self) -> Bools:
        return self.editions > 0.5


@dataclass(frozen=True)
class Referee:
    """Coefficients by group and signal."""

    coefficients: dict[str, dict[str, float]]

    def assess(self, signals: dict[str, Signals]) -> Assessment:
        """Rank the candidates from `Case.ranking_signals`."""
        sums = {group: self._weighed(group, own) for group, own in signals.items()}
        sharpness = 10 * np.exp(sums["sharpness"])[:, None]
        trusting, edition_blind, subject_blind = (
            _softmax(sharpness * sums[group])
            for group in ("trusting", "edition_blind", "subject_blind")
        )
        editions, subjects = (
            (1 + np.tanh(sums[group][:, None] / 2)) / 2
            for group in ("editions_mislead", "subjects_mislead")
        )
        same_edition = subjects * subject_blind + (1 - subjects) * trusting
        mixed = editions * edition_blind + (1 - editions) * same_edition
        return Assessment(mixed, edition_blind, subject_blind, editions[:, 0], subjects[:, 0])

    def log_ratio(self, case: Case, best: Ints, assessment: Assessment) -> Floats:
        """The log likelihood ratio of "a candidate" to "a stranger", given each text's best."""
        ratio, lenient = self._ratios(case, best, assessment)
        # The user's own strangers share the known texts' genre, so they cannot vouch for that.
        alike = np.clip(1 - case.testimony.remoteness["common"] / _ANOTHER_GENRE, 0, 1)
        trust = _own_calibration(case, assessment.editions) * (case.method_ratio != 0) * alike
        ratio = trust * case.method_ratio + (1 - trust) * ratio
        ratio -= np.clip(ratio, 0, _MARGIN * (2 / case.authors) ** 2)
        # A rejection must survive too: the text alone may be in another edition or genre.
        _, blind = self._ratios(case, best, replace(assessment, editions=np.ones(len(best))))
        ratio = np.maximum(ratio, np.minimum(np.maximum(lenient, blind), _UNPROVEN))
        return np.asarray(ratio.clip(-_GREATEST_RATIO, _GREATEST_RATIO))

    def _ratios(self, case: Case, best: Ints, assessment: Assessment) -> tuple[Floats, Floats]:
        """The regression's log ratio, and the same with a limit on what remoteness can cost."""
        match, circumstances = case.stranger_signals(best, assessment)
        ratio = self._weighed("match", match) + self._weighed("circumstances", circumstances)
        usual = self._weighed("match", {n: match[n] for n in match if n.startswith("usual_")})
        return ratio, ratio - np.minimum(usual + _MOST_FOR_REMOTENESS, 0)

    def _weighed(self, group: str, signals: Signals) -> Floats:
        return np.asarray(sum(self.coefficients[group][name] * signals[name] for name in signals))


def closed_probabilities(case: Case, assessment: Assessment) -> Floats:
    """The referee's probabilities, which give way to the method's own as the known works grow."""
    trust = _own_calibration(case, assessment.editions)[:, None]
    doubted = (1 - _DOUBT) * assessment.mixed + _DOUBT / len(case.works)
    closed = trust * case.method + (1 - trust) * doubted
    # Every simulated study had true labels. Enough held-out works can show that these are not.
    ceiling = case.method.max(axis=1) + _FEW_WORKS / (case.works.sum() + _FEW_WORKS)
    # In a larger crowd than any study had, a little text cannot tell close colleagues apart.
    crowding = max(0, 1 - _MOST_CANDIDATES / len(case.works)) * _SCANT_WORDS / case.known_words
    return levelled_to(closed, np.minimum(ceiling, 1 - min(crowding, _MOST_CROWDING)))


@cache
def shipped() -> Referee:
    """The referee that was fitted to all the corpora."""
    return Referee(json.loads(COEFFICIENTS.read_bytes()))


def _own_calibration(case: Case, editions: Floats) -> Floats:
    """The share of the answer that is left to the method's calibration on the user's texts."""
    works = float(case.works.sum()) ** 2
    return works / (works + _ENOUGH_WORKS**2) * (1 - editions)


def _softmax(scores: Floats) -> Floats:
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))
