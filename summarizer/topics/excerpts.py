"""A sample of a topic's text, in which to see how its words are written."""

import re

import numpy as np

from summarizer.corpus.asides import own_words
from summarizer.corpus.languages.words import split_words
from summarizer.corpus.speakers import speaker_tags
from summarizer.corpus.tags import without_tags
from summarizer.topics.topic_map import TopicMap

_CHARACTERS = 40_000  # for each topic, and half of that where there are many
_MANY_TOPICS = 32
_FEWEST_ROWS, _MOST_ROWS = 30, 300
_LEAST_WEIGHT = 0.7  # of the weight that the topic has in its best row
_NEAR_THE_START = 200  # characters
_CUED_ROWS, _TAGGED_PASSAGES, _TAGGED_CHARACTERS = 5, 3, 20_000  # searched for speakers' names


def excerpts(topics: TopicMap, column: int) -> tuple[list[str], set[str]]:
    """Some of the text that is most about a topic, and the words of its speakers' names."""
    corpus, chosen = topics.corpus, _typical_rows(topics, column)
    room = _CHARACTERS if len(topics.cards) <= _MANY_TOPICS else _CHARACTERS // 2
    longest = room // min(_FEWEST_ROWS, len(chosen))
    texts, names = list[str](), set[str]()
    for place in chosen:
        row, start, end = topics.fit.rows.spans[place].tolist()
        text = corpus.texts[row]
        tagged = piece = _excerpt(text[start:end], longest)
        if end - start < len(text) and len(texts) < _TAGGED_PASSAGES:
            tagged = text[:_TAGGED_CHARACTERS]  # a passage may have too few turns to tell
        names.update(tag.name for tag in speaker_tags(tagged))
        if len(texts) < _CUED_ROWS and (cues := corpus.cues(row)):
            names.update(filter(None, cues.speakers))
        if len(corpus.excluded):
            kept = corpus.blanked(row, without_tags(text))[start:end]
            piece = _excerpt(re.sub("  +", " ", kept), longest)
        texts.append(piece)
        room -= len(piece)
        if room <= 0:
            break
    return list(dict.fromkeys(own_words(texts, corpus.repeats))), set(split_words("\n".join(names)))


def _typical_rows(topics: TopicMap, column: int) -> np.ndarray:
    """Rows of the model that are much about the topic, in no particular order."""
    corpus = topics.corpus
    weights = topics.model.p_z_given_d[:, column]
    places = np.flatnonzero(weights >= _LEAST_WEIGHT * weights.max())
    rows, starts, _ = topics.fit.rows.spans[places].T
    # Scrambled lengths spread the sample over the topic, whatever the order of the rows.
    sizes = corpus.texts.offsets[rows + 1] - corpus.texts.offsets[rows] + 7919 * starts
    scrambled = (sizes * 2654435761 + corpus.lengths[rows].astype(np.int64) * 40503) % 1_000_003
    return places[np.argsort(scrambled, kind="stable")[:_MOST_ROWS]]


def _excerpt(text: str, longest: int) -> str:
    """From a third of the way in, past the greetings and headers."""
    start = max(0, len(text) - longest) // 3
    if start < _NEAR_THE_START:
        start = text.rfind("\n", 0, start) + 1
    return text[start : start + longest]
