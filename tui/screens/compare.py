"""All the topics against time, the speakers or a column; and one topic, or a search, in detail."""

from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any

from textual.app import ComposeResult
from textual.content import Content
from textual.widgets import Static

import summarizer
from summarizer.errors import GistmapError
from tui.comparison import ComparisonTable, caption, legend
from tui.jobs import compute, is_small, lasting_task, task
from tui.navigation import Route
from tui.screens.dialogs import Choice, pick
from tui.screens.page_view import TAB_KEYS, PageView
from tui.screens.result_view import SHARE, has_speakers
from tui.screens.view import HERE, key
from tui.widgets.lines import fitted, said, wrapped
from tui.widgets.page import BLANK, Block, Link
from tui.widgets.share_charts import columns, group_line

if TYPE_CHECKING:
    from summarizer import Breakdown

_BY_DIFFERENCE = "Largest difference"
_MOST_FINDING_LINES = 4  # enough to quote a survey's question twice
_NOTHING = (
    "There is nothing to compare by. Give the documents a column of dates (--date-column names "
    "it), or any column that puts them in groups. For a folder, put a table with a row for each "
    "file beside it (calls.csv beside calls/), or sort the files into subfolders."
)


class CompareScreen(PageView):
    TITLE = "compare"
    BINDINGS = [
        *TAB_KEYS,
        key(HERE, "s", "sort", "Sort the topics", "sort"),
        key(HERE, "w", "count", "Count documents, or words", "docs/words"),
        key(HERE, "slash", "filter", "Chart a search in place of the topics", "search"),
        key(SHARE, "e", "export", "Export this comparison, or a report", "export"),
        key(HERE, "p", "period", "Set the period"),
        key(HERE, "f", "column", "Compare by any other column"),
    ]
    GUIDE = {
        "▲ ▼": "Higher or lower than in the other groups, or rising or falling, by more than "
        "chance explains. It allows for the number of topics and groups.",
        "──●──": "A share with its 95% interval: what other documents of the group might show.",
        "Documents": "A document counts for each topic on which it has a passage.",
    }

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._columns: list[str] = []
        self._found: Breakdown | None = None
        self._topic: int | None = None
        """The one that is shown in detail."""
        self._count: str | None = None
        self._period: str | None = None
        self._sort = _BY_DIFFERENCE
        self._head, self._foot = Static(classes="inset"), Static(classes="inset")

    def body(self) -> ComposeResult:
        bar, page = super().body()
        yield from (bar, self._head, page.remove_class("spaced"), self._foot)

    @task
    async def on_mount(self) -> None:
        self.set_filter(self.route.query)
        self._columns = await compute(self._worth_comparing)
        self.page.fill([said(_NOTHING)])
        self._show_tabs(await compute(self._first_with_marks) if is_small(self.result) else 0)

    def _worth_comparing(self) -> list[str]:
        names = ["date"] if self.result.trend() else []
        names += self.result.grouping_columns()
        names += ["speaker"] if has_speakers(self.result) else []
        return list(dict.fromkeys(names))

    def _first_with_marks(self) -> int:
        for place, name in enumerate(self._columns):
            with suppress(GistmapError):  # its tab gives the reason
                if self.result.compare(name, count=None, search=self.route.query or None).sentences:
                    return place
        return 0

    def _show_tabs(self, place: int) -> None:
        self.tabs = [
            "Over time" if name == "date" else f"By {self.header_of(name)}"
            for name in self._columns
        ]
        self.action_turn(place - self.tab)

    @task
    async def show_tab(self) -> None:
        by, search = self._columns[self.tab], self.filter_text or None
        how = {"count": self._count, "period": self._period if by == "date" else None}
        try:
            self._found = await compute(self.result.compare, by, search=search, **how)
        except GistmapError as error:
            self._found, self._period, self.resting_note = None, None, ""
            self._head.display = self._foot.display = False
            self.page.fill([BLANK, said(error)])
        self._show()

    def filter_changed(self) -> None:
        self.action_turn(0)

    def on_resize(self) -> None:
        self._show(self.page.target)

    def _show(self, selected: Any = None) -> None:
        if not (found := self._found):
            return
        topic = summarizer.SEARCH if summarizer.SEARCH in found.titles else self._topic
        head = [fitted(said(caption(found), "dim"), self.size.width - 4)]
        self._head.display, self._foot.display = True, topic is None
        self._table = table = ComparisonTable(found, self.size.width - 4)
        if topic is None:
            head += map(Content.from_rich_text, table.heading())
            order = table.order(self._sort)
            self.page.fill([Link(Content.from_rich_text(table.shares(z)), z) for z in order])
            self.page.select(order.index(selected) if selected in order else 0)
        else:
            head.insert(0, said(found.titles[topic], "bold"))
            self.page.fill(self._details(found, topic))
        self._head.update(Content("\n").join(head))
        self.on_listing_moved()
        self.resting_note = legend(found)
        self.say()

    def on_listing_moved(self) -> None:
        if self._found and isinstance(topic := self.page.target, int):
            findings = {
                each: wrapped(said(text), self.size.width - 4, most=_MOST_FINDING_LINES)
                for each, text in self._found.sentences.items()
            }
            lines = [Content.from_rich_text(self._table.intervals(topic)), *findings.get(topic, [])]
            height = 1 + max([2, *map(len, findings.values())])  # the same under every topic
            self._foot.update(Content("\n").join(lines + [BLANK] * (height - len(lines))))

    def _details(self, found: "Breakdown", topic: int) -> list[Block]:
        blocks: list[Block] = [said(found.sentences.get(topic, "")), BLANK]
        order = list(range(len(found.groups)))
        if found.kind == "time":
            blocks += [partial(columns, found, topic, max(4, self.app.size.height // 4)), BLANK]
        elif found.kind == "unordered":
            solid = set(found.solid)
            order.sort(key=lambda place: (place not in solid, -found.shares[topic][place]))
        for place in order:
            route = Route("passages", topic, query=found.queries[place])
            if topic == summarizer.SEARCH:
                route = Route("search", query=f"{found.titles[topic]} {route.query}")
            blocks.append(Link(partial(group_line, found, topic, place), route))
        return blocks

    def exports(self) -> list[Choice]:
        if not self._found:
            return []
        table = Choice((".csv", "compare", {"rows": self._found}), "This comparison", "as CSV")
        if (name := self._columns[self.tab]) in ("date", "speaker"):
            return [table]
        how = ".html", "topics", {"show": [self.header_of(name)]}
        return [Choice(how, "Report with this", "HTML, showing this column's values"), table]

    async def copied(self) -> str:
        return f"{self._head.content}\n{await super().copied()}"

    def follow(self, target: Route | int) -> None:
        if isinstance(target, Route):
            self.go(target)
        else:
            self._topic = target
            self._show()

    def action_back(self) -> None:
        if self.route.query:
            self.leave()
        elif self._topic is None or self.field.value or self.field.has_focus:
            super().action_back()
        else:
            selected, self._topic = self._topic, None
            self._show(selected)

    def action_count(self) -> None:
        if self._found:
            self._count = "words" if self._found.counted == "documents" else "documents"
            self.show_tab()

    @lasting_task
    async def action_sort(self) -> None:
        headings = [column.heading for column in self._table.columns] if self._found else []
        self._sort = await pick("Sort by", [_BY_DIFFERENCE, *headings], self._sort) or self._sort
        self._show()

    @lasting_task
    async def action_period(self) -> None:
        if "date" not in self._columns:
            self.say("The documents have no different dates.")
        elif chosen := await pick("Period", summarizer.PERIODS, self._period):
            self._period = chosen
            self._show_tabs(self._columns.index("date"))

    @lasting_task
    async def action_column(self) -> None:
        if chosen := await self.pick_column("Compare by"):
            self._columns = list(dict.fromkeys([*self._columns, chosen]))
            self._show_tabs(self._columns.index(chosen))
