"""The main screen: its keys, and what each does."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content

import summarizer
from summarizer.errors import OutputError
from tui.jobs import compute, lasting_task, task
from tui.navigation import Route
from tui.screens.dialogs import pick
from tui.screens.editing import ANSWERS, CORRECT, Change, EditingView, Note
from tui.screens.result_view import SHARE
from tui.screens.view import key
from tui.text import counted, one_line
from tui.widgets.lines import cited, dotted
from tui.widgets.listing import Listing
from tui.widgets.page import Page
from tui.widgets.topic_browser import TopicBrowser
from tui.widgets.topic_table import SORTS

_TABLE, _EXPLORE = "The table", "Explore"


class TopicsScreen(EditingView):
    BINDINGS = [
        key(_EXPLORE, "enter", "focused.choose", "List this topic's passages or documents", "open"),
        key(_EXPLORE, "S,ctrl+f", "go('search')", "Search every passage", "search"),
        key(_EXPLORE, "c", "go('compare')", "Compare over time, or between groups", "compare"),
        key(_EXPLORE, "v", "go('evaluation')", "Evaluate: how far to trust this", "trust"),
        key(CORRECT, "r", "edit_topic('rename')", "Rename this topic", "rename"),
        key(SHARE, "e", "export", "Export a report or a table", "export"),
        key(_TABLE, "less_than_sign,minus", "edit('level', False)", "Fewer, coarser topics",
            "fewer/more", "< >"),
        key(_TABLE, "greater_than_sign,plus", "edit('level', True)", "More, finer topics"),
        key(_TABLE, "slash", "filter", "Filter the topics", "filter"),
        key(_EXPLORE, "z", "edit_topic('zoom_in')", "Find the topics within this topic"),
        key(_EXPLORE, "I", f"edit('zoom', '{ANSWERS}')", "Find the topics without the interviewer"),
        key(_EXPLORE, "Z", "edit('zoom_out')", "Back from a part to the whole"),
        key(_EXPLORE, "p", "go('overview')", "The corpus on one page", "one page"),
        key(CORRECT, "m", "edit_topic('merge')", "Merge this topic with another", "merge"),
        key(CORRECT, "x", "edit_topic('split')", "Split this topic in two", "split"),
        key(CORRECT, "H,delete", "edit_topic('hide')", "Hide this topic, or show it again"),
        key(CORRECT, "b", "edit_topic('ban')", "Ban words and retrain"),
        key(CORRECT, "a", "edit('seed')", "Add a topic from a few seed words"),
        key(CORRECT, "A", "edit('update')", "Update the project: add new documents"),
        key(CORRECT, "R", "edit('model_names')", "Name the topics with a language model"),
        key(CORRECT, "u", "edit('undo')", "Undo", "undo"),
        key(CORRECT, "U,ctrl+r", "edit('redo')", "Redo"),
        key(CORRECT, "t", "edit('train')", "Train again, or with other settings"),
        key(CORRECT, "P", "edit('unit')", "Train afresh by the other unit: passages or documents"),
        key(CORRECT, "E", "edit('embed')", "Train afresh with an embedding model"),
        key(_EXPLORE, "C", "edit('text_column')", "Another question, or column of text"),
        key(_TABLE, "s", "sort", "Sort the topics", "sort"),
        key(_TABLE, "w", "edit('ranking')", "Words: informative, common or distinctive"),
        key(_EXPLORE, "d", "go('documents')", "List all the documents"),
        key(_EXPLORE, "K", "go('quotes')", "List the kept quotes"),
        key(_EXPLORE, "f", "go('documents', True)", "Filter the documents by a column"),
        key(_EXPLORE, "i", "go('intake')", "Intake report: what was read and skipped"),
        key(SHARE, "o", "app.leave(False)", "Open another corpus or project"),
        Binding("escape", "back", show=False, system=True),
    ]  # fmt: skip
    GUIDE = {
        "Score": "Share, in percent, times purity. The table is ranked by it.",
        "Purity": "Near 1, the topic fills the documents it is in. Near 0, it is spread thinly "
        "over many, as greetings are.",
        "Share": "The part of all the words that the topic accounts for.",
        "Docs": "The documents that have a passage on it.",
        "By passages": "The topics are themes that recur inside documents. By documents, they sort "
        "whole documents. P switches.",
        "Trend": "Its share over time, from the first date to the last.",
        "Label": "The label that best matches it, if one does with a probability above 0.25.",
        "● ◐ ○": "Stability: refits on resampled documents found it again nearly always, often "
        "or seldom. In a large corpus, v measures it.",
    }

    def body(self) -> ComposeResult:
        self._browser = TopicBrowser(self.result)
        yield self._browser

    def on_mount(self) -> None:
        self.result_changed(self.result)
        noted = sum(not item.routine for item in self.result.corpus.skipped)
        self.say(f"{counted(noted, 'note')} (press i) · {self.resting_note}" if noted else "")

    def result_changed(self, before: "summarizer.Result") -> None:
        self.trail = self.session.name, *filter(None, [self.result.corpus.where])
        self.resting_note = summarizer.understood(self.result.corpus)
        self._browser.show(self.result)
        self.show_header()
        self._keep_recovery_copy()

    def facts(self) -> Content:
        corpus = self.result.corpus
        parts = [counted(len(self.result.topics), "topic"), counted(len(corpus), "document")]
        if self.wide or not corpus.where:
            parts.append(f"by {self.result.unit}")
        if self.wide:
            parts += [counted(corpus.word_count, "word"), str(corpus.languages)]
        edited = Content.styled("unsaved · " if self.session.unsaved else "", "$accent")
        return edited + dotted(parts)

    @task
    async def _keep_recovery_copy(self) -> None:
        try:
            await compute(self.session.protect)
        except OutputError as error:
            self.say(f"No recovery copy, so save with ctrl+s. {error}", "$warning")

    async def edit(self, change: Change, note: Note | str = "", label: str = "Editing") -> None:
        self._browser.measure(stability=False)  # leave the cores to the edit
        try:
            await super().edit(change, note, label)
        finally:
            self._browser.call_after_refresh(self._browser.measure)

    def on_screen_resume(self) -> None:
        self._browser.show_stability()  # the evaluation may have measured it
        self.show_header()

    def on_resize(self) -> None:
        self.show_header()
        self._browser.show_rows()

    def filter_changed(self) -> None:
        self._browser.filter = self.filter_text
        self._browser.show_rows()

    def on_input_submitted(self) -> None:
        if not self._browser.topic:
            self.action_go("search")

    def on_listing_chosen(self, event: Listing.Chosen) -> None:
        target = event.listing.target if isinstance(event.listing, Page) else None
        if isinstance(target, Route):
            self.go(target)
        elif target:  # a related topic
            self.set_filter("")
            self._browser.filter = ""
            self.set_focus(self.main_list)
            self._browser.show_rows(target)
        elif topic := self._browser.topic:
            self.go(Route("passages", topic.id, evidence=self._browser.details.evidence))

    def leave(self) -> None:
        self.set_focus(self.main_list)

    def action_go(self, screen: str, ask_filter: bool = False) -> None:
        query = self.filter_text if screen == "search" else ""
        self.go(Route(screen, query=query, ask_filter=ask_filter))

    @lasting_task
    async def action_sort(self) -> None:
        names = [name for name in SORTS if name != "Label" or self.result.corpus.labels]
        self._browser.sort = await pick("Sort by", names, self._browser.sort) or self._browser.sort
        self._browser.show_rows()

    def action_edit_topic(self, flow: str) -> None:
        if topic := self._browser.topic:
            self.action_edit(flow, topic)

    async def copied(self) -> str:
        if not (topic := self._browser.topic):
            return ""
        lines = [": ".join(filter(None, [topic.heading, ", ".join(topic.words)]))]
        sentences = await compute(self.result.topic_summary, topic.id)
        lines += [f"- {cited(self.result, sentence)}" for sentence in sentences]
        return "\n".join(map(one_line, lines))
