"""Finding documents, passages and sentences."""

import re
from itertools import islice

import numpy as np

from summarizer.corpus.corpus import Corpus
from summarizer.corpus.passages import outside, positions, whole_spans
from summarizer.explore.columns import column_name
from summarizer.explore.conditions import parse_query
from summarizer.explore.holding import UNCOUNTED, frequencies, holding, term_counts
from summarizer.explore.passages import Hit, Passages, Rows, with_texts
from summarizer.explore.terms import Term, parse_terms
from summarizer.topics.topic_map import TopicMap

_K1, _B = 1.2, 0.75  # BM25's usual
_NEAR = 200  # characters: about a sentence
# How much of the best is read to find terms that stand together: a few screens.
_SCANNED_CHARACTERS, _SCANNED_PASSAGES, _MOST_MATCHES = 200_000, 100, 200
_LOOKS_LIKE_CONDITION = re.compile(r"(?<!\S)(\w+)(?:!=|[<>=])")


def where(topics: TopicMap, query: str, rows: Rows | None = None) -> np.ndarray:
    """The rows of the documents that match. The words may be in different passages."""
    parsed = parse_query(topics, query)
    passed, words = parsed.documents, parsed.words
    if len(parsed.unheard) or (len(topics.corpus.excluded) and words.strip()):
        # Only a part of each document counts, so the passages decide.
        passed = np.isin(range(len(passed)), find(topics, query, None, ranked=False).rows)
        words = ""
    given = np.arange(len(passed)) if rows is None else np.asarray(rows, np.intp)
    return _having(topics, given[passed[given]], words)


def find(topics: TopicMap, query: str, among: Passages | None, ranked: bool) -> Passages:
    """The passages that hold every term and meet every condition."""
    corpus, runs, parsed = topics.corpus, topics.fit.runs, parse_query(topics, query)
    terms = parse_terms(parsed.words)
    places = outside(runs if among is None else among.places, parsed.unheard)
    places = outside(places, corpus.excluded) if terms else places
    if not parsed.runs.all():
        places = places[_summed(runs, parsed.runs, places) > 0]
    is_listed = np.bincount(places[:, 0], minlength=len(corpus)) > 0
    rows = _having(topics, np.flatnonzero(parsed.documents & is_listed), parsed.words)
    places = places[np.isin(places[:, 0], rows, kind="table")]

    weights = {term: _idf(frequencies(corpus, term)[0]) for term in terms}
    scores, usual_size = np.zeros(len(places)), max(1, np.mean(runs[:, 2] - runs[:, 1]))
    for term, weight in weights.items():
        counts = _counts_in(topics, term, places)
        damping = _K1 * (1 - _B + _B * (places[:, 2] - places[:, 1]) / usual_size)
        scores += weight * counts * (_K1 + 1) / (counts + damping)  # BM25
        places, scores = places[counts > 0], scores[counts > 0]
    if ranked and terms:
        places = _closest_first(corpus, places[np.argsort(-scores, kind="stable")], weights)
    total = sum(weights.values())
    return Passages(topics, places, {term: each / total for term, each in weights.items()})


def search_sentences(topics: TopicMap, query: str, rows: Rows | None, limit: int) -> list[Hit]:
    runs = topics.fit.runs
    among = None if rows is None else Passages(topics, runs[np.isin(runs[:, 0], rows)])
    found = find(topics, query, among, ranked=True)[: max(0, limit)]
    each = max(3, -(-limit // max(1, len(found))))
    hits = [hit for index in range(len(found)) for hit in islice(found.matches(index), each)]
    return sorted(hits, key=lambda hit: -hit.score)[:limit]


def _having(topics: TopicMap, rows: np.ndarray, words: str) -> np.ndarray:
    """Those of the documents that hold all of these words and phrases."""
    terms = parse_terms(words)
    for term in terms:
        rows = rows[frequencies(topics.corpus, term)[0][rows] > 0]
    for term in terms:
        rows = holding(topics.corpus, term, rows, topics.settings.threads)
    if not len(rows) and (condition := _LOOKS_LIKE_CONDITION.search(words)):
        column_name(topics.corpus, condition[1])  # Raises, to tell a mistyped column from no match.
    return rows


def _counts_in(topics: TopicMap, term: Term, places: np.ndarray) -> np.ndarray:
    """About how often each place has a term that its document holds, and 0 if it has none."""
    corpus, rows = topics.corpus, topics.fit.rows
    counts = frequencies(corpus, term)[0][places[:, 0]].astype(float)
    doubtful = (places[:, :3] != whole_spans(corpus, places[:, 0])).any(1)
    if rows.unit == "passages" and doubtful.any():  # they are counted, which saves reading most
        by_row, unsure = term_counts(corpus, rows.full_counts, rows.spans[:, 0], term)
        counts[doubtful] = _summed(rows.spans, by_row, places[doubtful])
        sizes = _summed(rows.spans, rows.spans[:, 2] - rows.spans[:, 1], places)
        is_counted = sizes == places[:, 2] - places[:, 1]
        doubtful &= (counts > 0) & (~is_counted | (_summed(rows.spans, unsure, places) > 0))
    for index, text, start, end in with_texts(corpus, places, np.flatnonzero(doubtful)):
        if not term.finder.search(text, start, end):
            counts[index] = 0
    return counts


def _summed(spans: np.ndarray, values: np.ndarray, places: np.ndarray) -> np.ndarray:
    """For each place, the sum of `values` over the `spans` that it touches, which are in order."""
    keys, owners = positions(spans[:, 0], spans[:, 1]), positions(places[:, 0], 0)
    first = np.searchsorted(keys, owners + places[:, 1], "right") - 1
    first = np.maximum(first, np.searchsorted(keys, owners))
    last = np.searchsorted(keys, owners + np.maximum(places[:, 2], 1))
    totals = np.append(0, values.cumsum(dtype=float))
    return totals[last] - totals[first]


def _closest_first(corpus: Corpus, places: np.ndarray, weights: dict[Term, float]) -> np.ndarray:
    """Among the best passages, those with the terms close together come first."""
    if len(weights) < 2:
        return places
    best = places[:_SCANNED_PASSAGES]
    count = int((best[:, 2] - best[:, 1]).cumsum().searchsorted(_SCANNED_CHARACTERS)) + 1
    together = np.zeros(len(places))
    for index, text, start, end in with_texts(corpus, places, np.arange(min(count, len(best)))):
        found = [islice(term.finder.finditer(text, start, end), _MOST_MATCHES) for term in weights]
        starts = [np.array([-_NEAR, *(match.start() for match in each)]) for each in found]
        every = np.concatenate([each[1:] for each in starts])
        is_near = [every - each[each.searchsorted(every, "right") - 1] < _NEAR for each in starts]
        together[index] = np.dot(list(weights.values()), is_near).max(initial=0)
    return places[np.argsort(-together.round(9), kind="stable")]


def _idf(counts: np.ndarray) -> float:
    holders = np.count_nonzero(counts > UNCOUNTED)
    return float(np.log1p((len(counts) - holders + 0.5) / (holders + 0.5)))
