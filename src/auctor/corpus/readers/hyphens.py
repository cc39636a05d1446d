"""Words that a line or page break has cut in two."""

import re

import regex

CUT = "\ufffe"  # stands for the hyphen and the break after it, as in PDFium's text

_LETTERS = regex.compile(r"[\p{L}\p{M}]*")
_LONGEST_WORD = 40
_SHORTEST_PART = 3
_PUNCTUATION = re.compile(r"[!-,./:-@\[-`{-~«»–—‘’“”„…]")


def mended(text: str) -> str:
    """Join the halves, and keep the hyphen only where the rest of the text speaks for a compound.

    >>> mended("The rab\\ufffebit-hole, a rabbit\\ufffehole. A rabbit-hole.")
    'The rabbit-hole, a rabbit-hole. A rabbit-hole.'
    """
    if CUT not in text:
        return text
    vocabulary = _PUNCTUATION.sub(" ", " ".join(set(text.split())).lower())
    forms, words = set(vocabulary.split()), set(vocabulary.replace("-", " ").split())
    first, *rest = text.split(CUT)
    pieces = [first]
    for piece in rest:
        before = _leading(pieces[-1][-_LONGEST_WORD:][::-1])[::-1]
        after = _leading(piece)
        pieces += ["-" if _is_compound(before, after, forms, words) else "", piece]
    return "".join(pieces)


def _leading(text: str) -> str:
    found = _LETTERS.match(text)
    return found[0] if found else ""


def _is_compound(before: str, after: str, forms: set[str], words: set[str]) -> bool:
    if not (before and after) or (before[-1].islower() and after[0].isupper()):
        return True
    before, after = before.lower(), after.lower()
    if f"{before}-{after}" in forms or before + after in words:
        return before + after not in words
    return all(len(part) >= _SHORTEST_PART and part in words for part in (before, after))
