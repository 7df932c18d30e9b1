"""For each chapter, a title that tells it from the document's others."""

import re

import numpy as np
from scipy.sparse import csr_array

from summarizer.corpus.languages.words import split_words
from summarizer.summaries.surface import Surface
from summarizer.topics.key_phrases import KeyPhrases
from summarizer.topics.titles import as_heading

_OPENING_WORDS, _OPENING_WEIGHT = 25, 4
"""A chapter's first words often announce its subject, so a phrase counts for more there."""
_SIZE_WEIGHTS = np.array([0, 1, 2.2, 2.4])
"""By its number of words. A longer phrase is said less often, and says more."""
_WORDS_SHARE = 0.3
"""The part of a phrase's score that comes from its words, wherever they stand."""
_SECOND_SHARE = 0.4
"""Of the best phrase's score, for another to join it."""
_CANDIDATES = 30
_FRAGMENT = re.compile("(?:[A-Za-z][a-z]?(?: |$))+")  # "St", or a stammer's "th th"


def chapter_titles(surface: Surface, starts: np.ndarray, banned: frozenset[str]) -> list[str]:
    """One or two noun phrases each; no phrase is in two titles. `starts` are first sentences."""
    batch = surface.batch
    phrases = KeyPhrases(batch.sentences, batch.tokens, batch.language, banned)
    names = set(split_words("\n".join(set(filter(None, batch.turns[0].speakers)))))
    scores, taken = _scores(surface, starts, phrases), set[int]()
    titles = []
    for chapter in range(len(starts)):
        row = slice(*scores.indptr[chapter : chapter + 2])
        parts: list[str] = []
        said, needed = set[int](), 0.0
        for place in np.argsort(-scores.data[row], kind="stable")[:_CANDIDATES]:
            phrase, score = scores.indices[row][place], scores.data[row][place]
            if len(parts) == 2 or score <= needed:
                break
            if phrase in taken or said.intersection(phrases.stems[phrase]):
                continue
            text = phrases.written(phrase)
            if not (_FRAGMENT.fullmatch(text) or _names_a_speaker(text, names)):
                parts.append(text)
                taken.add(phrase)
                said.update(filter(None, phrases.stems[phrase]))
                needed = _SECOND_SHARE * score if " " in text else 0
        title = ("、" if batch.language in ("zh", "ja") else ", ").join(parts)
        titles.append(as_heading(title or f"Part {chapter + 1}"))
    return titles


def _scores(surface: Surface, starts: np.ndarray, phrases: KeyPhrases) -> csr_array:
    """(chapters, phrases): a phrase's uses, by the log of how far they gather in the chapter."""
    sentences = np.arange(len(surface.words))
    chapters = np.searchsorted(starts, sentences, "right") - 1
    into = surface.words_before - surface.words_before[starts][chapters]
    weights = 1 + _OPENING_WEIGHT * np.exp(-into / _OPENING_WORDS)
    uses = (
        csr_array((weights * ~surface.batch.aside, (chapters, sentences))) @ phrases.uses.T
    ).tocoo()
    shares = np.bincount(chapters, surface.words) / surface.words.sum()
    expected = shares[uses.row] * np.bincount(uses.col, uses.data)[uses.col]
    keyness = np.log1p(uses.data) ** 2 * np.log(uses.data / expected).clip(0.01)

    stems = phrases.stems[uses.col]
    sizes = np.count_nonzero(stems, 1)
    single = sizes == 1
    shape = len(starts), phrases.stems.max(initial=0) + 1
    of_words = csr_array((keyness[single], (uses.row[single], stems[single, -1])), shape)
    words = of_words[uses.row.repeat(stems.shape[1]), stems.ravel()].reshape(stems.shape).sum(1)
    scores = (1 - _WORDS_SHARE) * keyness + _WORDS_SHARE * words / sizes
    scores *= _SIZE_WEIGHTS[sizes] * np.sqrt(phrases.noun_shares[uses.col])
    return csr_array((scores, (uses.row, uses.col)), uses.shape)


def _names_a_speaker(text: str, names: set[str]) -> bool:
    """A speaker called Marketing still leaves "marketing plan" for a title."""
    capitalized = " ".join(word for word in text.split() if not word.islower())
    return names.issuperset(split_words(text)) or not names.isdisjoint(split_words(capitalized))
