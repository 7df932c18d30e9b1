"""A sample of a topic's text, in which to see how its words are written."""

import re
from typing import NamedTuple

import numpy as np

from summarizer.corpus.asides import own_words
from summarizer.corpus.corpus import Corpus
from summarizer.corpus.languages.words import split_words
from summarizer.corpus.speakers import speaker_tags
from summarizer.corpus.tags import without_tags
from summarizer.topics.fit import Fit

# Every fit waits for its titles, so topics share a budget. In bytes, it suits Chinese too.
_BYTES, _FEWEST_BYTES, _MOST_BYTES = 750_000, 14_000, 40_000
_FEWEST_ROWS, _MOST_ROWS = 30, 200  # so that no one text sets the wording
_LEAST_WEIGHT = 0.7  # of the weight that the topic has in its best row
_NEAR_THE_START = 200  # characters
# A name that could pass for one of a topic's words is in many of its rows, so a few show it.
_NAMED_ROWS, _NAMED_REACH = 4, 800


class Excerpts(NamedTuple):
    texts: list[str]
    language: str
    speakers: set[str]
    """The words of their names."""


def excerpts(fit: Fit, column: int) -> Excerpts:
    """Some of the text that is most about a topic."""
    corpus, spans = fit.rows.corpus, _typical_spans(fit, column)
    room = np.clip(_BYTES // len(fit.shares), _FEWEST_BYTES, _MOST_BYTES).item()
    rows, texts, names = spans[:, 0], list[str](), list[str]()
    width = np.mean(corpus.texts.sizes(rows) / corpus.texts.lengths[rows].clip(1))
    room = round(room / max(width, 1))
    longest = room // min(_FEWEST_ROWS, len(spans))
    for row, start, end in spans.tolist():
        text = corpus.texts[row]
        if len(texts) < _NAMED_ROWS:
            names += _speakers(corpus, row, text, start)
        if len(corpus.excluded):
            text = re.sub("  +", " ", corpus.blanked(row, without_tags(text))[start:end])
        else:
            text = text[start:end]
        texts.append(_excerpt(text, longest))
        if (room := room - len(texts[-1])) <= 0:
            break
    distinct = list(dict.fromkeys(own_words(texts, corpus.repeats)))
    return Excerpts(distinct, corpus.languages.of(rows), set(split_words("\n".join(set(names)))))


def _typical_spans(fit: Fit, column: int) -> np.ndarray:
    """Of rows that are much about the topic, in no particular order."""
    corpus, places = fit.rows.corpus, np.flatnonzero(fit.row_columns == column)
    places = places if len(places) else np.arange(len(fit.row_columns))
    weights = fit.model.p_z_given_d[places, column]
    spans = fit.rows.spans[places[weights >= _LEAST_WEIGHT * weights.max()]]
    # Scrambled lengths spread the sample over the topic, whatever the order of the rows.
    sizes = corpus.texts.sizes(spans[:, 0]) + 7919 * spans[:, 1]
    words = corpus.lengths[spans[:, 0]].astype(np.int64)
    scrambled = (sizes * 2654435761 + words * 40503) % 1_000_003
    return spans[np.argsort(scrambled, kind="stable")[:_MOST_ROWS]]


def _speakers(corpus: Corpus, row: int, text: str, start: int) -> list[str]:
    """Those around a place in a document: a passage alone may have too few turns to tell."""
    near = text[max(0, start - _NAMED_REACH) : start + _NAMED_REACH]
    cues = corpus.cues(row)
    return [*(tag.name for tag in speaker_tags(near)), *filter(None, cues.speakers if cues else ())]


def _excerpt(text: str, longest: int) -> str:
    """From a third of the way in, past the greetings and headers."""
    start = max(0, len(text) - longest) // 3
    if start < _NEAR_THE_START:
        start = text.rfind("\n", 0, start) + 1
    return text[start : start + longest]
