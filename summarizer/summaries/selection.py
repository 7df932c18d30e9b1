"""Greedy selection of sentences. As in SumBasic, a term is worth less each time it is used."""

import heapq
import math
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain

import numpy as np
from scipy.sparse import csr_array

from summarizer.corpus.corpus import Corpus
from summarizer.settings import Settings
from summarizer.summaries.batch import SentenceBatch, sums
from summarizer.summaries.segmentation import chapter_numbers

Pick = tuple[int, float]
"""A sentence's index in its batch, and its score."""

_KEPT_AFTER_USE = 0.5  # the share of its weight that a term keeps each time it is picked
# A sentence says nothing new if the picks hold this much of its terms, and at least this many.
_COVERED_SHARE, _COVERED_TERMS, _COVERED_PENALTY = 0.8, 4, 8.0
_CHAPTER_PENALTY = 50.0  # times the square root of the share of the chapter that is picked


@dataclass(frozen=True, eq=False)
class Scores:
    parts: dict[str, np.ndarray]
    """By name, what each signal adds to each sentence's score."""
    terms: csr_array
    """(sentences, terms)"""
    weights: np.ndarray
    """Of each term."""
    redundancy: np.ndarray | None = None
    """What a sentence loses for each unit of weight that its terms have lost.

    None, as in the paper, picks by the totals alone.
    """
    talked_over: dict[int, list[int]] = field(default_factory=dict)
    """See `Surface.talked_over`. The parts of a sentence are picked together."""

    @cached_property
    def totals(self) -> np.ndarray:
        return np.sum(list(self.parts.values()), 0)

    def parts_of(self, index: int) -> list[int]:
        return self.talked_over.get(index, [index])

    def terms_of(self, index: int) -> list[int]:
        edges = self.terms.indptr
        return self.terms.indices[edges.item(index) : edges.item(index + 1)].tolist()


def greedy_picks(
    scores: Scores,
    candidates: np.ndarray,
    groups: np.ndarray | None = None,
    penalty: Callable[[int], float] = lambda group: 0.0,
) -> Iterator[Pick]:
    """Lazy greedy selection: scores only fall, so only the top of a heap is scored again.

    `groups` gives each sentence's, such as its chapter. A group's `penalty` may rise between picks.
    Each group has its own heap, which that leaves in order.
    """
    totals = scores.totals
    ranked = sorted(zip((-totals[candidates]).tolist(), candidates.tolist(), strict=True))
    if scores.redundancy is None:
        yield from ((index, -score) for score, index in ranked)
        return
    heaps = defaultdict[int, list[tuple[float, int]]](list)
    for entry in ranked:
        heaps[0 if groups is None else groups.item(entry[1])].append(entry)
    tops = sorted((*heap[0], group) for group, heap in heaps.items())
    picked, lost = set[int](), dict[int, float]()  # the weight that each term has lost
    while tops:
        expected, index, group = heapq.heappop(tops)
        heap, terms = heaps[group], scores.terms_of(index)
        losses = [lost[term] for term in terms if term in lost]
        score = totals.item(index) - sum(losses) * scores.redundancy.item(index)
        if len(losses) >= max(_COVERED_TERMS, _COVERED_SHARE * len(terms)):
            score -= _COVERED_PENALTY
        if index in picked:
            heapq.heappop(heap)
        elif penalty(group) - score > expected:
            heapq.heapreplace(heap, (-score, index))
        else:
            heapq.heappop(heap)
            yield index, -expected
            picked.update(scores.parts_of(index))
            for term in chain.from_iterable(map(scores.terms_of, scores.parts_of(index))):
                weight = scores.weights.item(term)
                lost[term] = weight - (weight - lost.get(term, 0)) * _KEPT_AFTER_USE
        if heap:
            heapq.heappush(tops, (heap[0][0] + penalty(group), heap[0][1], group))


def select(
    corpus: Corpus, batch: SentenceBatch, scores: Scores, settings: Settings
) -> Iterator[list[Pick]]:
    """Each document's summary, in the order of picking: to the ratio or just past it.

    By the default method, a long document's is spread over its chapters.
    """
    is_plain = scores.redundancy is None
    chapters = np.zeros(len(batch), int) if is_plain else chapter_numbers(corpus, batch)
    shares = batch.lengths / np.bincount(chapters, batch.lengths)[chapters] * (chapters > 0)
    quoted = defaultdict[int, float](float)

    def crowding(chapter: int) -> float:
        return _CHAPTER_PENALTY * math.sqrt(quoted[chapter])

    candidates = np.flatnonzero(batch.quotable)
    by_document = np.split(candidates, candidates.searchsorted(batch.offsets[1:-1]))
    for own, words in zip(by_document, sums(batch.kept_lengths, batch.offsets), strict=False):
        picks, left = list[Pick](), settings.sentences or settings.ratio * words
        for index, score in greedy_picks(scores, own, chapters, crowding):
            parts = scores.parts_of(index)
            for part in parts:
                picks.append((part, score))
                quoted[chapters.item(part)] += shares.item(part)
            left -= 1 if settings.sentences else sum(map(batch.lengths.item, parts))
            if left <= 1e-9:
                break
        yield picks
