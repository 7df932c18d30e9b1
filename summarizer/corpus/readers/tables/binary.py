"""Workbooks and Parquet."""

import io
from collections.abc import Callable, Iterator
from dataclasses import replace
from decimal import Decimal
from functools import partial
from itertools import islice
from math import isfinite
from typing import Any, BinaryIO

from summarizer.corpus.documents import Skipped
from summarizer.corpus.readers.archives import checked_zip
from summarizer.corpus.readers.tables import grids, names
from summarizer.corpus.readers.tables.cells import Part, Rows, as_name
from summarizer.corpus.readers.tables.records import as_row, by_row
from summarizer.corpus.sources import Source, parsing
from summarizer.errors import InputError
from summarizer.kernels.storage import in_lists


def workbook_rows(source: Source) -> Rows:
    """The main sheet, and every other with the same columns."""
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    data = source.data()
    with parsing(source.name, "workbook"):
        if data.startswith(b"PK") and (part := checked_zip(data, source.name).testzip()):
            raise ValueError(f"wrong checksum of {part}")  # calamine would read on
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        shown = [s.name for s in book.sheets_metadata if s.visible == SheetVisibleEnum.Visible]
        sheets = {name: list(_lines(source, book, name)) for name in shown}
    for name in book.sheet_names:
        if name not in sheets:
            yield Skipped(f"{source.name}[{name}]", "a hidden sheet")
    headers = {name: _header(source, lines) for name, lines in sheets.items() if lines}
    text_names = source.settings.text_column or ["text"]

    def weight(name: str) -> tuple[bool, int]:
        letters = sum(len(c) for _, cells in sheets[name] for c in cells if isinstance(c, str))
        return any(names.given(wanted, headers[name]) for wanted in text_names), letters

    main = max(headers, key=weight, default="")
    alike = [name for name, its in headers.items() if its and its == headers[main]] or [main]
    for name in headers:
        place = source.name if len(sheets) == 1 else f"{source.name}[{name}]"
        if name not in alike:
            yield Skipped(
                place, f"has other columns than the sheet {main!r}. To read it, save it by itself."
            )
            continue
        for row in grids.grid_rows(replace(source, name=place), iter(sheets[name])):
            if len(alike) > 1 and not isinstance(row, Skipped):
                row[1].setdefault("sheet", name)
            yield row


def parquet_rows(source: Source) -> Rows:
    return _arrow_rows(_parquet_batches, source.data(), 0, source)


def parquet_parts(source: Source, size: int) -> Iterator[Part]:
    """Only unpacked here. Making Python's values of a part takes far longer."""
    from arro3.core import Table
    from arro3.io import read_ipc_stream, write_ipc_stream

    before = 0
    with parsing(source.name, "Parquet file"), source.open() as stream:
        for batches in in_lists(_parquet_batches(stream), lambda batch: batch.nbytes, size):
            data = io.BytesIO()
            write_ipc_stream(Table.from_batches(batches), data, compression=None)
            yield partial(_arrow_rows, read_ipc_stream, data.getvalue(), before)
            before += sum(batch.num_rows for batch in batches)


def _parquet_batches(stream: BinaryIO) -> Any:
    from arro3.io import read_parquet

    stream.seek(-4, io.SEEK_END)
    if stream.read() != b"PAR1":  # The library would print a Rust backtrace.
        raise EOFError("it does not end as one does")
    return read_parquet(stream)


def _arrow_rows(read: Callable[[BinaryIO], Any], data: bytes, before: int, source: Source) -> Rows:
    number, unread = before, set()
    with parsing(source.name, "Parquet file"):
        for batch in read(io.BytesIO(data)):
            columns = {}
            for name, column in zip(batch.column_names, batch.columns, strict=True):
                try:
                    columns[name] = column.to_pylist()
                except (NotImplementedError, TypeError, ValueError) as error:
                    # A type fails in every part, and is reported by the first.
                    if not before or isinstance(error, ValueError):
                        unread.add(name)
            for record in by_row(json_value(columns)):
                yield as_row(source, number := number + 1, record)
    for name in sorted(unread):
        yield Skipped(source.name, f"the column {name!r} has values that cannot be read")


def _lines(source: Source, book: Any, name: str) -> Iterator[grids.Line]:
    from python_calamine import CalamineError

    try:
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
    except CalamineError as error:
        if "Cell limit" not in str(error):
            raise
        raise InputError(
            f"{source.name}: the sheet {name!r} spans more than the limit of 100 million cells. "
            "Delete stray cells far from the table, or save it as CSV."
        ) from error
    for number, cells in enumerate(sheet.iter_rows() if sheet.start else [], 1):
        if cells.count("") < len(cells):
            yield number, json_value(cells)


def _header(source: Source, lines: list[grids.Line]) -> list[str]:
    top = list(islice(filter(grids.filled, (cells for _, cells in lines)), grids.TOP_LINES))
    return sorted(filter(None, map(as_name, grids.headings_of(top, source.settings)[1])))


def json_value(value: Any) -> Any:
    if value is None or isinstance(value, str) or (isinstance(value, int) and abs(value) < 2**63):
        return value
    if isinstance(value, (list, tuple)):
        return [json_value(item) for item in value]
    if isinstance(value, dict):
        return {str(key): json_value(item) for key, item in value.items()}
    if isinstance(value, Decimal) and len(value.as_tuple().digits) > 15:  # A float would round it.
        return format(value, "f")
    if isinstance(value, (float, Decimal)):
        number = float(value)
        if number.is_integer() and abs(number) < 2**53:
            return int(number)
        return number if isfinite(number) else None
    if isinstance(value, bytes):
        # Old writers store text as bytes; pictures and sound are left out.
        text = value.decode(errors="replace")
        return None if "\ufffd" in text else text
    if hasattr(value, "tolist"):  # NumPy's numbers and arrays
        return json_value(value.tolist())
    return None if (text := str(value)) in ("<NA>", "NaT") else text
