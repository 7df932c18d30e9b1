"""Finding the lists of timed segments or words in JSON, and telling them from tables."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Any, NamedTuple

from summarizer.corpus.documents import Document, Skipped, trimmed
from summarizer.corpus.readers.speech.fields import (
    Row,
    field,
    fields_of,
    pieces_of,
    segment_of,
    units_per_second,
    unread_text,
)
from summarizer.corpus.readers.speech.pieces import Piece, seconds
from summarizer.corpus.readers.speech.timed_text import take_speakers
from summarizer.corpus.readers.speech.transcript import transcript
from summarizer.corpus.readers.speech.vendors import ANY_OTHER, VENDORS, Vendor
from summarizer.corpus.readers.tables.names import fold
from summarizer.corpus.sources import Source
from summarizer.errors import InputError

_SAMPLE = 200  # rows
_PATHS = " ".join(paths for paths in ANY_OTHER if isinstance(paths, str))
_USUAL = frozenset(re.split("[ .]", f"{_PATHS} id seek tokens temperature avglogprob type"))
# A field whose values tell the rows of a table, or of several recordings, apart.
_OF_A_TABLE = re.compile(
    "^label|categ|topic|date|year|title|file|path|url|audio|video|record|meeting|call|doc|episode"
)
_OF_ONE_RESULT = ("result", "alternatives", "NBest")
_START = re.compile(r"start|begin|offset|^(?:from|t0|t|s|st|ts|in)$")
_END = re.compile(r"end(?:[^aeiou]|$|off)|stop|finish|until|dur|^(?:to|t1|e|et|d|out)$")


class _List(NamedTuple):
    """A list of objects, the path to it, and the object that holds it."""

    path: str
    rows: list[Row]
    parent: Row


class _Recording(NamedTuple):
    found: _List
    vendor: Vendor
    pieces: list[Piece]


def read_recordings(source: Source, data: Any) -> list[Document | Skipped]:
    """Nothing if the data is a table, or if the user has named a column to read it as one."""
    lists = list(_lists(data))
    recordings = _recordings(lists)
    if source.settings.text_column and not all(each.found.path for each in recordings):
        return []
    if not (recordings or source.settings.text_column) and (fields := _unknown_fields(lists)):
        raise InputError(
            f"{source.name}: timed JSON of an unknown layout, with the fields "
            f"{', '.join(fields[:12])}. Export the transcript as SRT or WebVTT, rename its fields "
            "to start, end and text, or add --text-column to read it as a table."
        )
    items: list[Document | Skipped] = []
    for (path, rows, _), vendor, pieces in recordings:
        part = path.replace(".", ":") if len(recordings) > 1 else ""
        if not any(piece.speaker for piece in pieces):
            take_speakers(pieces)
        items += transcript(source.name + part, source.id + part, pieces)
        unread = unread_text(vendor, rows)
        items += trimmed(source.name + part, "rows whose text is not where it belongs", unread)
    return items


def _recordings(lists: list[_List]) -> list[_Recording]:
    """Those of the first vendor that fits; or else the lists that look like recordings."""

    def read(vendor: Vendor, chosen: Iterable[_List]) -> list[_Recording]:
        return [_Recording(each, vendor, pieces_of(vendor, *each[1:])) for each in chosen]

    silent: list[_Recording] = []
    for vendor in VENDORS.values():
        found = read(vendor, (each for each in lists if _is_from(vendor, each)))
        if any(each.pieces for each in found):
            return found
        silent = silent or found
    found = read(ANY_OTHER, filter(_is_recording, lists))
    # A file may hold the same speech as segments and again as words. The fullest form is taken.
    ranked = sorted(found, key=_worth, reverse=True)
    alike = [each for each in ranked if each.found.rows[0].keys() == ranked[0].found.rows[0].keys()]
    paths = {_opening(each.pieces): each.found.path for each in reversed(alike)}.values()
    return [each for each in found if each.found.path in paths] or silent


def _is_from(vendor: Vendor, found: _List) -> bool:
    endings = tuple(f".{rows}".replace("..", "$") for rows in vendor.rows.split())
    marks = (field(fields_of(row), vendor.mark) for row in [found.parent, *found.rows[:_SAMPLE]])
    return (found.path or "$").endswith(endings) and any(mark is not None for mark in marks)


def _unknown_fields(lists: Iterable[_List], nested: bool = False) -> list[str]:
    """The fields of a list that is timed and holds text, under names that we do not know."""
    for _, rows, parent in lists:
        fields = [fields_of(row) for row in rows[:_SAMPLE]] or [{}]
        timed = ((key, seconds(value)) for key, value in fields[0].items())
        times = [key for key, time in timed if time is not None and time < 1e5]
        starts, ends = ([*filter(kind.search, times)] for kind in (_START, _END))
        texts = [cell for row in fields for cell in row.values() if isinstance(cell, str)]
        if starts and ends and texts and not _is_table(fields, starts[0]):
            known = starts[0] in _USUAL and field(fields[0], ANY_OTHER.text)
            said = len("".join(texts)) * len(rows) // len(fields)
            if not known and not _holds_more(parent, said):
                return list(rows[0])
        # Rows without a sentence of their own may each hold such a list.
        bare = rows and not nested and not any(text.count(" ") > 1 for text in texts)
        if bare and (inner := _unknown_fields(_lists(rows[0]), nested=True)):
            return inner
    return []


def _lists(value: Any, path: str = "", parent: Row | None = None) -> Iterator[_List]:
    """Each list of objects that is not within another."""
    if isinstance(value, list):
        if value and all(map(_is_timed_triple, value)):
            value = [dict(zip(("start", "end", "text"), row, strict=True)) for row in value]
        if 2 * sum(isinstance(row, dict | None) for row in value) >= len(value):
            rows = [row if isinstance(row, dict) else {"": row} for row in value if row]
            yield _List(path, [row for row in rows if "partial" not in row], parent or {})
        value = value[0] if len(value) == 1 and not path else None
    elif isinstance(value, dict) and not path and value.keys() & _OF_ONE_RESULT:
        yield _List(path, [value], {})
    if isinstance(value, dict) and len(value) < _SAMPLE and path.count(".") < 6:
        for key, inner in value.items():
            yield from _lists(inner, f"{path}.{fold(key)}", value)


def _is_timed_triple(row: Any) -> bool:
    kinds = [*map(type, row)] if isinstance(row, list) else []
    return len(kinds) == 3 and {*kinds[:2]} <= {int, float} and kinds[2] is str and row[0] <= row[1]


def _is_recording(found: _List) -> bool:
    path, rows, parent = found
    fields = [fields_of(row) for row in rows[:_SAMPLE]]
    parts = [segment_of(ANY_OTHER, row) for row in fields]
    timed = [part for part, words in parts if part.text and part.start is not None]
    timed += [words[0] for part, words in parts if words and words[0].start is not None]
    if not timed or 2 * len(timed) < len(parts):
        return False
    if path.endswith((".segments", ".chunks")) and timed[0].end is not None:
        return True
    usual = all(row.keys() <= _USUAL for row in fields)
    known_start = any("start" in key for key in fields[0])
    if timed[0].end is None and not (timed[0].speaker or (usual and known_start)):
        return False
    said = sum(len(part.text) + sum(len(word.text) for word in words) for part, words in parts)
    # Years and Unix times are no times within a recording.
    early = (timed[0].start or 0) < (36_000 if usual else 1800) * units_per_second(timed)
    if not early or _holds_more(parent, said * len(rows) // len(parts)):
        return False
    return (usual and len(rows) == 1) or not _is_table([*map(fields_of, rows)], ANY_OTHER.start)


def _is_table(rows: list[Row], start: str) -> bool:
    """The rows of one recording follow each other in time, and nothing files them apart."""
    starts = [time for row in rows if (time := seconds(field(row, start))) is not None]
    rising = sum(before < now for before, now in pairwise(starts))
    restarts = any(now < before / 2 - 30 for before, now in pairwise(starts))
    filed = any(
        row.get(key) != rows[0][key] for key in filter(_OF_A_TABLE.search, rows[0]) for row in rows
    )
    return len(rows) < 2 or rising < 0.6 * (len(starts) - 1) or restarts or filed


def _holds_more(parent: Row, characters: int) -> bool:
    """Whether the list only annotates a text that stands beside it."""
    return any(
        isinstance(text, str) and len(text) > 2 * characters + 80 for text in parent.values()
    )


def _worth(recording: _Recording) -> int:
    size = sum(len(piece.text.replace(" ", "")) for piece in recording.pieces)
    return size * (2 if any(piece.speaker for piece in recording.pieces) else 1)


def _opening(pieces: list[Piece]) -> str:
    return re.sub(r"\W", "", "".join(piece.text for piece in pieces[:_SAMPLE])).lower()[:_SAMPLE]
