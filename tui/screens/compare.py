"""One topic's share over time, and in the groups that each column makes."""

from functools import partial
from typing import TYPE_CHECKING, ClassVar

from textual.binding import BindingType

from tui.jobs import compute, task
from tui.screens.browsing import header_of
from tui.screens.documents import DocumentsScreen
from tui.screens.tabs import KEYS, TAB_KEYS, TabbedView
from tui.screens.view import key
from tui.session import Session
from tui.text import counted
from tui.widgets.lines import said, word_list
from tui.widgets.page import BLANK, Block, Link
from tui.widgets.share_charts import columns, group_line

if TYPE_CHECKING:
    from summarizer import Breakdown, Topic

_NOTHING = (
    "There is nothing to compare by. Give the documents a column of dates (--date-column names "
    "it), or any column that puts them in groups. For a folder, put a table with a row for each "
    "file beside it (calls.csv beside calls/), or sort the files into subfolders."
)


class CompareScreen(TabbedView):
    BINDINGS: ClassVar[list[BindingType]] = [
        *TAB_KEYS,
        key(KEYS, "n", "topic(1)", "Next topic", "next topic"),
        key(KEYS, "N", "topic(-1)", "Previous topic"),
    ]
    GUIDE: ClassVar[dict[str, str]] = {
        "──●──": "The topic's share of the group's words, with its 95% interval. Where two "
        "groups' lines do not overlap, the difference is unlikely to be chance.",
    }

    def __init__(self, session: Session, topic: "Topic") -> None:
        super().__init__(session, "compare")
        self._topic = topic
        self._columns: list[str] = []
        self._breakdowns: dict[str, Breakdown] = {}

    def on_mount(self) -> None:
        self._find_columns()

    @task
    async def _find_columns(self) -> None:
        result = self.result
        self._columns = await compute(
            lambda: ["date"] * bool(result.trend()) + result.grouping_columns()
        )
        self.tabs = [
            "Over time" if name == "date" else f"By {header_of(result, name)}"
            for name in self._columns
        ]
        self.page.fill([] if self.tabs else [said(_NOTHING)])
        self.action_turn(0)

    def action_topic(self, by: int) -> None:
        topics = self.result.all_topics
        self._topic = topics[(self._topic.rank - 1 + by) % len(topics)]
        self.action_turn(0)

    @task
    async def show_tab(self) -> None:
        column, topic = self._columns[self.tab], self._topic
        if column not in self._breakdowns:
            self._breakdowns[column] = await compute(self.result.compare, column)
        groups = self._breakdowns[column]
        title = word_list(topic.words, topic.name)
        blocks: list[Block] = [lambda width: [title], BLANK]
        order = list(range(len(groups.groups)))
        # Groups of numbers come in their own order, and keep it; others come largest first.
        if column == "date":
            blocks += [partial(columns, groups, topic.id, max(4, self.app.size.height // 3)), BLANK]
        elif groups.sizes == sorted(groups.sizes, reverse=True):
            order.sort(key=lambda place: -groups.shares[topic.id][place])
        blocks.append(said(f"Its share of the words by {groups.by}, with 95% intervals", "dim"))
        for place in order:
            blocks.append(Link(partial(group_line, groups, topic.id, place), groups.queries[place]))
        if groups.left_out:
            left_out = counted(groups.left_out, "document")
            blocks += [BLANK, said(f"Left out: {left_out} with no group or topic.", "dim")]
        self.page.fill(blocks)

    def on_listing_chosen(self) -> None:
        self.open(DocumentsScreen(self.session, self.result, self._topic, query=self.page.target))
