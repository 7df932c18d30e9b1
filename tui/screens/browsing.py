"""What the screens over a result share."""

from functools import partial
from typing import TYPE_CHECKING, ClassVar

from textual.binding import Binding, BindingType
from textual.content import Content

from tui.jobs import lasting_task, task
from tui.screens import saving
from tui.screens.view import View, key
from tui.session import Session
from tui.text import counted
from tui.widgets.lines import dotted, said, whereabouts, wrapped
from tui.widgets.page import Link

if TYPE_CHECKING:
    from summarizer import Result, Sentence

SHARE = Binding.Group("Keep and share")


class ResultView(View):
    BINDINGS: ClassVar[list[BindingType]] = [
        key(SHARE, "y", "copy", "Copy what is selected"),
        key(SHARE, "e", "export", "Export a report or a table"),
        key(SHARE, "ctrl+s", "save", "Save the project"),
    ]

    def __init__(self, session: Session, *trail: str) -> None:
        super().__init__(session.name, *trail)
        self.session = session
        self.result: Result = session.result
        """As it was when the screen opened, even if an edit finishes meanwhile."""

    def copied(self) -> str:
        """What `y` copies."""
        raise NotImplementedError

    def action_copy(self) -> None:
        if text := self.copied():
            self.copy(text)

    @lasting_task
    async def action_export(self) -> None:
        await saving.export(self, self.session)

    @lasting_task
    async def action_save(self) -> None:
        await saving.save(self, self.session)
        self.saved()

    def saved(self) -> None:
        """A chance to show that it is."""

    def open_document(self, row: int, topic: int | None, at: int | None = None) -> None:
        from tui.screens.document import DocumentScreen

        self.open(DocumentScreen(self.session, self.result, row, topic, at))

    @task
    async def open_similar(self, row: int) -> None:
        from tui.screens.documents import DocumentsScreen

        alike = await self.watched("Comparing", lambda progress: self.result.similar(row, 100))
        if alike:
            self.open(DocumentsScreen(self.session, self.result, like=(row, dict(alike))))
        else:
            self.say("No other document is like this one.")


def about(result: "Result", row: int) -> list[str]:
    """A document's label, date and length."""
    metadata = result.corpus.metadata
    known = [metadata[name][row] for name in ("label", "date") if name in metadata]
    words = counted(round(float(result.corpus.lengths[row])), "word")
    return [*(str(each) for each in known if each is not None), words]


def header_of(result: "Result", column: str) -> str:
    """A metadata column's name as its table wrote it."""
    return next((header for header, name in result.corpus.layout.items() if name == column), column)


def quotation(
    result: "Result", sentence: "Sentence", topic: int | None, most: int = 4, source: bool = True
) -> Link:
    """A sentence with where it is from. Its target is what `open_document` takes."""
    place = dotted([result.corpus.ids[sentence.row]] * source + whereabouts(sentence))
    text = said(sentence.text[:2000]) + "  " + place.truncate(40, ellipsis=True)
    lines = partial(wrapped, text, lead=Content.styled("• ", "$accent"), most=most)
    return Link(lines, (sentence.row, topic, sentence.start))
