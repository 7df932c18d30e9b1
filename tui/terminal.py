"""Where Textual's driver needs help: locales that are not UTF-8, and a slow Esc."""

import codecs
import io
import os
import re
import selectors
import sys
from functools import partial
from types import SimpleNamespace

from textual import constants

_ESCAPE_THEN_KEY = re.compile(r"\x1b(?=[^\[O\x1b\x7f])")
_UNMISTAKABLE_ESCAPE = "\x1b[27u"
_ESCAPE_DELAY = 0.015  # an arrow's three bytes come in one packet, even over SSH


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
    """Textual reads keys as strict UTF-8 whatever the locale, and offers no hook for this."""
    if not isinstance(sys.__stderr__, io.TextIOWrapper) or sys.platform == "win32":
        return
    from textual.drivers import linux_driver

    decoder = partial(_KeyDecoder, sys.__stderr__.encoding)
    vars(linux_driver).update(
        getincrementaldecoder=lambda encoding: decoder,
        selectors=SimpleNamespace(**vars(selectors) | {"SelectSelector": _PromptSelector}),
    )
    if "ESCDELAY" not in os.environ:
        vars(constants).update(ESCAPE_DELAY=_ESCAPE_DELAY)
