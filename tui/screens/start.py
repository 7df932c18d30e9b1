"""Choosing what to read, and the settings."""

# ruff: noqa: PTH110, PTH111, PTH112 (unlike Path, these never raise, whatever is typed)

import os
from pathlib import Path
from typing import NamedTuple

from textual.app import ComposeResult
from textual.containers import Container
from textual.content import Content
from textual.widgets import Static

import summarizer
from summarizer.errors import InputError
from summarizer.settings import Settings
from tui.jobs import compute, task
from tui.navigation import Train
from tui.screens.dialogs import PathPrompt
from tui.screens.options import SettingsForm
from tui.screens.view import HERE, View, key
from tui.widgets.lines import fitted, said, titled
from tui.widgets.listing import Listing

_WELCOME = Content.assemble(
    ("See what is in a pile of transcripts or documents.\n", "bold"),
    ("Pick a folder, a table, a transcript or a saved project, or try a demo.", "dim"),
)


class _Place(NamedTuple):
    path: Path
    name: str
    """If it ends in /, Enter looks inside. Anything else is read."""
    detail: str = ""


_DEMOS = [
    _Place(summarizer.DEMO, "Demo", "telephone calls"),
    _Place(summarizer.DEMO_INTERVIEWS, "Interviews", "a demo of long ones"),
    _Place(summarizer.DEMO_MANDARIN, "Mandarin demo", "news stories"),
]


def _places(folder: Path) -> list[_Place]:
    """Folders come before files."""
    try:
        with os.scandir(folder) as entries:
            names = [each.name + ("/" if os.path.isdir(each) else "") for each in entries]
    except OSError:
        names = []
    names = [name for name in names if not name.startswith(".")]
    names.sort(key=lambda name: (not name.endswith("/"), name.casefold()))
    here = [_Place(folder, "This folder", "and all that is in it"), _Place(folder.parent, "../")]
    return [*_DEMOS, *here, *(_Place(folder / name, name) for name in names)]


class StartScreen(View):
    BINDINGS = [
        key(HERE, "enter", "focused.choose", "Read a file, or look in a folder", "open"),
        key(HERE, "t", "train", "Read the selected folder, with all in it", "read folder"),
        key(HERE, "slash", "type_path", "Type a name or a path", "type a path"),
        key(HERE, "tab", "app.focus_next", "Between the files and the settings", "settings"),
        key(HERE, "escape,backspace,left,h", "back", "Up a folder"),
    ]

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._files, self._form = Listing("places", "pane"), SettingsForm(settings)
        self._folder, self._shown = Path(os.path.curdir).absolute(), _DEMOS

    def body(self) -> ComposeResult:
        yield Static(_WELCOME, id="welcome")
        yield Container(self._files, self._form.add_class("pane"), classes="side-by-side")

    def on_mount(self) -> None:
        self._form.border_title = titled("Settings")
        self._files.show(len(self._shown), self._draw)
        self._load(self._folder, cursor=0)

    @task
    async def _load(self, folder: Path, cursor: int = len(_DEMOS)) -> None:
        self._folder, self._shown = folder, await compute(_places, folder)
        home = os.path.expanduser("~")
        title = f"~{str(folder)[len(home) :]}" if folder.is_relative_to(home) else str(folder)
        self._files.border_title = titled(title if len(title) <= 36 else f"…{title[-35:]}")
        self._files.show(len(self._shown), self._draw, cursor)

    def _draw(self, index: int, width: int) -> list[Content]:
        _, name, detail = self._shown[index]
        if detail:
            return [fitted(said(name, "bold $accent"), 15) + said(detail, "dim")]
        return [said(name, "$primary" if name.endswith("/") else "")]

    @task
    async def action_type_path(self) -> None:
        text = "A name in this folder, or a path such as ~/calls."
        prompt = PathPrompt("Open", text, self._existing)
        prompt.folder = self._folder
        if path := await prompt.ask():
            (self._load if os.path.isdir(path) else self._read)(path)

    def _existing(self, typed: str) -> Path:
        path = os.path.normpath(self._folder / os.path.expanduser(typed))
        if not os.path.exists(path):
            raise InputError(f"{typed}: there is no such file or folder. Check its spelling.")
        return Path(path)

    def on_listing_chosen(self) -> None:
        place = self._shown[self._files.cursor or 0]
        (self._load if place.name.endswith("/") else self._read)(place.path)

    def action_train(self) -> None:
        self._read(self._shown[self._files.cursor or 0].path)

    def leave(self) -> None:
        self._load(self._folder.parent)

    def _read(self, path: Path) -> None:
        self.post_message(Train(self, [str(path)], self._form.settings))
