"""Intervals and tests in which documents, and not words, are the sample.

`values` holds each document's part in one topic, from 0 to 1.
"""

import numpy as np
from scipy.sparse import csr_array

_Z = 1.96
_POOLED = 30  # documents: fewer do not tell how mixed they all are


def wilson(weights: csr_array, values: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each group's share and its 95% score interval. A row of `weights` adds up to 1, or is empty.

    Documents that are all of one topic or none of it vary the most; mixed ones tell more, and
    count for more. With few documents a group's variance is unsure, so it leans to that of all.
    """
    share, squares = (weights @ values).round(12).clip(0, 1), weights.power(2)
    concentration = squares.sum(1)
    variance = squares @ values**2 - 2 * share * (squares @ values) + share**2 * concentration
    documents = 1 / np.where(concentration > 0, concentration, 1)
    most = share * (1 - share) / documents
    seen = np.divide(variance.clip(0), most, out=np.ones_like(most), where=most > 1e-12)
    # The variance of a rare topic rests on the few documents that have it.
    telling = (documents - 1) * np.minimum(share, 1 - share)
    possible = values.mean() * (1 - values.mean())
    pooled = values.var() / possible if values.var() > 0 and len(values) >= _POOLED else 1
    size = documents / np.minimum((seen * telling + 2 * pooled) / (telling + 2), 1)
    middle = (share + _Z**2 / (2 * size)) / (1 + _Z**2 / size)
    reach = _Z * np.sqrt(share * (1 - share) / size + _Z**2 / (4 * size**2)) / (1 + _Z**2 / size)
    low, high = (middle - reach).clip(0, share), (middle + reach).clip(share, 1)
    return share, low, np.where(concentration > 0, high, 0)


def mean_interval(amounts: np.ndarray, values: np.ndarray) -> tuple[float, float, float]:
    """The mean of `amounts` weighted by `values`, with Student's 95% interval.

    One more document at the spread of all keeps the interval open where a few happen to agree.
    """
    from scipy.special import stdtrit

    weights = values / values.sum()
    mean, size = (weights * amounts).sum(), 1 / (weights**2).sum()  # `@` would wake BLAS threads
    variance = ((weights * (amounts - mean)) ** 2).sum() + amounts.var() / size**2
    reach = stdtrit(max(size - 1, 1), 0.975) * np.sqrt(variance)
    low, high = np.clip([mean - reach, mean + reach], amounts.min(), amounts.max())
    return float(np.clip(mean, low, high)), float(low), float(high)


class PermutationTests:
    """Whether values go with each row of `scores`, (tests, documents), more than when shuffled.

    The sum of products has exact moments under shuffling, and its tail is read from the Pearson
    type III curve that has the first three (Mielke, 1984): a normal curve marks far too many rare
    topics in small groups.
    """

    def __init__(self, scores: csr_array) -> None:
        self._scores, size = scores, max(scores.shape[1], 3)
        first, second, third = (scores.power(n).sum(1) for n in (1, 2, 3))
        self._second = (second - first**2 / size).clip(0) / (size - 1)
        third = third - 3 * first * second / size + 2 * first**3 / size**2
        self._third = third * size / ((size - 1) * (size - 2))

    def directions(self, values: np.ndarray, level: float) -> np.ndarray:
        """1 or -1 where the two-sided p-value is under `level`, and else 0."""
        from scipy.special import gammainc, gammaincc

        centred = values - values.mean()
        squares, total = centred**2, self._scores @ centred
        cubes = squares * centred
        spread = np.sqrt(self._second * squares.sum()).clip(1e-9)
        half_document = np.abs(cubes).sum() / (2 * squares.sum() + 1e-12)  # continuity correction
        z = (np.abs(total) - half_document) / spread
        skew = np.sign(total) * self._third * cubes.sum() / spread**3
        # The curve's short tail ends too soon, so it is taken to be no shorter than a mild one.
        shape = 4 / np.abs(skew.clip(-0.2)).clip(1e-2) ** 2
        above = gammaincc(shape, (shape + z * np.sqrt(shape)).clip(0))
        below = gammainc(shape, (shape - z * np.sqrt(shape)).clip(0))
        is_beyond = (2 * np.where(skew > 0, above, below) < level) & (z > 0)
        return np.where(is_beyond, np.sign(total), 0).astype(int)
