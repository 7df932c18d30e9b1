"""`gistmap evaluate`: the evaluation panels."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import summarizer
from tui.commands.arguments import Request
from tui.commands.fitting import fitted
from tui.commands.meter import metered
from tui.commands.output import flush, note, write_json

if TYPE_CHECKING:
    from rich.console import RenderableType

    from summarizer import CountChoice, Result, Sweep


def evaluate(request: Request) -> None:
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
    yield "The model alone", panels.model(metered(result.evaluate_model))
    yield "Stability", panels.stability(result)
    yield "Summaries against references", panels.summaries(metered(result.evaluate_summaries))
    yield "Sweep", panels.sweep(_sweep(result, request))


def _as_json(result: "Result", request: Request) -> dict[str, Any]:
    """A part that lacks its input is null."""
    labels, summaries = result.evaluate_labels(), metered(result.evaluate_summaries)
    found = {str(topic): times for topic, times in result.stability.items()}
    return {
        "topics": len(result.all_topics),
        "structured": result.model.structured,
        "choice": _choice(result, request),
        "labels": labels and labels.to_dict(),
        "model": metered(result.evaluate_model).to_dict(),
        "stability": {"refits": summarizer.REFITS, "found": found} if found else None,
        "summaries": summaries,
        "sweep": _sweep(result, request),
    }


def _choice(result: "Result", request: Request) -> "CountChoice | None":
    """Where the number was given this costs more than the fit, so it waits for a sweep."""
    return metered(result.count_choice) if request.sweep else result.model.choice


def _sweep(result: "Result", request: Request) -> "Sweep | None":
    if not request.sweep:
        return None
    swept = metered(result.sweep, request.sweep)
    if (last := swept.points[-1].topics) < max(request.sweep):
        note(f"The sweep ends at {last:,}: the corpus has no room for {max(request.sweep):,}.")
    return swept
