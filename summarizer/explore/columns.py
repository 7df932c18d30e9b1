"""A metadata column as its distinct values."""

import math
import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any

import numpy as np

from summarizer.corpus.corpus import Corpus
from summarizer.corpus.readers.tables.dates import readings
from summarizer.errors import InputError
from summarizer.memo import remembered

_NUMBER = re.compile(r"([-+]?)[$€£¥]? ?(\d[\d,]*(?:\.\d*)?(?:e[-+]?\d+)?|\.\d+) ?[%€]?")
_ISO = re.compile(r"\d{4}(-\d\d(-\d\d(t\d\d:\d\d(:\d\d)?)?)?)?")
_DATE_LIKE = re.compile(r"\d{4}|\d/\d+/\d")
_MOST_GAPS = 3  # kinds of cell that are no number, in a column of numbers
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(,\d{3})+(\.\d*)?")


@dataclass(frozen=True)
class Column:
    """Row `rows[i]` has the value `values[codes[i]]`. A cell that is a list has several."""

    values: list[str]
    """As first written. Spellings that differ only in case or spacing are one value."""
    keys: list[str]
    rows: np.ndarray
    codes: np.ndarray

    @property
    def sizes(self) -> np.ndarray:
        return np.bincount(self.codes, minlength=len(self.values))

    def counts(self) -> dict[str, int]:
        """Each value's number of rows, commonest first."""
        counts = Counter(dict(zip(self.values, self.sizes.tolist(), strict=True)))
        return dict((+counts).most_common())

    @cached_property
    def amounts(self) -> np.ndarray | None:
        """Each value as a number, or NaN for a few such as "N/A"; None if it is not of numbers."""
        others = list(islice((each for each in self.keys if number(each) is None), _MOST_GAPS + 1))
        has_ranges = any(map(str.isdigit, "".join(others)))
        if len(others) > _MOST_GAPS or has_ranges or len(self.keys) - len(others) < 2:
            return None
        return np.array([number(each) for each in self.keys], float)

    @cached_property
    def dates(self) -> dict[str, str | None]:
        """Each key as an ISO date. The whole column shows whether the day or the month is first."""
        found = {each: date_readings(each) for each in self.keys}
        orders = {not pair[0] for pair in found.values() if any(pair) and not all(pair)}
        for each, (one, other) in found.items():
            if one and other and one != other and len(orders) != 1:
                raise InputError(
                    f"{each} in that column could be day or month first. "
                    "Fit again with --date-column and --date-order."
                )
        month_first = orders == {True}
        return {each: pair[month_first] or pair[not month_first] for each, pair in found.items()}


def key(written: str) -> str:
    return " ".join(written.casefold().split())


def number(written: str) -> float | None:
    """Also as a spreadsheet shows it: $1,200.50, 3,5 or 12%."""
    if not (parts := _NUMBER.fullmatch(written)):
        return None
    digits = parts[2].replace(",", "" if _THOUSANDS.fullmatch(parts[2]) else ".")
    try:
        found = float(parts[1] + digits)
    except ValueError:
        return None
    return found if math.isfinite(found) else None


def date_readings(written: str) -> tuple[str | None, str | None]:
    """Day first and month first, in lower case. No number but a year passes for a date."""
    if _ISO.fullmatch(written):
        return written, written
    if number(written) is not None or not _DATE_LIKE.search(written) or len(written) > 40:
        return None, None
    one, other = readings(written)
    return one and one.lower(), other and other.lower()


def column_name(corpus: Corpus, typed: str) -> str:
    """The metadata column meant, in any case, by its role or by its header in the source."""
    if typed in corpus.metadata:
        return typed
    if found := names(corpus).get(key(typed)):
        return found
    known = ", ".join(["id", *corpus.metadata])
    raise InputError(f"There is no column {typed!r}. The columns are: {known}.")


def header(corpus: Corpus, name: str) -> str:
    """A column as its table wrote it: the label, say, may come from a column of customers."""
    written = (each for each, part in corpus.layout.items() if part == name)
    return next(written, None) or getattr(corpus.read_with, f"{name}_column", None) or name


def is_spoken(corpus: Corpus, typed: str) -> bool:
    """Whether the speakers within documents are meant, and not a column of that name."""
    return key(typed) == "speaker" and "speaker" not in names(corpus)


def names(corpus: Corpus) -> dict[str, str]:
    headers = {key(header): name for header, name in corpus.layout.items() if name != "text"}
    return {"id": "id"} | headers | {key(name): name for name in corpus.metadata}


@remembered()
def column(corpus: Corpus, name: str) -> Column:
    return as_column(corpus.metadata.get(name, list(corpus.ids) if name == "id" else []))


def as_column(cells: list[Any]) -> Column:
    places: dict[str, int] = {}
    seen: dict[str, int] = {}
    values: list[str] = []
    rows, codes = [], []
    for row, cell in enumerate(cells):
        found = set()
        for written in (cell,) if type(cell) is str else _items(cell):
            if (code := seen.get(written)) is None:
                code = seen[written] = places.setdefault(key(written), len(places))
                if code == len(values):
                    values.append(written.strip())
            if values[code] and code not in found:
                found.add(code)
                rows.append(row)
                codes.append(code)
    return Column(values, list(places), np.array(rows, np.intp), np.array(codes, np.intp))


def _items(cell: Any) -> list[str]:
    items = cell if isinstance(cell, list) else [cell]
    return [
        str(int(item)) if isinstance(item, float) and item.is_integer() else str(item)
        for item in items
        if item is not None and item == item  # not NaN
    ]


def value_counts(corpus: Corpus, typed: str) -> dict[str, int]:
    return column(corpus, column_name(corpus, typed)).counts()
