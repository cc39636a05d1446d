"""Typing habits: spacing, line breaks, quotes, capitals and emoji, exactly as they were typed.

Every other family ignores these, since they mostly show how a file was saved. They show the
writer only in texts that nobody has copied, edited or converted since.

>>> shape("Well ,I DON’T know!!  ok🙂")
'Aa ,A AA’A a!!  a🙂'
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import regex

from auctor.arrays import Floats
from auctor.features.base import Extractor
from auctor.features.ngrams import Counts
from auctor.settings.tables import FeatureSettings
from auctor.text.language import Language
from auctor.text.samples import Sample

CAUTION = (
    "Typing habits were used. They point to the writer only if every text is exactly as it was "
    "typed, on a like device; copying, editing or another keyboard changes them."
)

_LONGEST = 4
_RUNS = tuple(
    (regex.compile(pattern), symbol)
    for pattern, symbol in (
        (r"\r\n?", "\n"),
        (r"[\p{Ll}\p{Lo}\p{Lm}][\p{Ll}\p{Lo}\p{Lm}\p{M}]*", "a"),
        (r"[\p{Lu}\p{Lt}]\p{M}*", "A"),
        (r"AAA+", "AA"),
        (r"\p{N}+", "0"),
    )
)


def shape(text: str) -> str:
    """The text with each run of letters or digits reduced to its case."""
    for pattern, symbol in _RUNS:
        text = pattern.sub(symbol, text)
    return text.strip()


@dataclass(frozen=True)
class Typing:
    """The `most` commonest runs of up to four characters of the texts' shapes."""

    most: int = 2000

    @property
    def description(self) -> str:
        return f"the {self.most:,} commonest patterns of spacing, capitals and symbols as typed"

    def fit(self, samples: Sequence[Sample]) -> tuple["Habits", Counts]:
        tallies = list(map(_tally, samples))
        pooled: Counter[str] = Counter()
        for tally in tallies:
            pooled.update(tally)
        habits = Habits(tuple(sorted(pooled, key=lambda run: (-pooled[run], run))[: self.most]))
        return habits, habits.tabulate(tallies)


@dataclass(frozen=True)
class Habits(Extractor):
    runs: tuple[str, ...]

    @property
    def names(self) -> list[str]:
        return [run.replace("\n", "↵").replace(" ", "␣") for run in self.runs]

    def count(self, samples: Sequence[Sample]) -> Counts:
        return self.tabulate(list(map(_tally, samples)))

    def transform(self, samples: Sequence[Sample]) -> Floats:
        return self.count(samples).percentages()

    def tabulate(self, tallies: Sequence[Counter[str]]) -> Counts:
        column = {run: i for i, run in enumerate(self.runs)}
        rows = [[(n, column[run]) for run, n in one.items() if run in column] for one in tallies]
        cells = np.array([cell for row in rows for cell in row], np.int32).reshape(-1, 2)
        values, columns = np.ascontiguousarray(cells.T)
        totals = np.array([tally.total() for tally in tallies])
        return Counts(values, columns, np.cumsum([0, *map(len, rows)]), len(column), totals)


def _tally(sample: Sample) -> Counter[str]:
    tokens = sample.tokens
    first, last = tokens.offset(sample.start), tokens.offset(sample.stop)
    pieces = []
    for span in sorted(sample.document.excluded, key=lambda span: span.start):
        if span.end > first and span.start < last:
            pieces.append(tokens.text[first : span.start])
            first = span.end
    shapes = [shape(piece) for piece in (*pieces, tokens.text[first:last])]
    return Counter(
        one[i : i + n]
        for one in shapes
        for n in range(1, _LONGEST + 1)
        for i in range(len(one) - n + 1)
    )


@dataclass(frozen=True)
class TypingFrequencies:
    """Typing habits as a family of their own, in percent."""

    typing: Typing

    @property
    def description(self) -> str:
        return f"the relative frequencies of {self.typing.description}"

    def fit(self, samples: Sequence[Sample]) -> tuple[Habits, Floats]:
        habits, counts = self.typing.fit(samples)
        return habits, counts.percentages()


def family(settings: FeatureSettings, language: Language) -> TypingFrequencies:
    return TypingFrequencies(Typing(settings.mfw or 200))
