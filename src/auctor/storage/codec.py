"""Values as JSON with their arrays set apart, and back."""

import math
from collections.abc import Callable
from dataclasses import fields
from typing import Any

import numpy as np
from numpy.typing import NDArray

from auctor.errors import InputError
from auctor.storage.tags import class_of, tag_of

Build = Callable[[dict[str, Any], dict[str, Any]], Any]
"""Makes an object from its node in the document and its decoded fields."""

_SEQUENCES: dict[str, Any] = {"tuple": tuple, "list": list, "frozenset": frozenset}


def encoded(content: object) -> tuple[Any, list[NDArray[Any]]]:
    """A document for JSON, and the arrays that it refers to by their places.

    The content may be made of numbers, strings, None, numeric arrays, tuples, lists, frozen sets,
    dictionaries and the dataclasses of `tags.CLASSES`. Anything else is an `InputError`.

    >>> encoded((1, np.zeros(2, "<f4")))[0]
    {'tuple': [1, {'array': 0, 'dtype': '<f4', 'shape': (2,)}]}
    """
    arrays: dict[int, tuple[int, NDArray[Any]]] = {}  # by identity, so a shared one is kept once

    def encode(value: Any) -> Any:
        if isinstance(value, np.generic):
            value = value.item()
        if isinstance(value, float) and not math.isfinite(value):
            return {"float": str(value)}
        if value is None or type(value) in (bool, int, float, str):
            return value
        if isinstance(value, np.ndarray) and value.dtype.kind in "biuf":
            number, _ = arrays.setdefault(id(value), (len(arrays), value))
            return {"array": number, "dtype": value.dtype.str, "shape": value.shape}
        if type(value).__name__ in _SEQUENCES:
            items = sorted(value) if isinstance(value, frozenset) else value
            return {type(value).__name__: list(map(encode, items))}
        if isinstance(value, dict):
            return {"dict": [list(map(encode, item)) for item in value.items()]}
        if tag := tag_of(value):
            names = (spec.name for spec in fields(value) if spec.init)
            return {"tag": tag, "fields": {name: encode(getattr(value, name)) for name in names}}
        raise InputError(
            f"A model that uses {value} cannot be saved, since the file holds no code."
        )

    return encode(content), [array for _, array in arrays.values()]


def _by_tag(node: dict[str, Any], values: dict[str, Any]) -> Any:
    return class_of(node["tag"])(**values)


def decoded(document: Any, read: Callable[[str], bytes], build: Build = _by_tag) -> Any:
    """The content that a document stands for.

    `read` gives an array's bytes by its number, and a migration gives its own `build`.
    """

    def decode(node: Any) -> Any:
        if not isinstance(node, dict):
            return node
        if "array" in node:
            data = bytearray(read(str(node["array"])))
            return np.frombuffer(data, np.dtype(node["dtype"])).reshape(node["shape"])
        if "fields" in node:
            return build(node, {name: decode(field) for name, field in node["fields"].items()})
        ((kind, items),) = node.items()
        if kind == "float":
            return float(items)
        if kind == "dict":
            return {decode(key): decode(item) for key, item in items}
        return _SEQUENCES[kind](map(decode, items))

    return decode(document)
