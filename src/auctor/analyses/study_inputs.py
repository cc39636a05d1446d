"""The texts of a study: how they are written down, and found again."""

import hashlib
import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from auctor.analyses.ready_tables import as_ready_table
from auctor.analyses.result import Input
from auctor.corpus.corpus import Corpus
from auctor.corpus.document import Document
from auctor.corpus.loading import load
from auctor.errors import InputError, require_choice
from auctor.wording import listed

_DOCUMENT_KEYS = ("name", "path", "sha256", "author", "work", "metadata")

Locate = Callable[[Path], str]
"""Writes a path as the study file should have it."""


def described(given: Any, locate: Locate) -> Any:
    """A corpus argument as TOML: a path, a selection of texts, or a list of either."""
    if isinstance(given, str | os.PathLike):
        return locate(Path(given))
    if isinstance(given, Document):
        return {"texts": [_described_document(given, locate)]}
    if isinstance(given, Corpus):
        texts = [_described_document(document, locate) for document in given]
        return {"texts": texts} | ({"warnings": list(given.warnings)} if given.warnings else {})
    if as_ready_table(given):
        return {"texts": [{"name": "a table of frequencies"}]}
    return [described(part, locate) for part in given or ()]


def restored(entry: Any, folder: Path, argument: str) -> Any:
    """The inverse of `described`, for a study file in this folder."""
    if isinstance(entry, str):
        return existing(entry, folder)
    if isinstance(entry, list):
        return [restored(part, folder, argument) for part in entry]
    texts = entry.get("texts") if isinstance(entry, dict) else None
    if not isinstance(texts, list) or not all(map(_is_document, texts)):
        raise InputError(f"The input {argument} must be a path, a list, or a table of texts.")
    for key in entry:
        require_choice(key, ("texts", "warnings"), f"key of the input {argument}")
    if unsaved := [text["name"] for text in texts if "path" not in text]:
        raise InputError(
            f"The input {argument} was held in memory, not read from files: {listed(unsaved)}. "
            f"Give it again from Python, as in auctor.run(study, {argument}=...), or save it as "
            "files and repeat the analysis."
        )
    opened = cache(lambda path: _by_name_and_hash(load(existing(path, folder))))
    documents = [_restored_document(text, opened(text["path"])) for text in texts]
    return Corpus(documents, map(str, entry.get("warnings", ())))


def existing(written: str, folder: Path) -> Path:
    """A path of the study, which must still be there."""
    path = Path(os.path.normpath(folder / written))
    if not path.exists():
        raise InputError(f"The input {path} is missing. Restore it, or mend its path in the study.")
    return path


def fingerprints(inputs: Iterable[Input]) -> dict[str, dict[str, dict[str, str]]]:
    """Each text's hash and label, by role and name."""
    roles: dict[str, dict[str, dict[str, str]]] = {}
    for text in inputs:
        named, name = roles.setdefault(text.role, {}), text.name
        while name in named:
            name += "'"
        labels = {"author": text.author, "work": text.work}
        named[name] = {"sha256": text.sha256} | {k: v for k, v in labels.items() if v}
    return roles


def file_hash(path: Path) -> str:
    """The hash of a word list or the like; empty if it cannot be read."""
    try:
        return hashlib.sha256(path.read_bytes()).hexdigest()
    except OSError:
        return ""


def changes(before: Mapping[str, Any], now: Mapping[str, Any]) -> list[str]:
    """Warnings on how the texts differ from the recorded `fingerprints`."""
    old, new = (
        {(role, name): text for role, texts in roles.items() for name, text in texts.items()}
        for roles in (before, now)
    )
    differing = [key for key in old if key in new and old[key] != new[key]]
    edited = [key for key in differing if old[key].get("sha256") != new[key]["sha256"]]
    groups = {
        "changed": edited,
        "been relabelled": [key for key in differing if key not in edited],
        "gone": [key for key in old if key not in new],
        "been added": [key for key in new if key not in old],
    }
    return [changed(how, [name for _, name in keys]) for how, keys in groups.items() if keys]


def changed(how: str, names: list[str]) -> str:
    """One such warning."""
    return (
        f"Since the study was written, {listed(names, most=20)} "
        f"{'has' if len(names) == 1 else 'have'} {how}, so the result may differ."
    )


def _described_document(document: Document, locate: Locate) -> dict[str, Any]:
    entry = {
        "name": document.name,
        "path": document.path and locate(document.path),
        "sha256": document.sha256,
        "author": document.author,
        "work": document.work,
        "metadata": {str(key): str(value) for key, value in document.metadata.items()},
    }
    return {key: value for key, value in entry.items() if value}


def _is_document(text: Any) -> bool:
    return (
        isinstance(text, dict)
        and "name" in text
        and all(isinstance(v, dict if key == "metadata" else str) for key, v in text.items())
    )


def _by_name_and_hash(corpus: Corpus) -> dict[str | None, Document]:
    """A file's only text is also found under None."""
    if len(corpus) == 1:
        return {None: corpus[0]}
    return {key: document for document in corpus for key in (document.name, document.sha256)}


def _restored_document(text: dict[str, Any], held: Mapping[str | None, Document]) -> Document:
    for key in text:
        require_choice(key, _DOCUMENT_KEYS, "key of a text")
    found = held.get(text.get("sha256")) or held.get(text["name"]) or held.get(None)
    if found is None:
        raise InputError(f"{text['path']} no longer holds the text {text['name']}. Restore it.")
    return replace(
        found,
        name=text["name"],
        author=text.get("author"),
        work=text.get("work"),
        metadata=text.get("metadata", {}),
    )
