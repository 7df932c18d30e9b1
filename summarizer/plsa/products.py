"""Arithmetic on sparse counts and dense matrices, in float32."""

from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array

from summarizer.kernels import in_parallel, kernel
from summarizer.plsa.lanes import (
    AHEAD,
    LANES,
    add_to,
    load,
    padded,
    padded_zeros,
    prefetch,
    spread,
    times,
)

_CHUNK = 1 << 17  # nonzeros; fixed, so that sums do not depend on the number of threads
_MOST_CHUNKS = 128  # between chunks, threads queue for the GIL


def row_chunks(counts: csr_array) -> list[slice]:
    """Stretches of rows with about the same number of nonzeros."""
    size = max(_CHUNK, counts.nnz // _MOST_CHUNKS)
    marks = np.searchsorted(counts.indptr, np.arange(size, counts.nnz, size, dtype=np.int32))
    return [slice(*ends) for ends in pairwise(sorted({0, *marks.tolist(), counts.shape[0]}))]


@kernel
def _multiply(
    indptr: np.ndarray, indices: np.ndarray, data: np.ndarray, dense: np.ndarray, out: np.ndarray
) -> None:
    last = np.uint64(len(indices) - 1)
    for row in range(len(indptr) - 1):
        for at in range(np.uint64(indptr[row]), np.uint64(indptr[row + 1])):
            this, coming = np.uint32(indices[at]), np.uint32(indices[min(at + AHEAD, last)])
            value = spread(data[at])
            for column in range(0, dense.shape[1], LANES):
                prefetch(dense, coming, column)
                add_to(out, row, column, times(load(dense, this, column), value))


def product(sparse: csr_array, dense: np.ndarray, threads: int = 1) -> np.ndarray:
    """`sparse @ dense` in float32, several times as fast as scipy's."""
    right, out = padded(dense), padded_zeros(sparse.shape[0], dense.shape[1])

    def work(rows: slice) -> None:
        indptr = sparse.indptr[rows.start : rows.stop + 1]
        _multiply(indptr, sparse.indices, sparse.data, right, out[rows])

    chunks = row_chunks(sparse)
    list(in_parallel(work, chunks, min(threads, len(chunks))))
    return out[:, : dense.shape[1]]


def with_data(sparse: csr_array, data: np.ndarray) -> csr_array:
    """The same pattern with other values."""
    values = data.astype(np.float32, copy=False)
    return csr_array((values, sparse.indices, sparse.indptr), sparse.shape)


def damped(counts: csr_array) -> csr_array:
    """log₂(1 + n) of each count."""
    data = counts.data + np.float32(1)
    return with_data(counts, np.log2(data, out=data))


def row_sums(sparse: csr_array) -> np.ndarray:
    return sparse @ np.ones(sparse.shape[1], np.float32)


def normalized(matrix: np.ndarray, axis: int) -> np.ndarray:
    """Scale to sums of one along `axis`; what sums to zero stays zero."""
    sums = np.einsum(matrix, [0, 1], [1 - axis])  # quicker than sum() along a short axis
    return matrix / np.expand_dims(np.maximum(sums, 1e-30), axis)


def unit_rows(matrix: np.ndarray) -> np.ndarray:
    return matrix / np.sqrt(np.einsum("ij,ij->i", matrix, matrix) + 1e-20)[:, None]
