"""Bars, curves and a heat map that fit whatever width they are given, with or without colour."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import TYPE_CHECKING

from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, RenderResult
from rich.text import Text

from tui.text import one_line

if TYPE_CHECKING:
    from summarizer import LabelEvaluation

ACCENT = "cyan"
_EIGHTHS = " ▏▎▍▌▋▊▉"
_SPARKS = "▁▂▃▄▅▆"  # not the full block, so that rows stay apart
_SHADES = "░▒▓█"
_BRAILLE_DOTS = ((0x01, 0x02, 0x04, 0x40), (0x08, 0x10, 0x20, 0x80))
_WIDEST_CURVE = 100
_MOST_LABELS = 120


def bar(fraction: float, width: int) -> str:
    """Always `width` cells; anything above zero shows."""
    whole, part = divmod(max(round(min(fraction, 1) * width * 8), int(fraction > 0)), 8)
    return ("█" * whole + _EIGHTHS[part]).ljust(width)[:width]


def sparkline(values: Sequence[float], width: int) -> str:
    """From zero to the highest value. Neighbours are averaged, or repeated, to fill the width."""
    if not values:
        return " " * width
    starts = [n * len(values) // width for n in range(width + 1)]
    groups = [values[start : max(end, start + 1)] for start, end in pairwise(starts)]
    means = [sum(group) / len(group) for group in groups]
    top = max(means) or 1
    return "".join(_SPARKS[round(mean / top * (len(_SPARKS) - 1))] for mean in means)


@dataclass(frozen=True)
class Curve:
    """A line through evenly spaced points. `marks` names some of them, by x."""

    xs: Sequence[int]
    ys: Sequence[float]
    marks: Mapping[int, str] = field(default_factory=dict)
    height: int = 8

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        if not self.ys:
            return
        low, high = min(self.ys), max(self.ys)
        scale = {self.height - 1: f"{low:.3f}", 0: f"{high:.3f}"}
        margin = max(map(len, scale.values()))
        width = max(8, min(options.max_width, _WIDEST_CURVE) - margin - 2)
        across, down = 2 * width - 1, 4 * self.height - 1
        dots = [
            (n * across // max(1, len(self.ys) - 1), round((high - y) / (high - low or 1) * down))
            for n, y in enumerate(self.ys)
        ]
        cells = self._line(dots, width)
        columns = {x: dot[0] // 2 for x, dot in zip(self.xs, dots, strict=True)}
        for x, (dot_x, dot_y) in zip(self.xs, dots, strict=True):
            if x in self.marks:
                cells[dot_y // 4][dot_x // 2] = "●"
        for row, line in enumerate(cells):
            text = Text.assemble(
                (f"{scale.get(row, ''):>{margin}} │", "dim"), ("".join(line), ACCENT)
            )
            text.highlight_words(["●"], "bold yellow")
            yield text
        indent = " " * (margin + 2)
        yield Text(f"{indent[1:]}└{'─' * width}", "dim")
        order = [*(x for x in self.marks if x in columns), self.xs[0], self.xs[-1], *self.xs]
        yield Text(indent + _ticks([(columns[x], str(x)) for x in order], width), "dim")
        if named := [(columns[x], name) for x, name in self.marks.items() if x in columns]:
            yield Text(indent + _ticks(named, width), "yellow")

    def _line(self, dots: list[tuple[int, int]], width: int) -> list[list[str]]:
        bits = [[0] * width for _ in range(self.height)]
        for (x0, y0), (x1, y1) in pairwise([dots[0], *dots]):
            steps = max(abs(x1 - x0), abs(y1 - y0), 1)
            for step in range(steps + 1):
                x, y = round(x0 + (x1 - x0) * step / steps), round(y0 + (y1 - y0) * step / steps)
                bits[y // 4][x // 2] |= _BRAILLE_DOTS[x % 2][y % 4]
        return [[chr(0x2800 + cell) if cell else " " for cell in row] for row in bits]


def _ticks(names: list[tuple[int, str]], width: int) -> str:
    """Centre each name on its column, leaving out any that would touch an earlier one."""
    line = " " * width
    for column, name in names:
        start = max(0, min(column - len(name) // 2, width - len(name)))
        if line[max(0, start - 1) : start + len(name) + 1].isspace():
            line = line[:start] + name + line[start + len(name) :]
    return line.rstrip()


@dataclass(frozen=True)
class HeatMap:
    """Labels down, topics across by rank: counts where they fit, or else shades."""

    evaluation: "LabelEvaluation"

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        found = self.evaluation
        labels, topics, table = found.labels, found.topics, found.table
        sizes = table.sum(1)
        rows = sorted((-sizes).argsort(kind="stable")[:_MOST_LABELS])
        names = {row: one_line(labels[row]) for row in rows}
        heads = ["-" if topic is None else str(rank) for rank, topic in enumerate(topics, 1)]
        # Labels give way, down to a point, so that all the topics fit side by side.
        spare = min(options.max_width // 3, options.max_width - len(topics) - 1)
        margin = min(max(map(cell_len, names.values())), spare if spare >= 12 else 20) + 1
        room = max(1, options.max_width - margin)
        digits = max(map(len, [*heads, str(table.max())]))
        counted = (digits + 1) * len(topics) <= room
        cell = min(room // len(topics), digits + 2) if counted else 1 + (2 * len(topics) <= room)

        for start in range(0, len(topics), room // cell):
            block = slice(start, start + room // cell)
            if start:
                yield Text()
            for line in _headings(heads[block], cell):
                yield Text(" " * margin + line, "bold")
            for row in (row for row in rows if table[row, block].any()):
                text = Text(names[row])
                text.truncate(margin - 1, overflow="ellipsis", pad=True)
                text.append(" ")
                for count in table[row, block].tolist():
                    text.append(*_cell(count, count / sizes[row], cell, counted))
                yield text
        legend = "Topics by rank" + ("; - is no topic." if None in topics else ".")
        if not counted:
            legend += " Of a label's documents: ░ some, ▒ a quarter, ▓ half, █ three quarters."
        if len(rows) < len(labels):
            legend += f" These are the largest {len(rows)} of {len(labels):,} labels."
        yield Text(legend, "dim")


def _headings(heads: list[str], cell: int) -> list[str]:
    """Numbers too wide for their cells are written downwards."""
    digits = max(map(len, heads))
    if digits < cell:
        return ["".join(head.rjust(cell) for head in heads)]
    return ["".join(head.rjust(digits)[n].rjust(cell) for head in heads) for n in range(digits)]


def _cell(count: int, share: float, width: int, counted: bool) -> tuple[str, str]:
    if not count:
        return "·".rjust(width), "dim"
    if not counted:
        return _SHADES[min(3, int(share * 4))] * width, ACCENT
    style = f"bold reverse {ACCENT}" if share >= 0.5 else f"bold {ACCENT}" if share >= 0.1 else ""
    return str(count).rjust(width), style
