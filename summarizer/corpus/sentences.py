"""Where a text's sentences begin and end."""

import re
from collections.abc import Iterable, Iterator, Sequence
from io import StringIO
from itertools import pairwise

import numpy as np
import sentencex

from summarizer.corpus.speakers import speaker_tags
from summarizer.corpus.tags import without_html_tags
from summarizer.corpus.wrapping import reflow

_WORD = re.compile(r"[^\W_]")
_BULLET = re.compile(r"\n(?:[^\S\n]*+(?:>+|[-–•*#|:]+(?=[^\S\n])))+")
_DRAWN_RULE = re.compile(r"[-=_*~#+][-=_*~#+]{3,}")
# "It ended.The next began", as text often is once its markup has been stripped.
_RUN_ON = re.compile(r"\.(?<=[a-z]{3}\.)(?=[A-Z][a-z]*,? [a-z])")
_DATELINE = re.compile(r"(?:[A-Z][\w.,]* ){0,4}\([A-Z][A-Za-z]{1,11}\)(?: *[-–—]+ *|(?=[A-Z\"“]))")
_UNSPACED = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff]")
# sentencex keeps a quotation or a bracket whole, however many sentences it holds.
_INNER_END = re.compile(r"[.!?](?<=[a-z]{4}.) +(?=[A-Z][a-z ])|[。！？](?=\w)")
# Marks at which sentencex would cut a sentence: an ordinal, a title, the end of a quotation.
_FALSE_ENDS = {
    "de": r"(?i)\b(?:[ai]m|beim|vom|zu[mr]|de[mnrs]|die|das|(?:sein|ihr)e[mnrs]?) \d{1,3}\.(?= )",
    "hi": r"(?<!\S)(?:डॉ|डा|प्रो|पं|स्व|रु|श्री)\.",
    "ja": r"[。！？](?=[」』）][とっをのがはもに、])",
}
# A stop before a number or a bracket, with a citation that the sentence runs on after.
_BEFORE_REFERENCE = re.compile(r"\.(?= ?(\[[^\[\]\n]{1,30}\](?:[,;.]| [a-z]))| [\d(\[])")
_ABBREVIATION = re.compile(
    r"(?i)\b(?:et al|figs?|eqs?|refs?|tab|sect?|ch|vol|para|pp|approx|resp|cf|vs|e\.g|i\.e)\Z"
)
_PAUSES = [
    re.compile(marks)
    for marks in (r"[.!?][\"'”’)]* |[。！？][”’」]?", r"[;:] |[；：]", r", |[，、،]")
]
_LONGEST, _PIECE = 1000, 180
"""In characters: the longest sentence kept whole, and the pieces of one with no punctuation."""
_WINDOW = 8000
"""The characters given to sentencex at once: its time is quadratic in unclosed quotation marks."""
_DENSITY = 5
"""A character of an unspaced script counts for this many."""


def split_sentences(
    texts: Sequence[str], language: str
) -> tuple[list[str], np.ndarray, np.ndarray]:
    """The sentences of all the texts; each one's start and end in its text; and that text's number.

    Each holds a word, and no speaker tag. In the strings, a hard wrap has become a space.
    """
    plain = "\n".join(["", *map(_unwrapped, texts)]).replace("\r", "\n").replace("\f", "\n")
    plain = _BULLET.sub(_line_break, _DRAWN_RULE.sub(_line_break, plain))
    rules = "en" if language in ("und", "zh") else language  # for the English found in them
    spans = _readable(_segments(plain, rules))
    sentences = [plain[start:end] for start, end in zip(*spans.T.tolist(), strict=True)]
    openings = _starts(_lengths(texts) + 1) + 1
    owners = np.searchsorted(openings, spans[:, 0], "right") - 1
    return sentences, spans - openings[owners, None], owners


def _unwrapped(text: str) -> str:
    """The text, no character moved, with hard wraps undone and breaks for a dateline and tags."""
    text = without_html_tags(text)
    plain, at = reflow(text), 0
    parts: list[str] = []
    if dateline := _DATELINE.match(plain):
        plain = _line_break(dateline) + plain[dateline.end() :]
    for tag in speaker_tags(text):
        parts += plain[at : tag.start], "\n".ljust(tag.end - tag.start)
        at = tag.end
    return "".join([*parts, plain[at:]])


def _line_break(found: re.Match[str]) -> str:
    return "\n".ljust(len(found[0]))


def _segments(text: str, language: str) -> list[str]:
    """What sentencex makes of each line. The pieces tile the text."""
    if language in _FALSE_ENDS:
        text = re.sub(_FALSE_ENDS[language], lambda found: found[0][:-1] + ",", text)
    text = _BEFORE_REFERENCE.sub(_stop_or_comma, text)
    ends = [0, *(stop.end() for stop in _RUN_ON.finditer(text)), len(text)]
    lines = (line for start, end in pairwise(ends) for line in StringIO(text[start:end]))
    return [piece for line in lines for piece in _segment(line, language)]


def _stop_or_comma(stop: re.Match[str]) -> str:
    shortened = stop[1] or _ABBREVIATION.search(stop.string, max(0, stop.start() - 7), stop.start())
    return "," if shortened else "."


def _segment(line: str, language: str) -> list[str]:
    pieces: list[str] = []
    at = 0
    while len(line) - at > _WINDOW:
        end = line.rfind(" ", at + _WINDOW // 2, at + _WINDOW) + 1 or at + _WINDOW
        found = sentencex.segment(language, line[at:end]) or [line[at:end]]
        # The last sentence may go on, so it starts the next window.
        at = end - (len(found.pop()) if len(found[-1]) < _WINDOW // 4 else 0)
        pieces += found
    return pieces + sentencex.segment(language, line[at:])


def _readable(pieces: list[str]) -> np.ndarray:
    """The spans of the pieces that hold a word, trimmed, and cut where they are too long."""
    trimmed = list(map(str.strip, pieces))
    sizes = _lengths(trimmed)
    starts = _starts(_lengths(pieces)) + _lengths(map(str.rstrip, pieces)) - sizes
    long = sizes * np.where(np.fromiter(map(str.isascii, trimmed), bool), 1, _DENSITY) > 2 * _PIECE
    whole = np.fromiter(map(bool, map(_WORD.search, trimmed)), bool) & ~long
    cut = [span for at in np.flatnonzero(long) for span in _shortened(trimmed[at], starts.item(at))]
    spans = np.vstack([np.column_stack([starts, starts + sizes])[whole], np.reshape(cut, (-1, 2))])
    return spans[np.argsort(spans[:, 0], kind="stable")].astype(np.int64)


def _lengths(items: Iterable[Sequence[object]]) -> np.ndarray:
    return np.fromiter(map(len, items), np.int64)


def _starts(lengths: np.ndarray) -> np.ndarray:
    return lengths.cumsum() - lengths


def _shortened(piece: str, offset: int) -> Iterator[tuple[int, int]]:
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
    if left <= longest and text[-1] in ".!?。！？" and (start or text[0].isupper()):
        return len(text)
    return text.rfind(" ", start + piece // 2, start + piece) + 1 or start + piece
