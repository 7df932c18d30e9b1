"""The outcome of a comparison, and what it shows in plain sentences."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

SEARCH = 0
"""What stands for a topic's id in the comparison of a search."""
FEWEST_DOCUMENTS = 5
"""A smaller group is not tested, and does not set a chart's scale."""


class Mean(NamedTuple):
    """A column's mean among a topic's documents, with its 95% interval and its mark."""

    value: float
    low: float
    high: float
    mark: int


class Turn(NamedTuple):
    """The place of a group, and a topic's shares before it and from it on."""

    at: int
    before: float
    after: float


@dataclass(frozen=True)
class Breakdown:
    """Each topic's share of each group, by topic id. An empty group's shares are 0.

    A mark is 1 for higher and -1 for lower than chance explains, and else 0.
    """

    by: str
    """The column, or for a trend the period, such as "month" or "5 years"."""
    header: str
    """The column as its table named it."""
    kind: str
    """The groups are of "time", of a "number", "ordered" otherwise, or "unordered"."""
    groups: list[str]
    queries: list[str]
    """For each group, what to ask `where` for its documents."""
    sizes: list[int]
    """The documents in each group that have a topic."""
    ranked: int
    """How many of the groups are in order. Those such as "Don't know" come after them."""
    left_out: int
    """The documents that are in no group, or have no topic."""
    counted: str
    """What the shares are of: "words" or "documents"."""
    titles: dict[int, str]
    """Of the topics that are not hidden, by rank."""
    mean: float | None
    """Of a column of numbers."""
    shares: dict[int, list[float]] = field(default_factory=dict)
    lows: dict[int, list[float]] = field(default_factory=dict)
    highs: dict[int, list[float]] = field(default_factory=dict)
    """With `lows`, the 95% interval: what other documents of the same group might have shown."""
    overall: dict[int, float] = field(default_factory=dict)
    """The share in all the groups together."""
    marks: dict[int, list[int]] = field(default_factory=dict)
    """Each group against all the others."""
    slopes: dict[int, int] = field(default_factory=dict)
    """A mark for rising or falling along the groups, unless they are unordered."""
    turns: dict[int, Turn] = field(default_factory=dict)
    """With `slopes`: where each topic changes most. It is found, not tested."""
    means: dict[int, Mean] = field(default_factory=dict)
    """Only for a number, and for the topics that have documents."""

    @cached_property
    def solid(self) -> list[int]:
        """The places of the groups that are large enough to set a chart's scale."""
        filled = sorted(size for size in self.sizes if size) or [1]
        # Where all are small, half of the periods or the two largest groups still count.
        second_largest = filled[max(len(filled) - 2, 0)]
        least = min(FEWEST_DOCUMENTS, np.median(filled) if self.kind == "time" else second_largest)
        return [place for place, size in enumerate(self.sizes) if size >= least]

    @cached_property
    def _steps(self) -> list[int]:
        """The `solid` groups that are in order, or all of those if too few are solid."""
        steps = [at for at in range(self.ranked) if self.sizes[at]]
        solid = [at for at in self.solid if at < self.ranked]
        return solid if len(solid) > 1 else steps

    @property
    def _ends(self) -> list[int]:
        return self._steps[:1] + self._steps[-1:]

    def turning_point(self, topic: int) -> str:
        """Where a topic's turn begins or, if it rose and fell, its peak."""
        at = self.highest(topic) if self.course(topic) == "peaks" else self.turns[topic].at
        return self.groups[at].split("–")[0] if self.kind == "time" else self.groups[at]

    def highest(self, topic: int) -> int:
        """The place of the `solid` group where a topic's share is highest."""
        return max(self.solid, key=self.shares[topic].__getitem__)

    def peak(self, topic: int) -> float:
        """The highest share among the `solid` groups."""
        return self.shares[topic][self.highest(topic)]

    def course(self, topic: int) -> str:
        """Whether a topic "rises", "peaks" or "falls" along the groups; empty for none of them."""
        if not self.slopes:
            return ""
        at, highs = self.highest(topic), self.highs[topic]
        is_clear = at in self._steps and all(highs[z] < self.lows[topic][at] for z in self._ends)
        if self.marks[topic][at] > 0 and is_clear:
            return "peaks"
        return {1: "rises", -1: "falls", 0: ""}[self.slopes[topic]]

    @cached_property
    def sentences(self) -> dict[int, str]:
        """A plain sentence for each topic that has a mark, the largest difference first.

        On a scale, what goes with its low end comes before the rest: one star, or rare use.
        """
        found = {topic: each for topic in self.titles if (each := self._finding(topic))}

        def order(topic: int) -> tuple[bool, float]:
            gap, at, _ = found[topic]
            is_low = self.kind != "time" and [at] == self._steps[:1]
            return not (is_low and self.shares[topic][at] > self.overall[topic]), -gap

        return {
            topic: f"“{self.titles[topic]}” {found[topic][2]}{self._mean_clause(topic)}."
            for topic in sorted(found, key=order)
        }

    def findings(self) -> list[str]:
        """The `sentences`, in order."""
        return list(self.sentences.values())

    def to_dict(self) -> dict[str, Any]:
        """As JSON values."""
        topics = [
            {
                "id": topic,
                "title": self.titles.get(topic),
                "overall": self.overall[topic],
                "shares": self.shares[topic],
                "lows": self.lows[topic],
                "highs": self.highs[topic],
                "marks": self.marks[topic],
                "slope": self.slopes.get(topic),
                "mean": self.means[topic]._asdict() if topic in self.means else None,
            }
            for topic in self.shares
        ]
        names = "by", "kind", "counted", "groups", "queries", "sizes", "left_out", "mean"
        about = {name: getattr(self, name) for name in names}
        return about | {"findings": self.findings(), "topics": topics}

    def _finding(self, topic: int) -> tuple[float, int, str] | None:
        """The size of a difference, its group, and the words that follow the topic's title."""
        course, usual = self.course(topic), self.overall[topic]
        if course and self.kind != "time":
            return self._on_scale(topic)
        if course in ("rises", "falls"):
            return self._change(topic)
        marked = [
            (mark, max(self.lows[topic][at] - usual, usual - self.highs[topic][at]), at)
            for at, mark in enumerate(self.marks[topic])
            if mark and (not course or at == self.highest(topic))
        ]
        if not marked:
            return None
        if len(self.groups) == 2 and self.kind != "time":
            at = int(self.shares[topic][1] > self.shares[topic][0])
            return self._against(topic, at, [1 - at])
        _, gap, at = max(marked)
        opening = "rose and fell again: it " if course else ""
        return gap, at, f"{opening}{self._share_in(topic, at)}, against {percent(usual)} overall"

    def _on_scale(self, topic: int) -> tuple[float, int, str]:
        """The step where a topic is commonest, against the ends.

        A reader takes the step that is named first as the topic's own. So an end comes before a
        higher step only if it is marked itself, and not clearly lower.
        """
        shares, course = self.shares[topic], self.course(topic)
        at, end = max(self._steps, key=shares.__getitem__), self._ends[course == "rises"]
        if course != "peaks" and self.marks[topic][end] > 0 and at not in self._ends:
            at = end
        gap, _, text = self._against(topic, at, [end for end in self._ends if end != at])
        return gap, at, text + ("" if self.highest(topic) == at else self._peak_clause(topic))

    def _against(self, topic: int, at: int, others: list[int]) -> tuple[float, int, str]:
        shares = self.shares[topic]
        rest = " and ".join(f"{percent(shares[z])} where it is {self.groups[z]}" for z in others)
        gap = shares[at] - min(shares[other] for other in others)
        return gap, at, f"{self._share_in(topic, at)}, against {rest}"

    def _share_in(self, topic: int, at: int) -> str:
        verb = "takes" if self.counted == "words" else "is in"
        share = percent(self.shares[topic][at])
        return f"{verb} {share} of the {self.counted} {self._place(at)}"

    def _place(self, at: int) -> str:
        if self.kind != "time":
            return f"where “{self.header}” is {self.groups[at]}"
        return f"in the week of {self.groups[at]}" if self.by == "week" else f"in {self.groups[at]}"

    def _change(self, topic: int) -> tuple[float, int, str]:
        (at, before, after), when = self.turns[topic], self.turning_point(topic)
        text = (
            f"{self.course(topic)} over time: {percent(before)} of the {self.counted} before "
            f"{when}, and {percent(after)} from {when} on"
        )
        peak = self._peak_clause(topic) if percent(self.peak(topic)) != percent(after) else ""
        return abs(after - before), at, text + peak

    def _peak_clause(self, topic: int) -> str:
        if self.marks[topic][at := self.highest(topic)] <= 0 or len(self.solid) < 3:
            return ""
        place = self._place(at) if self.kind == "time" else f"at {self.groups[at]}"
        return f"; its highest is {percent(self.peak(topic))}, {place}"

    def _mean_clause(self, topic: int) -> str:
        mean = self.means.get(topic)
        if not mean or not mean.mark or self.mean is None or self.ranked < 3:
            return ""
        return f"; its mean “{self.header}” is {amount(mean.value)}, against {amount(self.mean)}"


def percent(share: float) -> str:
    """A share as it is shown, with decimals only if it is small."""
    if 0.000001 <= share < 0.00095:  # such as that of one word
        return f"{100 * share:.1g}%"
    return f"{share:.1%}" if 0 < share < 0.095 else f"{share:.0%}"


def amount(value: float) -> str:
    """A mean as it is shown, to about three figures."""
    if 0 < abs(value) < 0.1:
        return f"{value:.2g}"
    return f"{value:.0f}" if abs(value) >= 1000 else f"{value:.{2 if abs(value) < 10 else 1}f}"
