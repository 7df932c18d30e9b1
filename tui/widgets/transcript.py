"""A document's sentences as lines, and the strip that shows where its topics are."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import pairwise
from math import ceil
from operator import attrgetter
from typing import TYPE_CHECKING

from rich.cells import cell_len
from textual.content import Content

import summarizer
from tui.jobs import compute
from tui.text import clock
from tui.themes import topic_colour
from tui.widgets.lines import MATCH, fitted, marked, said, wrapped
from tui.widgets.listing import SPACER, Listing

if TYPE_CHECKING:
    from summarizer import Chapter, Passage, Result, Sentence

KEPT = "★"
_SHADES, _OTHER = "█▓▒░", ("▁", "dim")
_WIDEST, _TICK_GAP, _LEGEND_ENTRY = 120, 15, 19
_start = attrgetter("start")


class Transcript(Listing):
    """A sentence to an item. A place is an index into `sentences`."""

    def __init__(self, result: "Result", id: str) -> None:
        super().__init__(id, "pane")
        self.result, self.kept = result, result.quotes()
        self.sentences: Sequence[Sentence] = ()
        self.shown: Sequence[int] = ()
        """The places that are listed, in order."""
        self.picked: list[int] = []
        """The places that are marked ◆, in order."""
        self.words: dict[int | None, list[tuple[int, int]]] = {}
        """Where each topic's words are in the document."""
        self.search = ""
        """The query whose words are marked."""
        self.passage: Passage | None = None
        """If given, the rest is dimmed."""

    async def read(self, result: "Result", row: int) -> None:
        """From inside a task. `list_places` must follow."""
        self._text, sentences, self._topics = await compute(
            lambda: (result.corpus.texts[row], result.sentences(row), result.sentence_topics(row))
        )
        self.result, self.sentences, self.words = result, sentences, {}
        sample = sentences[:: len(sentences) // 300 + 1]
        self._speakers = max((cell_len(each.speaker or "") for each in sample), default=0)
        self._times = max((len(when(each)) for each in [*sample, *sentences[-1:]]), default=0)
        # Where most lines hold one sentence, as subtitles' do, only an empty line parts paragraphs.
        breaks = sum("\n" in self._text[a.end : b.start] for a, b in pairwise(sentences[:500]))
        self._breaks = 1 if 2 * breaks <= min(500, len(sentences)) else 2

    def list_places(self, places: Sequence[int] | None, at: int) -> None:
        """List these sentences, or all, with the cursor on the one at this place or the next."""
        shown = self.shown = range(len(self.sentences)) if places is None else places
        self.show(len(shown), lambda n, width: self._lines(shown[n], width))
        self.go_to(at)

    def go_to(self, place: int) -> None:
        if self.shown:
            index = min(bisect_left(self.shown, place), len(self.shown) - 1)
            self.bring(index)
            self.select(index)

    def place_of(self, offset: int) -> int:
        return max(0, bisect_right(self.sentences, offset, key=_start) - 1)

    @property
    def place(self) -> int:
        """Where the cursor is."""
        return 0 if self.cursor is None else self.shown[self.cursor]

    @property
    def sentence(self) -> "Sentence | None":
        return None if self.cursor is None else self.sentences[self.place]

    @property
    def topic(self) -> int | None:
        return self._topics[self.place] if self.sentence else None

    def is_inside(self, sentence: "Sentence") -> bool:
        return not self.passage or self.passage.start <= middle(sentence) < self.passage.end

    def quoted(self, sentence: "Sentence", width: int, most: int | None = None) -> list[Content]:
        """A sentence out of its place."""
        lead = self._lead(sentence, "•", when(sentence), "dim", width)
        return wrapped(self._marked(sentence), min(width, _WIDEST), lead, most)

    def _lines(self, place: int, width: int) -> list[Content]:
        sentence, before = self.sentences[place], self.sentences[max(0, place - 1)]
        is_picked, time = place in self.picked, when(sentence)
        if place and not is_picked and not self.search and time == when(before):
            time = ""
        speaker = "bold" if not place or before.speaker != sentence.speaker else "dim"
        lead = self._lead(sentence, "◆" if is_picked else " ", time, speaker, width)
        text = self._marked(sentence)
        if is_picked or not self.is_inside(sentence):
            text = text.stylize_before("bold" if is_picked else "dim")
        lines = wrapped(text, min(width, _WIDEST), lead)
        for following in self.sentences[place + 1 : place + 2]:
            if self._text.count("\n", sentence.end, following.start) >= self._breaks:
                lines.append(SPACER)
        return lines

    def _lead(self, sentence: "Sentence", mark: str, time: str, style: str, width: int) -> Content:
        lead = Content.styled(f"{KEPT if self.kept.overlaps(sentence) else mark} ", "$accent")
        if self._times:
            lead += Content.styled(f"{time:>{self._times}} ", "dim")
        if room := min(self._speakers, max(12, width // 5)):
            lead += fitted(said(sentence.speaker or "", style), room) + "  "
        return lead

    def _marked(self, sentence: "Sentence") -> Content:
        topic = self._topics[self.place_of(sentence.start)]
        spans = self.words.get(topic, [])
        first, last = (bisect_left(spans, (at,)) for at in (sentence.start, sentence.end))
        words = [(a - sentence.start, b - sentence.start) for a, b in spans[first:last]]
        matches = summarizer.match_spans(self.search, sentence.text) if self.search else []
        ink = "underline" if self.app.no_color else topic_colour(topic)
        return marked(sentence.text, (words, ink), (matches, MATCH))

    def strip(self, mixture: dict[int, float], width: int) -> list[Content]:
        """A legend of one or two lines, the topic at each point of the text, and an axis."""
        if not mixture or not self.sentences or width < 1:
            return [said("" if mixture else "This document has no topic.", "dim")]
        across = max(1, width // _LEGEND_ENTRY)
        shades = _SHADES if self.app.no_color else "▄" * (2 * across)
        inks = {z: (shade, topic_colour(z)) for z, shade in zip(mixture, shades, strict=False)}
        across = ceil(len(inks) / ceil(len(inks) / across))  # so that the lines are equally full
        entries, room = [], width // across - 1
        for topic, (shade, colour) in inks.items():
            key = said(shade.replace("▄", "■"), colour) + " " + said(f"{mixture[topic]:.0%}", "dim")
            entries.append(fitted(key + " " + said(self.result.topic(topic).title), room))
        legend = [Content(" ").join(entries[n : n + across]) for n in range(0, len(inks), across)]
        length = self.sentences[-1].end
        places = [self.place_of((2 * x + 1) * length // (2 * width)) for x in range(width)]
        band = Content.assemble(*(inks.get(self._topics[at] or -1, _OTHER) for at in places))
        return [*legend, band.simplify(), self._axis(places)]

    def _axis(self, places: list[int]) -> Content:
        """Times or pages, or else how far through the text. A label gives way to the cursor."""
        width, length, axis = len(places), self.sentences[-1].end, ""
        mark = min(width - 1, middle(self.sentences[self.place]) * width // length)
        ticks = 4 if not self._times else max(1, width // _TICK_GAP)
        for tick in range(ticks):
            x = tick * width // ticks
            label = "└" + (when(self.sentences[places[x] if x else 0]) or f"{tick / ticks:.0%}")
            if not x <= mark < x + len(label):
                axis = axis.ljust(x) + label
        axis = axis.ljust(width)
        return Content.assemble((axis[:mark], "dim"), ("▲", "bold"), (axis[mark + 1 :], "dim"))


def middle(sentence: "Sentence") -> int:
    """The offset that decides which passage it is in."""
    return (sentence.start + sentence.end) // 2


def when(part: "Sentence | Chapter") -> str:
    if part.seconds is not None:
        return clock(part.seconds)
    return "" if part.page is None else f"p. {part.page}"
