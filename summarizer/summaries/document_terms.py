"""Which terms each document and sentence of a batch holds, and their statistical measures."""

import numpy as np
from scipy.sparse import csr_array

from summarizer.corpus.languages.stop_words import stop_words
from summarizer.corpus.languages.words import split_words
from summarizer.settings import Settings
from summarizer.summaries import measures
from summarizer.summaries.background import Background
from summarizer.summaries.batch import SentenceBatch, sums
from summarizer.summaries.term_kinds import count_terms

_BLOCK = 1 << 14  # entries
_PADDING = 5  # words added to a sentence, or a scrap with one good term would be the densest


class DocumentTerms:
    """The non-zero entries of a batch's document-term matrix, ordered by document.

    An array "by entry" has a value for each (document, term) pair.
    """

    def __init__(self, batch: SentenceBatch, background: Background, settings: Settings) -> None:
        self.batch, self.background = batch, background
        banned = {word for entry in settings.stop_words for word in split_words(entry)}
        ignored = stop_words(batch.language) | banned
        self.by_sentence = count_terms(batch.tokens, settings.terms, ignored)
        counts = self.by_sentence.counts
        sentences = np.repeat(np.arange(len(batch)), np.diff(counts.indptr))
        keys = batch.documents[sentences] * len(self.by_sentence.names) + counts.indices
        _, first, entries = np.unique(keys, return_index=True, return_inverse=True)
        self.matrix = csr_array((counts.data, entries, counts.indptr), (len(batch), len(first)))
        """(sentences, entries) counts."""
        self.first_sentences = sentences[first]
        self.documents = batch.documents[self.first_sentences]
        self.offsets = np.searchsorted(self.documents, np.arange(len(batch.rows) + 1))
        self.term_ids = counts.indices[first]
        """Each entry's term, in `by_sentence.names`."""
        self.columns = background.find(self.by_sentence.names)[self.term_ids]
        """Each entry's term in the background, or -1."""
        self.counts = np.bincount(entries, counts.data, len(first))
        """n(t, d)"""

    def measure(self, name: str) -> np.ndarray:
        """s(t) of each entry, by Kong and Lee's equation 3, 5 or 7."""
        if name == "significance":
            return self.counts * self.background.inverse_frequencies[self.columns]
        if name == "entropy":
            return measures.entropy_score(self.counts, self.background.entropies[self.columns])
        p_z_given_t, values = self.background.p_z_given_t, np.zeros(len(self.columns))
        layout = self.counts.astype(np.float32), self.columns % len(p_z_given_t), self.offsets
        counts = csr_array(layout, (len(self.batch.rows), len(p_z_given_t)))
        p_z_given_d = measures.topics_of_documents(counts, p_z_given_t)
        for start in range(0, len(values), _BLOCK):
            block = slice(start, start + _BLOCK)
            values[block] = measures.topic_significance(
                self.background.significances[self.columns[block]],
                p_z_given_d[self.documents[block]],
            )
        return values

    def document_means(self, values: np.ndarray) -> np.ndarray:
        """For each entry, the mean of `values` over its document's entries."""
        return (sums(values, self.offsets) / np.maximum(np.diff(self.offsets), 1))[self.documents]

    def first_sums(self, values: np.ndarray) -> np.ndarray:
        """For each sentence, the sum of `values` over the entries that it is first to mention."""
        return np.bincount(self.first_sentences, values, len(self.batch))


class WeightedTerms:
    """Terms with a weight for each entry. Its other arrays have a value for each sentence."""

    def __init__(self, terms: DocumentTerms, weights: np.ndarray) -> None:
        self.terms, self.weights = terms, weights
        self.sums = sums(weights[terms.matrix.indices], terms.matrix.indptr)
        """The weight of the sentence's distinct terms."""
        padded = terms.batch.word_counts + _PADDING
        self.density_scale = 1 / (
            padded * terms.batch.document_means(self.sums / padded).clip(1e-9)
        )
        """The factor that turns a sum of weights into weight per word, over the document's mean."""
        self.density = self.sums * self.density_scale

    @property
    def relative_sums(self) -> np.ndarray:
        return self.sums / self.terms.batch.document_means(self.sums).clip(1e-9)

    @property
    def variety(self) -> np.ndarray:
        """The density of weights that are divided by the root of the term's count."""
        return WeightedTerms(self.terms, self.weights / np.sqrt(self.terms.counts)).density
