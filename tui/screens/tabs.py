"""Screens that are a page to read, with or without tabs."""

from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content

from tui.screens.browsing import ResultView
from tui.screens.view import back, key
from tui.session import Session
from tui.widgets.bars import Line
from tui.widgets.lines import said
from tui.widgets.listing import GUTTER
from tui.widgets.page import Page

KEYS = Binding.Group("This page")
TAB_KEYS: list[BindingType] = [
    key(KEYS, "escape", "back", "Go back", "back"),
    key(KEYS, "right_square_bracket,tab", "turn(1)", "Next tab", "next tab"),
    key(KEYS, "left_square_bracket,shift+tab,left,h", "turn(-1)", "Previous tab", "previous tab"),
]


class PageView(ResultView):
    BINDINGS: ClassVar[list[BindingType]] = [back(KEYS)]

    def __init__(self, session: Session, *trail: str) -> None:
        super().__init__(session, *trail)
        self.page = Page()

    def body(self) -> ComposeResult:
        yield self.page.add_class("spaced")

    def on_mount(self) -> None:
        self.set_header()

    def copied(self) -> str:
        return self.page.as_text


class TabbedView(PageView):
    def __init__(self, session: Session, *trail: str) -> None:
        super().__init__(session, *trail)
        self.tabs: list[str] = []
        self.tab = 0
        self._bar = Line(classes="spaced")
        self._ends: dict[int, int] = {}

    def body(self) -> ComposeResult:
        yield self._bar
        yield from super().body()

    def show_tab(self) -> None:
        raise NotImplementedError

    def action_turn(self, by: int) -> None:
        if not self.tabs:
            return
        self.tab = (self.tab + by) % len(self.tabs)
        names = [said(name).truncate(24, ellipsis=True).pad(1, 1) for name in self.tabs]
        first = 0
        while sum(name.cell_length + 1 for name in names[first : self.tab + 1]) > max(
            30, self.app.size.width - 4
        ):
            first += 1
        line, self._ends = Content(), {}
        for place, name in enumerate(names[first:], first):
            line += name.stylize("bold reverse $primary" if place == self.tab else "dim") + " "
            self._ends[place] = GUTTER + line.cell_length
        self._bar.update(line)
        self.show_tab()

    def on_key(self, event: events.Key) -> None:
        """These would otherwise open a link, but here Enter does that."""
        if event.key in ("right", "l"):
            event.stop()
            self.action_turn(1)

    def on_click(self, event: events.Click) -> None:
        if event.widget is self._bar:
            place = next((place for place, end in self._ends.items() if event.x < end), self.tab)
            self.action_turn(place - self.tab)
