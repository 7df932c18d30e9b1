"""Taking out the words that belong to one document, so that topics are what documents share."""

import numpy as np
from scipy.sparse import csr_array

from summarizer.kernels.matrices import row_sums, run_edges, run_sums, values_at, with_data
from summarizer.kernels.storage import rows_of, run_shards, stacked

_OWN_ODDS = 1.5  # the prior odds that a word is the document's own
_OWN_PADDING = 5000  # words; a short document says little about what is its own


def shared_weights(counts: csr_array, documents: np.ndarray, p_w: np.ndarray) -> csr_array:
    """The part of each count that comes from the corpus, and not from its document's own words.

    A document's own distribution (Chemudugunta, Smyth and Steyvers, 2006) takes the company, person
    or country that it is about, which would otherwise become a topic. `documents` has each row's.
    """
    parts = (slice(ends[0], ends[-1]) for ends in run_shards(run_edges(documents), counts))
    return stacked(_shared(rows_of(counts, rows), documents[rows], p_w) for rows in parts)


def _shared(counts: csr_array, documents: np.ndarray, p_w: np.ndarray) -> csr_array:
    edges = run_edges(documents)
    own, places = run_sums(counts, edges), np.repeat(np.arange(len(edges) - 1), np.diff(edges))
    lengths = np.repeat(row_sums(own)[places], np.diff(counts.indptr))
    p_w_given_d = values_at(own, places, counts) / (lengths + _OWN_PADDING)
    shared = p_w[counts.indices]
    return with_data(counts, counts.data * shared / (shared + _OWN_ODDS * p_w_given_d))
