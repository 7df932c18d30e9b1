"""The log likelihood at which plain EM ends, at many numbers of topics (Hazen, section 2.5).

Only the likelihoods are wanted, so the expected counts stand in for P(w|z) and P(z|d), and each
number of topics has a thread to itself. Most of EM's hundreds of iterations go to probabilities
that change by a steady factor, so a fit can leap over several at once, as in over-relaxed EM
(Salakhutdinov and Roweis, 2003).
"""

import threading
from collections.abc import Callable, Container, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait

import numpy as np
from scipy.sparse import csr_array

from summarizer.kernels.compiling import kernel
from summarizer.kernels.lanes import padded, padded_zeros
from summarizer.kernels.matrices import column_sums, row_sums
from summarizer.memory import require_memory
from summarizer.plsa.e_step import share_counts, word_units
from summarizer.plsa.em import EMConfig
from summarizer.plsa.model import Start
from summarizer.progress import Progress, report

_LEAP, _STEPS_BETWEEN = 8, 3  # iterations; a longer leap would amplify what the steps damp
_SETTLED_AFTER, _SETTLED_GAIN = 10, 1e-3  # until then, factors are not steady
_SMALL_COUNT = np.float32(0.1)  # above it, growth slows from geometric to linear
_FLOOR = np.float32(1e-9)  # of a row's total, as in `em`
_SECONDS_BETWEEN_REPORTS = 0.1


def likelihood_curve(
    counts: csr_array,
    start: Callable[[int], Start],
    config: EMConfig,
    threads: int,
    progress: Progress,
    tried: Sequence[int],
    leaping: Container[int] = (),
) -> np.ndarray:
    """The last log likelihood per word at each number of topics in `tried`, which ascend."""
    needed = 16 * threads * tried[-1] * sum(counts.shape)
    require_memory(needed, "The paper's sweep", "Give --topics, or fewer --threads.")
    found, stopped = dict[int, float](), threading.Event()

    def fit(topics: int) -> None:
        for likelihood in em_likelihoods(counts, start(topics), config, topics in leaping):
            found[topics] = likelihood
            if stopped.is_set():
                return

    pool = ThreadPoolExecutor(threads)
    try:
        fits = [pool.submit(fit, topics) for topics in reversed(tried)]  # the slowest first
        for done, each in enumerate(fits):
            while True:
                report(progress, "Choosing the number of topics", done, len(fits))
                if wait([each], _SECONDS_BETWEEN_REPORTS).done:
                    break
            each.result()
    finally:
        stopped.set()
        pool.shutdown(cancel_futures=True)
    return np.array([found[topics] for topics in tried])


def em_likelihoods(
    counts: csr_array, start: Start, config: EMConfig, leaping: bool
) -> Iterator[float]:
    """The log likelihood per word at each step. Without `leaping`, they are those of `run_em`."""
    topics, n_w, n_d = len(start.p_z), column_sums(counts), row_sums(counts)
    units, p_w_given_d = word_units(n_w), np.empty(counts.nnz, np.float32)
    word_scales, word_floors = 1 / units, _FLOOR * n_w.astype(np.float32)
    n_wz, n_dz = padded(start.p_w_given_z), padded(np.outer(n_d, start.p_z))
    new_wz, new_dz = padded_zeros(len(n_w), topics, np.int32), padded_zeros(len(n_d), topics)
    is_topic = (np.arange(n_wz.shape[1]) < topics).astype(np.float32)  # not padding
    n_z, weights = np.ones_like(is_topic), padded_zeros(*n_dz.shape)
    iterations, steps, last, gain = 0, 0, -np.inf, np.inf
    while iterations < config.iterations:
        # P(z|d) / n_z, which spares a pass over the words to normalize n_wz.
        np.multiply(n_dz, is_topic / n_z, out=weights)
        weights /= (n_dz @ is_topic).clip(1e-30)[:, None]
        sparse = counts.indptr, counts.indices, counts.data
        share_counts(*sparse, n_wz, weights, units, new_wz, new_dz, p_w_given_d)
        likelihood = float((np.log(p_w_given_d) * counts.data).sum() / n_w.sum())
        yield likelihood

        iterations, steps = iterations + 1, steps + 1
        settled = iterations > _SETTLED_AFTER and gain < _SETTLED_GAIN
        gain, last = likelihood - last, likelihood
        if iterations > 2 and steps > 1 and gain < config.tolerance:
            return
        has_room = iterations + _LEAP + _STEPS_BETWEEN <= config.iterations
        leap = leaping and settled and has_room and steps >= _STEPS_BETWEEN
        n_z = _take_counts(new_wz, word_scales, word_floors, leap, n_wz)
        _take_counts(new_dz, np.ones_like(n_d), _FLOOR * n_d, leap, n_dz)
        if leap:
            iterations, steps = iterations + _LEAP, 0


@kernel
def _take_counts(
    expected: np.ndarray, scales: np.ndarray, floors: np.ndarray, leap: bool, counts: np.ndarray
) -> np.ndarray:
    """Move the `expected` counts into `counts`, leaving zeros. Returns each topic's sum."""
    sums = np.zeros(counts.shape[1], np.float32)
    for row in range(len(counts)):
        scale, floor = scales[row], floors[row]
        for z in range(len(sums)):
            new = np.float32(expected[row, z]) * scale + floor
            if leap and floor:
                factor = new / counts[row, z]
                geometric = new * min(factor, np.float32(4)) ** _LEAP
                linear = new + new * np.float32(_LEAP) * (factor - np.float32(1))
                new = max(min(geometric, max(linear, new, _SMALL_COUNT)), floor)
            counts[row, z], expected[row, z] = new, 0
            sums[z] += new
    return sums
