"""A topic's share over time as columns, and by group as bars with intervals."""

from typing import TYPE_CHECKING

from rich.cells import cell_len
from textual.content import Content

import summarizer
from tui.comparison import MARKS
from tui.text import counted
from tui.widgets.lines import fitted, said

if TYPE_CHECKING:
    from summarizer import Breakdown

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_MARGIN = 7


def columns(trend: "Breakdown", topic: int, height: int, width: int) -> list[Content]:
    """A period with hardly any documents is shaded, and may run off the scale."""
    shares, solid = trend.shares[topic], set(trend.solid)
    if len(shares) > width - _MARGIN:
        return [said("There are too many periods to chart here. p sets a longer one.", "dim")]
    top = trend.peak(topic) or max(shares) or 1
    step = max(1, min(8, (width - _MARGIN) // len(shares)))
    lines = []
    for row in range(height):
        below = 8 * (height - 1 - row)
        fills = [min(8, max(0, round(share / top * 8 * height) - below)) for share in shares]
        glyphs = (
            _EIGHTHS[fill] if place in solid or not fill else "░"
            for place, fill in enumerate(fills)
        )
        bars = "".join((glyph * max(1, step - 1)).ljust(step) for glyph in glyphs)
        scale = summarizer.percent(top) if not row else "0" if not below else ""
        lines.append(Content.assemble((f"{scale:>{_MARGIN - 2}} │", "dim"), (bars, "$secondary")))
    axis = "".join(("─" if size else "┄") * step for size in trend.sizes)
    names = ""
    for place, group in enumerate(trend.groups):
        if not place or len(names) + 2 <= place * step <= width - _MARGIN - len(group):
            names = names.ljust(place * step) + group
    indent = " " * (_MARGIN - 1)
    return [
        *lines,
        Content.styled(f"{indent}└{axis}", "dim"),
        Content.styled(f"{indent} {names}", "dim"),
    ]


def group_line(groups: "Breakdown", topic: int, place: int, width: int) -> list[Content]:
    """A dot at the share, on a line that spans its interval."""
    name = fitted(said(groups.groups[place]), min(max(map(cell_len, groups.groups)), width // 4))
    if not groups.sizes[place]:
        return [name + Content.styled("  no documents", "dim")]
    share, low, high = (each[topic][place] for each in (groups.shares, groups.lows, groups.highs))
    interval = f"{summarizer.percent(low)}–{summarizer.percent(high)}"
    figures = Content.assemble(
        (f" {summarizer.percent(share):>6}", "bold"),
        MARKS[groups.marks[topic][place]],
        (f" {interval:>13} {counted(groups.sizes[place], 'doc'):>11}", "dim"),
    )
    room = max(4, min(80, width - name.cell_length - len(figures) - 2))
    top = max(groups.highs[topic][at] for at in groups.solid) or 1
    left, dot, right = (round(min(value / top, 1) * (room - 1)) for value in (low, share, high))
    whisker = Content.styled(
        " " * left + "●".rjust(dot - left + 1, "─") + "─" * (right - dot), "$primary"
    )
    return [name + "  " + fitted(whisker, room) + figures]
