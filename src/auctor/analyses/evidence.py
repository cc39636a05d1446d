"""The features that decided between two authors, and passages that show them."""

from collections import defaultdict
from dataclasses import dataclass, replace

import numpy as np

from auctor.arrays import Floats, Ints, evenly
from auctor.evaluation.attributor import Attributor
from auctor.features.ngrams import Vocabulary
from auctor.features.units import UNITS
from auctor.text.samples import Sample

_FOR, _AGAINST = 12, 4
_SHORTLIST = 6  # times as many are looked at, since many n-grams only repeat one another
_PASSAGES = 2
_CONTEXT_TOKENS = 9


@dataclass(frozen=True)
class Passage:
    """A feature in its context."""

    source: str
    before: str
    match: str
    after: str


@dataclass(frozen=True)
class Clue:
    """`weight` is the feature's share of all the evidence, negative if it favours the rival."""

    feature: str
    kind: str
    weight: float
    rates: tuple[float, ...]  # per 1,000 words in the text, the best author and the rival
    passages: tuple[Passage, ...]


class Explainer:
    """Finds the clues behind one attributor's verdicts."""

    def __init__(self, attributor: Attributor) -> None:
        self._attributor = attributor
        self._known_rates: dict[Vocabulary, Floats] = {}

    def clues(self, text: Sample, best: int, rival: int) -> tuple[Clue, ...]:
        """The strongest features for the best author, then the strongest for the rival."""
        matrix, _ = self._attributor.features([text])
        weights = self._attributor.model.contributions(matrix, best, rival)
        if weights is None or not weights.any():
            return ()
        weights = weights / np.abs(weights).sum()
        clues = []
        for sign, most in ((1, _FOR), (-1, _AGAINST)):
            shortlist = np.argsort(-sign * weights, kind="stable")[: most * _SHORTLIST]
            columns = shortlist[sign * weights[shortlist] > 0].tolist()
            clues += self._distinct(text, columns, weights, (best, rival), most)
        return tuple(clues)

    def _distinct(
        self, text: Sample, columns: list[int], weights: Floats, authors: tuple[int, int], most: int
    ) -> list[Clue]:
        extractor = self._attributor.extractor
        ngrams = {column: found for column in columns if (found := extractor.ngram(column))}
        if not ngrams:
            names = extractor.names
            return [Clue(names[c], "measure", float(weights[c]), (), ()) for c in columns[:most]]
        places = _places(text, ngrams)
        clues: list[Clue] = []
        for column, (vocabulary, gram) in ngrams.items():
            known = self._rates(vocabulary)[list(authors), gram].tolist()
            clue = Clue(
                vocabulary.name(gram),
                UNITS[vocabulary.recipe.unit].kind,
                float(weights[column]),
                (1000 * len(places[column]) / text.word_count, *known),
                _passages(text, places[column]),
            )
            if len(clues) < most and not any(_repeats(clue, earlier) for earlier in clues):
                user = authors[int(np.argmax(known))]
                passages = clue.passages or self._known_passage(vocabulary, gram, user)
                clues.append(replace(clue, passages=passages))
        return clues

    def _rates(self, vocabulary: Vocabulary) -> Floats:
        """Each author's uses of each n-gram per 1,000 words of their training samples."""
        if vocabulary not in self._known_rates:
            samples, model = self._attributor.samples, self._attributor.model
            membership = np.eye(model.classes)[model.labels]
            words = np.array([sample.word_count for sample in samples]) @ membership
            uses = vocabulary.count(samples).sparse().T @ membership
            self._known_rates[vocabulary] = (1000 * uses / np.maximum(words, 1)).T
        return self._known_rates[vocabulary]

    def _known_passage(self, vocabulary: Vocabulary, gram: int, author: int) -> tuple[Passage, ...]:
        """For a feature that the text lacks, an example from the author who uses it."""
        rows = np.flatnonzero(self._attributor.model.labels == author)
        samples = [self._attributor.samples[rows[i]] for i in evenly(len(rows), 20)]
        alone = replace(vocabulary, grams=vocabulary.grams[[gram]])
        richest = samples[alone.count(samples).percentages().argmax()]
        return _passages(richest, alone.locate(richest, [0])[0])[:1]


def _places(text: Sample, ngrams: dict[int, tuple[Vocabulary, int]]) -> dict[int, Ints]:
    by_vocabulary = defaultdict(list)
    for column, (vocabulary, _) in ngrams.items():
        by_vocabulary[vocabulary].append(column)
    places: dict[int, Ints] = {}
    for vocabulary, columns in by_vocabulary.items():
        found = vocabulary.locate(text, [ngrams[column][1] for column in columns])
        places.update(zip(columns, found, strict=True))
    return places


def _repeats(clue: Clue, earlier: Clue) -> bool:
    """Whether two clues are one habit: the same word, or parts of it at about the same rates."""
    one, other = clue.feature.strip(), earlier.feature.strip()
    overlapping = one in other or other in one or one[1:] in other or one[:-1] in other
    return one == other or (overlapping and np.allclose(clue.rates, earlier.rates, 0.25, 0.1))


def _passages(sample: Sample, places: Ints) -> tuple[Passage, ...]:
    tokens, passages = sample.tokens, []
    for start, stop in places[evenly(len(places), _PASSAGES)].tolist():
        match = tokens.passage(start, stop)
        after = match[len(match.rstrip()) :] + tokens.passage(stop, stop + _CONTEXT_TOKENS)
        before = tokens.passage(start - _CONTEXT_TOKENS, start)
        passages.append(Passage(sample.document.name, before[-200:], match.rstrip(), after[:200]))
    return tuple(passages)
