"""Which texts are read, and which parts of them."""

from dataclasses import dataclass

from auctor.settings.base import Checked


@dataclass(frozen=True, kw_only=True)
class ReadingSettings(Checked):
    """What `as_corpus` applies to the corpora of an analysis."""

    heading = "Reading the texts"
