"""For each topic, a short phrase from its own text that could head a slide."""

from collections.abc import Iterator
from itertools import repeat

import numpy as np

from summarizer.corpus.languages.stems import stemmer
from summarizer.corpus.languages.words import split_words
from summarizer.topics.key_phrases import KeyPhrases
from summarizer.topics.signatures import best_first

_CANDIDATES = 12
_EVENING = 0.7  # the power of a word's weight
_WEAKER_END = 0.5  # its part in a phrase's weight
_CHANCE_TEXTS = 0.9  # in which any two words might meet
_BREADTH = 0.42  # the power of the number of texts that have a phrase
_PARTNER = 0.55  # of a lone word's score, for another phrase to join it
_AND = {
    "en": " and ",
    "de": " und ",
    "fr": " et ",
    "es": " y ",
    "pt": " e ",
    "zh": "与",
    "ja": "と",
}
_SIZE_WEIGHTS = np.array([0, 1, 3.6, 3.4])
"""By its number of words. A longer phrase is said less often, and says more."""


def best_phrases(
    phrases: KeyPhrases, weights: dict[str, float]
) -> Iterator[tuple[list[str], float]]:
    """Noun phrases that many texts use, of words whose stems have much of the topic's weight."""
    of_words = (np.array([*map(weights.get, phrases.names, repeat(0))]) ** _EVENING)[phrases.stems]
    texts = np.diff(phrases.uses.indptr)
    # Each end must belong to the topic, or the phrase is only one corner of it.
    sizes = np.count_nonzero(phrases.stems, 1)
    first, last = of_words[np.arange(len(sizes)), -sizes], of_words[:, -1]
    weight = (1 - _WEAKER_END) * np.maximum(first, last) + _WEAKER_END * np.minimum(first, last)
    scores = weight * (texts - _CHANCE_TEXTS) ** _BREADTH * np.sqrt(phrases.noun_shares + 0.01)
    scores *= _SIZE_WEIGHTS[sizes]
    for phrase in best_first(scores, min(_CANDIDATES, int(np.count_nonzero(scores)))):
        yield phrases.words(phrase), scores[phrase]


def title_from(
    choices: Iterator[tuple[str, float]],
    signature: list[str],
    taken: list[set[str]],
    language: str,
) -> str:
    """The first choice whose stems are not all in another title.

    A lone word that hardly beats the next is too little for a broad topic, so a phrase of its
    signature joins it.
    """
    title, needed, partners = "", 0.0, stems_of(" ".join(signature), language)
    for text, score in choices:
        stems = stems_of(text, language)
        if score < needed:
            break
        if (title and not stems <= partners) or any(stems <= other for other in taken):
            continue
        if title:
            return title + _AND.get(language, ", ") + text
        title, needed, partners = as_heading(text), _PARTNER * score, partners - stems
        if len(stems) > 1:
            break
    return title


def stems_of(text: str, language: str) -> set[str]:
    return set(map(stemmer(language), split_words(text)))


def as_heading(text: str) -> str:
    """With a capital, unless its first word has its own, as iPhone does."""
    return text[0].upper() + text[1:] if text.split()[0].islower() else text
