"""Arrays that grow with the corpus. A small one is held in memory, and a large one on disk.

A large one is mapped from a private, nameless file, so the system keeps of it what there is room
for. It is an array like any other, but whatever would copy it whole must go `by_shards`.
"""

import mmap
import os
import tempfile
import weakref
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, islice, pairwise
from typing import Any

import numpy as np
from scipy.sparse import csr_array, issparse

from summarizer.errors import OutputError
from summarizer.kernels.threads import in_parallel
from summarizer.memory import require_addressable

HELD_BYTES = 1 << 25  # a larger array goes to disk
SHARD_BYTES = 1 << 23  # of an array, copied into memory at once


@contextmanager
def writing_scratch() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise OutputError(
            f"{tempfile.gettempdir()}: cannot keep working files there ({error.strerror}). "
            "Set TMPDIR to a folder with more room."
        ) from error


def zeros(size: int, dtype: Any = np.float32) -> np.ndarray:
    needed = size * np.dtype(dtype).itemsize
    if needed <= HELD_BYTES:
        return np.zeros(size, dtype)
    with writing_scratch(), tempfile.TemporaryFile() as file:
        # The room is taken now, or a full disk would end the process with a signal.
        if hasattr(os, "posix_fallocate"):
            os.posix_fallocate(file.fileno(), 0, needed)
        else:
            file.writelines(bytes(min(1 << 20, needed - at)) for at in range(0, needed, 1 << 20))
            file.flush()
        return np.frombuffer(mmap.mmap(file.fileno(), 0), dtype)


class Growing:
    """An array that is written a part at a time."""

    def __init__(self, dtype: Any) -> None:
        self._dtype, self._held = dtype, bytearray()
        self._file: Any = None

    def extend(self, part: np.ndarray) -> None:
        raw = np.ascontiguousarray(part, self._dtype).reshape(-1).data
        if not self._file and len(self._held) + raw.nbytes <= HELD_BYTES:
            self._held += raw
            return
        with writing_scratch():
            if not self._file:
                self._file = tempfile.TemporaryFile()  # noqa: SIM115 (closed with this object)
                weakref.finalize(self, self._file.raw.close)
            self._file.writelines([self._held, raw])
            self._file.flush()
        self._held = bytearray()

    def finish(self) -> np.ndarray:
        buffer = mmap.mmap(self._file.fileno(), 0) if self._file else self._held
        return np.frombuffer(buffer, self._dtype)


def stacked(parts: Iterable[Any]) -> Any:
    """Arrays or sparse counts, one under another. Counts are as wide as their last part."""
    parts = iter(parts)
    if len(first := list(islice(parts, 2))) == 1:
        return first[0]
    values = Growing(np.float32 if issparse(first[0]) else first[0].dtype)
    indices, indptr = Growing(np.int32), Growing(np.int32)
    indptr.extend(np.zeros(1))
    rows = filled = 0
    for part in chain(first, parts):
        cells = part.data if issparse(part) else part
        for some in shards(cells):
            values.extend(cells[some])
        rows += part.shape[0]
        if issparse(part):
            require_addressable(filled + part.nnz)
            indices.extend(part.indices)
            indptr.extend(part.indptr[1:] + filled)
            filled += part.nnz
    if issparse(part):
        arrays = values.finish(), indices.finish(), indptr.finish()
        return csr_array(arrays, (rows, part.shape[1]))
    return values.finish().reshape(rows, *part.shape[1:])


def shards(matrix: Any, count: int | None = None) -> list[slice]:
    """Slices of rows of about equal size: `count` of them, or else of about SHARD_BYTES each."""
    rows, size = matrix.shape[0], (matrix.data if issparse(matrix) else matrix).nbytes
    count = count or max(1, size // SHARD_BYTES)
    marks = np.arange(count) * (matrix.nnz if issparse(matrix) else rows) // count
    if issparse(matrix):
        marks = matrix.indptr.searchsorted(marks.astype(matrix.indptr.dtype))
    return [slice(*ends) for ends in pairwise(sorted({*marks.tolist(), rows}))] or [slice(0, 0)]


def in_lists(items: Iterable[Any], size_of: Callable[[Any], int], room: int) -> Iterator[list[Any]]:
    """The items in order, in lists that each end once their sizes add up to `room`."""
    some, size = [], 0
    for item in items:
        some.append(item)
        size += size_of(item)
        if size >= room:
            yield some
            some, size = [], 0
    if some:
        yield some


def rows_of(matrix: Any, rows: slice) -> Any:
    """`matrix[rows]` as a view, also of sparse counts."""
    if not issparse(matrix):
        return matrix[rows]
    if rows == slice(0, matrix.shape[0]):
        return matrix
    indptr = matrix.indptr[rows.start : rows.stop + 1]
    view, cells = csr_array((len(indptr) - 1, matrix.shape[1])), slice(indptr[0], indptr[-1])
    view.data, view.indices = matrix.data[cells], matrix.indices[cells]
    view.indptr = indptr - indptr[0]
    return view


def by_shards(work: Callable[..., Any], matrix: Any, *beside: Any, threads: int = 1) -> Any:
    """`work(matrix, *beside)`, where each row of the outcome needs only that row of each."""
    parts = [[rows_of(each, rows) for each in (matrix, *beside)] for rows in shards(matrix)]
    return stacked(in_parallel(lambda part: work(*part), parts, threads))


def taken(matrix: Any, rows: np.ndarray, threads: int = 1) -> Any:
    """`matrix[rows]`"""
    parts = np.array_split(rows, len(shards(matrix)))
    return stacked(in_parallel(matrix.__getitem__, parts, threads))


def run_shards(edges: np.ndarray, matrix: Any) -> list[np.ndarray]:
    """The edges of runs of rows, in as many parts as the matrix has shards. No run is cut."""
    size = len(edges) // len(shards(matrix)) + 1
    return [edges[at : at + size + 1] for at in range(0, max(1, len(edges) - 1), size)]
