"""Library work, run on threads so that the app never waits for it."""

import asyncio
import threading
import time
from collections.abc import Callable, Coroutine
from concurrent.futures import Future
from dataclasses import dataclass
from functools import partial, wraps
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, TypeVar
from weakref import WeakKeyDictionary

from textual.dom import DOMNode
from textual.message import Message
from textual.worker import WorkType, get_current_worker

from summarizer.progress import Progress, Step

if TYPE_CHECKING:
    from summarizer import Result

T = TypeVar("T")
P = ParamSpec("P")
Node = TypeVar("Node", bound=DOMNode)
Method = Callable[Concatenate[Node, P], Coroutine[Any, Any, None]]

THREAD_NAME = "gistmap-job"
_REPORT_EVERY = 0.2
_WORDS_EVERY = 1.0  # they fill the screen, which costs bytes on a slow link
_SMALL = 1_500_000  # words times topics
_LASTING = "lasting"
_lanes: WeakKeyDictionary[DOMNode, dict[str, threading.Lock]] = WeakKeyDictionary()


@dataclass
class Failed(Message):
    """A task raised this."""

    error: Exception


def is_small(result: "Result") -> bool:
    """Whether training it several times over takes only seconds, and so may start unasked."""
    learned = result.trained or result
    return learned.corpus.word_count * len(learned.all_topics) <= _SMALL


def task(method: Method[Node, P], exclusive: bool = True) -> Callable[Concatenate[Node, P], None]:
    """Run a method in the background. Calling it again, or closing its screen, cancels that run."""

    async def guarded(node: Node, /, *args: P.args, **kwargs: P.kwargs) -> None:
        app = node.app
        try:
            await method(node, *args, **kwargs)
        except Exception as error:
            app.post_message(Failed(error))

    @wraps(method)
    def start(node: Node, /, *args: P.args, **kwargs: P.kwargs) -> None:
        work: WorkType[None] = partial(guarded, node, *args, **kwargs)
        node.run_worker(work, "" if exclusive else _LASTING, method.__name__, exclusive=exclusive)

    return start


def lasting_task(method: Method[Node, P]) -> Callable[Concatenate[Node, P], None]:
    """A task that calling it again does not cancel."""
    return task(method, exclusive=False)


def has_lasting_task(node: DOMNode) -> bool:
    own = (worker for worker in node.workers if worker.node is node)
    return any(worker.name == _LASTING and not worker.is_finished for worker in own)


class Job:
    """One run of library work, and how far it has come. Cancelling its task stops it."""

    def __init__(self, stage: str = "") -> None:
        self.step, self.stopping = Step(stage), False
        self.words: list[list[str]] = []
        """During training, each topic's words so far."""
        self._worded_at = 0.0
        self._stage_start = self.step, time.monotonic()

    @property
    def seconds_left(self) -> float | None:
        """In this stage, once it has run long enough to tell."""
        step, (first, began) = self.step, self._stage_start
        spent = time.monotonic() - began
        if not step.total or step.done <= first.done or spent < 0.5:
            return None
        return max(0.0, spent * (step.total - step.done) / (step.done - first.done))

    async def run(
        self, work: Callable[[Progress], T], watch: Callable[["Job"], None] | None = None
    ) -> T:
        """From inside a task. `watch` is called a few times a second."""
        worker, outcome = get_current_worker(), Future[T]()
        # Runs of one task take turns, so a held key cannot pile up working threads.
        lane = _lanes.setdefault(worker.node, {}).setdefault(worker.group, threading.Lock())

        def on_thread() -> None:
            with lane:
                try:
                    if outcome.set_running_or_notify_cancel():
                        outcome.set_result(work(self._report))
                except Exception as error:
                    outcome.set_exception(error)

        finished = asyncio.wrap_future(outcome)
        # A daemon, unlike Textual's own thread workers, does not hold up quitting.
        threading.Thread(target=on_thread, name=THREAD_NAME, daemon=True).start()
        try:
            while watch and not (await asyncio.wait([finished], timeout=_REPORT_EVERY))[0]:
                watch(self)
            return await finished
        finally:
            self.stopping = True
            finished.cancel()

    def _report(self, step: Step) -> bool:
        now, first = time.monotonic(), self._stage_start[0]
        if step.stage != first.stage or step.done < first.done:
            self._stage_start = step, now
        self.step = step
        if step.words and now - self._worded_at >= _WORDS_EVERY:
            self._worded_at, self.words = now, step.words()
        return self.stopping


async def compute(work: Callable[..., T], *args: Any, **kwargs: Any) -> T:
    """From inside a task: call something that reports no progress."""
    return await Job().run(lambda progress: work(*args, **kwargs))


async def linger() -> None:
    """Wait to see if the cursor rests, so that a held key does not look up all that it passes."""
    await asyncio.sleep(0.04)
