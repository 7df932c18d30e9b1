"""Taking the best sentences, where a term is worth less each time it is used."""

import heapq
import math
import operator
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, pairwise

import numpy as np
from scipy.sparse import csr_array

from summarizer.settings import Settings
from summarizer.summaries.sheet import Sheet, sums

Pick = tuple[int, float]
"""A sentence's place in its sheet, and its score."""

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

    def queue(self, places: np.ndarray) -> list[tuple[float, int]]:
        """These sentences, as `best_first` takes them."""
        return list(zip((-self.totals[places]).tolist(), places.tolist(), strict=True))

    def terms_of(self, place: int) -> list[int]:
        edges = self.terms.indptr
        return self.terms.indices[edges.item(place) : edges.item(place + 1)].tolist()


def best_first(
    scores: Scores, queue: list[tuple[float, int]], is_open: Callable[[int], bool] | None = None
) -> Iterator[Pick]:
    """Sentences with their scores at their turn. Scores only fall, so few are worked out twice."""
    heapq.heapify(queue)
    said = _Said(scores)
    while queue:
        score, place = heapq.heappop(queue)
        if is_open and not is_open(place):
            continue
        if said.lost:
            score = said.loss(place) - scores.totals.item(place)
            if queue and (score, place) > queue[0]:
                heapq.heappush(queue, (score, place))
                continue
        yield place, -score
        said.add(place)


class _Said:
    """The terms of the sentences picked so far."""

    def __init__(self, scores: Scores) -> None:
        self._scores = scores
        self.lost: dict[int, float] = {}
        """The weight that each term has lost."""
        self._users: dict[int, list[int]] = {}
        """The first few picks that hold each term: enough to find an echo, in linear time."""

    def add(self, place: int) -> None:
        if self._scores.redundancy is None:
            return
        for term in self._scores.terms_of(place):
            weight = self._scores.weights.item(term)
            self.lost[term] = weight - (weight - self.lost.get(term, 0)) * KEPT_AFTER_USE
            if len(users := self._users.setdefault(term, [])) < 3:
                users.append(place)

    def loss(self, place: int) -> float:
        terms = self._scores.terms_of(place)
        shared = list(filter(self.lost.__contains__, terms))
        if not shared or self._scores.redundancy is None:
            return 0.0
        loss = sum(map(self.lost.__getitem__, shared)) * self._scores.redundancy.item(place)
        most = math.ceil(_ECHO * len(terms))
        if len(shared) >= max(_ECHO_TERMS, most):
            users = sorted(chain.from_iterable(map(self._users.__getitem__, shared)))
            loss += _ECHO_PENALTY * any(map(operator.eq, users, users[most - 1 :]))
        return loss


def select(sheet: Sheet, scores: Scores, settings: Settings) -> Iterator[list[Pick]]:
    """Each document's summary, in the order of picking: to the ratio or just past it."""
    places = np.flatnonzero(~sheet.repeated)
    queue, edges = scores.queue(places), np.searchsorted(places, sheet.edges).tolist()
    words = sums(sheet.sizes, sheet.edges).tolist()
    for (start, end), size in zip(pairwise(edges), words, strict=True):
        picks, left = [], settings.sentences or settings.ratio * size
        for pick in best_first(scores, queue[start:end]):
            picks.append(pick)
            left -= 1 if settings.sentences else sheet.sizes.item(pick[0])
            if left <= 1e-9:
                break
        yield picks
