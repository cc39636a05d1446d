"""The changes of style in one text, found without any known author. Positions count slices."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise

import numpy as np

from auctor.arrays import Floats, Ints
from auctor.features.profile import MOST_BLOCKS, Profile
from auctor.models.change_point import Scan, p_value, strength
from auctor.runtime import parallel_map, steps

FEWEST_WORDS = 600

_SHORTEST_SIDE = 150
_SHORTEST_PART = 2000
_WHOLE_SHARE = 0.75  # of the significance level; the search in parts gets the rest
_LEVELS = 4
_ZOOM_SLICES = 500
_SAME_HAND = 0.6  # of the distance to a neighbour
_CURVE_POINTS = 60


@dataclass(frozen=True)
class Change:
    """The slice at which a change is likeliest, and the first and last at which it may lie."""

    at: int
    low: int
    high: int
    strength: float
    p_value: float


def likeliest(profile: Profile, start: int, stop: int) -> tuple[int, float]:
    """The place and strength of the likeliest change in a stretch, away from its ends."""
    edges, rows = profile.blocks(start, stop)
    margin = _margin(profile, edges)
    split = Scan(rows).best(margin, len(rows) - margin)
    return int(edges[split]), strength(rows, split)


def _margin(profile: Profile, edges: Ints) -> int:
    blocks = len(edges) - 1
    return max(blocks // 10, math.ceil(_SHORTEST_SIDE * blocks / profile.words(*edges[[0, -1]])))


def find_changes(profile: Profile, level: float) -> list[Change]:
    """Split at the most significant change, search both sides, then check each between its peers."""
    found: dict[int, float] = {}
    waiting = [(0, profile.slices)]
    while waiting:
        start, stop = waiting.pop()
        if profile.words(start, stop) >= FEWEST_WORDS:
            p, at = _search(profile, start, stop)
            if p <= level:
                found[at] = p
                waiting += [(start, at), (at, stop)]
    places = sorted(found)
    while places:
        edges = [0, *places, profile.slices]
        strengths = [_strength_at(profile, *edges[i : i + 3]) for i in range(len(places))]
        if p_value(min(strengths)) <= level:
            break
        del places[int(np.argmin(strengths))]
    changes: list[Change] = []
    for at, stop in pairwise([*places, profile.slices]):
        start = changes[-1].at if changes else 0
        leeway = min(at - start, stop - at) // 4
        change = locate(profile, (start, stop), (at - leeway, at + leeway))
        p = max(found[at], change.p_value)
        if p <= level:
            changes.append(Change(change.at, change.low, change.high, change.strength, p))
    return changes


def _search(profile: Profile, start: int, stop: int) -> tuple[float, int]:
    """An inserted passage shows only in a part that holds just one of its ends."""

    def tested(part: tuple[int, int, float]) -> tuple[float, int]:
        at, found = likeliest(profile, *part[:2])
        return p_value(found) / part[2], at

    return min(parallel_map(tested, list(_parts(profile, start, stop)), "Searching"))


def _parts(profile: Profile, start: int, stop: int) -> Iterator[tuple[int, int, float]]:
    """The stretch, its overlapping halves, its quarters..., each with its share of the level."""
    yield start, stop, _WHOLE_SHARE
    for level in range(1, _LEVELS + 1):
        if profile.words(start, stop) >= _SHORTEST_PART * 2**level:
            edges = np.linspace(start, stop, 2 ** (level + 1) + 1).astype(int).tolist()
            share = (1 - _WHOLE_SHARE) / 2**level / (len(edges) - 2)
            yield from ((a, b, share) for a, b in zip(edges, edges[2:], strict=False))


def _strength_at(profile: Profile, start: int, at: int, stop: int) -> float:
    edges, rows = profile.blocks(start, stop, [at])
    return strength(rows, int(edges.searchsorted(at)))


def locate(profile: Profile, stretch: tuple[int, int], zone: tuple[int, int]) -> Change:
    """The likeliest change within a zone of a stretch. A long stretch gets a second, closer look."""
    start, stop = stretch
    at, low, high = _placed(profile, start, stop, zone)
    close = max(start, low - _ZOOM_SLICES), min(stop, high + _ZOOM_SLICES)
    if 2 * (close[1] - close[0]) < stop - start:
        at, closer_low, closer_high = _placed(profile, *close, (low, high))
        if high - low <= 4 * math.ceil((stop - start) / MOST_BLOCKS):  # else the doubt is real
            low, high = closer_low, closer_high
    found = _strength_at(profile, start, at, stop)
    return Change(at, low, high, found, p_value(found))


def _placed(profile: Profile, start: int, stop: int, zone: tuple[int, int]) -> tuple[int, int, int]:
    edges, rows = profile.blocks(start, stop)
    first, last = np.clip(edges.searchsorted(zone), 1, len(rows) - 1).tolist()
    scan = Scan(rows)
    split = scan.best(first, last)
    low, high = scan.interval(split)
    return int(edges[split]), int(edges[low]), int(edges[high])


def strength_curve(profile: Profile) -> tuple[Ints, Floats]:
    """Words at which the whole text might be cut in two, and the strength of each cut."""
    edges, rows = profile.blocks(0, profile.slices)
    margin = _margin(profile, edges)
    splits = np.unique(np.linspace(margin, len(rows) - margin, _CURVE_POINTS).astype(int))
    return profile.edges[edges[splits]], np.array([strength(rows, split) for split in splits])


def group_stretches(profile: Profile, places: Sequence[int]) -> list[int]:
    """A group for each stretch, numbered from 0. Neighbours are never in one group.

    Stretches join when they are much nearer to each other than to their own neighbours.
    """
    stretches = list(pairwise([0, *places, profile.slices]))
    if len(stretches) < 3:
        return list(range(len(stretches)))
    distances = np.zeros((len(stretches), len(stretches)))
    for a, b in steps(list(combinations(range(len(stretches)), 2)), "Grouping"):
        distances[a, b] = distances[b, a] = profile.distance(stretches[a], stretches[b])
    gaps = np.diag(distances, 1)
    usual = np.minimum(np.append(gaps, np.inf), np.append(np.inf, gaps))
    ratios = distances / np.maximum(np.add.outer(usual, usual) / 2, 1e-9)
    ratios[np.abs(np.subtract.outer(*[range(len(stretches))] * 2)) == 1] = np.inf
    groups = [[i] for i in range(len(stretches))]
    while True:
        ratio, a, b = min(
            (ratios[np.ix_(groups[a], groups[b])].mean(), a, b)
            for a, b in combinations(range(len(groups)), 2)
        )
        if ratio > _SAME_HAND:
            break
        groups[a] += groups.pop(b)
    return [next(n for n, own in enumerate(groups) if i in own) for i in range(len(stretches))]
