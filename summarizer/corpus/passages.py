"""Cutting a few documents into enough pieces to learn topics from."""

import re

import numpy as np
from scipy.sparse import csr_array

from summarizer.corpus.corpus import Corpus
from summarizer.corpus.speakers import without_speakers
from summarizer.corpus.tokens import tokenize

_ENOUGH_DOCUMENTS = 20
_WANTED_PASSAGES = 100
_SHORTEST, _LONGEST = 70, 200  # words
_EDGES = [re.compile(edge) for edge in (r"[.?!]\s+|[。？！]", r"\n", r"\s")]


def cut_passages(corpus: Corpus, topics: int | None) -> np.ndarray | None:
    """(passages, 3) of document, start and end; None if the documents are enough as they are."""
    filled = np.flatnonzero(corpus.lengths)
    distinct: set[int] = set()
    for row in filled:
        distinct.add(hash(corpus.texts[row]))
        if len(distinct) >= max(_ENOUGH_DOCUMENTS, 2 * (topics or 0)):
            return None
    distinct_words = corpus.word_count * len(distinct) / len(filled)
    size = np.clip(distinct_words / max(_WANTED_PASSAGES, 4 * (topics or 0)), _SHORTEST, _LONGEST)
    passages = [
        (row, start, end)
        for row in filled
        for start, end in _cut(corpus.texts[row], round(corpus.lengths[row] / size))
    ]
    return np.array(passages, np.int64) if len(passages) > len(filled) else None


def _cut(text: str, pieces: int) -> list[tuple[int, int]]:
    """Even pieces, each ending at the end of a sentence if there is one near."""
    ends = [0]
    for piece in range(1, pieces):
        aim, reach = len(text) * piece // pieces, len(text) // pieces // 2
        found = filter(None, (edge.search(text, aim, aim + reach) for edge in _EDGES))
        ends.append(next((edge.end() for edge in found), aim))
    return list(zip(ends, [*ends[1:], len(text)], strict=True))


def passage_texts(corpus: Corpus, passages: np.ndarray) -> list[str]:
    texts = {row: without_speakers(corpus.texts[row]) for row in set(passages[:, 0].tolist())}
    return [texts[row][start:end] for row, start, end in passages.tolist()]


def passage_counts(corpus: Corpus, passages: np.ndarray) -> csr_array:
    """(passages, corpus words). A document's expected counts are shared among its passages."""
    counts = tokenize(passage_texts(corpus, passages)).counts_of(corpus.columns)
    rows = passages[:, 0]
    for row in np.unique(rows):
        first, last = counts.indptr[np.searchsorted(rows, [row, row + 1])]
        columns = counts.indices[first:last]
        written = np.bincount(columns, counts.data[first:last])
        counts.data[first:last] *= corpus.counts[[row]].toarray()[0, columns] / written[columns]
    counts.eliminate_zeros()
    return counts


def row_counts(corpus: Corpus, passages: np.ndarray | None) -> csr_array:
    """The counts that topics are learned from, before stop-listing."""
    return corpus.counts if passages is None else passage_counts(corpus, passages)
