"""Splitting a batch of texts into numbered words."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from scipy.sparse import csr_array

from summarizer.corpus.languages import segmenting
from summarizer.corpus.languages.words import COMMON_HAN, is_plain_chinese, words_and_breaks
from summarizer.corpus.scanning import BREAK, expand, number_words, scan
from summarizer.kernels.matrices import tally

__all__ = ["BREAK", "Tokens", "tokenize", "tokenize_bytes"]


@dataclass(frozen=True)
class Tokens:
    """Text i is `ids[offsets[i] : offsets[i + 1]]`: places in `words`, or BREAK at punctuation."""

    words: list[str]
    ids: np.ndarray
    offsets: np.ndarray

    @staticmethod
    def joined(parts: Sequence["Tokens"]) -> "Tokens":
        """The texts of all the parts, with their words numbered together."""
        places: dict[str, int] = {}
        ids, sizes = [], [np.zeros(1, np.int64)]
        for part in parts:
            renumbered = [places.setdefault(word, len(places)) for word in part.words]
            ids.append(np.array([*renumbered, BREAK], np.int32)[part.ids])
            sizes.append(np.diff(part.offsets))
        return Tokens(list(places), np.concatenate(ids), np.concatenate(sizes).cumsum())

    def counts(self, columns: np.ndarray | None = None, width: int | None = None) -> csr_array:
        """(texts, words) counts, or with `columns`, each word in its column (-1 drops it)."""
        if columns is None:
            columns = np.arange(len(self.words), dtype=np.int32)
        return tally(self.ids, self.offsets, columns, len(columns) if width is None else width)

    def counts_of(self, columns: dict[str, int]) -> csr_array:
        """Counts of just these words, in these columns."""
        places = np.array([columns.get(word, -1) for word in self.words], np.int32)
        return self.counts(places, len(columns))


def tokenize(texts: Sequence[str]) -> Tokens:
    return tokenize_bytes([text.encode(errors="replace") for text in texts])


def tokenize_bytes(texts: list[bytes]) -> Tokens:
    """A kernel finds the runs of word bytes; only distinct, unusual runs are split in Python."""
    spellings, unusual, ids, offsets = scan(texts)
    if not len(unusual):
        return Tokens(spellings.decode().split("\n")[:-1], ids, offsets)
    # Each run is rewritten as its words and scanned again, which numbers them.
    runs = [*spellings.split(b"\n")[:-1], b"\0"]  # the last stands for BREAK
    chinese = []
    for place in unusual.tolist():
        run = runs[place]
        if not run.isascii() and is_plain_chinese(run.decode()):
            chinese.append(place)
        else:
            runs[place] = _rewritten_short(run) if len(run) < 60 else _rewritten(run)
    if chinese:
        together = _rewritten_chinese(b"\n".join(runs[place] for place in chinese).decode())
        for place, run in zip(chinese, together.encode().split(b"\n"), strict=True):
            runs[place] = run
    words, pieces, edges = number_words(runs)
    return Tokens(words.decode().split(" ")[:-1], *expand(ids, offsets, pieces, edges))


def _rewritten(run: bytes) -> bytes:
    return " ".join([word or "\0" for word in words_and_breaks(run.decode())] or ["\0"]).encode()


_rewritten_short = lru_cache(1 << 18)(_rewritten)


def _rewritten_chinese(lines: str) -> str:
    """As `_rewritten` for each line. Its runs seldom repeat, so all are segmented in one call."""
    parts = COMMON_HAN.split(lines)
    parts[1::2] = " ".join(segmenting.chinese("\n".join(parts[1::2]))).split("\n")
    between = {
        part: b"\n".join(each and _rewritten(each) for each in part.encode().split(b"\n")).decode()
        for part in set(parts[::2])
    }
    parts[::2] = map(between.__getitem__, parts[::2])
    return " ".join(parts)
