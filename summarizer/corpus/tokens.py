"""Splitting a batch of texts into numbered words."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, compress, count

import numpy as np
from scipy.sparse import csr_array

from summarizer.corpus.languages.words import words_and_breaks
from summarizer.corpus.scanning import BREAK, expand, scan, tally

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

    odd = [runs[run] for run in unusual.tolist()]
    parts = [_split_short(run) if len(run) < 30 else _split(run) for run in odd]
    plain = np.ones(len(runs), bool)
    plain[unusual] = False
    words = list(compress(runs, plain.tolist()))
    places = defaultdict(count(len(words)).__next__, zip(words, count()))
    places[""] = BREAK
    pieces = np.fromiter(map(places.__getitem__, chain.from_iterable(parts)), np.int32)
    del places[""]

    # Each run stands for a stretch of `table`. One more, the last, stands for BREAK, which is -1.
    table = np.concatenate([np.arange(len(words)), pieces, [BREAK]]).astype(np.int32)
    sizes = np.ones(len(runs) + 1, np.int64)
    sizes[unusual] = [len(part) for part in parts]
    starts = np.append(np.cumsum(plain) - 1, len(table) - 1)
    starts[unusual] = len(words) + np.cumsum(sizes[unusual]) - sizes[unusual]
    return Tokens(list(places), *expand(ids, offsets, table, starts, sizes))


def _split(run: str) -> list[str]:
    return words_and_breaks(run) or [""]


_split_short = lru_cache(1 << 18)(_split)
