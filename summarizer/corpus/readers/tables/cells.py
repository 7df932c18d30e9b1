"""What a cell means as text, as a name, or as a reference summary."""

import re
from collections.abc import Iterator
from typing import Any

import orjson

from summarizer.corpus.documents import Skipped
from summarizer.corpus.readers.tables import names

Row = tuple[int, dict[str, Any]]
"""A line's number (0 for a record that is the whole file) and its JSON values by column."""
Rows = Iterator[Row | Skipped]

MISSING = frozenset(["", "nan", "NaN", "NULL", "\\N", "#N/A", "#VALUE!", "#REF!", "#NAME?", "<NA>"])
"""What programs write for a missing value. `None` and `N/A` may be somebody's answer."""
_SPEAKER = ("speaker", "role", "from", "author", "name")
_LINE_NUMBERS = re.compile(r"(\d{1,7})(?:\.0)?(?:-(\d{1,4}))?")


def as_text(cell: Any) -> str:
    """A string stays as given. A list, of paragraphs or of turns, gives a line each."""
    if isinstance(cell, str):
        return "" if len(cell) < 8 and (cell in MISSING or cell == "NA") else cell
    if isinstance(cell, list):
        return "\n".join(map(as_text, cell))
    if isinstance(cell, dict):
        said = names.find((*names.TEXT, "value"), cell)
        who = [as_name(cell[key]) for key in names.find(_SPEAKER, cell)[:1] if cell[key]]
        return ": ".join([*who, as_text(cell[said[0]])]) if said else ""
    return as_name(cell)


def as_name(cell: Any) -> str:
    """An id or a label; empty if the cell is."""
    if isinstance(cell, str):
        name = cell.strip()
        return "" if name in MISSING else name
    if isinstance(cell, list):
        return ", ".join(filter(None, map(as_name, cell)))
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return "" if cell is None else orjson.dumps(cell).decode()


def as_abstracts(cell: Any) -> list[str]:
    cell = _unpacked(cell)
    texts = map(as_text, cell if isinstance(cell, list) else [cell])
    return [text for text in texts if text.strip()]


def as_line_numbers(cell: Any) -> list[list[int]] | None:
    """Each person's line numbers, from `3 7`, `3, 5-7`, `3 7 | 2 7` or lists; else None."""
    cell = _unpacked(cell)
    if isinstance(cell, list):
        people = cell if all(isinstance(person, list) for person in cell) else [cell]
    else:
        people = as_name(cell).split("|")
    picked = [_line_numbers(as_name(person)) for person in people]
    return None if None in picked else [numbers for numbers in picked if numbers]


def _line_numbers(written: str) -> list[int] | None:
    numbers: list[int] = []
    for part in re.findall(r"[^\s,;]+", written):
        if not (span := _LINE_NUMBERS.fullmatch(part)) or int(span[2] or span[1]) < int(span[1]):
            return None
        numbers += range(int(span[1]), int(span[2] or span[1]) + 1)
    return list(dict.fromkeys(numbers))


def _unpacked(cell: Any) -> Any:
    """A list that was saved into one cell of a CSV file."""
    if isinstance(cell, str) and cell.startswith("[") and cell.count("[") < 100:
        try:
            return orjson.loads(cell)
        except orjson.JSONDecodeError:
            pass
    return cell
