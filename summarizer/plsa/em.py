"""Expectation-maximization for PLSA (Hofmann, 1999; Hazen, section 2.3), and fold-in."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from summarizer.kernels.compiling import kernel
from summarizer.kernels.lanes import padded, padded_zeros
from summarizer.kernels.matrices import normalized, row_sums, transposed_product
from summarizer.kernels.storage import zeros
from summarizer.kernels.threads import by_blocks
from summarizer.plsa.e_step import expect, word_units

_HEAD_START = 0.3  # the weight that a row's main topic has to itself before the first step


@dataclass(frozen=True)
class EMConfig:
    """Dirichlet priors and absolute discounting. The defaults are plain maximum likelihood.

    P(w|z) ∝ max(n_wz - discount, 0) + word_prior * prior_scales[z] * n_w / K
    P(z|d) ∝ n_dz² / (n_dz + shrinkage * √n_d) + main_topic_prior * [z is the main topic of d]

    n_wz and n_dz are the E-step's expected counts, and K is the number of topics.
    """

    word_prior: float = 0.0
    """Pseudo-counts in the corpus's own proportions, as a share of the corpus."""
    prior_scales: tuple[float, ...] = ()
    """By topic; 1 where none is given."""
    discount: float = 0.0
    """So that one document cannot teach its topic a word (Ney, Essen and Kneser, 1994)."""
    main_topic_prior: float = 0.0
    """Pseudo-counts that hold a short text to about one topic."""
    shrinkage: float = 0.0
    """Fades from a mixture the topics whose counts could be sampling noise."""
    iterations: int = 500
    tolerance: float = 1e-5
    """EM ends when an iteration gains less log likelihood per word than this."""


class Mixtures:
    """Rows of counts with their P(z|d): the half of EM that stays with the documents."""

    def __init__(
        self, counts: csr_array, p_z: np.ndarray, main_topics: np.ndarray | None, config: EMConfig
    ) -> None:
        """Start every row at `p_z`, with a lead for its main topic."""
        self._counts, self._main_topics = counts, main_topics
        self._spares: dict[int, np.ndarray] = {}
        lengths = row_sums(counts)
        self._prior = np.float32(config.main_topic_prior) * (lengths > 0)
        self._shrinkage = None
        if config.shrinkage:
            self._shrinkage = config.shrinkage * np.sqrt(lengths)[:, None] + 1e-9
        self._padded = padded_zeros(len(lengths), len(p_z), zeros=zeros)
        self._floors = 1e-9 * lengths[:, None]
        self.p_z_given_d = self._padded[:, : len(p_z)]
        self.p_z_given_d[:] = p_z if main_topics is None else (1 - _HEAD_START) * p_z
        if main_topics is not None:
            self.p_z_given_d[np.arange(len(main_topics)), main_topics] += _HEAD_START

    def step(
        self, p_w_given_z: np.ndarray, units: np.ndarray | None, threads: int
    ) -> tuple[np.ndarray, float]:
        """Improve P(z|d); return n_wz in `units` and the log likelihood before the step."""
        return expect(
            self._counts, p_w_given_z, self._padded, units, threads, self._update, self._spares
        )

    def _update(self, rows: slice, n_dz: np.ndarray) -> None:
        if self._shrinkage is not None:
            n_dz *= n_dz / (n_dz + self._shrinkage[rows])
        if self._main_topics is not None:
            n_dz[np.arange(len(n_dz)), self._main_topics[rows]] += self._prior[rows]
        # Without a floor a weight decays into subnormal floats, which are very slow.
        n_dz += self._floors[rows]
        self.p_z_given_d[rows] = normalized(n_dz[:, : self.p_z_given_d.shape[1]], 1)


Expect = Callable[[np.ndarray, np.ndarray], tuple[np.ndarray, float]]
Watch = Callable[[np.ndarray, tuple[float, ...]], bool | None]


def run_em(
    step: Expect,
    p_w_given_z: np.ndarray,
    word_totals: np.ndarray,
    config: EMConfig,
    watch: Watch,
    threads: int = 1,
) -> tuple[np.ndarray, tuple[float, ...], bool]:
    """Alternate `step` with the M-step for P(w|z) until it converges or `watch` returns True.

    Returns P(w|z), the log likelihood per word at each iteration, and whether it was stopped.
    """
    topics = p_w_given_z.shape[1]
    current, units = padded(p_w_given_z), word_units(word_totals)
    likelihoods: tuple[float, ...] = ()
    stopped = False
    while len(likelihoods) < config.iterations and not stopped:
        n_wz, likelihood = step(current, units)
        likelihoods += (likelihood / float(word_totals.sum()),)
        m_step(n_wz, units, word_totals, config, current, topics, threads)
        stopped = bool(watch(current[:, :topics], likelihoods))
        if len(likelihoods) > 2 and likelihoods[-1] - likelihoods[-2] < config.tolerance:
            break
    return current[:, :topics], likelihoods, stopped


@kernel
def _add_priors(
    n_wz: np.ndarray,
    units: np.ndarray,
    discount: float,
    pseudo_counts: np.ndarray,
    prior_scales: np.ndarray,
    counts: np.ndarray,
    sums: np.ndarray,
) -> None:
    """Fill `counts` (words, topics) with n_wz, discounted and smoothed, and add up its columns."""
    for w in range(len(n_wz)):
        scale, part = np.float32(1) / units[w], pseudo_counts[w]
        for z in range(len(sums)):
            own = max(np.float32(n_wz[w, z]) * scale - discount, np.float32(0))
            counts[w, z] = own + part * prior_scales[z]
            sums[z] += counts[w, z]


def m_step(
    n_wz: np.ndarray,
    units: np.ndarray,
    word_totals: np.ndarray,
    config: EMConfig,
    p_w_given_z: np.ndarray,
    topics: int,
    threads: int = 1,
) -> None:
    """Fill in the first columns of P(w|z) from expected counts in `units`. See EMConfig."""
    # Never quite nothing, since EM cannot raise a probability from zero.
    pseudo_counts = (max(config.word_prior / topics, 1e-9) * word_totals).astype(np.float32)
    discount, scales = np.float32(config.discount), np.zeros(p_w_given_z.shape[1], np.float32)
    prior_scales = np.ones_like(scales)
    prior_scales[: len(config.prior_scales)] = config.prior_scales

    def add_priors(words: slice) -> np.ndarray:
        sums, counts = np.zeros_like(scales), p_w_given_z[words]
        _add_priors(
            n_wz[words], units[words], discount, pseudo_counts[words], prior_scales, counts, sums
        )
        return sums[:topics]

    def normalize(words: slice) -> None:
        p_w_given_z[words] *= scales

    scales[:topics] = 1 / np.sum(by_blocks(add_priors, p_w_given_z, threads), 0, float)
    by_blocks(normalize, p_w_given_z, threads)


def word_distributions(
    members: np.ndarray, counts: csr_array, word_totals: np.ndarray, config: EMConfig
) -> np.ndarray:
    """(words, topics) P(w|z) of the clusters that the (rows, topics) `members` make."""
    n_wz = transposed_product(counts, members)
    units, p_w_given_z = word_units(np.einsum("wz->w", n_wz)), np.empty(n_wz.shape, np.float32)
    in_units = (n_wz * units[:, None]).astype(np.int32, order="C")
    m_step(in_units, units, word_totals, config, p_w_given_z, members.shape[1])
    return p_w_given_z


def fold_in(
    counts: csr_array,
    p_w_given_z: np.ndarray,
    threads: int = 1,
    main_topics: np.ndarray | None = None,
    config: EMConfig = EMConfig(iterations=30),
) -> np.ndarray:
    """(rows, topics) P(z|d) of new rows, with the (words, topics) P(w|z) held fixed."""
    topics = p_w_given_z.shape[1]
    mixtures = Mixtures(counts, np.full(topics, 1 / topics), main_topics, config)
    fixed = padded(p_w_given_z)
    for _ in range(config.iterations):
        mixtures.step(fixed, None, threads)
    return mixtures.p_z_given_d
