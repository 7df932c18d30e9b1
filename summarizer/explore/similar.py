"""More like this."""

from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_array

from summarizer.corpus.corpus import Corpus
from summarizer.kernels.matrices import column_sums, with_data
from summarizer.kernels.storage import rows_of, shards
from summarizer.memo import remembered
from summarizer.topics.signatures import best_first
from summarizer.topics.topic_map import TopicMap

_TOPIC_PART = 0.25  # of the similarity comes from the mixtures, and the rest from tf-idf


def similar_documents(topics: TopicMap, row: int, limit: int) -> list[tuple[int, float]]:
    """Mostly the cosine of tf-idf, which finds the same story; partly that of the topics."""
    corpus = topics.corpus
    idf, norms = _weighting(corpus)
    own = corpus.counts[[row]]
    wanted = np.zeros(len(idf), np.float32)
    wanted[own.indices] = np.log1p(own.data) * idf[own.indices] ** 2
    shared = np.concatenate([block @ wanted for block in _sublinear(corpus)])
    by_words = shared / np.maximum(norms * norms[row], 1e-30)

    mixtures = topics.mixtures
    lengths = np.sqrt(np.einsum("dz,dz->d", mixtures, mixtures))
    by_topics = mixtures @ mixtures[row] / np.maximum(lengths * lengths[row], 1e-30)

    scores = np.minimum((1 - _TOPIC_PART) * by_words + _TOPIC_PART * by_topics, 1)
    scores[row] = 0
    best = best_first(scores, max(0, limit)).tolist()
    return [(other, float(scores[other])) for other in best if scores[other] > 1e-6]


@remembered()
def _weighting(corpus: Corpus) -> tuple[np.ndarray, np.ndarray]:
    """Each word's inverse document frequency, and each document's tf-idf length."""
    holding = column_sums(corpus.counts, cap=1)
    idf = np.log((len(corpus) + 1) / np.maximum(holding, 1)).astype(np.float32)
    squares = [with_data(block, block.data**2) @ idf**2 for block in _sublinear(corpus)]
    return idf, np.sqrt(np.concatenate(squares))


def _sublinear(corpus: Corpus) -> Iterator[csr_array]:
    """log(1 + count), some rows at a time, so that the counts are never held twice."""
    for rows in shards(corpus.counts):
        block = rows_of(corpus.counts, rows)
        yield with_data(block, np.log1p(block.data))
