"""What a notebook takes: data frames with the columns of the CSV exports, and an HTML table."""

from html import escape
from importlib.util import find_spec
from typing import Any

from summarizer.errors import OutputError
from summarizer.explore.privacy import Shown
from summarizer.export import table
from summarizer.export.wording import cautions, facts, one_line, verdict
from summarizer.progress import silent
from summarizer.result import Result
from summarizer.settings import ROWS

_LIBRARIES = ("pandas", "polars", "pyarrow")
_FIGURES = ("rank", "share", "purity", "score", "size", "documents", "passages", "label", "hidden")


def to_frame(result: Result, rows: table.Rows, library: str | None) -> Any:
    import narwhals as nw

    if isinstance(rows, str) and rows not in ("topics", *ROWS):
        raise OutputError(f"There are no rows {rows!r}. Choose from topics, {', '.join(ROWS)}.")
    given = None if result.corpus.frame is None else nw.from_native(result.corpus.frame)
    own = None if given is None else given.implementation.value
    backend: Any = library or own or next(filter(find_spec, _LIBRARIES), None)
    if backend not in (*_LIBRARIES, own or "") or not find_spec(backend):
        raise OutputError(f"A data frame needs one of {', '.join(_LIBRARIES)}, installed.")
    if given is not None and backend == own and rows == "documents":
        added = _frame(table.topic_columns(result, list(map(str, given.columns))), backend)
        return given.clone().with_columns(*added.iter_columns()).to_native()
    if rows == "topics":
        return _frame(_topics(result), backend).to_native()
    lines = table.lines_of(result, silent, rows, summarized=False)
    return _frame({name: cells for name, *cells in zip(*lines, strict=True)}, backend).to_native()


def _frame(columns: dict[str, list[Any]], backend: Any) -> Any:
    import narwhals as nw

    return nw.from_dict({name: _typed(c, backend) for name, c in columns.items()}, backend=backend)


def _typed(cells: list[Any], backend: str) -> Any:
    """A column has one type, and whole numbers stay whole beside empty cells."""
    kinds = set(map(type, cells)) - {type(None)}
    if backend == "pandas":
        import pandas

        return pandas.array(cells) if kinds in ({int}, {bool}) and None in cells else cells
    if len(kinds) < 2:
        return cells
    kind = float if kinds == {int, float} else str
    return [None if cell is None else kind(cell) for cell in cells]


def _topics(result: Result) -> dict[str, list[Any]]:
    topics = result.all_topics
    return {
        "topic": [topic.id for topic in topics],
        "topic_name": [topic.title for topic in topics],
        "words": [", ".join(topic.words) for topic in topics],
        **{name: [getattr(topic, name) for topic in topics] for name in _FIGURES},
        "stability": [result.stability.get(topic.id) for topic in topics],
    }


def notebook_table(result: Result) -> str:
    def row(kind: str, *cells: str) -> str:
        opened = f'<{kind} style="text-align: left">'
        return f"<tr>{''.join(f'{opened}{escape(one_line(cell))}</{kind}>' for cell in cells)}</tr>"

    head = row("th", "Id", "Topic", "Share", "Documents", "Words")
    body = "".join(
        row("td", str(z.id), z.title, f"{z.share:.1%}", f"{z.documents:,}", ", ".join(z.words))
        for z in result.topics
    )
    notes = [facts(result, Shown(result.corpus)), " ".join(verdict(result)), *cautions(result)]
    # These classes keep MathJax from taking the text between two dollar signs for a formula.
    return (
        f'<div class="tex2jax_ignore mathjax_ignore"><p>{"</p><p>".join(map(escape, notes))}</p>'
        f"<table><thead>{head}</thead><tbody>{body}</tbody></table></div>"
    )
