"""Warnings that several analyses give about their texts."""

from collections.abc import Sequence

from auctor.arrays import evenly
from auctor.text.samples import Sample
from auctor.wording import listed

UNSPACED_NOTICE = "This script is written without spaces, so each character is counted as a word."


def files(samples: Sequence[Sample]) -> str:
    """The samples' files, for a message."""
    return listed(dict.fromkeys(sample.document.file_name for sample in samples), most=20)


def script_probes(texts: int) -> list[int]:
    """Which of so many texts are looked at for their script."""
    return evenly(texts, 20)


def unspaced_script(samples: Sequence[Sample]) -> list[str]:
    """Say so if characters stand in for words."""
    if not any(samples[i].tokens.counts_characters for i in script_probes(len(samples))):
        return []
    return [UNSPACED_NOTICE]


def too_few_features(asked: int | None, found: int) -> list[str]:
    """Say so if the texts have fewer features than were asked for."""
    if asked is None or found >= asked:
        return []
    return [f"{asked:,} features were asked for and only {found:,} exist, so {found:,} are used."]
