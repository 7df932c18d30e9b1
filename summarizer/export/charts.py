"""Small SVG charts for the report. They take numbers only, and the style sheet colours them."""

from collections.abc import Sequence
from itertools import groupby

from summarizer.explore.breakdown import Breakdown

_STRETCHED = 'viewBox="0 0 100 100" preserveAspectRatio="none"'


def bar(fraction: float) -> str:
    return (
        '<svg class="bar" viewBox="0 0 100 8" preserveAspectRatio="none" aria-hidden="true">'
        f'<rect width="{max(100 * fraction, 0.8):.1f}" height="8"/></svg>'
    )


def whisker(low: float, share: float, high: float, usual: float, top: float) -> str:
    """A share with its interval, against a mark at the share in the whole corpus."""
    left, middle, right, mark = (f"{2 + 96 * x / top:.1f}%" for x in (low, share, high, usual))
    return (
        f'<svg class="whisker" aria-hidden="true"><line class="usual" x1="{mark}" x2="{mark}" '
        f'y1="0" y2="100%"/><line x1="{left}" x2="{right}" y1="50%" y2="50%"/>'
        f'<circle cx="{middle}" cy="50%" r="4"/></svg>'
    )


def sparkline(trend: Breakdown, topic: int) -> str:
    line = _line(trend.sizes, trend.shares[topic], trend.peak(topic))
    return f'<svg class="spark" {_STRETCHED} aria-hidden="true">{line}</svg>'


def trend_chart(trend: Breakdown, topic: int, top: float) -> str:
    """The line and its interval, from 0 to `top`."""
    lows, highs = trend.lows[topic], trend.highs[topic]
    bands = "".join(
        f"M{_points(run, highs, top)} {_points(run[::-1], lows, top)}Z"
        for run in _runs(trend.sizes)
    )
    line = _line(trend.sizes, trend.shares[topic], top)
    width = 100 / len(trend.groups)
    # A period's name is made of digits by `trends`, and is never the corpus's text.
    tips = "".join(
        f'<rect x="{place * width:.1f}" width="{width:.1f}" height="100">'
        f"<title>{name}: {share:.1%} (n = {size:,})</title></rect>"
        for place, (name, share, size) in enumerate(
            zip(trend.groups, trend.shares[topic], trend.sizes, strict=True)
        )
        if size
    )
    return (
        f'<svg class="trend" {_STRETCHED} role="img" aria-label="Share over time">'
        f'<path class="band" d="{bands}"/>{line}{tips}</svg>'
    )


def _line(sizes: Sequence[int], values: Sequence[float], top: float) -> str:
    # The last step of no length makes a lone period show as a dot.
    path = "".join(f"M{_points(run, values, top)}h0" for run in _runs(sizes))
    return f'<path class="line" d="{path}"/>'


def _runs(sizes: Sequence[int]) -> list[list[int]]:
    """The stretches of periods that have documents."""
    stretches = groupby(range(len(sizes)), lambda place: sizes[place] > 0)
    return [list(run) for filled, run in stretches if filled]


def _points(run: list[int], values: Sequence[float], top: float) -> str:
    step, scale = 100 / len(values), 96 / (top or 1)
    return " ".join(
        f"{step * (at + 0.5):.1f},{98 - scale * min(values[at], top):.1f}" for at in run
    )
