"""Latent semantic analysis: documents as points, and whether they have any structure."""

import numpy as np
from scipy.sparse import csr_array

from summarizer.kernels.matrices import product, sublinear_tf, tally, tf_idf, unit_rows

_POWER_STEPS = 3  # the singular values of text fall slowly, so one is too few
# For the test of structure.
_MOST_NONZEROS, _MOST_TOKENS = 60_000, 4_000_000  # in its sample, to keep it quick
_FEWEST_ROWS = 12  # for singular values to mean anything
_DIRECTIONS = 16  # the leading singular values, whose squares are summed
_LEAST_LEAD = 1.05  # of the real words' main directions over those of the shuffled words


def randomized_svd(
    matrix: csr_array, size: int, random: np.random.Generator, threads: int = 1
) -> tuple[np.ndarray, np.ndarray]:
    """The rows' coordinates (rows, size) and the singular values (Halko et al., 2011)."""
    size = min(size, *matrix.shape)
    transposed = matrix.T.tocsr()
    image = random.standard_normal((matrix.shape[0], size), np.float32)
    for step in range(_POWER_STEPS + 1):
        basis = _orthonormal(image) if step else image
        image = product(matrix, product(transposed, basis, threads), threads)
    energies, rotation = np.linalg.eigh((basis.T @ image).astype(float))
    values = np.sqrt(energies[::-1].clip(1e-6 * energies[-1]))
    return image @ (rotation[:, ::-1] / values).astype(np.float32), values


def _orthonormal(matrix: np.ndarray) -> np.ndarray:
    energies, rotation = np.linalg.eigh((matrix.T @ matrix).astype(float))
    return matrix @ (rotation / np.sqrt(energies.clip(1e-7 * energies[-1]))).astype(np.float32)


def latent_points(
    counts: csr_array, size: int, random: np.random.Generator, threads: int = 1
) -> np.ndarray:
    """Unit vectors, less the first direction, which only says how typical a document is."""
    coordinates, _ = randomized_svd(tf_idf(counts), size, random, threads)
    return unit_rows(coordinates[:, 1:] if len(coordinates) > 20 else coordinates)


def has_structure(counts: csr_array, seed: int) -> bool:
    """Compare the main directions of a sample with those of the same words dealt out at random.

    `counts` are raw, of distinct rows in a random order. Of a few rows, it is only asked
    that two share a word.
    """
    if counts.shape[0] < _FEWEST_ROWS:
        return bool(np.bincount(counts.indices).max(initial=0) > 1)
    random = np.random.default_rng(seed)
    # Dealt at random, rows of a word or two come out as copies, which pass for structure.
    longer = counts[np.diff(counts.indptr) > 2]
    counts = longer if longer.shape[0] >= _FEWEST_ROWS else counts
    counts = counts[: max(100, np.searchsorted(counts.indptr, _MOST_NONZEROS))]
    kept = min(1.0, _MOST_TOKENS / float(counts.data.sum()))
    repeats = np.floor(kept * counts.data + random.random(counts.nnz)).astype(np.int64)
    tokens = np.repeat(counts.indices, repeats).astype(np.int32)
    offsets = np.append(0, np.cumsum(repeats))[counts.indptr]
    if not len(tokens):
        return True

    def strength(tokens: np.ndarray) -> float:
        dealt = tally(tokens, offsets, np.arange(counts.shape[1]), counts.shape[1])
        weights = tf_idf(sublinear_tf(dealt))
        values = randomized_svd(weights, _DIRECTIONS, random)[1]
        # The first direction is only the average document; a small sample has few real others.
        return float((values[1 : 2 + min(4, len(offsets) // 20)] ** 2).sum())

    return strength(tokens) > _LEAST_LEAD * strength(random.permutation(tokens))
