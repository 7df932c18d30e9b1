"""The `gistmap` command. Nothing heavy is imported until a command needs it."""

import atexit
import gc
import os
import signal
import sys
from collections.abc import Sequence
from typing import NoReturn

from summarizer.errors import GistmapError
from tui.commands.app import app
from tui.commands.arguments import parse
from tui.commands.documents import read, summarize
from tui.commands.evaluate import evaluate
from tui.commands.output import flush, note, prepare_streams
from tui.commands.topics import apply, compare, export, fit, name, update
from tui.startup import defer_unused_numpy

FAULT, BAD_INPUT, INTERRUPTED, BROKEN_PIPE = 1, 2, 130, 141
_COMMANDS = {
    command.__name__: command
    for command in (app, read, fit, summarize, compare, evaluate, apply, update, name, export)
}


def main() -> NoReturn:
    prepare_streams()
    # The library runs its own threads; those of BLAS would only spin beside them.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Registered first, so run last: it spares tearing down all that numba and scipy built, and a
    # second try at any output that could not be written.
    status = FAULT
    atexit.register(lambda: os._exit(status))
    sys.unraisablehook = _unraisable
    # Importing and reading make many objects and few cycles: frequent collections find nothing.
    gc.set_threshold(200_000)
    try:
        status = run(sys.argv[1:])
    except SystemExit as stop:
        status = FAULT if stop.code else 0
        raise
    except Exception as error:
        if sys.flags.dev_mode:
            raise
        note(f"A fault of gistmap's own: {error!r}. Set PYTHONDEVMODE=1 to see where it arose.")
    if status == INTERRUPTED:
        _end_by_interrupt()
    sys.exit(status)


def _end_by_interrupt() -> None:
    """A shell stops its script only for a child that the signal itself ended."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    signal.raise_signal(signal.SIGINT)


def _unraisable(event: "sys.UnraisableHookArgs") -> None:
    """Python would print and then drop a Ctrl-C that lands in one of the compiler's callbacks."""
    if event.exc_type is KeyboardInterrupt:
        _end_by_interrupt()
    sys.__unraisablehook__(event)


def run(arguments: Sequence[str]) -> int:
    """Carry out a command line and return its exit status."""
    try:
        if request := parse(arguments):
            if request.command != "app" or request.json:  # the app paints before numpy is imported
                defer_unused_numpy()
            _COMMANDS[request.command](request)
        flush()
    except GistmapError as error:
        note(str(error))
        return BAD_INPUT
    except MemoryError:
        note("Out of memory. Try fewer documents, a smaller --topics, or a machine with more.")
        return BAD_INPUT
    except BrokenPipeError:
        return BROKEN_PIPE
    except KeyboardInterrupt:
        note("Stopped.")
        return INTERRUPTED
    return 0
