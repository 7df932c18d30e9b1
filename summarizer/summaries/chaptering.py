"""A long document as titled chapters."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import islice, pairwise
from typing import TypeVar

import numpy as np

from summarizer.corpus.languages.words import split_words
from summarizer.settings import Settings
from summarizer.summaries.by_topic import sentence_topics
from summarizer.summaries.segmentation import FEWEST_WORDS, starts_of
from summarizer.summaries.selection import Scores, greedy_picks
from summarizer.summaries.sentence import Sentence, as_quote
from summarizer.summaries.signals import rule_scores
from summarizer.summaries.summarize import score_document
from summarizer.summaries.surface import Surface, surface_of
from summarizer.summaries.titles import chapter_titles
from summarizer.topics.topic_map import TopicMap

Value = TypeVar("Value")
_FEWEST_SENTENCES, _MOST_SENTENCES, _WORDS_TO_A_SENTENCE = 2, 4, 250  # at the usual ratio


@dataclass(frozen=True, slots=True)
class Chapter:
    """The part `corpus.texts[row][start:end]` of a document. The next starts where it ends."""

    row: int
    title: str
    start: int
    end: int
    topic: int | None
    """The id of the topic that has most of its words."""
    speakers: tuple[str, ...]
    """Whoever says most comes first."""
    seconds: float | None
    """When it begins, in a recording."""
    page: int | None
    sentences: tuple[Sentence, ...]
    """In reading order: the kept quotes, filled up with its most telling sentences."""


def chapters(result: TopicMap, row: int) -> list[Chapter]:
    if result.corpus.lengths[row] < FEWEST_WORDS:
        return []
    surface, starts = surface_of(result.corpus, row), starts_of(result.corpus, row)
    if len(starts) == 1:
        return []
    batch, settings = surface.batch, result.settings
    titles = chapter_titles(surface, starts, frozenset(split_words(" ".join(settings.stop_words))))
    scores = score_document(result, row, None, settings)[1]
    if settings.method != "paper":
        scores = replace(scores, parts=scores.parts | rule_scores(surface, "chapters", "quotes"))
    sentences = batch.to_sentences((index, 0.0) for index in range(len(batch)))
    topics, text = sentence_topics(result, row), batch.texts[0]
    edges = [_opening(text, sentences[at - 1], sentences[at]) for at in starts[1:]]
    spans = pairwise([0, *edges, len(text)])
    kept = [
        index
        for quote in result.quotes
        if quote.row == row
        for index, each in enumerate(sentences)
        if each.start < quote.end and quote.start < each.end
    ]
    found = []
    for title, (first, last), (start, end) in zip(
        titles, pairwise([*starts.tolist(), len(batch)]), spans, strict=True
    ):
        words, opening = surface.words[first:last], sentences[first]
        given = (
            each.title for each in result.headings if each.row == row and start <= each.at < end
        )
        quotes = [
            as_quote([sentences[part] for part in parts if part >= first])
            for parts in _quoted(surface, scores, slice(first, last), settings.ratio, kept)
        ]
        found.append(
            Chapter(
                row, next(given, title), start, end,
                next(iter(_heaviest_first(topics[first:last], words)), None),
                _heaviest_first((each.speaker for each in sentences[first:last]), words),
                opening.seconds, opening.page, tuple(quotes),
            )
        )  # fmt: skip
    return found


def _quoted(
    surface: Surface, scores: Scores, chapter: slice, ratio: float, kept: list[int]
) -> list[tuple[int, ...]]:
    """The parts of each quoted sentence. One that was kept takes the weakest pick's place."""
    own = {tuple(scores.parts_of(at)): None for at in kept if chapter.start <= at < chapter.stop}
    picks = [tuple(scores.parts_of(at)) for at in _most_telling(surface, scores, chapter, ratio)]
    return sorted(islice(own | dict.fromkeys(picks), max(len(own), len(picks))))


def _most_telling(surface: Surface, scores: Scores, chapter: slice, ratio: float) -> list[int]:
    """The best sentence, and the next few if they are above the document's mean: no filler."""
    words, quotable = surface.words, surface.batch.quotable
    usual = np.clip(
        words[chapter].sum() // _WORDS_TO_A_SENTENCE, _FEWEST_SENTENCES, _MOST_SENTENCES
    )
    ranked = greedy_picks(scores, chapter.start + np.flatnonzero(quotable[chapter]))
    picks = [index for index, _ in islice(ranked, max(1, round(usual * ratio / Settings.ratio)))]
    mean = np.average(scores.totals, weights=words * quotable + 1e-9)
    return picks[:1] + [index for index in picks[1:] if scores.totals[index] > mean]


def _opening(text: str, previous: Sentence, first: Sentence) -> int:
    """The start of a chapter's first sentence, or of the speaker's tag before it."""
    return text.find("\n", previous.end, first.start) + 1 or first.start


def _heaviest_first(values: Iterable[Value | None], words: np.ndarray) -> tuple[Value, ...]:
    totals: Counter[Value] = Counter()
    for value, size in zip(values, words.tolist(), strict=True):
        if value is not None:
            totals[value] += size
    return tuple(value for value, _ in totals.most_common())
