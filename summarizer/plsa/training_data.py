"""The rows that topics are learned from: their weights, and samples of them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from summarizer.kernels.matrices import row_sums, sublinear_tf
from summarizer.kernels.pools import Pool
from summarizer.plsa.whitening import whitening

Weigh = Callable[[csr_array, float | None], csr_array]
"""From raw counts, and the `length_cap` of the corpus that they are part of, to what EM counts."""

_NONZEROS_A_ROW = 150_000  # for each so many, a shared word must be in one more row
_LONG_WORDS, _LONG_MEDIANS = 150, 1.5  # a row is long if it passes both


@dataclass(frozen=True, eq=False)
class TrainingData:
    counts: csr_array
    """(rows, words), raw."""
    embeddings: np.ndarray | None
    weigh: Weigh
    seed: int
    threads: int
    cluster: Pool | None

    @cached_property
    def weights(self) -> csr_array:
        return self.weigh(self.counts, None)

    @cached_property
    def order(self) -> np.ndarray:
        """The distinct rows. Any first part of them is a sample."""
        return shuffled_rows(self.counts, self.seed)

    @cached_property
    def whitened(self) -> np.ndarray | None:
        return None if self.embeddings is None else whitening(self.embeddings)(self.embeddings)

    def points(self, rows: np.ndarray) -> np.ndarray | None:
        return None if self.whitened is None else self.whitened[rows].astype(np.float32)


def raw_counts(counts: csr_array, cap: float | None = None) -> csr_array:
    return counts


def capped_sublinear_tf(counts: csr_array, cap: float | None = None) -> csr_array:
    """log₂(1 + n), with very long rows scaled down: each would get a topic to itself."""
    if not counts.nnz:
        return counts
    weights = sublinear_tf(counts)
    lengths = row_sums(weights)
    cap = cap or _cap(lengths)
    for row in np.flatnonzero(lengths > cap).tolist():
        weights.data[counts.indptr[row] : counts.indptr[row + 1]] *= cap / lengths[row]
    return weights


def length_cap(counts: csr_array) -> float:
    """The length, in sublinear tf, to which the longer of these rows are scaled down."""
    return _cap(row_sums(sublinear_tf(counts)))


def _cap(lengths: np.ndarray) -> float:
    return max(_LONG_WORDS, _LONG_MEDIANS * float(np.median(lengths[lengths > 0])))


def fingerprints(counts: csr_array, seed: int) -> np.ndarray:
    """A random number for each row, the same for rows with the same counts."""
    weights = np.random.default_rng(seed).standard_normal((2, counts.shape[1]), np.float32)
    sums = np.column_stack([counts @ each for each in weights]).astype(np.float32)
    # Two random sums of a row tell it apart; multiplying by an odd number scrambles them.
    return sums.view(np.uint64).ravel() * np.uint64(0x9E3779B97F4A7C15)


def shuffled_rows(counts: csr_array, seed: int, repeats: bool = False) -> np.ndarray:
    """The non-empty rows in a seeded order; without `repeats`, one for each distinct row.

    The order depends on what the rows hold, never on where they stand.
    """
    keys = fingerprints(counts, seed)
    filled = np.flatnonzero(np.diff(counts.indptr))
    if repeats:
        return filled[np.argsort(keys[filled])]
    return filled[np.unique(keys[filled], return_index=True)[1]]


def shared_words(counts: csr_array) -> csr_array:
    """Without the words of a single row, or a few in a large sample: they join no rows."""
    rows_with = np.bincount(counts.indices)
    fewest = min(2 + counts.nnz // _NONZEROS_A_ROW, 5, rows_with.max())
    return counts[:, np.flatnonzero(rows_with >= fewest)]
