"""Eighteen morphological categories, read from Universal Dependencies tags.

Chandrasekaran and Manimannan print seven of theirs, without definitions: nouns, introductory
words, intensifiers, pronouns, numerals, case markers and adverbs. The rest are this project's.
"""

from collections.abc import Mapping, Sequence

import numpy as np

from auctor.arrays import Bools, Ints
from auctor.corpus.document import Span

_PARTS = {
    "nouns": ("NOUN",),
    "proper_nouns": ("PROPN",),
    "pronouns": ("PRON",),
    "numerals": ("NUM",),
    "verbs": ("VERB",),
    "auxiliaries": ("AUX",),
    "adjectives": ("ADJ",),
    "adverbs": ("ADV",),
    "adpositions": ("ADP",),
    "determiners": ("DET",),
    "conjunctions": ("CCONJ", "SCONJ"),
    "particles": ("PART",),
}
CATEGORIES = (
    *_PARTS,
    "introductory",
    "intensifiers",
    "case_markers",
    "plurals",
    "participles",
    "negations",
)


def categorise(layers: Mapping[str, Sequence[Span]], sentence_starts: Ints) -> tuple[Ints, Bools]:
    """The offset of each tagged word, and a row that marks its categories."""
    words = layers["pos"]
    features = [span.label for span in layers.get("feats", ())] or [""] * len(words)
    kept = [i for i, word in enumerate(words) if word.label != "PUNCT"]
    offsets = np.array([words[i].start for i in kept], np.int64)
    parts = np.array([words[i].label for i in kept], str)
    features = [features[i] for i in kept]

    def having(*values: str) -> Bools:
        return np.array([any(value in own for value in values) for own in features], bool)

    opening = np.diff(sentence_starts.searchsorted(offsets, "right"), prepend=-1) > 0
    modified = np.append(np.isin(parts, ("ADJ", "ADV")) & ~opening, False)[1:]
    return offsets, np.column_stack(
        [
            *(np.isin(parts, tags) for tags in _PARTS.values()),
            opening & np.isin(parts, ("INTJ", "CCONJ", "ADV")),
            (parts == "ADV") & modified,
            having("Case=") & ~having("Case=Nom"),
            having("Number=Plur"),
            having("VerbForm=Part", "VerbForm=Conv"),
            having("Polarity=Neg", "PronType=Neg"),
        ]
    )
