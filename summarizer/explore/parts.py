"""The part of a corpus that a query finds, as a corpus of its own."""

from dataclasses import replace
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from summarizer.corpus.corpus import Corpus
from summarizer.corpus.passages import outside, passage_counts, whole_spans
from summarizer.corpus.texts import Texts
from summarizer.errors import InputError
from summarizer.explore.search import find
from summarizer.plsa.methods import DEFAULT
from summarizer.plsa.model import Model
from summarizer.settings import Settings
from summarizer.topics.fit import Fit, Rows
from summarizer.topics.topic_map import TopicMap


def part_of(source: Corpus | TopicMap, query: str | None) -> Corpus:
    """The documents that `find` lists, whole. Whatever else they hold is `excluded`."""
    corpus = source.corpus if isinstance(source, TopicMap) else source
    if (query := " ".join((query or "").split())) in ("", corpus.where):
        return corpus
    topics = source if isinstance(source, TopicMap) else _without_topics(source)
    kept = outside(find(topics, query, None, ranked=False).places[:, :3], corpus.excluded)
    rows = np.unique(kept[:, 0])
    if not len(rows):
        raise InputError(f"No document matches {query}. Conditions look like rating=1 date>=2020.")
    excluded = outside(whole_spans(corpus, rows), kept)
    excluded = excluded[excluded[:, 1] < excluded[:, 2]]
    counts = _kept_counts(corpus, kept, excluded) if len(excluded) else corpus.counts[rows]
    excluded[:, 0] = rows.searchsorted(excluded[:, 0])
    return replace(
        _only_rows(corpus, rows, counts),
        where=f"{corpus.where} {query}".strip(),
        excluded=excluded,
        out_of=corpus.out_of or len(corpus),
    )


def _kept_counts(corpus: Corpus, kept: np.ndarray, excluded: np.ndarray) -> csr_array:
    """A row for each document, of the words in its `kept` spans."""
    spans = np.concatenate([kept, excluded])
    order = np.lexsort(spans.T[::-1])
    is_kept, documents = order < len(kept), np.unique_inverse(spans[order, 0])[1]
    summing = csr_array((is_kept.astype(np.float32), (documents, np.arange(len(spans)))))
    counts = summing @ passage_counts(corpus, spans[order])
    counts.indices, counts.indptr = map(np.int32, (counts.indices, counts.indptr))
    return counts


def _only_rows(corpus: Corpus, rows: np.ndarray, counts: csr_array) -> Corpus:
    def taken(values: Any) -> list[Any]:
        return [values[row] for row in rows.tolist()]

    def texts(column: Texts) -> Texts:
        return Texts.of(map(column.__getitem__, rows.tolist()))

    used, ids = np.unique(counts.indices), taken(corpus.ids)
    gone = set(corpus.ids).difference(ids)
    return replace(
        corpus,
        ids=ids,
        texts=texts(corpus.texts),
        metadata={name: taken(values) for name, values in corpus.metadata.items()},
        cue_texts=texts(corpus.cue_texts),
        cell_texts=corpus.cell_texts and texts(corpus.cell_texts),
        aside_texts=corpus.aside_texts and texts(corpus.aside_texts),
        words=[corpus.words[column] for column in used.tolist()],
        counts=counts[:, used],
        skipped=[note for note in corpus.skipped if note.source not in gone],
        frame=None if corpus.frame is None else _frame_rows(corpus.frame, rows),
        set_aside={},
    )


def _frame_rows(frame: Any, rows: np.ndarray) -> Any:
    import narwhals as nw

    return nw.from_native(frame, eager_only=True)[rows.tolist()].to_native()


def _without_topics(corpus: Corpus) -> TopicMap:
    """For a query: each document is one passage, on no topic."""
    model = Model([], np.zeros((0, 1)), np.zeros((len(corpus), 1), np.float32))
    return TopicMap(Fit(Rows(corpus, []), model, DEFAULT), corpus.read_with or Settings(), ())
