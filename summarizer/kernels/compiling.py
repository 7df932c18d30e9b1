"""Compiling loops with numba, and caching them."""

import threading
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from typing import Any

import numba
from numba.core import caching, event
from numba.core.runtime import rtsys

from summarizer.progress import Progress, Step

_OPTIONS: dict[str, Any] = {
    "nogil": True,
    "error_model": "numpy",
    "no_cfunc_wrapper": True,  # half the time to compile
}


class _Cache(caching.FunctionCache):
    """Unlike Numba's own cache, it survives a full disk and does not load the whole compiler."""

    def load_overload(self, signature: Any, context: Any) -> Any:
        rtsys.initialize(context)  # all that compiled code needs, in a quarter of the time
        with suppress(OSError):
            return self._load_overload(signature, context)

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(OSError):
            super().save_overload(signature, compiled)


def kernel(function: Callable[..., Any]) -> Callable[..., Any]:
    """Compile a serial loop that frees the GIL, so that plain threads can run it side by side."""
    compiled: Any = numba.njit(function, **_OPTIONS)
    with suppress(RuntimeError):  # with no folder to write to, every run compiles
        compiled._cache = _Cache(function)
    return compiled


class _CompileNotice(event.Listener):
    """Numba tells a listener of every thread's compiles, also those of another job."""

    def __init__(self, progress: Progress) -> None:
        self._progress, self._thread = progress, threading.get_native_id()

    def on_start(self, started: event.Event) -> None:
        if threading.get_native_id() == self._thread:
            self._progress(Step("Compiling (first run only)"))

    def on_end(self, ended: event.Event) -> None:
        pass


def announcing_compiles(progress: Progress) -> AbstractContextManager[None]:
    """Report whenever this thread needs a kernel that is not in the cache."""
    return event.install_listener("numba:compile", _CompileNotice(progress))
