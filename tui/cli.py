"""The `gistmap` command. Nothing heavy is imported until a command needs it."""

import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from summarizer.errors import GistmapError
from tui.commands.arguments import parse
from tui.commands.output import note
from tui.commands.request import Request

BAD_INPUT, INTERRUPTED, BROKEN_PIPE = 2, 130, 141


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    sys.exit(run(sys.argv[1:]))


def run(arguments: Sequence[str]) -> int:
    """Carry out a command line and return its exit status."""
    try:
        _dispatch(parse(arguments))
        sys.stdout.flush()
    except GistmapError as error:
        note(str(error))
        return BAD_INPUT
    return 0


def _dispatch(request: Request) -> None:
    import_module(f"tui.commands.{request.command}").run(request)
