"""Where a function of one shard runs: on threads, on processes, or on a cluster."""

import gc
import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from queue import SimpleQueue
from typing import IO, Any

from summarizer.kernels.threads import in_parallel

# The input that repays starting one process. A fork is cheaper: it need not import anything.
_FORK_BYTES, _SPAWN_BYTES = 10 << 20, 100 << 20
_SERVE = f"from {__name__} import _serve; import os; t = os.dup(1); os.dup2(2, 1); _serve(0, t)"


class Pool:
    """Runs work on this machine. The work, its items and its results must be picklable."""

    machines: tuple[int, ...] = ()
    """The threads of each other machine that does the work."""

    def __init__(self, threads: int) -> None:
        self.threads = threads
        self.waiting: Callable[[], None] = lambda: None
        """Called now and then during a long wait for other machines, until `release`."""
        self._processes: list[_Process] = []
        self._idle: SimpleQueue[_Process] = SimpleQueue()

    @property
    def has_processes(self) -> bool:
        return bool(self.machines or self._processes)

    def expect(self, size: int, warm_up: Callable[[], Any]) -> None:
        """Start processes, if `size` bytes of GIL-bound work repay it. `release` ends them."""
        # Only a process with one thread can fork safely.
        forks = sys.platform == "linux" and len(list(Path("/proc/self/task").glob("*"))) == 1
        count = min(self.threads, size // (_FORK_BYTES if forks else _SPAWN_BYTES))
        if count > 1 and not self.has_processes:
            warm_up()
            with suppress(OSError):  # There may be a limit on processes.
                for _ in range(count):
                    self._processes.append(_Process(forks))
                    self._idle.put(self._processes[-1])

    def release(self) -> None:
        self.waiting = lambda: None
        while self._processes:
            self._processes.pop().end()

    def map(self, work: Callable[[Any], Any], items: Iterable[Any]) -> Iterator[Any]:
        """In order, drawing only a few items ahead of the consumer."""
        if self._processes:
            return in_parallel(partial(self._elsewhere, work), items, len(self._processes), 3)
        return in_parallel(work, items, self.threads)

    def _elsewhere(self, work: Callable[[Any], Any], item: Any) -> Any:
        process = self._idle.get()
        try:
            # If the process was killed, the work is done here. If the work failed, it does again.
            with suppress(OSError, EOFError, ValueError, pickle.UnpicklingError):
                _send((work, item), process.tasks)
                return pickle.load(process.outcomes)
        finally:
            self._idle.put(process)
        return work(item)


class _Process:
    """A worker. `multiprocessing` would run the caller's script again, and fails under Textual."""

    def __init__(self, forks: bool) -> None:
        (their_tasks, tasks), (outcomes, their_outcomes) = os.pipe(), os.pipe()
        self.tasks, self.outcomes = os.fdopen(tasks, "wb"), os.fdopen(outcomes, "rb")
        self._spawned = None
        try:
            if not forks:
                self._spawned = subprocess.Popen(
                    [sys.executable, "-P", "-c", _SERVE],
                    stdin=their_tasks, stdout=their_outcomes, stderr=subprocess.DEVNULL,
                    env=os.environ | {"PYTHONPATH": os.pathsep.join(map(str, sys.path))},
                )  # fmt: skip
            self._id = self._spawned.pid if self._spawned else os.fork()
            if not self._id:
                _serve(their_tasks, their_outcomes, tasks, outcomes)
        finally:
            os.close(their_tasks)
            os.close(their_outcomes)

    def end(self) -> None:
        with suppress(OSError):
            if self._spawned:
                self._spawned.kill()
                self._spawned.wait()
            else:
                os.kill(self._id, signal.SIGKILL)
                os.waitpid(self._id, 0)
        with suppress(OSError), self.tasks, self.outcomes:
            pass


def _send(value: Any, stream: IO[bytes]) -> None:
    pickle.dump(value, stream, pickle.HIGHEST_PROTOCOL)
    stream.flush()


def _serve(tasks: int, outcomes: int, *parents: int) -> None:
    """A worker's loop. It exits on any error, such as the pipe closing when the parent dies."""
    try:
        gc.freeze()  # or collecting would copy every page that a fork shares
        for descriptor in parents:
            os.close(descriptor)
        with os.fdopen(tasks, "rb") as given, os.fdopen(outcomes, "wb") as done:
            while True:
                work, item = pickle.load(given)
                _send(work(item), done)
    finally:
        os._exit(0)
