"""Stretches of documents, and their counts. A span is a document's row, a start and an end."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array, vstack

from summarizer.corpus.asides import counted_texts
from summarizer.corpus.corpus import Corpus
from summarizer.corpus.loops import silence_loops
from summarizer.corpus.tags import without_tags
from summarizer.corpus.tokens import tokenize_bytes
from summarizer.kernels.matrices import run_edges, values_at
from summarizer.kernels.storage import run_shards, stacked


def whole_spans(corpus: Corpus, rows: np.ndarray) -> np.ndarray:
    return np.column_stack([rows, np.zeros_like(rows), corpus.texts.lengths[rows]])


def positions(documents: np.ndarray, offsets: np.ndarray | int) -> np.ndarray:
    """Each document's row and an offset in it as one number, which sorts in reading order."""
    return (documents << 32) + offsets


def cut(places: np.ndarray, edges: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Spans, with any further columns, cut at `edges`: documents and offsets, in order.

    Also gives the number of edges up to the start of each part.
    """
    keys, owners = positions(edges[:, 0], edges[:, 1]), positions(places[:, 0], 0)
    first = keys.searchsorted(owners + places[:, 1], "right")
    sizes = np.maximum(keys.searchsorted(owners + places[:, 2]) - first + 1, 1)
    passed = np.repeat(first - sizes.cumsum() + sizes, sizes) + np.arange(sizes.sum())
    parts, keys = np.repeat(places, sizes, 0), np.concatenate([[0], keys, [1 << 62]])
    parts[:, 1] = np.maximum(parts[:, 1], keys[passed] - positions(parts[:, 0], 0))
    parts[:, 2] = np.minimum(parts[:, 2], keys[passed + 1] - positions(parts[:, 0], 0))
    return parts, passed


def outside(places: np.ndarray, spans: np.ndarray) -> np.ndarray:
    """What is left of `places` without the `spans`, which are in order."""
    if not len(spans):
        return places
    parts, passed = cut(places, spans[:, [0, 1, 0, 2]].reshape(-1, 2))
    return parts[(passed % 2 == 0) & ((parts[:, 1] < parts[:, 2]) | (parts[:, 2] == 0))]


def passage_texts(corpus: Corpus, spans: np.ndarray) -> Iterator[str]:
    """The text that is counted. Each document's spans must stand together."""
    for first, last in pairwise(run_edges(spans[:, 0]).tolist()):
        row = spans.item(first, 0)
        [text] = counted_texts([without_tags(corpus.texts[row])], corpus.repeats)
        text = corpus.blanked(row, text)
        yield from (text[start:end] for start, end in spans[first:last, 1:].tolist())


def passage_counts(corpus: Corpus, spans: np.ndarray) -> csr_array:
    """(spans, corpus words), where each document's spans cover it."""
    parts = run_shards(run_edges(spans[:, 0]), corpus.counts)
    return stacked(_passage_counts(corpus, spans[ends[0] : ends[-1]]) for ends in parts)


def _passage_counts(corpus: Corpus, spans: np.ndarray) -> csr_array:
    sizes = np.diff(run_edges(spans[:, 0]))
    is_whole = np.repeat(sizes == 1, sizes)
    parts = spans[~is_whole]
    counts = [
        corpus.counts[spans[is_whole, 0]],
        count_parts(corpus, parts[:, 0], [text.encode() for text in passage_texts(corpus, parts)]),
    ]
    return vstack(counts, "csr")[np.argsort(np.argsort(~is_whole, kind="stable"))]


def count_parts(corpus: Corpus, rows: np.ndarray, texts: list[bytes]) -> csr_array:
    """(texts, corpus words), where the texts of a row make up that document.

    Each word's count in the document, which may be a recognizer's expected count, is shared among
    the texts in proportion to how often they write it.
    """
    tokens, edges = tokenize_bytes(texts), run_edges(rows)
    by_document = replace(tokens, offsets=tokens.offsets[edges])
    columns = corpus.columns_of(tokens.words)
    written = by_document.counts(columns, len(corpus.words))
    silence_loops(tokens.ids, by_document.offsets)
    counts = tokens.counts(columns, len(corpus.words))
    places = np.repeat(np.arange(len(edges) - 1), np.diff(edges))
    counts.data *= values_at(corpus.counts, rows, counts) / values_at(written, places, counts)
    counts.eliminate_zeros()
    return counts
