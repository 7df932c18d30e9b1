"""Summaries of documents."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from weakref import WeakKeyDictionary

import numpy as np

from summarizer.corpus.corpus import Corpus
from summarizer.progress import Progress, report, silent
from summarizer.settings import Settings
from summarizer.summaries.background import background, batches
from summarizer.summaries.default import default_scores
from summarizer.summaries.focus import bearing, telling_words
from summarizer.summaries.mentions import Mentions
from summarizer.summaries.ngrams import bigrams
from summarizer.summaries.paper import paper_scores
from summarizer.summaries.selection import Pick, Scores, select
from summarizer.summaries.sentence import Sentence, placed
from summarizer.summaries.sheet import Sheet
from summarizer.topics.topic_map import TopicMap

_BATCH_CHARACTERS = 1 << 20
_FOCUS = 4.0
"""What bearing on the topic can add to a score, in standard deviations of the document's scores."""
_LAST_OPENED: WeakKeyDictionary[Corpus, Sheet] = WeakKeyDictionary()


def sentences(result: TopicMap, row: int) -> list[Sentence]:
    sheet = sheet_of(result.corpus, row)
    return sentences_at(sheet, 0, [(place, 0.0) for place in range(len(sheet))])


def summary(result: TopicMap, row: int, topic: int | None, settings: Settings) -> list[Sentence]:
    sheet = sheet_of(result.corpus, row)
    scores = score(result, mentions_in(result, sheet, settings), settings, topic)
    return sentences_at(sheet, 0, sorted(next(select(sheet, scores, settings))))


def summaries(
    result: TopicMap, rows: Sequence[int], settings: Settings, progress: Progress = silent
) -> Iterator[list[Sentence]]:
    corpus, done = result.corpus, 0
    for texts in batches(map(corpus.texts.__getitem__, rows), _BATCH_CHARACTERS):
        report(progress, "Summarizing", done, len(rows))
        sheet = Sheet(corpus, rows[done : done + len(texts)], texts)
        mentions = mentions_in(result, sheet, settings, progress)
        scores = score(result, mentions, settings, progress=progress)
        for document, picks in enumerate(select(sheet, scores, settings)):
            yield sentences_at(sheet, document, sorted(picks))
        done += len(texts)


def sheet_of(corpus: Corpus, row: int) -> Sheet:
    """One document's sentences. A reader asks many things in a row of the same document."""
    row = range(len(corpus))[row]
    sheet = _LAST_OPENED.get(corpus)
    if sheet is None or sheet.rows[0] != row:
        sheet = _LAST_OPENED[corpus] = Sheet(corpus, [row])
    return sheet


def mentions_in(
    result: TopicMap, sheet: Sheet, settings: Settings, progress: Progress = silent
) -> Mentions:
    return Mentions(sheet, background(result, settings.terms, progress), settings)


def score(
    result: TopicMap,
    mentions: Mentions,
    settings: Settings,
    topic: int | None = None,
    progress: Progress = silent,
) -> Scores:
    """Score by the method that `settings` names; with `topic`, a sheet of one document for it."""
    if settings.method == "paper":
        model = bigrams(result, progress) if settings.weights[3] else None
        scores = paper_scores(mentions, model, settings)
    else:
        scores = default_scores(mentions, settings.measure)
    if topic is None:
        return scores
    bears = bearing(mentions.sheet, telling_words(result, topic))
    if not bears.any():
        return scores
    spread = scores.totals.std() if settings.method == "paper" else 4.0
    focus = _FOCUS * (spread or 1) * np.sqrt(bears / bears.max())
    return replace(scores, parts=scores.parts | {"topic": focus})


def sentences_at(sheet: Sheet, document: int, picks: list[Pick]) -> list[Sentence]:
    spans = (
        (sheet.spans.item(place, 0), sheet.spans.item(place, 1), score) for place, score in picks
    )
    text, cues, turns = sheet.texts[document], sheet.cues[document], sheet.turns[document]
    return placed(sheet.rows[document], text, cues, turns, spans)
