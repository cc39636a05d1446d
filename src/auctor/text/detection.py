"""Which language is this?"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import regex

from auctor.arrays import evenly
from auctor.corpus.document import Document
from auctor.errors import InputError
from auctor.settings.common import Settings
from auctor.text import stylo
from auctor.text.language import UNDETERMINED, Language, get_language, profiles
from auctor.text.word_files import read_spelling_table

_PASSAGES = 24
_PASSAGE_CHARACTERS = 600
_WORD = regex.compile(r"[\p{L}\p{M}]+")


def detect_language(texts: Sequence[str]) -> Language:
    """The language of passages taken evenly from the texts."""
    passages = []
    for text in (texts[i] for i in evenly(len(texts), _PASSAGES)):
        pieces = evenly(len(text) // _PASSAGE_CHARACTERS + 1, max(1, _PASSAGES // len(texts)))
        passages += [text[i * _PASSAGE_CHARACTERS : (i + 1) * _PASSAGE_CHARACTERS] for i in pieces]
    words = _WORD.findall(" ".join(passages).lower())
    if not words:
        return get_language(UNDETERMINED)
    # Loading the general model takes longer than counting 30 MB, so clear cases skip it.
    counts = Counter(words)
    signed = [language for language in profiles() if _bears_signature(counts, language)]
    if len(signed) == 1:
        return signed[0]
    import py3langid

    return get_language(py3langid.classify(" ".join(words))[0])


def language_of(documents: Sequence[Document], code: str | None = None) -> Language:
    """The language named by `code`, or else the one detected in the documents."""
    if code:
        return get_language(code)
    chosen = evenly(len(documents), _PASSAGES)
    return detect_language([documents[i].source.content.kept.strip() for i in chosen])


def language_for(documents: Sequence[Document], settings: Settings) -> Language:
    """The rules by which an analysis tokenises its documents."""
    if settings.preset and (mode := stylo.named_mode(settings.language or "")):
        language = stylo.mode_language(mode)
    else:
        language = language_of(documents, settings.language)
        language = stylo.as_in_stylo(language) if settings.preset else language
    if settings.keep_case:
        language = replace(language, keeps_case=True)
    if settings.splitting_rule:
        try:
            regex.compile(settings.splitting_rule)
        except regex.error as error:
            raise InputError(f"The splitting rule is no regular expression: {error}.") from error
        language = replace(language, separator=settings.splitting_rule)
    if settings.spelling_table:
        return replace(language, variants=read_spelling_table(settings.spelling_table, language))
    return language


def _bears_signature(counts: Counter[str], language: Language) -> bool:
    """Whether nearly all of a language's telltale words are common in the text."""
    least = counts.total() / 1000
    common = sum(counts[word] > least for word in language.signature)
    return common > 0.75 * len(language.signature)
