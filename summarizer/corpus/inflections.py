"""Counting a word's forms together, which short texts need: they share few words as it is."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from summarizer.corpus.corpus import Corpus
from summarizer.corpus.languages.names import SNOWBALL
from summarizer.corpus.languages.stems import stemmer
from summarizer.corpus.languages.stop_words import stop_words, vague_words
from summarizer.corpus.languages.words import split_words
from summarizer.kernels.matrices import column_sums, regrouped

_SHORT_WORDS = 50  # in the median document. Longer ones gain nothing, and lose distinctions


def stem_language(corpus: Corpus) -> str | None:
    """The language by whose stems to count this corpus; None to keep its forms apart."""
    is_short = corpus.texts.offsets[-1] > 0 and np.median(corpus.lengths) <= _SHORT_WORDS
    return corpus.language if is_short and corpus.languages.code in SNOWBALL else None


def commonest_forms(corpus: Corpus, language: str, unwanted: Sequence[str]) -> list[str]:
    """One word for each stem, but none for the stems of the `unwanted`."""
    stem, words = stemmer(language), sorted(corpus.words)
    totals = column_sums(corpus.counts)[corpus.columns_of(words)]
    words = [words[place] for place in np.argsort(-totals, kind="stable")[::-1].tolist()]
    forms = dict(zip(_stems(words, language), words, strict=True))
    for entry in unwanted:
        for word in split_words(entry):
            forms.pop(stem(word), None)
    return list(forms.values())


def folded(counts: csr_array, words: list[str], onto: list[str], language: str) -> csr_array:
    """From counts of `words` to counts of the words `onto`, each with its other forms."""
    places = {stem: place for place, stem in enumerate(_stems(onto, language))}
    columns = np.array([places.get(stem, -1) for stem in _stems(words, language)], np.int32)
    return regrouped(counts, columns, len(onto))


def _stems(words: list[str], language: str) -> list[str]:
    """A stop word stands apart, or "willing" would be counted with "will"."""
    stem, listed = stemmer(language), stop_words(language) | vague_words(language)
    return [f" {word}" if word in listed else stem(word) for word in words]
