"""Counts of the commonest n-grams."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import TYPE_CHECKING

import numpy as np

from auctor.arrays import Floats, Ints, kernel
from auctor.errors import InputError, require_choice
from auctor.features.trie import Tally, Trie, symbols_of
from auctor.features.units import UNITS, UNMASKED_WORDS, Spelling, spell
from auctor.runtime import batches, parallel_map, thread_count
from auctor.text.samples import Sample

if TYPE_CHECKING:
    from scipy.sparse import csr_array

LONGEST_NGRAM = 20


@dataclass(frozen=True)
class Counts:
    """A sparse table, a row per sample. `totals` also counts n-grams that have no column."""

    values: Ints
    columns: Ints
    row_starts: Ints
    width: int
    totals: Ints

    def sparse(self, values: Floats | Ints | None = None) -> "csr_array":
        """The counts, or other values in their places, as a scipy matrix."""
        from scipy.sparse import csr_array

        data = self.values if values is None else values
        return csr_array((data, self.columns, self.row_starts), (len(self.totals), self.width))

    def percentages(self) -> Floats:
        """Each count as a percentage of all the n-grams in its sample."""
        table = np.zeros((len(self.totals), self.width))
        rows = np.repeat(np.arange(len(table)), np.diff(self.row_starts))
        table[rows, self.columns] = 100.0 * self.values / self.totals[rows]
        return table


@dataclass(frozen=True)
class Ngrams:
    """Which n-grams to count: the `most` commonest, of `shortest` to `longest` units.

    `word_list` holds the words to drop; for the unit `masked`, the words to leave unmasked, by
    default the commonest. `culling` is the percentage of samples in which a feature must occur.
    """

    unit: str = "words"
    shortest: int = 1
    longest: int = 1
    most: int | None = None
    culling: float = 0
    word_list: frozenset[str] = frozenset()

    def __post_init__(self) -> None:
        require_choice(self.unit, UNITS, "unit")
        if not 1 <= self.shortest <= self.longest <= LONGEST_NGRAM:
            raise InputError(f"The length of an n-gram must be from 1 to {LONGEST_NGRAM}.")

    @property
    def description(self) -> str:
        """A phrase for a methods paragraph."""
        lengths = "-".join(map(str, sorted({self.shortest, self.longest})))
        things = UNITS[self.unit].description
        if self.longest > 1:
            things = f"{lengths}-grams of {things}"
        culled = f" found in at least {self.culling:g}% of the samples" if self.culling else ""
        return f"the {self.most:,} commonest {things}{culled}" if self.most else things + culled

    def fit(self, samples: Sequence[Sample]) -> tuple["Vocabulary", Counts]:
        """Choose the n-grams from these samples, and count them there."""
        word_list = self.word_list
        if self.unit == "masked" and not word_list:
            word_list = frozenset(Ngrams(most=UNMASKED_WORDS).fit(samples)[0].names)
        spelling = _spelling(samples[0], self.unit, word_list, None)
        tries, runs = zip(*_count(self, samples, spelling, None), strict=True)
        renumbered = [np.arange(tries[0].size, dtype=np.int32), *map(tries[0].absorb, tries[1:])]
        pooled, spread = np.zeros((2, tries[0].size), np.int64)
        for run, nodes in zip(runs, renumbered, strict=True):
            _pool(run.columns, run.values, nodes, pooled, spread)
        pooled[100 * spread < self.culling * len(samples)] = 0
        chosen, alphabet, grams = self._commonest(pooled, tries[0], spelling.alphabet)
        if not len(chosen):
            raise InputError(
                f"The texts have none of {self.description}. "
                "Use longer texts, shorter n-grams or less culling."
            )
        columns = np.full(len(pooled), -1, np.int32)
        columns[chosen] = np.arange(len(chosen))
        counts = _joined(runs, [columns[nodes] for nodes in renumbered], len(chosen))
        return Vocabulary(self, word_list, alphabet, grams), counts

    def _commonest(
        self, pooled: Ints, trie: Trie, symbols: Sequence[str]
    ) -> tuple[Ints, tuple[str, ...], Ints]:
        """The chosen nodes, and their n-grams over a sorted alphabet. Ties go by code point."""
        cut = -self.most if self.most and self.most < len(pooled) else 0
        nodes = np.flatnonzero(pooled >= max(1, np.partition(pooled, cut)[cut]))
        grams = trie.grams(nodes, self.longest)
        in_use = np.zeros(len(symbols) + 1, bool)
        in_use[grams] = True
        used = sorted(np.flatnonzero(in_use[:-1]).tolist(), key=symbols.__getitem__)
        ranks = np.full(len(symbols) + 1, -1, np.int32)
        ranks[used] = np.arange(len(used))
        grams = ranks[grams]
        order = np.lexsort((*grams.T[::-1], -pooled[nodes]))[: self.most]
        return nodes[order], tuple(map(symbols.__getitem__, used)), grams[order]


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """Chosen n-grams, commonest first, as rows of indices into `alphabet`, padded with -1."""

    recipe: Ngrams
    word_list: frozenset[str] = field(repr=False)
    alphabet: tuple[str, ...] = field(repr=False)
    grams: Ints = field(repr=False)

    def name(self, column: int) -> str:
        return replace(self, grams=self.grams[[column]]).names[0]

    @property
    def names(self) -> list[str]:
        joiner = "" if UNITS[self.recipe.unit].by_character else " "
        return [
            joiner.join([self.alphabet[i] for i in gram if i >= 0]) for gram in self.grams.tolist()
        ]

    def count(self, samples: Sequence[Sample]) -> Counts:
        """Count the chosen n-grams in any samples."""
        trie, columns = self._lookup
        spelling = _spelling(samples[0], self.recipe.unit, self.word_list, self.alphabet)
        runs = [run for _, run in _count(self.recipe, samples, spelling, trie)]
        return _joined(runs, [columns] * len(runs), len(self.grams))

    def locate(self, sample: Sample, columns: Sequence[int]) -> list[Ints]:
        """For each column, the tokens of its occurrences: rows of (start, stop)."""
        spelling = _spelling(sample, self.recipe.unit, self.word_list, self.alphabet)
        symbols = symbols_of(sample.ids, spelling)
        tokens = np.repeat(
            np.arange(sample.start, sample.stop), np.diff(spelling.offsets)[sample.ids]
        )
        found: list[Ints] = []
        for padded in self.grams[list(columns)]:
            gram = padded[padded >= 0]
            starts = np.flatnonzero(symbols[: max(0, len(symbols) - len(gram) + 1)] == gram[0])
            for step in range(1, len(gram)):
                starts = starts[symbols[starts + step] == gram[step]]
            first = starts + (gram[0] == spelling.separator and len(gram) > 1)
            found.append(np.column_stack([tokens[first], tokens[starts + len(gram) - 1] + 1]))
        return found

    @cached_property
    def _lookup(self) -> tuple[Trie, Ints]:
        trie = Trie(len(self.alphabet) + 1)
        nodes = trie.add(self.grams)
        trie.frozen = True
        columns = np.full(trie.size, -1, np.int32)
        columns[nodes] = np.arange(len(nodes))
        return trie, columns


def _spelling(
    sample: Sample, unit: str, word_list: frozenset[str], alphabet: Sequence[str] | None
) -> Spelling:
    forms = UNITS[unit].rewrite(sample.tokens.lexicon, word_list)
    return spell(forms, UNITS[unit].by_character, alphabet)


def _count(
    recipe: Ngrams, samples: Sequence[Sample], spelling: Spelling, frozen: Trie | None
) -> list[tuple[Trie, Counts]]:
    """Count a run of samples on each thread, in a trie of its own unless one is given."""
    if any(sample.tokens.lexicon is not samples[0].tokens.lexicon for sample in samples):
        raise InputError("Samples that are counted together must be tokenised in one language.")
    runs = batches(samples, [sample.stop - sample.start for sample in samples], thread_count())
    return parallel_map(partial(_count_run, recipe, spelling, frozen), runs, "Counting")


def _count_run(
    recipe: Ngrams, spelling: Spelling, frozen: Trie | None, samples: Sequence[Sample]
) -> tuple[Trie, Counts]:
    trie, tally = frozen or Trie(len(spelling.alphabet) + 1), Tally()
    rows, totals = [], []
    for sample in samples:
        nodes = symbols = symbols_of(sample.ids, spelling)
        total = 0
        for length in range(1, recipe.longest + 1):
            if length > 1:
                nodes = trie.extend(nodes[:-1], symbols[length - 1 :])
            if length >= recipe.shortest:
                tally.add(nodes, trie.size)
                total += len(nodes)
        rows.append(tally.take())
        totals.append(total)
    columns, values = (np.concatenate(part) for part in zip(*rows, strict=True))
    row_starts = np.cumsum([0, *(len(nodes) for nodes, _ in rows)])
    return trie, Counts(values, columns, row_starts, trie.size, np.array(totals))


def _joined(runs: Sequence[Counts], columns: Sequence[Ints], width: int) -> Counts:
    """Stack the runs, moving each node to its column and dropping those that have none."""
    room = sum(len(run.values) for run in runs) + 1
    values, kept = np.empty(room, np.int32), np.empty(room, np.int32)
    totals = np.concatenate([run.totals for run in runs])
    row_starts = np.zeros(len(totals) + 1, np.int64)
    row = 0
    for run, moved in zip(runs, columns, strict=True):
        _move(run.values, run.columns, run.row_starts, moved, values, kept, row_starts[row:])
        row += len(run.totals)
    return Counts(values[: row_starts[-1]], kept[: row_starts[-1]], row_starts, width, totals)


@kernel
def _pool(nodes: Ints, counts: Ints, renumbered: Ints, pooled: Ints, spread: Ints) -> None:
    for i in range(len(nodes)):
        node = np.uint32(renumbered[np.uint32(nodes[i])])
        pooled[node] += counts[i]
        spread[node] += 1


@kernel
def _move(
    counts: Ints, nodes: Ints, starts: Ints, moved: Ints, values: Ints, columns: Ints, ends: Ints
) -> None:
    size = ends[0]
    for row in range(len(starts) - 1):
        for i in range(starts[row], starts[row + 1]):
            column = moved[np.uint32(nodes[i])]
            values[np.uint64(size)], columns[np.uint64(size)] = counts[np.uint64(i)], column
            size += column >= 0
        ends[row + 1] = size
