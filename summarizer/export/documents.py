"""The documents of a report: which ones fit, and each one's text cut up for marking."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from summarizer.export.evidence import Quote
from summarizer.export.wording import hidden_columns, hidden_passages
from summarizer.progress import Progress, report
from summarizer.result import Result
from summarizer.summaries.sentence import Sentence
from summarizer.summaries.summarize import summaries

_MOST_DOCUMENTS = 20_000
_MOST_TEXT_BYTES = 15_000_000
_MOST_SUMMARIZED_BYTES = 3_000_000  # summaries take most of the time
_SHORT_BYTES = 600  # such a text is its own summary
_MOST_SENTENCES = 12


class Piece(NamedTuple):
    start: int
    text: str
    quoted: bool


def _most_typical_first(result: Result) -> np.ndarray:
    """A document from each topic in turn, without those whose passages are all hidden."""
    main, (owners, _, _, columns) = result.main_columns, result.passages().places.T
    rows = np.lexsort((-result.corpus.lengths, -result.mixtures.max(1).round(2), main))
    is_shown = ~np.isin(columns, hidden_columns(result))
    rows = rows[np.isin(rows, owners[is_shown]) | ~np.isin(rows, owners)]
    rank_in_topic = np.arange(len(rows)) - np.searchsorted(main[rows], main[rows])
    return rows[np.argsort(rank_in_topic, kind="stable")]


class Documents:
    """The quoted ones, and then the most typical, for as long as they fit."""

    def __init__(self, result: Result, quotes: Iterable[Quote], progress: Progress) -> None:
        self._result, self._progress, self._done = result, progress, 0
        self.quotes = defaultdict[int, list[Quote]](list)
        for quote in quotes:
            self.quotes[quote.row].append(quote)
        self._places = np.asfortranarray(result.passages().places)  # its columns are searched
        self._hidden, sizes = hidden_passages(result), np.diff(result.corpus.texts.offsets)
        rows = _most_typical_first(result)
        is_quoted = np.isin(rows, list(self.quotes))
        rows = np.concatenate([rows[is_quoted], rows[~is_quoted]])
        fitting = min(_MOST_DOCUMENTS, (sizes[rows].cumsum() <= _MOST_TEXT_BYTES).sum())
        self.rows = rows[: max(fitting, is_quoted.sum())]
        long = self.rows[sizes[self.rows] > _SHORT_BYTES]
        self._summarized = set(long[sizes[long].cumsum() <= _MOST_SUMMARIZED_BYTES].tolist())

    def under(self, topic: int | None) -> list[int]:
        """The rows listed under a topic, or under none. By passages, all are under none."""
        result, main = self._result, self._result.main_columns[self.rows]
        has_topic = (main >= 0) & ~np.isin(main, hidden_columns(result))
        has_topic &= result.unit == "documents"
        if topic is None:
            return sorted(self.rows[~has_topic].tolist())
        return self.rows[has_topic & (main == result.column(topic))].tolist()

    def contents(self, rows: list[int]) -> Iterator[tuple[int, list[Sentence], list[tuple]]]:
        """Each one's row, its summary from the best sentence down, and its passages."""
        long = [row for row in rows if row in self._summarized]
        made = summaries(self._result.topic_map, long, self._result.settings)
        for row in rows:
            report(self._progress, "Exporting", self._done, len(self.rows))
            self._done += 1
            best = sorted(next(made) if row in self._summarized else [], key=lambda s: -s.score)
            best = [each for each in best[:_MOST_SENTENCES] if not self._hidden.overlaps(each)]
            yield row, best, list(self._passages(row))

    def _passages(self, row: int) -> Iterator[tuple[int, int, list[Piece]]]:
        """The start, column and pieces of each. Together they are all of the text."""
        text = self._result.corpus.texts[row]
        places = self._places[slice(*np.searchsorted(self._places[:, 0], [row, row + 1]))]
        spans = [span for quote in self.quotes[row] for span in self._spans(quote)]
        starts, columns = places[:, 1].tolist() or [0], places[:, 3].tolist() or [-1]
        limits = pairwise([0, *starts[1:], len(text)])
        for start, column, (first, last) in zip(starts, columns, limits, strict=True):
            inner = {at for span in spans for at in span if first < at < last}
            pieces = [
                Piece(a, text[a:b], any(begin <= a < end for begin, end in spans))
                for a, b in pairwise(sorted({first, last, *inner}))
            ]
            yield start, column, pieces

    def _spans(self, quote: Quote) -> Iterator[tuple[int, int]]:
        """A quote that was talked over stands in several places."""
        yield quote.start, quote.end
        if isinstance(quote, Sentence) and (rest := quote.rest):
            for each in self._result.sentences(quote.row):
                is_next = each.start >= quote.end and each.speaker == quote.speaker
                if is_next and rest.startswith(each.text):
                    yield each.start, each.end
                    rest = rest.removeprefix(each.text).lstrip()
