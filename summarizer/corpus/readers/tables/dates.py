"""Dates in any usual spelling, as ISO."""

import re
import unicodedata
from contextlib import suppress
from datetime import datetime, timedelta
from functools import lru_cache

_YEAR_FIRST = re.compile(
    r"(\d{4}) ?[-/.年년] ?(\d\d?)(?: ?[-/.月월] ?(\d\d?)[日일.]?|[月월])?(\D.*)?"
)
_YEAR_LAST = re.compile(r"(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)(\D.*)?")
_MONTH_AND_YEAR = re.compile(r"(\d\d?)[-/.](\d{4})")
_QUARTER = re.compile(r"(?=.*(\d{4}))(?:\d{4}[- ]?)?Q([1-4])(?:[- /]?\d{4})?", re.IGNORECASE)
_CLOCK = re.compile(r"(\d\d?):(\d\d)(?::(\d\d))?(?:\.\d+)? ?([ap](?=\.?m))?", re.IGNORECASE)
_MONTHS = {
    "jan": "januar janvier enero gennaio janeiro januari",
    "feb": "februar février febrero febbraio fevereiro februari",
    "mar": "märz mars marzo março maart",
    "apr": "avril abril aprile",
    "may": "mai mayo maggio maio mei",
    "jun": "juni juin junio giugno junho",
    "jul": "juli juillet julio luglio julho",
    "aug": "août agosto augustus",
    "sep": "septembre septiembre settembre setembro",
    "oct": "oktober okt octobre octubre ottobre outubro",
    "nov": "novembre noviembre novembro",
    "dec": "dezember dez décembre diciembre dicembre dezembro",
    "": "de",
}
_IN_ENGLISH = {name: month for month, others in _MONTHS.items() for name in others.split()}


@lru_cache(maxsize=4096)
def readings(written: str) -> tuple[str | None, str | None]:
    """The date with its day first and with its month first; None where that gives no date.

    The two are the same for every spelling but the likes of 03/04/2021. A time of day is kept
    as the clock showed it, without its zone.
    """
    if written[4:8:3] == "--" and written[10:11] in " T":  # The usual case, five times as fast.
        with suppress(ValueError):
            moment = _moment(datetime.fromisoformat(written))
            return moment, moment
    written = " ".join(unicodedata.normalize("NFKC", written[:80]).split())
    if parts := _YEAR_LAST.fullmatch(written):
        first, second, year, rest = int(parts[1]), int(parts[3]), int(parts[4]), parts[5]
        if len(parts[4]) == 2:
            year += 2000 if year < 50 else 1900
        day_first = _iso(year, second, first, rest)
        # Where dates are written with dots, the day comes first.
        if day_first and parts[2] == ".":
            return day_first, day_first
        return day_first, _iso(year, first, second, rest)
    date = _unambiguous(written)
    return date, date


def _unambiguous(written: str) -> str | None:
    if parts := _MONTH_AND_YEAR.fullmatch(written):
        return _iso(int(parts[2]), int(parts[1]))
    if re.fullmatch(r"\d{5,}(\.\d+)?|\d{4}(\.0)?", written):
        return _from_number(float(written))
    if parts := _YEAR_FIRST.fullmatch(written):
        return _iso(int(parts[1]), int(parts[2]), int(parts[3]) if parts[3] else None, parts[4])
    if parts := _QUARTER.fullmatch(written):
        return _iso(int(parts[1]), int(parts[2]) * 3 - 2)
    # The parser is slow, so it sees each day once, whatever the time.
    date = _from_words(re.sub(r"\d\d?(:\d\d)+(\.\d+)?", "12:00", written))
    if date and len(date) > 7 and _CLOCK.search(written):
        return _iso(int(date[:4]), int(date[5:7]), int(date[8:10]), written)
    return date


def _from_number(number: float) -> str | None:
    whole = int(number)
    if 1000 <= whole < 3000:
        return str(whole)
    if 10_000 <= whole < 80_000:  # Spreadsheets count days.
        return _moment(datetime(1899, 12, 30) + timedelta(seconds=round(number * 86_400)))
    if 1000_00 <= whole < 3000_00:
        return _iso(whole // 100, whole % 100)
    if 1000_00_00 <= whole < 3000_00_00:
        return _iso(whole // 10_000, whole // 100 % 100, whole % 100)
    for per_second in (1, 10**3, 10**6, 10**9):  # Unix time.
        if 10**8 <= whole // per_second < 5 * 10**9:
            return _moment(datetime(1970, 1, 1) + timedelta(seconds=whole // per_second))
    return None


@lru_cache(maxsize=1 << 16)
def _from_words(written: str) -> str | None:
    if not re.search(r"[^\W\d_]{3}", written):
        return None
    from dateutil.parser import parse

    english = re.sub(r"[^\W\d]+", lambda word: _IN_ENGLISH.get(word[0].lower(), word[0]), written)
    try:
        # What was not written differs between two defaults.
        one, other = (
            parse(english, default=datetime(year, month, month), ignoretz=True)
            for year, month in ((2000, 1), (2004, 3))
        )
    except (ValueError, ArithmeticError):
        return None
    if one.year != other.year or one.month != other.month:
        return None
    return _moment(one) if one.day == other.day else _iso(one.year, one.month)


def _iso(year: int, month: int, day: int | None = None, rest: str | None = None) -> str | None:
    hour = minute = second = 0
    if rest and (clock := _CLOCK.search(rest)):
        hour, minute, second = int(clock[1]), int(clock[2]), int(clock[3] or 0)
        if clock[4]:
            hour = hour % 12 + (12 if clock[4] in "pP" else 0)
    try:
        moment = datetime(year, month, 1 if day is None else day, hour, minute, second)
    except ValueError:
        return None
    return moment.isoformat()[:7] if day is None else _moment(moment)


def _moment(moment: datetime) -> str:
    return moment.isoformat()[:19].removesuffix("T00:00:00")
