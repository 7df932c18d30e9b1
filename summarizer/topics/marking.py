"""Finding a topic's words in a document, so that they can be marked."""

from summarizer.corpus.languages.stop_words import stop_words
from summarizer.corpus.languages.words import split_words, word_spans
from summarizer.corpus.tags import without_tags
from summarizer.topics.key_phrases import cached_stemmer
from summarizer.topics.topic_map import TopicMap

_MARKED_WORDS = 30  # of a topic's best, beside its signature


def topic_word_spans(topics: TopicMap, row: int, topic: int) -> list[tuple[int, int]]:
    """Where a topic's best words, in any form, stand in a document."""
    language, column = topics.corpus.languages.of([row]), topics.column(topic)
    words = topics.learned.fit.best_words(column, _MARKED_WORDS)
    words += split_words("\n".join(topics.cards[column].words))
    stem = cached_stemmer(language)
    stems = set(map(stem, set(words) - stop_words(language)))
    spans = word_spans(without_tags(topics.corpus.texts[row]))
    return [(start, end) for word, start, end in spans if stem(word) in stems]
