"""The file of a saved model: a zip of one JSON document and raw arrays. It holds no code.

Objects are written as their fields under a class name. Reading builds only auctor's own
dataclasses, so renaming one of them or a field needs a new `VERSION` and a migration here.
"""

import io
import json
import math
import zipfile
import zlib
from dataclasses import fields, is_dataclass
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import issparse

from auctor.errors import InputError
from auctor.features.base import dense

VERSION = 1
SUFFIX = ".auctor"
LARGEST_MODEL = 4 * 2**30

_INDEX = "auctor-model.json"
_LAYERS = ("analyses", "checks", "distances", "evaluation", "features", "models", "text")
_SEQUENCES: dict[str, Any] = {"tuple": tuple, "list": list, "frozenset": frozenset}


def is_model_file(path: Path) -> bool:
    """Whether a file is meant as a saved model, by its name or by what it holds."""
    if path.suffix.lower() == SUFFIX:
        return not path.is_dir()
    try:
        with zipfile.ZipFile(path) as archive:
            return _INDEX in archive.namelist()
    except (OSError, zipfile.BadZipFile):
        return False


def packed(model: object) -> bytes:
    """The file's bytes. The same model gives the same bytes."""
    arrays: dict[int, tuple[int, NDArray[Any]]] = {}
    index = json.dumps({"version": VERSION, "model": _encoded(model, arrays)}, allow_nan=False)
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        archive.writestr(zipfile.ZipInfo(_INDEX), index, zipfile.ZIP_DEFLATED, compresslevel=1)
        for number, array in arrays.values():
            # Fitted weights hardly shrink, and trying would take longer than fitting them.
            full = array.dtype.kind == "f" and 2 * np.count_nonzero(array) > array.size
            method = zipfile.ZIP_STORED if full else zipfile.ZIP_DEFLATED
            archive.writestr(zipfile.ZipInfo(str(number)), array.tobytes(), method, compresslevel=1)
    return out.getvalue()


def unpacked(path: Path) -> object:
    """What `packed` was given."""
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > LARGEST_MODEL:
                raise InputError(f"{path} unpacks to over the limit of {LARGEST_MODEL >> 30} GB.")
            index = json.loads(archive.read(_INDEX))
            if index["version"] > VERSION:
                raise InputError(f"{path} was saved by a later auctor. Upgrade to open it.")
            return _decoded(index["model"], archive)
    except InputError:
        raise
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror or error}.") from error
    except _DAMAGE as error:
        raise InputError(f"{path} is damaged, or is no auctor model. Train it again.") from error


_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, RuntimeError),
    *(ValueError, TypeError, LookupError, AttributeError, ImportError),
)


def _encoded(value: Any, arrays: dict[int, tuple[int, NDArray[Any]]]) -> Any:
    if isinstance(value, np.generic):
        value = value.item()
    if isinstance(value, float) and not math.isfinite(value):
        return {"float": str(value)}
    if value is None or type(value) in (bool, int, float, str):
        return value
    if issparse(value):
        value = dense(value)
    if isinstance(value, np.ndarray) and value.dtype.kind in "biuf":
        number, _ = arrays.setdefault(id(value), (len(arrays), value))
        return {"array": number, "dtype": value.dtype.str, "shape": value.shape}
    if type(value).__name__ in _SEQUENCES:
        items = sorted(value) if isinstance(value, frozenset) else value
        return {type(value).__name__: [_encoded(item, arrays) for item in items]}
    if isinstance(value, dict):
        return {"dict": [[_encoded(part, arrays) for part in item] for item in value.items()]}
    if is_dataclass(value):
        name = f"{type(value).__module__.removeprefix('auctor.')}.{type(value).__name__}"
        own = (spec.name for spec in fields(value) if spec.init)
        return {
            "class": name,
            "fields": {key: _encoded(getattr(value, key), arrays) for key in own},
        }
    raise InputError(f"A model that uses {value} cannot be saved, since the file holds no code.")


def _decoded(value: Any, archive: zipfile.ZipFile) -> Any:
    if not isinstance(value, dict):
        return value
    if "array" in value:
        content = bytearray(archive.read(str(value["array"])))
        return np.frombuffer(content, np.dtype(value["dtype"])).reshape(value["shape"])
    if "class" in value:
        own = {key: _decoded(field, archive) for key, field in value["fields"].items()}
        return _own_dataclass(value["class"])(**own)
    ((kind, content),) = value.items()
    if kind == "float":
        return float(content)
    if kind == "dict":
        return {_decoded(key, archive): _decoded(item, archive) for key, item in content}
    return _SEQUENCES[kind](_decoded(item, archive) for item in content)


def _own_dataclass(name: str) -> Any:
    module, _, class_name = name.rpartition(".")
    if module.partition(".")[0] not in _LAYERS:
        raise ValueError(name)
    found = getattr(import_module(f"auctor.{module}"), class_name)
    if "__dataclass_fields__" not in vars(found) or found.__module__ != f"auctor.{module}":
        raise ValueError(name)
    return found
