"""Labels that leak into the texts."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import accumulate

import regex

from auctor.text.language import Language
from auctor.text.lexicon import normalise
from auctor.text.samples import Sample

_OPENING_WORDS = 12
_LONG_ENOUGH = regex.compile(r"...|\p{Han}{2}")
_NAME_PART = regex.compile(r"\p{Lu}[\p{Ll}\p{M}]+|\p{Lu}+(?!\p{Ll})|[\p{L}\p{M}]+")


def opening_with(samples: Sequence[Sample], labels: Iterable[str]) -> list[Sample]:
    """The samples that have one of the labels, or its last name, among their first words."""
    if not samples:
        return []
    language = samples[0].tokens.lexicon.language
    names = frozenset().union(*(_names(label, language) for label in labels))
    return [sample for sample in samples if not names.isdisjoint(_opening(sample))]


def leaking(samples: Sequence[Sample]) -> list[Sample]:
    """The samples that open with their own author's name."""
    by_author = defaultdict(list)
    for sample in samples:
        by_author[sample.document.author or ""].append(sample)
    return [leak for author, own in by_author.items() for leak in opening_with(own, [author])]


def _names(label: str, language: Language) -> set[str]:
    parts = [language.fold(part) for part in _NAME_PART.findall(normalise(label))]
    return {name for name in ("".join(parts), *parts[-1:]) if _LONG_ENOUGH.match(name)}


def _opening(sample: Sample) -> list[str]:
    """The first words, and each two or three of them run together."""
    lexicon, ids = sample.tokens.lexicon, sample.ids[: 3 * _OPENING_WORDS]
    words = [lexicon.folded[i] for i in ids[lexicon.is_word[ids]][:_OPENING_WORDS].tolist()]
    return [name for i in range(len(words)) for name in accumulate(words[i : i + 3])]
