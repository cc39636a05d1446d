"""From the scores of windows to what is said of each."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from scipy.special import softmax

from auctor.analyses.roll_result import Window
from auctor.arrays import Floats, Ints
from auctor.attribution.track_record import TrackRecord, track_record
from auctor.attribution.verdicts import Candidate, decide
from auctor.evaluation.attributor import Attributor
from auctor.settings.roll import RollSettings

_LOG_POSTERIORS = ("nsc", "bayes")


def _choices(names: Sequence[str], confidences: Floats, order: Ints) -> dict[str, Any]:
    return {
        "author": names[order[0]],
        "confidence": float(confidences[order[0]]),
        "second": names[order[1]],
        "second_confidence": float(confidences[order[1]]),
    }


def nearest_references(
    names: Sequence[str], scores: Floats, settings: RollSettings
) -> tuple[list[dict[str, Any]], Ints]:
    """A share of nearness is the method's own posterior, or a softmax of standardised scores."""
    spread = 1 if settings.method in _LOG_POSTERIORS else np.sqrt(scores.var(axis=1).mean())
    shares = softmax(scores / max(spread, 1e-12), axis=1)
    ranking = np.argsort(-scores, axis=1, kind="stable")
    answers = [
        _choices(names, own, order)
        | {
            "outcome": "nearest",
            "p_none": None,
            "statement": f"Nearest to {names[order[0]]}, which says nothing about who wrote it.",
        }
        for own, order in zip(shares, ranking, strict=True)
    ]
    return answers, ranking


def likeliest_authors(
    attributor: Attributor, scores: Floats, size: int, length: int, settings: RollSettings
) -> tuple[list[dict[str, Any]], Ints, TrackRecord]:
    """Each window gets the verdict that a text of its length would get."""
    beliefs = attributor.beliefs(scores, [size] * len(scores))
    record = track_record(attributor, length, settings.attribute_at)
    ranking, answers = beliefs.ranking, []
    for row, probabilities in enumerate(beliefs.probabilities):
        choices = _choices(attributor.known.authors, probabilities, ranking[row])
        p_none = None if beliefs.none is None else float(beliefs.none[row])
        outcome, statement = decide(
            [Candidate(choices["author"], choices["confidence"])],
            p_none,
            (),
            unlike=bool(beliefs.unlike[row] > 0),
            conditional=not record.holds_for_outsiders,
            settings=settings,
        )
        if attributor.known.in_parts:
            statement += " Only one work is known, so the confidence is an upper bound."
        answers.append(choices | {"outcome": outcome, "p_none": p_none, "statement": statement})
    return answers, ranking, record


def as_dependent(window: Window) -> Window:
    """A window that repeats a known text names nobody."""
    return replace(
        window,
        outcome="nearest" if window.outcome == "nearest" else "undecided",
        statement="No independent evidence: part of this passage is also in a known text.",
    )
