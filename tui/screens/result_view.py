"""What the screens over a result share."""

from typing import TYPE_CHECKING

from tui.jobs import compute, lasting_task, task
from tui.navigation import Navigate, Route
from tui.screens import saving
from tui.screens.dialogs import Choice, Menu
from tui.screens.view import View, key
from tui.session import Session
from tui.text import counted
from tui.widgets.lines import dated

if TYPE_CHECKING:
    from summarizer import Result

SHARE = "Keep and share"
REFERENCES = {"summary", "extract", "ranking"}
"""The columns that hold reference summaries."""
_MOST_COPIED = 70_000  # terminals drop longer OSC 52 messages


class ResultView(View):
    BINDINGS = [
        key(SHARE, "y", "copy", "Copy what is selected"),
        key(SHARE, "e", "export", "Export a report or a table"),
        key(SHARE, "ctrl+s", "save", "Save the project"),
    ]

    def __init__(self, session: Session, result: "Result", route: Route) -> None:
        super().__init__(session.name, *filter(None, [result.corpus.where, self.TITLE]))
        self.session, self.route = session, route
        self.result = result
        """As it was when the screen opened, even if an edit finishes meanwhile."""

    async def copied(self) -> str:
        """What `y` copies."""
        raise NotImplementedError

    def exports(self) -> list[Choice]:
        """What this screen adds to the menu in `saving.export`."""
        return []

    def go(self, route: Route) -> None:
        self.post_message(Navigate(self, self.result, route))

    @task
    async def action_copy(self) -> None:
        """Terminals never say whether they took it, so name the other way too."""
        if text := await self.copied():
            self.app.copy_to_clipboard(text[:_MOST_COPIED])
            size = counted(min(len(text), _MOST_COPIED), "character")
            size = f"the first {size}" if len(text) > _MOST_COPIED else size
            self.say(f"Copied {size}. If nothing pastes, e exports to a file.")

    @lasting_task
    async def action_export(self) -> None:
        await saving.export(self, self.session, self.exports())

    @lasting_task
    async def action_save(self) -> None:
        await saving.save(self, self.session)
        self.show_header()

    async def open_similar(self, row: int) -> None:
        if alike := await self.watched("Comparing", lambda _: self.result.similar(row, 100)):
            self.go(Route("documents", row=row, similar=dict(alike)))
        else:
            self.say("No other document is like this one.")

    async def pick_column(self, title: str, *if_spoken: Choice) -> str | None:
        """One of the documents' other columns, or the speakers."""
        names = [name for name in self.result.corpus.metadata if name not in REFERENCES]
        if "speaker" not in names and await compute(has_speakers, self.result):
            names.append("speaker")
        if not names:
            self.say("These documents have no other columns.")
            return None
        choices = [Choice(name, self.header_of(name)) for name in names]
        return await Menu(title, [*choices, *if_spoken] if "speaker" in names else choices).ask()

    def header_of(self, column: str) -> str:
        """A metadata column's name as its table wrote it."""
        layout = self.result.corpus.layout
        return next((header for header, name in layout.items() if name == column), column)

    def labels_of(self, row: int) -> list[object]:
        """A document's label and date."""
        labels = self.result.corpus.metadata.get("label")
        return [*([labels[row]] if labels else []), *dated(self.result, row)]


def has_speakers(result: "Result") -> bool:
    """Judged by a few documents, so that it takes no time."""
    sample = result.whole_documents()[:: len(result.corpus) // 40 + 1]
    return len({speaker for each in sample for speaker in each.speakers}) > 1
