"""The main screen: its keys, and the ways on to every other."""

from typing import ClassVar

from textual.binding import Binding, BindingType

from tui.jobs import lasting_task
from tui.screens.browsing import SHARE
from tui.screens.compare import CompareScreen
from tui.screens.dialogs import Choice, Menu
from tui.screens.documents import DocumentsScreen
from tui.screens.editing import EditingView
from tui.screens.evaluation import EvaluationScreen
from tui.screens.reports import IntakeScreen, OverviewScreen
from tui.screens.search import SearchScreen
from tui.screens.view import key
from tui.text import one_line
from tui.widgets.topic_table import SORTS

_TABLE, _EXPLORE = Binding.Group("The table"), Binding.Group("Explore")
_CORRECT = Binding.Group("Correct")


class TopicsScreen(EditingView):
    BINDINGS: ClassVar[list[BindingType]] = [
        key(_EXPLORE, "enter", "open", "List this topic's documents", "open"),
        key(_TABLE, "slash", "filter", "Filter the topics", "filter"),
        key(_EXPLORE, "S,ctrl+f", "search", "Search every sentence", "search"),
        key(
            _TABLE, "less_than_sign,minus", "level(False)", "Fewer, coarser topics", "level", "< >"
        ),
        key(_TABLE, "greater_than_sign,plus", "level(True)", "More, finer topics"),
        key(_EXPLORE, "v", "evaluate", "Evaluate: how far to trust this", "evaluate"),
        key(_EXPLORE, "c", "compare", "Compare over time, or between groups", "compare"),
        key(_EXPLORE, "p", "overview", "The corpus on one page", "one page"),
        key(_CORRECT, "r", "rename", "Rename this topic", "rename"),
        key(_CORRECT, "m", "merge", "Merge this topic with another", "merge"),
        key(_CORRECT, "x", "split", "Split this topic in two", "split"),
        key(_CORRECT, "H,delete", "hide", "Hide this topic, or show it again"),
        key(_CORRECT, "b", "ban", "Ban words and retrain"),
        key(_CORRECT, "a", "seed", "Add a topic from a few seed words"),
        key(_CORRECT, "u", "undo", "Undo", "undo"),
        key(_CORRECT, "U,ctrl+r", "redo", "Redo"),
        key(_CORRECT, "t", "train", "Train again, or with other settings"),
        key(_TABLE, "s", "sort", "Sort the topics", "sort"),
        key(_TABLE, "w", "ranking", "Words: informative, common or distinctive"),
        key(_EXPLORE, "d", "documents", "List all the documents"),
        key(_EXPLORE, "f", "documents(True)", "Filter the documents by a column"),
        key(_EXPLORE, "i", "intake", "Intake report: what was read and skipped"),
        key(SHARE, "e", "export", "Export a report or a table", "export"),
        key(SHARE, "o", "app.open", "Open another corpus or project"),
        Binding("escape", "back", show=False, system=True),
    ]
    GUIDE: ClassVar[dict[str, str]] = {
        "Score": "Share, in percent, times purity. The table is ranked by it.",
        "Purity": "Near 1, the topic fills the documents it is in. Near 0, it is spread thinly "
        "over many, as greetings are.",
        "Share": "The part of all the words that the topic accounts for.",
        "Trend": "Its share over time, from the first date to the last.",
        "Label": "The label that best matches it, if one does with a probability above 0.25.",
        "● ◐ ○": "Stability: refits on resampled documents found it again nearly always, often "
        "or seldom. It appears once measured.",
    }

    def open_topic(self) -> None:
        if self.topic:
            self.open(DocumentsScreen(self.session, self.result, self.topic))
        else:
            self.action_search()

    def action_open(self) -> None:
        self.open_topic()

    def on_input_submitted(self) -> None:
        if not self.shown:
            self.action_search()

    def leave(self) -> None:
        self.set_focus(self.table)

    def action_search(self) -> None:
        self.open(SearchScreen(self.session, self.field.value))

    def action_documents(self, by_column: bool = False) -> None:
        self.open(DocumentsScreen(self.session, self.result, ask_filter=by_column))

    def action_evaluate(self) -> None:
        self.open(EvaluationScreen(self.session))

    def action_compare(self) -> None:
        if self.topic:
            self.open(CompareScreen(self.session, self.topic))

    def action_overview(self) -> None:
        self.open(OverviewScreen(self.session))

    def action_intake(self) -> None:
        self.open(IntakeScreen(self.session))

    @lasting_task
    async def action_sort(self) -> None:
        names = [name for name in SORTS if name != "Label" or self.result.corpus.labels]
        menu = Menu("Sort by", [Choice(name, name) for name in names], current=self.sort)
        chosen = await self.app.push_screen_wait(menu)
        self.sort = chosen or self.sort
        self.arrange_rows()

    def copied(self) -> str:
        if not (topic := self.topic):
            return ""
        sentences = self.details.get(topic.id, ([], []))[0]
        ids = self.result.corpus.ids
        lines = [f"{topic.name}: " * bool(topic.name) + ", ".join(topic.words)]
        lines += [f"- {sentence.text} ({ids[sentence.row]})" for sentence in sentences]
        return "\n".join(map(one_line, lines))
