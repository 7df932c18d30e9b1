"""The lines of the ranked table. Columns come and go with the width."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from rich.cells import cell_len
from textual.content import Content
from textual.style import Style

import summarizer
from tui.charts import sparkline
from tui.comparison import solid_shares
from tui.text import marks
from tui.themes import topic_colour
from tui.widgets.lines import fitted, meter, said, word_list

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
_ROOMY = 126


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
    mark, style = ("●", "$success") if part >= 0.8 else ("◐", "$accent")
    return Content.styled(mark, style) if part >= 0.5 else Content.styled("○", "$error")


class TopicTable:
    def __init__(self, result: "Result", trend: "Breakdown | None", width: int) -> None:
        topics, roomy = result.all_topics, width >= _ROOMY
        largest = max((topic.share for topic in topics), default=0) or 1
        bar = 4 if width < 90 else 6 if width < 150 else 14
        self._gap = "  " if width >= 104 else " "

        def found(topic: "Topic") -> Content:
            times = result.stability.get(topic.id)
            count = f" {times}/{summarizer.REFITS}" if roomy and times is not None else ""
            return stability_mark(times) + Content.styled(count, "dim")

        def share(topic: "Topic") -> Content:
            figure = Content(f"{topic.share:5.1%} ".replace("100.0", " 100"))
            return figure + meter(topic.share / largest, bar, topic_colour(topic.id))

        # Of a single document, it is the passages that can be counted.
        name, count = ("Docs", "documents") if len(result.corpus) > 1 else ("Passages", "passages")
        sizes = {topic.id: f"{getattr(topic, count):,}" for topic in topics}
        digits = max(map(len, [name, *sizes.values()]))
        rest = [
            _Column(name, digits, lambda topic: Content(sizes[topic.id]), True),
            _Column("Share", 6 + bar, share),
        ]
        labels = [cell_len(topic.label) for topic in topics if topic.label]
        if trend and (width >= 96 or (trend.sentences and not labels)):  # in less room, if it moves
            span = 8 if width < 150 else 16
            rest.append(_Column("Trend", span, lambda topic: _trend(trend, topic, span)))
        if labels:
            room = max(6, min(max(labels), width // 7)) + 5 * roomy
            rest.append(_Column("Label", room, lambda topic: _label(topic, room, roomy)))
        rest += [
            _Column("Purity", 6, lambda topic: said(f"{topic.purity:.2f}", "dim"), True),
            _Column("Score", 5, lambda topic: said(f"{topic.score:5.2f}"[:5], "dim"), True),
            _Column("Stable" if roomy else "", 7 if roomy else 1, found),
        ]
        rank = _Column("#", len(str(len(topics))), _rank, True)
        room_left = width - sum(each.width + len(self._gap) for each in [rank, *rest])
        words = _Column("Topic", max(12, room_left), lambda topic: _words(topic, room_left))
        self._columns = [rank, words, *rest]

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
            fitted(cell.pad_left(max(0, column.width - len(cell)) * column.right), column.width)
            for column, cell in zip(self._columns, cells, strict=True)
        )


def _rank(topic: "Topic") -> Content:
    return Content.styled("–" if topic.hidden else str(topic.rank), "dim")


def _words(topic: "Topic", width: int) -> Content:
    lead = Content("(hidden) " if topic.hidden else "") + Content.styled(marks(topic), "$accent")
    return lead + word_list(topic.words, width - len(lead), said(topic.heading, "bold"))


def _trend(trend: "Breakdown", topic: "Topic", width: int) -> Content:
    return Content.styled(sparkline(solid_shares(trend, topic.id), width), "$secondary 70%")


def _label(topic: "Topic", width: int, with_probability: bool) -> Content:
    if not topic.label:
        return Content.styled("–", "dim")
    name = fitted(said(topic.label, "$success"), width - 5 * with_probability)
    probability = f" {topic.label_probability:.2f}" if with_probability else ""
    return name + Content.styled(probability, "dim")
