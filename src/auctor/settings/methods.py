"""A classifier with its features."""

from dataclasses import dataclass
from typing import Any

from auctor.errors import InputError
from auctor.settings.base import setting
from auctor.settings.classifiers import ClassifierSettings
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

_USED_BY = {
    "distance": ("delta", "knn"),
    "references": ("delta", "nsc", "knn", "svm", "bayes"),
    "z_scores_of_all": ("delta",),
    "nsc_threshold": ("nsc",),
    "knn_neighbours": ("knn",),
    **{f"svm_{name}": ("svm",) for name in ("kernel", "cost", "degree", "coef0", "gamma")},
}


@dataclass(frozen=True, kw_only=True)
class MethodSettings(ClassifierSettings, FeatureSettings):
    """A classifier with its features. What is left out takes the method's own value."""

    method: str = setting("default", "How texts are classified.", choices=METHODS)
    distance: str | None = setting(
        None,
        "The distance for delta (cosine-delta if absent) and for knn (argamon if absent).",
        choices=(*DISTANCES, *DISTANCE_ALIASES),
    )
    authors: tuple[str, ...] | None = setting(None, "Use only these authors, as in A,B,C.")

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.z_scores_of_all and self.preset != "stylo":
            raise InputError("z-scores of all texts are a convention of stylo. Add --preset stylo.")

    def unused_by(self, *methods: str) -> dict[str, Any]:
        """The changed settings that none of these methods reads, each with its default."""
        defaults = {name: getattr(MethodSettings, name) for name in _USED_BY}
        return {
            name: default
            for name, default in defaults.items()
            if getattr(self, name) != default and not set(methods) & set(_USED_BY[name])
        }

    def require_used_by(self, *methods: str) -> None:
        """Refuse a setting that would be ignored."""
        for name in self.unused_by(*methods):
            raise InputError(
                f"The method {' or '.join(methods)} uses no {name.replace('_', ' ')}. "
                f"Leave it out, or use the method {' or '.join(_USED_BY[name])}."
            )
