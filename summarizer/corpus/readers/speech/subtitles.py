"""SRT and WebVTT, which differ too little to need two parsers, and Whisper's printed output."""

import html
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from summarizer.corpus.documents import Document, Skipped
from summarizer.corpus.readers.speech.pieces import Piece, lines_of, without_sounds
from summarizer.corpus.readers.speech.transcript import transcript
from summarizer.corpus.sources import Source
from summarizer.errors import InputError

_TIME = r"\d{1,4}(?::\d{1,2}){1,3}(?:[.,]\d{1,9})?"
_TIME_OR_SECONDS = rf"{_TIME}|\d{{1,6}}\.\d{{1,3}}s"
_TIMING = re.compile(rf"\s*(\[?)({_TIME_OR_SECONDS})\s*-{{1,3}}>\s*({_TIME_OR_SECONDS})(.*)")
_WORD_TIME = re.compile(rf"<({_TIME})>")
_COMMENT = re.compile(r"(?:NOTE|STYLE|REGION|WEBVTT)(?:\s|$)")
_VOICE = re.compile(r"<v(?:\.[^\s<>]*)?\s([^<>]*)>")
_MARKUP = re.compile(rf"<rt>[^<]*|</?[A-Za-z][^<>]*>|<{_TIME}>|\{{(?:\\|[A-Za-z]:)[^{{}}]*\}}")
_LINE_BREAK = re.compile(r"\\N|<br ?/?>")
_NEW_TURN = re.compile(r">>+ ?|[-–—] ?(?=[^\W\d]|[\[¿¡])")
_NAME = re.compile(r"\[(?i:(speaker[ _]?\w+))\]:? ?|([\w+][^:：!?]{0,59})(?:: |:$|：)")
_LAST_WORD_SECONDS = 0.6


@dataclass(slots=True)
class _Cue:
    start: float
    end: float
    lines: list[str]


def read_subtitles(source: Source) -> Iterator[Document | Skipped]:
    lines = lines_of(source)
    cues = _cues(lines)
    if not cues and not next(filter(str.strip, lines), "WEBVTT").startswith("WEBVTT"):
        raise InputError(
            f"{source.name}: no cue times such as 00:00:01,000 --> 00:00:04,000. "
            "If this is plain text, rename it to .txt."
        )
    _drop_rolled_lines(cues)
    pieces = [piece for cue in cues for piece in _pieces(cue)]
    _take_names(pieces)
    return transcript(source.name, source.id, _whole_cues(pieces))


def _cues(lines: list[str]) -> list[_Cue]:
    timings = [(at, match) for at, line in enumerate(lines) if (match := _TIMING.match(line))]
    if not timings:
        return []
    header = "\n".join(lines[: timings[0][0]]).split()
    is_vtt = "WEBVTT" in header
    # In SRT, blank lines may stray between a number and its times.
    numbered = not is_vtt and bool(header) and header[-1].isdigit()
    cues = []
    for (at, timing), end in zip(timings, [at for at, _ in timings[1:]] + [None], strict=True):
        body = lines[at + 1 : end]
        if end is not None:
            _drop_next_id(body, numbered)
        blocks = "\n".join(["", *body]).split("\n\n")
        said = blocks[:1] + [b for b in blocks[1:] if not (is_vtt and _COMMENT.match(b.strip()))]
        if timing[1]:
            said.insert(0, timing[4].removeprefix("]"))
        body = _LINE_BREAK.sub("\n", "\n".join(said)).split("\n")
        cues.append(_Cue(_seconds(timing[2]), _seconds(timing[3]), [*filter(str.strip, body)]))
    return cues


def _drop_next_id(body: list[str], numbered: bool) -> None:
    """Take away the number or name that stands above the next cue's times."""
    while numbered and body and not body[-1].strip():
        body.pop()
    after_blank = body[-2:-1] == [""] or (len(body) > 2 and body[-2].isspace())
    if body and (body[-1].strip().isdigit() or (after_blank and not numbered)):
        body.pop()


def _seconds(time: str) -> float:
    parts = [float(part) for part in time.rstrip("s").replace(",", ".").split(":")]
    fraction = parts.pop() / 100 if len(parts) == 4 else 0
    return sum(part * 60**place for place, part in enumerate(reversed(parts))) + fraction


def _plain(line: str) -> str:
    line = _MARKUP.sub("", line).replace("\\h", " ")
    if "&" in line:
        # Python refuses to convert a number of thousands of digits.
        line = html.unescape(re.sub(r"&#\d{8,};?", "", line))
    return " ".join(line.split())


def _drop_rolled_lines(cues: list[_Cue]) -> None:
    """Rolling captions show a line again as it scrolls up, or as each word is highlighted."""
    shown = [[*filter(None, map(_plain, cue.lines))] for cue in cues]
    carried = [_overlap(before, now) for before, now in pairwise([[], *shown])]
    # An exact copy of a cue is no sign of rolling: someone may have said it twice.
    rolled = sum(
        bool(count) and before.lines != cue.lines
        for count, (before, cue) in zip(carried[1:], pairwise(cues), strict=True)
    )
    if rolled * 4 >= len(cues):
        for cue, count in zip(cues, carried, strict=True):
            cue.lines = [*filter(_plain, cue.lines)][count:]


def _overlap(before: list[str], now: list[str]) -> int:
    most = min(len(before), len(now), 4)
    return next((count for count in range(most, 0, -1) if before[-count:] == now[:count]), 0)


def _pieces(cue: _Cue) -> Iterator[Piece]:
    speaker, end = None, cue.end
    if times := _WORD_TIME.findall("".join(cue.lines)):
        # Such a cue stays on screen through the silence after it.
        end = min(end, _seconds(times[-1]) + _LAST_WORD_SECONDS)
    for line in cue.lines:
        for place, part in enumerate(_VOICE.split(line)):
            if place % 2:
                speaker = _plain(part) or None
            elif text := _plain(part):
                turn = _NEW_TURN.match(text)
                text = text[turn.end() :] if turn else text
                yield Piece(text, cue.start, end, speaker, starts_line=bool(turn))


def _take_names(pieces: list[Piece]) -> None:
    """Move "Name: " from the text to the speaker, where the file as a whole shows it is a name."""
    tags = [None if piece.speaker else _NAME.match(piece.text) for piece in pieces]
    names = _names(Counter(tag[1] or tag[2] for tag in tags if tag), len({p.start for p in pieces}))
    speaker = None
    for piece, tag in zip(pieces, tags, strict=True):
        if tag and (name := tag[1] or tag[2]) in names:
            speaker, piece.text = name.strip(), piece.text[tag.end() :]
        elif piece.starts_line:
            speaker = None
        piece.speaker = piece.speaker or speaker


def _names(uses: Counter[str], cues: int) -> set[str]:
    # Zoom names the speaker of every cue, whatever people call themselves.
    if uses.total() > max(1, cues * 0.7):
        return set(uses)
    short = [tag for tag in uses if len(tag.split()) <= 3]
    capitals = {tag for tag in short if tag.isupper()}
    return (
        {tag for tag in short if tag.lower().startswith("speaker")}
        | {tag for tag in short if uses[tag] > 1 and (tag.istitle() or tag.isupper())}
        | (capitals if len(capitals) > 1 else set())
    )


def _whole_cues(lines: list[Piece]) -> Iterator[Piece]:
    """Join up the lines that one person speaks in one cue."""
    groups: list[list[Piece]] = []
    for line in lines:
        last = groups[-1][-1] if groups else None
        if not last or line.starts_line or (line.start, line.speaker) != (last.start, last.speaker):
            groups.append([])
        groups[-1].append(line)
    for group in groups:
        group[0].text = without_sounds(" ".join(line.text for line in group))
        yield group[0]
