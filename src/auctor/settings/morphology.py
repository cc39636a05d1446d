"""Settings of morphological features and `pnn`."""

from dataclasses import dataclass

from auctor.settings.base import Checked


@dataclass(frozen=True, kw_only=True)
class MorphologySettings(Checked):
    """Settings of morphological features and `pnn`."""

    heading = "Morphology (pnn)"
