"""Where a text's sentences begin and end."""

import re

import sentencex

from summarizer.corpus.speakers import without_speakers
from summarizer.corpus.wrapping import reflow

Span = tuple[int, int]

_LINE = re.compile(r"\S(?:[^\n\r\f]*\S)?")
_WORD = re.compile(r"[^\W_]")


def sentence_spans(text: str, language: str) -> list[Span]:
    """Each sentence's start and end in `text`, without speaker tags. Each holds a word."""
    plain = reflow(without_speakers(text))
    spans = []
    for line in _LINE.finditer(plain):
        start = line.start()
        for piece in sentencex.segment(language, line[0]):
            piece = piece.strip()
            start = plain.find(piece, start)
            if _WORD.search(piece):
                spans.append((start, start + len(piece)))
            start += len(piece)
    return spans
