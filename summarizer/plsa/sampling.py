"""Samples of rows that depend on what the rows hold, never on their order."""

import numpy as np
from scipy.sparse import csr_array

_MANY_ROWS = 5000


def shuffled_rows(counts: csr_array, seed: int, repeats: bool = False) -> np.ndarray:
    """The non-empty rows in a seeded order; without `repeats`, one for each distinct row."""
    weights = np.random.default_rng(seed).standard_normal((2, counts.shape[1]), np.float32)
    sums = np.column_stack([counts @ each for each in weights]).astype(np.float32)
    # Two random sums of a row are its fingerprint; multiplying by an odd number scrambles it.
    keys = sums.view(np.uint64).ravel() * np.uint64(0x9E3779B97F4A7C15)
    filled = np.flatnonzero(np.diff(counts.indptr))
    if repeats:
        return filled[np.argsort(keys[filled])]
    return filled[np.unique(keys[filled], return_index=True)[1]]


def shared_words(counts: csr_array) -> csr_array:
    """Without the words of a single row (or two of thousands), which bring no rows together."""
    holders = np.bincount(counts.indices)
    fewest = min(2 if counts.shape[0] < _MANY_ROWS else 3, holders.max())
    return counts[:, np.flatnonzero(holders >= fewest)]
