"""A checked connection to a Dask scheduler."""

import asyncio
import logging
import threading
import time
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future, wait
from contextlib import contextmanager
from importlib.metadata import version
from typing import Any

from summarizer.errors import GistmapError, MissingExtraError, SettingsError
from summarizer.progress import Progress, report

try:
    import distributed
except ImportError as missing:
    raise MissingExtraError("cluster", "Running on a cluster") from missing

_CONNECT_SECONDS = 5.0
_DESERTED_SECONDS = 30.0  # long enough for Dask to restart a worker
_POLL_SECONDS = 0.2


class Cluster:
    def __init__(self, client: Any, address: str) -> None:
        self._client, self._address = client, address
        threads: dict[str, int] = client.nthreads()
        if not threads:
            raise SettingsError(
                f"{address}: the scheduler has no workers. Start some with: dask worker {address}"
            )
        self.workers, self.threads = sorted(threads), sum(threads.values())
        self._check_versions()

    def submit(self, task: Callable[..., Any], *inputs: Any, worker: int | None = None) -> Any:
        """A future of a pure task, run on that worker for as long as it lives.

        Bind plain data into `task` with `partial`. It then stays in the scheduler's graph, from
        which Dask recomputes whatever is lost. Scattered data could not be recomputed.
        """
        wish = None if worker is None else [self.workers[worker % len(self.workers)]]
        with warnings.catch_warnings(action="ignore", category=UserWarning):  # "large graph"
            # pure=False only spares hashing the data for a key.
            return self._client.submit(
                task, *inputs, pure=False, workers=wish, allow_other_workers=bool(wish)
            )

    def gather(self, futures: list[Any], waiting: Callable[[], None] = lambda: None) -> list[Any]:
        """The futures' values. Dask alone would wait for ever if every worker were gone."""

        async def values() -> list[Any]:
            return await self._client.gather(futures, asynchronous=True)

        job = asyncio.run_coroutine_threadsafe(values(), self._client.loop.asyncio_loop)
        manned = time.monotonic()
        try:
            while not wait([job], _POLL_SECONDS).done and not job.cancelled():
                waiting()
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
    # Dask would print tracebacks for failures that `gather` reports in a sentence.
    log = logging.getLogger("distributed.client")
    was_disabled, log.disabled = log.disabled, True
    client.loop.asyncio_loop.set_exception_handler(lambda loop, context: None)
    try:
        yield Cluster(client, address)
    except distributed.client.ClosedClientError as error:
        raise GistmapError(f"{address}: the scheduler has gone. Start it and try again.") from error
    finally:
        client.close()
        log.disabled = was_disabled
