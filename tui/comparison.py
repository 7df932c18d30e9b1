"""All the topics of a comparison as a table, for the app and the command line."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING

from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, RenderResult
from rich.text import Text

import summarizer
from tui.charts import ACCENT, sparkline
from tui.text import one_line

if TYPE_CHECKING:
    from summarizer import Breakdown

MARKS = {1: ("▲", "bold green"), -1: ("▼", "bold red"), 0: (" ", "")}
_NARROWEST, _WIDEST, _LEAST_TITLE = 9, 16, 20  # in cells: a group's column, and the topics'
_MOST_GROUPS, _MOST_HEADING_LINES = 12, 4


@dataclass(frozen=True)
class _Cell:
    text: str
    order: float
    mark: int = 0
    interval: str = ""


@dataclass(frozen=True)
class _Column:
    heading: str
    cell: Callable[[int], _Cell]
    size: int | None = None
    width: int = _NARROWEST


def caption(found: "Breakdown") -> str:
    by = found.by if found.kind == "time" else f"“{one_line(found.header)}”"
    mean = "" if found.mean is None else f", whose mean is {summarizer.amount(found.mean)}"
    return f"Share of the {found.counted} by {by}{mean}"


def legend(found: "Breakdown") -> str:
    """One line, which fits in 80 columns."""
    text = "▲ ▼ higher or lower than chance explains."
    if not found.sentences:
        text = "No difference here is beyond chance."
    if found.left_out:
        text += f" No group or topic: {found.left_out:,} left out."
    return text


def solid_shares(found: "Breakdown | None", topic: int) -> list[float]:
    """For a sparkline. A period with hardly any documents says nothing, and is left out."""
    shares = found.shares.get(topic) if found else None
    return [shares[place] for place in found.solid] if found and shares else []


class ComparisonTable:
    """A row for each topic, and a column for each group if they fit."""

    def __init__(self, found: "Breakdown", width: int) -> None:
        self._found = found
        self.columns = [] if found.mean is None else [_Column("Mean", self._mean)]
        places = [place for place, size in enumerate(found.sizes) if size]
        room = (width - _LEAST_TITLE) // (len(places) + len(self.columns) + 1)
        # Dates differ only at their ends, so they must not be cut.
        needs = max(map(cell_len, found.groups)) + 1 if found.kind == "time" else 0
        if room >= max(needs, _NARROWEST - 1) and len(places) <= _MOST_GROUPS:
            self.columns += [self._group(at, room) for at in places]
            if any(found.slopes.values()) and found.mean is None:
                self.columns.append(_Column("Trend", self._slope, width=8))
        else:
            self.columns += self._digest(places, width)
        longest = max(_LEAST_TITLE, *map(cell_len, found.titles.values())) + 1
        self._title_width = max(8, min(longest, width - sum(each.width for each in self.columns)))

    def _group(self, at: int, room: int = _WIDEST) -> _Column:
        name, is_search = self._found.groups[at], summarizer.SEARCH in self._found.titles
        least = _NARROWEST + 3 if is_search else _NARROWEST  # a word's share is such as 0.003%
        width = min(room, _WIDEST, max([least, *(cell_len(word) + 2 for word in name.split())]))
        return _Column(name, partial(self._share, at), self._found.sizes[at], width)

    def _digest(self, places: list[int], width: int) -> Iterator[_Column]:
        """For too many groups: their trend or the first few, and where a topic stands out."""
        found = self._found
        if found.slopes:
            span = f"{found.groups[places[0]]} to {found.groups[places[-1]]}"
            length = max(14, min(len(found.solid) + 3, width // 5))
            yield _Column("Overall", self._overall)
            yield _Column(span, partial(self._line, length - 3), width=length)
            yield _Column("Largest change", self._change, width=14)
            longest = max(cell_len(found.turning_point(topic)) for topic in found.titles)
            length = min(_WIDEST, longest) + 3
            yield _Column("At", partial(self._when, length), width=length)
        elif found.kind == "unordered":
            spare = width - 2 * _LEAST_TITLE - 4
            for column in map(self._group, places):
                if (spare := spare - column.width) < 0:
                    break
                yield column
        if width >= 100 or not found.slopes:
            length = min(_LEAST_TITLE + 4, max(map(cell_len, found.groups)) + 10)
            yield _Column("Stands out in", partial(self._top, length), width=length)

    def order(self, heading: str = "") -> list[int]:
        """The topics by a column, highest first; with none, the largest differences first."""
        if column := next((each for each in self.columns if each.heading == heading), None):
            return sorted(self._found.titles, key=lambda topic: -column.cell(topic).order)
        return list(self._found.sentences | self._found.titles)

    def heading(self) -> list[Text]:
        console, stacks = Console(), []
        for column in self.columns:
            lines = Text(one_line(column.heading)).wrap(
                console, column.width - 1, overflow="ellipsis"
            )
            names = [line.plain.strip() for line in lines[:_MOST_HEADING_LINES]]
            stacks.append(names + ([] if column.size is None else [f"n={column.size:,}"]))
        return [
            self._row("", ((s[-up] if up <= len(s) else "", 0) for s in stacks), "bold")
            for up in range(max(map(len, stacks)), 0, -1)
        ]

    def shares(self, topic: int) -> Text:
        cells = (column.cell(topic) for column in self.columns)
        return self._row(self._found.titles[topic], ((cell.text, cell.mark) for cell in cells))

    def intervals(self, topic: int) -> Text:
        cells = [(column.cell(topic).interval, 0) for column in self.columns]
        return self._row("95% intervals", cells, "dim") if any(dict(cells)) else Text()

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        yield from self.heading()
        for topic in self.order():
            yield self.shares(topic)
            yield from filter(None, [self.intervals(topic)])

    def _row(self, title: str, cells: Iterable[tuple[str, int]], style: str = "") -> Text:
        line = Text(("  " if style else "") + one_line(title), style, no_wrap=True)
        line.truncate(self._title_width, overflow="ellipsis", pad=True)
        for column, (text, mark) in zip(self.columns, cells, strict=True):
            sign, colour = MARKS[mark]
            line.append(" " * (column.width - 1 - cell_len(text)) + text + sign, colour)
        line.highlight_regex("[▁-▆]+", ACCENT)
        return line

    def _share(self, at: int, topic: int) -> _Cell:
        found = self._found
        share, ends = found.shares[topic][at], (found.lows[topic][at], found.highs[topic][at])
        interval = "–".join(summarizer.percent(end)[:-1] for end in ends)
        return _Cell(summarizer.percent(share), share, found.marks[topic][at], interval)

    def _mean(self, topic: int) -> _Cell:
        if not (mean := self._found.means.get(topic)):
            return _Cell("", float("-inf"))
        reach = f"±{summarizer.amount((mean.high - mean.low) / 2)}"
        return _Cell(summarizer.amount(mean.value), mean.value, mean.mark, reach)

    def _overall(self, topic: int) -> _Cell:
        return _Cell(summarizer.percent(self._found.overall[topic]), self._found.overall[topic])

    def _line(self, width: int, topic: int) -> _Cell:
        return _Cell(sparkline(solid_shares(self._found, topic), width), self._found.peak(topic))

    def _change(self, topic: int) -> _Cell:
        _, before, after = self._found.turns[topic]
        if (course := self._found.course(topic)) not in ("rises", "falls"):
            return _Cell(course, 0)  # any noise has a largest change
        text = f"{summarizer.percent(before)} → {summarizer.percent(after):>4}"
        return _Cell(text, after - before, self._found.slopes[topic])

    def _when(self, width: int, topic: int) -> _Cell:
        found = self._found
        if not (course := found.course(topic)):
            return _Cell("", -1)
        name = Text(one_line(found.turning_point(topic)))
        name.truncate(width - 3, overflow="ellipsis")
        return _Cell(
            name.plain, found.highest(topic) if course == "peaks" else found.turns[topic].at
        )

    def _slope(self, topic: int) -> _Cell:
        return replace(self._change(topic), text=self._found.course(topic))

    def _top(self, width: int, topic: int) -> _Cell:
        found = self._found
        at = max(found.solid, key=lambda at: (found.marks[topic][at], found.lows[topic][at]))
        cell, name = self._share(at, topic), Text(one_line(found.groups[at]))
        name.truncate(width - 8, overflow="ellipsis")
        return replace(cell, text=f"{name.plain} {cell.text:>5}") if cell.mark > 0 else _Cell("", 0)
