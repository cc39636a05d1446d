"""Texts that repeat one another, found in near-linear time from shared runs of words."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, triu

from auctor.arrays import kernel
from auctor.checks.finding import Finding
from auctor.runtime import batches, parallel_map, thread_count
from auctor.text.samples import Sample

RUN_WORDS = 8
SAME_TEXT_SHARE = 0.25
"""Texts that share this much of the shorter one are no independent evidence."""

_NOTABLE_WORDS = 500
_THINNING = 4  # one run in four is compared, chosen by its hash
_MOST_TEXTS = 50  # a run found in more texts is a formula or boilerplate
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)

Hashes = NDArray[np.uint64]


@dataclass(frozen=True)
class Overlap:
    """Two samples, by index, and an estimate of the words that they share."""

    first: int
    second: int
    words: int
    share: float  # of the shorter one

    @property
    def same_text(self) -> bool:
        return self.share >= SAME_TEXT_SHARE

    def describe(self, samples: Sequence[Sample]) -> str:
        first, second = (samples[i].document.file_name for i in (self.first, self.second))
        if self.share == 1 and samples[self.first].word_count == samples[self.second].word_count:
            return f"{first} duplicates {second}"
        return f"{first} overlaps {second} (about {self.share:.0%} of the shorter)"

    def finding(self, samples: Sequence[Sample], known: int) -> Finding:
        """The samples from index `known` on are questioned."""
        pair = samples[self.first], samples[self.second]
        authors = {sample.document.author for sample in pair} - {None}
        if not self.same_text:
            kind = "shared-passage"
        elif self.first < known <= self.second:
            kind = "questioned-known"
        else:
            kind = "conflict" if len(authors) > 1 else "duplicate"
        return Finding(kind, self.describe(samples), tuple(sample.document.name for sample in pair))


def fingerprints(samples: Sequence[Sample]) -> list[Hashes]:
    """For each sample, the distinct hashes of some of its runs of words."""
    if not samples:
        return []
    # Hashes come from the words themselves, since their numbers depend on the order of reading.
    words = samples[0].tokens.lexicon.words()
    codes = [zlib.crc32(word.encode()) + 1 if word else 0 for word in words]
    word_hashes = np.array(codes, np.uint64)

    def of(sample: Sample) -> Hashes:
        hashes = word_hashes.take(sample.ids)
        kept = np.sort(hashes[: _hash_runs(hashes)])
        return np.concatenate([kept[:1], kept[1:][kept[1:] != kept[:-1]]])

    runs = batches(samples, [sample.stop - sample.start for sample in samples], thread_count())
    done = parallel_map(lambda run: list(map(of, run)), runs, "Looking for repeats")
    return [hashes for run in done for hashes in run]


def find_overlaps(samples: Sequence[Sample]) -> list[Overlap]:
    """The pairs that share much of the shorter text, or a long passage; the likest first."""
    return overlaps_among(fingerprints(samples))


def overlaps_among(prints: Sequence[Hashes]) -> list[Overlap]:
    """The same, from fingerprints."""
    sizes = np.array([len(hashes) for hashes in prints])
    _, columns, texts = np.unique(np.concatenate(prints), return_inverse=True, return_counts=True)
    shared = ((texts > 1) & (texts <= _MOST_TEXTS))[columns]
    places = np.repeat(np.arange(len(prints)), sizes)[shared], columns[shared]
    table = csr_array((np.ones(shared.sum(), np.int32), places), (len(sizes), len(texts)))
    pairs = triu(table @ table.T, 1).tocoo()
    shares = pairs.data / np.minimum(sizes[pairs.row], sizes[pairs.col])
    # One chance run proves nothing, unless it is all there is.
    notable = ((shares >= SAME_TEXT_SHARE) & (pairs.data > 2)) | (shares == 1)
    notable |= pairs.data * _THINNING >= _NOTABLE_WORDS
    columns_found = (column[notable].tolist() for column in (*pairs.coords, pairs.data, shares))
    found = {
        (a, b): Overlap(a, b, count * _THINNING, share)
        for a, b, count, share in zip(*columns_found, strict=True)
    }
    # So many copies of one text would pass for boilerplate.
    first_copy: dict[bytes, int] = {}
    for i, hashes in enumerate(prints):
        if len(hashes) and (first := first_copy.setdefault(hashes.tobytes(), i)) != i:
            found.setdefault((first, i), Overlap(first, i, len(hashes) * _THINNING, 1.0))
    return sorted(found.values(), key=lambda one: (-one.share, one.first, one.second))


@kernel
def _hash_runs(hashes: Hashes) -> int:
    """Overwrite word hashes with the kept hashes of runs, and say how many there are."""
    kept, words, rolling = 0, 0, np.uint64(0)
    for i in range(len(hashes)):
        if hashes[i]:
            words += 1
            # The shift forgets a word after RUN_WORDS steps.
            rolling = (rolling << np.uint64(64 // RUN_WORDS)) + hashes[i] * _MULTIPLIER
            mixed = rolling * _MULTIPLIER
            if words >= RUN_WORDS and (mixed >> np.uint64(40)) % np.uint64(_THINNING) == 0:
                hashes[kept] = rolling
                kept += 1
    if words and not kept:
        hashes[0], kept = rolling, 1
    return kept
