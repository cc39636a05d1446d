"""What every analysis takes."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, fields

from auctor.errors import InputError
from auctor.settings.base import setting
from auctor.settings.reading import ReadingSettings


@dataclass(frozen=True, kw_only=True)
class Settings(ReadingSettings):
    """What every analysis takes."""

    language: str | None = setting(
        None,
        "ISO 639 code of the texts' language, or with the preset a mode of stylo such as "
        "Latin.corr. Detected if absent.",
    )
    preset: str | None = setting(
        None, "Follow another tool's tokens and conventions.", choices=("stylo",)
    )
    keep_case: bool = setting(False, "Count words that differ in case as different words.")
    spelling_table: str | None = setting(
        None, "A file with a variant spelling and its standard form on each line."
    )
    splitting_rule: str | None = setting(
        None, "With the preset stylo: a regular expression for what separates words."
    )
    seed: int = setting(0, "Seed for anything drawn at random.", least=0, most=2**32 - 1)

    def __post_init__(self) -> None:
        for spec in fields(self):
            if isinstance(value := getattr(self, spec.name), os.PathLike):
                path = os.fspath(value)
                is_list = "tuple" in str(spec.type)
                object.__setattr__(self, spec.name, (os.path.abspath(path),) if is_list else path)  # noqa: PTH100
        super().__post_init__()
        if self.splitting_rule and not self.preset:
            raise InputError("A splitting rule replaces stylo's tokens. Add --preset stylo.")


def names_a_file(words: Sequence[str]) -> bool:
    """Whether a setting that takes either words or a file of them was given a file.

    >>> names_a_file(["wordlist.txt"]), names_a_file(["the"]), names_a_file(["the", "of"])
    (True, False, False)
    """
    return len(words) == 1 and bool(re.search(r"\w\.\w+$|[/\\]\w", words[0]))
