"""Holding a topic to the words that it was started from.

Left to EM, a small topic drifts to whatever its rows happen to share. So the rows that have the
seed words, its anchors, always belong to it, and they alone say what its words are.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array

from summarizer.corpus.corpus import Corpus
from summarizer.corpus.cuts import cut_sentences
from summarizer.corpus.languages.stems import stemmer
from summarizer.corpus.languages.stop_words import stop_words
from summarizer.corpus.languages.words import split_words
from summarizer.kernels.matrices import normalized, one_hot, row_sums
from summarizer.plsa.em import word_distributions
from summarizer.plsa.estimator import PLSA
from summarizer.plsa.methods import DEFAULT
from summarizer.plsa.training_data import length_cap
from summarizer.topics.fit import Fit, heaviest
from summarizer.topics.segmentation import Segments
from summarizer.topics.signatures import best_first

_STRENGTH = 0.6  # of the strength that the top tenth of the seed words' documents reach
_TOGETHER = 0.2  # of the rarest seed's rows: with that many in common, the seeds are one phrase
_REACH = 2  # times the anchors and an average topic's rows: so many are tried under the new topic
_KEPT = 0.1  # the least that a topic keeps of a word's weight when it loses rows


def forms_of(corpus: Corpus, entries: Sequence[str]) -> set[str]:
    """The corpus's words that share a stem with a word of the entries."""
    stem, words = stemmer(corpus.language), split_words("\n".join(entries))
    stems, openings = set(map(stem, words)), tuple(word[:2] for word in words)
    forms = {word for word in corpus.words if word.startswith(openings) and stem(word) in stems}
    return forms | set(entries).intersection(corpus.words)  # a matrix's columns may have any names


def _strengths(corpus: Corpus, counts: csr_array, seeds: Sequence[str]) -> np.ndarray:
    """The seeds' tf-idf in each row, damped by length. A seed of several words needs all."""
    listed = stop_words(corpus.language)

    def held(word: str) -> np.ndarray:
        columns = [corpus.columns[form] for form in forms_of(corpus, [word])]
        return row_sums(counts[:, np.array(columns, np.int32)])

    parts = [[seed] if seed in corpus.columns else split_words(seed) for seed in seeds]
    parts = [[word for word in words if word not in listed] or [""] for words in parts]
    found = np.array([np.min(list(map(held, words)), 0) for words in parts])
    holders, has_all = np.count_nonzero(found, 1), found.all(0)
    if has_all.sum() > max(2, _TOGETHER * holders.min()):
        found *= has_all
    idf = np.log1p(counts.shape[0] / holders.clip(1))
    return idf @ np.log1p(found) / np.sqrt(np.log2(2 + row_sums(counts)))


def anchors(fit: Fit, seeds: Sequence[str]) -> tuple[Fit, np.ndarray]:
    """The rows about the seeds, in a fit whose passages are cut where those sentences are."""
    if fit.rows.unit == "documents":
        return fit, _strongest_rows(fit, seeds)
    corpus = fit.rows.corpus
    # Seed by seed, since a long document that has them all does not make them one phrase.
    strengths = np.sum([_strengths(corpus, corpus.counts, [seed]) for seed in seeds], 0)
    if not len(rows := np.flatnonzero(strengths)):
        return fit, rows
    sentences = cut_sentences(corpus, rows)
    is_on = _strengths(corpus, sentences.counts, seeds) > 0
    # A sentence between two that have the seeds goes with them.
    is_on[1:-1] |= is_on[:-2] & is_on[2:] & (sentences.spans[:-2, 0] == sentences.spans[2:, 0])
    fit = fit.cut_at(Segments.of(sentences, is_on).spans)
    return fit, np.unique(fit.rows.at(*sentences.spans[is_on, :2].T))


def _strongest_rows(fit: Fit, seeds: Sequence[str]) -> np.ndarray:
    strengths = _strengths(fit.rows.corpus, fit.rows.full_counts, seeds)
    if not len(rows := np.flatnonzero(strengths)):
        return rows
    best = np.sort(strengths[rows])[::-1]
    most = len(strengths) // len(fit.shares) + 1  # no more than an average topic has
    least = max(best[len(best) // 10] * _STRENGTH, best[:most][-1])
    return np.flatnonzero(strengths >= least)


def held_to_seeds(fit: Fit, anchors: np.ndarray, column: int, plsa: PLSA, settled: int = 0) -> Fit:
    """The column has the anchors, their words, and the other rows that it then explains best.

    The first `settled` documents keep their mixtures.
    """
    if not len(anchors):
        return fit
    rows, width = fit.rows, len(fit.shares)
    p_w = np.maximum(fit.model.p_w_given_z @ fit.shares.astype(np.float32), 1e-30)
    # With no discount for a document's own words, which a rare seed would be.
    own = replace(rows, passages=rows.spans[anchors], known_counts=rows.full_counts[anchors])
    counts = fit.method.weigh(replace(own, p_w=None).counts, None)
    members, totals = np.ones((len(anchors), 1), np.float32), p_w * counts.sum()
    p_w_given_seeds = word_distributions(members, counts, totals, DEFAULT.em)[:, 0]

    weights, held = fit.method.weigh(rows.counts, None), fit.row_columns == column
    lengths = row_sums(weights)
    gains = weights @ np.log((1 + p_w_given_seeds / p_w) / 2) / np.maximum(lengths, 1e-9)
    nearest = best_first(gains, _REACH * (len(anchors) + len(gains) // width))
    others = np.setdiff1d(np.append(nearest, np.flatnonzero(held)), anchors)
    anchors, others = (each[rows.spans[each, 0] >= settled] for each in (anchors, others))
    model = fit.with_columns(range(width)).model

    def hand_over(moved: np.ndarray, mixtures: np.ndarray) -> None:
        """The topics that lose rows must forget their words too, or they would win them back."""
        donors = np.setdiff1d(fit.row_columns[moved], [-1, column])
        n_wz = model.p_w_given_z[:, donors] * (lengths @ model.p_z_given_d[:, donors] + 1e-9)
        lost = weights[moved].T @ (model.p_z_given_d[moved] - mixtures)[:, donors].clip(0)
        model.p_w_given_z[:, donors] = normalized(np.maximum(n_wz - lost, _KEPT * n_wz), 0)
        model.p_z_given_d[moved] = mixtures

    model.p_w_given_z[:, column] = p_w_given_seeds
    hand_over(anchors, one_hot(np.full(len(anchors), column), width))
    if len(others):
        points, cap = fit.points(others), length_cap(rows.counts)
        mixtures = plsa.transform(model, rows.counts[others], points, cap)
        is_moved = held[others] | (heaviest(mixtures) == column)
        hand_over(others[is_moved], mixtures[is_moved])
    return replace(fit, model=model)
