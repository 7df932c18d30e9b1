"""Lists of passages: a topic's, a document's, a search's, or the kept quotes."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby, pairwise
from typing import overload

import numpy as np

from summarizer.corpus.corpus import Corpus
from summarizer.corpus.documents import Cues
from summarizer.corpus.passages import whole_spans
from summarizer.explore.speakers import ASKS
from summarizer.explore.terms import Span, Term, joined
from summarizer.kernels.matrices import distinct
from summarizer.summaries.batch import SentenceBatch, batch_of, speaker_turns, value_at
from summarizer.summaries.by_topic import quote_scores, telling_runs
from summarizer.summaries.sentence import Sentence
from summarizer.summaries.surface import surface_of
from summarizer.topics.topic_map import TopicMap

Rows = Sequence[int] | np.ndarray
_READABLE_CHARACTERS = 120
_TURNS_BACK = 6  # an answer goes on through a few of the asker's "Mm-hm"s
_TITLE_WORDS = 4  # fewer are more likely a greeting


@dataclass(frozen=True, slots=True)
class Passage:
    """A stretch of a document on one topic. `text` is `corpus.texts[row][start:end]`."""

    row: int
    start: int
    end: int
    topic: int | None
    text: str
    speakers: tuple[str, ...]
    """Whoever says most comes first."""
    seconds: float | None
    """When it begins, in a recording."""
    page: int | None

    @property
    def speaker(self) -> str | None:
        """Whoever says most of it."""
        return self.speakers[0] if self.speakers else None


@dataclass(frozen=True)
class Hit:
    """A sentence that a search found, or that best tells a passage."""

    sentence: Sentence
    topic: int | None
    """The topic under discussion at this sentence."""
    spans: list[Span]
    """Where the query is in `sentence.text`."""
    score: float


class Passages(Sequence[Passage]):
    """A list that reads a passage only when it is asked for."""

    def __init__(
        self, topics: TopicMap, places: np.ndarray, terms: dict[Term, float] | None = None
    ) -> None:
        """`places` is like `Fit.runs`. `terms` are those searched for, each with its weight."""
        self._topics, self.places, self.terms = topics, places, terms or {}
        self._document = lru_cache(8)(self._read)
        self._scores = lru_cache(8)(self._quote_scores)

    def __reduce__(self) -> tuple[type, tuple]:
        return Passages, (self._topics, self.places, self.terms)

    def __len__(self) -> int:
        return len(self.places)

    def __repr__(self) -> str:
        return f"<Passages: {len(self):,} in {len(self.rows):,} documents>"

    @property
    def rows(self) -> np.ndarray:
        """The documents that they are in, in order."""
        return distinct(self.places[:, 0])

    @overload
    def __getitem__(self, index: int) -> Passage: ...
    @overload
    def __getitem__(self, index: slice) -> "Passages": ...
    def __getitem__(self, index: int | slice) -> "Passage | Passages":
        if isinstance(index, slice):
            return Passages(self._topics, self.places[index], self.terms)
        row, start, end, _ = self.places[index].tolist()
        text, kept, cues, turns = self._document(row)
        said = Counter[str | None]()
        # What the corpus's query left out, such as a question, does not make a passage the asker's.
        for speaker, words in _said(kept, turns, start, end) if turns.speakers else ():
            said[speaker] += len(words)
        speakers, text = tuple(who for who, _ in said.most_common() if who), text[start:end]
        opening = start + len(text) - len(text.lstrip())
        return Passage(
            row, start, end, self._topic(index), text, speakers,
            value_at(cues.offsets, cues.seconds, opening),
            value_at(cues.offsets, cues.pages, opening),
        )  # fmt: skip

    def turns(self, index: int) -> list[tuple[str | None, str]]:
        """Who says which part of a passage, in order."""
        row, start, end, _ = self.places[index].tolist()
        text, _, _, turns = self._document(row)
        return _said(text, turns, start, end)

    def question(self, index: int) -> str | None:
        """What another speaker last asked before a passage, if it is still being answered."""
        passage = self[index]
        text, _, _, turns = self._document(passage.row)
        before = reversed(_said(text, turns, 0, passage.start)[-_TURNS_BACK:])
        others = (words for other, words in before if other not in (None, passage.speaker))
        return next(filter(ASKS.search, others), None)

    def mentions(self) -> np.ndarray:
        """For each passage, how many of its words are those searched for."""
        found, every = np.zeros(len(self)), np.arange(len(self))
        for index, text, start, end in with_texts(self._topics.corpus, self.places, every):
            for term in self.terms:
                found[index] += len(term.words) * len(term.finder.findall(text, start, end))
        return found

    def overlaps(self, part: Passage | Sentence) -> bool:
        """Whether any of these shares text with `part`."""
        rows, starts, ends, _ = self.places.T
        return bool(((rows == part.row) & (starts < part.end) & (ends > part.start)).any())

    def telling(self, index: int) -> Hit | None:
        """The sentence that best tells a passage, or matches the search. None if it has no word."""
        if self.terms and (hit := next(self.matches(index), None)):
            return hit
        row, start, end, _ = self.places[index].tolist()
        batch, topic = batch_of(self._topics.corpus, row), self._topic(index)
        first, last = np.searchsorted(batch.spans.sum(1) // 2, [start, end]).tolist()
        if first == last:
            return None
        scores, unfit = (each[first:last] for each in self._scores(row, topic))
        at = int(np.lexsort((-scores, unfit))[0])  # the answer is the evidence, not the question
        if last - first == len(batch) and _has_title(batch):
            at = 0
        [sentence] = batch.to_sentences([(first + at, float(scores[at]))])
        return Hit(sentence, topic, [], sentence.score)

    def matches(self, index: int) -> Iterator[Hit]:
        """A passage's sentences that hold a term of the search, best first."""
        row, start, end, _ = self.places[index].tolist()
        batch = batch_of(self._topics.corpus, row)
        starts, ends = batch.spans.T.tolist()
        spans: dict[int, list[Span]] = {}
        scores = Counter[int]()
        for term, weight in self.terms.items():
            fits: dict[int, float] = {}
            for match in term.finder.finditer(batch.texts[0], start, end):
                at = bisect_right(ends, match.start())
                if at < len(ends) and match.start() >= starts[at]:
                    inside = match.start() - starts[at], min(match.end(), ends[at]) - starts[at]
                    spans.setdefault(at, []).append(inside)
                    fits[at] = max(fits.get(at, 0), weight * term.fit(match.span()))
            scores.update(fits)
        # The terms decide, and then a length that is good to read.
        awkward = {at: abs(np.log((ends[at] - starts[at]) / _READABLE_CHARACTERS)) for at in spans}
        scores.subtract({at: 0.02 * each for at, each in awkward.items()})
        for at, fit in scores.most_common():
            sentence = batch.to_sentences([(at, 0.0)])[0]
            yield Hit(sentence, self._topic(index), joined(spans[at]), float(fit))

    def _topic(self, index: int) -> int | None:
        column = self.places[index, 3]
        return None if column < 0 else self._topics.cards[column].id

    def _read(self, row: int) -> tuple[str, str, Cues, Cues]:
        """A document's text, the same without what is excluded, its cues and its turns."""
        corpus = self._topics.corpus
        text, cues = corpus.texts[row], corpus.cues(row) or Cues()
        return text, corpus.blanked(row, text), cues, speaker_turns(text, cues)

    def _quote_scores(self, row: int, topic: int | None) -> tuple[np.ndarray, np.ndarray]:
        """Each of a document's sentences' score, and how unfit it is: a question, or set aside."""
        surface = surface_of(self._topics.corpus, row)
        unfit = (surface.marks["questions"] > 0) + 2 * surface.batch.aside
        return quote_scores(self._topics, surface, topic).totals, unfit


def _said(text: str, turns: Cues, start: int, end: int) -> list[tuple[str | None, str]]:
    inner = turns.offsets[bisect_right(turns.offsets, start) : bisect_left(turns.offsets, end)]
    parts = [(a, text[a:b]) for a, b in pairwise([start, *inner, end]) if text[a:b].strip()]
    groups = groupby(parts, lambda part: value_at(turns.offsets, turns.speakers, part[0]))
    return [(speaker, "".join(words for _, words in own).strip()) for speaker, own in groups]


def with_texts(
    corpus: Corpus, places: np.ndarray, indices: np.ndarray
) -> Iterator[tuple[int, str, int, int]]:
    """Each index with its place's whole document, start and end. A document is read once."""
    indices = indices[np.argsort(places[indices, 0], kind="stable")]
    text_of = lru_cache(1)(corpus.texts.__getitem__)
    for index, (row, start, end, _) in zip(indices.tolist(), places[indices].tolist(), strict=True):
        yield index, text_of(row), start, end


def _has_title(batch: SentenceBatch) -> bool:
    """Whether a document opens with a line of a few words that is no sentence, above prose."""
    if len(batch) < 2 or batch.turns[0].speakers or batch.aside[0]:
        return False
    title, text = batch.sentences[0], batch.texts[0]
    is_line = text.startswith(f"{title}\n") and title[-1].isalnum()
    return is_line and batch.word_counts[0] >= _TITLE_WORDS and not text.rstrip()[-1].isalnum()


def passages_in(topics: TopicMap, row: int | None) -> Passages:
    runs = topics.fit.runs
    return Passages(topics, runs if row is None else runs[runs[:, 0] == row])


def passages_of(topics: TopicMap, topic: int) -> Passages:
    return Passages(topics, telling_runs(topics, topic))


def whole_documents(topics: TopicMap, rows: Rows | None) -> Passages:
    rows = np.arange(len(topics.corpus)) if rows is None else np.asarray(rows, np.int64)
    spans = whole_spans(topics.corpus, rows)
    return Passages(topics, np.column_stack([spans, topics.main_columns[rows]]))


def quotes(topics: TopicMap) -> Passages:
    spans = np.array(topics.quotes, np.int64).reshape(-1, 3)
    columns = topics.fit.columns_at(spans)
    return Passages(topics, np.column_stack([spans, columns]))
