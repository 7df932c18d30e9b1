"""Summaries of documents."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from summarizer.kernels.matrices import run_edges
from summarizer.memo import remembered
from summarizer.progress import Progress, report, silent
from summarizer.settings import Settings
from summarizer.summaries.background import background
from summarizer.summaries.batch import SentenceBatch, batch_of
from summarizer.summaries.by_topic import relevance, topic_keywords
from summarizer.summaries.default import default_scores
from summarizer.summaries.document_terms import DocumentTerms
from summarizer.summaries.paper import paper_scores
from summarizer.summaries.segmentation import FEWEST_WORDS
from summarizer.summaries.selection import Scores, select
from summarizer.summaries.sentence import Sentence
from summarizer.summaries.surface import Surface, surface_of
from summarizer.topics.fit import Fit
from summarizer.topics.topic_map import TopicMap

_BATCH_WORDS, _ROW_WORDS = 200_000, 10  # even an empty row takes some room
_DEFAULT_SPREAD = 4.0  # the usual standard deviation of a document's default scores
_TOPIC_BONUS = 4.0  # standard deviations, for the sentence that is most relevant to a topic


def sentences(result: TopicMap, row: int) -> list[Sentence]:
    batch = batch_of(result.corpus, row)
    return batch.to_sentences((index, 0.0) for index in range(len(batch)))


def summary(
    result: TopicMap, row: int, topic: int | None, settings: Settings, progress: Progress = silent
) -> list[Sentence]:
    terms, scores = score_document(result, row, topic, settings, progress)
    picks = next(select(result.corpus, terms.batch, scores, settings))
    return terms.batch.to_sentences(sorted(picks))


def summaries(
    result: TopicMap, rows: Sequence[int], settings: Settings, progress: Progress = silent
) -> Iterator[list[Sentence]]:
    """Short documents are scored together; long ones alone, and cached for their chapters."""
    corpus, done = result.corpus, 0
    edges = run_edges((corpus.lengths[list(rows)] + _ROW_WORDS).cumsum(dtype=float) // _BATCH_WORDS)
    for end in edges[1:].tolist():
        report(progress, "Summarizing", done, len(rows))
        chunk, done = rows[done:end], end
        short, found = [row for row in chunk if corpus.lengths[row] < FEWEST_WORDS], {}
        for own in corpus.languages.groups(short) if short else []:
            batch = SentenceBatch(corpus, [short[at] for at in own])
            scores = score(result, Surface(batch), settings, progress)[1]
            for row, picks in zip(batch.rows, select(corpus, batch, scores, settings), strict=True):
                found[row] = batch.to_sentences(sorted(picks))
        for row in chunk:
            yield found[row] if row in found else summary(result, row, None, settings, progress)


def score(
    result: TopicMap, surface: Surface, settings: Settings, progress: Progress
) -> tuple[DocumentTerms, Scores]:
    """A batch's terms, and its sentences' scores by the method in `settings`."""
    terms = DocumentTerms(surface.batch, background(result, settings.terms, progress), settings)
    if settings.method == "paper":
        return terms, paper_scores(result, surface, terms, settings, progress)
    return terms, default_scores(surface, terms, settings.measure)


def score_document(
    result: TopicMap, row: int, topic: int | None, settings: Settings, progress: Progress = silent
) -> tuple[DocumentTerms, Scores]:
    """As `score`, with a bonus for the sentences that bear on `topic`."""
    terms, scores = _scored(result.fit, row, settings, result=result, progress=progress)
    if topic is None:
        return terms, scores
    relevances = relevance(terms.batch, topic_keywords(result, topic))
    if not relevances.any():
        return terms, scores
    spread = scores.totals.std() if settings.method == "paper" else _DEFAULT_SPREAD
    bonus = _TOPIC_BONUS * (spread or 1) * np.sqrt(relevances / relevances.max())
    return terms, replace(scores, parts=scores.parts | {"topic": bonus})


@remembered(1)
def _scored(
    fit: Fit, row: int, settings: Settings, *, result: TopicMap, progress: Progress
) -> tuple[DocumentTerms, Scores]:
    return score(result, surface_of(result.corpus, row), settings, progress)
