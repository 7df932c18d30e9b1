"""CSV and its kin, with any separator."""

import re
from codecs import BOM_UTF8
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from importlib.util import find_spec, module_from_spec
from io import StringIO
from itertools import chain, islice
from typing import Any, BinaryIO, NamedTuple

import numpy as np

from summarizer.corpus import limits
from summarizer.corpus.documents import Origin
from summarizer.corpus.readers.folders import STANDARD_INPUT
from summarizer.corpus.readers.tables import grids, names
from summarizer.corpus.readers.tables.cells import EMPTY, Part, Rows
from summarizer.corpus.readers.tables.records import line_feeds
from summarizer.corpus.sources import Source, read_whole
from summarizer.errors import InputError

_SEPARATORS = "\t,;|"
_ONE_COLUMN = "\x1f"
"""Stands in as the separator of a table with one column."""
_SNIFFED_LINES = 2000

# A second instance of the parser, since `csv.field_size_limit` would hold for the whole process.
_spec: Any = find_spec("_csv")
csv = module_from_spec(_spec)
_spec.loader.exec_module(csv)
csv.field_size_limit(limits.LINE_BYTES)


class _Layout(NamedTuple):
    """One way to split the lines. Of two, the greater explains the file better."""

    known_names: int
    regularity: float
    has_header: bool
    width: int
    separator: str
    padded: bool
    """Whether a space follows each separator."""


def csv_rows(source: Source) -> Rows:
    # Line breaks stay as they are, since offsets into a cell count a carriage return too.
    layout = _layout(source, lines := _lines(source.decode(source.data())))
    return grids.grid_rows(source, _cells(source, lines, layout), layout.separator)


def _cells(source: Source, lines: list[str], layout: _Layout) -> Iterator[grids.Line]:
    records = _records(source.name, lines, layout.separator, layout.padded, layout.width)
    if layout.width == 1:  # `""` is how a writer tells an empty cell from a blank line.
        return ((line, [EMPTY] if cells == [""] else cells) for line, cells in records)
    return records


def csv_parts(source: Source, size: int) -> Iterator[Part]:
    """Cuts between rows, for as long as `_is_sound` shows where they end. The rest is one part."""
    source = replace(source, origin=Origin())  # Later parts may have shown another encoding.
    with source.open() as stream:
        data, before = _whole_rows(stream, size), 0
        layout = _layout(source, lines := _lines(source.decode(data)))
        if source.origin.encoding or not _is_sound(data, layout):
            return
        filled = (line for line in _cells(source, lines, layout) if grids.filled(line[1]))
        top = list(islice(filled, grids.TOP_LINES))
        while data and len(top) == grids.TOP_LINES:
            if not (is_sound := _is_sound(data, layout)):
                data += read_whole(stream, source.name)
            yield partial(_part_rows, data, is_sound, before, layout, top)
            before += line_feeds(data)
            if b"\r" in data:  # Old Macs end a line with this alone.
                before += data.count(b"\r") - data.count(b"\r\n")
            data = _whole_rows(stream, size)


def _whole_rows(stream: BinaryIO, size: int) -> bytes:
    lines = [stream.read(size) + stream.readline(size)]
    quotes = lines[0].count(b'"')
    while quotes % 2 and size > 0 and lines[-1]:
        lines.append(stream.readline(size))
        quotes, size = quotes + lines[-1].count(b'"'), size - len(lines[-1])
    return b"".join(lines)


def _is_sound(data: bytes, layout: _Layout) -> bool:
    """Whether it ends with a row, is UTF-8, and has quotation marks only around whole cells."""
    codes = np.frombuffer(b"\n" + data.removeprefix(BOM_UTF8), np.uint8)
    quotes, edges = np.flatnonzero(codes == ord('"')), list(f'"\r\n{layout.separator}'.encode())
    if len(quotes) % 2 or not data.endswith(b"\n") or b"\0" in data:
        return False
    outside = codes[np.append(quotes[::2] - 1, quotes[1::2] + 1)]
    is_utf8 = data.isascii() or len(data.decode(errors="ignore").encode()) == len(data)
    return is_utf8 and bool(np.isin(outside, edges).all())


def _part_rows(
    data: bytes, is_sound: bool, before: int, layout: _Layout, top: list[grids.Line], source: Source
) -> Rows:
    """The table's `top` shows the header. Only the first part gives its rows."""

    def rows(records: Iterable[grids.Line]) -> Rows:
        return grids.grid_rows(source, chain(top, records), layout.separator)

    lines = _lines(data.decode() if is_sound else source.decode(data))
    own = ((before + line, cells) for line, cells in _cells(source, lines, layout))
    own = (record for record in own if record[0] > top[-1][0])
    return islice(rows(own), len(list(rows([]))) if before else 0, None)


def is_table(source: Source) -> bool:
    """Whether text that has no telling file name is a table with a header."""
    # A quick look first, since a folder may hold very many text files.
    line = source.opening().partition("\n")[0]
    first = re.split(r"[\t,;|]", line[:500])
    named = len(first) > 1 and names.count_known(first, source.settings) * 2 >= len(first)
    tabbed = line.strip().count("\t") >= 3 and "\t\t" not in line.strip()
    if source.settings.lines or not (named or tabbed or source.name == STANDARD_INPUT):
        return False
    layout = _layout(source, _lines(source.text()[:1_000_000]))
    if layout.width == 1:
        return bool(source.settings.text_column and layout.known_names)
    regular = layout.has_header and layout.regularity > 0.9
    return layout.known_names >= 2 or (regular and not layout.padded)


def _lines(text: str) -> list[str]:
    lines = StringIO(text.lstrip("\ufeff"), newline="").readlines()
    if lines and lines[0].startswith("```") and text.rstrip().endswith("```"):
        return ["\n" if line.startswith("```") else line for line in lines]
    return lines


def _layout(source: Source, lines: list[str]) -> _Layout:
    separators = _SEPARATORS + _ONE_COLUMN
    if lines and (hint := re.fullmatch(r'"?sep=([^\w"\r\n ])"?\W*', lines[0], re.IGNORECASE)):
        separators, lines[0] = hint[1], "\n"
    top = lines[:_SNIFFED_LINES]
    return max(_layout_with(source, top, separator) for separator in separators)


def _layout_with(source: Source, lines: list[str], separator: str) -> _Layout:
    # A space after each separator of some line near the top is the writer's habit.
    first = next((line for line in lines if separator in line and line[0] != "#"), "")
    padded = bool(first) and first.count(separator) == first.count(separator + " ")
    records = (cells for _, cells in _records(source.name, lines, separator, padded))
    top = list(islice(filter(grids.filled, records), grids.TOP_LINES))
    place = grids.find_header(top, source.settings)
    header = [] if place is None else top[place]
    body = top[place or 0 :]
    widths = Counter(map(len, body))
    width = len(header) or max(widths, key=widths.__getitem__, default=1)
    # A header that only comes last is more likely a row's text.
    known = names.count_known(header, source.settings) if body[1:] or not place else 0
    regularity = widths[width] / max(len(body), 1)
    if separator == _ONE_COLUMN:
        regularity = 0.7  # A separator must explain more of the lines than this.
    elif width == 1:
        known, regularity = 0, 0
    elif padded and not header:  # Commas in prose.
        regularity /= 2
    return _Layout(known, regularity, bool(header), width, separator, padded)


def _records(
    name: str, lines: list[str], separator: str, padded: bool, width: int = 0
) -> Iterator[grids.Line]:
    """A stray quotation mark costs no more than its own line."""
    dialect: dict[str, Any] = {"delimiter": separator, "skipinitialspace": padded}
    done = read_twice = 0
    while done < len(lines):
        start = done
        reader = csv.reader(
            map(lines.__getitem__, range(start, len(lines))), strict=True, **dialect
        )
        try:
            for cells in reader:
                yield done + 1, cells
                done = start + reader.line_num
        except csv.Error:
            read_twice += start + reader.line_num - done
            # Each open quotation mark sends the parser to the end, which would be quadratic.
            if read_twice > 10 * len(lines) + _SNIFFED_LINES**2:
                raise InputError(
                    f"{name}: too many quotation marks are never closed, so reading stopped at "
                    f"line {done + 1}. Export the table again."
                ) from None
            yield done + 1, _loose_cells(lines[done].rstrip("\r\n"), dialect, width)
            done += 1


def _loose_cells(line: str, dialect: dict[str, Any], width: int) -> list[str]:
    """Quotation marks are text, unless the row only fits when they enclose cells."""
    plain = line.split(dialect["delimiter"])
    if len(plain) == width or len(line) > limits.LINE_BYTES:
        return plain
    quoted = next(csv.reader([line], **dialect))
    return quoted if len(quoted) == width else plain
