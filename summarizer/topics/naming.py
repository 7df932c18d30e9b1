"""Giving each topic its signature words and its title."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from summarizer.corpus.languages.stems import stemmer
from summarizer.corpus.languages.stop_words import stop_words, vague_words
from summarizer.corpus.languages.words import split_words
from summarizer.topics.excerpts import excerpts
from summarizer.topics.key_phrases import KeyPhrases, cached_stemmer
from summarizer.topics.phrases import Usage
from summarizer.topics.signatures import SIGNATURE_LENGTH, best_first, signature_words, word_scores
from summarizer.topics.titles import stems_of, title
from summarizer.topics.topic_map import TopicMap

_CANDIDATES = 80  # words, enough to leave ten after phrases and scraps are out
_LEADING = 2  # candidates that are trusted even if they are very short
_USUAL_USE = 0.25  # of a word's uses, for a phrase to take its place


def named(topics: TopicMap, changed: Iterable[int] | None = None) -> TopicMap:
    """With new signature words and titles for the `changed` columns, or for all."""
    learned, cards = topics.learned, list(topics.cards)
    p_w_given_z, p_z, words = topics.model.p_w_given_z, learned.fit.shares, topics.model.words
    # A larger topic has the first choice of title.
    columns = sorted(range(len(cards)) if changed is None else changed, key=lambda z: -p_z[z])
    scores = word_scores(p_w_given_z, p_z, topics.settings.ranking, columns)
    if not topics.fit.method.phrases:
        signatures = signature_words(scores, words, stemmer(learned.corpus.language))
        for column, signature in zip(columns, signatures, strict=True):
            cards[column] = replace(cards[column], words=tuple(signature))
        return replace(topics, cards=tuple(cards))

    # A title wants words that are both frequent and the topic's own.
    telling = word_scores(p_w_given_z, p_z, "information", columns).clip(0)
    telling *= word_scores(p_w_given_z, p_z, "distinctive", columns) ** 0.5
    language = learned.corpus.language
    taken = [stems_of(card.phrase, language) for z, card in enumerate(cards) if z not in columns]
    for column, for_words, for_title in zip(columns, scores.T, telling.T, strict=True):
        wording = _Wording(learned, column)
        signature = wording.signature(for_words)
        signature = signature or signature_words(for_words[:, None], words, stemmer(language))[0]
        phrase = wording.title(for_title, taken)
        taken.append(stems_of(phrase, wording.language))
        cards[column] = replace(cards[column], words=tuple(signature), phrase=phrase)
    return replace(topics, cards=tuple(cards))


class _Wording:
    """One topic's words, as a sample of its text uses them."""

    def __init__(self, topics: TopicMap, column: int) -> None:
        self._topics = topics
        self._texts, self.language, self._speakers = excerpts(topics.fit, column)
        self._stem = cached_stemmer(self.language)
        self._banned = frozenset(split_words(" ".join(topics.settings.stop_words)))
        self._usage = Usage(self._texts, self.language, self._banned)

    def title(self, scores: np.ndarray, taken: list[set[str]]) -> str:
        stem, words = self._stem, self._topics.model.words
        weights: dict[str, float] = {}
        for place in best_first(scores, _CANDIDATES).tolist():
            weights[stem(words[place])] = weights.get(stem(words[place]), 0) + scores.item(place)
        phrases = KeyPhrases(self._texts, self._usage.tokens, self.language, self._banned)
        return title(phrases, weights, self._in_title, taken)

    def _in_title(self, phrase: list[str]) -> str:
        usage = self._usage
        is_unfit = self._speakers.intersection(phrase) or any(map(usage.is_fragment, phrase))
        return "" if is_unfit or usage.is_scrap(phrase[-1], False) else usage.negated(phrase)

    def signature(self, scores: np.ndarray) -> list[str]:
        """The best words, each in its usual phrase and spelling. No stem appears twice."""
        stem, listed, usage = self._stem, stop_words(self.language), self._usage
        entries: list[list[str]] = []
        owners: dict[str, int] = {}  # of each stem, its entry
        for rank, word in enumerate(self._candidates(scores)):
            if stem(word) in owners or not usage.is_current(word):
                continue
            phrase, uses = usage.phrase(word)
            if not self._is_showable(word, phrase, trusted=rank < _LEADING):
                continue
            stems = {stem(part) for part in phrase if part not in listed} | {stem(word)}
            rivals = {owners[each] for each in stems if each in owners}
            if not rivals:
                slot = len(entries)
                entries.append(phrase)
            elif _supersedes(uses, [entries[each] for each in rivals], usage):
                [slot] = rivals
                entries[slot] = phrase
            else:
                continue
            owners |= dict.fromkeys(stems, slot)
            if len(entries) == SIGNATURE_LENGTH:
                break
        return [usage.negated(each).removesuffix("'s").removesuffix("’s") for each in entries]

    def _candidates(self, scores: np.ndarray) -> list[str]:
        topics, stem = self._topics, self._stem
        listed, vague = stop_words(self.language), vague_words(self.language)
        words = [topics.model.words[place] for place in best_first(scores, _CANDIDATES).tolist()]
        if topics.fit.rows.stems:  # a word stands for all its forms: show the one that is used here
            used = self._usage.rarest_first()
            forms = {stem(word): word for word in used if word not in listed and word not in vague}
            words = [forms.get(stem(word), word) for word in words]
        # In a mix, the model has this language's stop words for the sake of the others.
        unlisted = stop_words(topics.corpus.languages.code)
        return [word for word in words if word not in listed or word in unlisted]

    def _is_showable(self, word: str, phrase: list[str], trusted: bool) -> bool:
        return not (
            (len(phrase) == 1 and self._usage.is_scrap(word, trusted))
            or self._usage.is_fragment(word)
            or (self._banned | self._speakers).intersection(phrase)
            or vague_words(self.language).issuperset(phrase)
        )


def _supersedes(uses: int, rivals: list[list[str]], usage: Usage) -> bool:
    """A phrase such as "death penalty" replaces a lone "death", if that is a usual use of it."""
    is_lone_word = len(rivals) == 1 and len(rivals[0]) == 1
    return is_lone_word and uses >= _USUAL_USE * usage.uses(rivals[0][0])
