"""Which documents a model has no topic for.

It takes two tests. A short text is explained by some topic through luck, but lies far from that
topic's documents. A long one lies fairly near any broad topic, but none explains it.
With embeddings, a document whose vector is near a topic fits whatever its words.
"""

import numpy as np
from scipy.sparse import csr_array

from summarizer.corpus.languages.stop_words import stop_words
from summarizer.kernels.matrices import (
    column_sums,
    one_hot,
    product,
    row_sums,
    sublinear_tf,
    unit_rows,
    with_data,
)
from summarizer.memo import remembered
from summarizer.plsa.passes import among_topics
from summarizer.plsa.training_data import shuffled_rows
from summarizer.topics.fit import Fit
from summarizer.topics.topic_map import TopicMap

_SAMPLE_ROWS = 20_000  # of the training rows, which show what is usual
_LEAST_KNOWN = 0.25  # of a document's words, stop words aside
_LEAST_GAIN = 0.05  # of the gain per word of a usual training document
_FARTHEST = 0.02  # the share of training documents that would be too far if they were new
_SURELY_NEAR = 0.4  # a cosine that is enough, however alike the training documents are
_SHORTNESS_POWER = 0.2  # a text with few words cannot come as near


def misfits(topics: TopicMap) -> np.ndarray:
    """True for each document that is mostly unknown words, or mostly fails either test."""
    return _misfits(topics.fit, placed=topics, trained=topics.learned)


@remembered()
def _misfits(fit: Fit, *, placed: TopicMap, trained: TopicMap) -> np.ndarray:
    sample = shuffled_rows(trained.fit.rows.counts, 0)[:_SAMPLE_ROWS]

    def mostly(passes: np.ndarray) -> np.ndarray:
        """For each document, whether half of its text is in rows that pass."""
        return fit.rows.by_document(one_hot(passes.astype(int), 2))[:, 1] >= 0.5

    fits = mostly(_explained(placed, trained, sample) & _near(placed, trained, sample))
    content_words = placed.corpus.counts @ _content(placed)
    fits &= row_sums(fit.rows.document_counts) > _LEAST_KNOWN * content_words
    if trained.model.embeddings is not None and placed.model.embeddings is not None:
        fits |= mostly(among_topics(trained.model, placed.model.embeddings)[2])
    return ~fits


def _explained(placed: TopicMap, trained: TopicMap, sample: np.ndarray) -> np.ndarray:
    """Whether some topic predicts a row's words better than the training corpus as a whole does."""
    p_w_given_z = trained.model.p_w_given_z
    p_w = np.maximum(p_w_given_z @ trained.fit.shares.astype(np.float32), 1e-30)
    # Half of any document is expected to be ordinary words.
    lifts = np.log((1 + p_w_given_z / p_w[:, None]) / 2)

    def gains(counts: csr_array) -> np.ndarray:
        weights = sublinear_tf(counts)
        return product(weights, lifts).max(1) / np.maximum(row_sums(weights), 1e-9)

    usual = np.median(gains(trained.fit.rows.counts[sample]))
    return gains(placed.fit.rows.counts) >= min(usual, _LEAST_GAIN * usual) - 1e-4


def _near(placed: TopicMap, trained: TopicMap, sample: np.ndarray) -> np.ndarray:
    """Whether a row's tf-idf cosine to some topic's rows is one that a training row could have."""
    every_word = trained.fit.rows.full_counts
    # The last is for words that training never saw.
    idf = np.log((2 + every_word.shape[0]) / (1 + np.append(column_sums(every_word, cap=1), 0)))

    def idf_of(words: list[str]) -> np.ndarray:
        return idf[[trained.corpus.columns.get(word, -1) for word in words]].astype(np.float32)

    def vectors(topics: TopicMap, whole: csr_array, counts: csr_array) -> csr_array:
        """Over the model's words, but scaled as if the other words were there too."""
        weights = idf_of(topics.corpus.words) * _content(topics)
        lengths = np.sqrt(_squared(sublinear_tf(whole)) @ weights**2 + 1e-9)
        data = sublinear_tf(counts).data * idf_of(trained.model.words)[counts.indices]
        return with_data(counts, data / np.repeat(lengths, np.diff(counts.indptr)))

    def allowance(whole: csr_array) -> np.ndarray:
        return np.clip(np.diff(whole.indptr) / usual_size, 1e-9, 1) ** _SHORTNESS_POWER

    old_whole = every_word[sample]
    usual_size = np.median(np.diff(old_whole.indptr))
    old = vectors(trained, old_whole, trained.fit.rows.counts[sample])
    members = one_hot(trained.model.p_z_given_d[sample].argmax(1), len(trained.cards))
    sums = product(old.T.tocsr(), members)
    nearest = left_out_cosines(old, members, sums).max(1)
    least = np.quantile(nearest / allowance(old_whole), _FARTHEST)

    whole = placed.fit.rows.full_counts
    cosines = product(vectors(placed, whole, placed.fit.rows.counts), unit_rows(sums.T).T)
    return cosines.max(1) >= min(least, _SURELY_NEAR) * allowance(whole) - 1e-4


def left_out_cosines(vectors: csr_array, members: np.ndarray, sums: np.ndarray) -> np.ndarray:
    """Each row's cosine to each topic's sum of rows, with the row taken out of its own topic."""
    dots, own = product(vectors, sums), row_sums(_squared(vectors))[:, None] * members
    squares = (sums**2).sum(0) - 2 * dots * members + own
    return (dots - own) / np.sqrt(np.maximum(squares, 1e-4))


def _squared(matrix: csr_array) -> csr_array:
    return with_data(matrix, matrix.data**2)


def _content(topics: TopicMap) -> np.ndarray:
    """For each word of the corpus, 1 if it could tell topics apart and 0 if not."""
    listed = stop_words(topics.corpus.language).union(topics.settings.stop_words)
    used = set(topics.model.words)
    return np.array(
        [word in used or not (word in listed or word.isdigit()) for word in topics.corpus.words],
        np.float32,
    )
