"""Methods: named pairings of features with a classifier."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from auctor.errors import InputError
from auctor.features.base import Family
from auctor.features.frequencies import Frequencies, named_ngrams
from auctor.features.views import DEFAULT_VIEWS, Views
from auctor.models.base import Classifier
from auctor.models.delta import Delta
from auctor.models.ridge import Ridge
from auctor.settings import MethodSettings


@dataclass(frozen=True)
class Method:
    """With `chunk_words`, texts are cut into chunks, and a text scores the mean of its chunks."""

    features: Family
    classifier: Classifier
    chunk_words: int | None = None


def method_for(settings: MethodSettings) -> Method:
    """The method that the settings name, with their changes to it."""
    if settings.distance and settings.method != "delta":
        raise InputError(
            f"The method {settings.method} uses no distance. Leave it out, or use the method delta."
        )
    return _METHODS[settings.method](settings)


def _default(settings: MethodSettings) -> Method:
    views = [named_ngrams(settings.features, 30_000)] if settings.features else DEFAULT_VIEWS
    changed = (replace(v, most=settings.mfw or v.most, culling=settings.culling) for v in views)
    return Method(Views(tuple(changed)), Ridge(), chunk_words=1000)


def _delta(settings: MethodSettings) -> Method:
    ngrams = named_ngrams(settings.features or "words", settings.mfw or 1000, settings.culling)
    return Method(Frequencies(ngrams), Delta(settings.distance or "cosine-delta"))


_METHODS: dict[str, Callable[[MethodSettings], Method]] = {"default": _default, "delta": _delta}
