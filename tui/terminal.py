"""Reading the keyboard. Textual's own driver takes only UTF-8, and is slow to see a lone Esc."""

import codecs
import os
import re
import signal
import sys
from select import select

from textual import constants
from textual._xterm_parser import XTermParser
from textual.drivers.linux_driver import LinuxDriver

_ESCAPE_THEN_KEY = re.compile(r"\x1b(?=[^\[O\x1b\x7f])")
_UNMISTAKABLE_ESCAPE = "\x1b[27u"
_IDLE_SECONDS = 0.1


class Terminal(LinuxDriver):
    def run_input_thread(self) -> None:
        parser, data = XTermParser(), b""
        decoder = codecs.getincrementaldecoder(sys.stderr.encoding)("replace")
        while not self.exit_event.is_set():
            # The parser learns that Esc stood alone only at its next tick.
            patience = constants.ESCAPE_DELAY * 1.1 if data else _IDLE_SECONDS
            data = b""
            if select([self.fileno], [], [], patience)[0] and not (data := self._read()):
                os.kill(os.getpid(), signal.SIGHUP)  # the shell may not pass it on
                return
            # Esc with a key on its heels would read as alt and that key, which means nothing here.
            typed = _ESCAPE_THEN_KEY.sub(_UNMISTAKABLE_ESCAPE, decoder.decode(data))
            for event in [*(parser.feed(typed) if typed else ()), *parser.tick()]:
                self.process_message(event)

    def _read(self) -> bytes:
        """Nothing once the terminal has hung up."""
        try:
            return os.read(self.fileno, 4096)
        except OSError:
            return b""
