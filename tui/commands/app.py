"""`gistmap [PATH...]`: the app or, with no terminal, what `fit` prints."""

import os
import sys

from summarizer.errors import SettingsError
from summarizer.settings import Settings
from tui.commands.arguments import Request
from tui.commands.topics import fit


def app(request: Request) -> None:
    if not request.json and _take_terminal(piped="-" in request.paths):
        from tui.running import run as run_app

        run_app(request.paths, Settings(**request.options), request.demo)
    elif request.paths or request.demo:
        fit(request)
    else:
        raise SettingsError(
            "The app needs a terminal (over SSH, use ssh -t). For a table, give a PATH or --demo; "
            "`gistmap --help` lists the commands."
        )


def _take_terminal(piped: bool) -> bool:
    """Textual reads keys from descriptor 0 and draws on 2: see that both are the terminal."""
    if not sys.stdout.isatty() or os.environ.get("TERM") == "dumb" or sys.stdin is None:
        return False
    if sys.stdin.isatty() == piped:
        return False  # a script with no keyboard, or `-` with nothing piped in
    if piped:
        try:
            keyboard = os.open("/dev/tty", os.O_RDWR)
        except OSError:
            return False
        sys.stdin = os.fdopen(os.dup(0))
        os.dup2(keyboard, 0)
        os.close(keyboard)
    if not sys.stderr.isatty():
        os.dup2(1, 2)
        vars(sys).update(stderr=sys.stdout, __stderr__=sys.stdout)
    return True
