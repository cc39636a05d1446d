"""The classic table: each n-gram as a percentage of all the n-grams in its sample."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from auctor.arrays import Floats
from auctor.errors import InputError
from auctor.features.base import Extractor
from auctor.features.ngrams import Ngrams, Vocabulary
from auctor.settings.tables import FeatureSettings
from auctor.text.language import Language
from auctor.text.samples import Sample


@dataclass(frozen=True)
class Frequencies:
    """Relative frequencies of the commonest n-grams."""

    ngrams: Ngrams

    @property
    def description(self) -> str:
        return f"the relative frequencies of {self.ngrams.description}"

    def fit(self, samples: Sequence[Sample]) -> tuple["FrequencyColumns", Floats]:
        vocabulary, counts = self.ngrams.fit(samples)
        return FrequencyColumns(vocabulary), counts.percentages()


@dataclass(frozen=True)
class FrequencyColumns(Extractor):
    vocabulary: Vocabulary

    @property
    def names(self) -> list[str]:
        return self.vocabulary.names

    def transform(self, samples: Sequence[Sample]) -> Floats:
        return self.vocabulary.count(samples).percentages()

    def ngram(self, column: int) -> tuple[Vocabulary, int]:
        return self.vocabulary, column


def ngrams_for(name: str, settings: FeatureSettings, language: Language, mfw: int) -> Ngrams:
    """The n-grams that a name such as `words`, `chars:4` or `masked:1-3` stands for."""
    match = re.fullmatch(r"(words|chars|masked)(?::(\d{1,3})(?:-(\d{1,3}))?)?", name.strip())
    if not match:
        raise InputError(
            f"Unknown features {name!r}. After the colon, give a length such as 3 or a range "
            "such as 2-4."
        )
    unit, shortest, longest = match.groups()
    dropped = frozenset() if settings.pronouns else language.pronoun_list()
    if dropped and unit == "masked":
        raise InputError("Masked n-grams keep every word's place, so no word can be dropped.")
    lengths = int(shortest or 1), int(longest or shortest or 1)
    return Ngrams(unit, *lengths, settings.mfw or mfw, settings.culling, dropped)
