"""The part of a query that is about columns: `party=Whig date>=1990 name:smi age=20..30`."""

import operator
import re
from collections.abc import Callable
from typing import Any

import numpy as np

from summarizer.corpus.corpus import Corpus
from summarizer.errors import InputError
from summarizer.explore.columns import Column, column, date_readings, is_spoken, key, names, number
from summarizer.explore.speakers import INTERVIEWER, no_such_speaker, turns, with_interviewers
from summarizer.topics.topic_map import TopicMap

_ORDERS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_SIGN = r"(?P<sign>!=|<=|>=|==?|[<>:])"
_VALUE = re.compile(r'"((?:[^"]|"")*)"?|(\S*)')
_MOST_WORDS_IN_VALUE = 12


def condition(name: str, value: str) -> str:
    """The query for the rows whose column has this value."""
    name, value = (
        each if re.fullmatch(r"\w[\w.:-]*", each) else '"{}"'.format(each.replace('"', quote))
        for each, quote in ((" ".join(name.split()), '"'), (" ".join(value.split()), '""'))
    )
    return f"{name}={value}"


def _openings(corpus: Corpus) -> tuple[dict[str, str], re.Pattern[str]]:
    """Each column by what may be typed for it, and a pattern for a name and sign, or a phrase."""
    known = {"topic": "topic", "speaker": "speaker"} | names(corpus)
    longest_first = sorted(filter(str.strip, [*known, *corpus.metadata]), key=len)[::-1]
    any_name = "|".join(r"[\s_]+".join(map(re.escape, name.split())) for name in longest_first)
    return known, re.compile(rf'(?<!\S)("?)(?P<name>{any_name})\1 *{_SIGN} *|"[^"]*"?', re.I)


def columns_in(corpus: Corpus, query: str) -> list[str]:
    """The columns that a query has conditions on."""
    known, opening = _openings(corpus)
    typed = [key(found["name"] or "") for found in opening.finditer(query)]
    meant = (known.get(each) or known.get(key(each.replace("_", " "))) for each in typed)
    return [name for name in dict.fromkeys(meant) if name in ("id", *corpus.metadata)]


def split_conditions(
    result: TopicMap, query: str
) -> tuple[np.ndarray, np.ndarray, np.ndarray, str]:
    """What the conditions leave, and the rest of the query.

    That is: which documents, which of `Fit.runs`, and the spans that `speaker=` turns away.
    """
    known, opening = _openings(result.corpus)
    passed, rest, at = np.ones(len(result.corpus), bool), "", 0
    owners = result.fit.runs[:, 0]
    on_topic = np.ones(len(owners), bool)
    spans, is_heard = np.zeros((0, 3), np.int64), np.ones(1, bool)
    while found := opening.search(query, at):
        typed = key(found["name"] or "")
        if not (name := known.get(typed) or known.get(key(typed.replace("_", " ")))):
            rest, at = rest + query[at : found.end()], found.end()
            continue
        rest += query[at : found.start()] + " "
        if is_spoken(result.corpus, typed):
            spans, cells = turns(result.corpus)
            if INTERVIEWER in query.lower():
                cells = with_interviewers(result.corpus)
            value, at = _value(query, found.end(), cells)
            met = _meeting(cells, found["sign"], value, len(spans))
            if value and (met == (found["sign"] == "!=")).all():
                raise InputError(no_such_speaker(result.corpus, value))
            is_heard = is_heard & (met | (not value))
            continue
        own = name == "topic" and name not in result.corpus.metadata
        cells = _topics(result) if own else column(result.corpus, name)
        value, at = _value(query, found.end(), cells)
        if value and own:  # With no value, it is still being typed.
            sign = "=" if found["sign"] == ":" and value.isdigit() else found["sign"]
            on_topic &= _meeting(cells, sign, value, len(owners))
            passed &= np.bincount(owners, on_topic, len(passed)) > 0
        elif value:
            passed &= _meeting(cells, found["sign"], value, len(passed))
    rest += query[at:]
    if rest != query and (between := set(rest.lower().split())) <= {"and", "&", "or", "|"}:
        if between & {"or", "|"}:
            raise InputError("All conditions must hold. For either value, write rating=1,2.")
        rest = ""
    return passed, on_topic, spans[np.flatnonzero(~is_heard)], rest


def _topics(result: TopicMap) -> Column:
    """Each passage's topic, by id and by title, or "none"."""
    if not result.cards:
        raise InputError("These documents have no topics yet. topic= needs a saved project.")
    titles = {topic.id: topic.title for topic in result.all_topics}
    values = [name for card in result.cards for name in (str(card.id), titles[card.id])]
    values = ["none", "none", *values]
    rows, codes = np.arange(len(result.fit.runs)), 2 * result.fit.runs[:, 3] + 2
    return Column(values, list(map(key, values)), np.tile(rows, 2), np.append(codes, codes + 1))


def _value(query: str, start: int, cells: Column) -> tuple[str, int]:
    """A value with spaces needs no quotes if the column has it."""
    known = set(cells.keys) - {""}
    ends = [word.end() for word in re.compile(r"\S+").finditer(query, start)]
    for end in reversed(ends[:_MOST_WORDS_IN_VALUE]):
        typed = key(query[start:end])
        for value in (typed, typed.strip("'")):
            if value in known or known.issuperset(map(key, value.split(","))):
                return value, end
    found = _VALUE.match(query, start)
    assert found
    return key(found[2] or (found[1] or "").replace('""', '"')), found.end()


def _meeting(cells: Column, sign: str, value: str, documents: int) -> np.ndarray:
    test = _test(sign, value, cells)
    good = np.fromiter(map(test, cells.keys), bool, len(cells.keys))
    met = np.zeros(documents, bool)
    met[cells.rows[good[cells.codes]]] = True
    return ~met if sign == "!=" else met


def _test(sign: str, value: str, cells: Column) -> Callable[[str], bool]:
    if sign in _ORDERS:
        return _compared(_ORDERS[sign], value, cells)
    if ".." in value and value not in cells.keys:
        ends = zip((operator.ge, operator.le), value.split("..", 1), strict=True)
        limits = [_compared(order, end.strip(), cells) for order, end in ends if end.strip()]
        return lambda cell: all(limit(cell) for limit in limits)
    if sign == ":":
        return lambda cell: value in cell
    whole = _compared(operator.eq, value, cells)
    if "," not in value or any(map(whole, cells.keys)):
        return whole
    tests = [
        _compared(operator.eq, each.strip(), cells) for each in value.split(",") if each.strip()
    ]
    return lambda cell: any(test(cell) for test in tests)


def _compared(
    order: Callable[[Any, Any], bool], bound: str, cells: Column
) -> Callable[[str], bool]:
    """As numbers, as dates to the precision that both have, or else as text."""
    amount, days = number(bound), set(filter(None, date_readings(bound)))
    if len(days) > 1 and order is not operator.eq:
        raise InputError(f"{bound} could be day or month first. Write it like 2024-01-31.")
    day = days.pop() if len(days) == 1 else None

    def test(cell: str) -> bool:
        if amount is not None and (found := number(cell)) is not None:
            # Long codes differ in digits that a float drops.
            return (
                order(found, amount) if found != amount or abs(found) < 1e15 else order(cell, bound)
            )
        if day and (date := cells.dates[cell]):
            if order is operator.eq:
                return date.startswith(day)
            return order(date[: len(day)], day[: len(date)])
        return order(cell, bound) and (order is operator.eq or (amount is None and not day))

    return test
