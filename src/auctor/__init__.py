"""Authorship analysis that says how far its answers can be trusted."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from auctor.errors import InputError as InputError
from auctor.version import __version__ as __version__

if TYPE_CHECKING:
    from auctor.analyses.attribute import attribute as attribute
    from auctor.analyses.check import check as check
    from auctor.analyses.compare import compare as compare
    from auctor.analyses.contrast import contrast as contrast
    from auctor.analyses.evaluate import evaluate as evaluate
    from auctor.analyses.explore import explore as explore
    from auctor.analyses.roll import roll as roll
    from auctor.analyses.segment import segment as segment
    from auctor.analyses.study import run as run
    from auctor.analyses.subsets import subsets as subsets
    from auctor.analyses.tables import distance_table as distance_table
    from auctor.analyses.tables import feature_table as feature_table
    from auctor.analyses.trained import load_model as load_model
    from auctor.analyses.trained import train as train
    from auctor.analyses.verify import verify as verify
    from auctor.corpus.corpus import Corpus as Corpus
    from auctor.corpus.document import Document as Document
    from auctor.corpus.loading import load as load
    from auctor.notices import Notice as Notice
    from auctor.text.tokens import tokenize as tokenize

# Imported on first use, so that `auctor --help` loads no numeric library.
_HOMES = {
    "Corpus": "corpus.corpus",
    "Document": "corpus.document",
    "Notice": "notices",
    "attribute": "analyses.attribute",
    "distance_table": "analyses.tables",
    "evaluate": "analyses.evaluate",
    "feature_table": "analyses.tables",
    "check": "analyses.check",
    "compare": "analyses.compare",
    "contrast": "analyses.contrast",
    "explore": "analyses.explore",
    "roll": "analyses.roll",
    "run": "analyses.study",
    "segment": "analyses.segment",
    "verify": "analyses.verify",
    "load_model": "analyses.trained",
    "train": "analyses.trained",
    "subsets": "analyses.subsets",
    "load": "corpus.loading",
    "tokenize": "text.tokens",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'auctor' has no attribute {name!r}")
    return getattr(import_module(f"auctor.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return [*_HOMES, "InputError", "__version__"]
