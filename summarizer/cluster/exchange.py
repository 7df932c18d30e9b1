"""The folder through which a client and its workers pass values. The scheduler sees only names.

A file is written once and never changed, so a task that runs twice does no harm.
"""

import pickle
import shutil
import tempfile
import uuid
import weakref
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

import numpy as np
from filelock import FileLock

from summarizer.kernels.storage import writing_scratch

_LARGE = 1 << 20  # bytes of an array that has a file of its own, and is mapped
_PREFIX, _LOCK, _READY = "gistmap-", "in-use.lock", "ready"


@contextmanager
def shared_folder() -> Iterator[str]:
    """A temporary folder, locked while in use. Those that killed runs left are removed first."""
    for lock in Path(tempfile.gettempdir()).glob(f"{_PREFIX}*/{_LOCK}"):
        with suppress(OSError), FileLock(lock, blocking=False):
            if lock.with_name(_READY).exists():
                shutil.rmtree(lock.parent)
    with ExitStack() as stack:
        with writing_scratch():
            scratch = tempfile.TemporaryDirectory(prefix=_PREFIX, ignore_cleanup_errors=True)
            folder = Path(stack.enter_context(scratch))
            stack.enter_context(FileLock(folder / _LOCK))
            (folder / _READY).touch()  # until now, a free lock was no sign of a kill
        yield str(folder)


class Exchange:
    def __init__(self, folder: str, is_client: bool = True) -> None:
        self._folder, self._is_client = Path(folder), is_client
        self._names: dict[int, str] = {}
        """Of the client's arrays that have a file. It lasts as long as they do."""

    def put(self, value: Any) -> str:
        """A large array is written the first time only, and must not be changed afterwards."""
        name = uuid.uuid4().hex
        with writing_scratch(), (self._folder / name).open("wb") as file:
            _Pickler(file, self).dump(value)
        return name

    def get(self, name: str) -> Any:
        with writing_scratch(), (self._folder / name).open("rb") as file:
            return _Unpickler(file, self).load()

    def drop(self, name: str, key: int = 0) -> None:
        self._names.pop(key, None)
        with suppress(OSError):
            (self._folder / name).unlink()

    def name_of(self, array: np.ndarray) -> str:
        if not (name := self._names.get(id(array))):
            np.save(self._folder / (name := f"{uuid.uuid4().hex}.npy"), array)
            self._own(array, name)
        return name

    def mapped(self, name: str) -> np.ndarray:
        # Not read-only, for which every kernel would be compiled again.
        array = np.asarray(np.load(self._folder / name, "r+"))
        self._own(array, name)
        return array

    def _own(self, array: np.ndarray, name: str) -> None:
        if self._is_client:
            self._names[id(array)] = name
            weakref.finalize(array, self.drop, name, id(array))


class _Pickler(pickle.Pickler):
    def __init__(self, file: Any, exchange: Exchange) -> None:
        super().__init__(file, pickle.HIGHEST_PROTOCOL)
        self._exchange = exchange

    def persistent_id(self, value: Any) -> str | None:
        is_large = type(value) is np.ndarray and value.nbytes >= _LARGE
        return self._exchange.name_of(value) if is_large else None


class _Unpickler(pickle.Unpickler):
    def __init__(self, file: Any, exchange: Exchange) -> None:
        super().__init__(file)
        self._exchange = exchange

    def persistent_load(self, name: str) -> np.ndarray:
        return self._exchange.mapped(name)


def run_task(folder: str, name: str) -> str:
    """On a worker: from the name of a function and its argument to that of the outcome."""
    exchange = Exchange(folder, is_client=False)
    work, item = exchange.get(name)
    return exchange.put(work(item))
