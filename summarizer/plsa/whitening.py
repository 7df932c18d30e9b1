"""Putting any model's embeddings on one scale, so that one set of weights suits them all."""

from collections.abc import Callable

import numpy as np

from summarizer.kernels.matrices import unit_rows

_SAMPLE_ROWS = 2000  # all their pairs are compared
_NEIGHBOURS = 10
_SHRINKAGE = 2.0  # mean variances added to each, so that no faint direction is blown up
_BLOCK = 1 << 14  # rows


def embedding_weight(embeddings: np.ndarray) -> float:
    """How much the vectors count against the words: their length."""
    return max(1, round(np.sqrt(np.einsum("dk,dk->d", embeddings, embeddings).max())))


def whitening(known: np.ndarray) -> Callable[[np.ndarray], np.ndarray]:
    """A map to vectors that are centred on the mean of `known`, and as long as those are.

    It also damps the directions in which near neighbours differ, since those carry wording more
    than subject: within-class covariance normalization (Hatch, Kajarekar and Stolcke, 2006), with
    neighbours for classes.
    """
    # A hash of each vector picks a sample of distinct ones, whatever the order of the rows.
    factors = np.random.default_rng(0).integers(1 << 32, size=known.shape[1], dtype=np.uint32)
    keys = np.einsum("dk,k->d", known.astype(np.float16, copy=False).view(np.uint16), factors)
    sample = known[np.unique(keys, return_index=True)[1][:_SAMPLE_ROWS]].astype(np.float32)
    weight, mean = embedding_weight(sample), unit_rows(sample).mean(0)
    sample = unit_rows(unit_rows(sample) - mean)
    count = min(_NEIGHBOURS, len(sample) // 10)
    nearest = np.argpartition(-sample @ sample.T, count)[:, : count + 1]  # with the row itself
    differences = (sample[:, None] - sample[nearest]).reshape(-1, len(mean))
    variances, directions = np.linalg.eigh(differences.T @ differences)
    projection = directions / np.sqrt(variances + _SHRINKAGE * variances.mean() + 1e-6)

    def whiten(vectors: np.ndarray) -> np.ndarray:
        whitened = np.empty(vectors.shape, np.float16)
        for at in range(0, len(vectors), _BLOCK):
            centred = unit_rows(vectors[at : at + _BLOCK].astype(np.float32)) - mean
            whitened[at : at + _BLOCK] = weight * unit_rows(centred @ projection)
        return whitened

    return whiten
