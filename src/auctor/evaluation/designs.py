"""Which texts an evaluation scores, and what is fitted for each of them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from auctor.arrays import Ints
from auctor.errors import InputError
from auctor.evaluation.works import Known, deal
from auctor.text.samples import Sample


@dataclass(frozen=True)
class Design:
    """The texts to score and, for each round, what is fitted and which of them it scores."""

    texts: Sequence[Sample]
    labels: Ints
    works: Ints
    rounds: list[tuple[Known, list[int]]]

    @classmethod
    def in_folds(cls, known: Known, folds: int, seed: int) -> "Design":
        """Every text whose author has another work, in folds that keep each work whole."""
        scored = np.flatnonzero(known.work_counts()[known.labels] > 1)
        if not len(scored):
            raise InputError(
                "No author has two different texts, so none can be held out. Add some."
            )
        dealt = deal(known.labels[scored], known.works[scored], folds, seed)
        rounds = []
        for fold in np.unique(dealt):
            members = np.flatnonzero(dealt == fold)
            kept = ~np.isin(known.works, known.works[scored[members]])
            rounds.append((known.where(kept), members.tolist()))
        texts = [known.texts[i] for i in scored]
        return cls(texts, known.labels[scored], known.works[scored], rounds)

    def too_short(self, words: int) -> list[Sample]:
        """The texts, scored or fitted, that have fewer words than this."""
        fitted = (text for known, _ in self.rounds for text in known.texts)
        return [text for text in dict.fromkeys([*self.texts, *fitted]) if text.word_count < words]

    def without(self, texts: Sequence[Sample]) -> "Design":
        """The same rounds, in which these texts are neither fitted nor scored."""
        if not (gone := set(texts)):
            return self
        kept = [i for i, text in enumerate(self.texts) if text not in gone]
        place = {i: place for place, i in enumerate(kept)}
        rounds = [
            (known.where(np.array([text not in gone for text in known.texts])), staying)
            for known, members in self.rounds
            if (staying := [place[i] for i in members if i in place])
        ]
        return Design([self.texts[i] for i in kept], self.labels[kept], self.works[kept], rounds)


def shuffled(known: Known, random: np.random.Generator) -> Known:
    """The same texts with the authors dealt anew among the works. A work keeps one author."""
    _, first, places = np.unique(known.works, return_index=True, return_inverse=True)
    return replace(known, labels=random.permutation(known.labels[first])[places])
