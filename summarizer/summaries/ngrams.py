"""A word-pair language model of the training corpus, for equation 1's n-gram score."""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np

from summarizer.corpus.tokens import BREAK, Tokens
from summarizer.plsa.model import Model
from summarizer.progress import Progress, silent
from summarizer.summaries.background import Background, background, trained_on, training_tokens
from summarizer.summaries.sheet import sums
from summarizer.summaries.terms import follows_a_word
from summarizer.topics.topic_map import TopicMap

_PAIR_SHARE = 0.5
_KNOWN: WeakKeyDictionary[Model, "Bigrams"] = WeakKeyDictionary()


@dataclass(frozen=True, eq=False)
class Bigrams:
    words: Background
    keys: np.ndarray
    """Sorted: each pair of columns as one number, then one above them all."""
    counts: np.ndarray

    def scores(self, tokens: Tokens) -> np.ndarray:
        """Each text's sum of g(t): log P(t | the word before), scaled to run from 0 to 1."""
        columns, keys = _pairs(self.words, tokens)
        frequencies = self.words.frequencies
        total = max(frequencies.sum(), 1)
        alone = frequencies[columns].clip(1) / total
        at = np.searchsorted(self.keys, keys)
        seen = self.counts[at] * (self.keys[at] == keys)
        after = (seen / frequencies[np.roll(columns, 1)].clip(1)).clip(max=1)
        mixed = _PAIR_SHARE * after + (1 - _PAIR_SHARE) * alone
        chances = np.where(follows_a_word(tokens), mixed, alone)
        least = (1 - _PAIR_SHARE) / total
        return sums((1 - np.log(chances) / np.log(least)) * (tokens.ids != BREAK), tokens.offsets)


def bigrams(result: TopicMap, progress: Progress = silent) -> Bigrams:
    """Counted once for each model."""
    source = trained_on(result)
    if source.model not in _KNOWN:
        words = background(source, "words", progress)
        found: list[tuple[np.ndarray, np.ndarray]] = [
            (np.array([np.iinfo(np.int64).max]), np.zeros(1))
        ]
        for tokens in training_tokens(source, progress):
            keys = _pairs(words, tokens)[1]
            found.append(np.unique(keys[keys >= 0], return_counts=True))
        keys, counts = map(np.concatenate, zip(*found, strict=True))
        keys, places = np.unique(keys, return_inverse=True)
        _KNOWN[source.model] = Bigrams(words, keys, np.bincount(places, counts))
    return _KNOWN[source.model]


def _pairs(words: Background, tokens: Tokens) -> tuple[np.ndarray, np.ndarray]:
    """Each token's column, and its key with the word before, or -1."""
    columns = np.append(words.find(tokens.words), -1)[tokens.ids]
    before = np.roll(columns, 1)
    paired = follows_a_word(tokens) & (columns >= 0) & (before >= 0)
    return columns, np.where(paired, before * len(words.columns) + columns, -1)
