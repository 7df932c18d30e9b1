"""The look that all tables share, and the ranked table."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from rich import box
from rich.console import Console, ConsoleOptions, RenderResult
from rich.table import Column, Table
from rich.text import Text

import summarizer
from tui.charts import ACCENT, bar
from tui.text import marks, one_line

if TYPE_CHECKING:
    from summarizer import Result, Topic

_ROOMY = 110


def table(*columns: Column, header: bool = True) -> Table:
    """Cells that hold a user's text must be `Text`, which is never read as markup."""
    return Table(
        *columns, box=box.SIMPLE_HEAD, show_header=header, show_edge=False, pad_edge=False,
        padding=(0, 1, 0, 0), border_style="dim",
    )  # fmt: skip


def number(heading: str = "", style: str = "") -> Column:
    return Column(heading, justify="right", no_wrap=True, style=style)


def prose(heading: str = "", style: str = "", max_width: int | None = None) -> Column:
    """Wraps, and never cuts."""
    return Column(heading, overflow="fold", style=style, max_width=max_width)


@dataclass(frozen=True)
class TopicTable:
    """Hazen's Table 1. In a narrow terminal the label goes under the words."""

    result: "Result"

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        topics, stability = self.result.topics, self.result.stability
        roomy = options.max_width >= _ROOMY
        bar_width = 8 if roomy else 4 if options.max_width >= 80 else 0
        has_label_column = roomy and any(topic.label for topic in topics)
        largest = max((topic.share for topic in topics), default=0) or 1
        columns: list[tuple[Column, Callable[[Topic], str | Text]]] = [
            (number("#", "bold"), lambda z: str(z.rank)),
            (number("Score"), lambda z: f"{z.score:.2f}"),
            (number("Purity"), lambda z: f"{z.purity:.3f}"),
            (number("Share"), lambda z: f"{z.share:.1%}"),
        ]
        if bar_width:
            bars = Column(style=ACCENT, no_wrap=True)
            columns.append((bars, lambda z: bar(z.share / largest, bar_width)))
        if roomy or self.result.unit == "passages":
            columns.append((number("Docs"), lambda z: f"{z.documents:,}"))
        if found := {id: f"{times}/{summarizer.REFITS}" for id, times in stability.items()}:
            columns.append((number("Found"), lambda z: found.get(z.id, "")))
        columns.append((prose("Signature words"), lambda z: _words(z, not has_label_column)))
        if has_label_column:
            labels = prose("Label, P(t|z)", "green", options.max_width // 5)
            columns.append((labels, lambda z: Text(_label(z))))
        ranked = table(*(column for column, _ in columns))
        for topic in topics:
            ranked.add_row(*(cell(topic) for _, cell in columns))
        yield ranked


def _words(topic: "Topic", with_label: bool) -> Text:
    words, text = [one_line(word) for word in topic.words], Text.assemble((marks(topic), "yellow"))
    if topic.heading:
        text.append(f"{one_line(topic.heading)}: ", "bold").append(", ".join(words))
    else:
        text.append(", ".join(words[:3]), "bold").append("".join(f", {w}" for w in words[3:]))
    return text.append(f"\nlabel: {_label(topic)}", "green") if with_label and topic.label else text


def _label(topic: "Topic") -> str:
    return f"{one_line(topic.label)} ({topic.label_probability:.2f})" if topic.label else ""
