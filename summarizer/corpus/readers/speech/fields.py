"""From a vendor's rows to timed pieces, by the paths to their fields."""

import html
import math
import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import Any

from summarizer.corpus.readers.speech.pieces import (
    CLOSING_PUNCTUATION,
    Piece,
    mark_word_parts,
    number,
    seconds,
    without_codes,
)
from summarizer.corpus.readers.speech.vendors import Vendor
from summarizer.corpus.readers.tables.names import fold

Row = dict[str, Any]

_SEARCH_AHEAD = 40  # characters: a word that the text spells otherwise must not match far on
_NOBODY = (None, "UU", "?")


def pieces_of(vendor: Vendor, rows: list[Row], parent: Row) -> list[Piece]:
    """One recording. `parent` is the object that holds the rows."""
    fields = [fields_of(row) | {"#": place} for place, row in enumerate(rows)]
    segments = [segment_of(vendor, row) for row in fields]
    channels = [_name(field(row, vendor.channel), "Channel") for row in fields]
    in_channels = len(set(channels) - {None}) > 1
    in_words = mark_word_parts([segment for segment, _ in segments])
    voices = dict(_voices(vendor, fields_of(parent).get("speakerlabels")))
    pieces: list[Piece] = []
    reached: dict[str | None, float | None] = {}
    for (segment, words), channel in zip(segments, channels, strict=True):
        if segment.start is None and segment.end is not None:  # Google says only where it ends.
            segment.start, segment.starts_line = reached.get(channel, 0.0), not in_words
        reached[channel] = segment.end
        segment.confidence = segment.confidence if in_words else None
        if vendor.cumulative and not in_channels and _says_again(words, pieces):
            pieces, segment.text = [], ""
        for piece in _aligned(segment, words):
            if pieces and CLOSING_PUNCTUATION.fullmatch(piece.text):
                pieces[-1].text += piece.text
            elif piece.text:
                named = [channel if in_channels else None, piece.speaker or voices.get(piece.start)]
                piece.speaker = ", ".join(filter(None, named)) or None
                if in_channels and pieces and piece.start is None:
                    piece.start = pieces[-1].start
                pieces.append(piece)
    unit = vendor.per_second or units_per_second(pieces)
    for piece in pieces if unit > 1 else ():
        piece.start, piece.end = (time and time / unit for time in (piece.start, piece.end))
    whole = parent.get("text")
    if in_words and isinstance(whole, str) and all(piece.text[-1].isalnum() for piece in pieces):
        return list(_aligned(Piece(whole.strip()), pieces))  # Only the text has the punctuation.
    return sorted(pieces, key=lambda piece: piece.start or 0) if in_channels else pieces


def _says_again(words: list[Piece], before: list[Piece]) -> bool:
    """Whether a row with speakers goes back in time, and could hold all that came before."""
    if not (before and len(words) > max(1, len(before) / 2) and words[0].speaker):
        return False
    return (words[0].end or 0) <= (before[-1].end or math.inf)


def unread_text(vendor: Vendor, rows: list[Row]) -> str:
    """What the rows without a text hold instead, less times and values that other rows have too."""
    unread = Counter(_strings(list(_without_text(vendor, rows))))
    in_all = Counter(_strings(rows)) if unread else unread
    return " ".join(
        text for text in unread if unread[text] == in_all[text] and seconds(text) is None
    )


def _without_text(vendor: Vendor, rows: list[Any]) -> Iterator[Any]:
    for row in rows:
        fields = fields_of(row)
        if isinstance(text := field(fields, vendor.text), str | int | float):
            continue
        if isinstance(words := field(fields, vendor.words), list):
            yield from _without_text(vendor, words)
        elif text or not fields.keys() & vendor.text.split():
            yield row


def _strings(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _strings(inner)


def units_per_second(pieces: list[Piece]) -> int:
    """Nobody takes a minute over each word, so such times are in milliseconds, or in ticks."""
    starts = [piece.start for piece in pieces if piece.start is not None]
    spans = [piece.end - (piece.start or 0) for piece in pieces if piece.end is not None]
    words = sum(len(piece.text) + 1 for piece in pieces) / 5
    if not starts or any(start % 1 for start in starts):
        return 1
    pace = (sum(spans) if spans else max(starts) - min(starts)) / words
    if pace < 40:
        return 1
    return 10_000_000 if spans and pace > 400_000 else 1000


def _voices(vendor: Vendor, labels: Any) -> Iterator[tuple[float | None, str | None]]:
    """AWS and IBM say who spoke in a list of its own, by the time at which each word starts."""
    rows = labels.get("segments") if isinstance(labels, dict) else labels
    for row in map(fields_of, rows if isinstance(rows, list) else ()):
        word = _piece(vendor, row)
        yield word.start, word.speaker
        yield from _voices(vendor, row.get("items"))


def segment_of(vendor: Vendor, row: Row) -> tuple[Piece, list[Piece]]:
    segment, listed = _piece(vendor, row), field(row, vendor.words)
    words = [_piece(vendor, fields_of(word)) for word in listed] if isinstance(listed, list) else []
    for word in words:
        word.text, word.spaced = word.text.strip(), None
        if vendor.relative:
            word.start = (segment.start or 0) + (word.start or 0)
    return segment, words


def _aligned(segment: Piece, words: list[Piece]) -> Iterator[Piece]:
    """The segment's own text, cut where each of its words begins.

    The words alone would not do: they may lack punctuation or spacing, or be parts of words.
    """
    text = segment.text
    folded = text.lower() if len(text.lower()) == len(text) else text
    found: list[tuple[int, Piece]] = []
    position = 0
    for word in words:
        word.speaker = segment.speaker or word.speaker
        at = folded.find(word.text.lower(), position, position + len(word.text) + _SEARCH_AHEAD)
        if at >= 0 and any(map(str.isalnum, word.text)):
            found.append((at if found else 0, word))
            position = at + len(word.text)
    first = found[0][1] if found else next(iter(words), None)
    if first and first.start is None:
        first.start = segment.start
    if not found:
        yield from [segment] if text else words
        return
    for (at, word), end in zip(found, [at for at, _ in found[1:]] + [None], strict=True):
        word.text = text[at:end].strip()
        word.spaced = text[at - 1].isspace() if at else segment.spaced
        yield word


def _piece(vendor: Vendor, row: Row) -> Piece:
    text = field(row, vendor.text)
    text = str(text) if type(text) in (str, int, float) else ""
    if row.get("type") == "audio_event":
        text = " "  # A sound still parts the words around it.
    start, end = seconds(field(row, vendor.start)), seconds(field(row, vendor.end))
    if end is None and start is not None and (duration := seconds(field(row, vendor.duration))):
        end = start + duration
    confidence = number(field(row, vendor.confidence))
    if confidence is None and (logprob := number(row.get("logprob"))) is not None:
        confidence = math.exp(min(logprob, 0))
    if "&" in text:  # YouTube's captions are escaped twice.
        text = re.sub(r"&(?:amp;)?(#?\w{2,6};)", lambda name: html.unescape(f"&{name[1]}"), text)
    return Piece(text, start, end, _name(field(row, vendor.speaker), "Speaker"), confidence)


def _name(value: Any, kind: str) -> str | None:
    if value in _NOBODY or not isinstance(value, int | float | str):
        return None
    name = " ".join(without_codes(str(value)).split()).removesuffix(".0")
    return f"{kind} {name}" if name.isdigit() else name


def fields_of(row: Any) -> Row:
    """Under folded names, with those of the first alternative. A list's are named 0, 1, 2..."""
    if not isinstance(row, dict):
        return {str(place): cell for place, cell in enumerate(row)} if isinstance(row, list) else {}
    fields = {fold(key): value for key, value in row.items()}
    rivals = fields.get("alternatives") or fields.get("nbest")
    best = rivals[0] if isinstance(rivals, list) and rivals and isinstance(rivals[0], dict) else {}
    return fields | {fold(key): value for key, value in best.items()} if best else fields


def field(row: Row, paths: str) -> Any:
    """The value at the first of the paths that has one."""
    for first, rest in _parsed(paths):
        if first in row:
            value = row[first]
            for key in rest:
                value = fields_of(value).get(key)
            if value is not None and value != "":
                return value
    return None


@cache
def _parsed(paths: str) -> list[tuple[str, list[str]]]:
    return [(first, rest) for first, *rest in (path.split(".") for path in paths.split())]
