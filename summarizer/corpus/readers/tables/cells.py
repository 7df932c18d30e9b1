"""What a cell means as text, as a name, or as a reference summary."""

import re
import sys
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

import orjson

from summarizer.corpus.documents import Cues, Skipped
from summarizer.corpus.readers.tables import names
from summarizer.corpus.sources import Source

Row = tuple[int, dict[str, Any]]
"""A line's number (0 for a record that is the whole file) and its JSON values by column."""
Rows = Iterator[Row | Skipped]
Part = Callable[[Source], Rows]
"""Reads some rows of a large table. It holds their bytes, so any process can call it."""
Sample = dict[str, list[Any]]
"""Each column's filled cells in the first rows."""

EMPTY = "\0"
"""Stands for the empty cell of a row that has no other, which would pass for a blank line."""
MISSING = frozenset(["", "nan", "NaN", "NULL", "\\N", "#N/A", "#VALUE!", "#REF!", "#NAME?", "<NA>"])
"""What programs write for a missing value. `None` and `N/A` may be somebody's answer."""
LONGEST_MISSING = max(map(len, MISSING))
_SPEAKER = ("speaker", "role", "from", "sender", "author", "name")
_NAME = ("name", "label", "title", "displayName", "value")
WORD = re.compile(r"[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff]{1,2}|[^\W\d_]\S*")
_LINE_NUMBERS = re.compile(r"(\d{1,7})(?:\.0)?(?:-(\d{1,4}))?")


class Mended(dict[str, Any]):
    """A row whose cells had to be moved to fit the header."""

    cells: dict[str, Any]
    """Where they stood."""


def as_text(cell: Any) -> str:
    """A string stays as given. A list, of paragraphs or of turns, gives a line each."""
    if isinstance(cell, str):
        return "" if len(cell) <= LONGEST_MISSING and (cell in MISSING or cell == "NA") else cell
    if isinstance(cell, list):
        return "\n".join(map(as_text, cell))
    if isinstance(cell, dict):
        said = names.find((*names.TEXT, "value", "parts"), cell)
        return next(filter(None, (as_text(cell[key]) for key in said)), "")
    return as_name(cell)


def as_turns(cells: list[Any]) -> tuple[str, Cues | None]:
    """The cells as one text, with the speakers of any turns in them."""
    lines: list[str] = []
    cues, length = Cues(), 0
    for part in (part for cell in cells for part in (cell if isinstance(cell, list) else [cell])):
        lines.append(as_text(part))
        if lines[-1].strip():
            named = names.find(_SPEAKER, part) if isinstance(part, dict) else []
            cues.offsets.append(length)
            cues.speakers.append(as_name(part[named[0]]) or None if named else None)
        length += len(lines[-1]) + 1
    return "\n".join(lines), cues if any(cues.speakers) else None


def count_words(cell: Any) -> int:
    """An estimate, from the first thousand characters."""
    text = as_text(cell)
    start = text[:1000]
    return len(WORD.findall(start)) * len(text) // max(len(start), 1)


def as_name(cell: Any) -> str:
    """An id or a label; empty if the cell is."""
    if isinstance(cell, str):
        name = cell.strip()
        return "" if name in MISSING else name
    if isinstance(cell, list):
        return ", ".join(filter(None, map(as_name, cell)))
    if isinstance(cell, dict) and (named := names.find(_NAME, cell)):
        return as_name(cell[named[0]])
    if type(cell) is int or (isinstance(cell, float) and cell.is_integer()):
        return str(int(cell))
    return "" if cell is None else orjson.dumps(cell).decode()


def as_label(cell: Any) -> str:
    return sys.intern(as_name(_unpacked(cell)))  # Millions of rows share a few.


def usual_spellings(labels: list[str | None]) -> dict[str, str]:
    """For `BILLING` and `Billing.`, the commonest spelling, such as `billing`."""
    usual: dict[str, str] = {}
    respelled = {}
    for label, _ in Counter(filter(None, labels)).most_common():
        plain = " ".join(unicodedata.normalize("NFKC", label).casefold().rstrip(".").split())
        # In codes such as `a` and `A`, the case may be all that tells two apart.
        if len(plain) > 2 and usual.setdefault(plain, label) != label:
            respelled[label] = usual[plain]
    return respelled


def as_abstracts(cell: Any) -> list[str] | None:
    """One for each writer; None if they hold no words."""
    cell = _unpacked(cell)
    texts = list(filter(str.strip, map(as_text, cell if isinstance(cell, list) else [cell])))
    return texts if not texts or any(map(WORD.search, texts)) else None


def as_line_numbers(cell: Any) -> list[list[int]] | None:
    """Each person's line numbers, from `3 7`, `3, 5-7`, `3 7 | 2 7` or lists; else None."""
    cell = _unpacked(cell)
    if isinstance(cell, list):
        people = cell if all(isinstance(person, list) for person in cell) else [cell]
    else:
        people = as_name(cell).split("|")
    picked = [_line_numbers(as_name(person)) for person in people]
    return None if None in picked else [numbers for numbers in picked if numbers]


def is_ranking(cell: Any) -> bool:
    """A lone number ranks the document, not its lines."""
    return any(len(person) > 1 for person in as_line_numbers(cell) or [])


def _line_numbers(written: str) -> list[int] | None:
    numbers: list[int] = []
    for part in re.findall(r"[^\s,;]+", written):
        if not (span := _LINE_NUMBERS.fullmatch(part)) or int(span[2] or span[1]) < int(span[1]):
            return None
        numbers += range(int(span[1]), int(span[2] or span[1]) + 1)
    return list(dict.fromkeys(numbers))


def _unpacked(cell: Any) -> Any:
    """A list or an object that was saved into one cell of a CSV file."""
    if isinstance(cell, str) and cell.startswith(("[", "{")) and sum(map(cell.count, "[{")) < 100:
        from_pandas = re.sub(r": (?:True|False|None)\b", ": null", cell).replace("'", '"')
        for written in (cell, from_pandas):
            with suppress(orjson.JSONDecodeError):
                return orjson.loads(written)
    return cell
