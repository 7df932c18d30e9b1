"""Random keys, clicks and resizes. MONKEY_RUNS=40 MONKEY_STEPS=300 makes a long run."""

import os
import random
import shutil
import socket

import pytest
from textual import events

import summarizer
from summarizer.settings import options
from tui.screens import editing, saving
from tui.screens.dialogs import Dialog
from tui.screens.start import StartScreen

RUNS, STEPS = int(os.environ.get("MONKEY_RUNS", 3)), int(os.environ.get("MONKEY_STEPS", 50))
KEYS = [
    *"jkhlgGnNsSwvcpdfirmxHbauUtyeMTKPzZRACI/<>+-[]? q",
    *["enter", "enter", "enter", "escape", "escape", "escape", "tab", "down", "up", "pagedown"],
    *["ctrl+p", "ctrl+s", "ctrl+c", "backspace", "中", "=", '"'],
]
# Chance alone seldom gets to the end of a dialog. Each of these starts from the topics.
ERRANDS = [
    "enter K j K r down enter u",
    "enter enter n K r G enter s + b",
    "enter enter tab j enter K R enter Z e d enter",
    "K K u enter",
    "enter f enter enter z down enter",
    "S t h e enter c enter",
    "c enter n enter enter",
    "c ] w s down enter p enter",
    "A enter enter G enter",
    "A enter u enter enter",
    "x enter enter u b",
    "m enter u enter r enter",
    "> enter enter u",
    "z down enter Z down enter",
    "enter e enter enter down enter",
]
SLOW_KEYS = ["x", ">", "P", "A enter", "v t", "e enter enter", "ctrl+s enter"]


@pytest.fixture
def sources(tmp_path, tickets_file, hostile_file):
    """Passages, a table with columns, one recording, and hostile text; each with more to add."""
    first, *others = sorted(summarizer.DEMO_INTERVIEWS.glob("*.txt"))
    (folder := tmp_path / "interviews").mkdir()
    for path in others[:3]:
        shutil.copy(path, folder)
    return [
        (folder, first),
        (tickets_file, hostile_file),
        (first, others[0]),
        (hostile_file, tickets_file),
    ]


def fence_in(monkeypatch, source, more):
    """Whatever is typed, only this test's files are read or written, and nothing is contacted."""
    read = StartScreen._read
    monkeypatch.setattr(StartScreen, "_read", lambda screen, path: read(screen, source))
    monkeypatch.setattr(editing, "_path", lambda typed: more)
    monkeypatch.setattr(saving, "_named", lambda ending, typed: f"typed{len(typed)}{ending}")
    closed = {name: each for name, each in options().items() if each.choices or each.parse is int}
    monkeypatch.setattr("tui.screens.options.options", lambda: closed)
    monkeypatch.setattr(editing, "embed", editing.redo)
    monkeypatch.setattr(editing, "model_names", editing.redo)
    monkeypatch.setattr(socket.socket, "connect", lambda *_: pytest.fail("It tried to connect."))


async def back_to_the_first_screen(user):
    for _ in range(4 * len(user.app.screen_stack)):
        if len(user.app.screen_stack) > 2:
            await user.press("escape")


async def one_step(user, draw):
    chance, size = draw.random(), user.app.size
    if chance < 0.05:
        await user.pilot.resize_terminal(draw.choice([8, 40, 80, 200]), draw.choice([3, 24, 50]))
    elif chance < 0.15:
        kind = draw.choice([events.MouseScrollDown, events.MouseScrollUp, None, None])
        x, y = draw.randrange(size.width), draw.randrange(size.height)
        user.mouse(x, y, *([kind] if kind else [events.MouseDown, events.MouseUp]))
    else:
        user.send(draw.choice(KEYS))


@pytest.mark.parametrize("seed", range(RUNS))
async def test_random_keys_clicks_and_resizes(opened, sources, slow_training, seed, monkeypatch):
    draw, (source, more) = random.Random(seed), sources[seed % len(sources)]
    fence_in(monkeypatch, source, more)
    async with opened(source, topics=3, wait=False) as user:
        app = user.app
        monkeypatch.setattr(app, "exit", lambda: None)  # the run goes on if it finds Quit
        for _ in range(10):
            await one_step(user, draw)
        slow_training.set()
        for step in range(STEPS):
            if step % 10 == 0:
                await user.rest()
                await back_to_the_first_screen(user)
                errand = draw.choice(ERRANDS).split()
                if draw.random() < 0.5:
                    user.send(*errand)  # without waiting for the edits in it
                else:
                    await user.press(*errand)
            await one_step(user, draw)
            await (user.rest() if draw.random() < 0.2 else user.pilot.pause(0))
        await user.rest()
        await user.pilot.resize_terminal(80, 24)
        await back_to_the_first_screen(user)
        await user.press("escape", "f1")
        assert "Help" in user.screen and len(app.screen_stack) == 3
        await user.press("escape")

        if app.session:
            result = app.session.result
            result.save("last.gistmap")
            loaded = summarizer.load("last.gistmap")
            assert (loaded.edits, list(loaded.quotes())) == (result.edits, list(result.quotes()))
            assert f"{len(result.topics)} topic" in user.lines[0] or result.corpus.where

        app.finished = False
        user.send(*draw.choice(SLOW_KEYS).split())
        for _ in range(6):  # quit during that job, through whatever is asked
            if not app.finished:
                await user.press("q")
            if "Unsaved changes" in user.screen:
                await user.press("down", "enter")
            elif isinstance(app.screen, Dialog):
                await user.press("escape")
        assert app.finished
