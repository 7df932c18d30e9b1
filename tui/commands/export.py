"""`gistmap export`: a saved project as a report or a table."""

from typing import TYPE_CHECKING

import summarizer
from tui.commands.fitting import fitted
from tui.commands.meter import meter
from tui.commands.output import note
from tui.commands.request import Request

if TYPE_CHECKING:
    from summarizer import Result


def run(request: Request) -> None:
    assert request.output
    summarizer.check_output(request.output, [request.project or summarizer.DEMO])
    if request.project:
        result = summarizer.load(request.project).using(**request.options)
    else:
        result = fitted(request)
    export(result, request.output)


def export(result: "Result", path: str) -> None:
    with meter() as progress:
        result.export(path, progress=progress)
    note(f"Wrote {path}")
