"""Cutting a few documents into enough pieces to learn topics from."""

import re
from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array

from summarizer.corpus.corpus import Corpus
from summarizer.corpus.loops import silence_loops
from summarizer.corpus.tags import without_tags
from summarizer.corpus.tokens import tokenize

_ENOUGH_DOCUMENTS = 20
_WANTED_PASSAGES = 100
_SHORTEST, _LONGEST = 70, 200  # words
_EDGES = [re.compile(edge) for edge in (r"[.?!]\s+|[。？！]", r"\n", r"\s")]


def cut_passages(corpus: Corpus, topics: int | None) -> np.ndarray | None:
    """(passages, 3) of document, start and end; None if the documents are enough as they are."""
    size = passage_size(corpus, topics)
    return None if size is None else passages_of(corpus, size)


def passage_size(corpus: Corpus, topics: int | None) -> float | None:
    """In words; None if the documents are enough as they are."""
    filled = np.flatnonzero(corpus.lengths)
    distinct: set[int] = set()
    for row in filled:
        distinct.add(hash(corpus.texts[row]))
        if len(distinct) >= max(_ENOUGH_DOCUMENTS, 2 * (topics or 0)):
            return None
    distinct_words = corpus.word_count * len(distinct) / len(filled)
    size = distinct_words / max(_WANTED_PASSAGES, 4 * (topics or 0))
    return min(max(size, _SHORTEST), _LONGEST)


def passages_of(corpus: Corpus, size: float) -> np.ndarray | None:
    """Passages of about `size` words; None if no document is long enough to be cut."""
    if not corpus.texts.offsets[-1]:  # a matrix of counts
        return None
    filled = np.flatnonzero(corpus.lengths)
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
    texts = {row: without_tags(corpus.texts[row]) for row in set(passages[:, 0].tolist())}
    return [texts[row][start:end] for row, start, end in passages.tolist()]


def passage_counts(corpus: Corpus, passages: np.ndarray) -> csr_array:
    """(passages, corpus words). A document's expected counts are shared among its passages."""
    tokens = tokenize(passage_texts(corpus, passages))
    document_edges = np.flatnonzero(np.diff(passages[:, 0], prepend=-1, append=-1))
    edges = tokens.offsets[document_edges]
    written = replace(tokens, offsets=edges).counts_of(corpus.columns)
    silence_loops(tokens.ids, edges, tokens.words, whole_texts=False)
    counts = tokens.counts_of(corpus.columns)
    cells = np.repeat(passages[:, 0], np.diff(counts.indptr)), counts.indices
    if counts.nnz:
        places = np.searchsorted(passages[document_edges[:-1], 0], cells[0])
        counts.data *= _at(corpus.counts, cells) / _at(written, (places, counts.indices))
    counts.eliminate_zeros()
    return counts


def _at(counts: csr_array, cells: tuple[np.ndarray, np.ndarray]) -> np.ndarray:
    """Look-ups in sorted rows are binary searches."""
    return np.ravel(counts.sorted_indices()[cells])


def row_counts(
    corpus: Corpus, passages: np.ndarray | None, words: list[str] | None = None
) -> csr_array:
    """The counts of a model's rows: of all the corpus's words, or of just these."""
    if passages is not None:
        corpus = replace(corpus, counts=passage_counts(corpus, passages))
    return corpus.counts if words is None else corpus.counts_of(words)
