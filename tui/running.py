"""The app as a process: taking the terminal, and giving it back however the end comes."""

import os
import signal
import sys
import threading
from contextlib import suppress
from typing import Any

import summarizer
from summarizer.errors import GistmapError
from summarizer.settings import Settings

_ENDINGS = ("SIGHUP", "SIGINT", "SIGTERM")
_RESTORING_SECONDS = 3.0  # a terminal that has gone never takes the last of the output


def run(paths: list[str], settings: Settings, demo: bool) -> None:
    # Textual reads this on import. An arrow's three bytes come in one packet, even over SSH.
    os.environ.setdefault("ESCDELAY", "15")
    from tui.app import Gistmap
    from tui.jobs import THREAD_NAME

    # Drawing gives up the interpreter often, and waits this long each time for a job to return it.
    sys.setswitchinterval(0.0005)
    app = Gistmap([str(summarizer.DEMO)] if demo else paths, settings)
    if sys.platform != "win32":
        from tui.terminal import Terminal

        app.driver_class = Terminal

    def wind_up(status: int) -> None:
        """On a thread, because the app may be stuck writing to the terminal."""
        if app.session:
            with suppress(GistmapError):
                app.session.protect()
        threading.Timer(_RESTORING_SECONDS, os._exit, [status]).start()
        with suppress(RuntimeError):  # it has not begun, or has ended
            app.call_from_thread(app.exit, return_code=status)

    def on_signal(number: int, frame: Any) -> None:
        threading.Thread(target=wind_up, args=[128 + number], name=THREAD_NAME).start()

    for number in signal.Signals:
        if number.name in _ENDINGS:
            signal.signal(number, on_signal)
    app.run()
    if app.session and app.finished:
        app.session.close()
    if app.return_code or any(each.name == THREAD_NAME for each in threading.enumerate()):
        os._exit(app.return_code or 0)  # an orderly exit would wait for the library's own threads
