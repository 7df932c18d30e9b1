"""A screen that is a page to read, with or without tabs."""

from collections.abc import Sequence
from typing import Any

from textual import events
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.content import Content
from textual.style import Style

from tui.screens.result_view import ResultView
from tui.screens.view import BACK, HERE, key
from tui.widgets.bars import Line
from tui.widgets.lines import said
from tui.widgets.page import Page

TAB_KEYS: list[BindingType] = [
    key(HERE, "escape", "back", "Go back", "back"),
    key(HERE, "right_square_bracket,tab,right,l", "turn(1)", "Next tab", "tab", "[ ]"),
    key(HERE, "left_square_bracket,shift+tab,left,h", "turn(-1)", "Previous tab"),
]


class PageView(ResultView):
    BINDINGS = [BACK]
    tabs: Sequence[str] = ()
    tab = 0

    def body(self) -> ComposeResult:
        self._bar, self.page = Line(id="tabs"), Page(classes="spaced")
        yield from (self._bar, self.page)

    def on_listing_chosen(self) -> None:
        self.follow(self.page.target)

    def follow(self, target: Any) -> None:
        self.go(target)

    async def copied(self) -> str:
        return "\n".join(line.plain.rstrip() for line in self.page.lines(self.page.text_width))

    def show_tab(self) -> None:
        raise NotImplementedError

    def action_turn(self, by: int) -> None:
        if not self.tabs:
            return
        self.tab, names = (self.tab + by) % len(self.tabs), []
        for place, name in enumerate(self.tabs):
            shown = said(name).truncate(24, ellipsis=True).pad(1, 1)
            shown = shown.stylize("bold reverse $primary" if place == self.tab else "dim")
            names.append(shown.stylize(Style.from_meta({"tab": place})) + " ")
        first, room = 0, max(30, self.app.size.width - 14)
        while sum(name.cell_length for name in names[first : self.tab + 1]) > room:
            first += 1
        self._bar.display = True
        is_cut = sum(name.cell_length for name in names) > room
        count = said(f"{self.tab + 1} of {len(names)}" if is_cut else "", "dim")
        self._bar.update(Content().join(names[first:]), count)
        self.show_tab()

    def on_click(self, event: events.Click) -> None:
        if (place := event.style.meta.get("tab")) is not None:
            self.action_turn(place - self.tab)
