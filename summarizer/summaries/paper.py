"""Kong and Lee's equation 1, with all five parts."""

import re
from functools import lru_cache

import numpy as np

from summarizer.corpus.languages.stop_words import stop_words
from summarizer.corpus.languages.words import split_words
from summarizer.corpus.tokens import BREAK, Tokens
from summarizer.memo import remembered
from summarizer.progress import Progress
from summarizer.settings import Settings
from summarizer.summaries.background import background, training_tokens
from summarizer.summaries.batch import HAN, SentenceBatch, sums
from summarizer.summaries.document_terms import DocumentTerms
from summarizer.summaries.selection import Scores
from summarizer.summaries.signals import CONFIDENCE, KEY_WORDS, Reason
from summarizer.summaries.surface import Surface
from summarizer.summaries.term_kinds import follows_a_word
from summarizer.topics.fit import Fit
from summarizer.topics.topic_map import TopicMap

PARTS = {
    "statistical": KEY_WORDS,
    "linguistic": Reason("It is rich in names and content words.", "It is mostly function words."),
    "confidence": CONFIDENCE,
    "n-gram": Reason(
        "Its phrases are usual in this corpus.", "Its phrases are unusual in this corpus."
    ),
    "form": Reason("It is a whole, fluent sentence.", "It is short, unfinished or disfluent."),
}
"""In the order of `Settings.weights`."""
_NAME, _NOUN, _OTHER = 2.0, 1.0, 0.5  # l(t); only Chinese tells nouns from other content words
_FULL_SENTENCE = 8  # words; b(S) is less for a shorter one
_AFTER_A_WORD = re.compile(r"(?<=[\w,;] )[^\W\d_a-z][^\W\d_A-Z][\w'’]*")
_BIGRAM_WEIGHT = 0.5  # in g(t), against the unigrams


class Bigrams:
    """A bigram model of the training corpus, interpolated with unigrams."""

    def __init__(self, result: TopicMap, progress: Progress) -> None:
        self.words = background(result, "words", progress)
        found = [(np.array([np.iinfo(np.int64).max]), np.zeros(1, int))]  # where searches end
        for tokens in training_tokens(result, progress):
            found.append(np.unique(self._pairs(tokens)[1], return_counts=True))
        keys, counts = map(np.concatenate, zip(*found, strict=True))
        self.keys, places = np.unique(keys, return_inverse=True)
        self.counts = np.bincount(places, counts) * (self.keys >= 0)

    def _pairs(self, tokens: Tokens) -> tuple[np.ndarray, np.ndarray]:
        """Each token's column, and one number for it and the word before, or -1."""
        columns = np.append(self.words.find(tokens.words), -1)[tokens.ids]
        before = np.roll(columns, 1)
        paired = follows_a_word(tokens) & (columns >= 0) & (before >= 0)
        return columns, np.where(paired, before * len(self.words.columns) + columns, -1)

    def scores(self, tokens: Tokens) -> np.ndarray:
        """Each text's sum of g(t): log P(t | the word before), scaled to run from 0 to 1."""
        columns, keys = self._pairs(tokens)
        frequencies = self.words.frequencies
        total = max(frequencies.sum(), 1)
        alone = frequencies[columns].clip(1) / total
        at = np.searchsorted(self.keys, keys)
        seen = self.counts[at] * (self.keys[at] == keys)
        after = (seen / frequencies[np.roll(columns, 1)].clip(1)).clip(max=1)
        mixed = _BIGRAM_WEIGHT * after + (1 - _BIGRAM_WEIGHT) * alone
        chances = np.where(follows_a_word(tokens), mixed, alone)
        least = (1 - _BIGRAM_WEIGHT) / total
        return sums((1 - np.log(chances) / np.log(least)) * (tokens.ids != BREAK), tokens.offsets)


@remembered()
def _bigrams(fit: Fit, *, source: TopicMap, progress: Progress) -> Bigrams:
    return Bigrams(source, progress)


def paper_scores(
    result: TopicMap, surface: Surface, terms: DocumentTerms, settings: Settings, progress: Progress
) -> Scores:
    """I(S) of Kong and Lee, equation 1."""
    batch, source, n_grams = terms.batch, result.trained or result, np.zeros(len(terms.batch))
    if settings.weights[3]:  # counting them takes a pass over the corpus
        n_grams = _bigrams(source.fit, source=source, progress=progress).scores(batch.tokens)
    words = batch.word_counts
    measure = terms.measure(settings.measure)
    values = (
        statistical(terms, measure),
        linguistic(batch) / words,
        batch.confidences,
        n_grams / words,
        form(surface),
    )
    weighted = zip(PARTS, settings.weights, values, strict=True)
    return Scores({name: weight * part for name, weight, part in weighted}, terms.matrix, measure)


def statistical(terms: DocumentTerms, measure: np.ndarray) -> np.ndarray:
    """Each sentence's mean s(t).

    Equation 7's α serves all three measures: it makes the mean over a document's terms 1, so that
    the same weights suit any measure and any length.
    """
    totals, batch = terms.matrix @ measure, terms.batch
    alpha = batch.document_sums(terms.by_sentence.totals) / batch.document_sums(totals).clip(1e-30)
    return alpha * totals / terms.by_sentence.totals.clip(1)


def linguistic(batch: SentenceBatch) -> np.ndarray:
    """Each sentence's sum of l(t): 0 for a function word, 1 for a content word, 2 for a name."""
    ignored = stop_words(batch.language)
    values = [0.0 if word in ignored else _by_part_of_speech(word) for word in batch.tokens.words]
    if batch.language == "de":  # where every noun has a capital
        return batch.sum_over_words(values)
    names = [
        sum(word[0].isupper() and ignored.isdisjoint(split_words(word)) for word in found)
        for found in map(_AFTER_A_WORD.findall, batch.sentences)
    ]
    return batch.sum_over_words(values) + (_NAME - _NOUN) * np.array(names)


@lru_cache(1 << 18)
def _by_part_of_speech(word: str) -> float:
    """Only Chinese has a tagger that needs no download."""
    if not HAN.match(word):
        return _NOUN
    import rjieba

    tag = rjieba.tag(word)[0][1]
    if tag.startswith(("nr", "ns", "nt", "nz")):
        return _NAME
    return _NOUN if "n" in tag else _OTHER


def form(surface: Surface) -> np.ndarray:
    """b(S), from 0 to 1: less for being short, for being unfinished and for disfluency."""
    sizes = surface.batch.lengths
    fluent = (1 - 2 * surface.disfluencies / sizes).clip(0)
    return (sizes / _FULL_SENTENCE).clip(max=1) * (1 + surface.finished) / 2 * fluent
