"""Sharing work among plain threads, with the same result for any number of them."""

import os
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sized
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from typing import Any, TypeVar

from threadpoolctl import threadpool_limits

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")

_BLOCK = 4096  # rows; a longer float32 sum would lose its small terms
_CELLS_A_THREAD = 1 << 21  # fewer take less time than starting a thread does


class _SerialBlas:
    """Our own threads share out the work; those of BLAS would fight them, and change the sums.

    The limit holds for the whole process, so of jobs that overlap only the last one lifts it.
    """

    def __init__(self) -> None:
        self._lock, self._jobs, self._limit = threading.Lock(), 0, ExitStack()

    def __enter__(self) -> None:
        with self._lock:
            if not self._jobs:
                self._limit.enter_context(threadpool_limits(1))
            self._jobs += 1

    def __exit__(self, *error: object) -> None:
        with self._lock:
            self._jobs -= 1
            if not self._jobs:
                self._limit.close()


SERIAL_BLAS = _SerialBlas()


def thread_count(wanted: int | None) -> int:
    """The threads to use: never more than the cores that this process is allowed."""
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    cores = allowed or 1
    return min(wanted or cores, cores)


def by_blocks(work: Callable[[slice], Outcome], matrix: Any, threads: int) -> list[Outcome]:
    """`work` on fixed blocks of a matrix's rows, by as many threads as its size repays."""
    blocks = [slice(start, start + _BLOCK) for start in range(0, len(matrix), _BLOCK)]
    threads = min(threads, 1 + matrix.size // _CELLS_A_THREAD)
    size = 1 + len(blocks) // threads
    stretches = [blocks[start : start + size] for start in range(0, len(blocks), size)]
    done = in_parallel(lambda some: list(map(work, some)), stretches, len(stretches))
    return [outcome for some in done for outcome in some]


def in_parallel(
    work: Callable[[Item], Outcome], items: Iterable[Item], threads: int, ahead: int = 1
) -> Iterator[Outcome]:
    """Like `map`, in order, drawing only a few items ahead of the consumer."""
    if threads <= 1 or (isinstance(items, Sized) and len(items) <= 1):
        yield from map(work, items)
        return
    with ThreadPoolExecutor(threads) as pool:
        pending: deque[Future[Outcome]] = deque()
        for item in items:
            pending.append(pool.submit(work, item))
            if len(pending) >= threads + ahead:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
