"""Coping with terminals that do not speak UTF-8."""

import codecs
import io
import sys
from functools import partial

from rich.cells import cell_len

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


def adapt_to_encoding() -> None:
    """Textual writes to standard error, and reads keys as strict UTF-8 whatever the locale."""
    if not isinstance(sys.__stderr__, io.TextIOWrapper) or sys.platform == "win32":
        return
    from textual.drivers import linux_driver

    codecs.register_error("gistmap-stand-in", _stand_in)
    sys.__stderr__.reconfigure(errors="gistmap-stand-in")
    decoder = partial(codecs.getincrementaldecoder(sys.__stderr__.encoding), "replace")
    linux_driver.getincrementaldecoder = lambda encoding: decoder  # type: ignore[assignment]
