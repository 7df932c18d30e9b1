"""From the rows of any table to documents."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import Any

from summarizer.corpus.documents import OPTIONS, ROLES, Cues, Document, Skipped
from summarizer.corpus.readers.tables import cells, dates, names
from summarizer.corpus.readers.tables.cells import Mended, Row, Rows, Sample
from summarizer.corpus.readers.tables.columns import RESERVED, Columns, find_columns, sample_of
from summarizer.corpus.sources import Source

SAMPLE_ROWS = 1000  # by which the columns are judged
_NORMAL_FORMS: dict[str, Callable[[Any], Any]] = {
    "label": cells.as_label,
    "summary": cells.as_abstracts,
    "extract": cells.as_line_numbers,
    "ranking": cells.as_line_numbers,
}
"""Each gives something empty for an empty cell, and None for one that makes no sense."""
_NO_DATE = "is not a date. Write it like 2024-01-31."
_NO_ORDER = (
    "could be day or month first. "
    "Settle it with --date-order day-first or --date-order month-first."
)
_NO_WORDS = "has no words."
_NO_LINES = "is not a list of line numbers. Write it like 3 7 12."


def read_rows(
    source: Source, rows: Rows, text: tuple[str, ...] = (), speaker: str | None = None
) -> Iterator[Document | Skipped]:
    """A document a row. A format with columns of its own names its `text` and its `speaker`."""
    sample, rows = look_ahead(source, rows)
    return RowReader(source, find_columns(source, sample, text, speaker)).documents(rows)


def look_ahead(source: Source, rows: Rows) -> tuple[Sample, Rows]:
    """The columns of the first rows, and all the rows again."""
    first = list(islice(rows, SAMPLE_ROWS))
    sample, given = sample_of(first), source.settings
    named = (*given.text_column, given.label_column, given.date_column, given.reference_column)
    # In JSON, a key may first appear anywhere.
    if not sample or any(name and not names.given(name, sample) for name in named):
        first += rows
        sample = sample_of(first)
    return sample, chain(first, rows)


def text_of(
    record: dict[str, Any], columns: Columns, given: dict[str, Any]
) -> tuple[str, Cues | None]:
    """The text of several cells, or of one that is no plain string. They go into `given`."""
    parts = [cell for cell in map(record.get, columns.text) if cells.as_text(cell)]
    if columns.title and len(parts) > 1:
        title, body = map(cells.as_text, parts[:2])
        if body.partition("\n")[0].strip() == title.strip():
            del parts[0]
    text, cues = cells.as_turns(parts)
    given |= {c: record.get(c) for c in columns.text if (record.get(c) or "") != text}
    return text, cues


class RowReader:
    """Makes documents of one table's rows, with labels, dates and references in normal forms.

    A cell that does not fit its role is kept under a name such as `date as given`, and reported.
    """

    def __init__(self, source: Source, columns: Columns) -> None:
        self._source, self._columns = source, columns
        self._used = {*columns.text, columns.id, *columns.roles.values()} - {columns.title}
        # A key that the first rows lack still counts under its standard name.
        unnamed = {role for role in ROLES if not getattr(source.settings, OPTIONS[role])}
        self._late = unnamed - set(columns.roles)
        self._orders: set[str] = set()
        self._misfits: dict[tuple[str, str], list[tuple[int, Any]]] = defaultdict(list)
        self.undecided: list[tuple[int, str, dict[str, Any]]] = []
        """Dates that wait for the rest of the column to show which comes first, day or month."""

    def documents(self, rows: Iterable[Row | Skipped]) -> Iterator[Document | Skipped]:
        held = []
        for item in self.undated(rows):
            if self.undecided and isinstance(item, Document):
                held.append(item)
            else:
                yield item
        yield from held + self.finish()

    def undated(self, rows: Iterable[Row | Skipped]) -> Iterator[Document | Skipped]:
        """Documents in which a date that could be day or month first is missing until `finish`."""
        columns, number, layout = self._columns, 0, self._columns.layout
        only_text = columns.text[0] if len(columns.text) == 1 else ""
        for row in rows:
            if isinstance(row, Skipped):
                yield row
                continue
            line, record = row
            number += 1
            given: dict[str, Any] = {}
            text, cues = record.get(only_text), None
            if type(text) is not str or len(text) <= cells.LONGEST_MISSING:
                text, cues = text_of(record, columns, given)
            if columns.speaker and text and (speaker := record.get(columns.speaker)):
                cues = Cues([0], [cells.as_name(speaker)])
            name = cells.as_name(record.get(columns.id)) if columns.id else ""
            name = name or (f"{self._source.id}:{number}" if line else self._source.id)
            if layout and columns.id and name != str(record.get(columns.id)):
                given[columns.id] = record.get(columns.id)
            metadata = self._metadata(line, record, given)
            if type(record) is Mended and layout:
                given |= record.cells
                layout = layout | {column: layout.get(column, column) for column in record.cells}
            yield Document(name, text, metadata, cues, None, layout, given)

    def absorb(self, later: "RowReader") -> None:
        """Take over what was found in the next part of the table."""
        self._orders |= later._orders
        self.undecided += later.undecided
        for problem, found in later._misfits.items():
            self._misfits[problem] += found

    def finish(self) -> list[Any]:
        """Settle the waiting dates, and give the notes on the table."""
        order = self._source.settings.date_order
        if not order and len(self._orders) == 1:
            (order,) = self._orders
        for line, written, metadata in self.undecided:
            if order:
                metadata["date"] = dates.readings(written)[order == "month-first"]
            else:
                self._leave("date", _NO_ORDER, line, written, metadata)
        notes, name = [], self._source.name
        for (role, why), found in self._misfits.items():
            line, cell = found[0]
            rows = "This row is" if len(found) == 1 else f"{len(found):,} such rows are"
            reason = f"the {role} {str(cell)[:40]!r} {why} {rows} read with no {role}."
            notes.append(Skipped(f"{name}:{line}" if line else name, reason))
        return [*notes, *self._columns.notes]

    def _metadata(self, line: int, record: dict[str, Any], given: dict[str, Any]) -> dict[str, Any]:
        """Cells that it changes go into `given`."""
        metadata: dict[str, Any] = {}
        for role, column in self._columns.roles.items():
            if (cell := record.get(column)) is not None:
                self._add(role, cell, line, metadata)
                if cell != metadata.get(role):
                    given[column if self._columns.layout else role] = cell
        for column, cell in record.items():
            if column in self._used or cell is None or cell == "":
                continue
            if column in self._late:
                self._add(column, cell, line, metadata)
                given[column] = cell
            else:
                metadata[RESERVED.get(column, column)] = cell
        return metadata

    def _add(self, role: str, cell: Any, line: int, metadata: dict[str, Any]) -> None:
        value = self._date(cell, line, metadata) if role == "date" else _NORMAL_FORMS[role](cell)
        if role == "ranking" and role in self._late and value and not cells.is_ranking(cell):
            value = None
        if value:
            metadata[role] = value
        elif value is None:
            why = {"date": _NO_DATE, "summary": _NO_WORDS}.get(role, _NO_LINES)
            self._leave(role, why, line, cell, metadata)

    def _date(self, cell: Any, line: int, metadata: dict[str, Any]) -> str | None:
        if not (written := cells.as_name(cell)):
            return ""
        day_first, month_first = dates.readings(written)
        if day_first == month_first:
            return day_first
        if day_first and month_first:
            self.undecided.append((line, written, metadata))
            return ""
        self._orders.add("day-first" if day_first else "month-first")
        return day_first or month_first

    def _leave(self, role: str, why: str, line: int, cell: Any, metadata: dict[str, Any]) -> None:
        metadata[RESERVED[role]] = cell
        if role not in self._late or why == _NO_ORDER:
            self._misfits[role, why].append((line, cell))
