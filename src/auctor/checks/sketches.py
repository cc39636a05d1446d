"""Recognises a known text from a sketch that is too coarse to give its words back.

Whole fingerprints confirm any guess at a run of words, so a search through a model's word pairs
reads the text off them. A sketch keeps one run in 16, as a slot in a table that is 1/64 full: under
half a bit for each word. One wrong guess in 64 passes, and only a long passage stands out.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from auctor.arrays import Bools, Ints
from auctor.checks.overlap import SAME_TEXT_SHARE, Hashes

# Saved models hold sketches, so these two, `_sampled` and the fingerprints are part of the format.
_THINNING = np.uint64(4)  # of the fingerprints, which are one run in four themselves
_SLOTS_PER_RUN = 64

_MOST_TEXTS = 50  # a run found in more texts is a formula or boilerplate
_FALSE_ALARMS = 1e-5  # the chance that a text which shares nothing is taken for a known one


@dataclass(frozen=True, eq=False)
class Sketch:
    """The `slots`, in a table of `size`, on which a text's sampled runs fall."""

    size: int
    slots: Ints


def sketches(prints: Sequence[Hashes]) -> list[Sketch]:
    """A sketch of each known text, from the `fingerprints` of them all."""
    keys = [_sampled(runs)[1] for runs in prints]
    distinct, texts = np.unique(np.concatenate(keys), return_counts=True)
    formulae = distinct[texts > _MOST_TEXTS]
    found = []
    for own in keys:
        own = own[~np.isin(own, formulae)]
        size = _SLOTS_PER_RUN * max(len(own), 1)
        found.append(Sketch(size, np.unique(own % np.uint64(size)).astype(np.uint32)))
    return found


def sources_of(prints: Sequence[Hashes], known: Mapping[str, Sketch]) -> list[str | None]:
    """For each text's fingerprints, the known text that it overlaps most, or None.

    Two texts overlap if they share `SAME_TEXT_SHARE` of the shorter, and chance cannot explain it.
    """
    from scipy.special import bdtrc

    keys = [_sampled(runs)[1] for runs in prints]
    runs = np.array([len(own) for own in keys])
    pooled, texts = np.concatenate(keys), np.repeat(np.arange(len(keys)), runs)
    best = np.zeros(len(keys))
    sources: list[str | None] = [None] * len(keys)
    for name, sketch in known.items():
        hits = np.bincount(texts[_hits(sketch, pooled)], minlength=len(keys))
        chance = len(sketch.slots) / sketch.size
        shorter = np.clip(runs, 1, sketch.size // _SLOTS_PER_RUN)
        shares = (hits - chance * runs) / (1 - chance) / shorter
        for i in np.flatnonzero((shares >= SAME_TEXT_SHARE) & (shares > best)):
            if bdtrc(hits[i] - 1, runs[i], chance) < _FALSE_ALARMS / len(known):
                best[i], sources[i] = shares[i], name
    return sources


def _sampled(runs: Hashes) -> tuple[Bools, Hashes]:
    """Which runs are sampled, and a key for each of those."""
    # SplitMix64's finaliser. A fingerprint's lowest bits tell its last words alone.
    mixed = (runs ^ runs >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    mixed = (mixed ^ mixed >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    keys, remainders = np.divmod(mixed ^ mixed >> np.uint64(31), _THINNING)
    return remainders == 0, keys[remainders == 0]


def _hits(sketch: Sketch, keys: Hashes) -> Bools:
    return np.isin((keys % np.uint64(sketch.size)).astype(np.uint32), sketch.slots)
