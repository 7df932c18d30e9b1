"""The one comparison: topics, or a search, against groups of documents or of speakers."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from scipy.sparse import csr_array

from summarizer.corpus.corpus import Corpus
from summarizer.corpus.passages import cut, outside
from summarizer.errors import InputError, SettingsError
from summarizer.explore.breakdown import FEWEST_DOCUMENTS, SEARCH, Breakdown, Mean, Turn
from summarizer.explore.columns import Column, column, column_name, header, is_spoken, key, names
from summarizer.explore.groups import Groups, groups_of
from summarizer.explore.passages import Passages
from summarizer.explore.search import find
from summarizer.explore.speakers import turns, voices
from summarizer.explore.statistics import PermutationTests, mean_interval, wilson
from summarizer.explore.trends import periods
from summarizer.memo import remembered
from summarizer.settings import COUNTS
from summarizer.topics.topic_map import TopicMap

_COPIED_WORDS = 8  # many people write "Love it", but only copying gives a longer text twice
_FALSE_MARKS = 0.05  # the chance of any in a whole comparison


@dataclass(frozen=True)
class Sample:
    """What is counted. A member is a document, or all that one speaker says in one."""

    counted: str
    documents: int
    rows: np.ndarray
    """Each member's document."""
    weights: np.ndarray
    """Each member's words, or 1; 0 for one that is left out."""
    values: Callable[[int], np.ndarray]
    """Each member's part in the topic with this id."""
    ids: list[int]
    titles: dict[int, str]
    fingerprints: np.ndarray
    """Equal for the members that are copies of one text."""


def trend(
    topics: TopicMap, count: str | None, period: str | None, search: str | None
) -> Breakdown | None:
    groups = periods(topics.corpus, period)
    if not groups or (topics.main_columns[groups.members] < 0).all():
        return None
    return break_down(_sample(topics, count, search), groups, header(topics.corpus, "date"))


def compare(
    topics: TopicMap, by: str, count: str | None, period: str | None, search: str | None
) -> Breakdown:
    corpus, by_speaker = topics.corpus, is_spoken(topics.corpus, by)
    is_time = key(by) == "time" and by not in corpus.metadata
    name = "date" if is_time else "speaker" if by_speaker else _column_meant(corpus, by)
    if name == "date" and (over_time := trend(topics, count, period, search)):
        return over_time
    if is_time:
        raise InputError("The documents have no different dates. --date-column names their column.")
    if period:
        raise SettingsError(f"A period is for comparing by time, not by {by!r}.")
    groups = groups_of(name, _heard_speakers(corpus) if by_speaker else column(corpus, name))
    return break_down(_sample(topics, count, search, by_speaker), groups, header(corpus, name))


def _voices_of(corpus: Corpus, spans: np.ndarray) -> np.ndarray:
    """The voice that speaks each span. None of them may cross from one turn to the next."""
    _, turns_begun = cut(spans, turns(corpus)[0])
    return voices(corpus)[2][turns_begun - 1]


def _heard_speakers(corpus: Corpus) -> Column:
    """The speaker of each voice that the corpus's query did not exclude."""
    (spans, speakers), codes = turns(corpus), voices(corpus)[1]
    heard = np.unique(_voices_of(corpus, outside(spans, corpus.excluded)))
    heard = heard[heard < len(codes)]
    return replace(speakers, rows=heard, codes=codes[heard])


def _column_meant(corpus: Corpus, typed: str) -> str:
    """A survey's headers are whole questions, so a part that only one has is enough."""
    known = names(corpus)
    holding = {name for written, name in known.items() if key(typed) in written}
    is_part = key(typed) not in known and len(holding) == 1
    return holding.pop() if is_part else column_name(corpus, typed)


def _sample(
    topics: TopicMap, count: str | None, search: str | None, by_speaker: bool = False
) -> Sample:
    corpus, places = topics.corpus, outside(topics.fit.runs, topics.corpus.excluded)
    by_words = (topics.fit.rows.unit == "passages" or by_speaker) and not search
    count = count or ("words" if by_words else "documents")
    if count not in COUNTS:
        raise SettingsError(f"count must be one of {', '.join(COUNTS)}, not {count!r}.")
    rows = np.arange(len(corpus))
    if by_speaker:
        rows, places = voices(corpus)[0], cut(places, turns(corpus)[0])[0]

    def summed(parts: np.ndarray, amounts: np.ndarray | None = None) -> np.ndarray:
        """For each member, the characters or the `amounts` of its parts, each within a turn."""
        owners = _voices_of(corpus, parts) if by_speaker else parts[:, 0]
        amounts = parts[:, 2] - parts[:, 1] if amounts is None else amounts
        return np.bincount(owners, amounts, len(rows) + 1)[:-1]

    characters, words = summed(places), corpus.lengths[rows]
    if by_speaker:
        words = words * characters / np.bincount(rows, characters)[rows].clip(1)

    def values(topic: int) -> np.ndarray:
        if search:
            found = find(topics, search, Passages(topics, places), ranked=False)
            if count == "words" and found.terms:
                return (summed(found.places, found.mentions()) / words.clip(1)).clip(0, 1)
            held = summed(found.places)
        elif count == "words" and not by_speaker:
            return topics.mixtures[:, topics.column(topic)]
        else:
            held = summed(places[places[:, 3] == topics.column(topic)])
        return held / characters.clip(1) if count == "words" else held > 0

    weights = (words if count == "words" else words > 0) * (topics.main_columns[rows] >= 0)
    ids = [SEARCH] if search else [topic.id for topic in topics.all_topics]
    titles = {SEARCH: search} if search else {topic.id: topic.title for topic in topics.topics}
    unique = np.random.default_rng(1).random(len(rows))
    prints = np.where(words < _COPIED_WORDS, unique, _fingerprints(corpus)[rows])
    return Sample(count, len(corpus), rows, weights, values, ids, titles, prints)


@remembered()
def _fingerprints(corpus: Corpus) -> np.ndarray:
    """Equal for documents with the same word counts."""
    return (corpus.counts @ np.random.default_rng(0).random(len(corpus.words))).round(9)


def break_down(sample: Sample, groups: Groups, header: str) -> Breakdown:
    """Shares of words are Hazen's equation 5 within a group. Marks have Bonferroni's correction."""
    kept = sample.weights[groups.members] > 0
    members, codes, count = groups.members[kept], groups.codes[kept], len(groups.named)
    if not len(members):
        raise InputError(f"No document with a topic has a {header!r}. Choose another column.")
    sizes = np.bincount(codes, minlength=count)
    totals = np.bincount(codes, sample.weights[members], count)
    seen = _Observations(sample, members, codes)
    in_groups = sample.weights[members] / totals[codes], (codes, seen.places)
    parts = csr_array(in_groups, (count, len(seen.copies)))
    inside = parts.sign()
    by_group, is_tested = PermutationTests(inside), inside.sum(1) >= FEWEST_DOCUMENTS

    ranked = sizes[: groups.ranked]
    order = _Order(ranked, totals, inside) if np.count_nonzero(ranked) > 1 else None

    given = np.full(len(codes), np.nan) if groups.amounts is None else groups.amounts[kept]
    amounts = np.bincount(seen.places, given) / np.bincount(seen.places)
    measured = ~np.isnan(amounts)
    mean = float(np.nanmean(given)) if measured.any() else None

    found = Breakdown(
        by=groups.by,
        header=header,
        kind=groups.kind,
        groups=[name for name, _ in groups.named],
        queries=[query for _, query in groups.named],
        sizes=sizes.tolist(),
        ranked=groups.ranked,
        left_out=sample.documents - len(np.unique(sample.rows[members])),
        counted=sample.counted,
        titles=sample.titles,
        mean=mean,
    )
    level = _FALSE_MARKS / len(sample.ids) / (2 if order else 1)
    for topic in sample.ids:
        values = seen.averaging @ sample.values(topic)
        shares, lows, highs = wilson(parts, values)
        usual = found.overall[topic] = float(np.average(values, weights=seen.weights))
        found.shares[topic], found.lows[topic] = shares.tolist(), lows.tolist()
        found.highs[topic] = highs.tolist()
        # The tests give each document one vote, and a mark must also agree with what is shown.
        marks = by_group.directions(values, level / max(is_tested.sum(), 1))
        found.marks[topic] = (marks * is_tested * (marks * (shares - usual) > 0)).tolist()
        if order:
            found.turns[topic], found.slopes[topic] = order.test(values, shares, level)
        if mean is not None and values[measured].any():
            value, low, high = mean_interval(amounts[measured], (values * seen.copies)[measured])
            slope = found.slopes.get(topic, 0)
            mark = slope if (low > mean if slope > 0 else high < mean) else 0
            found.means[topic] = Mean(value, low, high, mark)
    return found


class _Order:
    """Whether a topic rises or falls along the groups that are in order, which have these sizes."""

    def __init__(self, sizes: np.ndarray, totals: np.ndarray, inside: csr_array) -> None:
        # Groups are scored by their midranks, as in Spearman's correlation.
        scores = np.zeros(len(totals))
        scores[: len(sizes)] = (sizes.cumsum() - sizes / 2) / sizes.sum() - 0.5
        self._tests = PermutationTests(csr_array((scores @ inside)[None]))
        self._totals, self._starts = totals[: len(sizes)], np.flatnonzero(sizes)[1:]
        before = sizes.cumsum()[self._starts - 1]
        is_ample = np.minimum(before, sizes.sum() - before) >= FEWEST_DOCUMENTS
        if is_ample.any():
            self._starts = self._starts[is_ample]

    def test(self, values: np.ndarray, shares: np.ndarray, level: float) -> tuple[Turn, int]:
        """The least-squares change point, and a mark for the slope if the two agree.

        The test does not see the point, so choosing it from the data can only take a mark away.
        """
        sums = np.stack([self._totals, self._totals * shares[: len(self._totals)]]).cumsum(1)
        first = sums[:, self._starts - 1]
        second = sums[:, -1:] - first
        before, after = first[1] / first[0], second[1] / second[0]
        best = (first[0] * second[0] * (after - before) ** 2).argmax()
        turn = Turn(int(self._starts[best]), float(before[best]), float(after[best]))
        slope = self._tests.directions(values, level).item()
        return turn, slope if slope * (turn.after - turn.before) > 0 else 0


class _Observations:
    """Copies of a text in the same groups all count in the shares, but are one observation."""

    def __init__(self, sample: Sample, members: np.ndarray, codes: np.ndarray) -> None:
        # A sum of square roots tells one set of groups from another.
        keys = sample.fingerprints[members] + np.bincount(members, np.sqrt(codes + 2))[members]
        self.places = np.unique_inverse(keys)[1]
        """The observation of each of `members`."""
        distinct, first = np.unique(members, return_index=True)
        own = self.places[first]
        self.copies, self.weights = np.bincount(own), np.bincount(own, sample.weights[distinct])
        shape = len(self.copies), len(sample.weights)
        self.averaging = csr_array((1 / self.copies[own], (own, distinct)), shape)
        """From a value for each member of the sample to one for each observation."""
