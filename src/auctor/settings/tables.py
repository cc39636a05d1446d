"""Which features are counted, and how texts are compared."""

from dataclasses import dataclass

from auctor.settings.base import setting
from auctor.settings.chaos import ChaosSettings
from auctor.settings.common import Settings
from auctor.settings.morphology import MorphologySettings
from auctor.settings.network import NetworkSettings
from auctor.settings.recurrence import RecurrenceSettings

DISTANCES = ("burrows", "cosine-delta")
DISTANCE_ALIASES = {"delta": "burrows", "wurzburg": "cosine-delta"}


@dataclass(frozen=True, kw_only=True)
class FeatureSettings(
    NetworkSettings, RecurrenceSettings, ChaosSettings, MorphologySettings, Settings
):
    """Which features describe a text. What is left out takes the analysis's or method's value."""

    heading = "Features"

    features: str | None = setting(
        None,
        "What to measure: words, words:N, chars:N, masked:N, network, recurrence, complexity, "
        "fcgr or morphology. Join several with +.",
    )
    mfw: int | None = setting(None, "How many of the commonest n-grams to keep.", least=1)
    culling: float = setting(
        0.0, "Keep n-grams found in at least this percentage of the samples.", least=0, most=100
    )
    pronouns: bool = setting(True, "Keep personal pronouns.")


@dataclass(frozen=True, kw_only=True)
class TableSettings(FeatureSettings):
    """A table of features: by default the 100 commonest words."""


@dataclass(frozen=True, kw_only=True)
class DistanceSettings(TableSettings):
    """Distances between texts."""

    distance: str = setting(
        "burrows", "The distance between two texts.", choices=(*DISTANCES, *DISTANCE_ALIASES)
    )
