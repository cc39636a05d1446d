"""A classifier with its features."""

from dataclasses import dataclass

from auctor.settings.base import setting
from auctor.settings.tables import DISTANCE_ALIASES, DISTANCES, FeatureSettings

METHODS = (
    "default",
    "delta",
    "nsc",
    "knn",
    "svm",
    "bayes",
    "pnn",
    "net-knn",
    "ga-centroid",
    "fcgr",
)


@dataclass(frozen=True, kw_only=True)
class MethodSettings(FeatureSettings):
    """A classifier with its features. What is left out takes the method's own value."""

    method: str = setting("default", "How texts are classified.", choices=METHODS)
    distance: str | None = setting(
        None,
        "The distance for the method delta; cosine-delta if absent.",
        choices=(*DISTANCES, *DISTANCE_ALIASES),
    )
    authors: tuple[str, ...] | None = setting(None, "Use only these authors, as in A,B,C.")
