"""Exact n-gram counting.

An n-gram is a node, found in a hash table under the pair (node of its prefix, last symbol). The
table stores the pair itself, so two n-grams can never share a node. Symbols are the first nodes.
"""

from typing import Any

import numpy as np

from auctor.arrays import GOLDEN, Ints, inlined, kernel, with_room
from auctor.features.units import Spelling

_BLOCK = 1 << 14


class Trie:
    """Numbers n-grams over `symbols` symbols. A frozen trie ignores those it does not hold."""

    def __init__(self, symbols: int) -> None:
        self.symbols = symbols
        self.size = symbols
        self.frozen = False
        self._pairs: Ints = np.zeros(symbols, np.int64)  # prefix + 1 in the high half, symbol below
        self._slots: Ints = np.zeros((2, 2), np.int64)  # pair, node

    def __getstate__(self) -> dict[str, Any]:
        """A trie that is sent back only to be absorbed needs no hash table."""
        slots = self._slots if self.frozen else np.zeros((2, 2), np.int64)
        return vars(self) | {"_pairs": self._pairs[: self.size], "_slots": slots}

    def extend(self, nodes: Ints, symbols: Ints) -> Ints:
        """The nodes of n-grams made one symbol longer. -1 stands for one that is not held."""
        longer = np.empty(len(nodes), np.int32)
        for start in range(0, len(nodes), _BLOCK):
            block = slice(start, start + _BLOCK)
            if not self.frozen:
                self._reserve(len(longer[block]))
            self.size = _extend(
                self._slots,
                self._pairs,
                self.size,
                self.frozen,
                nodes[block],
                symbols[block],
                longer[block],
            )
        return longer

    def add(self, grams: Ints) -> Ints:
        """The nodes of n-grams given as rows of symbols, padded on the right with -1."""
        nodes = grams[:, 0].astype(np.int32)
        for column in grams.T[1:]:
            longer = column >= 0
            nodes[longer] = self.extend(nodes[longer], column[longer].astype(np.int32))
        return nodes

    def grams(self, nodes: Ints, longest: int) -> Ints:
        """The inverse of `add`."""
        grams = np.full((len(nodes), longest), -1, np.int32)
        _spell_out(self._pairs, self.symbols, nodes.astype(np.int32), grams)
        return grams

    def absorb(self, other: "Trie", symbols: Ints) -> Ints:
        """Add another trie's n-grams, given its symbols' numbers here. Returns its nodes' too."""
        self._reserve(other.size - other.symbols)
        nodes = np.zeros(other.size, np.int32)
        shared = min(len(symbols), other.symbols)
        nodes[:shared] = symbols[:shared]
        self.size = _absorb(self._slots, self._pairs, self.size, other._pairs, other.symbols, nodes)
        return nodes

    def _reserve(self, more: int) -> None:
        self._pairs = with_room(self._pairs, self.size + more)
        needed = 2 * (self.size - self.symbols + more)
        if needed > len(self._slots):
            self._slots = np.zeros((1 << needed.bit_length(), 2), np.int64)
            _rehash(self._slots, self._pairs, self.symbols, self.size)


class Tally:
    """Counts the nodes of one sample after another."""

    def __init__(self) -> None:
        self._counts: Ints = np.zeros(0, np.int32)
        self._met: Ints = np.zeros(1, np.int32)
        self._distinct = 0

    def add(self, nodes: Ints, trie_size: int) -> None:
        self._counts = with_room(self._counts, trie_size)
        self._met = with_room(self._met, trie_size + 1)
        self._distinct = _tally(nodes, self._counts, self._met, self._distinct)

    def add_spelled(self, ids: Ints, spelling: Spelling, trie_size: int) -> int:
        """Add the single symbols of some tokens, spelling each form once. Returns how many."""
        self.add(ids, max(trie_size, len(spelling.offsets)))
        forms, counts = self.take()
        self._distinct, total = _tally_spelled(
            forms, counts, spelling.offsets, spelling.flat, self._counts, self._met
        )
        return total

    def take(self) -> tuple[Ints, Ints]:
        """The nodes added since the last call, in order of first occurrence, and their counts."""
        nodes = self._met[: self._distinct].copy()
        counts = self._counts.take(nodes)
        self._counts[nodes] = 0
        self._distinct = 0
        return nodes, counts


def symbols_of(ids: Ints, spelling: Spelling) -> Ints:
    """The run of symbols that a run of tokens stands for."""
    symbols = np.empty(_spelled_length(ids, spelling.offsets), np.int32)
    _spell(ids, spelling.offsets, spelling.flat, symbols)
    return symbols[:-1] if len(symbols) and symbols[-1] == spelling.separator else symbols


@kernel
def _spelled_length(ids: Ints, offsets: Ints) -> int:
    length = 0
    for form in ids:
        length += offsets[np.uint32(form + 1)] - offsets[np.uint32(form)]
    return length


@kernel
def _spell(ids: Ints, offsets: Ints, flat: Ints, symbols: Ints) -> None:
    length = 0
    for form in ids:
        for source in range(offsets[np.uint32(form)], offsets[np.uint32(form + 1)]):
            symbols[np.uint64(length)] = flat[np.uint64(source)]
            length += 1


@inlined
def _pair(node: int, symbol: int) -> int:
    return int(np.int64(node + 1) << 32 | symbol)


@inlined
def _slot_of(slots: Ints, pair: int) -> np.uint64:
    """The slot that holds the pair, or the empty one where it belongs."""
    mask = np.uint64(len(slots) - 1)
    slot = (np.uint64(pair) * GOLDEN >> np.uint64(32)) & mask
    while slots[slot, 0] != pair and slots[slot, 0] != 0:
        slot = (slot + np.uint64(1)) & mask
    return slot


@kernel
def _extend(
    slots: Ints, pairs: Ints, size: int, frozen: bool, nodes: Ints, symbols: Ints, longer: Ints
) -> int:
    for i in range(len(nodes)):
        node = -1
        if nodes[i] >= 0:
            pair = _pair(nodes[i], symbols[i])
            slot = _slot_of(slots, pair)
            if slots[slot, 0]:
                node = slots[slot, 1]
            elif not frozen:
                slots[slot, 0], slots[slot, 1], pairs[size] = pair, size, pair
                node = size
                size += 1
        longer[i] = node
    return size


@kernel
def _rehash(slots: Ints, pairs: Ints, symbols: int, size: int) -> None:
    for node in range(symbols, size):
        slot = _slot_of(slots, pairs[node])
        slots[slot, 0], slots[slot, 1] = pairs[node], node


@kernel
def _absorb(slots: Ints, pairs: Ints, size: int, others: Ints, symbols: int, nodes: Ints) -> int:
    for other in range(symbols, len(nodes)):  # a prefix always precedes its extensions
        pair = _pair(nodes[(others[other] >> 32) - 1], nodes[others[other] & 0xFFFFFFFF])
        slot = _slot_of(slots, pair)
        if not slots[slot, 0]:
            slots[slot, 0], slots[slot, 1], pairs[size] = pair, size, pair
            size += 1
        nodes[other] = slots[slot, 1]
    return size


@kernel
def _spell_out(pairs: Ints, symbols: int, nodes: Ints, grams: Ints) -> None:
    for row in range(len(nodes)):
        last, node = 0, np.int64(nodes[row])
        while node >= symbols:
            last, node = last + 1, (pairs[node] >> 32) - 1
        grams[row, 0], node = node, np.int64(nodes[row])
        for column in range(last, 0, -1):
            grams[row, column], node = pairs[node] & 0xFFFFFFFF, (pairs[node] >> 32) - 1


@kernel
def _tally(nodes: Ints, counts: Ints, met: Ints, distinct: int) -> int:
    for node in nodes:
        if node >= 0:
            met[np.uint64(distinct)] = node
            distinct += counts[np.uint32(node)] == 0
            counts[np.uint32(node)] += 1
    return distinct


@kernel
def _tally_spelled(
    forms: Ints, times: Ints, offsets: Ints, flat: Ints, counts: Ints, met: Ints
) -> tuple[int, int]:
    distinct = total = 0
    for i, form in enumerate(forms):
        for source in range(offsets[form], offsets[form + 1]):
            met[distinct] = symbol = flat[source]
            distinct += counts[symbol] == 0
            counts[symbol] += times[i]
            total += times[i]
    return distinct, total
