"""Writing a result in the format that a path's ending names."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from summarizer.errors import OutputError
from summarizer.explore.privacy import Shown
from summarizer.export import data, markdown, table
from summarizer.export.minutes import minutes
from summarizer.progress import Progress
from summarizer.project.archive import protect_edits
from summarizer.project.atomic import replacing, writable
from summarizer.project.inputs import ENDING, protect_inputs, protect_sources
from summarizer.result import Result
from summarizer.settings import ROWS

_PAGES = (".html", ".htm")


def check_output(
    path: str | os.PathLike[str], inputs: Sequence[str | os.PathLike[str]] = ()
) -> Path:
    """Raise OutputError if `path` cannot be written, or is an input or a project with edits."""
    target = _target(path)
    protect_sources([os.path.expanduser(each) for each in inputs], target)  # noqa: PTH111
    protect_edits(target)
    return target


def _target(path: str | os.PathLike[str]) -> Path:
    if Path(path).suffix.lower() not in (*_PAGES, ".md", ".csv", ".json", ENDING):
        raise OutputError(
            f"{path}: the ending chooses the format. Use .html, .md, .csv, .json or {ENDING}."
        )
    return writable(path)


def export(
    result: Result,
    path: str | os.PathLike[str],
    show: Iterable[str],
    rows: table.Rows,
    minutes_of: int | str | None,
    progress: Progress,
) -> None:
    target, ending = _target(path), Path(path).suffix.lower()
    if isinstance(rows, str) and rows not in ROWS:
        raise OutputError(f"There are no rows {rows!r}. Choose from {', '.join(ROWS)}.")
    quotes_alone = rows == "quotes" and ending in _PAGES
    if rows != "documents" and ending != ".csv" and not quotes_alone:
        raise OutputError(f"{path}: those rows make a table. End the name with .csv.")
    if minutes_of is not None and ending != ".md":
        raise OutputError(f"{path}: minutes are written in Markdown. End the name with .md.")
    if rows == "quotes" and not quotes_alone and not result.quotes():
        raise OutputError("No quote has been kept. In the app, K keeps one and ctrl+s saves it.")
    if ending == ENDING:
        result.save(path)
        return
    protect_inputs(result.topic_map, target)
    if ending == ".csv":
        pieces: Iterable[str] = table.pieces(result, progress, rows)
    elif ending == ".json":
        pieces = data.pieces(result, progress)
    elif ending in _PAGES:
        from summarizer.export import report  # it imports Jinja

        pieces = report.pieces(result, progress, Shown(result.corpus, show), whole=not quotes_alone)
    elif minutes_of is not None or (len(result.corpus) == 1 and result.chapters(0)):
        pieces = [minutes(result, result.corpus.row(minutes_of or 0), Shown(result.corpus, show))]
    else:
        pieces = markdown.pieces(result, progress, Shown(result.corpus, show))
    with replacing(path) as stream:
        stream.writelines(piece.encode(errors="replace") for piece in pieces)
