"""Where a text's sentences begin and end."""

import re
from collections.abc import Iterator

import sentencex

from summarizer.corpus.speakers import speaker_tags
from summarizer.corpus.wrapping import reflow

Span = tuple[int, int]

_WORD = re.compile(r"[^\W_]")
_BULLET = re.compile(r"(?:\s*(?:>+|[-–•*#|:]+(?=\s)))+")
_DRAWN_RULE = re.compile(r"[-=_*~#+][-=_*~#+]{3,}")
# "It ended.The next began", as text often is once its markup has been stripped.
_RUN_ON = re.compile(r"\.(?<=[a-z]{3}\.)(?=[A-Z][a-z]*,? [a-z])")
_DATELINE = re.compile(r"(?:[A-Z][\w.,]* ){0,4}\([A-Z][A-Za-z]{1,11}\)(?: *[-–—]+ *|(?=[A-Z\"“]))")
_UNSPACED = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff]")
# sentencex keeps a quotation or a bracket whole, however many sentences it holds.
_INNER_END = re.compile(r"[.!?](?<=[a-z]{4}.) +(?=[A-Z][a-z ])|[。！？](?=\w)")
_PAUSES = [
    re.compile(marks)
    for marks in (r"[.!?][\"'”’)]* |[。！？][”’」]?", r"[;:] |[；：]", r", |[，、،]")
]
_LONGEST, _PIECE = 1000, 180
"""In characters: the longest sentence kept whole, and the pieces of one with no punctuation."""
_DENSITY = 5
"""A character of an unspaced script counts for this many."""


def sentence_spans(text: str, language: str) -> list[Span]:
    """Each sentence's start and end in `text`, without speaker tags. Each holds a word."""
    rules = "en" if language in ("und", "zh") else language  # for the English found in them
    spans: list[Span] = []
    line_start = 0
    for line in _one_passage_a_line(text).split("\n"):
        at = line_start
        line_start += len(line) + 1
        if bullet := _BULLET.match(line):
            at, line = at + bullet.end(), line[bullet.end() :]
        for piece in _segments(line, rules):
            sentence = piece.strip()
            if len(sentence) * (1 if sentence.isascii() else _DENSITY) > 2 * _PIECE:
                spans += _shortened(piece, at)
            elif sentence[:1].isalnum() or _WORD.search(sentence):
                start = at + piece.find(sentence[0])
                spans.append((start, start + len(sentence)))
            at += len(piece)
    return spans


def _one_passage_a_line(text: str) -> str:
    """The text, no character moved, with hard wraps undone and breaks for tags and drawn rules."""
    plain, at = reflow(text), 0
    parts: list[str] = []
    if dateline := _DATELINE.match(plain):
        plain = "\n".rjust(dateline.end()) + plain[dateline.end() :]
    for tag in speaker_tags(text):
        parts += plain[at : tag.start()], "\n".rjust(len(tag[0]))
        at = tag.end()
    plain = "".join([*parts, plain[at:]]).replace("\r", "\n").replace("\f", "\n")
    return _DRAWN_RULE.sub(lambda rule: "\n".rjust(len(rule[0])), plain)


def _segments(line: str, language: str) -> list[str]:
    """Pieces that add up to the line."""
    if len(line) < 5 or line.isspace():
        return [line]
    if not _RUN_ON.search(line):
        return sentencex.segment(language, line)
    parts = _RUN_ON.sub(".\n", line).split("\n")
    return [piece for part in parts for piece in sentencex.segment(language, part)]


def _shortened(piece: str, offset: int) -> Iterator[Span]:
    """A sentence whole if it can be read so, or else cut at its strongest pauses."""
    scale = _DENSITY if len(_UNSPACED.findall(piece, 0, 100)) > 25 else 1
    start = 0
    while start < len(piece):
        end = _cut(piece, start, _LONGEST // scale, _PIECE // scale)
        part = piece[start:end]
        if _WORD.search(part):
            yield offset + end - len(part.lstrip()), offset + start + len(part.rstrip())
        start = end


def _cut(text: str, start: int, longest: int, piece: int) -> int:
    left = len(text) - start
    if left <= 2 * piece:
        return len(text)
    if inner := _INNER_END.search(text, start + piece // 4, start + longest):
        return inner.end()
    for pause in _PAUSES:
        found = pause.search(text, start + piece // 2, min(start + longest, len(text) - piece // 4))
        if found:
            return len(text) if left <= longest else found.end()
    if (
        left <= longest
        and text.rstrip()[-1:] in ".!?。！？"
        and (start or text.strip()[:1].isupper())
    ):
        return len(text)
    return text.rfind(" ", start + piece // 2, start + piece) + 1 or start + piece
