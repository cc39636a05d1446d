"""Methods by name. Each is a pairing of features with a classifier."""

from importlib import import_module

from auctor.models.base import Method
from auctor.settings.methods import MethodSettings
from auctor.text.language import Language

# Each of these modules has `method(settings, language)`, and is imported only when it is named.
_MODULES = {
    "default": "default",
    "delta": "delta",
    "nsc": "nsc",
    "knn": "knn",
    "svm": "svm",
    "bayes": "bayes",
    "pnn": "pnn",
    "net-knn": "net_knn",
    "ga-centroid": "ga_centroid",
    "fcgr": "fcgr",
}


def method_for(settings: MethodSettings, language: Language) -> Method:
    """The method that the settings name, with their changes to it."""
    settings.require_used_by(settings.method)
    module = import_module(f"auctor.models.{_MODULES[settings.method]}")
    method: Method = module.method(settings, language)
    return method
