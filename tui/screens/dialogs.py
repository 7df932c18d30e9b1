"""Small windows over a screen. Each gives None if it is closed with Esc."""

# ruff: noqa: PTH111, PTH112, PTH207 (unlike Path, these never raise)

import glob
import os
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from rich.cells import cell_len
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.content import Content
from textual.screen import ModalScreen
from textual.widgets import Static

from summarizer.errors import GistmapError
from tui.text import plain
from tui.widgets.bars import Field
from tui.widgets.lines import fitted, said, wrapped
from tui.widgets.listing import Listing
from tui.widgets.page import Block, Page

T = TypeVar("T")
_READER_WIDTH, _MENU_WIDTH = 78, 66
_LEAST_DETAIL = 10
_FEW = 12  # a longer menu gets a filter; the longest export menu needs none


class Dialog(ModalScreen[T | None], inherit_bindings=False):
    BINDINGS = [Binding("escape,q", "close")]
    HINT = "esc closes"

    def __init__(self, title: str, text: str = "") -> None:
        super().__init__()
        self.note = Static(Content(plain(text)), id="note")
        self.note.display = bool(text)
        self.box = Vertical(id="box")
        self.box.border_title, self.box.border_subtitle = said(title), said(self.HINT)

    def compose(self) -> ComposeResult:
        self.on_resize()  # or the first frame is laid out twice
        with self.box:
            yield self.note
            yield from self.body()

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def on_resize(self) -> None:
        """Dialogs whose size follows the screen's set it here."""

    async def ask(self) -> T | None:
        """From inside a task: open it, and wait for the answer."""
        return await self.app.push_screen_wait(self)

    def answer(self, value: T | None) -> None:
        if self.is_active:
            self.dismiss(value)

    def action_close(self) -> None:
        self.answer(None)

    def on_click(self, event: events.Click) -> None:
        if event.widget is self:
            self.answer(None)


class Reader(Dialog[None]):
    """A page that scrolls. No task waits for it to close."""

    BINDINGS = [Binding("enter,question_mark,f1", "close", priority=True)]

    def __init__(self, title: str, blocks: Sequence[Block]) -> None:
        super().__init__(title)
        self._page = Page()
        self._page.fill(blocks)

    def body(self) -> ComposeResult:
        yield self._page

    def on_resize(self) -> None:
        """As high as its text, if the screen allows."""
        needs = len(self._page.lines(min(_READER_WIDTH, self.app.size.width) - 6))
        self.box.styles.width = _READER_WIDTH
        self._page.styles.height = max(1, min(needs, self.app.size.height - 4))


class Prompt(Dialog[T]):
    """Asks for a line, until `parse` accepts it."""

    HINT = "enter accepts · esc cancels"

    def __init__(self, title: str, text: str, parse: Callable[[str], T], value: str = "") -> None:
        super().__init__(title, text)
        self._parse, self._field = parse, Field(value)

    def body(self) -> ComposeResult:
        yield self._field

    def on_input_submitted(self) -> None:
        try:
            self.answer(self._parse(self._field.value.strip()))
        except GistmapError as error:
            self.note.update(said(error, "$error"))


class PathPrompt(Prompt[T]):
    HINT = "tab completes · enter accepts · esc cancels"
    BINDINGS = [Binding("tab", "complete")]

    folder: Path | None = None
    """Where names are looked for, if not in the current folder."""

    def action_complete(self) -> None:
        """As a shell does: as far as the names agree, and then list them."""
        typed = os.path.expanduser(self._field.value)
        paths = sorted(glob.glob(f"{glob.escape(typed)}*", root_dir=self.folder))
        if len(paths) == 1 and os.path.isdir(Path(self.folder or "", paths[0])):
            paths[0] += os.sep
        self._field.value = os.path.commonprefix(paths) or typed  # noqa: RUF071
        self._field.action_end()
        names = " · ".join(Path(path).name for path in paths[:40])
        self.note.update(said(names or "Nothing begins so.", "dim"))


class Choice(NamedTuple):
    value: Any
    name: str
    detail: str = ""


class Menu(Dialog[Any]):
    """Gives the value of one choice."""

    HINT = "enter picks · esc cancels"
    BINDINGS = [
        Binding("down", "list('step(1)')"),
        Binding("up", "list('step(-1)')"),
        Binding("pagedown", "list('page(1)')"),
        Binding("pageup", "list('page(-1)')"),
    ]

    def __init__(
        self, title: str, choices: Sequence[Choice], text: str = "", current: Any = None
    ) -> None:
        super().__init__(title, text)
        self._all = self._shown = list(choices)
        self._first = next((n for n, each in enumerate(choices) if each.value == current), 0)
        self._list = Listing(one_click=True)
        self._list.can_focus = len(choices) <= _FEW
        self._list.steered = True
        self._widest = max((cell_len(each.name) for each in self._all[:500]), default=0)
        needs = sum(len(self._draw(n, _MENU_WIDTH)) for n in range(min(len(choices), 100)))
        self._list.styles.max_height = max(1, needs)

    def body(self) -> ComposeResult:
        if not self._list.can_focus:
            yield Field(placeholder="type to filter")
        yield self._list

    def on_mount(self) -> None:
        self._list.show(len(self._shown), self._draw, self._first)

    def on_resize(self) -> None:
        self._list.styles.height = max(1, self.app.size.height - 9 - 3 * self.note.display)

    def _draw(self, index: int, width: int) -> list[Content]:
        """Names are never cut: a survey's questions may differ only at their ends."""
        choice = self._shown[index]
        name, detail = said(choice.name), said(choice.detail, "dim")
        if self._widest + _LEAST_DETAIL <= width:
            return [fitted(name, self._widest + 2) + detail]
        return [*wrapped(name, width), detail.pad_left(2)]

    def on_input_changed(self, event: Field.Changed) -> None:
        words = event.value.casefold().split()
        self._shown = [
            each
            for each in self._all
            if all(word in f"{each.name} {each.detail}".casefold() for word in words)
        ]
        self._shown.sort(key=lambda each: not each.name.casefold().startswith(" ".join(words)))
        self._list.show(len(self._shown), self._draw)

    def on_input_submitted(self) -> None:
        self._list.action_choose()

    async def action_list(self, action: str) -> None:
        """Steer the list while the filter has the focus."""
        await self._list.run_action(action)

    def on_listing_chosen(self) -> None:
        if self._list.cursor is not None:
            self.answer(self._shown[self._list.cursor].value)


async def pick(title: str, names: Iterable[str], current: str | None = None) -> str | None:
    return await Menu(title, [Choice(name, name) for name in names], current=current).ask()


async def confirm(title: str, text: str, yes: str) -> bool:
    return bool(await Menu(title, [Choice(True, yes), Choice(False, "Cancel")], text).ask())


async def tick(title: str, text: str, names: Sequence[str], ticked: set[str]) -> None:
    """Add names to `ticked`, or take them out, until Esc."""
    name = None
    while True:
        choices = [Choice(each, f"{'●' if each in ticked else '○'} {each}") for each in names]
        if (name := await Menu(title, choices, text, name).ask()) is None:
            return
        ticked ^= {name}
