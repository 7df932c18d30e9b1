"""The knee of a curve, by Salvador and Chan's L-method."""

from collections.abc import Sequence

import numpy as np


def knee(counts: Sequence[int], likelihoods: Sequence[float]) -> int:
    """The last count on the first of the two straight lines that fit best (Hazen, section 2.5)."""
    x, y = np.asarray(counts, float), np.asarray(likelihoods, float)
    if len(x) < 4:
        return counts[(len(x) - 1) // 2]

    def weighted_error(part: slice) -> float:
        line = np.polynomial.Polynomial.fit(x[part], y[part], 1)
        return len(x[part]) * float(np.sqrt(np.mean((line(x[part]) - y[part]) ** 2)))

    cuts = range(2, len(x) - 1)
    best = min(cuts, key=lambda cut: weighted_error(slice(cut)) + weighted_error(slice(cut, None)))
    return counts[best - 1]
