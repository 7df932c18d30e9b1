"""The single lines around a screen: where one is, what is going on, and the main keys."""

import math
from collections.abc import Sequence

from textual import events
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.keys import format_key
from textual.reactive import reactive
from textual.style import Style
from textual.widget import Widget
from textual.widgets import Input

from tui.jobs import Job
from tui.text import plain
from tui.widgets.lines import fitted, said

_KEY_NAMES = {"escape": "esc", "pagedown": "pgdn", "pageup": "pgup", "enter": "enter"}
_WHILE_TYPING = [
    Binding("enter", "", "done"),
    Binding("escape", "", "cancel"),
    Binding("down", "", "move", key_display="↑ ↓"),
]


class Line(Widget):
    """Text at the left and at the right. Sent only when it changes."""

    left = right = Content()

    def update(self, left: Content, right: Content | None = None) -> None:
        right = right or Content()
        if not (left.is_same(self.left) and right.is_same(self.right)):
            self.left, self.right = left, right
            self.refresh()

    def render(self) -> Content:
        width = self.size.width
        spare = width - min(self.left.cell_length, width // 3) - 2
        right = self.right.truncate(max(1, spare), ellipsis=True).pad_left(2 if self.right else 0)
        return fitted(self.left, width - right.cell_length) + right


class Field(Input):
    """Its cursor does not blink, because an idle app sends nothing."""

    def __init__(self, value: str = "", placeholder: str = "") -> None:
        super().__init__(said(value).plain, placeholder, compact=True)
        self.cursor_blink = False

    def validate_value(self, value: str) -> str:
        return plain(value).replace("\n", " ")


def progress_line(job: Job, width: int = 20) -> Content:
    step, left = job.step, job.seconds_left
    if not step.total:
        return said(step.stage and f"{step.stage}…", "bold")
    fraction = min(1, step.done / step.total)
    done = round(fraction * width)
    bar = ("━" * done, "$primary"), ("─" * (width - done), "dim")
    line = Content.assemble(said(step.stage, "bold"), "  ", *bar, f" {fraction:4.0%}")
    if left:
        about = f"{math.ceil(left)} s" if left < 90 else f"{round(left / 60)} min"
        line += Content.styled(f"  about {about} left", "dim")
    return line


class KeyBar(Widget):
    """As many of the shown bindings as fit. The app's own, help and quit, always do."""

    typing = reactive(False)
    """Letters then go to a field, so they are no keys to offer."""

    def render(self) -> Content:
        own, always = _hints(self.screen.BINDINGS), Content().join(_hints(self.app.BINDINGS))
        if self.typing:
            own, always = _hints(_WHILE_TYPING), Content()
        room = self.size.width + 2 - len(always)
        while sum(map(len, own)) > max(0, room):
            own.pop()
        return (fitted(Content().join(own), room) + always).truncate(self.size.width)

    def on_click(self, event: events.Click) -> None:
        if key := event.style.meta.get("key"):
            self.app.simulate_key(key)


def key_name(key: str) -> str:
    return _KEY_NAMES.get(key) or format_key(key)


def _hints(bindings: Sequence[BindingType]) -> list[Content]:
    hints = []
    for binding in bindings:
        if isinstance(binding, Binding) and binding.show:
            key = binding.key.split(",")[0]
            hint = Content.styled(binding.key_display or key_name(key), "bold $primary")
            hint += Content.styled(f" {binding.description.lower()} ", "dim")
            hints.append(hint.stylize(Style.from_meta({"key": key})) + " ")
    return hints
