"""The one list of the app: topics, documents, sentences, menus and pages are all drawn by it."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import zip_longest

from textual import events
from textual.binding import Binding
from textual.content import Content
from textual.geometry import Region, Size
from textual.message import Message
from textual.reactive import reactive
from textual.strip import Strip
from textual.style import Style
from textual.widget import Widget

from tui.widgets.lines import fitted, said, wrapped
from tui.widgets.viewport import Viewport

Draw = Callable[[int, int], list[Content]]
"""The lines of an item, given its index and the width."""
SPACER = Content(" ")
"""A line between items, which the cursor does not cover."""
GUTTER = 2
WIDE = 130
"""The terminal's width from which lists stand side by side."""
_MARGINS = GUTTER + 2  # the cursor's mark on the left; a space and the scroll bar on the right
_NARROWEST = 8


class Listing(Widget, can_focus=True):
    """Only the items in view are drawn, and only the lines that changed are sent."""

    COMPONENT_CLASSES = {"listing--cursor"}
    BINDINGS = [
        Binding("down,j", "step(1)", "Down", show=False),
        Binding("up,k", "step(-1)", "Up", show=False),
        Binding("pagedown,space", "page(1)", "Page down", show=False),
        Binding("pageup", "page(-1)", "Page up", show=False),
        Binding("home,g", "edge(0)", "First", show=False),
        Binding("end,G", "edge(-1)", "Last", show=False),
        Binding("enter", "choose", "Open", show=False),
    ]

    steered = reactive(False)
    """Whether the arrows move its cursor while a field has the focus."""

    @dataclass
    class Event(Message):
        listing: "Listing"

    class Moved(Event):
        """The cursor is on another item."""

    class Chosen(Event):
        """Enter, or a click on the item under the cursor."""

    def __init__(self, id: str | None = None, classes: str = "", one_click: bool = False) -> None:
        super().__init__(id=id, classes=classes)
        self.one_click, self.text_width = one_click, _NARROWEST
        self.cursor: int | None = None
        self._stops: Sequence[int] = ()
        self._item_lines = lru_cache(512)(lambda index: [Content()])
        self._view = Viewport(lambda index: len(self._item_lines(index)))
        self._rows: list[tuple[Content, bool, bool]] = []
        """What each row shows, and whether the cursor and the scroll bar are on it."""
        self._fitted_to = Size(0, 0)

    @property
    def in_view(self) -> list[int]:
        """The items that start on screen."""
        return [item for item, line in self._view.places() if not line]

    def show(
        self, count: int, draw: Draw, cursor: int | None = 0, stops: Sequence[int] | None = None
    ) -> None:
        """Replace the items. The cursor stops only at `stops`; given None, the place is kept."""
        self._stops = range(count) if stops is None else stops
        self._item_lines = lru_cache(512)(lambda index: draw(index, self.text_width) or [Content()])
        self._view.count = count
        wanted = (self.cursor or 0) if cursor is None else cursor
        place = min(bisect_left(self._stops, wanted), len(self._stops) - 1)
        self.cursor = self._stops[place] if place >= 0 else None
        if cursor is not None:
            self._view.put(0)
        if cursor and self.cursor is not None and self._view.height:
            self._view.reveal(self.cursor)
        self._repaint()

    def show_note(self, text: str) -> None:
        """In place of items."""
        self.show(1, lambda _, width: wrapped(said(text, "dim"), width), stops=())

    def redraw(self) -> None:
        """The same items look different now."""
        cursor_shown = self.cursor in self.in_view
        self._item_lines.cache_clear()
        self._view.scroll(0)
        if cursor_shown and self.cursor and self.cursor != self._view.item:
            self._view.reveal(self.cursor)
        self._repaint()

    def select(self, index: int) -> None:
        self._view.reveal(index)
        self._move_cursor(index)

    def bring(self, index: int) -> None:
        """Scroll an item into the upper part of the view."""
        self._view.put(index, self._view.height // 3)
        self._repaint()

    def action_step(self, direction: int) -> None:
        here = self.cursor or 0
        after = bisect_right(self._stops, here)
        place = after if direction > 0 else bisect_left(self._stops, here) - 1
        has_next = 0 <= place < len(self._stops)
        fills_view = {item for item, _ in self._view.places()} == {here}
        # Past the last stop, or inside an item taller than the view, there is more to read.
        if (fills_view or not has_next) and self._view.scroll(direction):
            self._repaint()
        elif has_next:
            self.select(self._stops[place])

    def action_page(self, direction: int) -> None:
        if not self._scroll(direction * max(1, self._view.height - 1)):
            self.action_edge(-1 if direction > 0 else 0)

    def action_edge(self, end: int) -> None:
        if self._view.count:
            self._view.put(range(self._view.count)[end])
            self._view.scroll(0 if end == 0 else 1 << 30)
            self._move_cursor(self._stops[end] if self._stops else None)

    def action_choose(self) -> None:
        if self.cursor is not None:
            self.post_message(self.Chosen(self))

    def on_click(self, event: events.Click) -> None:
        offset, places = event.get_content_offset(self), list(self._view.places())
        if offset is None or offset.y >= len(places):
            return
        index = places[offset.y][0]
        if offset.x == self.size.width - 1:
            self._view.put(offset.y * (self._view.count - 1) // max(1, self._view.height - 1))
            self._scroll(0)
        elif index in self._stops:
            again = index == self.cursor
            self.select(index)
            if again or self.one_click:
                self.action_choose()

    def on_mouse_scroll_down(self) -> None:
        self._scroll(3)

    def on_mouse_scroll_up(self) -> None:
        self._scroll(-3)

    def _scroll(self, lines: int) -> bool:
        """Move the view, taking the cursor along if it would be lost. Say whether it moved."""
        moved = self._view.scroll(lines)
        shown, here = [item for item in self.in_view if item in self._stops], self.cursor or 0
        self._move_cursor(min(shown, key=lambda item: abs(item - here), default=self.cursor))
        return moved

    def _move_cursor(self, index: int | None) -> None:
        if index != self.cursor:
            self.cursor = index
            self.post_message(self.Moved(self))
        self._repaint()

    def on_resize(self) -> None:
        if self._fitted_to != (size := self.size):
            self.text_width = max(_NARROWEST, size.width - _MARGINS)
            self._fitted_to, self._view.height = size, size.height
            self._item_lines.cache_clear()
            self._view.scroll(0)
            if self.cursor is not None and self.cursor != self._stops[0]:
                self._view.reveal(self.cursor)
            self._repaint(send=False)  # all of it is about to be drawn

    def _repaint(self, send: bool = True) -> None:
        self._view.scroll(0)
        old, bar = self._rows, self._view.scroll_bar()
        self._rows = [
            (self._item_lines(item)[line], item == self.cursor, y in bar)
            for y, (item, line) in enumerate(self._view.places())
        ]
        for y, (was, now) in enumerate(zip_longest(old, self._rows) if send else ()):
            if not (was and now and was[1:] == now[1:] and was[0].is_same(now[0])):
                self.refresh(Region(0, y, self._fitted_to.width, 1))

    def render_lines(self, crop: Region) -> list[Strip]:
        self.on_resize()  # Textual draws a frame at the new size before it sends the event
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        base, width = self.visual_style, self._fitted_to.width
        if y >= len(self._rows):
            return Strip.blank(width, base.rich_style)
        line, on_cursor, on_bar = self._rows[y]
        style, mark = base, Content(" " * GUTTER)
        if on_cursor and line is not SPACER and (self.has_focus or self.steered):
            style = self.get_visual_style("listing--cursor")
            mark = Content.styled("▌".ljust(GUTTER), "$primary")
            if self.app.current_theme.ansi:
                line, mark = line.without_spans, Content("›".ljust(GUTTER))
                style = base + Style(reverse=True)
        segments = (mark + fitted(line, self.text_width) + " ").render_segments(style)
        segments += Content.styled("┃", "dim").render_segments(base) if on_bar else []
        return Strip(segments).simplify().adjust_cell_length(width, base.rich_style)
