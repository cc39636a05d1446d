"""Keeps texts and their tokens at hand: in memory up to a budget, and beyond it on disk.

What goes to disk is written to a temporary file that only this process can read, and that the
system removes when the process ends.
"""

import mmap
import os
import pickle
import tempfile
import threading
import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache, partial
from typing import Any, Generic, TypeVar

from auctor.errors import InputError

BUDGET = 160 * 2**20

_FILE_BYTES = 256 * 2**20  # a file lives as long as anything in it, so none may grow for ever
_RECENT = 12  # values of a file that stay in memory after they are read

_position = threading.Lock()  # on Windows, mapping a file moves the place at which it is written

_Value = TypeVar("_Value")


class _Shelf:
    """A temporary file that is only ever added to."""

    def __init__(self) -> None:
        self.size, self.process = 0, os.getpid()
        self._file = tempfile.TemporaryFile()  # noqa: SIM115 - closed by the next line
        weakref.finalize(self, self._file.close)
        # Bound to the file and not to the shelf, so that the shelf goes as soon as it is unused.
        self.read = lru_cache(_RECENT)(partial(_read, self._file.fileno()))

    def add(self, data: bytes) -> tuple[int, int]:
        start, self.size = self.size, self.size + len(data)
        with _position:
            self._file.seek(start)
            self._file.write(data)
            self._file.flush()
        return start, len(data)


def _read(descriptor: int, start: int, size: int) -> Any:
    """Mapped, since threads and forked processes would share the position of a plain read."""
    before = start % mmap.ALLOCATIONGRANULARITY
    with _position:
        pages = mmap.mmap(descriptor, before + size, access=mmap.ACCESS_READ, offset=start - before)
    with pages, memoryview(pages)[before:] as data:
        return pickle.loads(data)


class _Store:
    def __init__(self) -> None:
        self._lock, self._used = threading.Lock(), 0
        self._freed: list[int] = []  # the collector may run inside the lock, so it only appends
        self._shelf: weakref.ref[_Shelf] | None = None

    def admits(self, size: int) -> bool:
        with self._lock:
            while self._freed:
                self._used -= self._freed.pop()
            fits = self._used + size <= BUDGET
            self._used += size * fits
            return fits

    def release(self, size: int) -> None:
        self._freed.append(size)

    def shelve(self, data: bytes) -> tuple[_Shelf, int, int]:
        with self._lock:
            shelf = self._shelf() if self._shelf else None
            if not shelf or shelf.size > _FILE_BYTES or shelf.process != os.getpid():
                shelf = _Shelf()
                self._shelf = weakref.ref(shelf)
            return shelf, *shelf.add(data)


_store = _Store()
_passing: ContextVar[bool] = ContextVar("passing", default=False)


@contextmanager
def passing() -> Iterator[None]:
    """What is held inside will be dropped at once, so it stays in memory whatever the budget."""
    before = _passing.set(True)
    try:
        yield
    finally:
        _passing.reset(before)


class Held(Generic[_Value]):
    """A value of about `size` bytes, which must not be changed. Call it to get the value.

    >>> Held("Call me later.", size=14)()
    'Call me later.'
    """

    __slots__ = ("_place", "_release", "_size", "_value")

    def __init__(self, value: _Value, size: int) -> None:
        self._place: tuple[_Shelf, int, int] | None = None
        self._release, self._size = _store.release, 0
        if _passing.get():
            self._value = value
            return
        if _store.admits(size):
            self._value, self._size = value, size
            return
        try:
            self._place = _store.shelve(pickle.dumps(value, pickle.HIGHEST_PROTOCOL))
        except OSError as error:
            raise InputError(
                f"A corpus of this size is kept in a temporary file, which cannot be written: "
                f"{error.strerror}. Set TMPDIR to a folder with room for four times the texts."
            ) from error

    def __del__(self) -> None:
        self._release(self._size)

    def __reduce__(self) -> tuple[Any, ...]:
        return Held, (self(), self._place[2] if self._place else self._size)

    def __call__(self) -> _Value:
        if self._place is None:
            return self._value
        shelf, start, size = self._place
        value: _Value = shelf.read(start, size)
        return value
