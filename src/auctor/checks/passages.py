"""Where in a text the passages lie that other texts also have."""

from collections.abc import Sequence

import numpy as np

from auctor.arrays import GOLDEN, Bools, Ints, kernel
from auctor.checks.overlap import RUN_WORDS, Hashes
from auctor.text.samples import Sample

_SIEVE_BITS = 24
_FRESH_SHARE = 0.25  # below that of a song with a refrain


def repeated_words(text: Sample, others: Sequence[Sample]) -> Bools:
    """For each word of the text, whether it stands in a run of words that another text has."""
    numbers: dict[str, int] = {}
    words = np.array([numbers.setdefault(w, len(numbers)) for w in text.tokens.lexicon.words()])
    own = _runs(text, words)
    shift = np.uint64(64 - _SIEVE_BITS)
    sieve = np.zeros(1 << _SIEVE_BITS, bool)  # spares sorting every run of a large corpus
    sieve[own >> shift] = True
    suspects = [runs[sieve[runs >> shift]] for runs in (_runs(other, words) for other in others)]
    repeated = np.zeros(text.word_count, bool)
    starts = np.flatnonzero(np.isin(own, np.concatenate([own[:0], *suspects])))
    repeated[starts[:, None] + np.arange(RUN_WORDS)] = True
    return repeated


def fresh_words(text: Sample) -> int:
    """A text's length or, if it is mostly copies of its own passages, about that of one copy."""
    runs = np.sort(_hashed(_word_ids(text)))
    different = int(np.count_nonzero(runs[1:] != runs[:-1])) + 1
    return different if different < _FRESH_SHARE * len(runs) else text.word_count


def _runs(sample: Sample, words: Ints) -> Hashes:
    return _hashed(words.take(_word_ids(sample)))


def _word_ids(sample: Sample) -> Ints:
    return sample.tokens.ids[sample.tokens.word_positions[slice(*sample.word_span)]]


def _hashed(ids: Ints) -> Hashes:
    hashes = np.zeros(max(0, len(ids) - RUN_WORDS + 1), np.uint64)
    _hash_each_run(ids, hashes)
    return hashes


@kernel
def _hash_each_run(ids: Ints, hashes: Hashes) -> None:
    for place in range(RUN_WORDS):
        for run in range(len(hashes)):
            hashes[run] = (hashes[run] + np.uint64(ids[np.uint64(run + place)])) * GOLDEN
