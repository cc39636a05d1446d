"""Lets a result remember the call that made it, so that it can be written as a study."""

import inspect
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import wraps
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

from auctor.analyses.result import Call, Result
from auctor.analyses.stylo_folders import stylo_sets
from auctor.runtime import on_cluster

_Parameters = ParamSpec("_Parameters")
_Result = TypeVar("_Result", bound=Result)

OF_THE_MACHINE = ("jobs", "progress", "scheduler")
_TEXTS = ("Corpus", "Document", "PathLike", "TextsOrTable")


def recorded(analysis: Callable[_Parameters, _Result]) -> Callable[_Parameters, _Result]:
    """Decorate each public analysis. Its name must be the one that it has in `auctor`.

    The analysis also gains the keyword `scheduler`.
    """
    signature = inspect.signature(analysis)

    @wraps(analysis)
    def run(*positional: _Parameters.args, **named: _Parameters.kwargs) -> _Result:
        scheduler: Any = named.pop("scheduler", None)
        bound = signature.bind(*positional, **named)
        bound.apply_defaults()
        arguments: dict[str, Any] = {}
        for name in own_parameters(analysis):
            value = bound.arguments[name]  # a generator could be read only once
            arguments[name] = list(value) if isinstance(value, Iterator) else value
        sets, notes = stylo_sets({name: arguments[name] for name in corpus_parameters(analysis)})
        bound.arguments.update(arguments | sets)
        call = Call(analysis.__name__, arguments, Path.cwd())
        with on_cluster(scheduler):
            result = analysis(*bound.args, **bound.kwargs)
        provenance = replace(result.provenance, call=call)
        return replace(result, provenance=provenance, notices=(*notes, *result.notices))

    return run


def corpus_parameters(analysis: Callable[..., Any]) -> list[str]:
    """The parameters that take texts, as their annotations show."""
    return [
        name
        for name, parameter in own_parameters(analysis).items()
        if any(kind in str(parameter.annotation) for kind in _TEXTS)
    ]


def own_parameters(analysis: Callable[..., Any]) -> dict[str, inspect.Parameter]:
    """What an analysis takes beside its settings, and that bears on its result."""
    return {
        name: parameter
        for name, parameter in inspect.signature(analysis).parameters.items()
        if parameter.kind is not parameter.VAR_KEYWORD and name not in OF_THE_MACHINE
    }
