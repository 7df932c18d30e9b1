"""Giving each topic its signature words."""

from dataclasses import replace

import numpy as np

from summarizer.corpus.languages.stems import stemmer
from summarizer.corpus.languages.stop_words import stop_words, vague_words
from summarizer.corpus.languages.words import split_words, word_spans
from summarizer.corpus.scanning import locate
from summarizer.corpus.speakers import speaker_tags
from summarizer.corpus.tags import without_tags
from summarizer.topics.phrases import Usage
from summarizer.topics.signatures import SIGNATURE_LENGTH, best_first, signature_words, word_scores
from summarizer.topics.topic_map import Card, TopicMap

_SAMPLE_CHARACTERS = 60_000
_SAMPLE_ROWS = 300
_CANDIDATES = 80
_MARKED_WORDS = 30


def scores_of(topics: TopicMap, ranking: str) -> np.ndarray:
    return word_scores(topics.model.p_w_given_z, topics.shares, ranking)


def named_cards(topics: TopicMap) -> tuple[Card, ...]:
    """The cards, with signature words for the model as it stands."""
    scores = scores_of(topics, topics.settings.ranking)
    if topics.settings.method == "paper":
        signatures = signature_words(scores, topics.model.words, stemmer(topics.corpus.language))
    else:
        signatures = [_readable(topics, column, each) for column, each in enumerate(scores.T)]
    return tuple(
        replace(card, words=tuple(words))
        for card, words in zip(topics.cards, signatures, strict=True)
    )


def _readable(topics: TopicMap, column: int, scores: np.ndarray) -> list[str]:
    """The best words, each in its usual phrase and spelling. No stem appears twice."""
    stem, listed = stemmer(topics.corpus.language), stop_words(topics.corpus.language)
    banned = set(split_words(" ".join(topics.settings.stop_words)))
    vague = vague_words(topics.corpus.language)
    texts, speakers = _sample(topics, column)
    usage = Usage(texts, lambda word: word in listed or word.isdigit() or word in banned)
    candidates = [topics.model.words[place] for place in best_first(scores, _CANDIDATES)]
    entries: list[list[str]] = []
    owners: dict[str, int] = {}  # of each stem, its entry
    for place, word in enumerate(candidates):
        if stem(word) in owners or word in speakers or not usage.is_current(word):
            continue
        phrase, uses = usage.phrase(word)
        stems = {stem(part) for part in phrase if part not in listed} | {stem(word)}
        rivals = {owners[each] for each in stems if each in owners}
        slot = min(rivals, default=len(entries))
        if rivals:
            # "penalty" turns an earlier "death" into "death penalty", if that is a usual use.
            rival, *more = entries[slot]
            if more or len(rivals) > 1 or 4 * uses < usage.uses(rival):
                continue
        if banned.intersection(phrase) or speakers.intersection(phrase):
            continue
        if vague.issuperset(phrase) or (len(phrase) == 1 and _is_scrap(word, usage, place < 2)):
            continue
        entries[slot : slot + 1] = [phrase]
        owners |= dict.fromkeys(stems, slot)
        if len(entries) == SIGNATURE_LENGTH:
            break
    written = [usage.spelling(each).removesuffix("'s").removesuffix("’s") for each in entries]
    return written or signature_words(scores[:, None], topics.model.words, stem)[0]


def _is_scrap(word: str, usage: Usage, leading: bool) -> bool:
    """Two Latin letters say something as AI or UK, but not as "th"; one character rarely does."""
    if len(word) == 2 and word.isascii():
        return not leading and not usage.spelling([word]).isupper()
    return (len(word) == 1 and not leading) or usage.is_prefix(word)


def _sample(topics: TopicMap, column: int) -> tuple[list[str], set[str]]:
    """Some of the text that is most about a topic, and the words of its speakers' names."""
    model, corpus = topics.model, topics.corpus
    weights = model.p_z_given_d[:, column]
    places = np.flatnonzero(weights >= 0.7 * weights.max())
    rows = places if model.passages is None else model.passages[places, 0]
    # Scrambled lengths spread the sample over the topic, whatever the order of the rows.
    sizes = corpus.texts.offsets[rows + 1] - corpus.texts.offsets[rows]
    scrambled = (sizes * 2654435761 + corpus.lengths[rows].astype(np.int64) * 40503) % 1_000_003
    chosen = places[np.argsort(scrambled, kind="stable")[:_SAMPLE_ROWS]]

    texts, names = list[str](), set[str]()
    room = _SAMPLE_CHARACTERS // (1 if len(topics.cards) <= 32 else 2)
    most = room // min(30, len(chosen))
    for place in chosen:
        row, text = topics.row_text(place)
        middle = max(0, len(text) - most) // 3
        piece = text[text.rfind("\n", 0, middle) + 1 if middle < 200 else middle :][:most]
        cues = corpus.cues(row) if len(texts) < 5 else None
        # A passage has lost its tags, so they are looked for in its document.
        tagged = piece if model.passages is None or texts[2:] else corpus.texts[row][:20_000]
        names.update(tag[1] for tag in speaker_tags(tagged))
        names.update(filter(None, cues.speakers if cues else ()))
        texts.append(without_tags(piece))
        if (room := room - len(piece)) <= 0:
            break
    return texts, set(split_words("\n".join(names)))


def topic_word_spans(topics: TopicMap, row: int, topic: int) -> list[tuple[int, int]]:
    """Where a topic's best words, in any form, stand in a document."""
    column, stem = topics.column(topic), stemmer(topics.corpus.language)
    best = best_first(scores_of(topics, "information")[:, column], _MARKED_WORDS)
    words = [topics.model.words[place] for place in best]
    words += split_words("\n".join(topics.cards[column].words))
    stems = {stem(word) for word in set(words) - stop_words(topics.corpus.language)}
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
