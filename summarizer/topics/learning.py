"""From a corpus to a Fit, by documents or by passages."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np
from scipy.sparse import csr_array, vstack

from summarizer.corpus.corpus import Corpus
from summarizer.corpus.cuts import cut_sentences
from summarizer.corpus.inflections import commonest_forms, folded, stem_language
from summarizer.corpus.passages import passage_texts
from summarizer.corpus.stop_list import kept_columns
from summarizer.kernels.matrices import (
    column_sums,
    normalized,
    one_hot,
    run_edges,
    run_sums,
)
from summarizer.kernels.pools import Pool
from summarizer.kernels.storage import by_shards, taken
from summarizer.kernels.threads import SERIAL_BLAS, in_parallel
from summarizer.plsa.em import word_distributions
from summarizer.plsa.estimator import PLSA
from summarizer.plsa.hmm import FOLDS, baum_welch
from summarizer.plsa.model import Model
from summarizer.plsa.training_data import shuffled_rows
from summarizer.progress import Progress, report
from summarizer.settings import Settings
from summarizer.topics.copies import Copies
from summarizer.topics.fit import Fit, Rows, word_rates
from summarizer.topics.placing import split_documents
from summarizer.topics.segmentation import Segmenter, Segments, content_words, piece_numbers
from summarizer.topics.topic_map import LEAST_WEIGHT
from summarizer.topics.units import choose_unit

Embed = Callable[[Iterable[str] | None], np.ndarray | None]
"""Vectors for these texts or, given None, for the documents."""

_SAMPLE_WORDS = 3_000_000  # from which the topics of passages are found
_FEWEST_DOCUMENTS = 4  # with fewer, the paper's method learns from even pieces


@dataclass(frozen=True)
class Learner:
    corpus: Corpus
    settings: Settings
    progress: Progress
    embed: Embed = lambda texts: None
    cluster: Pool | None = None

    def fit(self) -> Fit:
        plsa, corpus = replace(PLSA.of(self.settings), cluster=self.cluster), self.corpus
        counts = corpus.languages.without_stop_words(corpus.counts, corpus.words)
        words = corpus.words
        if stems := stem_language(corpus) if plsa.method.folds_inflections else None:
            words = commonest_forms(corpus, stems, self.settings.stop_words)
            counts = folded(counts, corpus.words, words, stems)
        columns = self._kept_columns(counts, words)
        counts = by_shards(lambda shard: shard[:, columns], counts, threads=plsa.threads)
        words = [words[column] for column in columns.tolist()]
        order = shuffled_rows(counts, plsa.seed)
        with SERIAL_BLAS:
            if self._unit(plsa, order) == "passages":
                return _without_empty_topics(self._by_passages(plsa, order), plsa)
            model = self._by_documents(plsa, counts, words)
            rows = Rows(corpus, words, stems=stems)
            if not stems:
                vars(rows)["counts"] = counts  # which it would only make again
            whole = _without_empty_topics(Fit(rows, model, plsa.method), plsa)
            return split_documents(whole, whole, PLSA.of(self.settings), self.progress)

    def _by_documents(self, plsa: PLSA, counts: csr_array, words: list[str]) -> Model:
        copies, points = Copies.among(counts, plsa.n_topics), self.embed(None)
        if len(rows := copies.teachers) == counts.shape[0] or not plsa.method.merges_copies:
            return plsa.fit(counts, words, self.progress, points)
        topics = plsa.n_topics and plsa.n_topics - copies.members.shape[1]
        taught, near = taken(counts, rows, plsa.threads), None if points is None else points[rows]
        plsa = replace(plsa, n_topics=topics)
        return copies.restored(plsa.fit(taught, words, self.progress, near), counts, points)

    def _unit(self, plsa: PLSA, order: np.ndarray) -> str:
        if not self.corpus.texts.offsets[-1]:  # a matrix of counts
            return "documents"
        if self.settings.unit:
            return self.settings.unit
        if len(order) < max(_FEWEST_DOCUMENTS, plsa.n_topics or 0):
            is_cut = self.corpus.lengths.max() > 100
            return "passages" if is_cut else "documents"
        return choose_unit(self.corpus, order) if plsa.method.segments else "documents"

    def _by_passages(self, plsa: PLSA, order: np.ndarray) -> Fit:
        """PLSA on even pieces of a sample starts the HMM, whose passages PLSA then learns from."""
        corpus, threads = self.corpus, plsa.threads
        report(self.progress, "Finding sentences")
        enough = np.searchsorted(corpus.lengths[order].cumsum(), _SAMPLE_WORDS) + 1
        sample = order[:enough] if plsa.method.segments else np.flatnonzero(corpus.lengths)
        dealt = [sample[fold::FOLDS] for fold in range(min(FOLDS, len(sample)))]
        folds = list(in_parallel(lambda rows: cut_sentences(corpus, rows), dealt, threads))
        is_content = content_words(corpus)
        numbers = [piece_numbers(fold, is_content) for fold in folds]
        pieces = list(map(Segments.of, folds, numbers))
        counts = vstack([each.counts for each in pieces], "csr")
        spans = np.concatenate([each.spans for each in pieces])
        counts = corpus.languages.without_stop_words(counts, corpus.words, spans)
        words = [corpus.words[column] for column in self._kept_columns(counts, corpus.words)]
        if not plsa.method.segments:
            rows = Rows(corpus, words, Segments.joined(pieces).spans, "passages")
            return Fit(rows, plsa.fit(rows.counts, words, self.progress), plsa.method)

        p_w = word_rates(corpus, words)
        segmenter = Segmenter(corpus, words, "passages", p_w)
        chains = list(in_parallel(segmenter.chains, folds, threads))
        edges = [run_edges(f.spans[:, 0], each) for f, each in zip(folds, numbers, strict=True)]
        weights = vstack(list(map(run_sums, (each.weights for each in chains), edges)), "csr")
        texts = passage_texts(corpus, spans)
        start = plsa.fit(weights, segmenter.stem_names, self.progress, self.embed(texts))
        mixtures = np.split(start.p_z_given_d, np.cumsum([len(each) - 1 for each in edges])[:-1])
        first = [np.repeat(m, np.diff(each), 0) for m, each in zip(mixtures, edges, strict=True)]
        posteriors, n_wz = baum_welch(chains, first, threads, self.progress)

        found = list(map(Segments.of, folds, (each.argmax(1) for each in posteriors)))
        others = np.setdiff1d(np.flatnonzero(corpus.lengths), sample)
        decoded = segmenter.decode(others, n_wz, threads, self.progress)
        passages = Segments.joined(chain(found, decoded))
        rows = Rows(corpus, words, passages.spans, "passages", p_w, passages.counts)
        used, topics = np.unique(passages.topics, return_inverse=True)
        members, weighed = one_hot(topics, len(used)), plsa.method.weigh(rows.counts, None)
        p_w_given_z = word_distributions(members, weighed, column_sums(weighed), plsa.method.em)
        model = Model(words, p_w_given_z, members, choice=start.choice, structured=start.structured)
        return Fit(rows, plsa.resume(model, rows.counts, topics, self.progress), plsa.method)

    def _kept_columns(self, counts: csr_array, words: list[str]) -> np.ndarray:
        corpus, rules = self.corpus, PLSA.of(self.settings).method.stop_rules
        language, unwanted = corpus.languages.code, self.settings.stop_words
        return kept_columns(counts, words, language, rules, unwanted)


def _without_empty_topics(fit: Fit, plsa: PLSA) -> Fit:
    """A number that was asked for is kept, unless there are hardly more rows than that."""
    model = fit.model
    used = model.p_z_given_d.max(0) >= LEAST_WEIGHT
    if used.all() or not used.any() or 3 * (plsa.n_topics or np.inf) <= len(model.p_z_given_d):
        return fit
    mixtures = by_shards(lambda shard: normalized(shard[:, used], 1), model.p_z_given_d)
    return replace(
        fit, model=replace(model, p_w_given_z=model.p_w_given_z[:, used], p_z_given_d=mixtures)
    )
