"""How often is a method right on these texts?"""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

import numpy as np

from auctor.analyses.exhibits import exhibits_of
from auctor.analyses.material import Material, lone_work_warnings, prepare
from auctor.analyses.notices import files, too_few_features
from auctor.analyses.procedure import describe_model
from auctor.analyses.result import Provenance, Result, Table
from auctor.arrays import Ints
from auctor.corpus.corpus import Corpus, label_key
from auctor.corpus.loading import CorpusLike, as_corpus
from auctor.errors import InputError
from auctor.evaluation import metrics
from auctor.evaluation.attributor import Attributor
from auctor.evaluation.metrics import ConfidenceBin, Rate
from auctor.evaluation.works import Known, deal, group, work_key
from auctor.models.base import Method
from auctor.models.methods import method_for
from auctor.runtime import Progress, reproducible_algebra, running, steps
from auctor.settings.evaluate import EvaluateSettings
from auctor.text.samples import Sample
from auctor.wording import counted

CONFIDENT = 0.9


@dataclass(frozen=True)
class Prediction:
    name: str
    author: str
    predicted: str
    probability: float
    words: int


@dataclass(frozen=True, kw_only=True, eq=False)
class Evaluation(Result):
    """Closed-set results, per text. `confusion` has a row for each true author."""

    kind = "evaluate"
    settings: EvaluateSettings
    right: Rate
    balanced_accuracy: float
    macro_f1: float
    log_loss: float
    calibration_error: float
    confident: Rate | None  # the verdicts given at 0.9 or more
    authors: tuple[str, ...]
    confusion: Ints = field(repr=False)
    bins: tuple[ConfidenceBin, ...] = field(repr=False)
    predictions: tuple[Prediction, ...] = field(repr=False)
    procedure: str = field(repr=False)

    @property
    def accuracy(self) -> float:
        return self.right.value

    def summary(self) -> str:
        return "\n".join(
            [
                f"Accuracy: {self.right}",
                f"Mean over authors: {self.balanced_accuracy:.1%}; "
                f"guessing gives {1 / len(self.authors):.1%}",
                f"Macro-F1: {self.macro_f1:.3f}",
                f"Right when at least {CONFIDENT:.0%} sure: {self.confident or 'never so sure'}",
                f"Calibration error: {self.calibration_error:.3f}; log loss: {self.log_loss:.3f}",
            ]
        )

    def tables(self) -> dict[str, Table]:
        return {
            "predictions": Table(
                ["text", "author", "predicted", "probability", "words"],
                [list(vars(one).values()) for one in self.predictions],
            ),
            "confusion": Table(
                ["true author", *self.authors],
                [
                    [name, *row]
                    for name, row in zip(self.authors, self.confusion.tolist(), strict=True)
                ],
            ),
            "calibration": Table(
                ["from", "to", "texts", "mean_probability", "right"],
                [
                    [b.low, b.high, b.right.cases, b.mean_probability, b.right.value]
                    for b in self.bins
                ],
            ),
        }

    def findings(self) -> dict[str, Any]:
        return {
            "accuracy": self.accuracy,
            "accuracy_interval": [self.right.low, self.right.high],
            "balanced_accuracy": self.balanced_accuracy,
            "macro_f1": self.macro_f1,
            "log_loss": self.log_loss,
            "calibration_error": self.calibration_error,
            "calibration": [asdict(one) for one in self.bins],
            "authors": self.authors,
            "confusion": self.confusion.tolist(),
            "texts": [vars(one) for one in self.predictions],
        }


@dataclass(frozen=True)
class _Design:
    """The texts to score and, for each round, what is fitted and which of them it scores."""

    texts: Sequence[Sample]
    labels: Ints
    works: Ints
    rounds: list[tuple[Known, list[int]]]
    description: str
    warnings: list[str]


def evaluate(
    known: CorpusLike,
    test: CorpusLike | None = None,
    *,
    explain: bool = True,
    jobs: int | None = None,
    progress: Progress | None = None,
    **options: Any,
) -> Evaluation:
    """Score a method on held-out works, or on a test corpus.

    Everything is fitted afresh in each fold, calibration included. The options are the fields of
    `EvaluateSettings`.
    """
    settings = EvaluateSettings.of(options)
    with running(jobs, progress), reproducible_algebra():
        corpus, tested = (
            as_corpus(known, settings),
            as_corpus(() if test is None else test, settings),
        )
        if settings.authors:
            corpus = corpus.by(*settings.authors)
        material = prepare(corpus, tested, Corpus([]), settings)
        method = method_for(settings, material.language)
        design = _folds(material.known, settings) if test is None else _test_corpus(material)
        provenance = Provenance.of(material.language, known=corpus, test=tested)
        return _evaluation(method, material, design, settings, provenance, explain)


def _folds(whole: Known, settings: EvaluateSettings) -> _Design:
    known = whole.testable()
    scored = np.flatnonzero(known.work_counts()[known.labels] > 1)
    if not len(scored):
        raise InputError("No author has two different texts, so none can be held out. Add some.")
    folds = deal(known.labels[scored], known.works[scored], settings.folds, settings.seed)
    rounds = []
    for fold in np.unique(folds):
        members = np.flatnonzero(folds == fold)
        kept = ~np.isin(known.works, known.works[scored[members]])
        rounds.append((known.where(kept), members.tolist()))
    unscored = [known.texts[i] for i in np.setdiff1d(np.arange(len(known.texts)), scored)]
    return _Design(
        [known.texts[i] for i in scored],
        known.labels[scored],
        known.works[scored],
        rounds,
        f"in {len(rounds)} folds that keep each work whole, with all fitting done inside the fold",
        [f"Not scored, since the author has no other work: {files(unscored)}."] if unscored else [],
    )


def _test_corpus(material: Material) -> _Design:
    label_of = {label_key(author): label for label, author in enumerate(material.known.authors)}
    authors = [label_key(text.document.author or "") for text in material.questioned]
    scored = [
        i
        for i, text in enumerate(material.questioned)
        if authors[i] in label_of and text.word_count
    ]
    if not scored:
        raise InputError(
            "No test text is labelled with a known author. Label the test corpus as the known one."
        )
    place = {i: place for place, i in enumerate(scored)}
    texts = [material.questioned[i] for i in scored]
    warnings = [
        f"Check the test text {text.document.file_name}: {material.foreign[text]}."
        for text in texts
        if text in material.foreign
    ]
    if unscored := [text for i, text in enumerate(material.questioned) if i not in place]:
        warnings.append(f"Not scored, since it is empty or by no known author: {files(unscored)}.")
    return _Design(
        texts,
        np.array([label_of[authors[i]] for i in scored]),
        group([work_key(text.document) for text in texts]),
        [(known, [place[i] for i in members]) for known, members in material.rounds(scored)],
        "from a separate test corpus, each without any known text that overlaps it",
        warnings,
    )


def _evaluation(
    method: Method,
    material: Material,
    design: _Design,
    settings: EvaluateSettings,
    provenance: Provenance,
    explain: bool,
) -> Evaluation:
    authors, truth = material.known.authors, design.labels
    probabilities, predicted = np.zeros((len(truth), len(authors))), np.zeros(len(truth), int)
    for known, members in steps(design.rounds, "Folds"):
        attributor = Attributor(method, known, prior_none=None, seed=settings.seed)
        texts = [design.texts[i] for i in members]
        beliefs = attributor.beliefs(attributor.scores(texts), [text.word_count for text in texts])
        probabilities[members], predicted[members] = beliefs.closed, beliefs.ranking[:, 0]
    right, confidence = predicted == truth, probabilities.max(axis=1)
    confusion = metrics.confusion(truth, predicted, len(authors))
    bins, sure, sizes = (
        metrics.reliability(confidence, right),
        confidence >= CONFIDENT,
        confusion.sum(axis=1),
    )
    in_parts = material.known.testable().in_parts
    return Evaluation(
        settings=settings,
        provenance=provenance,
        warnings=(
            *material.warnings,
            *design.warnings,
            *(lone_work_warnings(material.known) if in_parts else ()),
            *too_few_features(settings.mfw, attributor.model.matrix.shape[1]),
        ),
        exhibits=exhibits_of(attributor, texts, settings) if explain else (),
        right=metrics.rate(right, design.works),
        balanced_accuracy=float((np.diag(confusion)[sizes > 0] / sizes[sizes > 0]).mean()),
        macro_f1=metrics.macro_f1(confusion),
        log_loss=metrics.log_loss(probabilities, truth),
        calibration_error=metrics.calibration_error(bins),
        confident=metrics.rate(right[sure], design.works[sure]) if sure.any() else None,
        authors=authors,
        confusion=confusion,
        bins=bins,
        predictions=tuple(
            Prediction(
                text.name,
                authors[truth[i]],
                authors[predicted[i]],
                float(confidence[i]),
                text.word_count,
            )
            for i, text in enumerate(design.texts)
        ),
        procedure=(
            f"{counted(len(truth), 'text')} were classified among {len(authors)} authors, "
            f"{design.description}. {describe_model(attributor, material.language)} "
            "The interval is Wilson's, with the works as independent cases."
        ),
    )
