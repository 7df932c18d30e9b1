"""Expectation-maximization for PLSA, and fold-in."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from summarizer.plsa.expectation import expect, word_units
from summarizer.plsa.lanes import padded


@dataclass(frozen=True)
class Factors:
    """The two matrices of PLSA. A row with no counts has an all-zero mixture."""

    p_w_given_z: np.ndarray
    """(words, topics)"""
    p_z_given_d: np.ndarray
    """(rows, topics)"""
    likelihoods: tuple[float, ...] = ()
    """Log likelihood per word at each iteration."""
    stopped: bool = False


def normalized(matrix: np.ndarray, axis: int) -> np.ndarray:
    """Scale to sums of one along `axis`; what sums to zero stays zero."""
    return matrix / np.maximum(matrix.sum(axis, keepdims=True), 1e-30)


def run_em(
    counts: csr_array,
    start: Factors,
    threads: int = 1,
    watch: Callable[[Factors], bool | None] = lambda factors: False,
    iterations: int = 200,
    tolerance: float = 1e-4,
    learn: bool = True,
) -> Factors:
    topics = start.p_w_given_z.shape[1]
    p_w_given_z, p_z_given_d = padded(start.p_w_given_z), padded(start.p_z_given_d)
    totals = counts.sum(0)
    units = word_units(totals) if learn else None
    likelihoods: list[float] = []

    def update(rows: slice, n_dz: np.ndarray) -> None:
        n_dz[:, :topics] += 1e-9 * n_dz.sum(1, keepdims=True)
        p_z_given_d[rows] = normalized(n_dz, 1)

    stopped = False
    for _ in range(iterations):
        n_wz, likelihood = expect(counts, p_w_given_z, p_z_given_d, units, threads, update)
        likelihoods.append(likelihood / max(float(totals.sum()), 1e-30))
        if units is not None:
            expected = (n_wz[:, :topics].astype(np.float32) + 1) / units[:, None]
            p_w_given_z[:, :topics] = normalized(expected, 0)
        now = Factors(p_w_given_z[:, :topics], p_z_given_d[:, :topics], tuple(likelihoods))
        stopped = bool(watch(now))
        if stopped or (len(likelihoods) > 2 and likelihoods[-1] - likelihoods[-2] < tolerance):
            break
    return Factors(now.p_w_given_z, now.p_z_given_d, now.likelihoods, stopped)


def fold_in(counts: csr_array, p_w_given_z: np.ndarray, threads: int = 1) -> np.ndarray:
    """P(z|d) of new rows, with the topics held fixed."""
    topics = p_w_given_z.shape[1]
    even = np.full((counts.shape[0], topics), 1 / topics, np.float32)
    return run_em(
        counts, Factors(p_w_given_z, even), threads, iterations=30, learn=False
    ).p_z_given_d
