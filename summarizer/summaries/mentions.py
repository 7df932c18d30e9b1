"""Which terms each document and sentence of a sheet holds, and their statistical measures."""

from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from summarizer.corpus.languages.stop_words import stop_words
from summarizer.corpus.languages.words import split_words
from summarizer.settings import Settings
from summarizer.summaries import measures
from summarizer.summaries.background import Background
from summarizer.summaries.sheet import Sheet, sums
from summarizer.summaries.terms import count_terms

_BLOCK = 1 << 14


class Mentions:
    """An entry is one term in one document. Entries run document by document."""

    def __init__(self, sheet: Sheet, background: Background, settings: Settings) -> None:
        self.sheet, self.background = sheet, background
        banned = {word for entry in settings.stop_words for word in split_words(entry)}
        ignored = stop_words(sheet.language) | banned
        self.terms = count_terms(sheet.tokens, settings.terms, ignored)
        counts = self.terms.counts
        self.sentences = np.repeat(np.arange(len(sheet)), np.diff(counts.indptr))
        """The sentence of each of `matrix`'s values."""
        keys = sheet.documents[self.sentences] * len(self.terms.names) + counts.indices
        self.order = np.argsort(keys, kind="stable")
        """`matrix`'s values by entry, and within an entry in reading order."""
        self.opens = np.diff(keys[self.order], prepend=-1) != 0
        """Along `order`, whether this is the entry's first mention."""
        entries = np.empty(len(keys), np.int32)
        entries[self.order] = self.opens.cumsum() - 1
        first = self.order[self.opens]
        self.matrix = csr_array((counts.data, entries, counts.indptr), (len(sheet), len(first)))
        """(sentences, entries) counts."""
        self.first_sentences = self.sentences[first]
        self.documents = sheet.documents[self.first_sentences]
        self.edges = np.searchsorted(self.documents, np.arange(len(sheet.rows) + 1))
        self.places = counts.indices[first]
        """Each entry's term, in `terms.names`."""
        self.columns = background.find(self.terms.names)[self.places]
        self.counts = np.bincount(entries, counts.data, len(first))
        """n(t, d)"""

    def measure(self, name: str) -> np.ndarray:
        """s(t) of each entry, by Kong and Lee's equation 3, 5 or 7."""
        if name == "significance":
            return self.counts * self.background.rarities[self.columns]
        if name == "entropy":
            return measures.entropy_score(self.counts, self.background.entropies[self.columns])
        return self.under_mixture(self.background.significances)

    @cached_property
    def p_z_given_d(self) -> np.ndarray:
        p_z_given_t = self.background.p_z_given_t
        layout = self.counts.astype(np.float32), self.columns % len(p_z_given_t), self.edges
        counts = csr_array(layout, (len(self.sheet.rows), len(p_z_given_t)))
        return measures.topics_of_documents(counts, p_z_given_t)

    def under_mixture(self, by_topic: np.ndarray) -> np.ndarray:
        """For each entry, its term's row of `by_topic` weighted by its document's topics."""
        values = np.zeros(len(self.columns))
        for start in range(0, len(values), _BLOCK):
            block = slice(start, start + _BLOCK)
            values[block] = measures.topic_significance(
                by_topic[self.columns[block]], self.p_z_given_d[self.documents[block]]
            )
        return values

    def means(self, values: np.ndarray) -> np.ndarray:
        """For each entry, the mean of `values` over its document's entries."""
        return (sums(values, self.edges) / np.maximum(np.diff(self.edges), 1))[self.documents]

    def held(self, values: np.ndarray) -> np.ndarray:
        """For each sentence, the sum of `values` over its distinct entries."""
        return sums(values[self.matrix.indices], self.matrix.indptr)
