"""The lines of the ranked table. Columns come and go with the width."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any

from rich.cells import cell_len
from textual.content import Content
from textual.style import Style

import summarizer
from tui.charts import sparkline
from tui.comparison import solid_shares
from tui.text import marks
from tui.themes import topic_colour
from tui.widgets.lines import fitted, said, word_list

if TYPE_CHECKING:
    from summarizer import Breakdown, Result, Topic

SORTS: dict[str, Callable[["Topic"], Any]] = {
    "Score": lambda topic: topic.rank,
    "Purity": lambda topic: -topic.purity,
    "Share": lambda topic: -topic.share,
    "Docs": lambda topic: -topic.documents,
    "Topic": lambda topic: topic.title.casefold(),
    "Label": lambda topic: (not topic.label, (topic.label or "").casefold()),
}


@dataclass(frozen=True)
class _Column:
    heading: str
    width: int
    cell: Callable[["Topic"], Content]
    right: bool = False


def stability_mark(found: int | None) -> Content:
    if found is None:
        return Content(" ")
    part = found / summarizer.REFITS
    mark, style = ("●", "$success") if part >= summarizer.FIRM else ("◐", "$accent")
    return Content.styled(mark, style) if part >= summarizer.FAIR else Content.styled("○", "$error")


class TopicTable:
    def __init__(self, result: "Result", trend: "Breakdown | None", width: int) -> None:
        topics, self._gap = result.all_topics, "  " if width >= 104 else " "
        largest = max((topic.share for topic in topics), default=0) or 1
        bar, span = (4, 8) if width < 90 else (6, 8) if width < 150 else (14, 16)
        # Of a single document, it is the passages that can be counted.
        name, count = ("Docs", "documents") if len(result.corpus) > 1 else ("Passages", "passages")
        sizes = {topic.id: f"{getattr(topic, count):,}" for topic in topics}
        digits = max(map(len, [name, *sizes.values()]))
        rest = [
            _Column(name, digits, lambda topic: said(sizes[topic.id]), True),
            _Column("Share", 6 + bar, partial(_share, largest, bar)),
        ]
        labels = [cell_len(topic.label) for topic in topics if topic.label]
        if trend and (width >= 96 or (trend.sentences and not labels)):  # in less room, if it moves
            rest.append(_Column("Trend", span, partial(_trend, trend, span)))
        if labels:
            rest.append(_Column("Label", max(6, min(max(labels), width // 7)), _label))
        rest += [
            _Column("Purity", 6, lambda topic: said(f"{topic.purity:.2f}", "dim"), True),
            _Column("Score", 5, lambda topic: said(f"{topic.score:5.2f}"[:5], "dim"), True),
            _Column("", 1, lambda topic: stability_mark(result.stability.get(topic.id))),
        ]
        rank = _Column("#", len(str(len(topics))), _rank, True)
        room = max(12, width - sum(each.width + len(self._gap) for each in [rank, *rest]))
        self._columns = [rank, _Column("Topic", room, partial(_words, room)), *rest]

    def heading(self, sort: str) -> Content:
        """Each can be clicked."""
        names = []
        for column in self._columns:
            name = said(column.heading, "bold underline" if column.heading == sort else "dim")
            names.append(name.stylize(Style.from_meta({"heading": column.heading})))
        return self._joined(names)

    def row(self, topic: "Topic") -> Content:
        line = self._joined([column.cell(topic) for column in self._columns])
        return Content.styled(line.plain, "dim") if topic.hidden else line

    def _joined(self, cells: list[Content]) -> Content:
        return Content(self._gap).join(
            fitted(cell.pad_left(max(0, col.width - len(cell))) if col.right else cell, col.width)
            for col, cell in zip(self._columns, cells, strict=True)
        )


def _rank(topic: "Topic") -> Content:
    return said("–" if topic.hidden else topic.rank, "dim")


def _words(width: int, topic: "Topic") -> Content:
    lead = Content("(hidden) " if topic.hidden else "") + Content.styled(marks(topic), "$accent")
    return lead + word_list(topic.words, width - len(lead), said(topic.heading, "bold"))


def _share(largest: float, width: int, topic: "Topic") -> Content:
    """With a thin bar, so that a column of them does not run together."""
    whole, half = divmod(max(1, round(topic.share / largest * width * 2)), 2)
    bar = Content.styled("━" * whole + "╸" * half, topic_colour(topic.id))
    return Content(f"{topic.share:5.1%} ".replace("100.0", " 100")) + bar


def _trend(trend: "Breakdown", width: int, topic: "Topic") -> Content:
    return Content.styled(sparkline(solid_shares(trend, topic.id), width), "$secondary 70%")


def _label(topic: "Topic") -> Content:
    return said(topic.label, "$success") if topic.label else said("–", "dim")
