"""Counts n-grams in one batch of samples after another, here or on a cluster."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import DTypeLike

from auctor.arrays import Floats, Ints, kernel
from auctor.features.trie import Tally, Trie, symbols_of
from auctor.features.units import Speller, Spelling
from auctor.text.language import Language
from auctor.text.numbering import Numbering
from auctor.text.samples import Sample

if TYPE_CHECKING:
    from scipy.sparse import csr_array

Draw = Callable[[Sample, int], Iterable[Ints]]
"""Given a sample and its number of n-grams, the places of those that go into each of its rows."""

_HEADROOM = 4  # for the symbols of texts that are yet to be read


@dataclass(frozen=True)
class Counts:
    """A sparse table, a row per sample. `totals` also counts n-grams that have no column."""

    values: Ints
    columns: Ints
    row_starts: Ints
    width: int
    totals: Ints

    def sparse(self) -> "csr_array":
        """The counts as a scipy matrix."""
        from scipy.sparse import csr_array

        return csr_array(
            (self.values, self.columns, self.row_starts), (len(self.totals), self.width)
        )

    def dense(self, dtype: DTypeLike = np.int64) -> Ints:
        """The counts as a full array, without importing scipy."""
        table = np.zeros((len(self.totals), self.width), dtype)
        table[self._rows(), self.columns] = self.values
        return table

    def percentages(self) -> Floats:
        """Each count as a percentage of all the n-grams in its sample."""
        table, rows = np.zeros((len(self.totals), self.width)), self._rows()
        table[rows, self.columns] = 100.0 * self.values / self.totals[rows]
        return table

    def _rows(self) -> Ints:
        return np.repeat(np.arange(len(self.totals)), np.diff(self.row_starts))


@dataclass(frozen=True)
class Batch:
    """Counts whose columns are nodes of a trie, with the names of that trie's symbols."""

    symbols: Numbering
    trie: Trie
    counts: Counts


class Counter:
    """Threads may count together. Each borrows a trie, which later batches go on filling."""

    def __init__(
        self,
        language: Language,
        unit: str,
        word_list: frozenset[str],
        lengths: range,
        draw: Draw | None = None,
    ) -> None:
        self._arguments = language, unit, word_list, lengths, draw
        self._speller = Speller(language, unit, word_list)
        self._lengths, self._draw = lengths, draw
        self._idle: list[tuple[Trie, Tally]] = []

    def __reduce__(self) -> tuple[type, tuple[Any, ...]]:
        return Counter, self._arguments  # another process has other numbers, so it starts afresh

    def __call__(self, samples: Sequence[Sample]) -> Batch:
        spelling, symbols = self._speller.spelling(), self._speller.symbols
        try:
            trie, tally = self._idle.pop()
        except IndexError:
            trie, tally = Trie(symbols.size + 1), Tally()
        if trie.symbols <= symbols.size:
            trie = Trie(_HEADROOM * symbols.size)
        counts = count_samples(samples, spelling, self._lengths, trie, tally, self._draw)
        self._idle.append((trie, tally))
        return Batch(symbols, trie, counts)


def merged(batches: Sequence[Batch]) -> tuple[Numbering, Trie, list[Ints]]:
    """All symbols and n-grams, matched by name, and for each batch where its nodes went."""
    symbols = batches[0].symbols
    renumbered: dict[Numbering, Ints] = {symbols: np.arange(symbols.size, dtype=np.int32)}
    for own in dict.fromkeys(batch.symbols for batch in batches):
        if own is not symbols:
            renumbered[own] = symbols.add(own.lines())
    tries = {batch.trie: batch.symbols for batch in batches}
    roomy = [trie for trie, own in tries.items() if own is symbols and trie.symbols > symbols.size]
    whole = max(roomy, key=lambda trie: trie.size) if roomy else Trie(symbols.size + 1)
    nodes = {
        trie: np.arange(trie.size, dtype=np.int32)
        if trie is whole
        else whole.absorb(trie, renumbered[own])
        for trie, own in tries.items()
    }
    return symbols, whole, [nodes[batch.trie] for batch in batches]


def count_samples(
    samples: Sequence[Sample],
    spelling: Spelling,
    lengths: range,
    trie: Trie,
    tally: Tally,
    draw: Draw | None = None,
) -> Counts:
    """A row for each sample, or for each bag drawn from it, with a column for each node."""
    rows, totals = [], []
    for sample in samples:
        if lengths.stop == 2 and not draw and spelling.separator < 0:
            totals.append(tally.add_spelled(sample.ids, spelling, trie.size))
            rows.append(tally.take())
            continue
        nodes = symbols = symbols_of(sample.ids, spelling)
        grams = []
        for length in range(1, lengths.stop):
            if length > 1:
                nodes = trie.extend(nodes[:-1], symbols[length - 1 :])
            if length in lengths:
                grams.append(nodes)
        bags: Iterable[list[Ints]] = [grams]
        if draw:
            nodes = np.concatenate(grams)
            bags = [[nodes[places]] for places in draw(sample, len(nodes))]
        for bag in bags:
            for nodes in bag:
                tally.add(nodes, trie.size)
            rows.append(tally.take())
            totals.append(sum(map(len, bag)))
    columns, values = (np.concatenate(part) for part in zip(*rows, strict=True))
    row_starts = np.cumsum([0, *(len(nodes) for nodes, _ in rows)])
    return Counts(values, columns, row_starts, trie.size, np.array(totals))


def joined(runs: Sequence[Counts], columns: Sequence[Ints], width: int) -> Counts:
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
