"""The commands that give topics: fit, apply, update, name, export and compare."""

from dataclasses import replace
from os.path import expanduser, realpath
from typing import TYPE_CHECKING

import summarizer
from tui.commands.arguments import Request
from tui.commands.documents import summary_as_json
from tui.commands.fitting import fitted, note_intake
from tui.commands.meter import meter, metered
from tui.commands.output import note, write_json
from tui.text import counted, one_line

if TYPE_CHECKING:
    from summarizer import Breakdown, Result

_COLUMNS_NAMED = 8


def fit(request: Request) -> None:
    _check_output(request)
    _finish(fitted(request), request)


def update(request: Request) -> None:
    assert request.project
    _check_output(request)
    before = summarizer.load(request.project)
    result = metered(before.update, request.sources, **request.options)
    notes = result.corpus.skipped[len(before.corpus.skipped) :]
    note_intake(replace(result.corpus, skipped=notes, set_aside={}))
    note(f"{result.edits[-1]}.")
    _finish(result, request)


def name(request: Request) -> None:
    server = summarizer.NameServer(request.model, request.url)
    _check_output(request)
    result = _opened(request)
    note(server.notice)
    result = metered(result.name_topics, server.model, server.url)
    note(f"{result.edits[-1]}.")
    _finish(result, request)


def export(request: Request) -> None:
    _check_output(request)
    _write(_opened(request), request, request.rows)


def apply(request: Request) -> None:
    assert request.project
    _check_output(request)
    result = metered(summarizer.load(request.project).apply, request.sources, **request.options)
    note_intake(result.corpus)
    if misfits := int(result.misfits.sum()):
        note(f"No topic fits {misfits:,} of {counted(len(result.corpus), 'document')}.")
    _write(result, request)
    with meter(printing=True) as progress:
        summaries = result.summaries(progress=progress)
        if request.json:
            table = result.to_dict(lazy=True)
            pairs = zip(table.pop("documents"), summaries, strict=True)
            write_json(table, (row | {"summary": summary_as_json(each)} for row, each in pairs))
            return
        from tui.commands.display import Display

        display = Display()
        display.topics(result)
        display.show()
        display.summaries(result, summaries)


def compare(request: Request) -> None:
    assert request.by
    _check_output(request)
    result = fitted(request)
    found = result.compare(
        request.by, count=request.count, period=request.period, search=request.search
    )
    _write(result, request, found)
    if request.json:
        write_json(found.to_dict() | {"where": result.corpus.where or None})
        return
    from tui.commands.display import Display

    Display().comparison(found, result.corpus.where)


def _opened(request: Request) -> "Result":
    if request.project and "where" not in request.options:
        return summarizer.load(request.project).using(**request.options)
    return fitted(request)


def _check_output(request: Request) -> None:
    """Before any work. A command that keeps all of a project may write it back."""
    project, output = request.project, request.output
    if not output:
        return
    if project and request.command in ("update", "name") and _real(project) == _real(output):
        return
    tables = map(request.options.get, ("metadata", "recordings"))
    summarizer.check_output(output, list(filter(None, [*request.sources, *tables, project])))


def _real(path: str) -> str:
    return realpath(expanduser(path))  # noqa: PTH111 (Path raises on ~unknown)


def _write(result: "Result", request: Request, rows: "str | Breakdown" = "documents") -> None:
    if not (path := request.output):
        return
    metered(result.export, path, show=request.show, rows=rows)
    note(f"Wrote {path}")
    if path.lower().endswith(".html") and not request.show and (left := result.withheld_columns()):
        named = ", ".join(left[:_COLUMNS_NAMED]) + ("…" if left[_COLUMNS_NAMED:] else "")
        note(one_line(f"It leaves out {named}. --show COLUMN includes one."))


def _finish(result: "Result", request: Request) -> None:
    # Saved first, so that a reader who leaves early, as `head` does, cannot cost the project.
    _write(result, request)
    if request.json:
        table = result.to_dict(lazy=True)
        write_json(table, table.pop("documents"), together=4096)
        return
    from tui.commands.display import Display

    Display().topics(result)
