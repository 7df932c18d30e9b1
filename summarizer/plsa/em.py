"""Expectation-maximization for PLSA (Hazen, section 2.3), with optional priors."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from summarizer.plsa.expectation import expect, word_units
from summarizer.plsa.lanes import padded, padded_zeros
from summarizer.plsa.products import normalized, row_sums

__all__ = ["Mixtures", "Recipe", "fold_in", "normalized", "run_em"]


@dataclass(frozen=True)
class Recipe:
    """How EM runs. The defaults are plain maximum likelihood."""

    smoothing: float = 0.0
    """Words lent to the topics in the corpus's own proportions, as a share of the corpus."""
    home_words: float = 0.0
    home_share: float = 0.0
    """Words lent to a document's home topic: so many, plus this share of its length."""
    iterations: int = 500
    tolerance: float = 1e-5
    """EM ends when an iteration gains less log likelihood per word than this."""


class Mixtures:
    """Rows of counts with their P(z|d): the half of EM that stays with the documents."""

    def __init__(
        self, counts: csr_array, p_z: np.ndarray, homes: np.ndarray | None, recipe: Recipe
    ) -> None:
        """Start every row at `p_z`, or halfway from there to its home topic."""
        self._counts, self._homes, self._topics = counts, homes, len(p_z)
        lengths = row_sums(counts)
        self._lent = (recipe.home_words + recipe.home_share * lengths) * (lengths > 0)
        self._padded = padded_zeros(len(lengths), len(p_z))
        self.p_z_given_d = self._padded[:, : len(p_z)]
        self.p_z_given_d[:] = p_z if homes is None else p_z / 2
        if homes is not None:
            self.p_z_given_d[np.arange(len(homes)), homes] += 0.5

    def step(
        self, p_w_given_z: np.ndarray, units: np.ndarray | None, threads: int
    ) -> tuple[np.ndarray, float]:
        """Improve P(z|d); return n_wz in `units` and the log likelihood before the step."""
        return expect(self._counts, p_w_given_z, self._padded, units, threads, self._update)

    def _update(self, rows: slice, n_dz: np.ndarray) -> None:
        if self._homes is not None:
            n_dz[np.arange(len(n_dz)), self._homes[rows]] += self._lent[rows]
        mixtures = normalized(n_dz, 1)
        # Without a floor a weight decays into subnormal floats, which are very slow.
        np.maximum(mixtures, 1e-9, out=mixtures, where=mixtures > 0)
        self._padded[rows] = mixtures


Expect = Callable[[np.ndarray, np.ndarray], tuple[np.ndarray, float]]
Watch = Callable[[np.ndarray, tuple[float, ...]], bool | None]


def run_em(
    step: Expect, p_w_given_z: np.ndarray, word_totals: np.ndarray, recipe: Recipe, watch: Watch
) -> tuple[np.ndarray, tuple[float, ...], bool]:
    """Alternate `step` with the M-step for P(w|z) until it converges or `watch` returns True.

    Returns P(w|z), the log likelihood per word at each iteration, and whether it was stopped.
    """
    topics = p_w_given_z.shape[1]
    current, units = padded(p_w_given_z), word_units(word_totals)
    # The smoothing, in units; at least one, so that no probability is locked at zero.
    lent = (recipe.smoothing / topics * word_totals * units + 1).astype(np.float32)[:, None]
    likelihoods: tuple[float, ...] = ()
    stopped = False
    while len(likelihoods) < recipe.iterations and not stopped:
        n_wz, likelihood = step(current, units)
        likelihoods += (likelihood / float(word_totals.sum()),)
        np.add(n_wz, lent, out=current, dtype=np.float32, casting="unsafe")
        current /= units[:, None]
        current *= (1 / _column_sums(current) * (np.arange(current.shape[1]) < topics)).astype("f4")
        stopped = bool(watch(current[:, :topics], likelihoods))
        if len(likelihoods) > 2 and likelihoods[-1] - likelihoods[-2] < recipe.tolerance:
            break
    return current[:, :topics], likelihoods, stopped


def _column_sums(matrix: np.ndarray) -> np.ndarray:
    """By blocks, as one long float32 sum loses the rare words."""
    blocks = range(0, len(matrix), 1024)
    return np.sum([np.einsum("wz->z", matrix[at : at + 1024]) for at in blocks], 0, dtype=float)


def fold_in(
    counts: csr_array,
    p_w_given_z: np.ndarray,
    threads: int = 1,
    homes: np.ndarray | None = None,
    recipe: Recipe = Recipe(iterations=30),
) -> np.ndarray:
    """P(z|d) of new rows, with the topics held fixed."""
    topics = p_w_given_z.shape[1]
    mixtures, fixed = (
        Mixtures(counts, np.full(topics, 1 / topics), homes, recipe),
        padded(p_w_given_z),
    )
    for _ in range(recipe.iterations):
        mixtures.step(fixed, None, threads)
    return mixtures.p_z_given_d
