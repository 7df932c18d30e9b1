"""The places where a subject could change: ends of sentences, found quickly and ranked.

`sentences.py` is more exact, and ten times as slow. Here a doubtful end only gets low odds.
"""

import string
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array

from summarizer.corpus.asides import counted_texts
from summarizer.corpus.corpus import Corpus
from summarizer.corpus.passages import count_parts
from summarizer.corpus.tags import without_tags
from summarizer.kernels.compiling import kernel
from summarizer.kernels.matrices import run_edges

# Kinds of character, in an order that the kernels compare by.
_OTHER, _CAPITAL, _SMALL, _LETTER, _STOP, _WIDE_STOP, _CLOSER, _BLANK, _NEWLINE, _SPACE = range(10)
_KINDS = np.zeros(1 << 16, np.uint8)
_KINDS[0xC0:0x2000] = _KINDS[0x3040:0xD7A4] = _LETTER
for _kind, _characters in {
    _CAPITAL: string.ascii_uppercase, _SMALL: string.ascii_lowercase, _LETTER: "0123456789_",
    _STOP: ".?!", _WIDE_STOP: "。？！؟।", _CLOSER: "\"'”’)」",
    _BLANK: " ", _NEWLINE: "\n", _SPACE: "\t\r\f\v\xa0\u3000",
}.items():  # fmt: skip
    _KINDS[list(map(ord, _characters))] = _kind
_DOT, _M, _S = b".Ms"
_LONGEST, _PIECE = 1000, 180  # characters: a longer sentence is cut into pieces of this size
_BATCH_BYTES = 1 << 21
# The odds of a change of subject, against those between two sentences of a paragraph.
_UNFINISHED = 0.1  # after no full stop
_NEW_LINE = 4.0
_ASKS = 3.0  # times that, if the new line holds a question: it opens a subject
_ANSWERS = 0.1  # after a question, which stays with its answer


@dataclass(frozen=True, eq=False)
class Sentences:
    """Each document's sentences cover all of it, with no gaps."""

    spans: np.ndarray
    """(sentences, 3): document, start and end."""
    counts: csr_array
    """(sentences, corpus words)"""
    odds: np.ndarray
    """The odds that the subject changes before each; 1 on average in a document."""


def batches(corpus: Corpus, rows: np.ndarray) -> list[np.ndarray]:
    sizes = np.diff(corpus.texts.offsets)[rows]
    return np.split(rows, run_edges(sizes.cumsum() // _BATCH_BYTES)[1:-1]) if len(rows) else []


def cut_sentences(corpus: Corpus, rows: np.ndarray) -> Sentences:
    # The cuts are in all that is said: a prompt that is set aside still marks a change of subject.
    said = [without_tags(corpus.texts[row]) for row in rows.tolist()]
    counted = "".join(map(corpus.blanked, rows.tolist(), counted_texts(said, corpus.repeats)))
    codes = np.frombuffer("".join([*said, "."]).encode("utf-32-le", "replace"), np.uint32)
    edges, kinds = np.cumsum([0, *map(len, said)]), _KINDS.take(codes, mode="clip")
    found = np.empty((len(codes) + len(rows), 4), np.int64)
    owners, starts, ends, lasts = found[: _find_sentences(codes, kinds, edges, found)].T

    is_first = np.diff(owners, prepend=-1) != 0

    def previous(flags: np.ndarray, at_start: bool) -> np.ndarray:
        """The flag of the sentence before each, never taken from another document."""
        return np.where(is_first, at_start, np.roll(flags, 1))

    asks = np.isin(codes[lasts], [*map(ord, "?？؟")])
    opens_line = previous(kinds[ends - 1] == _NEWLINE, True)
    # A speaker's tag is blanks by now. Without one, a line break may be a hard wrap.
    is_sure = previous(np.isin(kinds[lasts], [_STOP, _WIDE_STOP]), True) | (kinds[starts] == _BLANK)
    lines = opens_line.cumsum()
    line_asks = np.bincount(lines, asks)[lines] > 0
    odds = np.where(opens_line, np.where(line_asks, _NEW_LINE * _ASKS, _NEW_LINE), 1.0)
    odds = np.where(is_sure, odds, _UNFINISHED) * np.where(previous(asks, False), _ANSWERS, 1)
    odds /= (np.bincount(owners, odds) / np.bincount(owners))[owners]

    texts = [counted[start:end].encode() for start, end in pairwise([0, *ends.tolist()])]
    spans = np.column_stack([rows[owners], starts - edges[owners], ends - edges[owners]])
    return Sentences(spans, count_parts(corpus, rows[owners], texts), odds.astype(np.float32))


@kernel
def _find_sentences(
    codes: np.ndarray, kinds: np.ndarray, edges: np.ndarray, found: np.ndarray
) -> int:
    """Fill `found` with each one's text, start and end, and the place of its last word or mark."""
    count, is_long = 0, False
    for text in range(len(edges) - 1):
        start = end = edges[text]
        stop = edges[text + 1]
        while stop > start and kinds[stop - 1] >= _BLANK:
            stop -= 1
        before = count
        while start < edges[text + 1] or count == before:  # Even an empty text has one.
            if start == end:
                end = _next_end(codes, kinds, edges[text], start, stop)
                end = end if end < stop else edges[text + 1]
                is_long = end - start > _LONGEST
            cut = end
            if is_long and end - start > _PIECE * 3 // 2:
                cut = start + _PIECE
                for at in range(start + _PIECE // 2, start + _PIECE):
                    cut = at + 1 if kinds[at] == _BLANK else cut
            last = cut - 1
            while last > start and kinds[last] >= _CLOSER:
                last -= 1
            found[count, 0], found[count, 1] = text, start
            found[count, 2], found[count, 3] = cut, last
            start, count = cut, count + 1
    return count


@kernel
def _next_end(codes: np.ndarray, kinds: np.ndarray, first: int, start: int, stop: int) -> int:
    """Where the sentence from `start` ends, with the spaces or blank lines after it."""
    for at in range(start, stop):
        kind = kinds[at]
        if kind != _STOP and kind != _WIDE_STOP and kind != _NEWLINE:
            continue
        word = at
        while word > max(first, at - 4) and _CAPITAL <= kinds[word - 1] <= _LETTER:
            word -= 1
        is_short = at - word == 1 or (at - word == 2 and kinds[at - 1] == _SMALL)
        is_mrs = at - word == 3 and codes[word] == _M and codes[at - 1] == _S
        if codes[at] == _DOT and kinds[word] == _CAPITAL and (is_short or is_mrs):
            continue  # an initial or a title: J., Dr., Mrs.
        end = at + 1
        while end < stop and kind != _NEWLINE and (kinds[end] == _CLOSER or kinds[end] == kind):
            end += 1
        after, has_line = end, kind == _NEWLINE
        while after < stop and kinds[after] >= _BLANK:
            after += 1
            if kinds[after - 1] == _NEWLINE:
                end, has_line = after, True
        if has_line or kind == _WIDE_STOP:
            return end
        if kinds[end] == _BLANK and kinds[after] != _SMALL:
            return after
    return stop
