"""ROUGE-1, 2 and L (Lin, 2004), as F-measures."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from itertools import pairwise

from summarizer.corpus.languages.stems import stemmer

_HAN = "\u3040-\u30ff\u3400-\u9fff"
_ENGLISH_TOKEN = re.compile("[a-z0-9]+")
_TOKEN = re.compile(rf"[{_HAN}]|[^\W_{_HAN}]+")


def rouge_tokens(text: str, language: str) -> list[str]:
    """Stems, or single characters in Chinese and Japanese; on English, those of `rouge-score`."""
    token = _ENGLISH_TOKEN if language == "en" else _TOKEN
    return list(map(_stemmer(language), token.findall(text.lower())))


@cache
def _stemmer(language: str) -> Callable[[str], str]:
    from nltk.stem import PorterStemmer

    stem = PorterStemmer().stem if language == "en" else stemmer(language)
    return lru_cache(1 << 16)(lambda word: stem(word) if len(word) > 3 else word)


def rouge(summary: Sequence[str], reference: Sequence[str]) -> tuple[float, float, float]:
    """ROUGE-1, ROUGE-2 and ROUGE-L of two lists of tokens."""
    sizes = len(summary) + len(reference)
    words = Counter(summary) & Counter(reference)
    pairs = Counter(pairwise(summary)) & Counter(pairwise(reference))
    return (
        2 * words.total() / max(1, sizes),
        2 * pairs.total() / max(1, sizes - 2),
        2 * _longest_common_subsequence(summary, reference) / max(1, sizes),
    )


def _longest_common_subsequence(summary: Sequence[str], reference: Sequence[str]) -> int:
    """A row of the usual table is held as the bits of one integer, with a 0 where it steps up."""
    places: dict[str, int] = {}
    for place, token in enumerate(reference):
        places[token] = places.get(token, 0) | 1 << place
    row = full = (1 << len(reference)) - 1
    for token in filter(places.__contains__, summary):
        matches = row & places[token]
        row = ((row + matches) | (row - matches)) & full
    return len(reference) - row.bit_count()
