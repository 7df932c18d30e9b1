"""Which words the topics are learned from."""

import numpy as np
from scipy.sparse import csr_array

from summarizer.corpus.languages.stop_words import stop_words
from summarizer.corpus.languages.words import split_words
from summarizer.settings import Settings

_COMMONEST = 0.25
_RAREST = 3
_BLOCK = 1 << 21


def column_sums(counts: csr_array, cap: float = np.inf) -> np.ndarray:
    """Each word's total in float64, with no count above `cap`."""
    sums = np.zeros(counts.shape[1])
    for start in range(0, counts.nnz, _BLOCK):
        block = slice(start, start + _BLOCK)
        sums += np.bincount(counts.indices[block], counts.data[block].clip(max=cap), len(sums))
    return sums


def document_frequencies(counts: csr_array) -> np.ndarray:
    """The share of documents that hold each word, from fractional counts (Hazen, 3 and 4)."""
    return column_sums(counts, cap=1) / max(1, counts.shape[0])


def kept_columns(
    counts: csr_array, words: list[str], language: str, settings: Settings
) -> np.ndarray:
    """The columns that pass the stop list, commonest first, then alphabetically."""
    totals, frequencies = column_sums(counts), document_frequencies(counts)
    banned = {word for entry in settings.stop_words for word in split_words(entry)}
    listed = banned | (set() if settings.method == "paper" else stop_words(language))
    allowed = np.array([word not in listed for word in words], bool) & (totals > 0)
    keep = allowed & (totals >= _RAREST) & (frequencies <= _COMMONEST)
    for relaxed in (allowed, totals > 0):
        if keep.sum() < 10:
            keep = relaxed if relaxed.any() else keep
            if keep.any():
                break
    columns = np.array(sorted(np.flatnonzero(keep).tolist(), key=words.__getitem__), np.int32)
    return columns[np.argsort(-totals[columns], kind="stable")]
