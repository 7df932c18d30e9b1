"""One document: its topics from start to end, its chapters or summary, and the full text."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import chain
from operator import attrgetter
from typing import TYPE_CHECKING, Any

from textual.app import ComposeResult
from textual.containers import Container
from textual.content import Content
from textual.widgets import Static

import summarizer
from summarizer.settings import MEASURES
from tui.evidence import Entry
from tui.jobs import compute, task
from tui.screens.dialogs import Choice, Reader
from tui.screens.editing import CODING_KEYS, CORRECT, EditingView, following
from tui.screens.result_view import SHARE
from tui.screens.view import BACK, HERE, key
from tui.text import counted
from tui.themes import topic_colour
from tui.widgets.lines import cited, dotted, labelled, said, titled, topic_tag
from tui.widgets.listing import SPACER, Listing
from tui.widgets.page import BLANK, Block
from tui.widgets.transcript import KEPT, Transcript, middle, when

if TYPE_CHECKING:
    from summarizer import Chapter, Result, Sentence

_LONG = 50_000  # words from which finding the sentences takes long enough to notice
_OPENING = 4000  # characters that are shown meanwhile
_TERM = re.compile(r'"[^"]*"?|\S+')
_RATIOS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 1.0)
_MARKED_TOPICS = 12
_start = attrgetter("start")


class DocumentScreen(EditingView):
    AUTO_FOCUS = ""
    BINDINGS = [
        BACK,
        key(HERE, "tab", "app.focus_next", "Between the text and its chapters or summary", "pane"),
        key(HERE, "s", "outline", "The summary, or the chapters again", "summary"),
        key(SHARE, "e", "export", "Export its minutes, a report or a table", "export"),
        *(each for each in CODING_KEYS if each.key != "r"),
        key(CORRECT, "r", "revise", "Rename this chapter, or move this passage", "revise"),
        key(HERE, "n", "jump(1)", "Next summary sentence, or match", "next ◆"),
        key(HERE, "N", "jump(-1)", "Previous summary sentence, or match"),
        key(HERE, "slash", "filter", "Show the sentences with these words", "filter"),
        key(HERE, "plus,equals_sign", "ratio(1)", "A longer summary", "length", "+ -"),
        key(HERE, "minus", "ratio(-1)", "A shorter summary"),
        key(HERE, "m", "measure", "Weigh terms by the next measure"),
        key(HERE, "w", "why", "Why this sentence was picked, or was not", "why"),
        key(HERE, "b", "bearing", "Summarize it whole, or as it bears on the topic"),
        key(HERE, "M", "similar", "More documents like this one"),
        key(HERE, "i", "columns", "This document's other columns"),
        key(SHARE, "y", "copy", "Copy the sentence, chapter or summary, with sources", "copy"),
    ]
    GUIDE = {
        f"◆ {KEPT}": "A sentence of the summary, and a kept quote.",
        "The strip": "The document from start to end, coloured by the topic under discussion. "
        "▲ is where you are.",
        "Coloured words": "The own words of the topic under discussion.",
    }

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._row, self._topic = self.route.row, self.route.topic
        if len(self.result.corpus) > 1:
            self.trail += (self.result.corpus.ids[self._row],)
        self._bearing = self._wants_summary = False
        self._mixture: dict[int, float] = {}
        self._chapters: list[Chapter] = []
        """Those that the outline lists. With none, it lists the summary."""
        self._summary: list[Sentence] = []
        self._outline, self._text = Listing("outline", "pane"), Transcript(self.result, "text")
        self._strip = Static(id="strip")

    def body(self) -> ComposeResult:
        yield self._strip
        yield Container(self._outline, self._text, classes="panes")

    def facts(self) -> Content:
        length = round(float(self.result.corpus.lengths[self._row]))
        return dotted([*self.labels_of(self._row), counted(length, "word")])

    def on_mount(self) -> None:
        self.set_focus(self._outline if self.route.at is None else self._text)
        self._text.border_title = titled("Text", "finding the sentences…")
        self._outline.border_title = titled("Summary", "reading…")
        self._load(self.route.at or 0)

    def result_changed(self, before: "Result") -> None:
        self._text.kept = self.result.quotes()
        if self.result.topic_map.fit is not before.topic_map.fit:
            self._load(self._text.sentence.start if self._text.sentence else 0)
        elif self._chapters:
            self._summarize()
        self._redraw()

    @property
    def main_list(self) -> Listing:
        return self._text

    @property
    def _how(self) -> dict[str, Any]:
        return {"topic": self._topic if self._bearing else None, **self.session.summary_settings}

    @task
    async def _load(self, at: int) -> None:
        """In stages, so that a very long text can be read before it is all analysed."""
        result, row, text = self.result, self._row, self._text
        if self._topic not in [topic.id for topic in result.all_topics]:
            self._topic = result.main_topic(row)
        if result.corpus.lengths[row] > _LONG and not text.sentences:
            text.show_note(await compute(lambda: result.corpus.texts[row][at : at + _OPENING]))
        await text.read(result, row)
        # The topic that led here comes first, so that the legend has room for it.
        self._mixture = dict(sorted(result.mixture(row).items(), key=lambda z: z[0] != self._topic))
        text.list_places(text.shown if text.search else None, text.place_of(at))
        self._redraw()
        if self.filter_text != text.search:  # it was typed before the sentences were found
            self.filter_changed()
        self._summarize()
        for topic in list(self._mixture)[:_MARKED_TOPICS]:
            text.words[topic] = await compute(result.word_spans, row, topic)
        self._redraw()

    @task
    async def _summarize(self) -> None:
        result, how, text = self.result, self._how, self._text
        chapters = [] if self._wants_summary else await compute(result.chapters, self._row)
        summary = await compute(result.summary, self._row, **how)
        if not text.sentences:  # `_load` will ask again
            return
        self._chapters, self._summary = chapters, summary
        text.picked = [text.place_of(each.start) for each in summary]
        if chapters:
            self._outline.border_title = titled(counted(len(chapters), "chapter"))
            self._outline.show(len(chapters), self._draw_chapter)
        else:
            count = how["sentences"]
            size = counted(count, "sentence") if count else f"{how['ratio']:.0%}"
            on = [] if how["topic"] is None else [f"on {result.topic(how['topic']).title}"]
            self._outline.border_title = titled("Summary", " · ".join([size, how["measure"], *on]))
            self._outline.show(len(summary), lambda n, width: text.quoted(summary[n], width))
        self._follow_text()
        self._redraw()

    @property
    def _most_lines(self) -> int:
        """For each sentence of an unfolded chapter."""
        return max(2, (self.app.size.height - 14) // 6)

    def _draw_chapter(self, index: int, width: int) -> list[Content]:
        """The one under the cursor is unfolded."""
        chapter, is_current = self._chapters[index], index == self._outline.cursor
        room = len(when(self._chapters[-1]) or str(len(self._chapters)))
        head = Content.styled("■ ", topic_colour(chapter.topic))
        head += Content.styled(f"{when(chapter) or index + 1:>{room}} ", "dim")
        head += said(chapter.title, "bold" if is_current else "") + "  " + dotted(chapter.speakers)
        if not is_current or not (self.wide or self._outline.has_focus):
            return [head]
        quoted = (self._text.quoted(each, width, self._most_lines) for each in chapter.sentences)
        return [head, *chain.from_iterable(quoted), SPACER]

    def on_resize(self) -> None:
        self._redraw()

    def on_descendant_focus(self) -> None:
        self._redraw()

    def _redraw(self) -> None:
        """In a narrow terminal, the pane with the focus gets the room."""
        (width, height), has_focus = self.app.size, self._outline.has_focus
        if self._chapters:
            unfolded = max(len(each.sentences) for each in self._chapters) * self._most_lines + 1
            needs = len(self._chapters) + (unfolded if has_focus else 0)
        else:
            needs = sum(len(self._text.quoted(each, width - 4)) for each in self._summary[:height])
        room = min(needs, height - 11 if has_focus else height // 8)
        self._outline.styles.height = "1fr" if self.wide else 1 + max(1, room)
        self._outline.redraw()
        self._text.redraw()
        self._show_place()

    def _show_place(self) -> None:
        text = self._text
        if text.sentences:
            self._strip.update(Content("\n").join(text.strip(self._mixture, self.size.width - 4)))
        if text.search:
            size = f"{len(text.shown):,} of {counted(len(text.sentences), 'sentence')}"
            text.border_title = titled("Text", size)
        elif text.sentence:
            tag = topic_tag(text.result, text.topic).stylize("not bold")
            text.border_title = titled("Text") + tag + " "

    def on_listing_moved(self, event: Listing.Moved) -> None:
        if event.listing is self._text and not self._outline.has_focus:
            self._follow_text()
        elif event.listing is self._outline:
            self._outline.redraw()
            self._outline.select(self._outline.cursor or 0)
            self._follow_outline()
        self._show_place()

    def on_listing_chosen(self) -> None:
        self._follow_outline()
        self.set_focus(self._text)

    def _follow_outline(self) -> None:
        """If the outline has the focus, take the text to what its cursor is on."""
        if self._outline.has_focus and (cursor := self._outline.cursor) is not None:
            start = (self._chapters or self._summary)[cursor].start
            self._text.go_to(bisect_left(self._text.sentences, start, key=_start))

    def _follow_text(self) -> None:
        parts: Sequence[Chapter | Sentence] = self._chapters or self._summary
        if parts and (sentence := self._text.sentence):
            self._outline.select(max(0, bisect_right(parts, sentence.start, key=_start) - 1))

    def action_jump(self, direction: int) -> None:
        text, picked, place = self._text, self._text.picked, self._text.place
        self.set_focus(text)
        if text.search:
            text.action_step(direction)
        elif picked:
            after = bisect_right(picked, place) if direction > 0 else bisect_left(picked, place) - 1
            text.go_to(picked[after % len(picked)])

    def _show_summary(self, wanted: bool = True, **settings: Any) -> None:
        self._wants_summary = wanted
        self.session.summary_settings |= settings
        self._summarize()

    def action_outline(self) -> None:
        self.set_focus(self._outline)
        self._show_summary(not self._wants_summary)

    def action_revise(self) -> None:
        if self._outline.has_focus and self._chapters:
            self.action_edit("rename_chapter", self._chapters[self._outline.cursor or 0])
        else:
            self.action_edit("move")

    def action_ratio(self, direction: int) -> None:
        now = self._how["ratio"]
        beyond = (ratio for ratio in _RATIOS[::direction] if (ratio - now) * direction > 0)
        self._show_summary(ratio=next(beyond, now), sentences=None)

    def action_measure(self) -> None:
        self._show_summary(measure=following(MEASURES, self._how["measure"]))

    def action_bearing(self) -> None:
        self._bearing = not self._bearing
        self._show_summary()

    @task
    async def action_why(self) -> None:
        self._follow_outline()
        if not (sentence := self._text.sentence):
            return
        why = await compute(self.result.explain, sentence, **self._how)
        blocks: list[Block] = [said(sentence.text[:600], "italic"), BLANK]
        blocks += [labelled("•", said(reason), 2) for reason in why.reasons]
        if why.words:
            blocks += [BLANK, labelled("Weightiest", said(", ".join(why.words), "$primary"))]
        title = "Why it was picked" if why.picked else "Why it was not picked"
        if self.is_active:  # the user may have moved on meanwhile
            self.app.push_screen(Reader(title, blocks))

    @task
    async def filter_changed(self) -> None:
        text, query = self._text, self.filter_text

        def holding(term: str) -> set[int]:
            spans = summarizer.match_spans(term, self.result.corpus.texts[self._row])
            return {text.place_of(start) for start, _ in spans}

        if text.sentences:
            terms = [term for term in _TERM.findall(query) if any(map(str.isalnum, term))]
            found = [await compute(holding, term) for term in terms]
            text.search, at = query, 0 if found else text.place
            text.list_places(sorted(set.intersection(*found)) if found else None, at)
            self._redraw()

    @task
    async def action_similar(self) -> None:
        await self.open_similar(self._row)

    def action_columns(self) -> None:
        columns = {"id": self.result.corpus.ids, **self.result.corpus.metadata}
        cells = {name: column[self._row] for name, column in columns.items()}
        shown = {name: str(cell)[:2000] for name, cell in cells.items() if cell is not None}
        blocks = [labelled(name, said(cell), 18) for name, cell in shown.items()]
        self.app.push_screen(Reader("Columns", blocks))

    async def selected(self) -> Entry | None:
        if self._outline.has_focus and self._chapters:
            self.say("Enter opens the chapter: pick a sentence there.")
            return None
        self._follow_outline()
        if not (sentence := self._text.sentence):
            return None
        passages = await compute(lambda: list(self.result.passages(self._row)))
        return next((Entry(p, sentence, []) for p in passages if middle(sentence) < p.end), None)

    def exports(self) -> list[Choice]:
        how = ".md", "minutes", {"minutes_of": self._row}
        return [Choice(how, "Minutes", "this document's chapters or summary, in Markdown")]

    async def copied(self) -> str:
        quotes: Sequence[Sentence] = self._summary
        if self._text.has_focus and self._text.sentence:
            quotes = [self._text.sentence]
        elif self._chapters:
            quotes = self._chapters[self._outline.cursor or 0].sentences
        return "\n".join(cited(self.result, each) for each in quotes)
