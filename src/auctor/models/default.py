"""The default method: several n-gram views of 1,000-word chunks, and ridge regression."""

from dataclasses import replace

from auctor.errors import InputError
from auctor.features.base import Family
from auctor.features.families import Standardised, counts_ngrams, family_for
from auctor.features.frequencies import ngrams_for
from auctor.features.views import DEFAULT_VIEWS, Views
from auctor.models.base import Method
from auctor.models.ridge import Ridge
from auctor.settings.methods import MethodSettings
from auctor.text.language import Language
from auctor.text.samples import Chunks

_MOST_NGRAMS = 30_000


def method(settings: MethodSettings, language: Language) -> Method:
    return Method(_features(settings, language), Ridge(), Chunks(1000))


def _features(settings: MethodSettings, language: Language) -> Family:
    if settings.features:
        names = settings.features.split("+")
        if not all(map(counts_ngrams, names)):
            return Standardised(family_for(settings, language, mfw=1000))
        return Views(tuple(ngrams_for(name, settings, language, _MOST_NGRAMS) for name in names))
    plain = MethodSettings(mfw=settings.mfw, culling=settings.culling)
    if ngrams_for("words", settings, language, 1) != ngrams_for("words", plain, language, 1):
        raise InputError(
            "The default method reads every word, so it takes no word list and drops none. "
            "Name its features, as in --features words, or use another method."
        )
    return Views(
        tuple(
            replace(view, most=settings.mfw or view.most, culling=settings.culling)
            for view in DEFAULT_VIEWS
        )
    )
