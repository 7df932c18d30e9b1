"""Snowball stemmers: functions from a lower-case word to its stem.

In a language that has none, a word is its own stem.
"""

from collections.abc import Callable
from functools import cache, lru_cache

from Stemmer import Stemmer

from summarizer.corpus.languages.names import SNOWBALL


@cache
def stemmer(language: str) -> Callable[[str], str]:
    """PyStemmer's, for whatever a user waits for."""
    if language not in SNOWBALL:
        return str
    # The newer "dutch" also strips prefixes, and callers rely on a stem starting as its word does.
    algorithm = "dutch_porter" if language == "nl" else SNOWBALL[language].lower()
    # Without its cache, a call holds the GIL throughout, so threads can share the stemmer.
    stem = Stemmer(algorithm, maxCacheSize=0).stemWord
    return lambda word: stem(word) or word


@cache
def nltk_stemmer(language: str) -> Callable[[str], str]:
    """nltk's, for evaluation. It is slow to import."""
    if language not in SNOWBALL:
        return str
    from nltk.stem.snowball import SnowballStemmer

    @lru_cache(maxsize=1 << 18)
    def stem(word: str) -> str:
        try:
            # A new stemmer each time, as the Arabic one carries state from word to word.
            return SnowballStemmer(SNOWBALL[language].lower()).stem(word) or word
        except IndexError:  # Some stemmers read past the start of a very short word.
            return word

    return stem
