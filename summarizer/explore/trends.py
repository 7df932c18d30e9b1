"""The periods that dates fall into."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from summarizer.corpus.corpus import Corpus
from summarizer.errors import InputError, SettingsError
from summarizer.explore.columns import column
from summarizer.explore.groups import Groups
from summarizer.memo import remembered

_MOST_PERIODS, _FEWEST_PERIODS = 48, 6  # in a chart whose period is chosen
_MOST_PERIODS_ASKED = 2000
_DOCUMENTS_A_PERIOD = 8  # on average, for a period to be long enough
_ISO = re.compile(r"\d{4}(-\d\d(-\d\d(T\d\d:\d\d:\d\d)?)?)?")


@dataclass(frozen=True)
class _Period:
    name: str
    unit: str
    length: int
    needs: int
    """How many characters of an ISO date it takes to tell the period."""
    shift: int = 0
    """From the start of a period to 1970-01-01, in units."""

    def numbers(self, moments: np.ndarray) -> np.ndarray:
        return (moments.astype(f"M8[{self.unit}]").astype(np.int64) + self.shift) // self.length

    def label(self, number: int) -> str:
        start = str(self._start(number))
        if self.name == "quarter":
            return f"{start[:4]} Q{number % 4 + 1}"
        if self.unit == "Y" and self.length > 1:
            return f"{start}–{int(start) + self.length - 1}"
        return start.replace("T", " ") + (":00" if self.unit == "h" else "")

    def query(self, number: int) -> str:
        unit = "s" if self.unit in "mh" else self.unit
        first, after = (self._start(each).astype(f"M8[{unit}]") for each in (number, number + 1))
        last = after - np.ones((), f"m8[{unit}]")
        return "date=" + "..".join(dict.fromkeys([str(first), str(last)]))

    def _start(self, number: int) -> np.ndarray:
        return np.array(number * self.length - self.shift).astype(f"M8[{self.unit}]")


_PERIODS = (
    _Period("minute", "m", 1, 10),
    _Period("10 minutes", "m", 10, 10),
    _Period("hour", "h", 1, 10),
    _Period("6 hours", "h", 6, 10),
    _Period("day", "D", 1, 10),
    _Period("week", "D", 7, 10, 3),
    _Period("month", "M", 1, 7),
    _Period("quarter", "M", 3, 7),
    _Period("year", "Y", 1, 4, 1970),
    *(_Period(f"{n} years", "Y", n, 4, 1970) for n in (2, 5)),
    _Period("decade", "Y", 10, 4, 1970),
    *(_Period(f"{n} years", "Y", n, 4, 1970) for n in (25, 50, 100, 500)),
)
PERIODS = tuple(period.name for period in _PERIODS)


@remembered()
def periods(corpus: Corpus, asked: str | None) -> Groups | None:
    """The documents by the period asked for, or by one that suits their dates."""
    if asked and asked not in PERIODS:
        raise SettingsError(f"The period must be one of {', '.join(PERIODS)}, not {asked!r}.")
    rows, moments, precision = _dated(corpus)
    if not len(rows):
        return None
    has_times = (precision > 10).mean() > 0.5
    usable = {
        period.name: period
        for period in _PERIODS
        if (precision >= period.needs).mean() >= 0.9 and (has_times or period.unit not in "mh")
    }
    if asked and asked not in usable:
        raise InputError(f"The dates do not give the {asked}. Choose a longer period.")
    if not (period := usable[asked] if asked else _suitable(usable.values(), moments)):
        return None
    known = precision >= period.needs
    numbers = period.numbers(moments[known])
    span = range(numbers.min(), numbers.max() + 1)
    if len(span) > _MOST_PERIODS_ASKED:
        raise InputError(f"By {asked} there are {len(span):,} periods. Choose a longer one.")
    groups = [(period.label(number), period.query(number)) for number in span]
    return Groups(period.name, groups, rows[known], numbers - span.start, "time", len(groups))


def _suitable(finest_first: Iterable[_Period], moments: np.ndarray) -> _Period | None:
    """The finest that gives few enough points, with several documents in each if it can."""
    chosen, ends = None, np.array([moments.min(), moments.max()])
    for period in finest_first:
        count = int(np.ptp(period.numbers(ends))) + 1
        if count < 2 or (chosen and count < _FEWEST_PERIODS):
            break
        if count <= _MOST_PERIODS:
            chosen = period
            if len(moments) >= _DOCUMENTS_A_PERIOD * count:
                break
    return chosen


def _dated(corpus: Corpus) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The rows with a date, their moments, and how many characters each was given in."""
    cells = column(corpus, "date")
    seconds = np.array([_seconds(date) for date in cells.values], float)[cells.codes]
    usual = np.isfinite(seconds)
    if usual.any():
        # A few placeholders, such as 1970 or 9999, would squeeze everything else into one period.
        first, last = np.quantile(seconds[usual], [0.02, 0.98], method="nearest")
        reach = 2 * (last - first) or np.inf
        usual &= (seconds >= first - reach) & (seconds <= last + reach)
    precision = np.array([len(date) for date in cells.values], int)[cells.codes[usual]]
    return cells.rows[usual], seconds[usual].astype(np.int64).astype("M8[s]"), precision


def _seconds(date: str) -> int | None:
    try:
        return int(np.datetime64(date, "s").astype(np.int64)) if _ISO.fullmatch(date) else None
    except ValueError:
        return None
