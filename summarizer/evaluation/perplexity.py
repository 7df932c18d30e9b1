"""How well topics predict words that they were not trained on."""

import numpy as np
from scipy.sparse import csr_array

from summarizer.plsa.estimator import PLSA
from summarizer.progress import Progress, report

_HELD_OUT = 0.1  # of the word occurrences
_WEIGHTS = np.linspace(0, 0.99, 34)
_BLOCK = 1 << 14


def split_counts(counts: csr_array, random: np.random.Generator) -> tuple[csr_array, csr_array]:
    """Deal each occurrence of a word to training or, one time in ten, to the held-out side."""
    whole = np.ceil(counts.data).astype(np.int64)
    drawn = random.binomial(whole, _HELD_OUT)
    if len(drawn) and not drawn.any():
        drawn[whole.argmax()] = 1
    # A fractional count is shared out in proportion.
    held = (counts.data * (drawn / np.maximum(whole, 1))).astype(np.float32)
    sides = [
        csr_array((data, counts.indices, counts.indptr), counts.shape, copy=True)
        for data in (counts.data - held, held)
    ]
    for side in sides:
        side.eliminate_zeros()
    return sides[0], sides[1]


def perplexity(held: csr_array, probabilities: np.ndarray) -> float:
    """exp(-L / N), with L from Hazen's equation 2. There is a probability for each stored count."""
    words = held.data.sum(dtype=float)
    return float(np.exp(-(held.data * np.log(probabilities)).sum() / words)) if words else 1.0


def held_out_perplexities(
    counts: csr_array,
    words: list[str],
    plsa: PLSA,
    random: np.random.Generator,
    progress: Progress,
) -> tuple[float, float]:
    """With topics learned afresh from the rest of the words, and with one topic."""
    kept, held = split_counts(counts, random)
    totals = kept.sum(0, dtype=float)
    one_topic = ((totals + 0.5) / (totals + 0.5).sum())[held.indices]
    baseline = perplexity(held, one_topic)
    if not kept.nnz or plsa.n_topics == 1:
        return baseline, baseline

    seen, trained = np.flatnonzero(totals), np.flatnonzero(np.diff(kept.indptr))
    # With no embeddings: they were made from whole texts, held-out words and all.
    model = plsa.fit(
        kept[trained][:, seen],
        [words[column] for column in seen],
        lambda step: report(progress, "Holding out words"),
    )
    p_w_given_z = np.zeros((len(words), model.p_w_given_z.shape[1]), np.float32)
    p_z_given_d = np.zeros((kept.shape[0], model.p_w_given_z.shape[1]), np.float32)
    p_w_given_z[seen], p_z_given_d[trained] = model.p_w_given_z, model.p_z_given_d

    rows = np.repeat(np.arange(held.shape[0]), np.diff(held.indptr))
    by_topics = np.zeros(held.nnz)
    for start in range(0, held.nnz, _BLOCK):
        part = slice(start, start + _BLOCK)
        by_topics[part] = (p_w_given_z[held.indices[part]] * p_z_given_d[rows[part]]).sum(1)
    by_topics = np.where(np.isin(rows, trained), by_topics, one_topic)  # a row may keep no word
    return perplexity(held, _interpolated(held.data, by_topics, one_topic)), baseline


def _interpolated(counts: np.ndarray, by_topics: np.ndarray, one_topic: np.ndarray) -> np.ndarray:
    """Mix in word frequencies, since topics give no chance to a word that they never saw.

    Each half of the counts is scored with the weight that suits the other half.
    """
    gain, mixed = by_topics - one_topic, one_topic.copy()
    halves = slice(0, None, 2), slice(1, None, 2)
    for scored, other in (halves, halves[::-1]):
        fits = [counts[other] @ np.log(one_topic[other] + each * gain[other]) for each in _WEIGHTS]
        mixed[scored] += _WEIGHTS[np.argmax(fits)] * gain[scored]
    return mixed
