"""Transcripts of a line per word or segment: CTM, STM, Fisher text and Whisper's tables."""

import csv
import re
from collections.abc import Iterator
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

_NUMBER = r"[-+]?[\d.,]++(?:[eE][-+]?\d++)?"
_CTM = re.compile(
    rf"(?P<recording>\S+) (?P<channel>\S+) (?P<start>{_NUMBER}|\*) (?P<duration>{_NUMBER}|\*) "
    r"(?P<words>\S+)(?: (?P<confidence>\S+)(?: \S+(?: (?:<?NA>?|(?P<speaker>\S+)))?)?)?"
)
_STM = re.compile(
    rf"(?P<recording>\S+) \S+ (?P<speaker>\S+) (?P<start>{_NUMBER}) (?P<end>\S+)(?: <\S*>(?!\S))?"
    r"(?: (?i:ignore_?time_?segment_?in_?scoring)|(?P<words>.*))"
)
# A long turn may be wrapped, so a line may hold words alone.
_FISHER = re.compile(r"(?:(?P<start>\d\S*) (?P<end>\d\S*) (?P<speaker>[^\s:]+):)?(?P<words>.*)")
_TAGS = re.compile(r"(?<!\\);\S*")
_UNSPACED_WORD = re.compile(f"[{UNSPACED}]{{2}}")
_BRACES = re.compile(r"\{([^{}]*)\}")


def read_ctm(source: Source) -> Iterator[Document | Skipped]:
    """A document for each recording. Of alternatives, the first is taken."""
    lines, notes = _lines(source, _CTM, "recording channel start duration word [confidence]")
    said, passing_over = [], False
    for line in lines:
        if line["words"].upper() in ("<ALT_BEGIN>", "<ALT>", "<ALT_END>"):
            passing_over = line["words"].upper() == "<ALT>"
        elif not passing_over and (label := _untagged(line["words"])):
            said.append((line, label))
    labels = {label for _, label in said}
    ids = spellings(source, labels) if all(map(str.isdigit, labels)) else {}
    words = ids or {label: spoken_word(label) for label in labels}
    # Chinese that comes in words keeps them apart. In single characters, it is joined up.
    spaced = any(map(_UNSPACED_WORD.search, words.values())) or None
    alone = len({line["speaker"] or line["channel"] for line, _ in said}) == 1
    pieces = []
    for line, label in said:
        start, duration = seconds(line["start"]), seconds(line["duration"])
        end = None if start is None else start + (duration or 0)
        speaker = None if alone else line["speaker"] or line["channel"]
        piece = Piece(words[label], start, end, speaker, number(line["confidence"]), spaced)
        pieces.append((line["recording"], piece))
    return _documents(source, pieces, notes)


def read_stm(source: Source) -> Iterator[Document | Skipped]:
    """A document for each recording. Of alternatives, the first is taken."""
    lines, notes = _lines(source, _STM, "recording channel speaker start end words")
    pieces = [(line["recording"], _turn(line, _untagged(line["words"] or ""))) for line in lines]
    return _documents(source, pieces, notes)


def read_fisher(source: Source) -> Iterator[Document | Skipped]:
    lines, notes = _lines(source, _FISHER, "start end speaker: words")
    pieces, head = [], lines[0]
    for line in lines:
        head = line if line["speaker"] else head
        pieces.append((source.id, _turn(head, line["words"])))
    return _documents(source, pieces, notes)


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


def _lines(
    source: Source, form: re.Pattern[str], layout: str
) -> tuple[list[re.Match[str]], list[Skipped]]:
    """The lines of that form, and a note on each other that is no comment."""
    found, notes = [], []
    for place, line in enumerate(lines_of(source), 1):
        if (line := " ".join(line.split())) and not line.startswith((";;", "#")):
            if match := form.fullmatch(line):
                found.append(match)
            else:
                notes.append(Skipped(f"{source.name}:{place}", f'not "{layout}"'))
    if notes and not found:
        raise not_this_format(source, f'no line is "{layout}"')
    return found, notes


def _untagged(words: str) -> str:
    """sclite lets tags follow a word, after a semicolon that is not escaped."""
    return _TAGS.sub("", words).replace("\\;", ";") if ";" in words else words


def _turn(line: re.Match[str], text: str) -> Piece:
    # { a / b } offers alternatives, and may nest; {laugh} is a noise; (( a guess )) was said.
    for _ in range(3):
        text = _BRACES.sub(lambda inner: inner[1].split("/")[0] if "/" in inner[1] else "", text)
    words = map(spoken_word, text.replace("((", " ").replace("))", " ").split())
    start, end = seconds(line["start"]), seconds(line["end"])
    return Piece(" ".join(filter(None, words)), start, end, line["speaker"])


def _documents(
    source: Source, pieces: list[tuple[str, Piece]], notes: list[Skipped]
) -> Iterator[Document | Skipped]:
    """From each piece with the name of its recording."""
    recordings: dict[str, list[Piece]] = {name: [] for name, _ in pieces} or {source.id: []}
    for recording, piece in sorted(pieces, key=lambda pair: pair[1].start or 0):
        recordings[recording].append(piece)
    alone = len(recordings) == 1
    for recording, own in recordings.items():
        name = source.name if alone else f"{source.name}:{recording}"
        yield from transcript(name, source.id if alone else recording, own)
    yield from notes
