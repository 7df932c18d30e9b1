"""Which documents a model has no topic for."""

import numpy as np

from summarizer.corpus.languages.stop_words import stop_words
from summarizer.plsa.products import product, row_sums, with_data
from summarizer.topics.topic_map import TopicMap

_LEAST_GAIN = 0.05  # log likelihood per word
_LEAST_KNOWN = 0.25


def misfits(topics: TopicMap, p_z: np.ndarray) -> np.ndarray:
    """True where few of a document's words are known, or no topic explains them better than the
    training corpus as a whole does. `p_z` is that corpus's shares.
    """
    corpus, p_w_given_z = topics.corpus, topics.model.p_w_given_z
    listed = stop_words(corpus.language)
    content = np.array([word not in listed for word in corpus.words], np.float32)
    known = with_data(topics.counts, np.log2(1 + topics.counts.data))
    # Half of any document is expected to be ordinary words.
    lifts = p_w_given_z / np.maximum(p_w_given_z @ p_z, 1e-30).astype(np.float32)[:, None]
    gains = product(known, np.log((1 + lifts) / 2)).max(1)
    few = row_sums(topics.counts) < _LEAST_KNOWN * (corpus.counts @ content)
    return few | (gains <= _LEAST_GAIN * row_sums(known))
