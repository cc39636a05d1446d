"""Passages that recur from file to file because they were added: disclaimers, signatures, licences.

Authors repeat themselves too. An addition differs in standing in a good share of an author's
files, at a file's edge or on lines of its own, and in being the lesser part of the file.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from auctor.arrays import Ints, kernel
from auctor.checks.overlap import (
    NOTABLE_WORDS,
    RUN_WORDS,
    SAME_TEXT_SHARE,
    Hashes,
    is_compared,
    run_hashes,
)
from auctor.corpus.document import Span
from auctor.text.samples import Sample

RECURRING = "a passage that recurs in other files"

_FEWEST_WORDS = 10  # at an edge and on lines of its own; doubled for each of these that fails
_SHARE_AT_EDGE = 0.1  # of some author's files
_SHARE_ANYWHERE = 0.5
_MANY_FILES = 3
_SLACK = 3  # words that may differ, such as a name or a month
_SIGNATURE_WORDS = 150
_MOST_OF_A_FILE = 0.8
_LINE_BREAK = re.compile(r"[\n\r\f\v\x85\u2028\u2029]")
_OPENING_SIGNS = re.compile(r"(?<=\s)[^\w\s]*$")

_NONE: Hashes = np.zeros(0, np.uint64)


@dataclass(frozen=True, eq=False)
class Boilerplate:
    """What the known texts teach about additions, as sorted hashes of runs of words.

    `recurring` has every run of the passages that recur among them. An author with few files
    cannot show what recurs, so `lone` has runs from anywhere in those files, and `lone_edges` from
    their starts and ends. Both are thinned.
    """

    recurring: Hashes = field(default_factory=_NONE.copy)
    lone: Hashes = field(default_factory=_NONE.copy)
    lone_edges: Hashes = field(default_factory=_NONE.copy)

    @classmethod
    def of(cls, known: Sequence[Sample]) -> "Boilerplate":
        """Learn from whole texts, in time and memory that are near linear in their words."""
        known = [text for text in known if text.word_count >= _FEWEST_WORDS]
        names = [text.document.author or "" for text in known]
        number = {name: i for i, name in enumerate(dict.fromkeys(names))}
        authors, files = np.array([number[name] for name in names], int), Counter(names)
        prints, lone, lone_edges = [], [], []
        for text, name in zip(known, names, strict=True):
            runs = run_hashes(text)
            prints.append(_distinct([_thinned(runs)]))
            if files[name] * _SHARE_ANYWHERE <= 1:
                lone.append(prints[-1])
            if files[name] * _SHARE_AT_EDGE <= 1:
                lone_edges += [_thinned(runs[:NOTABLE_WORDS]), _thinned(runs[-NOTABLE_WORDS:])]
        pooled = np.sort(np.concatenate([_NONE, *prints]))
        repeated = _RunSet(_distinct([pooled[1:][pooled[1:] == pooled[:-1]]]), thinned=True)
        return cls(_recurring(known, authors, repeated), _distinct(lone), _distinct(lone_edges))

    def in_known(self, text: Sample) -> list[Span]:
        """The passages of a whole text that recur among the known ones."""
        if not len(self.recurring):
            return []
        spans = _set_off(text, self._sets[0].stretches(run_hashes(text)))
        # A file that is nothing else is a copy, and is dealt with as one.
        whole = sum(last - first for first, last in spans) >= text.word_count - _SLACK
        return [] if whole else [_characters(text, *span) for span in spans]

    def in_questioned(self, text: Sample) -> list[Span]:
        """The passages that a whole text shares with a known one whose author has few others."""
        if not len(self.lone_edges):
            return []
        runs, words = run_hashes(text), text.word_count
        anywhere = self._sets[1].stretches(runs)
        near_edges = self._sets[2].stretches(runs)
        if any(_is_overlap(found, words) for found in (anywhere, near_edges)):
            return []
        found = [*anywhere, *(one for one in near_edges if one.at_start or one.at_end(words))]
        return [_characters(text, *span) for span in _set_off(text, found)]

    @cached_property
    def _sets(self) -> tuple["_RunSet", ...]:
        return (
            _RunSet(self.recurring, thinned=False),
            _RunSet(self.lone, thinned=True),
            _RunSet(self.lone_edges, thinned=True),
        )


@dataclass(frozen=True, slots=True)
class _Stretch:
    """Shared words: surely from `first` up to `last`, and at most from `low` up to `high`."""

    low: int
    first: int
    last: int
    high: int

    @property
    def words(self) -> int:
        return self.last - self.first

    @property
    def at_start(self) -> bool:
        return self.low <= _SLACK

    def at_end(self, words: int) -> bool:
        return self.high >= words - _SLACK


class _RunSet:
    """Sorted hashes, indexed by their highest bits."""

    def __init__(self, hashes: Hashes, *, thinned: bool) -> None:
        bits = max(16, len(hashes).bit_length())
        self._hashes, self._thinned, self._shift = hashes, thinned, np.uint64(64 - bits)
        sizes = np.bincount((hashes >> self._shift).astype(np.int64), minlength=1 << bits)
        self._buckets = np.concatenate([[0], sizes.cumsum()])

    def stretches(self, runs: Hashes) -> list[_Stretch]:
        """Where a text, given as its runs, has those of the set."""
        found = np.empty((len(runs) // RUN_WORDS + 1, 4), np.int64)
        count = _match(runs, self._hashes, self._buckets, self._shift, self._thinned, found)
        return [_Stretch(*row) for row in found[:count].tolist()] if count else []


def _recurring(known: Sequence[Sample], authors: Ints, repeated: _RunSet) -> Hashes:
    """Each file puts forward its shared passages, and those with enough files behind them pass."""
    starts: dict[int, Hashes] = {}
    ends: dict[int, Hashes] = {}
    small: dict[int, Hashes] = {}
    large: dict[int, Hashes] = {}
    for i, text in enumerate(known):
        runs, words = run_hashes(text), text.word_count
        if not (found := repeated.stretches(runs)):
            continue
        inner = [one for one in found if not one.at_start and not one.at_end(words)]
        if _is_overlap(inner, words) or _shared_words(found) > _MOST_OF_A_FILE * words:
            continue
        for one in found:
            own = runs[one.low : one.high - RUN_WORDS + 1]
            if _is_much(one.words, words):
                places = [large]
            else:
                places = [small] * (one.words < NOTABLE_WORDS)
                # A greeting or farewell that an author uses now and then is the author's own.
                if one.high - one.low >= 2 * _FEWEST_WORDS:
                    places += [starts] * one.at_start + [ends] * one.at_end(words)
            for place in places:
                place[i] = np.concatenate([place[i], own]) if i in place else own.copy()
    for i, own in small.items() if large else ():  # what is much of one file is little of another
        large[i] = np.concatenate([large[i], own]) if i in large else own
    return _distinct(
        [
            _backed(starts, authors, 2, _SHARE_AT_EDGE),
            _backed(ends, authors, 2, _SHARE_AT_EDGE),
            _backed(small, authors, 2, _SHARE_ANYWHERE),
            _backed(large, authors, _MANY_FILES, _SHARE_ANYWHERE),
        ]
    )


def _backed(runs_of: dict[int, Hashes], authors: Ints, fewest_files: int, share: float) -> Hashes:
    """The runs that enough files have, and such a share of some author's files."""
    if len(runs_of) < fewest_files:
        return _NONE
    files = np.array(sorted(runs_of, key=authors.__getitem__))
    own = [np.unique(runs_of[i]) for i in files.tolist()]
    runs, users = np.concatenate(own), authors[files].repeat(list(map(len, own)))
    order = runs.argsort(kind="stable")
    runs, users = runs[order], users[order]
    new_run = np.append(True, runs[1:] != runs[:-1])
    firsts = np.flatnonzero(new_run | np.append(True, users[1:] != users[:-1]))
    uses = np.diff(firsts, append=len(runs))
    run_numbers = new_run.cumsum() - 1
    widespread = np.bincount(run_numbers)[run_numbers[firsts]] >= fewest_files
    habitual = uses >= share * np.bincount(authors)[users[firsts]]
    return np.asarray(runs[firsts[widespread & habitual]], np.uint64)


def _shared_words(found: Sequence[_Stretch]) -> int:
    """Mere phrases do not count, since a long text shares many."""
    return sum(one.words for one in found if one.words >= 2 * _FEWEST_WORDS)


def _is_much(shared: int, words: int) -> bool:
    return shared >= words * (SAME_TEXT_SHARE if shared > _SIGNATURE_WORDS else 1 / 2)


def _is_overlap(found: Sequence[_Stretch], words: int) -> bool:
    """Whether so much is shared that it is a matter for `checks.overlap`."""
    shared = _shared_words(found)
    return shared >= NOTABLE_WORDS or _is_much(shared, words)


def _set_off(text: Sample, found: Sequence[_Stretch]) -> list[tuple[int, int]]:
    """The ranges of words that are long enough for where they stand."""
    words, ranges = text.word_count, []
    found = [one for one in found if one.words >= _FEWEST_WORDS]
    if not found:
        return []
    written, offsets = text.tokens.text, text.tokens.starts[text.tokens.word_positions]

    def opens_line(word: int) -> bool:
        return word in (0, words) or bool(
            _LINE_BREAK.search(written, offsets[word - 1], offsets[word])
        )

    for one in found:
        # The words next to a passage may agree by chance, so its lines can lie a little inside.
        first = next(filter(opens_line, range(one.low, one.first + _SLACK)), None)
        last = next(filter(opens_line, range(one.high, one.last - _SLACK, -1)), None)
        on_lines = (first is not None or one.at_start) and (last is not None or one.at_end(words))
        at_edge = one.at_start or one.at_end(words)
        if one.words >= _FEWEST_WORDS * (2 - on_lines) * (2 - at_edge):
            ranges.append((one.first if first is None else first, last or one.last))
    return ranges


def _characters(text: Sample, first: int, last: int) -> Span:
    """A range of words with the signs and numbers around it, up to its neighbours' lines."""
    written, positions, starts = text.tokens.text, text.tokens.word_positions, text.tokens.starts
    start, end = 0, len(written)
    if first:
        before, start = starts[positions[first - 1 : first + 1]].tolist()
        if line_end := _LINE_BREAK.search(written, before, start):
            start = line_end.end()
    if last < len(positions):
        before, end = starts[positions[last - 1 : last + 1]].tolist()
        if line_ends := list(_LINE_BREAK.finditer(written, before, end)):
            end = line_ends[-1].start()
        elif signs := _OPENING_SIGNS.search(written, before, end):
            end = signs.start()
    passage = written[start:end]
    return Span(end - len(passage.lstrip()), start + len(passage.rstrip()), RECURRING)


def _distinct(hashes: Sequence[Hashes]) -> Hashes:
    pooled = np.concatenate([_NONE, *hashes])
    pooled.sort()
    return pooled[: _drop_repeats(pooled)].copy()


def _thinned(runs: Hashes) -> Hashes:
    kept = runs.copy()
    return kept[: _thin(kept)]


@kernel
def _drop_repeats(hashes: Hashes) -> int:
    kept = min(1, len(hashes))
    for i in range(1, len(hashes)):
        hashes[kept] = hashes[i]
        kept += hashes[i] != hashes[kept - 1]
    return kept


@kernel
def _thin(runs: Hashes) -> int:
    """The outermost runs always stay, since a short signature may have no other."""
    kept = 0
    for i in range(len(runs)):
        runs[kept] = runs[i]
        kept += is_compared(runs[kept]) | (i == 0) | (i == len(runs) - 1)
    return kept


@kernel
def _match(
    runs: Hashes, hashes: Hashes, buckets: Ints, shift: np.uint64, thinned: bool, found: Ints
) -> int:
    """Fill `found` with the fields of each `_Stretch`, and say how many there are."""
    count, missed, unbroken = 0, -1, False
    for i in range(len(runs)):
        compared = not thinned or is_compared(runs[i])
        if not compared and 0 < i < len(runs) - 1:
            continue
        bucket, shared = np.int64(runs[i] >> shift), False
        for at in range(buckets[bucket], buckets[bucket + 1]):
            shared |= hashes[at] == runs[i]
        if shared:
            if not unbroken and not (count and missed < found[count - 1, 3] + _SLACK):
                found[count, 0], found[count, 1] = missed + 1, i
                count += 1
            found[count - 1, 2], found[count - 1, 3] = i + RUN_WORDS, len(runs) + RUN_WORDS - 1
            unbroken = True
        elif compared:
            if unbroken:
                found[count - 1, 3] = i + RUN_WORDS - 1
            missed, unbroken = i, False
    return count
