"""Summaries of documents."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from summarizer.corpus.corpus import Corpus
from summarizer.progress import Progress, report, silent
from summarizer.settings import Settings
from summarizer.summaries.background import background, chunked
from summarizer.summaries.batch import SentenceBatch, batch_of
from summarizer.summaries.by_topic import relevance, topic_keywords
from summarizer.summaries.default import default_scores, load_weights
from summarizer.summaries.document_terms import DocumentTerms
from summarizer.summaries.paper import bigrams, paper_scores
from summarizer.summaries.segmentation import FEWEST_WORDS, starts_of
from summarizer.summaries.selection import Scores, select
from summarizer.summaries.sentence import Sentence
from summarizer.topics.topic_map import TopicMap

_BATCH_CHARACTERS = 1 << 20
_DEFAULT_SPREAD = 4.0
"""The usual standard deviation of a document's default scores."""


def sentences(result: TopicMap, row: int) -> list[Sentence]:
    batch = batch_of(result.corpus, row)
    return batch.to_sentences((index, 0.0) for index in range(len(batch)))


def summary(result: TopicMap, row: int, topic: int | None, settings: Settings) -> list[Sentence]:
    batch = batch_of(result.corpus, row)
    scores = score(result, document_terms(result, batch, settings), settings, topic)
    return batch.to_sentences(sorted(next(select(batch, scores, settings))))


def summaries(
    result: TopicMap, rows: Sequence[int], settings: Settings, progress: Progress = silent
) -> Iterator[list[Sentence]]:
    def picked(batch: SentenceBatch) -> Iterator[list[Sentence]]:
        terms = document_terms(result, batch, settings, progress)
        for picks in select(batch, score(result, terms, settings, progress=progress), settings):
            yield batch.to_sentences(sorted(picks))

    corpus, done = result.corpus, 0
    for texts in chunked(map(corpus.texts.__getitem__, rows), _BATCH_CHARACTERS):
        report(progress, "Summarizing", done, len(rows))
        chunk, found = rows[done : done + len(texts)], dict[int, list[Sentence]]()
        done += len(texts)
        if np.median(corpus.lengths[list(chunk)]) >= FEWEST_WORDS:
            # One at a time, so that their sentences are still cached when chapters need them.
            yield from (next(picked(batch_of(corpus, row))) for row in chunk)
            continue
        for own in corpus.languages.groups(chunk):
            batch = SentenceBatch(corpus, [chunk[at] for at in own], [texts[at] for at in own])
            found.update(zip(own, picked(batch), strict=True))
        yield from (found[at] for at in range(len(chunk)))


def document_terms(
    result: TopicMap, batch: SentenceBatch, settings: Settings, progress: Progress = silent
) -> DocumentTerms:
    return DocumentTerms(batch, background(result, settings.terms, progress), settings)


def score(
    result: TopicMap,
    terms: DocumentTerms,
    settings: Settings,
    topic: int | None = None,
    progress: Progress = silent,
) -> Scores:
    """Score by the method in `settings`. With `topic`, the batch must hold a single document."""
    if settings.method == "paper":
        model = bigrams(result, progress) if settings.weights[3] else None
        scores = paper_scores(terms, model, settings)
    else:
        scores = default_scores(terms, settings.measure)
        scores = replace(scores, chapters=chapter_shares(result.corpus, terms.batch))
    if topic is None:
        return scores
    relevances = relevance(terms.batch, topic_keywords(result, topic))
    if not relevances.any():
        return scores
    spread = scores.totals.std() if settings.method == "paper" else _DEFAULT_SPREAD
    most = load_weights()["relevance"]["documents"] * (spread or 1)
    bonus = most * np.sqrt(relevances / relevances.max())
    return replace(scores, parts=scores.parts | {"topic": bonus})


def chapter_shares(corpus: Corpus, batch: SentenceBatch) -> np.ndarray | None:
    """See `Scores.chapters`."""
    long = np.flatnonzero(corpus.lengths[list(batch.rows)] >= FEWEST_WORDS)
    table = np.zeros((len(batch), 2))
    for document in long.tolist():
        own, starts = batch.sentences_of(document), starts_of(corpus, batch.rows[document])
        chapters = np.searchsorted(starts, np.arange(own.stop - own.start), "right")
        shares = batch.lengths[own] / np.bincount(chapters, batch.lengths[own])[chapters]
        table[own] = np.column_stack([chapters, shares])
    return table if len(long) else None
