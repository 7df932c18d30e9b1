"""Subtitles, and transcripts with times as Teams, Otter, YouTube and Whisper write them."""

import html
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from summarizer.corpus.documents import Document, Skipped
from summarizer.corpus.readers.speech.pieces import (
    Piece,
    mark_word_parts,
    not_this_format,
    seconds,
    without_codes,
)
from summarizer.corpus.readers.speech.sounds import is_sound
from summarizer.corpus.readers.speech.stamps import TIME, Cue, cut_into_cues, is_recording
from summarizer.corpus.readers.speech.transcript import transcript
from summarizer.corpus.sources import Source
from summarizer.corpus.speakers import is_name, speakers_among
from summarizer.corpus.wrapping import unwrap

_WORD_TIME = re.compile(rf"<({TIME})>")
_VOICE = re.compile(r"<v(?:\.[^\s<>]*)?\s([^<>]*)>")
_MARKUP = re.compile(
    r"<rt>[^<]*|<(?i:[bius]|em|strong|span|p|ruby|c(?:\.[^<>]*)?|lang [\w-]+)>|</\w+>"
    rf"|<\w+\s[^<>=]*=[^<>]*>|<{TIME}>|\{{(?:\\|[A-Za-z]:)[^{{}}]*\}}"
)
_LINE_BREAK = re.compile(r"\\N|<br ?/?>")
_NEW_TURN = re.compile(r" ?(?:>>+ ?|[-–—] ?(?=[^\W\d]|[\[(¿¡]))")
_NAME = re.compile(
    r" ?(?:(?i:\((speaker [\w?]+)\)|\[(speaker[ _]?\w+)\]:? ?)"
    r"|\[([^\W\d_][^\[\]]{0,39})\](?:: ?| (?=\S))|([\w+][^:：!?]{0,59})(?:: |:$|：))"
)
_PROGRAM_LINE = re.compile(
    r"^(?:(?:whisper|ggml|output|system)_\w+ ?:.*|main: .*|Transcribed by https://otter\.ai"
    r"|.{1,60} (?:started|stopped) transcription|Meeting ended after [\d:]+ ?\W?) *$",
    re.MULTILINE,
)
_ZOOM_CHAT = re.compile(r"(?m)^(\d\d:\d\d:\d\d)\s+From +(\S.{0,60}?)(?: +[Tt]o [^:\n]+?)? ?:")
_PROSE = re.compile(r"[.!?…。！？][\"'”’)]*\s*$|^(?:\S+\s+){20}")
_LAST_WORD_SECONDS = 0.6


def read_subtitles(source: Source) -> list[Document | Skipped]:
    if found := read_timed_text(source, source.text(), surely=True):
        return found
    if source.text().strip() and not source.text().lstrip().startswith("WEBVTT"):
        raise not_this_format(source, "no cue times such as 00:00:01,000 --> 00:00:04,000")
    return list(transcript(source.name, source.id, []))


def read_timed_text(source: Source, text: str, surely: bool = False) -> list[Document | Skipped]:
    """The recording and any notes on it; nothing if the text is of another kind."""
    text = _ZOOM_CHAT.sub(r"\2 (\1):", without_codes(text).replace("\xa0", " "))
    header, cues, captions = cut_into_cues(_PROGRAM_LINE.sub("", text))
    if not (cues if surely else is_recording(header, cues, captions)):
        return []
    if captions:
        _drop_rolled_lines(cues)
    # Above the first time stand titles and dates, but perhaps an introduction or turns as well.
    labels = {line.partition(":")[0] for cue in cues for line in cue.lines if ":" in line}
    titles, pieces = [], []
    for line in filter(str.strip, unwrap("\n".join(header)).split("\n")):
        if _PROSE.search(line) or line.partition(":")[0] in labels:
            pieces.append(Piece(line, starts_line=True))
        else:
            titles.append(line.strip())
    said = [piece for cue in cues for piece in _pieces(cue, captions)]
    if said:
        said[0].starts_line = True
    pieces += said
    take_speakers(pieces)
    pieces = _whole_cues(pieces)
    mark_word_parts(pieces)
    items = list(transcript(source.name, source.id, pieces))
    if unsaid := titles + _PROGRAM_LINE.findall(text):
        listed = " / ".join(unsaid[:15]) + (" / ..." if unsaid[15:] else "")
        items.append(Skipped(source.name, f"not counted, being a heading and not speech: {listed}"))
    return items


def _plain(line: str) -> str:
    line = _MARKUP.sub("", line).replace("\\h", " ")
    if "&" in line:
        # Python refuses to convert a number of thousands of digits.
        line = html.unescape(re.sub(r"&#\d{8,};?", "", line))
    return " ".join(line.split())


def _drop_rolled_lines(cues: list[Cue]) -> None:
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


def _pieces(cue: Cue, caption: bool) -> Iterator[Piece]:
    speaker, end = cue.speaker, cue.end
    if end is not None and (times := _WORD_TIME.findall("".join(cue.lines))):
        # Such a cue stays on screen through the silence after it.
        end = min(end, (seconds(times[-1]) or 0) + _LAST_WORD_SECONDS)
    lines = _LINE_BREAK.sub("\n", "\n".join(cue.lines))
    for row, line in enumerate((lines if caption else unwrap(lines)).split("\n")):
        paragraph = not caption and (not line[:1].islower() if row else bool(cue.speaker))
        for place, part in enumerate(_VOICE.split(line)):
            if place % 2:
                speaker = _plain(part) or None
            elif text := _plain(part):
                indent = " " if part[0] == " " and not row else ""
                yield Piece(indent + text, cue.start, end, speaker, starts_line=paragraph)


def take_speakers(lines: list[Piece]) -> None:
    """Move names and marks of a new turn out of the text, to the speaker."""
    turns = [_NEW_TURN.match(line.text) for line in lines]
    for line, turn in zip(lines, turns, strict=True):
        if turn:
            line.text, line.starts_line = line.text[turn.end() :], True
    tags, speaker = _speaker_tags(lines), None
    for at, line in enumerate(lines):
        if at in tags:
            speaker, line.text = tags[at]
        elif turns[at] or line.speaker:
            speaker = line.speaker if line.end is None else None
        line.speaker = line.speaker or speaker


def _speaker_tags(lines: list[Piece]) -> dict[int, tuple[str, str]]:
    """For each line that opens with a speaker: the name, and the words after it."""
    tags = {}
    for at, line in enumerate(lines):
        tag = None if line.speaker or line.confidence else _NAME.match(line.text)
        # In captions, `[thunder] Run!` describes a sound.
        if tag and not (tag[3] and is_sound(f"[{tag[3]}]", tag[3].islower() and bool(line.end))):
            tags[at] = tag[tag.lastindex or 0].strip(), line.text[tag.end() :]
    share = len({lines[at].start for at in tags}) / (len({line.start for line in lines}) or 1)
    if share < 0.5:  # Here and there, `he said:` is no name.
        tags = {
            at: tag
            for at, tag in tags.items()
            if re.match(r"(?i)speaker", tag[0]) or tag[0][0].isupper()
        }
    labels = [label for label, _ in tags.values()]
    names = speakers_among(labels, [said for _, said in tags.values()], heard=True)
    if share > 0.8 and len(set(labels)) == 1 < len(labels):
        names.update(filter(is_name, labels))
    # Zoom names the speaker of every cue, whatever people call themselves.
    everyone = share > 0.98 and sum(map(names.__contains__, labels)) >= 0.8 * len(labels)
    return {
        at: tag
        for at, tag in tags.items()
        if tag[0] in names or (everyone and (not at or lines[at - 1].start != lines[at].start))
    }


def _whole_cues(lines: list[Piece]) -> list[Piece]:
    """Join up the lines that one person speaks in one cue."""
    groups: list[list[Piece]] = []
    for before, line in pairwise([Piece("", -1), *lines]):
        same = (line.start, line.end, line.speaker) == (before.start, before.end, before.speaker)
        if line.starts_line or not same or line.start == line.end:
            groups.append([])
        groups[-1].append(line)
    return [replace(group[0], text=" ".join(line.text for line in group)) for group in groups]
