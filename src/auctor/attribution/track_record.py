"""How a set-up fared on the known texts, held out at one length."""

from dataclasses import dataclass

import numpy as np

from auctor.arrays import Bools
from auctor.evaluation.calibration import Cases
from auctor.evaluation.metrics import Rate, rate
from auctor.evaluation.scorer import Scorer, Trial


@dataclass(frozen=True)
class AuthorRecord:
    author: str
    works: int
    words: int
    right: Rate | None  # None if the author has no second work


@dataclass(frozen=True)
class TrackRecord:
    """The method alone, before cross-examination, on the cases that also calibrate it."""

    words: int  # the median length of the held-out excerpts
    works: int
    right: Rate
    named_rightly: Rate
    named_wrongly: Rate
    strangers_named: Rate | None
    stranger_authors: int
    holds_for_outsiders: bool  # whether strangers like the candidates were tried, and told apart
    authors: tuple[AuthorRecord, ...]


def track_record(scorer: Scorer, length: int, threshold: float) -> TrackRecord:
    """The record at one length of the grid, where `threshold` is needed to name an author."""
    (trial,) = scorer.run_trials([length])
    own, strangers, roster = trial.own, trial.strangers, scorer.roster
    right = trial.calibration.levelled(own.scores).argmax(axis=1) == own.labels
    named = _named(trial, own, scorer.prior_none, threshold)
    return TrackRecord(
        words=int(np.median(own.words)),
        works=len(np.unique(own.works)),
        right=rate(right, own.works),
        named_rightly=rate(named & right, own.works),
        named_wrongly=rate(named & ~right, own.works),
        strangers_named=rate(
            _named(trial, strangers, scorer.prior_none, threshold), strangers.works
        )
        if strangers
        else None,
        stranger_authors=len(np.unique(strangers.labels)) if strangers else 0,
        holds_for_outsiders=_rejects_peers(trial, scorer.prior_none, threshold),
        authors=tuple(
            AuthorRecord(
                author,
                roster.works[label],
                roster.words[label],
                rate(right[rows], own.works[rows]) if (rows := own.labels == label).any() else None,
            )
            for label, author in enumerate(roster.authors[: roster.candidates])
        ),
    )


def _named(trial: Trial, cases: Cases, prior_none: float | None, threshold: float) -> Bools:
    best = trial.calibration.closed(cases.scores).max(axis=1)
    none = trial.calibration.none(cases.scores, prior_none) if prior_none else None
    return np.asarray(best * (1 if none is None else 1 - none) >= threshold)


def _rejects_peers(trial: Trial, prior_none: float | None, threshold: float) -> bool:
    """Whether a candidate who is left out mostly passes for a stranger.

    If not, the background is easier to tell from the candidates than they are from each other,
    and it says nothing about an outsider of their own kind.
    """
    if trial.absent is None:
        return False
    peers = trial.absent.where(trial.absent.labels < trial.calibration.candidates)
    if not len(peers.labels):
        return False
    return bool(peers.weights() @ _named(trial, peers, prior_none, threshold) < 0.5)
