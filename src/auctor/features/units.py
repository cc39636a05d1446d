"""What an n-gram is made of: words, characters or masked words."""

import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import count, repeat

import numpy as np

from auctor.arrays import Ints, with_room
from auctor.text.language import Language
from auctor.text.lexicon import Forms, lexicon_for
from auctor.text.numbering import Numbering, as_lines
from auctor.text.tokens import UNSPACED

MASK = "*"
UNMASKED_WORDS = 300


@dataclass(frozen=True)
class Unit:
    """Rewrites each form of a lexicon, given a word list, as one symbol or as characters.

    A form that is rewritten as the empty string is skipped.
    """

    rewrite: Callable[[Forms, frozenset[str]], list[str]]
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


class Speller:
    """Spells a lexicon that is still growing. Each form is rewritten once."""

    def __init__(self, language: Language, unit: str, word_list: frozenset[str]) -> None:
        self.symbols = Numbering()
        self.symbols.add(as_lines([""]))  # what a skipped form is rewritten as
        self._lexicon, self._unit, self._word_list = lexicon_for(language), UNITS[unit], word_list
        self._forms, self._separator = 0, -1
        self._offsets: Ints = np.zeros(1, np.int64)
        self._flat: Ints = np.zeros(0, np.int32)
        self._lock = threading.Lock()

    def spelling(self) -> Spelling:
        """Every form so far, in the numbers of `symbols`."""
        with self._lock:
            if forms := self._unit.rewrite(self._lexicon.since(self._forms), self._word_list):
                ends, flat = self._spelled(forms)
                first, used = self._forms + 1, self._offsets[self._forms]
                self._offsets = with_room(self._offsets, first + len(forms))
                self._offsets[first : first + len(forms)] = used + ends
                self._flat = with_room(self._flat, used + len(flat))
                self._flat[used : used + len(flat)] = flat
                self._forms += len(forms)
            return Spelling((), self._offsets[: self._forms + 1], self._flat, self._separator)

    def _spelled(self, forms: list[str]) -> tuple[Ints, Ints]:
        if not self._unit.by_character:
            numbers = self.symbols.add(as_lines(forms))
            return (numbers > 0).cumsum(), numbers[numbers > 0]
        own = spell(forms, True, None)
        numbers = self.symbols.add(as_lines(list(own.alphabet)))
        if own.separator >= 0:
            self._separator = int(numbers[own.separator])
        return own.offsets[1:], numbers[own.flat]


def _character_numbers(text: str, numbers: Mapping[str, int]) -> Ints:
    codes = np.frombuffer(text.encode("utf-32-le"), "<u4")
    known = [ord(character) for character in numbers]
    table = np.full(max([int(codes.max(initial=0)), *known]) + 1, len(numbers), np.int32)
    table[known] = np.arange(len(known))
    return table.take(codes)


def _words(lexicon: Forms, dropped: frozenset[str]) -> list[str]:
    words = lexicon.words()
    return ["" if word in dropped else word for word in words] if dropped else words


def _spaced(forms: list[str], lexicon: Forms) -> list[str]:
    if lexicon.language.stylo_mode:
        return [form and form + " " for form in forms]
    return [
        form + " " if form and (form.isascii() or not UNSPACED.match(form)) else form
        for form in forms
    ]


def _word_characters(lexicon: Forms, dropped: frozenset[str]) -> list[str]:
    return _spaced(_words(lexicon, dropped), lexicon)


def _tokens(lexicon: Forms, _: frozenset[str]) -> list[str]:
    return list(lexicon.folded)


def _token_characters(lexicon: Forms, _: frozenset[str]) -> list[str]:
    return _spaced(lexicon.folded, lexicon)


def _masked(lexicon: Forms, kept: frozenset[str]) -> list[str]:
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
