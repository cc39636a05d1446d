"""The lines of a recurrence plot, counted exactly without drawing it.

Positions are sorted by the points that follow them, so that equal stretches form groups. Two
groups recur or fail to as a whole, which settles all their pairs in one step. Only pairs that
still recur after `_DEPTH` points are followed one by one. Memory is linear in the series.
"""

from dataclasses import dataclass

import numpy as np

from auctor.arrays import Floats, Ints, inlined, kernel

MOST_STEPS = 10_000_000_000

_DEPTH = 16
_FEW_PAIRS = 6  # are quicker to follow than to split into groups


@dataclass(frozen=True)
class Lines:
    """How many lines there are of each length, from 0. The main diagonal is not in `diagonal`."""

    diagonal: Ints
    vertical: Ints


class Trajectory:
    """A series embedded as points of `dimension` values, `delay` steps apart.

    >>> lines = Trajectory(np.array([1, 2, 1, 2, 5]), 1, 1).lines(0.5)
    >>> lines.diagonal.tolist(), lines.vertical.tolist()
    ([0, 0, 2], [0, 9])
    """

    def __init__(self, series: Floats | Ints, dimension: int, delay: int) -> None:
        self.size = size = len(series) - (dimension - 1) * delay
        values, ranks = np.unique(series, return_inverse=True)
        states = ranks[:size]
        for axis in range(1, dimension):
            pairs = states * len(values) + ranks[axis * delay :][:size]
            states = np.unique(pairs, return_inverse=True)[1]
        seen_at = np.empty(states.max() + 1, np.int64)
        seen_at[states] = np.arange(size)
        # A last state, near to no other, pads the series so that every line ends by itself.
        self._points = np.full((len(seen_at) + 1, dimension), np.nan)
        self._points[:-1] = series[seen_at[:, None] + delay * np.arange(dimension)]
        self._states = np.full(size + _DEPTH + 1, len(seen_at), np.int32)
        self._states[:size] = states
        self._order, self._starts = _sorted_positions(self._states, size, len(self._points))

    def plot(self, threshold: float, size: int) -> Floats:
        """The corner of the recurrence plot that holds the first `size` points."""
        points = self._points[self._states[: min(size, self.size)]]
        return np.asarray(((points[:, None] - points) ** 2).sum(axis=2) < threshold**2, np.float32)

    def lines(self, threshold: float) -> Lines | None:
        """The lines where points are nearer than the threshold, or None past `MOST_STEPS`."""
        reaching = np.zeros(_DEPTH + 2, np.int64)
        diagonal, vertical = np.zeros((2, self.size + _DEPTH + 1), np.int64)
        if not _count(
            *(self._points, self._states, self._order, self._starts, threshold**2, MOST_STEPS),
            *(reaching, diagonal, vertical),
        ):
            return None
        # A line of length n holds n - k + 1 stretches of k points: take second differences.
        reaching[-1] = reaching[-2] - diagonal.sum()
        diagonal[1:_DEPTH] = np.diff(reaching[1:], 2)
        return Lines(2 * np.trim_zeros(diagonal, "b"), np.trim_zeros(vertical, "b"))


@kernel
def _sorted_positions(states: Ints, size: int, kinds: int) -> tuple[Ints, Ints]:
    """Positions in order of their next `_DEPTH` states, and where each first state starts."""
    order, spare = np.empty(size, np.int32), np.empty(size, np.int32)
    starts = np.zeros(kinds + 2, np.int64)
    for position in range(size):
        order[position] = position
    for depth in range(_DEPTH - 1, -1, -1):
        for state in range(len(starts)):
            starts[state] = 0
        for position in range(size):
            starts[states[position + depth] + 2] += 1
        for state in range(1, len(starts)):
            starts[state] += starts[state - 1]
        for rank in range(size):
            slot = states[order[rank] + depth] + 1
            spare[starts[slot]] = order[rank]
            starts[slot] += 1
        order, spare = spare, order
    return order, starts


@inlined
def _near(points: Floats, one: int, other: int, limit: float) -> bool:
    squared = 0.0
    for axis in range(points.shape[1]):
        squared += (points[np.uint32(one), axis] - points[np.uint32(other), axis]) ** 2
    return squared < limit


@inlined
def _group_end(states: Ints, order: Ints, first: int, last: int, depth: int) -> int:
    """Where the positions stop having the first one's state at this depth."""
    state, stride = states[order[first] + depth], 1
    while first + stride < last and states[order[first + stride] + depth] == state:
        first, stride = first + stride, 2 * stride
    while stride > 1:
        stride //= 2
        if first + stride < last and states[order[first + stride] + depth] == state:
            first += stride
    return first + 1


@kernel
def _count(
    points: Floats,
    states: Ints,
    order: Ints,
    starts: Ints,
    limit: float,
    steps_left: int,
    reaching: Ints,
    diagonal: Ints,
    vertical: Ints,
) -> bool:
    """Visit each pair of near states. They are sorted by first value, so most are not tried."""
    kinds, lowest = len(points) - 1, 0
    stack, ends = np.empty((_DEPTH + 1, 6), np.int64), np.empty((_DEPTH, kinds + 2), np.int32)
    for one in range(kinds):
        while lowest < one and (points[one, 0] - points[lowest, 0]) ** 2 >= limit:
            lowest += 1
        for other in range(lowest, kinds):
            if other > one and (points[other, 0] - points[one, 0]) ** 2 >= limit:
                break
            steps_left -= 1
            if not _near(points, one, other, limit):
                continue
            for position in order[starts[other] : starts[other + 1]]:
                if not _near(points, one, states[position - 1], limit):
                    length = 1
                    while _near(points, one, states[position + length], limit):
                        length += 1
                    vertical[length] += starts[one + 1] - starts[one]
            steps_left -= 2 * (starts[other + 1] - starts[other])
            if one <= other:
                stack[1, 0], stack[1, 1] = starts[one], starts[one + 1]
                stack[1, 2], stack[1, 3] = starts[other], starts[other + 1]
                steps_left = _descend(
                    points, states, order, limit, steps_left, stack, ends, reaching, diagonal
                )
            if steps_left < 0:
                return False
    return True


@kernel
def _descend(
    points: Floats,
    states: Ints,
    order: Ints,
    limit: float,
    steps_left: int,
    stack: Ints,
    ends: Ints,
    reaching: Ints,
    diagonal: Ints,
) -> int:
    """Add to `reaching[k]` the pairs from the two groups in `stack[1]` that recur for k points.

    A row of the stack holds the part of the first group that is still to be split, the second
    group, the end of the first group's current subgroup, and the next subgroup of the second.
    """
    depth, fresh = 1, True
    while depth and steps_left >= 0:
        first, last = stack[depth, 0], stack[depth, 1]
        other_first, other_last = stack[depth, 2], stack[depth, 3]
        if fresh:
            fresh, pairs = False, (last - first) * (other_last - other_first)
            if first == other_first:
                pairs = (pairs - (last - first)) // 2
            reaching[depth] += pairs
            if pairs <= _FEW_PAIRS or depth == _DEPTH:
                steps_left -= 2 * pairs
                for i in range(first, last if steps_left >= 0 else first):
                    for j in range(max(other_first, i + 1), other_last):
                        one, other = order[i], order[j]
                        steps_left -= _follow(
                            points, states, one, other, depth, limit, reaching, diagonal
                        )
                depth -= 1
                continue
            edge, subgroup = other_first, 0
            ends[depth, 0] = edge
            while edge < other_last:
                edge, subgroup = _group_end(states, order, edge, other_last, depth), subgroup + 1
                ends[depth, subgroup] = edge
            stack[depth, 4], stack[depth, 5] = _group_end(states, order, first, last, depth), 0
        state, subgroup = states[order[first] + depth], stack[depth, 5]
        while ends[depth, subgroup] < other_last:
            edge, subgroup, steps_left = ends[depth, subgroup], subgroup + 1, steps_left - 1
            if edge >= first and _near(points, state, states[order[edge] + depth], limit):
                stack[depth, 5] = subgroup
                stack[depth + 1, 0], stack[depth + 1, 1] = first, stack[depth, 4]
                stack[depth + 1, 2], stack[depth + 1, 3] = edge, ends[depth, subgroup]
                depth, fresh = depth + 1, True
                break
        if not fresh:
            first = stack[depth, 0] = stack[depth, 4]
            if first == last:
                depth -= 1
            else:
                stack[depth, 4], stack[depth, 5] = _group_end(states, order, first, last, depth), 0
    return steps_left


@inlined
def _follow(
    points: Floats,
    states: Ints,
    one: int,
    other: int,
    depth: int,
    limit: float,
    reaching: Ints,
    diagonal: Ints,
) -> int:
    """Follow one pair on from `depth`; a long line only from its start. Gives the steps taken."""
    length = depth
    while length < _DEPTH and _near(points, states[one + length], states[other + length], limit):
        length += 1
        reaching[length] += 1
    if length == _DEPTH and not _near(points, states[one - 1], states[other - 1], limit):
        while _near(points, states[one + length], states[other + length], limit):
            length += 1
        diagonal[length] += 1
    return length - depth
