"""From sentences to passages: even pieces to start from, then runs of sentences on one topic."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from summarizer.corpus.corpus import Corpus
from summarizer.corpus.cuts import Sentences, batches, cut_sentences
from summarizer.corpus.languages.stems import stemmer
from summarizer.corpus.languages.stop_words import stop_words
from summarizer.kernels.matrices import group_sums, regrouped, run_edges, run_sums, sublinear_tf
from summarizer.kernels.storage import stacked, taken
from summarizer.kernels.threads import in_parallel
from summarizer.plsa.hmm import Chains
from summarizer.plsa.own_words import shared_weights
from summarizer.progress import Progress, Step

_PIECE_WORDS, _FEWEST_PIECES, _LEAST_PIECE_WORDS = 65, 4, 12  # stop words aside
LONG_ENOUGH = _FEWEST_PIECES * _LEAST_PIECE_WORDS
SWITCHES = {"passages": 0.03, "documents": 1e-7}
"""By unit, the probability of a change of topic at a sentence."""


@dataclass(frozen=True, eq=False)
class Segments:
    """Stretches that tile their documents."""

    spans: np.ndarray
    counts: csr_array
    """(segments, corpus words)"""
    topics: np.ndarray

    @classmethod
    def of(cls, sentences: Sentences, states: np.ndarray) -> "Segments":
        """Runs of sentences in one state."""
        edges = run_edges(sentences.spans[:, 0], states)
        spans = np.column_stack(
            [sentences.spans[edges[:-1], :2], sentences.spans[edges[1:] - 1, 2]]
        )
        return cls(spans, run_sums(sentences.counts, edges), states[edges[:-1]])

    @classmethod
    def joined(cls, parts: "Iterable[Segments]") -> "Segments":
        """In the order of the documents."""
        found = []

        def noting(part: Segments) -> csr_array:
            found.append((part.spans, part.topics))
            return part.counts

        counts = stacked(map(noting, parts))
        spans, topics = map(np.concatenate, zip(*found, strict=True))
        order = np.argsort(spans[:, 0], kind="stable")
        return cls(spans[order], taken(counts, order), topics[order])


def content_words(corpus: Corpus) -> np.ndarray:
    """For each word of the corpus, 0 if it is a stop word and 1 if not."""
    flags = np.ones(len(corpus.words) + 1, np.float32)
    flags[corpus.columns_of(stop_words(corpus.language))] = 0
    return flags[:-1]


def piece_numbers(sentences: Sentences, is_content: np.ndarray) -> np.ndarray:
    """For each sentence, which of its document's even pieces it is in."""
    sizes, edges = sentences.counts @ is_content + 0.01, run_edges(sentences.spans[:, 0])
    totals = np.add.reduceat(sizes, edges[:-1], dtype=float)
    few = np.minimum(_FEWEST_PIECES, totals / _LEAST_PIECE_WORDS)
    pieces = np.maximum(totals / _PIECE_WORDS, few).round().clip(1)
    owners = np.repeat(np.arange(len(totals)), np.diff(edges))
    middles = sizes.cumsum(dtype=float) - sizes / 2 - (totals.cumsum() - totals)[owners]
    return (middles * (pieces / totals)[owners]).astype(np.int64)


@dataclass(frozen=True, eq=False)
class Segmenter:
    """It works on stems, since a sentence has too few words to tell their forms apart."""

    corpus: Corpus
    words: list[str]
    unit: str
    p_w: np.ndarray | None = None
    """Of `words` in the training corpus, to take out each document's own words."""

    @cached_property
    def stems(self) -> np.ndarray:
        """The number of each word's stem."""
        stem, numbers = stemmer(self.corpus.language), dict[str, int]()
        return np.array([numbers.setdefault(stem(word), len(numbers)) for word in self.words])

    @cached_property
    def stem_names(self) -> list[str]:
        """Each stem's commonest word."""
        return [self.words[at] for at in np.unique(self.stems, return_index=True)[1]]

    @cached_property
    def _corpus_stems(self) -> np.ndarray:
        stems = np.full(len(self.corpus.words) + 1, -1, np.int32)
        stems[self.corpus.columns_of(self.words)] = self.stems
        return stems

    def by_stem(self, n_wz: np.ndarray) -> np.ndarray:
        return group_sums(n_wz, self.stems, len(self.stem_names))

    def chains(self, sentences: Sentences) -> Chains:
        weights = sublinear_tf(
            regrouped(sentences.counts, self._corpus_stems, len(self.stem_names))
        )
        documents = sentences.spans[:, 0]
        if self.p_w is not None:
            weights = shared_weights(weights, documents, self.by_stem(self.p_w))
        return Chains(
            weights, run_edges(documents), (SWITCHES[self.unit] * sentences.odds).clip(max=0.5)
        )

    def decode(
        self, rows: np.ndarray, n_wz: np.ndarray, threads: int, progress: Progress
    ) -> Iterator[Segments]:
        """The passages of these documents, under topics with these (stems, topics) counts."""
        n_w = np.einsum("wz->w", n_wz)

        def work(batch: np.ndarray) -> Segments:
            sentences = cut_sentences(self.corpus, batch)
            return Segments.of(sentences, self.chains(sentences).posteriors(n_wz, n_w).argmax(1))

        parts = batches(self.corpus, rows)
        for done, segments in enumerate(in_parallel(work, parts, min(threads, len(parts))), 1):
            yield segments
            progress(Step("Finding passages", done, len(parts)))
