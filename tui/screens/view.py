"""What every full screen has: a header, a status line, a filter, and the main keys."""

from collections.abc import Callable
from typing import ClassVar, TypeVar

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.content import Content
from textual.screen import Screen
from textual.widgets import Static

from summarizer.progress import Progress
from tui.jobs import Job, has_lasting_task, linger, task
from tui.widgets.bars import Field, KeyBar, Line, progress_line
from tui.widgets.lines import said
from tui.widgets.listing import WIDE, Listing

T = TypeVar("T")


def key(
    section: str, keys: str, action: str, help: str, footer: str = "", shown_as: str | None = None
) -> Binding:
    """One declaration feeds the help, the palette and, if it has a short name, the footer."""
    group = Binding.Group(section)
    return Binding(keys, action, footer, bool(footer), shown_as, tooltip=help, group=group)


HERE = "This screen"
BACK = key(HERE, "escape,h,left", "back", "Go back, or clear the filter", "back")


class View(Screen[None], inherit_bindings=False):
    AUTO_FOCUS = "Listing"
    HORIZONTAL_BREAKPOINTS = [(0, "narrow"), (WIDE, "wide")]
    BINDINGS = [
        Binding("tab", "app.focus_next", "Next pane", show=False),
        Binding("shift+tab", "app.focus_previous", "Previous pane", show=False, system=True),
        Binding("l,right", "focused.choose", show=False, system=True),
        Binding("down", "nudge(1)", show=False, system=True),
        Binding("up", "nudge(-1)", show=False, system=True),
    ]
    GUIDE: ClassVar[dict[str, str]] = {}
    """For the help: what the things on this screen mean."""

    def __init__(self, *trail: str) -> None:
        super().__init__()
        self.trail = trail
        self.job: Job | None = None
        """The work that ctrl+c stops."""
        self.resting_note = ""
        """What the status line says between other notes."""
        self.header, self.status = Line(id="header"), Line(id="status")
        self.field = Field(placeholder="type to filter")
        self._filter_bar = Horizontal(Static("/", id="slash"), self.field, id="filter")

    def compose(self) -> ComposeResult:
        self.add_class("wide" if self.wide else "narrow")  # or the first frame is laid out twice
        self.show_header()
        yield self.header
        yield from self.body()
        yield Horizontal(self._filter_bar, self.status, id="bottom")
        yield KeyBar()

    def body(self) -> ComposeResult:
        raise NotImplementedError

    @on(events.ScreenResume)
    def _keep_styles(self, event: events.ScreenResume) -> None:
        event.refresh_styles = False  # none has changed, and all would be drawn a second time

    @property
    def main_list(self) -> Listing:
        return self.query(Listing).first()

    @property
    def wide(self) -> bool:
        return self.app.size.width >= WIDE

    def facts(self) -> Content:
        """For the right of the header."""
        return Content()

    def show_header(self) -> None:
        names = [said(name, "dim").truncate(24, ellipsis=True) for name in self.trail[:-1]]
        names += [said(name, "bold") for name in self.trail[-1:]]
        line = Content.styled(" › ", "dim").join([said("gistmap", "bold $primary"), *names])
        self.header.update(line, self.facts())

    def say(self, text: str = "", style: str = "$accent") -> None:
        """A note that stays until the next key."""
        self.status.update(said(text, style) if text else said(self.resting_note, "dim"))

    async def watched(self, label: str, work: Callable[[Progress], T]) -> T:
        """From inside a task: run long work, with its progress on the status line."""
        self.job = job = Job(label)
        try:
            return await job.run(work, self.show_progress)
        finally:
            if self.job is job:
                self.job = None
                self.say()

    def show_progress(self, job: Job) -> None:
        self.status.update(progress_line(job), Content.styled("ctrl+c stops", "dim"))

    @property
    def filter_text(self) -> str:
        return self.field.value.strip()

    def set_filter(self, text: str) -> None:
        """Put text in the filter, or with none close it. The caller brings the list up to date."""
        with self.prevent(Field.Changed):
            self.field.value = text
        self.field.cursor_position, self._filter_bar.display = len(text), bool(text)

    def filter_changed(self) -> None:
        """Show only what matches. Screens that bind `filter` say how."""

    def action_filter(self) -> None:
        self._filter_bar.display = True
        self.set_focus(self.field)

    def on_descendant_focus(self) -> None:
        self.main_list.steered = self.query_one(KeyBar).typing = self.field.has_focus

    def action_nudge(self, direction: int) -> None:
        self.main_list.action_step(direction)

    def on_input_changed(self) -> None:
        self.filter_changed()

    def on_input_submitted(self) -> None:
        self.set_focus(self.main_list)
        self._filter_bar.display = bool(self.field.value)

    def action_back(self) -> None:
        if self._filter_bar.display:
            self.set_focus(self.main_list)
            self.set_filter("")
            self.filter_changed()
        else:
            self.leave()

    @task
    async def leave(self) -> None:
        """Closing a screen cancels its tasks, so an edit, a save or an export ends first."""
        while self.is_active and has_lasting_task(self):
            await linger()
        if self.is_active:
            self.app.pop_screen()
