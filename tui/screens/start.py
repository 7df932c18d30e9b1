"""Choosing what to read, and the settings."""

# ruff: noqa: PTH110, PTH111, PTH112 (unlike Path, these never raise, whatever is typed)

import os
from dataclasses import dataclass
from pathlib import Path

from textual.app import ComposeResult
from textual.containers import Container
from textual.content import Content
from textual.widgets import Static

import summarizer
from summarizer.errors import InputError
from summarizer.settings import Settings
from tui.jobs import compute, task
from tui.navigation import Train
from tui.screens.options import SettingsForm
from tui.screens.view import HERE, View, key
from tui.widgets.lines import fitted, said, titled
from tui.widgets.listing import Listing

_WELCOME = Content.assemble(
    ("See what is in a pile of transcripts or documents.\n", "bold"),
    ("Pick a folder, a table, a transcript or a saved project, or try a demo.", "dim"),
)


@dataclass(frozen=True)
class _Place:
    path: Path
    name: str
    detail: str = ""
    enters: bool = False
    """Whether Enter looks inside it, and does not read it."""


_DEMOS = [
    _Place(summarizer.DEMO, "Demo", "telephone calls"),
    _Place(summarizer.DEMO_INTERVIEWS, "Interviews", "a demo of long ones"),
    _Place(summarizer.DEMO_MANDARIN, "Mandarin demo", "news stories"),
]


def _inside(folder: Path, typed: str) -> list[_Place]:
    """What has `typed` in its name: the closest first, then folders, then files."""
    try:
        with os.scandir(folder) as entries:
            found = [(entry.name, os.path.isdir(entry)) for entry in entries]
    except (OSError, ValueError):
        return []
    places = [
        _Place(folder / name, f"{name}/" if is_folder else name, enters=is_folder)
        for name, is_folder in sorted(found, key=lambda each: (not each[1], each[0].casefold()))
        if typed.casefold() in name.casefold() and (typed[:1] == "." or name[0] != ".")
    ]
    if typed:
        return sorted(places, key=lambda p: (p.path.name != typed, not p.name.startswith(typed)))
    above = [] if folder.parent == folder else [_Place(folder.parent, "../", enters=True)]
    return [_Place(folder, "This folder", "and all that is in it"), *above, *places]


class StartScreen(View):
    BINDINGS = [
        key(HERE, "enter", "focused.choose", "Read a file, or look in a folder", "open"),
        key(HERE, "t", "train", "Read the selected folder, with all in it", "read folder"),
        key(HERE, "slash", "filter", "Type a name or a path", "type a path"),
        key(HERE, "tab", "app.focus_next", "Between the files and the settings", "settings"),
        key(HERE, "escape,backspace,left,h", "back", "Up a folder"),
    ]

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._files, self._form = Listing("places", "pane"), SettingsForm(settings)
        self._folder = Path(os.path.curdir).absolute()
        self._shown, self._listed_for = list(_DEMOS), ""
        self.field.placeholder = "a name, or a path such as ~/calls"

    def body(self) -> ComposeResult:
        yield Static(_WELCOME, id="welcome")
        yield Container(self._files, self._form.add_class("pane"), classes="side-by-side")

    def on_mount(self) -> None:
        self._form.border_title = titled("Settings")
        self._files.show(len(self._shown), self._draw)
        self.filter_changed()

    @property
    def _typed(self) -> tuple[Path, str]:
        """The folder to list, and the start of a name in it."""
        text = self.filter_text
        head, name = os.path.split(os.path.expanduser(f"{text}/" if text in ("~", "..") else text))
        return Path(os.path.normpath(self._folder / head)), name

    @task
    async def filter_changed(self, cursor: int = 0) -> None:
        await self._list(cursor)

    async def _list(self, cursor: int = 0) -> None:
        text, (folder, name) = self.filter_text, self._typed
        found = await compute(_inside, folder, name)
        self._shown, self._listed_for = found if text else _DEMOS + found, text
        home = os.path.expanduser("~")
        title = f"~{str(folder)[len(home) :]}" if folder.is_relative_to(home) else str(folder)
        self._files.border_title = titled(title if len(title) <= 36 else f"…{title[-35:]}")
        self._files.show(len(self._shown), self._draw, cursor)

    def _draw(self, index: int, width: int) -> list[Content]:
        place = self._shown[index]
        if place.detail:
            return [fitted(said(place.name, "bold $accent"), 15) + said(place.detail, "dim")]
        return [said(place.name, "$primary" if place.enters else "")]

    @task
    async def on_input_submitted(self) -> None:
        text, path = self.filter_text, Path(*self._typed)
        if text and not self._files.cursor and os.path.exists(path):
            (self._enter if os.path.isdir(path) else self._read)(path)
        elif text:
            if text != self._listed_for:  # Enter came before the list caught up
                await self._list()
            if not self._shown:
                raise InputError(f"{text}: there is no such file or folder. Check its spelling.")
            self._files.action_choose()

    def on_listing_chosen(self) -> None:
        if self._files.cursor is not None:
            place = self._shown[self._files.cursor]
            (self._enter if place.enters else self._read)(place.path)

    def action_train(self) -> None:
        if self._files.cursor is not None:
            self._read(self._shown[self._files.cursor].path)

    def leave(self) -> None:
        self._enter(self._folder.parent)

    def _enter(self, folder: Path) -> None:
        self._folder = folder
        self.set_filter("")
        self.filter_changed(cursor=len(_DEMOS))

    def _read(self, path: Path) -> None:
        self.post_message(Train(self, [str(path)], self._form.settings))
