"""Which methods can be trusted on these texts?"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from auctor.analyses.evaluate import examine
from auctor.analyses.evaluate_material import Examination, examination
from auctor.analyses.evaluate_result import Evaluation, aligned
from auctor.analyses.result import Result, Table
from auctor.analyses.study_recording import recorded
from auctor.arrays import Bools
from auctor.corpus.loading import CorpusLike
from auctor.errors import InputError
from auctor.evaluation.answers import Answers
from auctor.evaluation.metrics import Rate, balanced_rate, lead_by_luck, rate
from auctor.runtime import Progress, reproducible_algebra, running
from auctor.settings.evaluate import CompareSettings
from auctor.wording import counted, listed

_SHUFFLES = 3
_SIGNIFICANT = 0.05


@dataclass(frozen=True)
class Standing:
    """A method's place. Here a text that was too short for it counts as a miss."""

    method: str
    right: Rate
    balanced: Rate
    p_behind: float | None  # how often luck alone would leave it this far behind the first
    evaluation: Evaluation = field(repr=False)

    @property
    def beats_chance(self) -> bool:
        """Whether its interval clears guessing and its shuffled mean, and it beat each shuffle."""
        shuffled, score = self.evaluation.shuffled, self.balanced
        if shuffled and (score.low <= shuffled.right.value or score.value <= max(shuffled.runs)):
            return False
        return score.low > self.evaluation.chance

    @property
    def reading(self) -> str:
        if not self.beats_chance:
            return "not shown to beat chance"
        if self.p_behind is None:
            return "first"
        return "behind the first" if self.p_behind < _SIGNIFICANT else "the gap may be luck"


@dataclass(frozen=True, kw_only=True, eq=False)
class Comparison(Result):
    """Methods on the same folds, best first by their mean accuracy over authors."""

    kind = "compare"
    settings: CompareSettings
    standings: tuple[Standing, ...]
    unsuitable: Mapping[str, str]  # why each of these methods could not run
    procedure: str = field(repr=False)

    @property
    def chance(self) -> float:
        return self.standings[0].evaluation.chance

    @property
    def statement(self) -> str:
        first = self.standings[0]
        if not first.beats_chance:
            return (
                f"Even {first.method}, which ranks first, is not shown to beat chance on these "
                "texts. Rely on no attribution among these authors."
            )
        peers = [one.method for one in self.standings if one.reading == "the gap may be luck"]
        close = f", but its lead over {listed(peers, most=10)} may be luck" if peers else ""
        return (
            f"The method {first.method} ranks first{close}. The top score of several is "
            "optimistic, since the ranking was made on the texts that score it."
        )

    def summary(self) -> str:
        rows = [
            [
                *(one.method, one.balanced.value),
                f"{one.balanced.low:.0%} to {one.balanced.high:.0%}",
                one.evaluation.shuffled and one.evaluation.shuffled.right.value,
                *(one.right.value, f"{one.evaluation.log_loss:.3f}", one.reading),
            ]
            for one in self.standings
        ]
        header = ["method", "mean over authors", "95% interval", "shuffled", "accuracy", "log loss"]
        curves = [(one.method, one.evaluation.curve) for one in self.standings]
        return "\n".join(
            [
                *aligned(Table([*header, ""], rows)),
                "",
                f"{counted(self.standings[0].right.cases, 'text')}; guessing gives "
                f"{self.chance:.1%}. {self.statement}",
                *(f"{method}: {curve.statement}" for method, curve in curves if curve),
            ]
        )

    def tables(self) -> dict[str, Table]:
        header = ["method", "balanced_accuracy", "low", "high", "shuffled", "accuracy", "macro_f1"]
        header += ["log_loss", "calibration_error", "texts_scored", "p_behind", "reading"]
        rows = [
            [
                *(one.method, *one.balanced.with_interval),
                own.shuffled and own.shuffled.right.value,
                *(one.right.value, own.macro_f1, own.log_loss, own.calibration_error),
                *(own.right.cases, one.p_behind, one.reading),
            ]
            for one in self.standings
            for own in [one.evaluation]
        ]
        tables = {"ranking": Table(header, rows)}
        for name in ("predictions", "sweep", "lengths"):
            parts = {one.method: one.evaluation.tables().get(name) for one in self.standings}
            if found := {method: table for method, table in parts.items() if table}:
                tables[name] = Table(
                    ["method", *next(iter(found.values())).header],
                    [[method, *row] for method, table in found.items() for row in table.rows],
                )
        return tables

    def findings(self) -> dict[str, Any]:
        methods = [
            {
                "method": one.method,
                **one.evaluation.findings(),
                "accuracy": one.right.value,
                "accuracy_interval": [one.right.low, one.right.high],
                "balanced_accuracy": one.balanced.value,
                "balanced_accuracy_interval": [one.balanced.low, one.balanced.high],
                "beats_chance": one.beats_chance,
                "p_behind": one.p_behind,
            }
            for one in self.standings
        ]
        return {"chance": self.chance, "methods": methods, "unsuitable": dict(self.unsuitable)}


@recorded
def compare(
    known: CorpusLike,
    test: CorpusLike | None = None,
    *,
    jobs: int | None = None,
    progress: Progress | None = None,
    **options: Any,
) -> Comparison:
    """Rank methods on the same held-out works, each beside its score under shuffled labels.

    The options are the fields of `CompareSettings`, such as `method=["delta", "svm"]`.
    """
    settings = CompareSettings.of(options)
    if settings.shuffles is None:
        settings = replace(settings, shuffles=_SHUFFLES)
    with running(jobs, progress), reproducible_algebra():
        exam = examination(known, test, settings)
        entrants, unsuitable = [], {}
        for name in settings.methods:
            try:
                entrants.append(_entrant(exam, *examine(exam, settings.for_method(name))))
            except InputError as error:
                unsuitable[name] = str(error)
    if not entrants:
        reasons = (f"{name}: {reason}" for name, reason in unsuitable.items())
        raise InputError(f"None of the methods suits these texts. {' '.join(reasons)}")
    standings = _ranked(exam, entrants, settings.seed)
    return Comparison(
        settings=settings,
        provenance=exam.provenance,
        warnings=(*exam.warnings, *_warnings(exam, standings, unsuitable)),
        standings=standings,
        unsuitable=unsuitable,
        procedure=(
            f"{counted(len(standings), 'method')} classified the same texts, {exam.description}. "
            "They are ranked by the mean of each author's accuracy, and ties by log loss. Each is "
            "compared with the first by swapping their results on works at random, at the 5% "
            "level and with no correction for the number of methods."
        ),
    )


def _entrant(exam: Examination, evaluation: Evaluation, answers: Answers) -> tuple[Standing, Bools]:
    """A standing without its place, and which of all the texts the method got right."""
    design, own = exam.design, dict(zip(answers.design.texts, answers.right, strict=True))
    hits = np.array([own.get(text, False) for text in design.texts])
    right, balanced = rate(hits, design.works), balanced_rate(hits, design.labels, design.works)
    return Standing(evaluation.settings.method, right, balanced, None, evaluation), hits


def _ranked(
    exam: Examination, entrants: list[tuple[Standing, Bools]], seed: int
) -> tuple[Standing, ...]:
    (first, best), *others = sorted(
        entrants, key=lambda pair: (-round(pair[0].balanced.value, 9), pair[0].evaluation.log_loss)
    )
    labels, works = exam.design.labels, exam.design.works
    return first, *(
        replace(one, p_behind=lead_by_luck(best, hits, labels, works, seed)) for one, hits in others
    )


def _warnings(
    exam: Examination, standings: tuple[Standing, ...], unsuitable: Mapping[str, str]
) -> list[str]:
    warnings = [f"{name} is left out. {reason}" for name, reason in unsuitable.items()]
    methods_of: dict[str, list[str]] = {}
    for one in standings:
        own = [warning for warning in one.evaluation.warnings if warning not in exam.warnings]
        if missed := one.right.cases - one.evaluation.right.cases:
            own.append(f"In the ranking, each of its {missed:,} unscored texts is a miss.")
        for warning in own:
            methods_of.setdefault(warning, []).append(one.method)
    return warnings + [f"{listed(names, 10)}: {warning}" for warning, names in methods_of.items()]
