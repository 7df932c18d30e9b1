"""Which documents hold a term. There is no index to build or save.

The word counts say which documents may, a kernel settles a phrase where ASCII is enough to tell,
and the term's pattern does the rest.
"""

import re
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array

from summarizer.corpus.corpus import Corpus
from summarizer.corpus.texts import Texts
from summarizer.explore.terms import UNSPACED_RUN, Term, any_spelling, likeness
from summarizer.kernels.compiling import kernel
from summarizer.kernels.threads import in_parallel, thread_count
from summarizer.memo import remembered

UNCOUNTED = 2.0**-10
"""Stands for a count where a word may be in text that was set aside."""
_MOST_NARROWING = 6  # words of a term that are looked up: each takes a pass over the counts
_NO, _MAYBE, _YES = 0, 1, 2
_GAP, _OTHER = 0, 255
_FOLDED = np.array(
    [ord(c.lower()) if c.isalnum() else _GAP for c in map(chr, range(128))] + [_OTHER] * 128,
    np.uint8,
)
_BLOCK = 1 << 20
_FEWEST_ROWS = 2000


def holding(corpus: Corpus, term: Term, rows: np.ndarray, threads: int | None) -> np.ndarray:
    """Of rows that have the term's words, those that have the term, in the same order."""
    verdicts = np.where(frequencies(corpus, term)[1], _MAYBE, _YES).astype(np.uint8)
    unsure, letters = rows[verdicts[rows] == _MAYBE], "".join(term.words)
    # The kernel is three times as quick as the pattern, but reads all of the text: it pays only
    # when many documents are in doubt.
    if (
        len(unsure) >= max(_FEWEST_ROWS, len(corpus) // 25)
        and letters.isascii()
        and letters.isalnum()
        and term.is_plain
        and len(term.words[-1]) > 1  # only the pattern tells C from C++
    ):
        _settle(corpus.texts, term, np.sort(unsure), verdicts, threads)
    for row in rows[verdicts[rows] == _MAYBE].tolist():
        verdicts[row] = _YES if term.finder.search(corpus.texts[row]) else _NO
    return rows[verdicts[rows] == _YES]


@remembered()
def frequencies(corpus: Corpus, term: Term) -> tuple[np.ndarray, np.ndarray]:
    """`term_counts` of the documents."""
    return term_counts(corpus, corpus.counts, slice(None), term)


def term_counts(
    corpus: Corpus, counts: csr_array, owners: np.ndarray | slice, term: Term
) -> tuple[np.ndarray, np.ndarray]:
    """At most how often each row holds the term, and whether only reading it can tell.

    `owners` are the rows' documents.
    """
    most = np.full(counts.shape[0], np.inf, np.float32)
    unsure = np.full(counts.shape[0], len(term.words) > 1 or not term.is_plain)
    # The counts may have a word with signs whole or in parts, so it is sought by its parts.
    parts = [
        (place, part)
        for place, word in enumerate(term.words)
        for part in re.findall("[^.+#&]+", word.lower())
    ]
    for place, word in sorted(parts, key=lambda each: -len(each[1]))[:_MOST_NARROWING]:
        letters = [any_spelling(letter) for letter in word]
        if UNSPACED_RUN.match(word):
            inside = counts @ _matching(corpus, "".join(letters))
            found = np.where(inside > 0, inside, 0.5 * _may_cross_words(corpus, counts, letters))
            unsure |= inside == 0
        else:
            end = "" if term.is_open(place) else r"(?=[-'.+#&\n])"
            found = counts @ _matching(corpus, r"[-.&\n]" + "".join(letters) + end, len(word))
            unsure |= len(word) == 1 and term.closed
        most = np.minimum(most, np.maximum(found, _uncounted(corpus, word)[owners]))
    return most, unsure | (most == UNCOUNTED)


@remembered()
def _uncounted(corpus: Corpus, word: str) -> np.ndarray:
    """For each document, UNCOUNTED if the word may be in a non-answer, a repeat or an aside."""
    finder = Term((word,), closed=False).finder
    may_hold = (corpus.lengths == 0) | bool(finder.search("\n".join(corpus.repeats)))
    asides, ends = _asides(corpus)
    may_hold[ends.searchsorted([found.start() for found in finder.finditer(asides)], "right")] = 1
    return may_hold * np.float32(UNCOUNTED)


@remembered()
def _asides(corpus: Corpus) -> tuple[str, np.ndarray]:
    """All of them, and where each document's end."""
    asides = corpus.aside_texts or Texts.of([])
    return b"".join(asides.blocks()).decode(), asides.lengths.cumsum()


def _may_cross_words(corpus: Corpus, counts: csr_array, letters: list[str]) -> np.ndarray:
    possible = np.full(counts.shape[0], len(letters) > 1)
    for first, second in pairwise(letters[: _MOST_NARROWING + 1]):
        patterns = first + "(?=\n)", "\n" + second, first + second
        ends, starts, inside = (counts @ _matching(corpus, each) > 0 for each in patterns)
        possible &= inside | (ends & starts)
    return possible


def _matching(corpus: Corpus, wanted: str, typed: int | None = None) -> np.ndarray:
    """How well each of the corpus's words matches."""
    listing, starts = _vocabulary(corpus)
    places = [found.start() for found in re.finditer(wanted, listing)]
    columns = np.searchsorted(starts, places, "right") - 1
    weights = np.zeros(len(corpus.words), np.float32)
    weights[columns] = likeness(typed, starts[columns + 1] - starts[columns] - 1) if typed else 1
    return weights


@remembered()
def _vocabulary(corpus: Corpus) -> tuple[str, np.ndarray]:
    """The words on a line each, and where the line break before each one is."""
    sizes = np.fromiter(map(len, corpus.words), np.int64, len(corpus.words))
    return "\n".join(["", *corpus.words, ""]), np.concatenate([[0], np.cumsum(sizes + 1)])


def _settle(
    texts: Texts, term: Term, rows: np.ndarray, verdicts: np.ndarray, threads: int | None
) -> None:
    phrase = _FOLDED[list(" ".join(term.words).encode())]
    offsets = texts.offsets - texts.offsets[0]
    starts, ends = offsets[rows], offsets[rows + 1]

    def read(numbered: tuple[int, bytes]) -> tuple[np.ndarray, np.ndarray]:
        at, data = numbered[0] * _BLOCK, np.frombuffer(numbered[1], np.uint8)
        whole = slice(np.searchsorted(starts, at), np.searchsorted(ends, at + len(data), "right"))
        return rows[whole], _scan(data, starts[whole] - at, ends[whole] - at, phrase, term.closed)

    for settled, found in in_parallel(read, enumerate(texts.blocks(_BLOCK)), thread_count(threads)):
        verdicts[settled] = found


@kernel
def _scan(
    data: np.ndarray, starts: np.ndarray, ends: np.ndarray, phrase: np.ndarray, closed: bool
) -> np.ndarray:
    verdicts = np.zeros(len(starts), np.uint8)
    first = phrase[0]
    for document in range(len(starts)):
        text = data[starts[document] : ends[document]]
        verdict, before, run = _NO, _GAP, 0
        for at in range(len(text)):
            byte = _FOLDED[text[at]]
            if (byte == first) & (before == _GAP):
                verdict = max(verdict, _follows(text, at, phrase, 0, closed))
                if verdict == _YES:
                    break
            elif byte == _OTHER:
                # These bytes may be the phrase's first letters, at two bytes or more a letter.
                run = run + 1 if before == _OTHER else 1
                if verdict == _NO and (at + 1 == len(text) or text[at + 1] < 128):
                    for spent in range(min(run // 2, len(phrase)) + 1):
                        if (
                            _follows(text, at + 1, phrase, spent, closed & (spent < len(phrase)))
                            != _NO
                        ):
                            verdict = _MAYBE
            before = byte
        verdicts[document] = verdict
    return verdicts


@kernel
def _follows(text: np.ndarray, at: int, phrase: np.ndarray, spent: int, closed: bool) -> int:
    """Whether the phrase goes on from `spent` at this place."""
    for place in range(spent, len(phrase)):
        if at == len(text):
            return _NO
        if _FOLDED[text[at]] != phrase[place]:
            return _MAYBE if text[at] >= 128 else _NO
        at += 1
        while phrase[place] == _GAP and at < len(text) and _FOLDED[text[at]] == _GAP:
            at += 1
    if not closed or at == len(text) or _FOLDED[text[at]] == _GAP:
        return _YES
    return _MAYBE if text[at] >= 128 else _NO
