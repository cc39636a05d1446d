"""Each analysis's settings, shared by library and command line. Imports no numeric library."""

import math
import numbers
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from types import NoneType
from typing import Any, Self, TypeVar, cast, get_args, get_origin

from auctor.errors import InputError, require_choice

METHODS = ("default", "delta")
DISTANCES = ("burrows", "cosine-delta")
DISTANCE_ALIASES = {"delta": "burrows", "wurzburg": "cosine-delta"}

_Value = TypeVar("_Value")


def setting(
    default: _Value,
    explanation: str,
    *,
    choices: tuple[str, ...] = (),
    least: float = -math.inf,
    most: float = math.inf,
) -> _Value:
    """A field with the line that explains it, and the values it may take."""
    details = {"help": explanation, "choices": choices, "least": least, "most": most}
    return field(default=default, metadata=details)


@dataclass(frozen=True, kw_only=True)
class Settings:
    """What every analysis takes."""

    language: str | None = setting(None, "ISO 639 code of the texts' language. Detected if absent.")
    seed: int = setting(0, "Seed for anything drawn at random.", least=0, most=2**32 - 1)

    def __post_init__(self) -> None:
        for spec in fields(self):
            value = getattr(self, spec.name)
            if value is not None or NoneType not in get_args(spec.type):
                checked = _checked(spec.name, value, value_type(spec.type), spec.metadata)
                object.__setattr__(self, spec.name, checked)

    @classmethod
    def of(cls, options: Mapping[str, object]) -> Self:
        """Build settings from keys and values. An unknown one is refused."""
        for key in options:
            require_choice(key, [spec.name for spec in fields(cls)], "setting")
        return cls(**cast(Mapping[str, Any], options))


@dataclass(frozen=True, kw_only=True)
class TableSettings(Settings):
    """A table of feature frequencies."""

    features: str = setting("words", "What to count: words, words:N, chars:N or masked:N.")
    mfw: int = setting(100, "How many of the commonest features to keep.", least=1)
    culling: float = setting(
        0.0, "Keep features found in at least this percentage of the texts.", least=0, most=100
    )
    pronouns: bool = setting(True, "Keep personal pronouns.")


@dataclass(frozen=True, kw_only=True)
class DistanceSettings(TableSettings):
    """Distances between texts."""

    distance: str = setting(
        "burrows", "The distance between two texts.", choices=(*DISTANCES, *DISTANCE_ALIASES)
    )


@dataclass(frozen=True, kw_only=True)
class MethodSettings(Settings):
    """A classifier with its features. What is left out takes the method's own value."""

    method: str = setting("default", "How texts are classified.", choices=METHODS)
    features: str | None = setting(
        None, "Use these in place of the method's features: words, words:N, chars:N or masked:N."
    )
    mfw: int | None = setting(None, "How many of the commonest features to keep.", least=1)
    culling: float = setting(
        0.0, "Keep features found in at least this percentage of the samples.", least=0, most=100
    )
    distance: str | None = setting(
        None,
        "The distance for the method delta; cosine-delta if absent.",
        choices=(*DISTANCES, *DISTANCE_ALIASES),
    )
    authors: tuple[str, ...] | None = setting(None, "Use only these authors, as in A,B,C.")


@dataclass(frozen=True, kw_only=True)
class AttributeSettings(MethodSettings):
    """Who wrote this?"""

    questioned_label: str | None = setting(
        None, "Question the texts of the known corpus that have this label in place of an author."
    )
    closed_set: bool = setting(
        False, "Assume that the author is a candidate, and always name the best one."
    )
    prior_none: float = setting(
        0.2, "The chance, before reading, that no candidate is the author.", least=0.01, most=0.99
    )
    attribute_at: float = setting(
        0.9, "The probability at which a candidate is named.", least=0.5, most=1
    )
    none_at: float = setting(
        0.75, "The probability at which the verdict is 'none of these'.", least=0.5, most=1
    )
    min_words: int = setting(30, "Give no verdict on a text shorter than this.", least=10)


@dataclass(frozen=True, kw_only=True)
class EvaluateSettings(MethodSettings):
    """How often is a method right?"""

    folds: int = setting(
        20, "Number of folds. As many as there are works holds out one at a time.", least=2
    )


def value_type(annotation: Any) -> type:
    """A setting's type when it is not None."""
    kind = get_args(annotation)[0] if NoneType in get_args(annotation) else annotation
    return cast(type, get_origin(kind) or kind)


_KINDS: dict[type, tuple[Any, str]] = {
    bool: (bool, "true or false"),
    int: (numbers.Integral, "a whole number"),
    float: (numbers.Real, "a number"),
    str: (str, "text"),
    tuple: (tuple | list, "a list of names"),
}


def _checked(name: str, value: Any, kind: type, details: Mapping[str, Any]) -> object:
    if kind is tuple and isinstance(value, str):
        value = [part.strip() for part in value.split(",") if part.strip()]
    accepted, description = _KINDS[kind]
    if not isinstance(value, accepted) or (isinstance(value, bool) and kind is not bool):
        raise InputError(f"The setting {name} must be {description}, not {value!r}.")
    if details["choices"]:
        require_choice(value, details["choices"], name)
    least, most = details["least"], details["most"]
    if kind in (int, float) and not least <= value <= most:
        allowed = f"at least {least}" if most == math.inf else f"from {least} to {most}"
        raise InputError(f"The setting {name} must be {allowed}, not {value}.")
    return tuple(map(str, value)) if kind is tuple else kind(value)
