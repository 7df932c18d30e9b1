"""Finding the passages of documents under topics that are held fixed."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, islice, repeat

import numpy as np
from scipy.sparse import csr_array

from summarizer.corpus.corpus import Corpus
from summarizer.corpus.passages import whole_spans
from summarizer.kernels.matrices import one_hot, row_sums, sublinear_tf, transposed_product
from summarizer.kernels.storage import shards, taken
from summarizer.kernels.threads import in_parallel
from summarizer.plsa.estimator import PLSA
from summarizer.plsa.hmm import FOLDS, Chains
from summarizer.plsa.model import Model
from summarizer.plsa.training_data import fingerprints, length_cap
from summarizer.progress import Progress, Step, silent
from summarizer.topics.fit import Fit, Rows
from summarizer.topics.segmentation import Segmenter, Segments

_LEAST_SPLIT_WORDS = 100  # stop words aside
_DOCUMENT_PRIOR = 0.6  # times a passage's share of its document, is that document's mixture
_WORDS, _WORDS_A_TOPIC = 8000, 100
_FEWEST_DOCUMENTS = 4
_LARGE_TOPIC = 2000  # documents; leaving one out of so many changes nothing
_QUARTERS, _QUARTER_SWITCH = 4, 1e-5


def place(
    corpus: Corpus, trained: Fit, plsa: PLSA, embeddings: np.ndarray | None, progress: Progress
) -> Fit:
    """New documents, by the unit that the topics were learned from."""
    model, rows = trained.model, Rows(corpus, trained.model.words, stems=trained.rows.stems)
    if trained.rows.unit == "passages" and corpus.texts.offsets[-1] and corpus.lengths.any():
        p_w, filled = trained.rows.p_w, np.flatnonzero(corpus.lengths)
        segmenter = Segmenter(corpus, model.words, "passages", p_w)
        n_wz = segmenter.by_stem(_expected_counts(trained))
        found = Segments.joined(segmenter.decode(filled, n_wz, plsa.threads, progress))
        rows = Rows(corpus, model.words, found.spans, "passages", p_w, found.counts)
        embeddings = None if embeddings is None else embeddings[found.spans[:, 0]]
    # Judged by the training rows, or a document's mixture would depend on those that came with it.
    mixtures = plsa.transform(model, rows.counts, embeddings, length_cap(trained.rows.counts))
    placed = Model(
        model.words, model.p_w_given_z, mixtures, structured=model.structured, embeddings=embeddings
    )
    fit = Fit(rows, placed, trained.method)
    return split_documents(fit, trained, plsa, progress) if rows.passages is None else fit


def split_documents(whole: Fit, trained: Fit, plsa: PLSA, progress: Progress) -> Fit:
    """Cut the documents that plainly change their subject. The others stay one passage each."""
    corpus, model = whole.rows.corpus, whole.model
    is_long = row_sums(whole.rows.counts) >= _LEAST_SPLIT_WORDS
    if not (whole.method.segments and corpus.texts.offsets[-1] and is_long.any()):
        return whole
    size = max(_WORDS, _WORDS_A_TOPIC * len(trained.shares))  # the commonest come first
    segmenter, counts = Segmenter(corpus, model.words[:size], "documents"), whole.rows.counts

    def segments(shard: tuple[np.ndarray, np.ndarray]) -> list[Segments]:
        rows, n_wz = shard[0][is_long[shard[0]]], shard[1][:size]
        mixed = rows[_seem_to_change(counts[rows][:, :size], n_wz)]
        return list(segmenter.decode(mixed, segmenter.by_stem(n_wz), 1, silent))

    progress(Step("Finding passages"))  # too late to stop: that would lose the model
    every = np.array_split(np.arange(len(corpus)), len(shards(counts)))
    fixed = zip(every, repeat(_expected_counts(trained)))
    knows_by_heart = whole is trained and len(corpus) < _LARGE_TOPIC * len(trained.shares)
    work = _folds(whole, counts) if knows_by_heart else fixed
    done = chain.from_iterable(in_parallel(segments, work, plsa.threads))
    if not (first := list(islice(done, 1))):
        return whole
    found = Segments.joined(chain(first, done))
    # A topic of very few documents has too little left, without one, to claim it back.
    documents, main = found.spans[:, 0], whole.main_columns
    is_rare = (
        np.bincount(trained.main_columns + 1, minlength=len(trained.shares) + 1)[main + 1]
        < _FEWEST_DOCUMENTS
    )
    is_part = (np.bincount(documents)[documents] > 1) & ~is_rare[documents]
    if not is_part.any():
        return whole
    parts, topics = found.spans[is_part], found.topics[is_part]
    others = np.flatnonzero(np.bincount(parts[:, 0], minlength=len(corpus)) == 0)
    spans = np.concatenate([whole_spans(corpus, others), parts])
    order = np.argsort(spans[:, 0], kind="stable")
    mixtures = taken(model.p_z_given_d, spans[order, 0])
    places = np.flatnonzero(order >= len(others))
    priors = _DOCUMENT_PRIOR * np.diff(parts[:, 1:]) / corpus.texts.lengths[parts[:, :1]]
    for some in shards(places, len(shards(mixtures))):
        own = one_hot(topics[some], len(trained.shares))
        mixtures[places[some]] = own + priors[some] * (mixtures[places[some]] - own)
    model = replace(
        model,
        p_z_given_d=mixtures,
        embeddings=None if model.embeddings is None else model.embeddings[spans[order, 0]],
    )
    return Fit(replace(whole.rows, passages=spans[order]), model, whole.method)


def _expected_counts(trained: Fit) -> np.ndarray:
    return trained.model.p_w_given_z * trained.shares.astype(np.float32)


def _folds(whole: Fit, counts: csr_array) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Documents, with the n_wz of the others: a topic knows its own documents by heart."""
    weights, mixtures = whole.method.weigh(counts, None), whole.model.p_z_given_d
    folds = fingerprints(counts, 0) % np.uint64(FOLDS)
    n_wz, cuts = transposed_product(weights, mixtures), -(-len(shards(counts)) // FOLDS)
    for fold in range(FOLDS):
        parts = np.array_split(np.flatnonzero(folds == fold), cuts)
        own = sum(transposed_product(weights[rows], mixtures[rows]) for rows in parts)
        yield from zip(parts, repeat((n_wz - own).clip(0)))


def _seem_to_change(counts: csr_array, n_wz: np.ndarray) -> np.ndarray:
    """A first look that reads no text: a row has its words in the order of their first mention."""
    sizes, steps = np.diff(counts.indptr), np.arange(_QUARTERS)
    starts = (counts.indptr[:-1, None] + sizes[:, None] * steps // _QUARTERS).astype(np.int32)
    parts = counts.data, counts.indices, np.append(starts, np.int32(counts.nnz))
    quarters = sublinear_tf(csr_array(parts, (starts.size, counts.shape[1])))
    switches = np.full(starts.size, _QUARTER_SWITCH, np.float32)
    chains = Chains(quarters, _QUARTERS * np.arange(len(sizes) + 1), switches)
    topics = chains.posteriors(n_wz, n_wz.sum(1)).argmax(1).reshape(-1, _QUARTERS)
    return (topics != topics[:, :1]).any(1)
