"""The spellings met in a language, each normalised once."""

import threading
import unicodedata
from weakref import WeakValueDictionary

import numpy as np
import regex

from auctor.arrays import Bools, Ints, with_room
from auctor.text import stylo
from auctor.text.language import Language
from auctor.text.scanner import APOSTROPHES, FIXED_FORMS, Scanner

_APOSTROPHE = regex.compile(f"[{APOSTROPHES}]")
# Joiners shape the letters on either side, so they stay inside a word; other invisibles go.
_INVISIBLE = regex.compile(
    r"(?V1)[[\p{Cf}\p{Variation_Selector}ـ]--[\u200c\u200d]](?<=[^\n].)|[\u200c\u200d]+(?=\n|$)"
)


class Lexicon:
    """Numbers the spellings of all texts in one language, so that their tokens can be compared.

    The numbers depend on the order of reading. No result may depend on them.
    """

    def __init__(self, language: Language) -> None:
        self.language = language
        self.cased = list(FIXED_FORMS)
        self.folded = list(FIXED_FORMS)
        self.is_word: Bools = np.zeros(len(FIXED_FORMS), bool)
        self._letters = stylo.letters(language) if language.stylo_mode else ""
        self._numbers: dict[str, int] = {}
        self._idle: list[tuple[Scanner, Ints, int]] = []
        self._lock = threading.Lock()

    def encode(self, text: str) -> tuple[Ints, Ints]:
        """The number and character offset of each token. Threads may call this together."""
        with self._lock:
            fixed = np.arange(len(FIXED_FORMS), dtype=np.int32)
            scanner, shared, seen = (
                self._idle.pop() if self._idle else (Scanner(self._letters), fixed, len(fixed))
            )
        numbers, starts, new = scanner.scan(text)
        if new:
            shared = with_room(shared, seen + len(new))
            shared[seen : seen + len(new)] = self._add(new)
        ids = shared.take(numbers, mode="wrap")
        self._idle.append((scanner, shared, seen + len(new)))
        return ids, starts

    def words(self) -> list[str]:
        """The folded form of each number, or an empty string where it is not a word."""
        return [
            form if word else ""
            for form, word in zip(self.folded, self.is_word.tolist(), strict=False)
        ]

    def _add(self, spellings: list[str]) -> list[int]:
        with self._lock:
            numbers, size = self._numbers, len(self.cased)
            if new := [spelling for spelling in spellings if spelling not in numbers]:
                numbers.update(zip(new, range(size, size + len(new)), strict=True))
                if self.language.stylo_mode:
                    cased, are_words = "\n".join(new), stylo.are_words(new, self.language)
                else:
                    cased, are_words = normalise("\n".join(new)), [one[0].isalpha() for one in new]
                self.is_word = with_room(self.is_word, size + len(new))
                self.is_word[size : size + len(new)] = are_words
                self.cased += cased.split("\n")
                self.folded += self.language.fold(cased).split("\n")
            return [numbers[spelling] for spelling in spellings]


def normalise(words: str) -> str:
    """One spelling for words, a line each, that differ only in how they were typed.

    >>> normalise("ﬁ\\u00adne\\ndon’t").split()
    ['fine', "don't"]
    """
    words = _APOSTROPHE.sub("'", words)
    return words if words.isascii() else unicodedata.normalize("NFKC", _INVISIBLE.sub("", words))


_lexicons: WeakValueDictionary[Language, Lexicon] = WeakValueDictionary()
_lexicons_lock = threading.Lock()


def lexicon_for(language: Language) -> Lexicon:
    """The language's lexicon, which lives as long as any tokens that use it."""
    with _lexicons_lock:
        return _lexicons.get(language) or _lexicons.setdefault(language, Lexicon(language))
