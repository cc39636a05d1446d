"""Which methods and features read each setting, so that none is given and then ignored."""

from collections.abc import Collection, Iterable
from typing import Any

from auctor.errors import InputError
from auctor.settings.base import Checked, feature_names
from auctor.settings.classifiers import CLASSIC

_NGRAMS = ("words", "chars", "masked", "default")
_FAMILIES = ("network", "letters", "recurrence", "complexity", "fcgr", "morphology", "typing")

_OWN_FEATURES = {
    "default": "default",
    "pnn": "morphology",
    "net-knn": "network",
    "ga-centroid": "letters+complexity+recurrence",
    "fcgr": "fcgr",
}


def _each(names: str, *readers: str) -> dict[str, tuple[str, ...]]:
    return dict.fromkeys(names.split(), readers)


_METHODS_OF = {
    **_each("distance", "delta", "knn"),
    **_each("references reference_words", *CLASSIC),
    **_each("z_scores_of_all", "delta"),
    **_each("nsc_threshold", "nsc"),
    **_each("knn_neighbours", "knn"),
    **_each("svm_kernel svm_cost svm_degree svm_coef0 svm_gamma", "svm"),
    **_each("spread pnn_pooling", "pnn"),
    **_each("blocks_per_text subset_search block_neighbours", "net-knn"),
    **_each("block_words network_stop_words", "net-knn"),
    **_each("ga_chunk_words ga_population ga_generations ga_patience ga_fitness", "ga-centroid"),
    **_each("fcgr_chunk_words fcgr_components fcgr_units fcgr_runs", "fcgr"),
}
_FEATURES_OF = {
    **_each("mfw", *_NGRAMS, "letters", "typing"),
    **_each("culling word_list start_at list_cutoff", *_NGRAMS, "morphology"),
    **_each("pronouns stop_words", *_NGRAMS, "morphology", "network"),
    **_each("block_words network_stop_words network_measures", "network"),
    **_each("letter_ngram", "letters", "recurrence"),
    **_each("recurrence_threshold recurrence_dimension", "recurrence"),
    **_each("recurrence_delay recurrence_line", "recurrence"),
    **_each("word_length_counts", "complexity"),
    **_each("fcgr_level fcgr_alphabet", "fcgr"),
    **_each("morphology function_words function_word_count tagger", "morphology"),
}


def unused(settings: Checked, methods: Collection[str] = ()) -> dict[str, Any]:
    """The changed settings that neither these methods nor the features read, with their defaults.

    >>> from auctor.settings.methods import MethodSettings
    >>> unused(MethodSettings(mfw=50, spread=0.3), ["pnn"])
    {'mfw': None}
    """
    features = set(_features(settings, methods))
    if features - {*_NGRAMS, *_FAMILIES}:  # the unknown name is the fault to report
        features = {*_NGRAMS, *_FAMILIES}
    names = _METHODS_OF | _FEATURES_OF
    if not methods:  # the analysis itself reads the distance
        del names["distance"]
    return {
        name: default
        for name, default in settings.changed(names).items()
        if not set(methods).intersection(_METHODS_OF.get(name, ()))
        and not features.intersection(_FEATURES_OF.get(name, ()))
    }


def require_used(settings: Checked, methods: Collection[str] = ()) -> None:
    """Refuse a setting that would be ignored. With no method, only features are measured."""
    for name in unused(settings, methods):
        features = "+".join(_features(settings, methods))
        subject = f"The method {' or '.join(methods)}" if methods else f"A table of {features}"
        if readers := [one for one in _FEATURES_OF.get(name, ()) if one != "default"]:
            remedy = f"use the features {' or '.join(readers)}"
            if methods and getattr(settings, "features", None):
                subject += f" on {features}"
        else:
            remedy = f"use the method {' or '.join(_METHODS_OF[name])}"
        raise InputError(f"{subject} uses no {name.replace('_', ' ')}. Leave it out, or {remedy}.")


def _features(settings: Checked, methods: Iterable[str]) -> list[str]:
    own = "+".join(_OWN_FEATURES.get(method, "words") for method in methods)
    names = feature_names(getattr(settings, "features", None) or own)
    return list(dict.fromkeys(name.partition(":")[0] for name in names))
