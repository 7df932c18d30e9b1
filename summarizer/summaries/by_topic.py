"""The sentences that tell what a topic is about, and where in a document each topic is."""

import math
from functools import lru_cache

import numpy as np

from summarizer.corpus.corpus import Corpus
from summarizer.corpus.tokens import tokenize
from summarizer.kernels.matrices import normalized, row_sums, run_edges
from summarizer.memo import remembered
from summarizer.summaries.batch import SentenceBatch, batch_of
from summarizer.summaries.selection import Scores, greedy_picks
from summarizer.summaries.sentence import Sentence, as_quote
from summarizer.summaries.signals import rule_scores
from summarizer.summaries.surface import Surface, surface_of
from summarizer.topics.fit import Fit
from summarizer.topics.topic_map import TopicMap

_TOPIC_WORDS = 1000
_PADDING = 10
"""Words added to a sentence's length, so that scraps are not the most relevant."""
_FEWEST, _MOST = 3, 5
"""Sentences in a topic's summary."""
_DOCUMENTS, _WORDS = 60, 20_000  # the most that is read in search of a topic's sentences
_MOST_RELEVANCE = 12.0  # what the sentence that is most relevant to the topic gains
_RANKED_CHARACTERS = 400_000  # of a topic's passages, read to put the richest first
_SCRAP = 300  # characters: a shorter passage has little room for a topic's words


def topic_keywords(result: TopicMap, topic: int) -> dict[str, float]:
    """Words that are frequent in a topic and belong to it, with weights up to 1."""
    return _keywords(result.fit, result.column(topic))


@remembered()
def _keywords(fit: Fit, column: int) -> dict[str, float]:
    p_w_given_z = fit.model.p_w_given_z
    likeliest = np.argsort(-p_w_given_z[:, column], kind="stable")[:_TOPIC_WORDS]
    rows = p_w_given_z[likeliest]
    weights = np.sqrt(rows[:, column]) * normalized(rows, 1)[:, column]
    words = [fit.model.words[index] for index in likeliest.tolist()]
    return dict(zip(words, (weights / weights.max(initial=1e-30)).tolist(), strict=True))


def relevance(batch: SentenceBatch, keywords: dict[str, float]) -> np.ndarray:
    """Each sentence's weight of distinct keywords, normalized by its length."""
    found = batch.tokens.counts().sign() @ _word_weights(batch, keywords)
    return found / np.sqrt(batch.lengths + _PADDING)


def _word_weights(batch: SentenceBatch, keywords: dict[str, float]) -> np.ndarray:
    return np.array([keywords.get(word, 0.0) for word in batch.tokens.words])


def quote_scores(
    result: TopicMap, surface: Surface, topic: int | None, among: np.ndarray | bool = True
) -> Scores:
    """How well each sentence tells a topic when it is shown alone. It needs no word counts.

    Relevance counts only for the sentences that `among` marks.
    """
    batch, keywords = surface.batch, {} if topic is None else topic_keywords(result, topic)
    relevances = relevance(batch, keywords) * among
    scale = _MOST_RELEVANCE / (relevances.max(initial=0) or 1)
    parts = rule_scores(surface, "quotes", "penalties") | {"topic": scale * relevances}
    weights, redundancy = _word_weights(batch, keywords), scale / np.sqrt(batch.lengths + _PADDING)
    return Scores(parts, batch.tokens.counts(), weights, redundancy, surface.talked_over)


def topic_summary(result: TopicMap, topic: int) -> list[Sentence]:
    runs = telling_runs(result, topic)
    rows = list(dict.fromkeys(runs[:_DOCUMENTS, 0].tolist()))
    if not rows:
        return []
    rows = rows[: max(_MOST, int(result.corpus.lengths[rows].cumsum().searchsorted(_WORDS)))]
    surface = surface_of(result.corpus, *sorted(rows))
    batch = surface.batch
    scores = quote_scores(result, surface, topic, batch.within(runs) & ~batch.aside)
    relevant = np.flatnonzero(scores.parts["topic"])
    worst_first = relevant[np.argsort(scores.totals[relevant], kind="stable")].tolist()
    candidates = np.array([*{batch.sentences[at].lower(): at for at in worst_first}.values()], int)
    few = len(np.unique(batch.documents[candidates])) < _FEWEST
    picks: list[Sentence] = []

    def repeating(document: int) -> float:
        return 0.0 if few or all(each.row != batch.rows[document] for each in picks) else math.inf

    for index, score in greedy_picks(scores, candidates, batch.documents, repeating):
        if score == -math.inf or len(picks) == _MOST or (len(picks) >= _FEWEST and score < 0):
            break
        picks.append(as_quote(batch.to_sentences((part, score) for part in scores.parts_of(index))))
    return picks


def telling_runs(result: TopicMap, topic: int) -> np.ndarray:
    """A topic's rows of `Fit.runs`, from each document in turn, the richest in its words first."""
    return _telling_runs(result.fit, result.column(topic), result=result)


@remembered()
def _telling_runs(fit: Fit, column: int, *, result: TopicMap) -> np.ndarray:
    runs = fit.runs[fit.runs[:, 3] == column]
    if not len(runs):  # it leads nowhere, but is spread thinly
        runs = fit.runs[np.isin(fit.runs[:, 0], result.documents_of(result.cards[column].id))]
    weights, sizes = fit.model.p_z_given_d[fit.rows.at(*runs.T[:2]), column], np.diff(runs[:, 1:3])
    # Only the likeliest are read, so that a list costs little however large the corpus.
    likeliest = np.argsort(-weights * sizes[:, 0] / (sizes[:, 0] + _SCRAP), kind="stable")
    fitting = np.searchsorted(sizes[likeliest].cumsum(), _RANKED_CHARACTERS)
    read = np.sort(likeliest[: max(fitting, _DOCUMENTS)])
    merits = weights - 1.0  # below any that was read
    richness = _richness(result.corpus, runs[read], _keywords(fit, column))
    originals = np.unique(richness.round(9), return_index=True)[1]  # copies would fill a screen
    merits[read[originals]] = (weights[read] * richness)[originals]
    order, edges = np.lexsort((-merits, runs[:, 0])), run_edges(runs[:, 0])
    turns = np.arange(len(runs)) - np.repeat(edges[:-1], np.diff(edges))
    return runs[order[np.lexsort((-merits[order], turns))]]


def _richness(corpus: Corpus, runs: np.ndarray, keywords: dict[str, float]) -> np.ndarray:
    """Each run's weight of keywords, with repeats and length both counting by their roots."""
    text_of = lru_cache(1)(lambda row: corpus.blanked(row, corpus.texts[row]))
    tokens = tokenize([text_of(row)[start:end] for row, start, end, _ in runs.tolist()])
    counts = tokens.counts()
    lengths = row_sums(counts)
    counts.data **= 0.5  # `sqrt` would sort every row first
    return counts @ [keywords.get(word, 0.0) for word in tokens.words] / np.sqrt(lengths + 100)


def sentence_topics(result: TopicMap, row: int) -> list[int | None]:
    """The topic of the passage that holds the middle of each sentence."""
    spans = np.insert(batch_of(result.corpus, row).spans.astype(np.int64), 0, row, axis=1)
    ids = np.array([*(card.id for card in result.cards), None])
    return ids[result.fit.columns_at(spans)].tolist()
