"""Cutting a stuck decoder's loops out of timed words and cues."""

import re

import numpy as np

from summarizer.corpus.loops import silence_loops
from summarizer.corpus.readers.speech.pieces import UNSPACED, Piece, clock
from summarizer.corpus.scanning import BREAK

_TOKEN = re.compile(rf"([^\W{UNSPACED}]+|\w)(\W*)")


def collapse_loops(pieces: list[Piece]) -> list[str]:
    """Cut each loop out of the pieces' texts, but for its first round. Returns a note on each."""
    numbers: dict[str, int] = {}
    tokens = _TOKEN.findall(" ".join(piece.text for piece in pieces))
    ids = np.array([numbers.setdefault(word.lower(), len(numbers)) for word, _ in tokens], np.int32)
    loops = silence_loops(ids, np.array([0, len(ids)], np.int64), list(numbers))
    if not loops:
        return []
    starts: list[float | None] = []
    for piece in pieces:
        opening, *parts = _TOKEN.split(piece.text)
        written = [word + after for word, after in zip(parts[::3], parts[1::3], strict=True)]
        kept = [token for at, token in enumerate(written, len(starts)) if ids[at] != BREAK]
        if len(kept) < len(written):
            piece.text = (opening + "".join(kept)).strip() if kept else ""
        starts += [piece.start] * len(written)
    return [
        loop.note("" if (start := starts[loop.start]) is None else f" from {clock(start)}")
        for loop in loops
    ]
