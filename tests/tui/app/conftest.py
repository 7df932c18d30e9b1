import asyncio
import json
import threading
from contextlib import asynccontextmanager

import pytest
from textual import events
from textual.keys import _character_to_key

import summarizer
from tui.app import Gistmap

HOSTILE = "[/bold] [LAUGHTER] \x1b[31m\x07\u202e"


class User:
    """Drives the app, waits for its workers, and reads its screen."""

    def __init__(self, app, pilot):
        self.app, self.pilot = app, pilot

    def send(self, *keys):
        """All at once, as a slow link delivers them."""
        for key in keys:
            self.app.post_message(events.Key(_name(key), key if len(key) == 1 else None))

    async def rest(self):
        try:
            await asyncio.wait_for(self.app.at_rest(), 60)
        except TimeoutError:
            busy = [worker.group for worker in self.app.workers]
            raise AssertionError(f"stuck in {busy} on {self.app.screen_stack}") from None

    async def press(self, *keys):
        for key in keys:
            self.send(key)
            await self.rest()

    async def type(self, text):
        self.send(*text)
        await self.rest()

    async def answer(self, text):
        self.send("ctrl+u", *text, "enter")
        await self.rest()

    async def click(self, text):
        y, line = next((y, line) for y, line in enumerate(self.lines) if text in line)
        self.mouse(line.index(text), y, events.MouseDown, events.MouseUp)
        await self.rest()

    def mouse(self, x, y, *kinds):
        for kind in kinds:
            self.app.post_message(kind(None, x, y, 0, 0, 1, False, False, False))

    async def until(self, text):
        """For when a job is held up on purpose, so that the app never comes to rest."""
        for _ in range(500):
            if text in self.screen:
                return
            await self.pilot.pause(0.01)
        raise AssertionError(f"{text!r} never showed in:\n{self.screen}")

    @property
    def lines(self):
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    @property
    def screen(self):
        return "\n".join(self.lines)

    @property
    def selected(self):
        """The text under the cursor."""
        return " ".join(" ".join(line[1:].split()) for line in self.lines if line[0] in "▌›")


def _name(key):
    return key if key.isalnum() or len(key) > 1 else _character_to_key(key)


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    monkeypatch.delenv("NO_COLOR", raising=False)
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")


@pytest.fixture
def opened():
    @asynccontextmanager
    async def run(*paths, size=(80, 24), wait=True, **settings):
        if hasattr(asyncio, "eager_task_factory"):  # as App.run does, and run_test does not
            asyncio.get_running_loop().set_task_factory(asyncio.eager_task_factory)
        app = Gistmap([str(path) for path in paths], summarizer.Settings(**settings))
        app.theme = "terminal" if app.no_color else "dark"
        async with app.run_test(size=size) as pilot:
            if wait:
                await app.at_rest()
            yield User(app, pilot)
        if app.faults:
            raise app.faults[0]

    return run


@pytest.fixture
def slow_training(monkeypatch):
    """Training that stays at its second iteration until it is told to stop, or is released."""
    real, released = summarizer.fit, threading.Event()

    def fit(source, settings, progress):
        def held(step):
            while len(step.likelihoods) == 2 and not released.wait(0.01):
                if progress(step):
                    return True
            return progress(step)

        return real(source, settings, progress=held)

    monkeypatch.setattr(summarizer, "fit", fit, raising=False)
    yield released
    released.set()


@pytest.fixture
def hostile_file(tmp_path):
    subjects = ["apple pear plum 苹果 fruit", "engine wheel brake clutch"]
    rows = [
        {
            "id": f"{HOSTILE}{n}",
            "text": f"{HOSTILE} {subjects[n % 2]} {n}." * (n != 5),
            "label": f"{HOSTILE}{n % 2}",
            "date": f"202{n % 4}",
            HOSTILE: f"{HOSTILE}{n % 3}",
        }
        for n in range(12)
    ]
    path = tmp_path / "[b]\x1b[2J.jsonl"
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path
