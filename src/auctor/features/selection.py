"""Which features of a ranked list are analysed."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from auctor.arrays import Bools, Ints


@dataclass(frozen=True)
class Selection:
    """The steps between ranking and analysis, in the order of the fields.

    `listed` replaces the ranking, and `cutoff` shortens it. Culling comes next. Then the `deleted`
    features go, and the list begins at rank `start`, counted from 1.

    >>> ranked, widespread = list("abcde"), np.array([True, True, False, True, True])
    >>> Selection(deleted=frozenset("a"), start=2).choose(ranked, widespread, 5).tolist()
    [3, 4]
    """

    listed: tuple[str, ...] = ()
    cutoff: int | None = None
    deleted: frozenset[str] = frozenset()
    start: int = 1

    @property
    def description(self) -> str:
        """What to add to a phrase that names the features."""
        source = " in the given list" if self.listed else ""
        deleted = ", after deleting pronouns or stop words" if self.deleted else ""
        return source + deleted + (f", from rank {self.start:,}" if self.start > 1 else "")

    def depth(self, most: int | None) -> int | None:
        """How far down the ranking `most` features may lie, if all are widespread."""
        return self.cutoff or (most and most + len(self.deleted) + self.start - 1)

    def choose(self, ranked: Sequence[str], widespread: Bools, most: int | None) -> Ints:
        """The places of the chosen features among the ranked ones."""
        places: Sequence[int] = range(len(ranked))
        if self.listed:
            place_of = {name: place for place, name in enumerate(ranked)}
            places = [place_of[name] for name in self.listed if name in place_of]
        kept = [i for i in places[: self.cutoff] if widespread[i] and ranked[i] not in self.deleted]
        return np.array(kept[self.start - 1 :][:most], np.int64)
