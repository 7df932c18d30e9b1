"""Finding a topic's words in a document, so that they can be marked."""

import numpy as np

from summarizer.corpus.languages.stems import stemmer
from summarizer.corpus.languages.stop_words import stop_words
from summarizer.corpus.languages.words import split_words, word_spans
from summarizer.corpus.scanning import locate
from summarizer.corpus.tags import without_tags
from summarizer.topics.signatures import best_first, word_scores
from summarizer.topics.topic_map import TopicMap

_MARKED_WORDS = 30  # of a topic's best, beside its signature


def topic_word_spans(topics: TopicMap, row: int, topic: int) -> list[tuple[int, int]]:
    """Where a topic's best words, in any form, stand in a document."""
    language = topics.corpus.languages.of([row])
    column, stem = topics.column(topic), stemmer(language)
    shares = topics.learned.fit.shares
    scores = word_scores(topics.model.p_w_given_z, shares, "information", [column])[:, 0]
    words = [topics.model.words[place] for place in best_first(scores, _MARKED_WORDS)]
    words += [word for entry in topics.cards[column].words for word in split_words(entry)]
    stems = {stem(word) for word in set(words) - stop_words(language)}
    runs, ids, starts = locate(without_tags(topics.corpus.texts[row]))
    # Stemming is slow, and leaves the first letter of a word in ASCII as it is.
    initials = {each[0] for each in stems}
    marks = [
        [(start, end) for word, start, end in word_spans(run) if stem(word) in stems]
        if run[0] in initials or not (run.isascii() and run.isalnum())
        else []
        for run in runs
    ]
    marked = np.array(list(map(bool, marks)), bool)[ids]
    return [
        (at + start, at + end)
        for run, at in zip(ids[marked].tolist(), starts[marked].tolist(), strict=True)
        for start, end in marks[run]
    ]
