"""Transcripts of a line per word or segment: CTM, STM, Fisher text and Whisper's tables."""

import csv
import re
from collections.abc import Callable, Iterator
from typing import Any

from summarizer.corpus.documents import Document, Skipped
from summarizer.corpus.readers.speech.kaldi import spellings
from summarizer.corpus.readers.speech.pieces import (
    UNSPACED,
    Piece,
    lines_of,
    not_this_format,
    number,
    seconds,
    spoken_word,
)
from summarizer.corpus.readers.speech.transcript import transcript
from summarizer.corpus.sources import Source

Recordings = dict[str, list[Piece]]
Parse = Callable[[str], tuple[str, Piece] | None]
"""From a line to its recording and its words; None if it is of another form."""

_TAGS = re.compile(r"(?<!\\);.*")
_FISHER = re.compile(r"\s*(\d\S*)\s+(\d\S*)\s+([^\s:]+):(.*)")
_UNSPACED_WORD = re.compile(f"[{UNSPACED}]{{2}}")
_BRACES = re.compile(r"\{([^{}]*)\}")


def read_ctm(source: Source) -> Iterator[Document | Skipped]:
    """A document for each recording. Of alternatives, the first is taken."""
    passing_over = False

    def parse(line: str) -> tuple[str, Piece] | None:
        nonlocal passing_over
        fields = line.split()
        if not 5 <= len(fields) <= 8:
            return None
        recording, channel, start, duration = *fields[:2], seconds(fields[2]), seconds(fields[3])
        if fields[4].upper() in ("<ALT_BEGIN>", "<ALT>", "<ALT_END>"):
            passing_over = fields[4].upper() == "<ALT>"
            return recording, Piece("", 0)
        if start is None or duration is None:
            return None
        word = "" if passing_over else _untagged(fields[4])
        confidence = number(fields[5]) if len(fields) > 5 else None
        speaker = fields[7] if len(fields) > 7 and fields[7].strip("<>") != "NA" else channel
        return recording, Piece(word, start, start + duration, speaker, confidence)

    recordings, notes = _read(source, parse, "recording channel start duration word [confidence]")
    pieces = [piece for pieces in recordings.values() for piece in pieces if piece.text]
    labels, speakers = {piece.text for piece in pieces}, {piece.speaker for piece in pieces}
    ids = spellings(source, labels) if all(map(str.isdigit, labels)) else {}
    words = ids or {label: spoken_word(label) for label in labels}
    # Chinese that comes in words keeps them apart. In single characters, it is joined up.
    in_words = any(map(_UNSPACED_WORD.search, words.values()))
    for piece in pieces:
        piece.text, piece.spaced = words[piece.text], in_words or None
        piece.speaker = piece.speaker if len(speakers) > 1 else None
    return _documents(source, recordings, notes)


def read_stm(source: Source) -> Iterator[Document | Skipped]:
    """A document for each recording. Of alternatives, the first is taken."""
    return _documents(
        source, *_read(source, _stm_line, "recording channel speaker start end words")
    )


def read_fisher(source: Source) -> Iterator[Document | Skipped]:
    last: Piece | None = None

    def parse(line: str) -> tuple[str, Piece] | None:
        nonlocal last
        if match := _FISHER.match(line):
            last = Piece(_said(match[4]), seconds(match[1]), seconds(match[2]), match[3])
            return source.id, last
        # A long turn may be wrapped.
        return (source.id, Piece(_said(line), last.start, last.end, last.speaker)) if last else None

    return _documents(source, *_read(source, parse, "start end speaker: words"))


def table_rows(text: str, separator: str) -> list[dict[str, str]]:
    """Whisper's TSV quotes nothing, and older whisper.cpp puts a backslash before a quote."""
    bare = separator == "\t" and not re.search(r'(?m)^"|\t".*"".*"$', text)
    escape = "\\" if '\\"' in text and not bare else None
    quoting: Any = csv.QUOTE_NONE if bare else csv.QUOTE_MINIMAL
    header, *rows = csv.reader(
        text.splitlines(keepends=True),
        delimiter=separator,
        quoting=quoting,
        escapechar=escape,
        skipinitialspace=f"{separator} " in text.partition("\n")[0],
    )
    last = len([*filter(str.strip, header)]) - 1
    for row in rows:
        row[last:] = [separator.join(row[last:]).rstrip(separator)] if row[last:] else []
    filled = [row for row in rows if row != header[: last + 1] and "".join(row).strip()]
    return [dict(zip(header, row, strict=False)) for row in filled]


def _stm_line(line: str) -> tuple[str, Piece] | None:
    fields = line.split()
    if len(fields) < 5 or (start := seconds(fields[3])) is None:
        return None
    words = fields[5:]
    if words and words[0].startswith("<") and words[0].endswith(">"):
        del words[0]
    text = " ".join(map(_untagged, words))
    if text.replace("_", "").lower() == "ignoretimesegmentinscoring":
        text = ""
    return fields[0], Piece(_said(text), start, seconds(fields[4]), fields[2])


def _untagged(token: str) -> str:
    """sclite lets tags follow a word, after a semicolon that is not escaped."""
    return _TAGS.sub("", token).replace("\\;", ";") if ";" in token else token


def _said(text: str) -> str:
    # { a / b } offers alternatives, and may nest; {laugh} is a noise; (( a guess )) was said.
    for _ in range(3):
        text = _BRACES.sub(lambda inner: inner[1].split("/")[0] if "/" in inner[1] else "", text)
    tokens = text.replace("((", " ").replace("))", " ").split()
    return " ".join(filter(None, map(spoken_word, tokens)))


def _read(source: Source, parse: Parse, layout: str) -> tuple[Recordings, list[Skipped]]:
    recordings: Recordings = {}
    notes = []
    for place, line in enumerate(lines_of(source), 1):
        if line.strip() and not line.lstrip().startswith((";;", "#")):
            if parsed := parse(line):
                recordings.setdefault(parsed[0], []).append(parsed[1])
            else:
                notes.append(Skipped(f"{source.name}:{place}", f'not "{layout}"'))
    if notes and not recordings:
        raise not_this_format(source, f'no line is "{layout}"')
    return recordings or {source.id: []}, notes


def _documents(
    source: Source, recordings: Recordings, notes: list[Skipped]
) -> Iterator[Document | Skipped]:
    for recording, pieces in recordings.items():
        pieces.sort(key=lambda piece: piece.start or 0)
        alone = len(recordings) == 1
        name = source.name if alone else f"{source.name}:{recording}"
        yield from transcript(name, source.id if alone else recording, pieces)
    yield from notes
