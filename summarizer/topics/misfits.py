"""Which documents a model has no topic for."""

import numpy as np
from scipy.sparse import csr_array

from summarizer.corpus.languages.stop_words import stop_words
from summarizer.plsa.kmeans import one_hot
from summarizer.plsa.products import product, row_sums, with_data
from summarizer.plsa.sampling import shuffled_rows
from summarizer.topics.topic_map import TopicMap

_LEAST_GAIN = 0.2  # of the gain per word of a usual training document
_LEAST_KNOWN = 0.25


def misfits(placed: TopicMap, trained: TopicMap) -> np.ndarray:
    """True where few of a document's words are known, or where its best topic explains them
    hardly better than the training corpus as a whole does.
    """
    p_w_given_z = trained.model.p_w_given_z
    p_w = np.maximum(p_w_given_z @ trained.shares.astype(np.float32), 1e-30)
    # Half of any document is expected to be ordinary words.
    lifts = np.log((1 + p_w_given_z / p_w[:, None]) / 2)

    def gains(counts: csr_array) -> np.ndarray:
        damped = with_data(counts, np.log2(1 + counts.data))
        return product(damped, lifts).max(1) / np.maximum(row_sums(damped), 1e-9)

    known = trained.training_counts
    usual = np.median(gains(known[shuffled_rows(known, 0)[:2000]]))
    fitting = gains(placed.training_counts) >= _LEAST_GAIN * usual - 1e-4
    mostly_fitting = placed.by_document(one_hot(fitting.astype(int), 2))[:, 1] >= 0.5
    listed = stop_words(placed.corpus.language)
    content = np.array([word not in listed for word in placed.corpus.words], np.float32)
    unknown = row_sums(placed.counts) <= _LEAST_KNOWN * (placed.corpus.counts @ content)
    return unknown | ~mostly_fitting
