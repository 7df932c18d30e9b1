"""The ranked table with its preview: what the topics screen shows."""

from contextlib import suppress
from functools import lru_cache
from typing import TYPE_CHECKING

from textual import events
from textual.app import ComposeResult
from textual.containers import Container
from textual.content import Content
from textual.widgets import Static

import summarizer
from summarizer.errors import GistmapError, OutputError
from tui.jobs import Job, compute, linger, task
from tui.screens.browsing import ResultView, quotation
from tui.session import Session
from tui.text import NO_STRUCTURE, counted
from tui.widgets.bars import Line
from tui.widgets.lines import dotted, said, titled
from tui.widgets.listing import GUTTER, SPACER, Listing
from tui.widgets.page import BLANK, Block, Page
from tui.widgets.topic_preview import OtherTopic, facts, signature
from tui.widgets.topic_table import SORTS, TopicTable

if TYPE_CHECKING:
    from summarizer import Breakdown, Result, Sentence, Topic

_Details = tuple[list["Sentence"], list[tuple[int, float]]]


class RankedView(ResultView):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.table, self._preview, self._about = Listing("table"), Page("preview"), Page("about")
        self._headings, self._notice = Line(id="columns"), Static(id="notice")
        self.sort, self._airy = "Score", False
        self.shown: list[Topic] = []
        self._trend: Breakdown | None = None
        self.details: dict[int, _Details] = {}

    def body(self) -> ComposeResult:
        yield self._notice
        yield self._headings
        yield self.table
        with Container(classes="side-by-side"):
            yield self._preview.add_class("pane")
            yield self._about.add_class("pane")

    def on_mount(self) -> None:
        self._about.border_title = titled("About")
        self.show_result(self.result)
        if noted := len(self.result.corpus.skipped):
            self.say(f"{counted(noted, 'item')} skipped, empty or repeated: i lists them.")

    @property
    def topic(self) -> "Topic | None":
        return None if self.table.cursor is None else self.shown[self.table.cursor]

    @property
    def _tall(self) -> bool:
        return self.app.size.height >= 36

    def show_result(self, result: "Result", select: int | None = None) -> None:
        self.session.result = self.result = result
        self._trend, self.details = None, {}
        self._layout = lru_cache(1)(lambda width: TopicTable(result, self._trend, width))
        notes = [NO_STRUCTURE] * (not result.model.structured)
        notes += ["Training was stopped early: t continues it."] * result.model.stopped
        self._notice.update(Content(" ".join(notes)))
        self._notice.display = bool(notes)
        self.saved()
        self.arrange_rows(select)
        self._protect()
        self.call_after_refresh(self.measure)

    def saved(self) -> None:
        corpus = self.result.corpus
        parts = [counted(len(self.result.topics), "topic"), counted(len(corpus), "document")]
        if self.wide:
            parts += [counted(corpus.word_count, "word"), summarizer.language_name(corpus.language)]
        edited = Content.styled("unsaved · " * self.session.unsaved, "$accent")
        self.set_header(edited + dotted(parts))

    def on_screen_resume(self) -> None:
        self.saved()

    def on_resize(self) -> None:
        self.saved()
        self.arrange_rows()

    def arrange_rows(self, select: int | None = None) -> None:
        """Filter and sort, staying on the same topic or else in the same place."""
        select = self.topic.id if select is None and self.topic else select
        words = self.field.value.casefold().split()
        self.shown = sorted(
            (topic for topic in self.result.all_topics if _matches(topic, words)),
            key=lambda topic: (topic.hidden, SORTS[self.sort](topic)),
        )
        room = (self.app.size.height - 4 - 2 * self._notice.display) * 3 // 5 - 1
        count = len(self.result.all_topics)
        self._airy = self._tall and 2 * count <= room
        self.table.styles.height = max(2, min(2 * count if self._airy else count + 1, room))
        place = next((n for n, topic in enumerate(self.shown) if topic.id == select), None)
        self.table.show(len(self.shown), self._draw, None)
        if place is not None:
            self.table.select(place)
        self._headings.update(self._layout(self.app.size.width - 2 * GUTTER).heading(self.sort))
        self._show_preview()

    def _draw(self, index: int, width: int) -> list[Content]:
        return [self._layout(width).row(self.shown[index]), *[SPACER] * self._airy]

    def filter_by(self, text: str) -> None:
        self.arrange_rows()

    def on_click(self, event: events.Click) -> None:
        if event.widget is self._headings:
            heading = self._layout(self.table.text_width).heading_at(event.x - GUTTER)
            self.sort = heading if heading in SORTS else "Score"
            self.arrange_rows()

    def on_listing_moved(self, event: Listing.Moved) -> None:
        if event.listing is self.table:
            self._show_preview()

    def on_listing_chosen(self, event: Listing.Chosen) -> None:
        if not isinstance(event.listing, Page):
            self.open_topic()
        elif isinstance(target := event.listing.target, OtherTopic):
            self.clear_filter()
            self.arrange_rows(target.id)
            self.set_focus(self.table)
        elif target:
            self.open_document(*target)

    def open_topic(self) -> None:
        raise NotImplementedError

    def _show_preview(self, keep_place: bool = False) -> None:
        if not (topic := self.topic):
            self._preview.border_title = titled("No topic has these words")
            self._preview.fill([said("Enter looks for them in the documents.", "dim")])
            self._about.fill([])
            return
        if topic.id not in self.details:
            self._look_up(topic.id)
        sentences, related = self.details.get(topic.id, ([], []))
        gap: list[Block] = [BLANK] * self._tall
        blocks = gap + signature(topic) + gap
        for sentence in sentences:
            blocks += [quotation(self.result, sentence, topic.id, 4 if gap else 2), *gap]
        about = facts(self.result, topic, self._trend, related, chart=self.wide and self._tall)
        beside = self.wide or topic.id not in self.details
        self._preview.border_title = titled(
            topic.title, f"main topic of {counted(topic.size, 'document')}"
        )
        self._preview.fill(
            blocks if beside else [*blocks, *([] if gap else [BLANK]), *about], keep_place
        )
        self._about.fill(gap + about if self.wide else [], keep_place)

    @task
    async def _look_up(self, topic: int) -> None:
        result, details = self.result, self.details
        await linger()
        details[topic] = await compute(lambda: (result.topic_summary(topic), result.related(topic)))
        self._show_preview()

    @task
    async def _protect(self) -> None:
        try:
            await compute(self.session.protect)
        except OutputError as error:
            self.say(f"No recovery copy, so save with ctrl+s. {error}", "$warning")

    @task
    async def measure(self, stability: bool = True) -> None:
        """Quietly, so that an app that looks idle sends nothing until there is news."""
        result = self.result
        self._trend = await compute(result.trend)
        self._remeasured()
        if stability and not result.stability:
            with suppress(GistmapError):  # nobody asked; the evaluation gives the reason
                await Job(lambda progress: result.measure_stability(progress=progress)).run()
            self._remeasured()

    def _remeasured(self) -> None:
        self._layout.cache_clear()
        self.table.redraw()
        self._show_preview(keep_place=True)


def _matches(topic: "Topic", words: list[str]) -> bool:
    text = " ".join([topic.name or "", topic.label or "", *topic.words]).casefold()
    return all(word in text for word in words)
