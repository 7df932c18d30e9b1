"""Progress on standard error: a bar in a terminal, and elsewhere only the note of a compile."""

import os
import stat
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

from summarizer.progress import Progress, Step
from tui.commands.output import note
from tui.text import clock, one_line

Outcome = TypeVar("Outcome")


def metered(work: Callable[..., Outcome], *arguments: Any, **options: Any) -> Outcome:
    """Call a function of the library, and show its progress."""
    with meter() as progress:
        return work(*arguments, progress=progress, **options)


@contextmanager
def meter(*, printing: bool = False) -> Iterator[Progress]:
    """While results are `printing`, a bar is safe only if they go to a file, not to the screen."""
    if sys.stderr.isatty() and os.environ.get("TERM") != "dumb" and (not printing or _to_file()):
        with _bar() as progress:
            yield progress
        return
    told = printing

    def tell_of_compile(step: Step) -> None:
        nonlocal told
        if step.stage.startswith("Compiling") and not told:
            told = True
            note(f"{step.stage}.")

    yield tell_of_compile


def _to_file() -> bool:
    with suppress(OSError):
        return stat.S_ISREG(os.fstat(sys.stdout.fileno()).st_mode)
    return False


@contextmanager
def _bar() -> Iterator[Progress]:
    from rich import progress as parts
    from rich.console import Console

    bar = parts.Progress(
        parts.TextColumn("{task.description}", markup=False),
        parts.BarColumn(24, complete_style="cyan", pulse_style="cyan"),
        parts.TaskProgressColumn(),
        parts.TimeElapsedColumn(),
        parts.TextColumn("{task.fields[left]}", style="dim"),
        console=Console(stderr=True),
        refresh_per_second=5,
        transient=True,
        redirect_stdout=False,
    )
    bar.add_task("Starting", total=None, left="")
    last = Step("")

    def show(step: Step) -> None:
        nonlocal last
        if step.stage != last.stage or step.done < last.done:
            bar.remove_task(bar.task_ids[0])
            bar.add_task(one_line(step.stage), total=step.total, left="")
        last, task = step, bar.tasks[0]
        bar.update(task.id, completed=step.done, total=step.total)
        task.fields["left"] = f"{clock(task.time_remaining)} left" if task.time_remaining else ""

    with bar:
        bar.console.show_cursor()  # or Ctrl-Z and kill would leave the shell without one
        yield show
