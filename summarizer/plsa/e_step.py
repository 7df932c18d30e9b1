"""The E-step: one fused pass over the sparse counts."""

from collections.abc import Callable

import numpy as np
from scipy.sparse import csr_array

from summarizer.kernels.compiling import kernel
from summarizer.kernels.lanes import (
    AHEAD,
    LANES,
    add_to,
    load,
    padded_zeros,
    prefetch,
    spread,
    total,
)
from summarizer.kernels.matrices import row_chunks
from summarizer.kernels.threads import by_blocks, in_parallel

_TINY = np.float32(1e-30)  # so that no probability is zero


@kernel
def share_counts(
    indptr: np.ndarray,
    indices: np.ndarray,
    counts: np.ndarray,
    p_w_given_z: np.ndarray,
    p_z_given_d: np.ndarray,
    units: np.ndarray,
    n_wz: np.ndarray,
    n_dz: np.ndarray,
    p_w_given_d: np.ndarray,
) -> None:
    """Share each count among the topics by P(z|w,d), adding the shares to n_wz and n_dz."""
    width, learning = p_w_given_z.shape[1], len(n_wz) > 0
    first, last = np.uint64(indptr[0]), np.uint64(len(indices) - 1)
    for d in range(len(indptr) - 1):
        for at in range(np.uint64(indptr[d]), np.uint64(indptr[d + 1])):
            w, coming = np.uint32(indices[at]), np.uint32(indices[min(at + AHEAD, last)])
            products = spread(0)
            for z in range(0, width, LANES):
                prefetch(p_w_given_z, coming, z)
                if learning:
                    prefetch(n_wz, coming, z)
                products = products + load(p_w_given_z, w, z) * load(p_z_given_d, d, z)
            probability = p_w_given_d[at - first] = total(products) + _TINY  # Hazen, equation 1
            ratio = counts[at] / probability
            for z in range(0, width, LANES):
                shares = load(p_w_given_z, w, z) * load(p_z_given_d, d, z) * ratio
                add_to(n_dz, d, z, shares)
                if learning:
                    add_to(n_wz, w, z, shares * units[w])


def word_units(word_totals: np.ndarray) -> np.ndarray:
    """The scale at which each word's expected counts fill half the range of an int32.

    Integers add up the same in any order, so any split among threads or machines gives one result.
    """
    return (2.0**30 / np.maximum(word_totals, 1e-6)).astype(np.float32)


def expect(
    counts: csr_array,
    p_w_given_z: np.ndarray,
    p_z_given_d: np.ndarray,
    units: np.ndarray | None,
    threads: int,
    update: Callable[[slice, np.ndarray], None],
    spares: dict[int, np.ndarray],
) -> tuple[np.ndarray, float]:
    """One E-step on padded (words, topics) and (documents, topics) matrices.

    `update(rows, n_dz)` rewrites those rows of p_z_given_d while they are still cached.
    `spares` keeps the other threads' sums, zeroed, for the next step.
    Returns n_wz in `units` and the log likelihood (Hazen, equation 2) of the parameters as they
    were given. Without units, for fold-in, it counts neither.
    """
    width = p_w_given_z.shape[1]
    chunks = row_chunks(counts)
    likelihoods = np.zeros(len(chunks))
    waiting = iter(range(len(chunks)))  # each thread takes the next chunk when it is free
    scale = np.zeros(0, np.float32) if units is None else units

    def work(thread: int) -> np.ndarray:
        n_wz = spares.pop(thread) if thread in spares else padded_zeros(len(scale), width, np.int32)
        for chunk in waiting:
            rows = chunks[chunk]
            indptr = counts.indptr[rows.start : rows.stop + 1]
            n_dz = padded_zeros(len(indptr) - 1, width)
            p_w_given_d = np.empty(indptr[-1] - indptr[0], np.float32)
            share_counts(
                indptr, counts.indices, counts.data, p_w_given_z, p_z_given_d[rows],
                scale, n_wz, n_dz, p_w_given_d,
            )  # fmt: skip
            if units is not None:
                weighted = np.log(p_w_given_d) * counts.data[indptr[0] : indptr[-1]]
                likelihoods[chunk] = weighted.sum()
            update(rows, n_dz)
        return n_wz

    threads = min(threads, len(chunks))
    n_wz, *others = in_parallel(work, range(threads), threads)

    def gather(words: slice) -> None:
        for other in others:
            n_wz[words] += other[words]
            other[words] = 0

    by_blocks(gather, n_wz, threads)
    if units is not None:
        spares.update(enumerate(others, 1))
    return n_wz, float(likelihoods.sum())
