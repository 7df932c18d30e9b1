"""Building lines of text. Whatever a user wrote goes through `said`, and so is never markup."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from textual.content import Content, Span

from tui.text import clock, one_line, plain
from tui.themes import topic_colour

if TYPE_CHECKING:
    from summarizer import Passage, Result, Sentence

Lines = Callable[[int], list[Content]]
"""Lines that fit a given width."""
MATCH = "reverse $accent"


def said(text: object, style: str = "") -> Content:
    line = one_line(str(text))
    return Content.styled(line, style) if style else Content(line)


def fitted(content: Content, width: int) -> Content:
    return content.truncate(max(0, width), ellipsis=True, pad=True)


def dotted(parts: Iterable[object], style: str = "dim") -> Content:
    return said(" · ".join(str(part) for part in parts if part not in (None, "")), style)


def word_list(words: Sequence[str], width: int, title: Content | None = None) -> Content:
    """A title and as many of a topic's words as fit. Without a title, the first three stand out."""
    line = title or said(", ".join(words[:3]) or "(no words)", "bold")
    for place, word in enumerate(words if title else words[3:]):
        more = Content(("  " if title and not place else ", ") + one_line(word))
        if line.cell_length + more.cell_length > width:
            break
        line += more.stylize("dim") if title else more
    return line


def marked(text: str, *marks: tuple[Iterable[tuple[int, int]], str]) -> Content:
    """Text on one line, with each list of spans in its style."""
    spans = [
        Span(start, min(end, len(text)), style)
        for places, style in marks
        for start, end in places
        if start < len(text)
    ]
    return Content(plain(text).replace("\n", " "), spans)


def excerpt(text: str, matches: Sequence[tuple[int, int]], width: int) -> Content:
    """A few lines' worth of a sentence, starting late if that is where the match is."""
    cut = max(0, matches[0][0] - width // 2) if matches and matches[0][1] > width * 3 // 2 else 0
    return Content("…" if cut else "") + marked(text[: cut + 4 * width], (matches, MATCH))[cut:]


def titled(title: object, detail: str = "") -> Content:
    """For the top of a pane."""
    rest = Content.styled(detail and f" · {one_line(detail)}", "not bold dim $foreground")
    return (said(title).truncate(50, ellipsis=True) + rest).pad(1, 1)


def wrapped(
    content: Content, width: int, lead: Content | None = None, most: int | None = None
) -> list[Content]:
    """Wrap beside `lead`, which opens the first line, to at most `most` lines."""
    lead = lead or Content()
    room = max(4, width - lead.cell_length)
    if most:
        content = content.truncate(room * (most + 1))
    lines = [content] if content.cell_length <= room else content.wrap(room)
    if most and len(lines) > most:
        lines[most - 1 :] = [(lines[most - 1] + " " + lines[most]).truncate(room, ellipsis=True)]
    indent = Content(" " * lead.cell_length)
    return [(indent if n else lead) + line for n, line in enumerate(lines)]


def labelled(name: str, value: Content, room: int = 11, style: str = "dim") -> Lines:
    return partial(wrapped, value, lead=fitted(said(name, style), room - 1) + " ")


def whereabouts(sentence: "Sentence | Passage") -> list[str]:
    """When, or on which page, and who."""
    parts = [] if sentence.seconds is None else [clock(sentence.seconds)]
    parts += [] if sentence.page is None else [f"p. {sentence.page}"]
    return parts + ([one_line(sentence.speaker)] if sentence.speaker else [])


def dated(result: "Result", row: int) -> list[str]:
    """A document's date, if it has one, without the time of day."""
    dates = result.corpus.metadata.get("date")
    return [re.sub(r"[T ]\d+:\d\d.*", "", str(dates[row]))] if dates and dates[row] else []


def cited(result: "Result", quote: "Sentence | Passage") -> str:
    """For the clipboard: a quote never travels without its source."""
    row = quote.row
    source = ", ".join([result.corpus.ids[row], *dated(result, row), *whereabouts(quote)])
    words = getattr(quote, "whole", quote.text)  # a sentence may have been talked over
    return one_line(f"“{words.strip()}” ({source})")


def topic_tag(result: "Result", topic: int | None) -> Content:
    return said("no topic" if topic is None else result.topic(topic).title, topic_colour(topic))
