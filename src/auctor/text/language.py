"""Language profiles: data files in `languages/`, loaded by ISO 639 code."""

import tomllib
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import regex

from auctor.errors import InputError

UNDETERMINED = "und"

_PROFILES = Path(__file__).parent / "languages"
_RUN = regex.compile(r"\S+")


@dataclass(frozen=True)
class Language:
    """What the tokeniser and the features know of a language. The defaults suit any other."""

    code: str
    name: str
    aliases: tuple[str, ...] = ()
    signature: tuple[str, ...] = ()
    alphabet: str = ""
    vowels: str = ""
    pronouns: tuple[str, ...] = ()
    abbreviations: tuple[str, ...] = ()
    spelling: tuple[tuple[str, str], ...] = ()
    elides: bool = False
    unsplit: tuple[str, ...] = ()
    question_marks: str = ""
    # These come from an analysis's settings, not from a profile.
    keeps_case: bool = False
    variants: tuple[tuple[str, str], ...] = ()
    stylo_mode: str = ""
    separator: str = ""

    def fold(self, text: str) -> str:
        """Lower-case the text and unify the letters on which editions differ.

        >>> get_language("la").fold("Vita")
        'uita'
        """
        if not self.keeps_case:
            # R lower-cases each letter without looking at its neighbours.
            text = (text.replace("Σ", "σ").replace("İ", "i") if self.stylo_mode else text).lower()
        for letter, replacement in self.spelling:
            text = text.replace(letter, replacement)
            if self.keeps_case and not self.stylo_mode:
                text = text.replace(letter.upper(), replacement.capitalize())
        return _RUN.sub(lambda word: self._standard(word[0]), text) if self.variants else text

    def _standard(self, word: str) -> str:
        whole, parts = self._variant_rules
        if word in whole:
            return whole[word]
        padded = f" {word} "
        for variant, standard in parts:
            padded = padded.replace(variant, standard)
        return padded.strip()

    @cached_property
    def _variant_rules(self) -> tuple[dict[str, str], list[list[str]]]:
        """Whole words, and parts of words with a space where they must touch the word's edge."""
        parts = [row for row in self.variants if "*" in row[0]]
        return dict(self.variants), [
            [f" {cell} ".replace(" *", "").replace("* ", "") for cell in row] for row in parts
        ]

    @property
    def word_rules(self) -> str:
        """How texts became words, as a sentence for a methods paragraph."""
        case = "Words kept their case" if self.keeps_case else "Words were lower-cased"
        cutting = "differences of spacing, quotation marks and dashes were removed"
        if self.separator:
            cutting = f"were split at the pattern {self.separator}"
        elif self.stylo_mode:
            cutting = f"were cut by the rules of stylo 0.7.7 in its mode {self.stylo_mode}"
        table = " A spelling table unified variant forms." if self.variants else ""
        return f"{case}, and {cutting}.{table}"

    def pronoun_list(self) -> frozenset[str]:
        """The pronouns, folded. A language without a list is an error."""
        if not self.pronouns:
            codes = ", ".join(language.code for language in profiles() if language.pronouns)
            raise InputError(
                f"There is no pronoun list for the language {self.name!r}. "
                f"Keep the pronouns, or name one of: {codes}."
            )
        return frozenset(map(self.fold, self.pronouns))


@cache
def profiles() -> tuple[Language, ...]:
    """Every language that has a profile."""
    return tuple(_read_profile(path) for path in sorted(_PROFILES.glob("*.toml")))


def get_language(code: str) -> Language:
    """The profile for an ISO 639 code or an English name; other codes get the default rules."""
    key = regex.split("[-_]", code.strip().lower())[0]
    for language in profiles():
        if key in (language.code, language.name.lower(), *language.aliases):
            return language
    if not regex.fullmatch("[a-z]{2,3}", key):
        codes = ", ".join(language.code for language in profiles())
        raise InputError(
            f"Unknown language {code!r}. Give a two- or three-letter ISO 639 code. "
            f"These have profiles: {codes}. stylo's modes, such as Latin.corr, need --preset stylo."
        )
    return Language(key, key)


def _read_profile(path: Path) -> Language:
    data = tomllib.loads(path.read_text(encoding="utf-8"))
    data["spelling"] = list(data.get("spelling", {}).items())
    data |= {key: tuple(value) for key, value in data.items() if isinstance(value, list)}
    return Language(code=path.stem, **data)
