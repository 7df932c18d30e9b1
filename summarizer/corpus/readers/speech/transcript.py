"""From timed pieces to a document: turns, rejoined sentences, cues and fractional counts."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from datetime import timedelta
from itertools import pairwise

import numpy as np

from summarizer.corpus.documents import Cues, Document, Skipped
from summarizer.corpus.languages.words import word_spans
from summarizer.corpus.loops import silence_loops
from summarizer.corpus.readers.speech.pieces import CLOSING_PUNCTUATION, UNSPACED, Piece
from summarizer.corpus.readers.speech.sounds import leave_out_sounds
from summarizer.corpus.scanning import BREAK

# In seconds. Without punctuation a pause ends a line, and a breath ends one that is long enough.
PAUSE = 1.0
BREATH = 0.25
LONG_LINE = 120
# More characters than fit in a subtitle: such a cue is a whole utterance.
LONG_CUE = 90
# Someone who goes on this soon was only talked over, and keeps the line.
TALKED_OVER = 0.5

_SENTENCE_END = re.compile(r"[.!?…؟।][\"'”’)]*(?:\s|$)|[。！？]")
_CHARACTERS_PER_SENTENCE_END = 400  # with fewer stops, a transcript counts as unpunctuated
_SECONDS_PER_CHARACTER = 0.08  # a usual pace of speech
_CUED = ("speaker", "start", "confidence")  # in the order of the columns of Cues
_TOKEN = re.compile(rf"([^\W{UNSPACED}]+|\w)(\W*)")
_BOTH_UNSPACED = re.compile(f"[{UNSPACED}]{{2}}")


def transcript(name: str, id: str, pieces: list[Piece]) -> Iterator[Document | Skipped]:
    """The document of one recording, then anything worth knowing about it."""
    sounds = leave_out_sounds(name, pieces)
    for piece, after in pairwise(pieces):
        after.starts_line |= piece.starts_line and not piece.text
    lines = _lines([piece for piece in pieces if piece.text])
    in_order = [piece for line in lines for piece in line]
    notes = _collapse_loops(in_order) + _drop_false_confidences(in_order)
    text, cues = lay_out(lines)
    yield Document(id, text, cues=cues, expected_counts=_expected_counts(text, cues))
    yield from sounds
    yield from (Skipped(name, note) for note in notes)


def lay_out(lines: list[list[Piece]]) -> tuple[str, Cues]:
    """The text of the lines, and where each piece stands in it."""
    parts: list[str] = []
    kept, offsets, length = [], [], 0
    for line in lines:
        for place, piece in enumerate(piece for piece in line if piece.text):
            gap = "" if not parts else _gap(parts[-1], piece) if place else "\n"
            kept.append(piece)
            offsets.append(length + len(gap))
            parts.append(gap + piece.text)
            length += len(parts[-1])
    columns: list[list] = [[getattr(piece, name) for piece in kept] for name in _CUED]
    filled = (column if column.count(None) < len(column) else [] for column in columns)
    return "".join(parts), Cues(offsets, *filled)


def _gap(before: str, piece: Piece) -> str:
    if piece.spaced is None:
        return "" if before[-1] in "¿¡" or _BOTH_UNSPACED.match(before[-1] + piece.text[0]) else " "
    return " " if piece.spaced else ""


def _lines(pieces: list[Piece]) -> list[list[Piece]]:
    whole = " ".join(piece.text for piece in pieces)
    punctuated = len(_SENTENCE_END.findall(whole)) * _CHARACTERS_PER_SENTENCE_END >= len(whole)
    lines: list[list[Piece]] = []
    latest: dict[str | None, list[Piece]] = {}
    for piece in pieces:
        line = latest.get(piece.speaker)
        if line and CLOSING_PUNCTUATION.fullmatch(piece.text):
            line[-1].text += piece.text
        elif line and _continues(line, piece, line is not lines[-1], punctuated):
            line.append(piece)
        else:
            latest[piece.speaker] = [piece]
            lines.append(latest[piece.speaker])
    return lines


def _continues(line: list[Piece], piece: Piece, interrupted: bool, punctuated: bool) -> bool:
    last = line[-1]
    if piece.starts_line:
        return False
    if piece.start is None or last.start is None or (interrupted and last.end is None):
        return not interrupted
    # Where only starts are given, the words are taken to have been said at a usual pace.
    guessed_end = last.start + BREATH + len(last.text) * _SECONDS_PER_CHARACTER
    pause = piece.start - (guessed_end if last.end is None else last.end)
    if interrupted and (
        abs(pause) >= TALKED_OVER or piece.speaker is None or _SENTENCE_END.search(last.text[-2:])
    ):
        return False
    if punctuated or piece.spaced is False:
        return True
    if len(last.text) >= LONG_CUE or pause >= PAUSE:
        return False
    return pause < BREATH or sum(len(each.text) + 1 for each in line) < LONG_LINE


def _collapse_loops(pieces: list[Piece]) -> list[str]:
    """Cut each loop out of the pieces' texts, but for its first round. Returns a note on each."""
    numbers: dict[str, int] = {}
    words = [word.lower() for word, _ in _TOKEN.findall(" ".join(each.text for each in pieces))]
    words.append("")  # so that even a recording that is all one loop has a word besides
    ids = np.array([numbers.setdefault(word, len(numbers)) for word in words], np.int32)
    loops = sorted(silence_loops(ids, np.array([0, len(ids)], np.int64)).tolist())
    whens: list[str] = []  # for each word
    for piece in pieces if loops else ():
        opening, *parts = _TOKEN.split(piece.text)
        written = [word + after for word, after in zip(parts[::3], parts[1::3], strict=True)]
        kept = [token for at, token in enumerate(written, len(whens)) if ids[at] != BREAK]
        if len(kept) < len(written):
            piece.text = (opening + "".join(kept)).strip() if kept else ""
        when = "" if piece.start is None else f" from {timedelta(seconds=int(piece.start))}"
        whens += [when] * len(written)
    return [
        f'"{" ".join(words[start:end][:12])}" is repeated {rounds} times{whens[start]}, '
        "as by a stuck recognizer; it counts once"
        for start, end, rounds in loops
    ]


def _drop_false_confidences(pieces: list[Piece]) -> list[str]:
    """Some tools put log scores, or a placeholder 0, where the confidence belongs."""
    given = [piece.confidence for piece in pieces if piece.confidence is not None]
    if not given or (min(given) >= 0 and 0 < max(given) < 1.01):
        return []
    for piece in pieces:
        piece.confidence = None
    return [
        f"its confidences run from {min(given):g} to {max(given):g} and are no probabilities; "
        "each word counts once"
    ]


def _expected_counts(text: str, cues: Cues) -> dict[str, float] | None:
    """Each word counts as its confidence: the mean, if the recognizer wrote it in parts."""
    if not cues.confidences:
        return None
    weights = [1.0 if value is None else min(value, 1.0) for value in cues.confidences]
    counts: dict[str, float] = {}
    for word, start, end in word_spans(text):
        parts = weights[bisect_right(cues.offsets, start) - 1 : bisect_left(cues.offsets, end)]
        counts[word] = counts.get(word, 0.0) + sum(parts) / len(parts)
    return counts
