"""Spelling conventions that divide a corpus, as `elle` and `ele` or `colour` and `color` do."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations

import numpy as np

from auctor.arrays import Bools, Ints
from auctor.checks.finding import Finding
from auctor.features.ngrams import Ngrams
from auctor.text.samples import Sample
from auctor.wording import listed

_WORDS = 3000
_MOST_TEXTS = 500
_TELLING_USES = 3  # of either spelling, before a text counts as taking a side
_PURE = 0.9
_UNEQUAL = 3  # variants of one word are about equally common
_FEWEST_PAIRS = 3


def conventions(samples: Sequence[Sample]) -> list[Finding]:
    """Find pairs of like words of which each text uses only one, and that split the texts alike."""
    if len(samples) < 4:
        return []
    samples = sorted(samples, key=lambda sample: -sample.word_count)[:_MOST_TEXTS]
    vocabulary, counts = Ngrams(most=_WORDS).fit(samples)
    words = vocabulary.names
    pairs = np.array(_near_pairs(words), int).reshape(-1, 2)
    sides = _sides(counts.dense().T[pairs], counts.totals)
    kept: list[int] = []
    for pair in np.flatnonzero(sides.any(axis=1)).tolist():
        if not np.isin(pairs[pair], pairs[kept]).any():
            kept.append(pair)
    if len(kept) < _FEWEST_PAIRS:
        return []
    sides, pairs = sides[kept], pairs[kept]
    agreement = sides @ sides.T / np.maximum(np.abs(sides) @ np.abs(sides).T, 1)
    alike = np.abs(agreement) >= _PURE
    leader = int(alike.sum(axis=1).argmax())
    members = np.flatnonzero(alike[leader])
    if len(members) < _FEWEST_PAIRS:
        return []
    signs = np.sign(agreement[leader, members]).astype(int)
    spellings = [
        [words[i] for i in pairs[m][::sign]] for m, sign in zip(members, signs, strict=True)
    ]
    side_of = np.sign(signs @ sides[members])
    return [
        _finding(samples, side_of == side, [pair[column] for pair in spellings[:4]])
        for column, side in enumerate((1, -1))
    ]


def _sides(uses: Ints, lengths: Ints) -> Ints:
    """1, -1 or 0 for the spelling that each text follows; all 0 unless a pair are true variants.

    `uses` has the shape (pair, spelling, text).
    """
    both = uses.sum(axis=1, keepdims=True)
    follows = (both >= _TELLING_USES) & (uses >= _PURE * both)
    texts = follows.sum(axis=2)
    # Rates of each spelling among the followers of each: one must replace the other.
    rates = uses @ follows.transpose(0, 2, 1) / np.maximum(follows @ lengths, 1)[:, None, :]
    own, other = rates[:, [0, 1], [0, 1]], rates[:, [0, 1], [1, 0]]
    variants = (
        (texts.min(axis=1) >= 2)
        & (
            texts.sum(axis=1)
            >= np.maximum(_PURE * (both >= _TELLING_USES).sum(axis=(1, 2)), len(lengths) / 2)
        )
        & (other <= (1 - _PURE) * own).all(axis=1)
        & (own.max(axis=1) <= _UNEQUAL * own.min(axis=1))
    )
    return np.asarray(variants[:, None] * (follows[:, 0].astype(int) - follows[:, 1]))


def _near_pairs(words: list[str]) -> list[tuple[int, int]]:
    """Pairs of words that differ by one letter, commonest first."""
    by_stem = defaultdict(set)
    for i, word in enumerate(words):
        if len(word) >= 3:
            by_stem[word].add(i)
            for cut in range(len(word)):
                stem = word[:cut] + word[cut + 1 :]
                by_stem[stem].add(i)
    return sorted({pair for own in by_stem.values() for pair in combinations(sorted(own), 2)})


def _finding(samples: Sequence[Sample], follows: Bools, words: list[str]) -> Finding:
    inside = [sample.document for sample, own in zip(samples, follows, strict=True) if own]
    outside = {
        sample.document.author for sample, own in zip(samples, follows, strict=True) if not own
    }
    wholly = sorted({one.author for one in inside if one.author and one.author not in outside})
    authors = f", among them all those of {listed(wholly)}" if wholly else ""
    detail = f"{len(inside)} texts write {'/'.join(words)}{authors}"
    return Finding("spelling", detail, tuple(sorted(one.name for one in inside)))
