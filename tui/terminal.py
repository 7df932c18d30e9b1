"""Where Textual's driver needs help: locales that are not UTF-8, and a slow Esc."""

import codecs
import io
import os
import re
import selectors
import sys
from functools import partial
from types import SimpleNamespace

from rich.cells import cell_len
from textual import constants

_ESCAPE_THEN_KEY = re.compile(r"\x1b(?=[^\[O\x1b\x7f])")
_UNMISTAKABLE_ESCAPE = "\x1b[27u"
_ESCAPE_DELAY = 0.015  # an arrow's three bytes come in one packet, even over SSH
_LOOKALIKES = {
    character: stand_in
    for characters, stand_in in {
        "─━╸╺–—−▄": "-", "│┃┤├▕": "|", "╭╮╰╯┌┐└┘┼┬┴": "+", "█▉▊▋▆▇": "#", "▌›→▸": ">", "‹←": "<",
        "▁▂": "_", "▃▅▍▎▏▒▓": "=", "·…░┄": ".", "•●◆■": "*", "○": "o", "◐": "~", "▲↑▀": "^",
        "▼↓": "v", "‘’": "'", "“”": '"', "×": "x",
    }.items()
    for character in characters
}  # fmt: skip


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    """ASCII of the same width, so that the columns still line up."""
    assert isinstance(error, UnicodeEncodeError)
    lost = error.object[error.start : error.end]
    braille = {each: "." for each in lost if "\u2800" < each <= "\u28ff"}
    known = _LOOKALIKES | braille
    return "".join(known.get(each) or "?" * cell_len(each) for each in lost), error.end


class _PromptSelector(selectors.SelectSelector):
    """Textual learns that Esc stood alone only at its next look at the keyboard: look sooner."""

    _just_read = False

    def select(self, timeout: float | None = None) -> list[tuple[selectors.SelectorKey, int]]:
        ready = super().select(constants.ESCAPE_DELAY * 1.1 if self._just_read else timeout)
        self._just_read = bool(ready)
        return ready


class _KeyDecoder:
    def __init__(self, encoding: str) -> None:
        self._decoder = codecs.getincrementaldecoder(encoding)("replace")

    def decode(self, data: bytes, final: bool = False) -> str:
        """Esc with a key on its heels would read as alt and that key, which means nothing here."""
        return _ESCAPE_THEN_KEY.sub(_UNMISTAKABLE_ESCAPE, self._decoder.decode(data, final))


def adapt_terminal() -> None:
    """Textual writes to standard error, and reads keys as strict UTF-8 whatever the locale."""
    if not isinstance(sys.__stderr__, io.TextIOWrapper) or sys.platform == "win32":
        return
    from textual.drivers import linux_driver

    codecs.register_error("gistmap-stand-in", _stand_in)
    sys.__stderr__.reconfigure(errors="gistmap-stand-in")
    decoder = partial(_KeyDecoder, sys.__stderr__.encoding)
    vars(linux_driver).update(
        getincrementaldecoder=lambda encoding: decoder,
        selectors=SimpleNamespace(**vars(selectors) | {"SelectSelector": _PromptSelector}),
    )
    if "ESCDELAY" not in os.environ:
        vars(constants).update(ESCAPE_DELAY=_ESCAPE_DELAY)
