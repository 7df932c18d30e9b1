"""What a report shows: its comparisons, their findings and tables, and each topic's quotations."""

from functools import cached_property
from itertools import chain, islice, zip_longest
from typing import NamedTuple

import numpy as np

from summarizer.explore.breakdown import Breakdown, percent
from summarizer.explore.columns import column
from summarizer.explore.passages import Passage
from summarizer.explore.privacy import Shown
from summarizer.export.wording import clock, hidden_passages, one_line
from summarizer.progress import Progress, report
from summarizer.result import Result
from summarizer.summaries.sentence import Sentence

Quote = Sentence | Passage
# A report's quotes for each topic, its main findings, and the columns that it charts unasked.
_QUOTES, _FINDINGS, _CHARTED_COLUMNS = 3, 5, 3
_TABLE_GROUPS, _TABLE_TOPICS = 7, 25  # what fits on a page
_SHORT_HEADER = 20  # characters: a survey's question is too long to repeat in each citation
_MARKS = {1: " ▲", -1: " ▼", 0: ""}
_COURSES = {"rises": "▲ rose", "peaks": "◆ rose and fell", "falls": "▼ fell"}


class Table(NamedTuple):
    caption: str
    headings: list[str]
    cells: dict[int, list[str]]
    """By topic."""


class Evidence:
    def __init__(self, result: Result, shown: Shown, progress: Progress) -> None:
        self._result, self._shown, self._progress = result, shown, progress

    @cached_property
    def tested(self) -> list[Breakdown]:
        """By each column that may be shown, those with findings first, and then by time."""
        result, shown = self._result, self._shown
        # A survey may have a column that is filled only where the answer is blank.
        has_topic = result.main_columns >= 0
        names = [n for n in shown.groupings if has_topic[column(result.corpus, n).rows].any()]
        columns = [result.compare(name, count=None) for name in names]
        trend = result.trend(count=None) if "date" in shown.columns else None
        return [*sorted(columns, key=lambda each: not each.sentences), *filter(None, [trend])]

    @cached_property
    def charted(self) -> list[Breakdown]:
        """A few columns with findings, or else one; those asked for; and time, if any moves."""
        columns = [each for each in self.tested if each.kind != "time"]
        first = [each for each in columns[:_CHARTED_COLUMNS] if each.sentences] or columns[:1]
        asked = [each for each in columns[len(first) :] if each.by in self._shown.picked]
        moving = [each for each in self.tested if each.kind == "time" and each.sentences]
        return first + asked + moving

    @cached_property
    def findings(self) -> dict[int, str]:
        """By topic, the largest differences beyond chance, from each comparison in turn."""
        lists = [list(each.sentences.items()) for each in self.charted]
        # Two of the first comparison's come first, or another might take the second's topic.
        found = dict(lists[0][:2]) if lists else {}
        for topic, sentence in filter(None, chain(*zip_longest(*lists))):
            found.setdefault(topic, sentence)
        return {topic: one_line(found[topic]) for topic in islice(found, _FINDINGS)}

    @cached_property
    def tables(self) -> list[Table]:
        """For each comparison, the topics that differ."""
        differing = (each for each in self.charted if each.sentences)
        return [_over_time(each) if each.kind == "time" else _by_group(each) for each in differing]

    @cached_property
    def quotes(self) -> dict[int | None, list[Quote]]:
        """By topic or None, the kept quotes; where those are few, then telling sentences."""
        result = self._result
        kept, hidden = result.quotes(), hidden_passages(result)
        found: dict[int | None, list[Quote]] = {None: [], **{z.id: [] for z in result.topics}}
        for quote in kept:
            if quote.topic in found and not hidden.overlaps(quote):
                found[quote.topic].append(quote)
        for done, topic in enumerate(result.topics):
            report(self._progress, "Choosing quotes", done, len(result.topics))
            telling = self._from_marked_group(topic.id) + result.topic_summary(topic.id)
            distinct = {each.text: each for each in telling}.values()
            free = [each for each in distinct if not (kept.overlaps(each) or hidden.overlaps(each))]
            found[topic.id] += free[: max(0, _QUOTES - len(found[topic.id]))]
        return found

    def _from_marked_group(self, topic: int) -> list[Sentence]:
        """A topic that goes with one star is quoted from one-star reviews, and not only praise."""
        on_scale = (each for each in self.charted if each.kind in ("number", "ordered"))
        if not (found := next((each for each in on_scale if topic in each.sentences), None)):
            return []
        query = found.queries[found.highest(topic)]
        passages = self._result.find(query, self._result.passages_of(topic))[: _QUOTES - 1]
        return [hit.sentence for hit in map(passages.telling, range(len(passages))) if hit]

    def source(self, quote: Quote) -> str:
        """Its document, speaker and place, with the date and the groups that it is compared by."""
        document, metadata = self._shown.document(quote.row), self._result.corpus.metadata
        parts = [document, quote.speaker]
        if quote.speaker and document.casefold() in quote.speaker.casefold().split():
            parts = [quote.speaker]  # the file is named after the speaker
        if quote.seconds is not None:
            parts.append(clock(quote.seconds))
        if quote.page is not None:
            parts.append(f"page {quote.page}")
        if "date" in self._shown.columns and "date" in metadata:
            parts.append((metadata["date"][quote.row] or "")[:10])
        first = next((each for each in self.charted if each.sentences), None)
        value = metadata[first.by][quote.row] if first and first.kind != "time" else None
        if first and isinstance(value, str | int | float):
            name = first.header if len(first.header) <= _SHORT_HEADER else ""
            parts.append(f"{name} {value}".strip())
        return one_line(", ".join(filter(None, parts)), 120)


def quotation(quote: Quote) -> str:
    """A sentence may be cut short, but a kept quote is given whole."""
    if isinstance(quote, Sentence):
        return one_line(quote.whole)
    return one_line(quote.text, len(quote.text))


def _by_group(found: Breakdown) -> Table:
    topics = list(found.sentences)[:_TABLE_TOPICS]
    marked = np.abs([found.marks[topic] for topic in topics]).sum(0)
    filled = [at for at, size in enumerate(found.sizes) if size]
    places = sorted(sorted(filled, key=lambda at: -marked[at])[:_TABLE_GROUPS])
    some = f", in {len(places)} of its {len(filled)} groups" if places != filled else ""
    return Table(
        f"Share of the {found.counted} by “{one_line(found.header, 200)}”{some}",
        [f"{one_line(found.groups[at], 40)} (n={found.sizes[at]:,})" for at in places],
        {
            z: [percent(found.shares[z][at]) + _MARKS[found.marks[z][at]] for at in places]
            for z in topics
        },
    )


def _over_time(found: Breakdown) -> Table:
    def cells(topic: int) -> list[str]:
        course = _COURSES.get(found.course(topic), "varied")
        peak = f"{percent(found.peak(topic))} in {found.groups[found.highest(topic)]}"
        _, before, after = found.turns[topic]
        change = f"{percent(before)} → {percent(after)} from {found.turning_point(topic)}"
        return [course, change if found.course(topic) in ("rises", "falls") else "", peak]

    topics = list(found.sentences)[:_TABLE_TOPICS]
    topics.sort(key=lambda topic: [*_COURSES, ""].index(found.course(topic)))
    return Table(
        f"What rose and fell, as a share of the {found.counted} by {found.by}",
        ["Course", "Largest change", "Highest"],
        {topic: cells(topic) for topic in topics},
    )
