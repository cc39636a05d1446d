"""Who wrote this?"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from auctor.analyses.attribution import Attribution
from auctor.analyses.exhibits import exhibits_of
from auctor.analyses.judging import explained, judge
from auctor.analyses.material import Material, lone_work_warnings, prepare
from auctor.analyses.notices import too_few_features
from auctor.analyses.procedure import describe_model
from auctor.analyses.result import Exhibit, Provenance
from auctor.analyses.verdicts import Verdict, refusal
from auctor.corpus.corpus import Corpus
from auctor.corpus.loading import CorpusLike, as_corpus
from auctor.errors import InputError
from auctor.evaluation.attributor import FEWEST_FOR_STRANGERS, Attributor
from auctor.models.methods import method_for
from auctor.runtime import Progress, reproducible_algebra, running
from auctor.settings.attribute import AttributeSettings
from auctor.wording import counted, listed

MOST_EXPLAINED = 50

_FEW_STRANGERS = 5


def attribute(
    known: CorpusLike,
    questioned: CorpusLike = (),
    *,
    background: CorpusLike = (),
    explain: bool = True,
    jobs: int | None = None,
    progress: Progress | None = None,
    **options: Any,
) -> Attribution:
    """Attribute each questioned text to a known author, to none of them, or leave it undecided.

    `background` holds texts by other authors, who stand for strangers. `explain=False` skips the
    evidence and the second opinions that the report shows. The other options are the fields of
    `AttributeSettings`.
    """
    settings = AttributeSettings.of(options)
    with running(jobs, progress), reproducible_algebra():
        corpus, asked = _select(
            as_corpus(known, settings), as_corpus(questioned, settings), settings
        )
        others = as_corpus(background, settings)
        if settings.closed_set and len(others):
            raise InputError(
                "A closed set has no strangers. Drop the background or the closed set."
            )
        material = prepare(corpus, asked, others, settings)
        method = method_for(settings, material.language)
        verdicts = _refusals(material, max(settings.min_words, method.sampling.fewest_words))
        wanted = [i for i in range(len(asked)) if i not in verdicts]
        refused = [verdict.statement for verdict in verdicts.values()]
        if not wanted:
            raise InputError(" ".join(refused[:10]))
        prior_none = None if settings.closed_set else settings.prior_none
        detailed = set(wanted[:MOST_EXPLAINED] if explain else ())
        procedure, width = "", 0
        exhibits: tuple[Exhibit, ...] = ()
        for evidence, members in material.rounds(wanted):
            attributor = Attributor(method, evidence, prior_none=prior_none, seed=settings.seed)
            texts = [material.questioned[i] for i in members]
            verdicts.update(zip(members, judge(attributor, texts, settings), strict=True))
            if chosen := [i for i in members if i in detailed]:
                pairs = [(material.questioned[i], verdicts[i]) for i in chosen]
                verdicts.update(zip(chosen, explained(attributor, pairs, settings), strict=True))
                exhibits = exhibits or exhibits_of(
                    attributor, [text for text, _ in pairs], settings
                )
            procedure = procedure or _procedure(attributor, material, settings)
            width = width or attributor.model.matrix.shape[1]
        ordered = tuple(verdicts[i] for i in range(len(asked)))
        return Attribution(
            settings=settings,
            provenance=Provenance.of(
                material.language, known=corpus, questioned=asked, background=others
            ),
            warnings=(
                *refused,
                *material.warnings,
                *lone_work_warnings(material.known),
                *too_few_features(settings.mfw, width),
                *_verdict_warnings(ordered, settings),
            ),
            exhibits=exhibits,
            texts=ordered,
            authors=material.known.authors[: material.known.candidates],
            background=material.known.authors[material.known.candidates :],
            procedure=procedure,
        )


def _select(
    known: Corpus, questioned: Corpus, settings: AttributeSettings
) -> tuple[Corpus, Corpus]:
    if settings.questioned_label:
        questioned += known.by(settings.questioned_label)
        known = known.without(settings.questioned_label)
    if not len(questioned):
        raise InputError(
            "No text is questioned. Give files or a folder after the known corpus, "
            "or name their label with --questioned-label."
        )
    if settings.authors:
        return known.by(*settings.authors), questioned
    # A label that marks only questioned files, such as Anonymous, is no candidate.
    paths = {document.path.resolve() for document in questioned if document.path}
    staying = {one.author for one in known if not (one.path and one.path.resolve() in paths)}
    leaving = [author for author in known.authors if author not in staying]
    if leaving and len(known.authors) - len(leaving) > 1:
        notice = f"Every known text of {listed(leaving)} is questioned, so that is no candidate."
        known = Corpus(known.without(*leaving), [*known.warnings, notice])
    return known, questioned


def _refusals(material: Material, fewest_words: int) -> dict[int, Verdict]:
    known, refusals = material.known, {}
    candidates = known.authors[: known.candidates]
    sizes = np.bincount(known.labels)
    for i, text in enumerate(material.questioned):
        barred = known.labels[list(material.barred[i])]
        gone = np.flatnonzero(np.bincount(barred, minlength=len(sizes)) == sizes)
        if text.word_count < fewest_words:
            reason = (
                f"it has {counted(text.word_count, 'word')}, and at least {fewest_words} are needed"
            )
        elif text in material.foreign:
            reason = material.foreign[text]
        elif lost := [candidates[label] for label in gone if label < len(candidates)]:
            reason = (
                f"it is also the only known text of {listed(lost)}, and a text is no evidence for "
                "itself. Add another work of theirs"
            )
        else:
            continue
        statement = f"No verdict on {text.document.file_name}: {reason}."
        refusals[i] = refusal(text.document.name, text.word_count, candidates, statement)
    return refusals


def _verdict_warnings(verdicts: Sequence[Verdict], settings: AttributeSettings) -> list[str]:
    warnings = []
    records = [verdict.record for verdict in verdicts if verdict.record]
    strangers = min(record.stranger_authors for record in records)
    if not strangers and not settings.closed_set:
        warnings.append(
            f"With fewer than {FEWEST_FOR_STRANGERS} candidates and no background, the chance that "
            "none of them is the author cannot be measured: a verdict holds only if the author is "
            "among the candidates. To measure it, give texts by other authors with --background."
        )
    elif strangers and not all(record.holds_for_outsiders for record in records):
        warnings.append(
            "The candidates resemble each other more than they resemble the background, so the "
            "chance of 'none of these' does not cover an outsider who writes as they do. "
            "A background closer in genre and date would."
        )
    if 0 < strangers < _FEW_STRANGERS:
        warnings.append(
            f"The chance of 'none of these' rests on {counted(strangers, 'background author')}, "
            f"and is a rough figure. Give at least {_FEW_STRANGERS}."
        )
    if mixed := [f"{v.name} ({listed(v.mixed)})" for v in verdicts if v.mixed]:
        warnings.append(f"Chunks point firmly to different authors in {listed(mixed)}.")
    return warnings


def _procedure(attributor: Attributor, material: Material, settings: AttributeSettings) -> str:
    known = material.known
    own = [
        text
        for text, label in zip(known.texts, known.labels, strict=True)
        if label < known.candidates
    ]
    sentences = [
        f"The candidates were {listed(known.authors[: known.candidates], most=12)}, represented by "
        f"{counted(len(own), 'text')} ({counted(sum(text.word_count for text in own), 'word')}).",
        describe_model(attributor, material.language),
    ]
    if attributor.prior_none is None:
        sentences.append("The author was assumed to be among the candidates.")
    else:
        background = len(known.authors) - known.candidates
        extra = f", among them {counted(background, 'background author')}" if background else ""
        sentences.append(
            "The probability that no candidate is the author was measured by leaving out whole "
            f"authors{extra}, with a prior of {settings.prior_none:.0%}; that verdict was given "
            f"from {settings.none_at:.0%}."
        )
    if settings.closed_set:
        sentences.append("The best candidate was always named.")
    else:
        sentences.append(f"An author was named from a probability of {settings.attribute_at:.0%}.")
    return " ".join(sentences)
