"""The part of a query that is about columns: `party=Whig date>=1990 name:smi age=20..30`."""

import operator
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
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
_SIMPLE = re.compile(r'(\w+|"[^"]+")(!=|[<>]?=|[<>])([\w-]+(?:\.\d+)?|"[^"]+")(?: |$)')
_SPOKEN = {"=": "", "!=": "not ", "<": "below ", "<=": "at most ", ">": "above ", ">=": "at least "}


def condition(name: str, value: str) -> str:
    """The query for the rows whose column has this value."""
    name, value = " ".join(name.split()), " ".join(value.split())
    return "=".join(map(_quoted, [name, value.replace('"', '""')]))


def in_words(query: str) -> str:
    """Such as `speaker is not interviewer and age is at least 20`, if it is all that simple."""
    if _SIMPLE.sub("", query):
        return query
    said = (f"{name} is {_SPOKEN[sign]}{value}" for name, sign, value in _SIMPLE.findall(query))
    return " and ".join(said)


def _quoted(text: str) -> str:
    return text if re.fullmatch(r"\w[\w.:-]*", text) else f'"{text}"'


@dataclass
class Query:
    """What the conditions of a query leave, and the rest of it."""

    documents: np.ndarray
    """Whether each passes."""
    runs: np.ndarray
    """Whether each of `Fit.runs` passes `topic=`."""
    unheard: np.ndarray
    """The spans that `speaker=` turns away."""
    words: str = ""


def parse_query(topics: TopicMap, query: str) -> Query:
    corpus, owners = topics.corpus, topics.fit.runs[:, 0]
    found = Query(np.ones(len(corpus), bool), np.ones(len(owners), bool), np.zeros((0, 3), int))
    is_heard, at = np.ones(1, bool), 0
    for name, opening in _openings(corpus, query):
        if opening.start() < at:  # inside the last value
            continue
        found.words += query[at : opening.start()] + " "
        sign, is_topic = opening["sign"], name == "topic" and name not in corpus.metadata
        if is_topic and not topics.cards:
            raise InputError(
                f"The part {query} is chosen by topic, and these documents have no topics yet. "
                "Fit them, or add them to the whole project, and take the part from that."
            )
        if by_speaker := is_spoken(corpus, name):
            spans, cells = turns(corpus)
            cells = with_interviewers(corpus) if INTERVIEWER in query.lower() else cells
        else:
            cells = _topics(topics) if is_topic else column(corpus, name)
        value, at = _value(query, opening.end(), cells)
        if not value:  # it is still being typed
            continue
        if by_speaker:
            met = _meeting(cells, sign, value, len(spans))
            if met.all() if sign == "!=" else not met.any():
                raise InputError(no_such_speaker(corpus, value))
            is_heard = is_heard & met
            found.unheard = spans[~is_heard]
        elif is_topic:
            sign = "=" if sign == ":" and value.isdigit() else sign
            found.runs &= _meeting(cells, sign, value, len(owners))
            found.documents &= np.bincount(owners, found.runs, len(corpus)) > 0
        else:
            found.documents &= _meeting(cells, sign, value, len(corpus))
    found.words += query[at:]
    left_over = set(found.words.lower().split())
    if at and left_over <= {"and", "&", "or", "|"}:  # they only join the conditions
        if left_over & {"or", "|"}:
            raise InputError("All conditions must hold. For either value, write rating=1,2.")
        found.words = ""
    return found


def columns_in(corpus: Corpus, query: str) -> list[str]:
    """The columns that a query has conditions on."""
    meant = dict.fromkeys(name for name, _ in _openings(corpus, query))
    return [name for name in meant if name in ("id", *corpus.metadata)]


def names_unknown_speaker(corpus: Corpus, query: str) -> bool:
    """Whether a query has a speaker's name that the corpus lacks, as it does after a rename."""
    for name, opening in _openings(corpus, query):
        if is_spoken(corpus, name):
            speakers = turns(corpus)[1]
            value, known = _value(query, opening.end(), speakers)[0], {*speakers.keys, INTERVIEWER}
            if value not in known and not known.issuperset(map(key, value.split(","))):
                return True
    return False


def _openings(corpus: Corpus, query: str) -> Iterator[tuple[str, re.Match[str]]]:
    """Each condition's column, and where its name and sign are. None is inside a phrase."""
    known = {"topic": "topic", "speaker": "speaker"} | names(corpus)
    longest_first = sorted(filter(str.strip, [*known, *corpus.metadata]), key=len)[::-1]
    any_name = "|".join(r"[\s_]+".join(map(re.escape, name.split())) for name in longest_first)
    opening = rf'(?<!\S)("?)(?P<name>{any_name})\1 *{_SIGN} *|(?<!\w)"[^"]*"?'
    for found in re.finditer(opening, query, re.IGNORECASE):
        typed = key(found["name"] or "")
        if name := known.get(typed) or known.get(key(typed.replace("_", " "))):
            yield name, found


def _topics(topics: TopicMap) -> Column:
    """Each passage's topic, by id and by title, or "none"."""
    titles = {topic.id: topic.title for topic in topics.all_topics}
    values = [name for card in topics.cards for name in (str(card.id), titles[card.id])]
    values = ["none", "none", *values]
    rows, codes = np.arange(len(topics.fit.runs)), 2 * topics.fit.runs[:, 3] + 2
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


def _meeting(cells: Column, sign: str, value: str, rows: int) -> np.ndarray:
    """Whether each row of a column meets a condition."""
    test = _test(sign, value, cells)
    good = np.fromiter(map(test, cells.keys), bool, len(cells.keys))
    met = np.zeros(rows, bool)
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
            if found == amount and abs(found) >= 1e15:  # long codes differ beyond a float's digits
                return order(cell, bound)
            return order(found, amount)
        if day and (date := cells.dates[cell]):
            if order is operator.eq:
                return date.startswith(day)
            return order(date[: len(day)], day[: len(date)])
        return order(cell, bound) and (order is operator.eq or (amount is None and not day))

    return test
