"""Arithmetic on sparse counts and dense matrices, in float32."""

from typing import Any

import numpy as np
from scipy.sparse import csc_array, csr_array

from summarizer.kernels.compiling import kernel
from summarizer.kernels.lanes import AHEAD, LANES, add_to, load, padded, padded_zeros, prefetch
from summarizer.kernels.storage import by_shards, run_shards, shards, stacked, zeros
from summarizer.kernels.threads import in_parallel

_CHUNK = 1 << 17  # nonzeros; fixed, so that sums do not depend on the number of threads
_MOST_CHUNKS = 128  # between chunks, threads queue for the GIL


def row_chunks(counts: csr_array) -> list[slice]:
    """Stretches of rows with about the same number of nonzeros."""
    return shards(counts, min(1 + counts.nnz // _CHUNK, _MOST_CHUNKS))


@kernel
def _multiply(
    indptr: np.ndarray,
    indices: np.ndarray,
    data: np.ndarray,
    dense: np.ndarray,
    out: np.ndarray,
    transposed: bool,
) -> None:
    """Add `sparse @ dense`, or `sparse.T @ dense`, to `out`. Both are padded."""
    last = np.uint64(len(indices) - 1)
    for row in range(len(indptr) - 1):
        for at in range(np.uint64(indptr[row]), np.uint64(indptr[row + 1])):
            this, coming = np.uint32(indices[at]), np.uint32(indices[min(at + AHEAD, last)])
            value = data[at]
            for column in range(0, dense.shape[1], LANES):
                if transposed:
                    prefetch(out, coming, column)
                    add_to(out, this, column, load(dense, row, column) * value)
                else:
                    prefetch(dense, coming, column)
                    add_to(out, row, column, load(dense, this, column) * value)


def product(sparse: csr_array, dense: np.ndarray, threads: int = 1) -> np.ndarray:
    """`sparse @ dense` in float32, several times as fast as scipy's."""
    right, out = padded(dense), padded_zeros(sparse.shape[0], dense.shape[1])

    def work(rows: slice) -> None:
        indptr = sparse.indptr[rows.start : rows.stop + 1]
        _multiply(indptr, sparse.indices, sparse.data, right, out[rows], False)

    list(in_parallel(work, row_chunks(sparse), threads))
    return out[:, : dense.shape[1]]


def transposed_product(sparse: csr_array, dense: np.ndarray) -> np.ndarray:
    """`sparse.T @ dense`"""
    out = padded_zeros(sparse.shape[1], dense.shape[1])
    for rows in row_chunks(sparse):
        indptr = sparse.indptr[rows.start : rows.stop + 1]
        _multiply(indptr, sparse.indices, sparse.data, padded(dense[rows]), out, True)
    return out[:, : dense.shape[1]]


def with_data(sparse: csr_array, data: np.ndarray) -> csr_array:
    """The same pattern with other values."""
    values = data.astype(np.float32, copy=False)
    return csr_array((values, sparse.indices, sparse.indptr), sparse.shape)


def sublinear_tf(counts: csr_array) -> csr_array:
    """log₂(1 + n) of each count."""
    data = np.add(counts.data, np.float32(1), out=zeros(len(counts.data)))
    return with_data(counts, np.log2(data, out=data))


def idf(counts: csr_array) -> np.ndarray:
    """Smoothed inverse document frequency: 1 + ln((1 + N) / (1 + df))."""
    document_counts = np.bincount(counts.indices, minlength=counts.shape[1])
    return (1 + np.log((1 + counts.shape[0]) / (1 + document_counts))).astype(np.float32)


def tf_idf(counts: csr_array) -> csr_array:
    """Rows of unit length, from counts that are already sublinear."""
    weights = counts.data * idf(counts)[counts.indices]
    lengths = np.sqrt(row_sums(with_data(counts, weights**2)) + 1e-20)
    return with_data(counts, weights / np.repeat(lengths, np.diff(counts.indptr)))


def row_sums(sparse: csr_array) -> np.ndarray:
    return sparse @ np.ones(sparse.shape[1], np.float32)


@kernel
def _add_up(indices: np.ndarray, counts: np.ndarray, cap: float, sums: np.ndarray) -> None:
    for at in range(len(indices)):
        sums[np.uint32(indices[at])] += min(counts[at], cap)


def column_sums(counts: csr_array, cap: float = np.inf) -> np.ndarray:
    """Each word's total in float64, with no count above `cap`."""
    sums = np.zeros(counts.shape[1])
    _add_up(counts.indices, counts.data, float(cap), sums)
    return sums


def normalized(matrix: np.ndarray, axis: int) -> np.ndarray:
    """Scale to sums of one along `axis`; what sums to zero stays zero."""
    sums = np.einsum(matrix, [0, 1], [1 - axis])  # quicker than sum() along a short axis
    return matrix / np.expand_dims(np.maximum(sums, 1e-30), axis)


def unit_rows(matrix: np.ndarray) -> np.ndarray:
    return matrix / np.sqrt(np.einsum("ij,ij->i", matrix, matrix) + 1e-20)[:, None]


def one_hot(groups: np.ndarray, count: int) -> np.ndarray:
    members = zeros(len(groups) * count).reshape(len(groups), count)
    members[np.arange(len(groups)), groups] = 1
    return members


def group_sums(points: np.ndarray, groups: np.ndarray, count: int) -> np.ndarray:
    """(count, dimensions): the sum of each group's points."""
    rows = len(groups)
    members = csc_array((np.ones(rows, np.float32), groups, np.arange(rows + 1)), (count, rows))
    return members @ points


def run_edges(*keys: np.ndarray) -> np.ndarray:
    """Where each run of equal keys starts, and then where the last one ends."""
    changes = np.any([key[1:] != key[:-1] for key in keys], 0)
    return np.flatnonzero(np.concatenate([[True], changes, [True]])[: len(keys[0]) + 1])


def distinct(values: np.ndarray) -> np.ndarray:
    """Like `np.unique`, whose hash table takes seconds for millions of rows."""
    values = np.sort(values)
    return values[run_edges(values)[:-1]]


@kernel
def _tally(
    ids: np.ndarray,
    offsets: np.ndarray,
    amounts: np.ndarray,
    columns: np.ndarray,
    places: np.ndarray,
    indptr: np.ndarray,
    indices: np.ndarray,
    counts: np.ndarray,
) -> None:
    """`places` has where each column was last put in `indices`; before `first`, by another row."""
    filled = 0
    for row in range(len(offsets) - 1):
        first = filled
        for at in range(np.uint64(offsets[row]), np.uint64(offsets[row + 1])):
            if ids[at] >= 0 and columns[np.uint32(ids[at])] >= 0:
                column = np.uint32(columns[np.uint32(ids[at])])
                if places[column] < first:
                    places[column], indices[filled], counts[filled] = filled, column, 0
                    filled += 1
                counts[np.uint32(places[column])] += amounts[at] if len(amounts) else np.float32(1)
        indptr[row + 1] = filled


def tally(
    ids: np.ndarray, offsets: np.ndarray, columns: np.ndarray, width: int, amounts: Any = ()
) -> csr_array:
    """Count ids into a matrix. Row i has `ids[offsets[i] : offsets[i + 1]]`, in order of mention.

    An id adds its amount, or else 1, to `columns[id]`. A negative id or column adds nothing.
    """
    indptr, size = np.zeros(len(offsets), np.int32), offsets[-1] - offsets[0]
    indices, counts = np.empty(size, np.int32), np.empty(size, np.float32)
    _tally(
        np.asarray(ids, np.int32), np.asarray(offsets, np.int64), np.asarray(amounts, np.float32),
        np.asarray(columns, np.int32), np.full(width, -1, np.int32), indptr, indices, counts,
    )  # fmt: skip
    arrays = counts[: indptr[-1]].copy(), indices[: indptr[-1]].copy(), indptr
    return csr_array(arrays, (len(offsets) - 1, width))


def run_sums(counts: csr_array, edges: np.ndarray) -> csr_array:
    """Row i is the sum of the rows from `edges[i]` to `edges[i + 1]`."""
    width = counts.shape[1]
    columns = np.arange(width, dtype=np.int32)
    parts = (counts.indptr[ends] for ends in run_shards(edges, counts))
    return stacked(tally(counts.indices, part, columns, width, counts.data) for part in parts)


def regrouped(counts: csr_array, columns: np.ndarray, width: int) -> csr_array:
    """With the counts of each column added to its place in `columns`; -1 drops them."""
    return by_shards(
        lambda part: tally(part.indices, part.indptr, columns, width, part.data), counts
    )


@kernel
def _look_up(
    table_indptr: np.ndarray,
    table_indices: np.ndarray,
    table_data: np.ndarray,
    owners: np.ndarray,
    indptr: np.ndarray,
    indices: np.ndarray,
    dense: np.ndarray,
    found: np.ndarray,
) -> None:
    """The owner's row of the table is spread out in `dense` for as long as it stays the owner."""
    for row in range(len(owners)):
        cells = range(table_indptr[owners[row]], table_indptr[owners[row] + 1])
        if row == 0 or owners[row] != owners[row - 1]:
            for at in cells:
                dense[table_indices[at]] = table_data[at]
        for at in range(indptr[row], indptr[row + 1]):
            found[at] = dense[indices[at]]
        if row + 1 == len(owners) or owners[row] != owners[row + 1]:
            for at in cells:
                dense[table_indices[at]] = 0


def values_at(table: csr_array, owners: np.ndarray, pattern: csr_array) -> np.ndarray:
    """`table[owners[row], column]` for each stored cell of `pattern`. Quick for runs of owners."""
    dense, found = np.zeros(table.shape[1], np.float32), np.empty(pattern.nnz, np.float32)
    _look_up(
        table.indptr, table.indices, table.data, np.ascontiguousarray(owners, np.int64),
        pattern.indptr, pattern.indices, dense, found,
    )  # fmt: skip
    return found
