"""The kinds of file that hold rows."""

from collections.abc import Callable

from summarizer.corpus.readers.tables.binary import parquet_rows, workbook_rows
from summarizer.corpus.readers.tables.cells import Rows
from summarizer.corpus.readers.tables.delimited import delimited_rows
from summarizer.corpus.readers.tables.records import json_line_rows, json_rows
from summarizer.corpus.sources import Source

ROWS_BY_ENDING: dict[str, Callable[[Source], Rows]] = {
    **dict.fromkeys([".csv", ".tsv", ".tab", ".psv"], delimited_rows),
    **dict.fromkeys([".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"], workbook_rows),
    **dict.fromkeys([".jsonl", ".ndjson"], json_line_rows),
    ".json": lambda source: json_rows(source, source.text()),
    ".parquet": parquet_rows,
}
