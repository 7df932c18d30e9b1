"""The real app, on a pseudo-terminal."""

import os
import select
import signal
import subprocess
import sys

import pytest

import summarizer

termios = pytest.importorskip("termios")


class Terminal:
    """It is not the app's controlling terminal, so closing it sends no signal."""

    def __init__(self, path):
        self.keyboard, self.device = os.openpty()
        termios.tcsetwinsize(self.device, (24, 80))
        self.modes, self.sent = termios.tcgetattr(self.device), b""
        self.process = subprocess.Popen(
            [sys.executable, "-c", "from tui.cli import main; main()", path],
            **dict.fromkeys(["stdin", "stdout", "stderr"], self.device),
            env=os.environ | {"TERM": "xterm", "PYTHONIOENCODING": "latin-1"},
            start_new_session=True,
        )

    def type(self, keys, until):
        self.sent = b""
        os.write(self.keyboard, keys)
        while until not in self.sent:
            assert select.select([self.keyboard], [], [], 60)[0], self.sent
            self.sent += os.read(self.keyboard, 1 << 16)


@pytest.fixture
def project(tickets, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    tickets.save(tmp_path / "a.gistmap")
    return tmp_path / "a.gistmap"


@pytest.fixture
def edited(project):
    terminal = Terminal(project)
    try:
        terminal.type(b"", b"Purity")
        # Esc with a key on its heels is two keys, and the keys are in the locale's encoding.
        terminal.type(b"?\x1brCaf\xe9\r", b"Renamed")
        yield terminal
    finally:
        terminal.process.kill()
        terminal.process.wait()
        os.close(terminal.device)


def kept_name(project):
    recovery = summarizer.Recovery([project])
    name = recovery.resume().topics[0].name
    recovery.close()
    return name


def test_being_terminated_restores_the_terminal_and_keeps_the_edit(edited, project):
    assert termios.tcgetattr(edited.device) != edited.modes
    edited.process.terminate()
    edited.type(b"", b"\x1b[?1049l\x1b[?25h")  # the main screen, and the cursor
    assert edited.process.wait(60) == 128 + signal.SIGTERM
    assert termios.tcgetattr(edited.device) == edited.modes
    os.close(edited.keyboard)
    assert kept_name(project) == "Café"


def test_a_terminal_that_hangs_up_ends_the_app_and_keeps_the_edit(edited, project):
    os.close(edited.keyboard)
    assert edited.process.wait(60) == 128 + signal.SIGHUP
    assert kept_name(project) == "Café"
