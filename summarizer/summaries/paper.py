"""Kong and Lee's equation 1, with all five parts."""

import re
from functools import lru_cache

import numpy as np

from summarizer.corpus.languages.stop_words import stop_words
from summarizer.corpus.languages.words import split_words
from summarizer.settings import Settings
from summarizer.summaries.mentions import Mentions
from summarizer.summaries.ngrams import Bigrams
from summarizer.summaries.selection import Scores
from summarizer.summaries.sheet import HAN, Sheet
from summarizer.summaries.surface import Surface

PARTS = ("statistical", "linguistic", "confidence", "n-gram", "form")
_NAME, _NOUN, _OTHER = 2.0, 1.0, 0.5
_FULL_SENTENCE = 8
_AFTER_A_WORD = re.compile(r"(?<=[\w,;] )[^\W\d_a-z][^\W\d_A-Z][\w'’]*")


def paper_scores(mentions: Mentions, bigrams: Bigrams | None, settings: Settings) -> Scores:
    """I(S) of Kong and Lee, equation 1. `bigrams` may be None if the n-gram weight is zero."""
    sheet = mentions.sheet
    words = sheet.words
    measure = mentions.measure(settings.measure)
    values = (
        statistical(mentions, measure),
        linguistic(sheet) / words,
        sheet.confidences,
        bigrams.scores(sheet.tokens) / words if bigrams else np.zeros(len(sheet)),
        form(Surface(sheet)),
    )
    weighted = zip(PARTS, settings.weights, values, strict=True)
    return Scores(
        {name: weight * part for name, weight, part in weighted}, mentions.matrix, measure
    )


def statistical(mentions: Mentions, measure: np.ndarray) -> np.ndarray:
    """Each sentence's mean s(t).

    Equation 7's α serves all three measures: it makes the mean over a document's terms 1, so that
    the same weights suit any measure and any length.
    """
    totals, sheet = mentions.matrix @ measure, mentions.sheet
    alpha = sheet.totals(mentions.terms.totals) / sheet.totals(totals).clip(1e-30)
    return alpha * totals / mentions.terms.totals.clip(1)


def linguistic(sheet: Sheet) -> np.ndarray:
    """Each sentence's sum of l(t): 0 for a function word, 1 for a content word, 2 for a name."""
    ignored = stop_words(sheet.language)
    values = [0.0 if word in ignored else _by_part_of_speech(word) for word in sheet.tokens.words]
    if sheet.language == "de":  # where every noun has a capital
        return sheet.count(values)
    names = [
        sum(word[0].isupper() and ignored.isdisjoint(split_words(word)) for word in found)
        for found in map(_AFTER_A_WORD.findall, sheet.sentences)
    ]
    return sheet.count(values) + (_NAME - _NOUN) * np.array(names)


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
    sizes = surface.sheet.sizes
    fluent = (1 - 2 * surface.disfluencies / sizes).clip(0)
    return (sizes / _FULL_SENTENCE).clip(max=1) * (1 + surface.finished) / 2 * fluent
