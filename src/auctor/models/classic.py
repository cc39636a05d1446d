"""What the classic classifiers share: a table of the commonest words, and how texts are cut."""

from dataclasses import dataclass
from typing import Self

from auctor.features.families import Standardised, counts_ngrams, family_for
from auctor.models.base import Classifier, Method
from auctor.settings.methods import MethodSettings
from auctor.text.language import Language
from auctor.text.samples import WHOLE_TEXTS, Chunks, Sample, Sampling, windows
from auctor.wording import counted

_STYLO_MFW = 100
_SAMPLE_WORDS = 2000


@dataclass(frozen=True)
class ExactSamples:
    """Consecutive samples of exactly `words` words. A shorter text is one sample."""

    words: int
    fewest_words: int = 1

    @property
    def description(self) -> str:
        return (
            f"Texts were cut into samples of {counted(self.words, 'word')}, leaving out what was "
            "left over at the end, and a text scored the mean of its samples."
        )

    def suited_to(self, known: object) -> Self:
        return self

    def cut(self, text: Sample) -> list[Sample]:
        return windows([text], self.words) if text.word_count > self.words else [text]


def classic_method(
    classifier: Classifier,
    settings: MethodSettings,
    language: Language,
    *,
    mfw: int = 300,
    references: str = "samples",
    one_scale: bool = False,
    calibration_folds: int = Method.calibration_folds,
) -> Method:
    """A classifier with the features and sampling of the settings. Keywords fill their gaps.

    With `one_scale`, features that are not all frequencies, and so differ in units, are z-scores.
    """
    stylo = settings.preset == "stylo"
    if stylo:
        mfw, references = _STYLO_MFW, "whole"
    sampling: Sampling = WHOLE_TEXTS
    if (settings.references or references) == "samples":
        words = settings.reference_words or _SAMPLE_WORDS
        sampling = ExactSamples(words) if stylo else Chunks(words)
    features = family_for(settings, language, mfw=mfw)
    if one_scale and not all(map(counts_ngrams, (settings.features or "words").split("+"))):
        features = Standardised(features)
    return Method(features, classifier, sampling, calibration_folds, level=not stylo)
