"""A checked connection to a Dask scheduler."""

import asyncio
import logging
import os
import tempfile
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, Future, wait
from contextlib import contextmanager
from importlib.metadata import version
from itertools import cycle
from typing import Any

from summarizer.cluster.exchange import Exchange, run_task, shared_folder
from summarizer.errors import GistmapError, MissingExtraError, SettingsError
from summarizer.kernels.pools import Pool
from summarizer.progress import Progress, report

try:
    import distributed
except ImportError as missing:
    raise MissingExtraError("cluster", "Running on a cluster") from missing

_CONNECT_SECONDS = 5.0
_DESERTED_SECONDS = 30.0  # long enough for Dask to restart a worker
_POLL_SECONDS = 0.2


class Cluster(Pool):
    def __init__(self, client: Any, address: str, folder: str) -> None:
        self._client, self._address, self._folder = client, address, folder
        self._exchange = Exchange(folder)
        threads: dict[str, int] = client.nthreads()
        if not threads:
            raise SettingsError(
                f"{address}: the scheduler has no workers. Start some with: dask worker {address}"
            )
        super().__init__(sum(threads.values()))
        self._workers = sorted(threads)
        self.machines = tuple(map(threads.__getitem__, self._workers))
        self._check_versions()
        if not all(client.run(os.access, folder, os.W_OK).values()):
            raise SettingsError(
                f"{tempfile.gettempdir()}: not every worker can write there. Set TMPDIR to a "
                "folder that they all have at the same path, and run them as the same user."
            )

    def map(self, work: Callable[[Any], Any], items: Iterable[Any]) -> Iterator[Any]:
        """Item i goes to worker i for as long as that lives, since it may have the pages cached."""
        pending: deque[tuple[Any, ...]] = deque()
        for worker, item in zip(cycle(self._workers), items):
            name = self._exchange.put((work, item))
            future = self._client.submit(
                run_task, self._folder, name, workers=[worker], allow_other_workers=True
            )
            pending.append((future, name, item))  # the item keeps its arrays' files
            if len(pending) > 2 * self.threads:
                yield self._outcome(*pending.popleft())
        while pending:
            yield self._outcome(*pending.popleft())

    def _outcome(self, future: Any, task: str, item: Any) -> Any:
        outcome = self._exchange.get(name := self._awaited(future))
        self._exchange.drop(name)
        self._exchange.drop(task)
        return outcome

    def _awaited(self, future: Any) -> Any:
        """Dask alone would wait for ever if every worker were gone."""

        async def value() -> Any:
            return await self._client.gather(future, asynchronous=True)

        job = asyncio.run_coroutine_threadsafe(value(), self._client.loop.asyncio_loop)
        manned = time.monotonic()
        try:
            while not wait([job], _POLL_SECONDS).done and not job.cancelled():
                self.waiting()
                if self._client.status != "running":
                    raise CancelledError
                if self._client.nthreads():
                    manned = time.monotonic()
                elif time.monotonic() - manned > _DESERTED_SECONDS:
                    raise self._failure("every worker has gone. Start some and try again.")
            return job.result()
        except distributed.KilledWorker as error:
            raise self._failure(
                "workers keep dying on the same shard. Give them more memory, or start more."
            ) from error
        except (CancelledError, OSError) as error:
            raise self._failure(
                "the job was broken off. Check the scheduler and its workers, and try again."
            ) from error
        finally:
            job.cancel()

    def _failure(self, cause: str) -> GistmapError:
        return GistmapError(f"{self._address}: {cause}")

    def _check_versions(self) -> None:
        ours = version("gistmap")
        found = self._client.run(version, "gistmap", on_error="return")
        try:  # The scheduler imports our tasks too.
            found[self._address] = self._client.run_on_scheduler(version, "gistmap")
        except ImportError as error:
            found[self._address] = error
        for machine, theirs in found.items():
            if theirs != ours:
                has = f"gistmap {theirs}" if isinstance(theirs, str) else "no gistmap that answers"
                raise SettingsError(
                    f"{machine}: has {has}, and this is gistmap {ours}. "
                    "Install the same version for the scheduler and every worker."
                )


def _client(address: str) -> Any:
    """Dask's own timeout does not cover a port that accepts and then says nothing."""
    outcome: Future[Any] = Future()

    def attempt() -> None:
        try:
            outcome.set_result(
                distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
            )
        except Exception as error:
            outcome.set_exception(error)

    threading.Thread(target=attempt, daemon=True).start()
    return outcome.result(_CONNECT_SECONDS)


@contextmanager
def connect(address: str, progress: Progress) -> Iterator[Cluster]:
    """On leaving, the cluster forgets all that it held for us."""
    report(progress, "Connecting to the cluster")
    try:
        client = _client(address)
    except Exception as error:  # Each kind of wrong address fails in its own way.
        raise SettingsError(
            f"{address}: no Dask scheduler answers there. Give the address that "
            "`dask scheduler` prints, such as tcp://head:8786."
        ) from error
    # Dask would print tracebacks for failures that `_awaited` reports in a sentence.
    log = logging.getLogger("distributed.client")
    was_disabled, log.disabled = log.disabled, True
    client.loop.asyncio_loop.set_exception_handler(lambda loop, context: None)
    try:
        with shared_folder() as folder:
            yield Cluster(client, address, folder)
    except distributed.client.ClosedClientError as error:
        raise GistmapError(f"{address}: the scheduler has gone. Start it and try again.") from error
    finally:
        client.close()
        log.disabled = was_disabled
