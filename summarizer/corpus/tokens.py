"""Splitting a batch of texts into numbered words."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from scipy.sparse import csr_array

from summarizer.corpus.languages.words import split_words
from summarizer.corpus.scanning import BREAK, scan, tally

__all__ = ["BREAK", "Tokens", "tokenize", "tokenize_bytes"]


@dataclass(frozen=True)
class Tokens:
    """Text i is `ids[offsets[i] : offsets[i + 1]]`: places in `words`, or BREAK at punctuation."""

    words: list[str]
    ids: np.ndarray
    offsets: np.ndarray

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
    runs, unusual, ids, offsets = scan(texts)
    if not len(unusual):
        return Tokens(runs, ids, offsets)

    parts = [_split(runs[run]) for run in unusual.tolist()]
    plain = np.ones(len(runs), bool)
    plain[unusual] = False
    words = [run for run, keep in zip(runs, plain.tolist(), strict=True) if keep]
    places = dict(zip(words, range(len(words)), strict=True)) | {"": BREAK}
    pieces = [places.setdefault(word, len(places) - 1) for part in parts for word in part]
    del places[""]

    # Each run stands for a stretch of `table`. The extra, last run is BREAK, which is index -1.
    table = np.array([*range(len(words)), *pieces, BREAK], np.int32)
    sizes = np.ones(len(runs) + 1, np.int32)
    sizes[unusual] = [len(part) for part in parts]
    starts = np.append(np.cumsum(plain) - 1, len(table) - 1).astype(np.int32)
    starts[unusual] = len(words) + np.cumsum(sizes[unusual]) - sizes[unusual]
    lengths = sizes[ids]
    ends = np.concatenate([[0], np.cumsum(lengths)])
    at = np.repeat(starts[ids] - ends[:-1], lengths) + np.arange(ends[-1])
    return Tokens(list(places), table[at], ends[offsets])


def _split(run: str) -> tuple[str, ...]:
    return _split_short(run) if len(run) < 30 else tuple(split_words(run)) or ("",)


@lru_cache(1 << 18)
def _split_short(run: str) -> tuple[str, ...]:
    return tuple(split_words(run)) or ("",)
