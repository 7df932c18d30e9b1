"""How long work reports itself and is stopped."""

from collections.abc import Callable
from dataclasses import dataclass

from summarizer.errors import StoppedError


@dataclass(frozen=True)
class Step:
    """Where a job stands. `total` is None while the size of the stage is unknown."""

    stage: str
    done: float = 0
    total: float | None = None
    likelihoods: tuple[float, ...] = ()
    """During EM, the log likelihood per word after each iteration."""
    words: Callable[[], list[list[str]]] | None = None
    """During EM, call this before returning to see each topic's words so far."""


Progress = Callable[[Step], bool | None]
"""Called between chunks of work, on the caller's thread.

Return True, from then on, to stop: EM keeps what it has learned.
"""


def silent(step: Step) -> None:
    """The progress callback of a caller who is not watching."""


def report(progress: Progress, stage: str, done: float = 0, total: float | None = None) -> None:
    """Report from a stage that has nothing to keep if it is stopped."""
    if progress(Step(stage, done, total)):
        raise StoppedError(f"Stopped at: {stage}")
