"""The one list of passages: a topic's, a search's, the kept quotes, or whole documents."""

from itertools import islice
from typing import TYPE_CHECKING, Any

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container
from textual.content import Content

import summarizer
from summarizer.errors import EditError, InputError
from tui.jobs import compute, lasting_task, linger, task
from tui.navigation import Route
from tui.screens.dialogs import Choice, Menu
from tui.screens.editing import EditingView, coding_keys, topic_query
from tui.screens.result_view import SHARE, about, has_speakers, header_of
from tui.screens.view import back, key
from tui.text import counted
from tui.widgets.lines import cited, dotted, excerpt, said, titled, topic_tag, whereabouts, wrapped
from tui.widgets.listing import SPACER, Listing
from tui.widgets.transcript import KEPT, Transcript

if TYPE_CHECKING:
    from summarizer import Hit, Passage, Passages, Result, Sentence

_KEYS = Binding.Group("This list")
_Entry = tuple["Passage", "Hit | None"]
_MOST_VALUES = 2000
_ANSWERS = "speaker!=interviewer"
_REFERENCES = ("summary", "extract", "ranking")
_HOW = 'Type words or a "whole phrase". Columns narrow it down, as in label=Pets or date>=2020.'
_NAMES = {"search": "search", "quotes": "kept quotes", "documents": "all documents"}


class PassagesScreen(EditingView):
    BINDINGS = [
        key(_KEYS, "enter", "open", "Read this in its document", "read"),
        back(_KEYS),
        key(_KEYS, "slash,S", "filter", "Filter by words, or as column=value", "filter"),
        *coding_keys(),
        key(SHARE, "e", "export", "Export this list, a report or a table", "export"),
        key(SHARE, "y", "copy", "Copy the quote, with its source", "copy"),
        key(_KEYS, "f", "by_column", "Filter by a column's values", "by column"),
        key(_KEYS, "M", "similar", "More documents like this one", "more like this"),
        key(_KEYS, "d", "documents", "List the whole documents that match"),
        key(_KEYS, "c", "compare", "Chart this list over time, or between groups"),
        key(_KEYS, "z", "zoom", "Find the topics of just this list"),
        key(_KEYS, "n", "nudge(1)", "Next match"),
        key(_KEYS, "N", "nudge(-1)", "Previous match"),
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
        self._all: Passages | None = None
        self._shown: Passages | None = None
        self._query, self._kept = "", result.quotes()
        self._list, self._around = Listing("passages"), Listing("context")
        self._entries: dict[int, _Entry] = {}
        self._wanted: dict[int, None] = {}

    def body(self) -> ComposeResult:
        self._around.can_focus = False
        with Container(classes=f"panes by-{self.result.unit}"):
            yield self._list.add_class("pane")
            yield self._around.add_class("pane")

    def on_mount(self) -> None:
        self.set_header()
        if self.route.query:
            with self.prevent(self.field.Changed):
                self.set_filter(self.route.query)
        self._load()
        if self.route.screen == "search":
            self.field.placeholder = "type to search"
            self.call_later(self.action_filter)
        if self.route.ask_filter:
            self.action_by_column()

    def result_changed(self, before: "Result") -> None:
        self._kept = self.result.quotes()
        if self.result.topic_map.fit is before.topic_map.fit and self.route.screen != "quotes":
            self._list.redraw()
            self._show_context()
        else:
            self._all, self._shown, self._entries = None, None, {}
            self._load(cursor=None)

    def _everything(self) -> "Passages":
        result, route = self.result, self.route
        if route.screen == "documents":
            return result.whole_documents(list(route.similar) if route.similar else None)
        return self._kept if route.screen == "quotes" else result.passages_of(route.topic or 0)

    @task
    async def _load(self, cursor: int | None = 0) -> None:
        await self._list_for(self.field.value.strip(), cursor)

    @task
    async def filter_by(self, text: str) -> None:
        await self._list_for(text, 0)

    async def _list_for(self, text: str, cursor: int | None) -> None:
        note, among, model = _HOW, self._all, self.result.model
        try:
            if among is None and self.route.screen != "search":
                among = await compute(self._everything)
            shown = await compute(self.result.find, text, among) if text else among
        except (InputError, EditError) as error:
            shown, note = None, str(error)
        if text != self.field.value.strip() or model is not self.result.model:  # overtaken
            return
        self._all = among
        self._shown, self._query, self._entries, self._wanted = shown, text, {}, {}
        self._list.border_title = self._title()
        if shown:
            self._list.show(len(shown), self._draw, cursor)
        elif shown is None or text:
            self._list.show_note(note if shown is None else "Nothing matches. Esc goes back.")
        else:
            self._list.show_note("Nothing is here. K keeps a quote, and r moves a passage.")
        self._show_context()

    def _title(self) -> Content:
        if (shown := self._shown) is None:
            return titled("Passages")
        whole, documents = shown if self._all is None else self._all, len(shown.rows)
        is_whole = self.result.unit == "documents" and documents == len(shown)
        noun = "document" if is_whole or self.route.screen == "documents" else "passage"
        noun = "quote" if self.route.screen == "quotes" else noun
        title = ("" if whole is shown else f"{len(shown):,} of ") + counted(len(whole), noun)
        if noun == "document" or len(self.result.corpus) == 1:
            return titled(title, "most alike first" if self.route.similar else "")
        return titled(title, f"in {documents:,} of {counted(len(self.result.corpus), 'document')}")

    def _quote(self, entry: _Entry) -> "Passage | Sentence":
        passage, hit = entry
        return passage if hit is None or self.route.screen == "quotes" else hit.sentence

    def _draw(self, index: int, width: int) -> list[Content]:
        """Always as many lines, so that nothing jumps when the sentences arrive."""
        if index not in self._entries:
            if not self._wanted:
                self.call_later(self._fetch)
            self._wanted[index] = None
            return [said("…", "dim"), SPACER, SPACER]
        passage, hit = self._entries[index]
        result, quote = self.result, self._quote((passage, hit))
        head = Content.styled(f"{KEPT} " if self._kept.overlaps(passage) else "", "$accent")
        if self.route.similar:
            head += Content.styled(f"{self.route.similar[passage.row]:.0%} ", "$primary")
        facts = dotted(whereabouts(quote) + about(result, passage.row)[:-1])
        if len(result.corpus) > 1 or not facts:
            head += said(result.corpus.ids[passage.row], "bold").truncate(width // 2, ellipsis=True)
            head += "  " if facts else ""
        head += facts
        if self.route.screen != "passages" or passage.topic != self.route.topic:
            head += Content("  ") + topic_tag(result, passage.topic)
        spans = hit.spans if hit and quote is not passage else []
        text = excerpt(quote.text if spans else quote.text.strip(), spans, width)
        return [head, *[*wrapped(text, width, Content("  "), 2), SPACER][:2]]

    @task
    async def _fetch(self) -> None:
        """The passages that were last drawn."""
        shown, entries = self._shown, self._entries
        while shown and self._wanted and entries is self._entries:
            wanted = list(self._wanted)[-self._list.size.height :]
            entries |= await compute(_read, shown, wanted)
            self._wanted = {}
            self._list.redraw()

    async def _entry(self) -> _Entry | None:
        """The one under the cursor, even if a key came before it was drawn."""
        index, entries = self._list.cursor, self._entries
        if index is None or not self._shown:
            return None
        return entries.get(index) or (await compute(_read, self._shown, [index]))[index]

    def on_resize(self) -> None:
        self._show_context()

    def on_listing_moved(self) -> None:
        self._show_context()

    @task
    async def _show_context(self) -> None:
        await linger()
        if not self._around.display or not (entry := await self._entry()):
            self._around.border_title = titled("In context")
            self._around.show_note("")
            return
        passage, quote = entry[0], self._quote(entry)
        text = await compute(Transcript.of, self.result, passage.row, not self.app.no_color)
        text.query, text.passage, text.kept = self._query, passage, self._kept
        text.picked = [text.place(quote.start)]
        size = counted(sum(map(text.is_inside, text.sentences)), "sentence")
        self._around.border_title = titled("In context", size)
        self._around.show(len(text.sentences), text.lines, stops=())
        self._around.bring(text.picked[0])

    @lasting_task
    async def action_by_column(self) -> None:
        names = [name for name in self.result.corpus.metadata if name not in _REFERENCES]
        if "speaker" not in names and await compute(has_speakers, self.result):
            names.append("speaker")
        if not names:
            self.say("These documents have no other columns. / filters by words.")
            return
        columns = [Choice(name, header_of(self.result, name)) for name in names]
        if "speaker" in names:
            columns.append(Choice(_ANSWERS, "Without the interviewer", "then z finds the topics"))
        if (name := await self.app.push_screen_wait(Menu("Filter by", columns))) is None:
            return
        if name == _ANSWERS:
            self.set_filter(f"{self.field.value} {name}".strip())
            return
        values = await compute(self.result.values, name)
        choices = [
            Choice(value, value, f"{size:,} in all")
            for value, size in islice(values.items(), _MOST_VALUES)
        ]
        more = f"The {_MOST_VALUES:,} commonest. / takes any." * (len(values) > _MOST_VALUES)
        menu = Menu(header_of(self.result, name), choices, more)
        if (value := await self.app.push_screen_wait(menu)) is not None:
            self.set_filter(f"{self.field.value} {summarizer.condition(name, value)}".strip())

    def action_back(self) -> None:
        if self.route.screen == "search" or not self.clear_filter():
            self.leave()

    def on_listing_chosen(self) -> None:
        self.action_open()

    @task
    async def action_open(self) -> None:
        if entry := await self._entry():
            passage, hit = entry
            is_whole = passage.end - passage.start == self.result.corpus.texts.lengths[passage.row]
            at = None if is_whole and not (hit and hit.spans) else self._quote(entry).start
            self.go(Route("document", passage.topic, passage.row, at))

    @task
    async def action_similar(self) -> None:
        if entry := await self._entry():
            self.open_similar(entry[0].row)

    @property
    def _whole_query(self) -> str:
        is_topic = self.route.screen == "passages"
        topic = topic_query(self.result, self.route.topic or 0) if is_topic else ""
        return f"{topic} {self.field.value}".strip()

    def action_documents(self) -> None:
        if self.route.screen != "documents":
            self.go(Route("documents", query=self._whole_query))

    def action_zoom(self) -> None:
        self.action_edit("zoom", self._whole_query)

    def action_compare(self) -> None:
        self.go(Route("compare", query=self._whole_query))

    async def selected(self) -> "tuple[Passage, Passage | Sentence] | None":
        entry = await self._entry()
        return entry and (entry[0], self._quote(entry))

    def exports(self) -> list[Choice]:
        how = ".csv", "passages", {"rows": self._shown}
        return [Choice(how, "This list", "CSV, with speakers and times")] if self._shown else []

    def copied(self) -> str:
        entry = self._entries.get(self._list.cursor or 0)
        return cited(self.result, self._quote(entry)) if entry else ""


def _read(passages: "Passages", indices: list[int]) -> dict[int, _Entry]:
    return {index: (passages[index], passages.telling(index)) for index in indices}
