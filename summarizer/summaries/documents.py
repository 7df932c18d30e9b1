"""Summaries of documents."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from summarizer.corpus.sentences import sentence_spans
from summarizer.corpus.tokens import tokenize
from summarizer.progress import Progress, report
from summarizer.settings import Settings
from summarizer.summaries.sentence import Sentence, placed
from summarizer.topics.topic_map import TopicMap


@dataclass(frozen=True)
class Explanation:
    picked: bool
    reasons: list[str]
    words: list[str]


def sentences(result: TopicMap, row: int) -> list[Sentence]:
    text = result.corpus.texts[row]
    spans = sentence_spans(text, result.corpus.language)
    return placed(result.corpus, row, text, [(*span, 0.0) for span in spans])


def _weights(result: TopicMap, found: list[Sentence]) -> np.ndarray:
    columns = {word: n for n, word in enumerate(result.model.words)}
    return tokenize([each.text for each in found]).counts_of(columns) @ result.model.p_w_given_z


def summary(result: TopicMap, row: int, topic: int | None, settings: Settings) -> list[Sentence]:
    found = sentences(result, row)
    if not found:
        return []
    weights = _weights(result, found)
    scores = weights @ result.mixtures[row] if topic is None else weights[:, result.column(topic)]
    order = np.argsort(-scores)
    sizes = np.array([len(each.text) for each in found])[order].cumsum()
    count = settings.sentences or np.searchsorted(sizes, settings.ratio * sizes[-1]) + 1
    return [found[n] for n in sorted(order[:count])]


def summaries(result: TopicMap, settings: Settings, progress: Progress) -> Iterator[list[Sentence]]:
    for row in range(len(result.corpus)):
        report(progress, "Summarizing", row, len(result.corpus))
        yield summary(result, row, None, settings)


def sentence_topics(result: TopicMap, row: int) -> list[int | None]:
    weights = _weights(result, sentences(result, row)) * result.mixtures[row]
    return [result.cards[each.argmax()].id if each.any() else None for each in weights]


def explain(
    result: TopicMap, sentence: Sentence, topic: int | None, settings: Settings
) -> Explanation:
    picks = summary(result, sentence.row, topic, settings)
    picked = any(each.start == sentence.start for each in picks)
    return Explanation(picked, ["Ranked by how much of the document's topics it holds."], [])
