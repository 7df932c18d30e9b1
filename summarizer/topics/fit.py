"""A model over a corpus. Edits that leave these alone share them, and so share their caches."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from summarizer.corpus.corpus import Corpus
from summarizer.corpus.inflections import folded
from summarizer.corpus.passages import cut, passage_counts, positions, whole_spans
from summarizer.kernels.matrices import column_sums, distinct, normalized, run_edges
from summarizer.kernels.storage import by_shards, shards, stacked, taken
from summarizer.memo import Memo, without_caches
from summarizer.plsa.methods import Method
from summarizer.plsa.model import Model
from summarizer.plsa.own_words import shared_weights
from summarizer.topics.ranking import Tally, matching_labels, purities, shares
from summarizer.topics.signatures import best_first, word_scores


def heaviest(mixtures: np.ndarray) -> np.ndarray:
    """Each row's heaviest column, or -1 for a row with no mixture."""
    columns = by_shards(lambda shard: shard.argmax(1), mixtures)
    return np.where(mixtures[np.arange(len(columns)), columns] > 0, columns, -1)


def word_rates(corpus: Corpus, words: list[str]) -> np.ndarray:
    """P(w) among these words."""
    totals = np.append(column_sums(corpus.counts), 0)[corpus.columns_of(words)]
    return ((totals + 1e-9) / (totals + 1e-9).sum()).astype(np.float32)


@dataclass(frozen=True, eq=False, repr=False)
class Rows:
    """A model's rows, which are passages, counted over the model's words."""

    corpus: Corpus
    words: list[str]
    passages: np.ndarray | None = None
    """(rows, 3): document, start and end, in order. None if each document is one passage."""
    unit: str = "documents"
    """What the topics were learned from."""
    p_w: np.ndarray | None = None
    """The training corpus's `word_rates`, if each document's own words are to count for less."""
    known_counts: csr_array | None = field(default=None, compare=False)
    """`full_counts`, if they are at hand."""
    stems: str | None = None
    """The language whose stemmer counts each word's other forms with it, if they are."""

    __reduce__ = without_caches

    @cached_property
    def spans(self) -> np.ndarray:
        whole = np.arange(len(self.corpus))
        return whole_spans(self.corpus, whole) if self.passages is None else self.passages

    @cached_property
    def full_counts(self) -> csr_array:
        """(rows, the corpus's words)"""
        if self.passages is None:
            return self.corpus.counts
        known = self.known_counts
        return passage_counts(self.corpus, self.passages) if known is None else known

    @cached_property
    def counts(self) -> csr_array:
        """(rows, words), as topics are learned from them."""
        if self.stems:
            return folded(self.full_counts, self.corpus.words, self.words, self.stems)
        counts = self.corpus.counts_of(self.words, self.full_counts)
        counts = self.corpus.languages.without_stop_words(counts, self.words, self.passages)
        return counts if self.p_w is None else shared_weights(counts, self.spans[:, 0], self.p_w)

    @property
    def document_counts(self) -> csr_array:
        return self.counts if self.passages is None else self.corpus.counts_of(self.words)

    def keeping(self, places: list[int]) -> "Rows":
        """With only these of the words."""
        p_w = None if self.p_w is None else self.p_w[places] / self.p_w[places].sum()
        words = [self.words[place] for place in places]
        return replace(self, words=words, p_w=p_w, known_counts=self.full_counts)

    def at(self, documents: np.ndarray, offsets: np.ndarray | int) -> np.ndarray:
        """The row at each of these places in the text; -1 in a document that has none."""
        owners, starts, _ = self.spans.T
        rows = positions(owners, starts).searchsorted(positions(documents, offsets), "right") - 1
        return np.where(owners[rows] == documents, rows, -1)

    def by_document(self, weights: np.ndarray) -> np.ndarray:
        """From a distribution for each row to one for each document, weighted by length."""
        if self.passages is None:
            return weights
        owners, sizes = self.passages[:, 0].copy(), np.diff(self.passages[:, 1:])[:, 0]

        def mixed(documents: slice) -> np.ndarray:
            edges = owners.searchsorted(np.arange(documents.start, documents.stop + 1))
            rows, size = slice(edges[0], edges[-1]), edges[-1] - edges[0]
            parts = sizes[rows].astype(np.float32), np.arange(size), edges - edges[0]
            return normalized(csr_array(parts, (len(edges) - 1, size)) @ weights[rows], 1)

        return stacked(map(mixed, shards(self.corpus.lengths, len(shards(weights)))))


@dataclass(frozen=True, eq=False, repr=False)
class Fit:
    rows: Rows
    model: Model
    method: Method
    memo: Memo = field(default_factory=dict, init=False)

    __reduce__ = without_caches

    def with_columns(self, columns: Iterable[int]) -> "Fit":
        """With copies of these columns, to be filled in at once. One past the last is empty."""
        chosen, model = np.fromiter(columns, int), self.model

        def copy(shard: np.ndarray) -> np.ndarray:
            part = shard.take(chosen, 1, mode="clip")
            part[:, chosen >= shard.shape[1]] = 0
            return part

        words, rows = by_shards(copy, model.p_w_given_z), by_shards(copy, model.p_z_given_d)
        return self.with_model(p_w_given_z=words, p_z_given_d=rows)

    def cut_at(self, places: np.ndarray) -> "Fit":
        """With an edge between the rows wherever one of these spans starts or ends."""
        spans, model = self.rows.spans, self.model
        edges = np.unique(np.concatenate([places[:, :2], places[:, ::2]]), axis=0)
        parts, _ = cut(np.column_stack([spans, np.arange(len(spans))]), edges)
        if len(parents := parts[:, 3]) == len(spans):
            return self
        mixtures = taken(model.p_z_given_d, parents)
        model = replace(model, p_z_given_d=mixtures, embeddings=self.points(parents))
        rows = replace(self.rows, passages=parts[:, :3].copy(), known_counts=None)
        return Fit(rows, model, self.method)

    def with_model(self, **fields: Any) -> "Fit":
        return replace(self, model=replace(self.model, **fields))

    def columns_at(self, spans: np.ndarray) -> np.ndarray:
        """The heaviest column of the row at the middle of each span, or -1."""
        rows = self.rows.at(spans[:, 0], (spans[:, 1] + spans[:, 2]) // 2)
        return np.where(rows >= 0, self.row_columns[rows], -1)

    def best_words(self, column: int, most: int) -> list[str]:
        """By weighted mutual information, whatever ranking is shown."""
        scores = word_scores(self.model.p_w_given_z, self.shares, "information", [column])[:, 0]
        return [self.model.words[place] for place in best_first(scores, most)]

    def points(self, rows: np.ndarray) -> np.ndarray | None:
        """The embeddings of these rows, if there are any."""
        return None if self.model.embeddings is None else self.model.embeddings[rows]

    @property
    def document_points(self) -> np.ndarray | None:
        """A document's passages all have its vector."""
        return self.points(self.rows.at(np.arange(len(self.rows.corpus)), 0))

    @cached_property
    def mixtures(self) -> np.ndarray:
        """P(z|d), (documents, columns); all zero for a document with no usable word."""
        return self.rows.by_document(self.model.p_z_given_d)

    @cached_property
    def row_columns(self) -> np.ndarray:
        return heaviest(self.model.p_z_given_d)

    @cached_property
    def main_columns(self) -> np.ndarray:
        return self.row_columns if self.rows.passages is None else heaviest(self.mixtures)

    @cached_property
    def runs(self) -> np.ndarray:
        """(runs, 4): the passages as people see them, with neighbours on one topic joined.

        Each has its document, start, end and column, which is -1 for no topic.
        """
        spans, columns = self.rows.spans, self.row_columns
        edges = run_edges(spans[:, 0], columns)
        firsts = edges[:-1]
        return np.column_stack([spans[firsts, :2], spans[edges[1:] - 1, 2], columns[firsts]])

    @cached_property
    def shares(self) -> np.ndarray:
        """P(z) by column."""
        lengths = self.rows.corpus.lengths
        if lengths.any():
            cap = np.quantile(lengths[lengths > 0], self.method.length_quantile, method="higher")
            lengths = np.minimum(lengths, cap)
        return shares(self.mixtures, lengths)

    @cached_property
    def tallies(self) -> list[Tally]:
        """By column."""
        width, (owners, _, _, columns) = len(self.shares), self.runs[self.runs[:, 3] >= 0].T
        main_columns = self.main_columns[self.main_columns >= 0]
        once_a_document = distinct(owners * width + columns) % width
        sizes, passages, documents = (
            np.bincount(each, minlength=width).tolist()
            for each in (main_columns, columns, once_a_document)
        )
        purity = purities(self.model.p_z_given_d).tolist()
        labels = matching_labels(self.rows.corpus.labels or [], self.mixtures)
        figures = zip(self.shares.tolist(), purity, sizes, passages, documents, strict=True)
        return [Tally(*each, *label or ()) for each, label in zip(figures, labels, strict=True)]

    @cached_property
    def profiles(self) -> csr_array:
        """(words, columns): how far each topic uses a word more than the corpus does."""
        p_z = self.shares.astype(np.float32)

        def excess(p_w_given_z: np.ndarray) -> csr_array:
            common = np.sqrt(np.einsum("wz,z->w", p_w_given_z, p_z))[:, None]
            return csr_array((np.sqrt(p_w_given_z) - common).clip(0))

        return by_shards(excess, self.model.p_w_given_z)
