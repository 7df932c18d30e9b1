"""For each topic, a short phrase from its own text that could head a slide."""

from collections.abc import Callable
from itertools import repeat

import numpy as np

from summarizer.corpus.languages.stems import stemmer
from summarizer.corpus.languages.words import split_words
from summarizer.topics.key_phrases import KeyPhrases
from summarizer.topics.signatures import SIGNATURE_LENGTH, best_first

_CANDIDATES = 16  # phrases, of which a few may be taken or unfit to show
_CHANCE_TEXTS = 0.9  # in which any two words might meet
_BREADTH = 0.6  # the power of the number of texts that have a phrase
_SIZE_WEIGHTS = np.array([0, 1, 3.2, 3.0])  # a longer phrase is said less often, and says more
_USUAL = 0.2  # of the texts with a phrase's best word: "Echo Dot" does not stand for "Echo"
_ENOUGH = 0.4  # of the weight of a topic's ten best stems, for a title to claim no mere corner
_PARTNER = 0.15  # of the first phrase's merit, for another to join it
_SURELY_A_NOUN = 0.1  # the least `noun_shares` of such a partner
_MOST_WORDS = {2: 4, 3: 3}  # in a title of so many phrases
_AND = {"en": " and ", "de": " und ", "fr": " et ", "es": " y ", "pt": " e ", "zh": "与"}


def title(
    phrases: KeyPhrases,
    weights: dict[str, float],
    spell: Callable[[list[str]], str],
    taken: list[set[str]],
) -> str:
    """The best noun phrase, and for a broad topic one or two more.

    `weights` are those of the topic's stems. `spell` gives "" for words that are not to be shown.
    A title's stems are never all in one of the titles `taken`.
    """
    leading = sorted(weights, key=weights.__getitem__)[-SIGNATURE_LENGTH:]
    total = sum(weights[stem] for stem in leading) + 1e-30
    scores = _scores(phrases, weights)
    choices = {
        phrase: {phrases.names[number] for number in phrases.stems[phrase] if number}
        for phrase in best_first(scores, _CANDIDATES).tolist()
        if scores[phrase] > 0
    }

    def coverage(stems: set[str]) -> float:
        return sum(weights[stem] for stem in leading if stem in stems) / total

    merits = {each: scores[each] * (coverage(choices[each]) + 0.02) ** 0.5 for each in choices}
    parts, said, needed = list[str](), set[str](), 0.0
    for phrase in sorted(merits, key=merits.__getitem__, reverse=True):
        stems = choices[phrase]
        if merits[phrase] < needed or coverage(said) >= _ENOUGH:
            break
        is_too_long = len(stems | said) > _MOST_WORDS.get(len(parts) + 1, 0)
        if parts and (stems & said or is_too_long or phrases.noun_shares[phrase] < _SURELY_A_NOUN):
            continue
        if any(stems | said <= other for other in taken):
            continue
        if text := spell(phrases.words(phrase)):
            parts.append(text)
            said |= stems
            needed = needed or _PARTNER * merits[phrase]
    return as_heading(_listed(parts, phrases.language)) if parts else ""


def _scores(phrases: KeyPhrases, weights: dict[str, float]) -> np.ndarray:
    """High for a noun phrase that many texts use, of words with much of the topic's weight."""
    of_words = np.array([*map(weights.get, phrases.names, repeat(0))])[phrases.stems]
    sizes, texts = np.count_nonzero(phrases.stems, 1), np.diff(phrases.uses.indptr)
    of_stems = np.zeros(len(phrases.names))
    of_stems[phrases.stems[sizes == 1, -1]] = texts[sizes == 1]
    is_usual = texts >= _USUAL * of_stems[phrases.stems[np.arange(len(sizes)), of_words.argmax(1)]]
    # Each end must belong to the topic, or the phrase is only one corner of it.
    ends = np.sqrt(of_words[np.arange(len(sizes)), -sizes] * of_words[:, -1])
    breadth = (texts - _CHANCE_TEXTS) ** _BREADTH
    return is_usual * ends * breadth * np.sqrt(phrases.noun_shares + 0.01) * _SIZE_WEIGHTS[sizes]


def _listed(parts: list[str], language: str) -> str:
    comma = "、" if language in ("zh", "ja") else ", "
    last = _AND.get(language, comma)
    if len(parts) == 1 or any(last in part for part in parts):
        return comma.join(parts)
    return comma.join(parts[:-1]) + last + parts[-1]


def stems_of(text: str, language: str) -> set[str]:
    return set(map(stemmer(language), split_words(text)))


def as_heading(text: str) -> str:
    """With a capital, unless its first word has its own, as iPhone does."""
    return text[0].upper() + text[1:] if text.split()[0].islower() else text
