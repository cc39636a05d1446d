"""Where sentences end."""

from itertools import pairwise

import numpy as np
import regex

from auctor.text.samples import Sample

_TERMINAL = regex.compile(r"[\p{Sentence_Terminal}…]")
_CLOSING = regex.compile(r'["\p{Pe}]')


def sentences(sample: Sample) -> list[Sample]:
    """Cut a sample into sentences. Line breaks play no part, so wrapping changes nothing.

    A stop ends no sentence after an initial or an abbreviation, or before a lower-case word where
    most stops are followed by a capital.
    """
    lexicon, ids = sample.tokens.lexicon, sample.ids
    language = lexicon.language
    terminals = [
        number
        for number in np.unique(ids[~lexicon.is_word[ids]]).tolist()
        if _TERMINAL.match(lexicon.cased[number])
        or lexicon.cased[number] in language.question_marks
    ]
    abbreviations = set(map(language.fold, language.abbreviations))
    words = np.flatnonzero(lexicon.is_word[ids])
    edges = {0, len(ids)}
    is_terminal = np.isin(ids, terminals)
    stops = np.flatnonzero(is_terminal)
    # Lower case is no clue in editions of Greek or Latin that begin sentences with it.
    starts = ids[words[words.searchsorted(stops[stops < words.max(initial=0)])]].tolist()
    has_capitals = 2 * sum(lexicon.cased[i][0].isupper() for i in starts) >= len(starts)
    for stop in stops.tolist():
        following = int(words.searchsorted(stop))
        if following in (0, len(words)):
            continue
        before, after = (lexicon.cased[ids[i]] for i in words[following - 1 : following + 1])
        if has_capitals and after[0].islower():
            continue
        if lexicon.cased[ids[stop]] == ".":
            initial = (
                len(before) == 1 and before.isupper() and before.lower() not in language.pronouns
            )
            shortened = initial or language.fold(before) in abbreviations
            if shortened and words[following - 1] == stop - 1:
                continue
            if _inside_a_number(sample, stop):
                continue
        if (
            stop > max(words[following - 1], 0)
            and not is_terminal[stop + 1 : words[following]].any()
        ):
            edges.add(_past_closing_marks(sample, stop + 1))
    return [
        Sample(sample.document, sample.tokens, sample.start + first, sample.start + last)
        for first, last in pairwise(sorted(edges))
    ]


def _inside_a_number(sample: Sample, stop: int) -> bool:
    offset = sample.tokens.offset(sample.start + stop)
    return sample.tokens.text[offset - 1 : offset + 2].replace(".", "").isdigit() and (
        sample.tokens.text[offset + 1].isdigit()
    )


def _past_closing_marks(sample: Sample, token: int) -> int:
    """Quotes and brackets that touch the stop belong to its sentence."""
    tokens = sample.tokens
    while _CLOSING.match(tokens.lexicon.cased[sample.ids[token]]):
        if tokens.text[tokens.offset(sample.start + token) - 1].isspace():
            break
        token += 1
    return token
