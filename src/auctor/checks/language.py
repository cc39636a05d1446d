"""Texts in another language than the rest."""

from collections.abc import Sequence

import numpy as np

from auctor.features.ngrams import Ngrams
from auctor.text.detection import detect_language
from auctor.text.samples import Sample

_COMMON_WORDS = 100
_OPENING_TOKENS = 20_000
_SUSPECT = 0.7
_HOPELESS = 0.1


def foreign(known: Sequence[Sample], others: Sequence[Sample]) -> dict[Sample, str]:
    """The known and other samples that are not in the known texts' language, with the reason.

    Neither sign is enough alone: identifiers often misname old or dialect texts, and lists or
    verse lack common words. So a text must be poor in the known texts' commonest words and be
    identified as another language, or else have next to none of those words.
    """
    samples = [*known, *others]
    openings = [
        Sample(s.document, s.tokens, s.start, min(s.stop, s.start + _OPENING_TOKENS))
        for s in samples
    ]
    vocabulary, _ = Ngrams(most=_COMMON_WORDS).fit(openings[: len(known)])
    coverage = vocabulary.count(openings).percentages().sum(axis=1)
    usual = float(np.median(coverage[: len(known)]))
    suspects = np.flatnonzero(coverage < _SUSPECT * usual).tolist()
    if not suspects:
        return {}
    # Detected afresh, since the user may have named a language that the identifier lacks.
    own = detect_language([sample.text for sample in openings[: len(known)]])
    reasons = {}
    for i in suspects:
        language = detect_language([samples[i].text])
        if language != own:
            reasons[samples[i]] = (
                f"its language seems to be {language.name}, and that of the known texts {own.name}"
            )
        elif coverage[i] < _HOPELESS * usual:
            reasons[samples[i]] = (
                "it has almost none of the known texts' commonest words, so it is in another "
                "language or is not running text"
            )
    return reasons
