"""A user's word lists and spelling tables."""

import re
from collections.abc import Sequence
from pathlib import Path

from auctor.corpus.plain import read_plain
from auctor.errors import InputError
from auctor.settings.common import names_a_file
from auctor.text.language import Language
from auctor.text.lexicon import normalise


def listed_words(given: Sequence[str]) -> list[str]:
    """The words themselves, or the lines of the file that they name."""
    return [line for _, line in _lines(given[0])] if names_a_file(given) else list(given)


def as_counted(words: Sequence[str], language: Language) -> list[str]:
    """Words spelled as the tokeniser spells them, each once and in the same order."""
    spelled = words if language.stylo_mode else map(normalise, words)
    return list(dict.fromkeys(map(language.fold, spelled)))


def read_spelling_table(file: str, language: Language) -> tuple[tuple[str, str], ...]:
    """Rows of a variant and its standard form. A star stands for the rest of the word."""
    rows: dict[str, str] = {}
    for number, line in _lines(file):
        cells = [as_counted([cell], language)[0] for cell in re.findall(r'[^\s,;="]+', line)]
        shapes = {re.sub(r"[^*]+", "a", cell) for cell in cells}
        if len(cells) != 2 or len(shapes) > 1 or not shapes <= {"a", "*a", "a*", "*a*"}:
            raise InputError(
                f"{file}, line {number}: write a variant and then its standard form, as in "
                "`onely only`. For part of a word, star both alike, as in `*ick *ic`."
            )
        if rows.setdefault(*cells) != cells[1]:
            raise InputError(f"{file}, line {number}: {cells[0]} has two standard forms. Keep one.")
    return tuple(rows.items())


def _lines(file: str) -> list[tuple[int, str]]:
    lines = enumerate(read_plain(Path(file).expanduser()).text.splitlines(), 1)
    # Spaces are kept, since they are part of a character n-gram.
    found = [(number, line) for number, line in lines if line.strip() and line[0] != "#"]
    if not found:
        raise InputError(f"{file} holds no word. Write one entry on each line.")
    return found


def stop_words(language: Language) -> frozenset[str]:
    """The language's words in the Stopwords ISO collection, as counted. It has none for some."""
    import stopwordsiso

    return frozenset(as_counted(sorted(stopwordsiso.stopwords(language.code)), language))
