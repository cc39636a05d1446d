"""Ways to rebuild known texts from what a model holds, and a measure of their success."""

import zlib
from collections import Counter, defaultdict

import numpy as np

from auctor.arrays import GOLDEN
from auctor.checks.overlap import RUN_WORDS
from auctor.checks.sketches import _hits, _sampled

_SHIFT = 64 // RUN_WORDS


def recovered(pieces, truth, run):
    """The share of a sequence that lies in runs of this length which some piece has too."""
    found = {tuple(one[i : i + run]) for one in pieces for i in range(len(one) - run + 1)}
    covered = np.zeros(len(truth), bool)
    for i in range(len(truth) - run + 1):
        covered[i : i + run] |= tuple(truth[i : i + run]) in found
    return covered.mean()


def chained(counts, prefer=lambda piece, symbol: 0):
    """Join n-grams of one length that overlap in all but one symbol, each as often as it occurs.

    Among continuations, the one that is most preferred wins, and then the one with most uses left.
    """
    following, surplus = defaultdict(Counter), Counter()
    for gram, count in counts.items():
        following[gram[:-1]][gram[-1]] += count
        surplus[gram[:-1]] += count
        surplus[gram[1:]] -= count
    pieces = []
    for start in sorted(following, key=lambda context: -surplus[context]):  # openings first
        while following[start]:
            piece = list(start)
            while left := following[tuple(piece[-len(start) :])]:
                symbol = max(left, key=lambda one: (prefer(piece, one), left[one]))
                left -= Counter([symbol])
                piece.append(symbol)
            pieces.append(piece)
    return pieces


def longest_ngrams(vocabulary, values):
    """The vocabulary's longest n-grams, with those of the values that are above 0."""
    return {
        tuple(vocabulary.alphabet[i] for i in gram): value
        for gram, value in zip(vocabulary.grams.tolist(), values.tolist(), strict=True)
        if value > 0 and gram[-1] >= 0
    }


def counts_by_author(model, vocabulary):
    """Each author's counts of a vocabulary's longest n-grams, from the model's rates."""
    extractor = model.scorer.extractor
    columns = [i for i in range(model.usage.shape[1]) if extractor.ngram(i)[0] is vocabulary]
    counts = (
        np.nan_to_num(model.usage[:, columns]) * np.array(model.scorer.roster.words)[:, None] / 1000
    )
    return [longest_ngrams(vocabulary, row) for row in counts.round().astype(int)]


def _code(word):
    return (zlib.crc32(word.encode()) + 1) * int(GOLDEN) % 2**64


def inverted(prints, pairs):
    """The runs of words behind whole fingerprints, last word first: each fixes eight more bits."""
    before = defaultdict(set)
    for first, second in pairs:
        before[second if second[0].isalpha() else None].add(first if first[0].isalpha() else None)
    words = {token for pair in pairs for token in pair if token[0].isalpha()}
    by_low_bits = defaultdict(set)
    for word in words:
        by_low_bits[_code(word) % 2**_SHIFT].add(word)

    def runs(rest, run):
        if len(run) == RUN_WORDS:
            yield run
            return
        for word in by_low_bits[rest % 2**_SHIFT]:
            earlier = before[run[0]] if run else words
            if word in earlier or (None in earlier and word in before[None]):  # across punctuation
                yield from runs((rest - _code(word)) >> _SHIFT, (word, *run))

    return [run for one in prints.tolist() for run in runs(one, ())]


def _fingerprinted(hashes):
    return (hashes * GOLDEN >> np.uint64(40)) % np.uint64(4) == 0


def by_fingerprints(prints):
    """The evidence of version 1: a run that has a fingerprint is in the text for certain or not."""
    return lambda hashes: np.where(np.isin(hashes, prints), 30.0, -1e3) * _fingerprinted(hashes)


def by_sketch(sketch):
    """The evidence of version 2, as the exact ratio of likelihoods."""

    def evidence(hashes):
        gains, (sampled, keys) = np.zeros(len(hashes)), _sampled(hashes)
        gains[sampled] = np.where(
            _hits(sketch, keys), np.log(sketch.size / len(sketch.slots)), -1e3
        )
        return gains * _fingerprinted(hashes)

    return evidence


def searched(pairs, evidence, steps, width=1000):
    """The likeliest walk through counted pairs of tokens, by a beam search.

    `evidence` takes fingerprints, and gives the log of how much likelier each makes its walk.
    """
    tokens = sorted({token for pair in pairs for token in pair})
    number = {token: i for i, token in enumerate(tokens)}
    first, second, counts = np.array(sorted((*map(number.get, p), n) for p, n in pairs.items())).T
    starts = np.searchsorted(first, np.arange(len(tokens) + 1))
    logs = np.log(counts / np.bincount(first, counts)[first])
    is_word = np.array([token[0].isalpha() for token in tokens])
    codes = np.array(list(map(_code, tokens)), np.uint64)

    last = np.arange(len(tokens))
    hashes, scores, trail = codes.copy(), np.zeros(len(tokens)), []
    rewarded = np.zeros(0, np.uint64)
    for _ in range(steps):
        sizes = np.diff(starts)[last]
        parents = np.repeat(np.arange(len(last)), sizes)
        edges = np.arange(sizes.sum()) + np.repeat(starts[last] - sizes.cumsum() + sizes, sizes)
        last, hashes, scores = second[edges], hashes[parents], scores[parents] + logs[edges]
        words = np.flatnonzero(is_word[last])
        hashes[words] = (hashes[words] << np.uint64(_SHIFT)) + codes[last[words]]
        gains = evidence(hashes[words])
        hits = np.flatnonzero(gains > 0)
        gains[hits[np.isin(hashes[words[hits]], rewarded)]] = -10  # or it would go round in circles
        scores[words] += gains
        order = np.argsort(-scores, kind="stable")[: 2 * width]
        distinct = np.unique(hashes[order] + last[order].astype(np.uint64), return_index=True)[1]
        best = order[np.sort(distinct)[:width]]
        rewarded = np.union1d(rewarded, hashes[np.intersect1d(best[:1], words[hits])])
        last, hashes, scores = last[best], hashes[best], scores[best]
        trail.append((last, parents[best]))
    walk, place = [], 0
    for last, parents in reversed(trail):
        walk.append(tokens[last[place]])
        place = parents[place]
    return walk[::-1]
