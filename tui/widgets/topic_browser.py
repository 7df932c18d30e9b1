"""The ranked table, with a preview of the topic under the cursor."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import TYPE_CHECKING

from textual import events
from textual.app import ComposeResult
from textual.containers import Container
from textual.content import Content
from textual.widgets import Static

from summarizer.errors import GistmapError
from tui.evidence import Evidence
from tui.jobs import Job, compute, is_small, linger, task
from tui.text import NO_STRUCTURE, counted
from tui.widgets.bars import Line
from tui.widgets.lines import said, titled
from tui.widgets.listing import GUTTER, SPACER, Listing
from tui.widgets.page import Page
from tui.widgets.topic_preview import TALL, Details, preview
from tui.widgets.topic_table import SORTS, TopicTable

if TYPE_CHECKING:
    from summarizer import Breakdown, Result, Topic

_LONGEST_COLUMN_NAME = 30  # a longer one is a question, which the topics are answers to
_KEY, _MARKS = "Share of words × Purity (1 if never mixed) = Score", " · ● firm ◐ less ○ shaky"


class TopicBrowser(Container):
    def __init__(self, result: "Result") -> None:
        super().__init__()
        self.result, self.sort, self.filter = result, "Score", ""
        self._table, self._headings, self._key = Listing("table"), Line(id="columns"), Line()
        self._preview, self._about = Page("preview", "pane"), Page("about", "pane")
        self._about.border_title, self._notice = titled("About"), Static(id="notice")
        self._shown: list[Topic] = []
        self._spaced = self._is_marked = False
        self._trend: Breakdown | None = None
        self._details: dict[int, Details] = {}

    def compose(self) -> ComposeResult:
        yield from (self._notice, self._headings, self._table, self._key)
        yield Container(self._preview, self._about, classes="side-by-side")

    @property
    def topic(self) -> "Topic | None":
        return None if self._table.cursor is None else self._shown[self._table.cursor]

    @property
    def details(self) -> Details:
        """Of the topic under the cursor. They are empty until they have been looked up."""
        return self._details.get(self.topic.id if self.topic else 0, Details())

    def show(self, result: "Result") -> None:
        """If it has just one new topic, the cursor goes there."""
        new = {topic.id for topic in result.topics} - {topic.id for topic in self.result.all_topics}
        self.result, self._trend, self._details = result, None, {}
        self._columns = lru_cache(1)(lambda width: TopicTable(result, self._trend, width))
        notices = list(_notices(result, self.app.size.width - 4))
        self._notice.update(Content("\n").join(notices))
        self._notice.display = bool(notices)
        self.show_rows(new.pop() if len(new) == 1 else None)
        self.call_after_refresh(self.measure)

    def show_rows(self, select: int | None = None) -> None:
        """Filter and sort, staying on the same topic or else in the same place."""
        select = self.topic.id if select is None and self.topic else select
        words, (width, height) = self.filter.casefold().split(), self.app.size
        self._shown = sorted(
            (topic for topic in self.result.all_topics if _matches(topic, words)),
            key=lambda topic: (topic.hidden, SORTS[self.sort](topic)),
        )
        room = (height - 4 - 2 * self._notice.display) * 3 // 5 - 2
        count = len(self.result.all_topics)
        self._spaced = height >= TALL and 2 * count <= room
        self._table.styles.height = max(2, min(2 * count if self._spaced else count, room))
        self._columns.cache_clear()
        self._table.show(len(self._shown), self._draw, None)
        if select in (ids := [topic.id for topic in self._shown]):
            self._table.select(ids.index(select))
        self._headings.update(self._columns(width - 2 * GUTTER).heading(self.sort))
        self._is_marked = bool(self.result.stability)
        self._key.update(said(_KEY + _MARKS if self._is_marked else _KEY, "dim"))
        self._show_preview()

    def show_stability(self) -> None:
        if self._is_marked != bool(self.result.stability):
            self.show_rows()

    def _draw(self, index: int, width: int) -> list[Content]:
        row = self._columns(width).row(self._shown[index])
        return [row, SPACER] if self._spaced else [row]

    def on_click(self, event: events.Click) -> None:
        if heading := event.style.meta.get("heading"):
            self.sort = heading if heading in SORTS else "Score"
            self.show_rows()

    def on_listing_moved(self, event: Listing.Moved) -> None:
        if event.listing is self._table:
            self._show_preview()

    def _show_preview(self) -> None:
        if not (topic := self.topic):
            self._preview.border_title = titled("No topic has these words")
            self._preview.fill([said("Enter looks for them in the documents.", "dim")])
            self._about.fill([])
            return
        if topic.id not in self._details:
            self._look_up(topic.id)
        total = (self.result.main_columns >= 0).sum()  # as in comparisons and reports
        among = "documents" if total == len(self.result.corpus) else "documents with a topic"
        size = [counted(topic.passages, "passage")] if self.result.unit == "passages" else []
        size += [f"in {topic.documents:,} of {total:,} {among}"] if total > 1 else []
        self._preview.border_title = titled(topic.title, " ".join(size))
        quotes, about = preview(self.result, topic, self.details, self._trend, self.app.size)
        for page, blocks in [(self._preview, quotes), (self._about, about)]:
            page.fill(blocks, keep_place=self.screen.focused is page)

    @task
    async def _look_up(self, topic: int) -> None:
        """The preview, and then the top of the list that Enter opens."""
        result, details = self.result, self._details
        await linger()
        found = await compute(lambda: Details(result.topic_summary(topic), result.related(topic)))
        details[topic] = found
        self._show_preview()
        evidence = found.evidence = Evidence(await compute(result.passages_of, topic))
        first_page = range(self.app.size.height // 3)
        while evidence.unread(first_page) and self.screen.is_active:
            await compute(evidence.read, first_page)

    @task
    async def measure(self, stability: bool = True) -> None:
        """Find trends and, if it is quick, stability. No progress is shown, as nobody asked."""
        result = self.result
        if not self._trend and (trend := await compute(result.trend)) and result is self.result:
            self._trend = trend
            self.show_rows()
        if stability and is_small(result) and not result.stability:
            with suppress(GistmapError):  # nobody asked; the evaluation gives the reason
                await Job().run(lambda progress: result.measure_stability(progress=progress))
            self.show_stability()


def _notices(result: "Result", width: int) -> Iterator[Content]:
    """The lines above the table: a survey's question, warnings, and one line of hints."""
    model, hints = result.model, []
    if len(question := " + ".join(result.corpus.text_columns)) > _LONGEST_COLUMN_NAME:
        yield said(question, "bold $foreground").truncate(width, ellipsis=True)
    if not model.structured:
        yield said(NO_STRUCTURE)
    if model.stopped:
        yield said("Training was stopped early: t continues it.")
    is_first_fit = model.structured and not (model.stopped or result.edits or result.trained)
    if is_first_fit and model.choice and not model.choice.clear:
        hints.append("No number of topics stood out: try < or >.")
    if result.suggested_model:
        hints.append("A model may help: E offers one.")
    if hints:
        yield said(" ".join(hints), "dim $foreground")


def _matches(topic: "Topic", words: list[str]) -> bool:
    text = " ".join([topic.heading, topic.label or "", *topic.words]).casefold()
    return all(word in text for word in words)
