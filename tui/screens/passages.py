"""The one list of passages: a topic's, a search's, the kept quotes, or whole documents."""

import re
from itertools import islice
from typing import TYPE_CHECKING, Any

from textual.app import ComposeResult
from textual.containers import Container
from textual.content import Content

import summarizer
from summarizer.errors import EditError, InputError
from tui.evidence import Entry, Evidence
from tui.jobs import compute, lasting_task, linger, task
from tui.navigation import Route
from tui.screens.dialogs import Choice, Menu
from tui.screens.editing import ANSWERS, CODING_KEYS, EditingView, topic_query, zoom
from tui.screens.result_view import SHARE
from tui.screens.view import BACK, HERE, key
from tui.text import counted
from tui.widgets.lines import cited, dotted, excerpt, said, titled, topic_tag, whereabouts, wrapped
from tui.widgets.listing import SPACER, Listing
from tui.widgets.transcript import KEPT, Transcript

if TYPE_CHECKING:
    from summarizer import Result

_FIRST = 6  # the entries on a small screen
_MOST_VALUES = 2000
_GROUPS_SHOWN = 3  # columns, beside each entry
_NO_MATCH = "Nothing matches. Esc goes back."
_EMPTY = "Nothing is here. K keeps a quote, and r moves a passage."
_HOW = 'Type words or a "whole phrase". Columns narrow it down, as in label=Pets or date>=2020.'
_NAMES = {"search": "search", "quotes": "kept quotes", "documents": "all documents"}


class PassagesScreen(EditingView):
    BINDINGS = [
        key(HERE, "enter", "focused.choose", "Read this in its document", "read"),
        BACK,
        key(HERE, "slash,S", "filter", "Filter by words, or as column=value", "filter"),
        *CODING_KEYS,
        key(SHARE, "e", "export", "Export this list, a report or a table", "export"),
        key(SHARE, "y", "copy", "Copy the quote, with its source", "copy"),
        key(HERE, "f", "by_column", "Filter by a column's values", "by column"),
        key(HERE, "M", "similar", "More documents like this one", "more like this"),
        key(HERE, "d", "go('documents')", "List the whole documents that match"),
        key(HERE, "c", "go('compare')", "Chart this list over time, or between groups"),
        key(HERE, "z", "zoom", "Find the topics of just this list"),
        key(HERE, "n", "nudge(1)", "Next match"),
        key(HERE, "N", "nudge(-1)", "Previous match"),
    ]
    GUIDE = {
        "The order": "Each document's most telling passage comes before any document's second.",
        KEPT: "A quote has been kept from it. K in the table of topics lists them.",
        "Filters": 'tax "health care" party=Whig date>=1990 age=20..30 name:smi topic=none',
    }

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        result, route = self.result, self.route
        if route.similar:
            self.trail += (f"like {result.corpus.ids[route.row]}",)
        else:
            self.trail += (_NAMES.get(route.screen) or result.topic(route.topic or 0).title,)
        self._all = route.evidence
        """The list before it is filtered. A search has none."""
        self._shown: Evidence | None = None
        self._shown_for, self._is_reading = "", False
        self._groups: list[str] = []
        self._list, self._around = Listing("passages", "pane"), Transcript(result, "context")
        self._around.can_focus = False

    def body(self) -> ComposeResult:
        yield Container(self._list, self._around, classes=f"panes by-{self.result.unit}")

    def on_mount(self) -> None:
        self.set_filter(self.route.query)
        if self._all:
            self._show(self._all, "", 0)
        else:
            self._load()
        self._find_groups()
        if self.route.screen == "search":
            self.field.placeholder = "type to search"
            self.call_later(self.action_filter)
            self._prepare_search()
        if self.route.ask_filter:
            self.action_by_column()

    def result_changed(self, before: "Result") -> None:
        self._around.kept = self.result.quotes()
        if self.result.topic_map.fit is before.topic_map.fit and self.route.screen != "quotes":
            self._list.redraw()
            self._around.redraw()
        else:
            self._all = self._shown = None
            self._load(cursor=None)

    def _everything(self) -> Evidence:
        result, route = self.result, self.route
        if route.screen == "documents":
            return Evidence(result.whole_documents(list(route.similar) if route.similar else None))
        if route.screen == "quotes":
            return Evidence(result.quotes(), are_quotes=True)
        return Evidence(result.passages_of(route.topic or 0))

    @task
    async def _load(self, cursor: int | None = 0) -> None:
        """Keys that are typed ahead wait for this, but not for `filter_changed`."""
        await self._find(cursor)

    @task
    async def filter_changed(self) -> None:
        await self._find(0)

    @task
    async def _prepare_search(self) -> None:
        """The first search builds tables that later ones share: do that while the user types."""
        words = [word for topic in self.result.topics for word in topic.words if word.isalpha()]
        if words:
            await compute(_narrowed, self.result, None, words[0])

    @task
    async def _find_groups(self) -> None:
        names = await compute(self.result.grouping_columns)
        self._groups = [name for name in names if name != "label"]
        self._list.redraw()

    def _groups_of(self, row: int) -> Content:
        """Such as `rating 1 · Black`, with any column that the filter names first."""
        names = sorted(self._groups, key=lambda name: name not in self._shown_for)[:_GROUPS_SHOWN]
        cells = ((name, self.result.corpus.metadata[name][row]) for name in names)
        return dotted(
            cell if re.search(r"[^\W\d]", str(cell)) else f"{self.header_of(name)[:20]} {cell}"
            for name, cell in cells
            if isinstance(cell, str | int | float)
        )

    def on_input_submitted(self) -> None:
        if self._shown_for != self.filter_text:
            self._load()

    async def _find(self, cursor: int | None) -> None:
        query, result, among, note = self.filter_text, self.result, self._all, _HOW
        try:
            if among is None and self.route.screen != "search":
                among = await compute(self._everything)
            shown = await compute(_narrowed, result, among, query)
        except (InputError, EditError) as error:
            shown, note = None, str(error)
        if query == self.filter_text and result.model is self.result.model:  # not overtaken
            self._all = among
            self._show(shown, query, cursor, note)

    def _show(self, shown: Evidence | None, query: str, cursor: int | None, note: str = "") -> None:
        self._shown, self._shown_for, self._is_reading = shown, query, False
        self._list.border_title = self._title()
        if shown:
            self._list.show(len(shown), self._draw, cursor)
        else:
            self._list.show_note(note if shown is None else _NO_MATCH if query else _EMPTY)
        self._show_context()

    def _title(self) -> Content:
        if (shown := self._shown) is None:
            return titled("Passages")
        whole, documents = self._all or shown, len(shown.passages.rows)
        is_whole = self.result.unit == "documents" and documents == len(shown)
        noun = "document" if is_whole or self.route.screen == "documents" else "passage"
        noun = "quote" if shown.are_quotes else noun
        title = ("" if whole is shown else f"{len(shown):,} of ") + counted(len(whole), noun)
        if noun == "document" or len(self.result.corpus) == 1:
            return titled(title, "most alike first" if self.route.similar else "")
        return titled(title, f"in {documents:,} of {counted(len(self.result.corpus), 'document')}")

    def _draw(self, index: int, width: int) -> list[Content]:
        """Always three lines, so that nothing jumps when the sentences arrive."""
        if not self._shown or index not in self._shown.entries:
            if not self._is_reading:
                self._is_reading = self.call_later(self._read_in_view)
            return [said("…", "dim"), SPACER, SPACER]
        result, (passage, quote, matches) = self.result, self._shown.entries[index]
        head = Content.styled(f"{KEPT} " if self._around.kept.overlaps(passage) else "", "$accent")
        if self.route.similar:
            head += Content.styled(f"{self.route.similar[passage.row]:.0%} ", "$primary")
        parts = [dotted([*whereabouts(quote), *self.labels_of(passage.row)])]
        if len(result.corpus) > 1 or not parts[0]:
            name = said(result.corpus.ids[passage.row], "bold")
            parts.insert(0, name.truncate(width // 2, ellipsis=True))
        if passage.topic != self.route.topic or self.route.screen != "passages":
            parts.append(topic_tag(result, passage.topic))
        head += Content("  ").join(filter(None, [*parts, self._groups_of(passage.row)]))
        text = excerpt(quote.text if matches else quote.text.strip(), matches, width)
        return [head, *[*wrapped(text, width, Content("  "), 2), SPACER][:2]]

    @task
    async def _read_in_view(self) -> None:
        while (shown := self._shown) and (wanted := shown.unread(self._list.in_view)):
            await compute(shown.read, wanted)
            self._list.redraw()
        self._list.redraw()
        self._is_reading = False

    async def selected(self) -> Entry | None:
        """Even if a key came before it was drawn."""
        index, shown = self._list.cursor, self._shown
        if index is None or not shown:
            return None
        if shown.unread([index]):
            await compute(shown.read, [index])
        return shown.entries.get(index)

    def on_resize(self) -> None:
        self._show_context()

    def on_listing_moved(self, event: Listing.Moved) -> None:
        if event.listing is self._list:
            self._show_context()

    @task
    async def _show_context(self) -> None:
        await linger()
        text = self._around
        if not text.display or not (entry := await self.selected()):
            text.border_title = titled("In context")
            text.show_note("")
            return
        await text.read(self.result, entry.passage.row)
        text.search, text.passage = self._shown_for, entry.passage
        text.picked = [text.place_of(entry.quote.start)]
        text.list_places(None, text.picked[0])
        size = sum(map(text.is_inside, text.sentences))
        text.border_title = titled("In context", counted(size, "sentence"))

    @lasting_task
    async def action_by_column(self) -> None:
        answers = Choice(ANSWERS, "Without the interviewer", "then z finds the topics")
        name = await self.pick_column("Filter by", answers)
        condition = await self._pick_value(name) if name and name != ANSWERS else name
        if condition:
            self.set_filter(f"{self.filter_text} {condition}".strip())
            self._load()

    async def _pick_value(self, name: str) -> str | None:
        values = await compute(self.result.values, name)
        choices = [
            Choice(summarizer.condition(name, value), value, f"{size:,} in all")
            for value, size in islice(values.items(), _MOST_VALUES)
        ]
        more = f"The {_MOST_VALUES:,} commonest. / takes any." if len(values) > _MOST_VALUES else ""
        return await Menu(self.header_of(name), choices, more).ask()

    def action_back(self) -> None:
        if self.route.screen == "search":
            self.leave()
        else:
            super().action_back()

    @task
    async def on_listing_chosen(self) -> None:
        if entry := await self.selected():
            passage, quote, matches = entry
            is_whole = passage.end - passage.start == self.result.corpus.texts.lengths[passage.row]
            at = None if is_whole and not matches else quote.start
            self.go(Route("document", passage.topic, passage.row, at))

    @task
    async def action_similar(self) -> None:
        if entry := await self.selected():
            await self.open_similar(entry.passage.row)

    @property
    def _whole_query(self) -> str:
        is_topic = self.route.screen == "passages"
        topic = topic_query(self.result, self.route.topic or 0) if is_topic else ""
        return f"{topic} {self.filter_text}".strip()

    @task
    async def action_go(self, screen: str) -> None:
        if screen != self.route.screen:
            self.go(Route(screen, query=self._whole_query))

    @task
    async def action_zoom(self) -> None:
        await zoom(self, self._whole_query)

    def exports(self) -> list[Choice]:
        how = ".csv", "passages", {"rows": self._shown and self._shown.passages}
        return [Choice(how, "This list", "CSV, with speakers and times")] if self._shown else []

    async def copied(self) -> str:
        entry = await self.selected()
        return cited(self.result, entry.quote) if entry else ""


def _narrowed(result: "Result", among: Evidence | None, query: str) -> Evidence | None:
    """What a query finds in a list, or everywhere, with its first entries read."""
    found = among
    if query:
        passages = result.find(query, None if among is None else among.passages)
        found = Evidence(passages, are_quotes=among is not None and among.are_quotes)
    if found:
        found.read(range(_FIRST))
    return found
