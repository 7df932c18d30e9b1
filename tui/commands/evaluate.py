"""`gistmap evaluate`: the evaluation panels."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import summarizer
from tui.commands.fitting import fitted
from tui.commands.meter import meter
from tui.commands.output import flush, note, write_json
from tui.commands.request import Request

if TYPE_CHECKING:
    from rich.console import RenderableType

    from summarizer import CountChoice, ModelEvaluation, Result, SummaryEvaluation, Sweep


def run(request: Request) -> None:
    result = fitted(request)
    if request.json:
        write_json(_as_json(result, request))
        return

    from tui.commands.display import Display

    display = Display()
    for number, (title, panel) in enumerate(_panels(result, request)):
        if number:
            display.show()
        display.heading(title)
        display.show(panel)
        flush()


def _panels(result: "Result", request: Request) -> Iterator[tuple[str, "RenderableType"]]:
    """Each is measured as its turn comes, so the quick ones can be read meanwhile."""
    from tui import panels

    yield "Why this many topics", panels.count_choice(result, _choice(result, request))
    labels = result.evaluate_labels()
    yield "Against labels", panels.labels(labels)
    if labels:
        yield "Labels by topic", panels.heat_map(result, labels)
    yield "The model alone", panels.model(_model(result))
    yield "Stability", panels.stability(result)
    yield "Summaries against references", panels.summaries(_summaries(result))
    yield "Sweep", panels.sweep(_sweep(result, request))


def _as_json(result: "Result", request: Request) -> dict[str, Any]:
    """A part that lacks its input is null."""
    labels, summaries = result.evaluate_labels(), _summaries(result)
    found = {str(topic): times for topic, times in result.stability.items()}
    return {
        "topics": len(result.all_topics),
        "structured": result.model.structured,
        "choice": _choice(result, request),
        "labels": labels and labels.to_dict(),
        "model": _model(result).to_dict(),
        "stability": {"refits": summarizer.REFITS, "found": found} if found else None,
        "summaries": summaries,
        "sweep": _sweep(result, request),
    }


def _choice(result: "Result", request: Request) -> "CountChoice | None":
    """Where the number was given this costs more than the fit, so it waits for a sweep."""
    if not request.sweep:
        return result.model.choice
    with meter() as progress:
        return result.count_choice(progress=progress)


def _model(result: "Result") -> "ModelEvaluation":
    with meter() as progress:
        return result.evaluate_model(progress=progress)


def _summaries(result: "Result") -> "SummaryEvaluation | None":
    with meter() as progress:
        return result.evaluate_summaries(progress=progress)


def _sweep(result: "Result", request: Request) -> "Sweep | None":
    if not request.sweep:
        return None
    with meter() as progress:
        swept = result.sweep(request.sweep, progress=progress)
    if (last := swept.points[-1].topics) < max(request.sweep):
        note(f"The sweep ends at {last:,}: the corpus has no room for {max(request.sweep):,}.")
    return swept
