"""A document's sentences as lines, and the strip that shows where its topics are."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field
from operator import attrgetter
from typing import TYPE_CHECKING

from rich.cells import cell_len
from textual.content import Content

import summarizer
from tui.text import clock
from tui.widgets.lines import MATCH, fitted, marked, said, wrapped

if TYPE_CHECKING:
    from summarizer import Result, Sentence

_COLOURS = ("$primary", "$secondary", "$success", "$warning")
_OTHER = ("▁", "dim")
_WIDEST = 120
_start = attrgetter("start")


@dataclass
class Transcript:
    sentences: Sequence["Sentence"] = ()
    topics: Sequence[int | None] = ()
    """One for each sentence."""
    words: Sequence[tuple[int, int]] = ()
    """Where the topic's words are in the document."""
    picked: list[int] = field(default_factory=list)
    """The summary, as places in `sentences`, in order."""
    query: str = ""
    colour: bool = True

    def __post_init__(self) -> None:
        shades = "▄▄▄▄" if self.colour else "█▓▒░"
        self._inks = list(zip(shades, _COLOURS, strict=True))
        sample = self.sentences[:: len(self.sentences) // 300 + 1]
        self._speakers = min(12, max((cell_len(each.speaker or "") for each in sample), default=0))
        self._times = max((len(_when(each)) for each in [*sample, *self.sentences[-1:]]), default=0)

    def place(self, offset: int) -> int:
        return max(0, bisect_right(self.sentences, offset, key=_start) - 1)

    def is_picked(self, place: int) -> bool:
        at = bisect_left(self.picked, place)
        return self.picked[at : at + 1] == [place]

    def lines(self, place: int, width: int, in_summary: bool = False) -> list[Content]:
        sentence = self.sentences[place]
        first, last = (bisect_left(self.words, (at,)) for at in (sentence.start, sentence.end))
        words = [(a - sentence.start, b - sentence.start) for a, b in self.words[first:last]]
        matches = summarizer.match_spans(self.query, sentence.text) if self.query else []
        text = marked(
            sentence.text, (words, "$primary" if self.colour else "underline"), (matches, MATCH)
        )
        picked = self.is_picked(place)
        lead = Content.styled("◆ " if picked else "  ", "$accent")
        before = None if in_summary or self.query or not place else self.sentences[place - 1]
        if self._times:
            again = before and sentence.seconds is None and before.page == sentence.page
            lead += Content.styled(f"{'' if again else _when(sentence):>{self._times}} ", "dim")
        if self._speakers:
            speaker = "" if before and before.speaker == sentence.speaker else sentence.speaker
            lead += fitted(said(speaker or "", "$secondary"), self._speakers) + "  "
        text = text.stylize_before("bold") if picked and not in_summary else text
        return wrapped(text, min(width, _WIDEST), lead)

    def strip(self, mixture: Sequence[int], cursor: int | None, width: int) -> list[Content]:
        """The topic at each point of the text; below it, the summary's sentences and the cursor."""
        if not self.sentences or not self.topics or width < 1:
            return [Content(), Content()]
        inks, length = dict(zip(mixture, self._inks, strict=False)), self.sentences[-1].end
        places = [self.place((2 * x + 1) * length // (2 * width)) for x in range(width)]
        band = Content.assemble(*(inks.get(self.topics[at] or -1, _OTHER) for at in places))
        marks: list[str | tuple[str, str]] = [" "] * width
        step = len(self.picked) // (4 * width) + 1
        shown = [(at, ("◆", "$accent")) for at in self.picked[::step]]
        for at, mark in [*shown, (cursor, ("▲", "bold"))]:
            if at is not None:
                middle = (self.sentences[at].start + self.sentences[at].end) // 2
                marks[min(width - 1, middle * width // length)] = mark
        return [band.simplify(), Content.assemble(*marks)]

    def legend(self, result: "Result", row: int, width: int) -> Content:
        """The document's mixture, in the inks of the strip."""
        line, mixture = Content(), result.mixture(row)
        for (topic, weight), (shade, colour) in zip(mixture.items(), self._inks, strict=False):
            title = said(result.topic(topic).title).truncate(max(24, width // 5), ellipsis=True)
            entry = Content.assemble(
                ("■" if self.colour else shade, colour), (f" {weight:.0%} ", "bold"), title, "   "
            )
            if line.cell_length + entry.cell_length - 3 > width:
                break
            line += entry
        return line if mixture else said("No topic: none of its words is in the model.", "dim")


def _when(sentence: "Sentence") -> str:
    if sentence.seconds is not None:
        return clock(sentence.seconds)
    return "" if sentence.page is None else f"p. {sentence.page}"
