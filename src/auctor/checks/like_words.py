"""Words that differ in a letter or two, and the changes of letters between them.

A list of words is kept as one array of letters with running hashes, so that a word with some of
its letters replaced can be looked up without building a string.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from auctor.arrays import GOLDEN, Bools, Ints

Change = tuple[str, str, str, str]  # what stands before, the two spellings, and what follows

_LONG = 6  # letters; a shorter word that loses two is like too many others
_SPACE = ord(" ")
_INVERSE = np.uint64(pow(int(GOLDEN), -1, 2**64))
# What is kept of a difference: anywhere, after the same letter, before it, and between the two.
_PLACINGS = np.array([[before, 1, 1, 1, 1, after] for after in (0, 1) for before in (0, 1)], bool)


class WordList:
    """Distinct words. Pairs of them are rows of two indices."""

    def __init__(self, words: Sequence[str]) -> None:
        self._lengths = np.fromiter(map(len, words), np.int64, len(words))
        # Each word has a space of its own on either side, for changes at its start or end.
        self._letters = _codes(" " + " \n ".join(words) + " \n")
        self._stops = np.cumsum(self._lengths + 3) - 1
        self._starts = self._stops - self._lengths - 2
        self._places: dict[str, Ints] = {}

    def like_pairs(self, letters: int = 2) -> Ints:
        """The pairs, lower index first, that differ in up to so many adjacent letters.

        >>> WordList(["colour", "color", "cold", "cooler"]).like_pairs().tolist()
        [[0, 1], [1, 3]]
        """
        size = len(self._lengths)
        owners, stems = [np.arange(size)], [self._hashes]
        for cut in range(1, letters + 1):
            ways = np.where((cut == 1) | (self._lengths >= _LONG), self._lengths - cut + 1, 0)
            words = np.repeat(np.arange(size), ways)
            at = np.arange(len(words)) + (self._starts + 1 - (ways.cumsum() - ways))[words]
            # All cuts in a run of one letter leave the same stem, and would pair with each other.
            last = self._letters[at] != self._letters[at + cut]
            owners.append(words[last])
            stems.append(self._replaced(words[last], at[last], cut, ""))
        order = np.argsort(stem := np.concatenate(stems))
        stem, owner = stem[order], np.concatenate(owners)[order]
        found, gap = [np.zeros(0, np.int64)], 1
        at = np.flatnonzero(stem[1:] == stem[:-1])
        while len(at):  # the places whose stem is still the same so far on
            a, b = owner[at], owner[at + gap]
            found.append((np.minimum(a, b) * size + np.maximum(a, b))[a != b])
            at, gap = at[:-1][np.diff(at) == 1], gap + 1
        keys = np.sort(np.concatenate(found))
        return np.column_stack(np.divmod(keys[np.diff(keys, prepend=-1) > 0], size))

    def differences(self, pairs: Ints) -> Ints:
        """For each pair the letter before, two old letters, two new ones, and the letter after.

        An absent letter is 0, and so is the whole row of words that differ too much.
        """
        starts, stops, lengths = (x[pairs.T] for x in (self._starts, self._stops, self._lengths))
        room = lengths.min(axis=0) + 2
        head = self._shared(starts, 1, room)
        tail = self._shared(stops - 1, -1, room - head)
        at, sizes = starts + head, lengths + 2 - head - tail
        changed = [
            self._letters[at[side] + i] * (i < sizes[side]) for side in (0, 1) for i in (0, 1)
        ]
        rows = np.column_stack([self._letters[at[0] - 1], *changed, self._letters[stops[0] - tail]])
        rows[sizes.max(axis=0) > np.minimum(2, lengths.max(axis=0) // 2)] = 0
        return rows

    def related(self, change: Change) -> Ints:
        """All pairs of words that the change turns one into the other."""
        before, old, new, after = change
        sought, put = before + old + after, before + new + after
        backwards = len(self._find(put)) < len(self._find(sought))  # the rarer letters are quicker
        sought, put = (put, sought) if backwards else (sought, put)
        at = self._find(sought)
        words = np.searchsorted(self._stops, at)
        wanted, (order, hashes) = self._replaced(words, at, len(sought), put), self._by_hash
        places = np.minimum(np.searchsorted(hashes, wanted), len(hashes) - 1)
        pairs = np.column_stack([words, order[places]])[hashes[places] == wanted]
        return np.asarray(pairs[:, ::-1] if backwards else pairs)

    def _shared(self, at: Ints, step: int, most: Ints) -> Ints:
        """How many letters agree from each pair of places on."""
        shared, going = np.zeros_like(most), np.flatnonzero(most)
        offset = 0
        while len(going):
            going = going[
                self._letters[at[0, going] + offset] == self._letters[at[1, going] + offset]
            ]
            offset += step
            shared[going] = abs(offset)
            going = going[most[going] > abs(offset)]
        return shared

    def _find(self, letters: str) -> Ints:
        """Where the letters stand, without overlaps."""
        if letters not in self._places:
            at: Ints
            if len(letters) == 1:
                at = np.flatnonzero(self._letters == ord(letters))
            else:
                at = self._find(letters[0])
                for i, letter in enumerate(letters[1:], 1):
                    at = at[self._letters[at + i] == ord(letter)]
                for i in np.flatnonzero(np.diff(at) < len(letters)).tolist():
                    if at[i + 1] - at[max(0, i - len(letters)) : i + 1].max() < len(letters):
                        at[i + 1] = -len(letters)  # too far back to overlap any other
                at = at[at >= 0]
            self._places[letters] = at
        return self._places[letters]

    def _replaced(self, words: Ints, at: Ints, size: int, put: str) -> Ints:
        """The hash of each word once `put` stands for so many letters at its place."""
        sums, scales = self._sums
        starts, stops = self._starts[words], self._stops[words]
        base = int(GOLDEN)
        middle = np.uint64(sum(ord(x) * base ** (i + 1) for i, x in enumerate(put)) % 2**64)
        shift = np.uint64(pow(base, len(put) - size, 2**64))
        kept = sums[at] - sums[starts] + (sums[stops] - sums[at + size]) * shift
        return np.asarray(kept * scales[words] + middle * self._powers[at - starts])

    @cached_property
    def _powers(self) -> Ints:
        return _powers(GOLDEN, len(self._letters) + 1)

    @cached_property
    def _sums(self) -> tuple[Ints, Ints]:
        """The hash of the list up to each place, and what moves each word's part to the start."""
        sums = np.zeros(len(self._powers), np.uint64)
        np.cumsum(self._letters * self._powers[1:], out=sums[1:])
        return sums, _powers(_INVERSE, len(self._letters))[self._starts]

    @cached_property
    def _hashes(self) -> Ints:
        sums, scales = self._sums
        return (sums[self._stops] - sums[self._starts]) * scales

    @cached_property
    def _by_hash(self) -> tuple[Ints, Ints]:
        order = np.argsort(self._hashes)
        return order, self._hashes[order]


@dataclass(frozen=True)
class Changes:
    """The changes that some pairs show: pair `pair[i]` shows the one in `letters[number[i]]`."""

    pair: Ints
    number: Ints
    letters: Ints

    @classmethod
    def of(cls, differences: Ints) -> "Changes":
        """Each difference anywhere, after the same letter, before it, and between the two."""
        shown = np.tile(differences[:, :1] > 0, len(_PLACINGS))
        # Letters that are only added or dropped need a place.
        shown[:, 0] = (differences[:, 1] > 0) & (differences[:, 3] > 0)
        keys = differences @ (_PLACINGS * _powers(GOLDEN, _PLACINGS.shape[1])).T
        pair, placing = np.nonzero(shown)
        distinct, number = np.unique(keys[shown], return_inverse=True)
        example = np.empty(len(distinct), np.int64)
        example[number] = np.arange(len(number))
        return cls(pair, number, differences[pair[example]] * _PLACINGS[placing[example]])

    @property
    def narrow(self) -> Bools:
        """Which change one letter between the same two, as in `colour` and `honour`."""
        before, _, old, _, new, after = self.letters.T
        return np.asarray((before > _SPACE) & (after > _SPACE) & (old == 0) & (new == 0))


def spelled(letters: Ints) -> Change:
    """A row of differences as text.

    >>> spelled(WordList(["colour", "color"]).differences(np.array([[0, 1]]))[0])
    ('o', 'u', '', 'r')
    """
    before, *changed, after = (chr(code) if code else "" for code in letters.tolist())
    return before, "".join(changed[:2]), "".join(changed[2:]), after


def _codes(text: str) -> Ints:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


def _powers(base: np.uint64, count: int) -> Ints:
    powers = np.full(count, base)
    powers[0] = 1
    return np.cumprod(powers, out=powers)
