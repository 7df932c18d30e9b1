"""What a notebook takes: data frames with the columns of the CSV exports, and an HTML table."""

from collections.abc import Iterable, Iterator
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
        added = _frame(table.topic_lines(result, list(map(str, given.columns))), backend)
        return given.clone().with_columns(*added.iter_columns()).to_native()
    lines = _topics(result) if rows == "topics" else table.lines_of(result, silent, rows)
    return _frame(lines, backend).to_native()


def _frame(lines: Iterator[Iterable[Any]], backend: Any) -> Any:
    import narwhals as nw

    columns = {name: _typed(cells, backend) for name, *cells in zip(*lines, strict=True)}
    return nw.from_dict(columns, backend=backend)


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


def _topics(result: Result) -> Iterator[Iterable[Any]]:
    more = "words rank share purity score size documents passages label hidden".split()  # noqa: SIM905
    yield ["topic", "topic_name", *more, "stability"]
    for topic in result.all_topics:
        values = (getattr(topic, name) for name in more[1:])
        yield [
            topic.id,
            topic.title,
            ", ".join(topic.words),
            *values,
            result.stability.get(topic.id),
        ]


def notebook_table(result: Result) -> str:
    def row(kind: str, *cells: str) -> str:
        opened = f'<{kind} style="text-align: left">'
        return f"<tr>{''.join(f'{opened}{escape(one_line(cell))}</{kind}>' for cell in cells)}</tr>"

    head = row("th", "Id", "Topic", "Share", "Documents", "Words")
    body = "".join(
        row("td", str(each.id), each.title, f"{each.share:.1%}", f"{each.documents:,}",
            ", ".join(each.words))
        for each in result.topics
    )  # fmt: skip
    shown = Shown(result.corpus, result.settings)
    notes = [facts(result, shown), " ".join(verdict(result)), *cautions(result)]
    # These classes keep MathJax from taking the text between two dollar signs for a formula.
    return (
        f'<div class="tex2jax_ignore mathjax_ignore"><p>{"</p><p>".join(map(escape, notes))}</p>'
        f"<table><thead>{head}</thead><tbody>{body}</tbody></table></div>"
    )
