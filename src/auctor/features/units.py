"""What an n-gram is made of: words, characters or masked words."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import count, repeat

import numpy as np

from auctor.arrays import Ints
from auctor.text.lexicon import Lexicon
from auctor.text.tokens import UNSPACED

MASK = "*"
UNMASKED_WORDS = 300


@dataclass(frozen=True)
class Unit:
    """Rewrites each form of a lexicon, given a word list, as one symbol or as characters.

    A form that is rewritten as the empty string is skipped.
    """

    rewrite: Callable[[Lexicon, frozenset[str]], list[str]]
    kind: str
    description: str
    by_character: bool = False


@dataclass(frozen=True)
class Spelling:
    """The symbols of form `i` are `flat[offsets[i]:offsets[i + 1]]`, numbered by `alphabet`."""

    alphabet: Sequence[str]
    offsets: Ints
    flat: Ints
    separator: int  # the symbol between tokens, which never ends a sample; or -1


def spell(forms: list[str], by_character: bool, alphabet: Sequence[str] | None) -> Spelling:
    """Number the symbols of the forms. Those outside a given alphabet share the next number."""
    lengths = np.fromiter(map(len if by_character else bool, forms), np.int64, len(forms))
    offsets = np.concatenate([[0], lengths.cumsum()])
    if by_character:
        text = "".join(forms)
        alphabet = list(set(text)) if alphabet is None else alphabet
        numbers = dict(zip(alphabet, count()))
        return Spelling(alphabet, offsets, _character_numbers(text, numbers), numbers.get(" ", -1))
    symbols = list(filter(None, forms))
    if alphabet is None:
        # A symbol's number is the place where it first stands; its repeats go unused.
        first: dict[str, int] = {}
        alphabet, found = symbols, map(first.setdefault, symbols, count())
    else:
        found = map(dict(zip(alphabet, count())).get, symbols, repeat(len(alphabet)))
    return Spelling(alphabet, offsets, np.fromiter(found, np.int32, len(symbols)), -1)


def _character_numbers(text: str, numbers: Mapping[str, int]) -> Ints:
    codes = np.frombuffer(text.encode("utf-32-le"), "<u4")
    known = [ord(character) for character in numbers]
    table = np.full(max([int(codes.max(initial=0)), *known]) + 1, len(numbers), np.int32)
    table[known] = np.arange(len(known))
    return table.take(codes)


def _words(lexicon: Lexicon, dropped: frozenset[str]) -> list[str]:
    words = lexicon.words()
    return ["" if word in dropped else word for word in words] if dropped else words


def _spaced(forms: list[str], lexicon: Lexicon) -> list[str]:
    if lexicon.language.stylo_mode:
        return [form and form + " " for form in forms]
    return [
        form + " " if form and (form.isascii() or not UNSPACED.match(form)) else form
        for form in forms
    ]


def _word_characters(lexicon: Lexicon, dropped: frozenset[str]) -> list[str]:
    return _spaced(_words(lexicon, dropped), lexicon)


def _tokens(lexicon: Lexicon, _: frozenset[str]) -> list[str]:
    return list(lexicon.folded)


def _token_characters(lexicon: Lexicon, _: frozenset[str]) -> list[str]:
    return _spaced(lexicon.folded, lexicon)


def _masked(lexicon: Lexicon, kept: frozenset[str]) -> list[str]:
    return [form if form in kept or not form[0].isalnum() else MASK for form in lexicon.folded]


UNITS = {
    "words": Unit(_words, "words", "words"),
    "chars": Unit(_word_characters, "letters", "characters", by_character=True),
    "tokens": Unit(_tokens, "words", "words and punctuation"),
    "token-chars": Unit(
        _token_characters, "letters", "characters with punctuation", by_character=True
    ),
    "masked": Unit(
        _masked,
        "pattern",
        f"words and punctuation with all but the {UNMASKED_WORDS} commonest words masked",
    ),
}
