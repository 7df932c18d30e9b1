"""Taking the best sentences, where a term is worth less each time it is used."""

import heapq
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from summarizer.settings import Settings
from summarizer.summaries.sheet import Sheet

KEPT_AFTER_USE = 0.5
"""The share of its weight that a term keeps each time a picked sentence holds it."""
_ECHO, _ECHO_TERMS, _ECHO_PENALTY = 0.8, 4, 8.0
"""A sentence of several terms, nearly all from one that was picked, is marked down."""


@dataclass(frozen=True, eq=False)
class Scores:
    parts: dict[str, np.ndarray]
    """By name, what each consideration adds to each sentence's score."""
    terms: csr_array
    """(sentences, terms)"""
    weights: np.ndarray
    """Of each term."""
    redundancy: np.ndarray | None = None
    """What a sentence loses for each unit of weight that its terms have lost. None: nothing."""

    @cached_property
    def totals(self) -> np.ndarray:
        return np.sum(list(self.parts.values()), 0)


def best_first(
    scores: Scores, places: np.ndarray, is_open: Callable[[int], bool] | None = None
) -> Iterator[tuple[int, float]]:
    """Sentences with their scores at their turn. Scores only fall, so few are worked out twice."""
    queue = list(zip((-scores.totals[places]).tolist(), places.tolist(), strict=True))
    heapq.heapify(queue)
    used: dict[int, list[int]] = {}
    while queue:
        score, place = heapq.heappop(queue)
        if is_open and not is_open(place):
            continue
        if scores.redundancy is not None:
            terms = scores.terms.indices[slice(*scores.terms.indptr[place : place + 2])].tolist()
            score = _loss(scores, place, terms, used) - scores.totals.item(place)
            if queue and (score, place) > queue[0]:
                heapq.heappush(queue, (score, place))
                continue
            for term in terms:
                used.setdefault(term, []).append(place)
        yield place, -score


def _loss(scores: Scores, place: int, terms: list[int], used: dict[int, list[int]]) -> float:
    shared = [term for term in terms if term in used]
    if not shared or scores.redundancy is None:
        return 0.0
    lost = sum(scores.weights.item(t) * (1 - KEPT_AFTER_USE ** len(used[t])) for t in shared)
    loss = lost * scores.redundancy.item(place)
    if len(shared) >= max(_ECHO_TERMS, _ECHO * len(terms)):
        # The first few users of each term are enough to look at, and keep the time linear.
        users = [user for term in shared for user in used[term][:3]]
        if max(map(users.count, set(users))) >= _ECHO * len(terms):
            loss += _ECHO_PENALTY
    return loss


def select(
    sheet: Sheet, scores: Scores, document: int, settings: Settings
) -> list[tuple[int, float]]:
    """One document's summary, in the order of picking: to the ratio or just past it."""
    own = sheet.sentences_of(document)
    left = settings.sentences or settings.ratio * sheet.sizes[own].sum()
    picks = []
    for place, score in best_first(scores, own.start + np.flatnonzero(~sheet.repeated[own])):
        picks.append((place, score))
        left -= 1 if settings.sentences else sheet.sizes.item(place)
        if left <= 1e-9:
            break
    return picks
