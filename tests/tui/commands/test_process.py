"""What only a whole process shows: imports, broken streams and the terminal."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

MAIN = "from tui.cli import main; main()"
posix = pytest.mark.skipif(os.name != "posix", reason="needs pipes and terminals as in POSIX")


def process(*arguments, code=MAIN, **details):
    details = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | details
    return subprocess.run([sys.executable, "-c", code, *arguments], timeout=300, **details)


def imported(*arguments):
    code = "import sys, tui.cli; assert not tui.cli.run(sys.argv[1:]); print(*sys.modules)"
    return set(process(*arguments, code=code, check=True).stdout.decode().splitlines()[-1].split())


def test_help_imports_nothing_heavy():
    assert not imported("--help") & {"numpy", "rich", "textual", "shtab"}


def test_fit_as_json_imports_no_interface():
    modules = imported("fit", "--demo", "--topics", "3", "--format", "json")
    assert "numba" in modules
    assert not modules & {"rich", "textual", "numpy.f2py.f2py2e", "unittest"}


@posix
def test_a_reader_that_has_left_gets_no_complaint():
    reader, writer = os.pipe()
    os.close(reader)
    done = process("fit", "--demo", "--topics", "3", stdout=writer)
    os.close(writer)
    assert done.returncode == 141
    assert b"pipe" not in done.stderr


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_is_an_error():
    with Path("/dev/full").open("wb") as full:
        done = process("read", "--demo", stdout=full)
    assert done.returncode == 2
    assert done.stderr.splitlines()[-1].startswith(b"gistmap: standard output: No space")


@posix
@pytest.mark.parametrize("call", ["interrupt()", "ctypes.CFUNCTYPE(None)(interrupt)()"])
def test_ctrl_c_ends_the_process_by_its_signal(call):
    code = f"""
import ctypes, summarizer
def interrupt():
    raise KeyboardInterrupt
summarizer.fit = lambda *arguments, **options: {call}
{MAIN}"""
    done = process("fit", "--demo", code=code)
    assert done.returncode == -signal.SIGINT
    assert b"Traceback" not in done.stderr


@posix
def test_a_current_folder_that_was_deleted_is_named_as_the_cause(tmp_path):
    done = process("fit", "a.txt", code=f"import os; os.rmdir(os.getcwd()); {MAIN}", cwd=tmp_path)
    assert done.returncode == 2 and b"current folder no longer exists" in done.stderr


def test_an_ascii_locale_gets_ascii_text_and_utf8_json():
    code = "from tui.commands.output import *; prepare_streams(); write('█─é'); flush(); "
    code += "write_json({'a': 'é'})"
    done = process(code=code, env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert done.stdout.decode() == '#-?{"a":"é"}\n'


@posix
def test_the_app_gets_both_the_piped_text_and_the_keyboard():
    code = f"""
import fcntl, os, sys, termios, types
fcntl.ioctl(1, termios.TIOCSCTTY)
def run(paths, settings, demo):
    print(paths, sys.stdin.read(), sys.__stdin__.isatty(), os.isatty(2))
sys.modules["tui.running"] = types.SimpleNamespace(run=run)
{MAIN}"""
    screen, terminal = os.openpty()
    env = os.environ | {"TERM": "xterm"}
    process("-", code=code, input=b"piped", stdout=terminal, start_new_session=True, env=env)
    os.close(terminal)
    assert os.read(screen, 1000).strip() == b"['-'] piped True True"
    os.close(screen)
