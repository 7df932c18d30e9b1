"""Where a long document's chapters begin.

A semi-Markov model scores each possible chapter by the cohesion of its words (Eisenstein and
Barzilay, 2008), by the signs of a boundary at its start, and by its length. The forward-backward
algorithm gives the probability of each cut, and the cuts taken have the least expected Pk
(Beeferman, Berger and Lafferty, 1999).

A table of chapters has a row for each place that may be cut. Column j is the chapter that runs
from there to j + 1 places on.
"""

import numpy as np

from summarizer.corpus.corpus import Corpus
from summarizer.kernels.compiling import kernel
from summarizer.memo import remembered
from summarizer.summaries.batch import SentenceBatch
from summarizer.summaries.boundaries import Boundaries
from summarizer.summaries.surface import Surface, surface_of
from summarizer.summaries.weights import WEIGHTS

FEWEST_WORDS = 800
"""A shorter document has no chapters."""
_LENGTH_SCALE, _LONGEST_USUAL = 20, 2000
"""The usual chapter has so many times the root of the document's words, up to so many."""
_SHORTEST = 120  # words: less is an aside or a round of goodbyes
_INTERVIEW_RATE, _MOST_RATE = 0.0015, 0.005
"""Answered questions to a word: the rate that halves the usual length, and the most that counts."""
_PLACES, _REACH = 16, 80
"""The places that may be cut in a chapter of the usual length, and in the longest."""
_COHESION_WEIGHT, _SIGN_WEIGHT = 0.125, 0.8
"""Below 1, as neither words nor signs are independent of one another."""
_MEDIAN_SHARE = 0.8
"""The median length of a chapter, as a share of the usual one."""
_NEEDED_PROBABILITY = 0.55
"""That a window holds a true cut, for it to gain by being cut."""
_USUAL_PROBABILITY = 0.25
"""Of a cut that is taken."""
_IMPOSSIBLE = -1e30


def chapter_numbers(corpus: Corpus, batch: SentenceBatch) -> np.ndarray:
    """Each sentence's chapter, counted through the batch from 1; 0 in a short document."""
    is_long, opens = corpus.lengths[list(batch.rows)] >= FEWEST_WORDS, np.zeros(len(batch), int)
    for document in np.flatnonzero(is_long & (np.diff(batch.offsets) > 0)).tolist():
        opens[batch.offsets[document] + starts_of(corpus, batch.rows[document])] = 1
    return opens.cumsum() * is_long[batch.documents]


@remembered(1024)  # evaluation asks for each of a sample's several times
def starts_of(corpus: Corpus, row: int) -> np.ndarray:
    return chapter_starts(surface_of(corpus, row), WEIGHTS["boundaries"])


def chapter_starts(surface: Surface, weights: dict[str, float]) -> np.ndarray:
    """The first sentence of each chapter of a single document; just [0] if it is short."""
    if surface.words.sum() < FEWEST_WORDS:
        return np.zeros(1, int)
    boundaries = Boundaries(surface)
    odds = np.exp(sum(weights[name] * values for name, values in boundaries.signs().items()))
    words, usual = boundaries.places[-1], _usual_length(boundaries)

    # Each short stretch may be cut at its likeliest sentence, which stands for them all.
    stretches = (boundaries.places[:-1] * _PLACES // usual).astype(int)
    firsts = np.flatnonzero(np.diff(stretches, prepend=-1))
    sentences = np.array([0, *np.lexsort((-odds, stretches))[firsts[1:]], len(odds)])
    signs = _SIGN_WEIGHT * np.log(np.add.reduceat(odds, firsts))

    places, (terms, owners) = boundaries.places[sentences], boundaries.terms
    ends = (np.arange(len(firsts))[:, None] + np.arange(1, _REACH + 1)).clip(max=len(firsts))
    lengths = places[ends] - places[:-1, None]
    cohesion = _cohesion(terms, np.searchsorted(owners, sentences), np.bincount(terms), usual)
    log_normal = -(np.log(lengths / (_MEDIAN_SHARE * usual)) ** 2) / 2 - np.log(lengths)
    scores = _COHESION_WEIGHT * cohesion + log_normal + (signs - signs.mean())[:, None]
    probabilities = _calibrated(scores, words / usual)
    window = words / (1 + probabilities.sum()) / 2  # Pk's is half a chapter
    gains = _expected_gains(probabilities, places, ends, window)
    gains[(lengths < max(window / 2, _SHORTEST)) | (lengths == words)] = _IMPOSSIBLE
    return sentences[_best_path(gains)]


def _usual_length(boundaries: Boundaries) -> float:
    """In words. It grows with the document, and is shorter in an interview than in a meeting."""
    words = boundaries.places[-1]
    rate = min(boundaries.answered_questions / words, _MOST_RATE)
    if not boundaries.surface.new_speaker.any():
        rate = max(rate, _INTERVIEW_RATE)  # one voice moves on as readily, unasked
    return min(
        _LENGTH_SCALE * np.sqrt(words) / (1 + rate / _INTERVIEW_RATE), _LONGEST_USUAL, words / 3
    )


def _calibrated(scores: np.ndarray, chapters: float) -> np.ndarray:
    """The probability of a cut at each place, with a bonus that makes so many chapters expected.

    Bisection looks from -2 to 6 only, so that plain changes of subject can outnumber them.
    """
    bonus = 2.0
    for step in 2 / 2 ** np.arange(8):
        probabilities = _forward_backward(scores + bonus)
        bonus += step if probabilities[1:].sum() < chapters else -step
    probabilities[[0, -1]] = 0
    return probabilities


def _expected_gains(
    probabilities: np.ndarray, places: np.ndarray, ends: np.ndarray, window: float
) -> np.ndarray:
    """For each chapter, the errors saved in the windows whose first cut is that chapter's end."""
    lefts = np.arange(0, places[-1] - window, window / 40)
    running = np.append(0, probabilities.cumsum())
    first, last = (np.searchsorted(places, edge, "right") for edge in (lefts, lefts + window))
    savings = (running[last] - running[first]).clip(max=1) - _NEEDED_PROBABILITY
    saved = np.append(0, savings.cumsum())
    since = np.maximum(places[:-1, None], places[ends] - window)
    gains = saved[np.searchsorted(lefts, places[ends])] - saved[np.searchsorted(lefts, since)]
    # Pk alone would hedge, with one cut halfway between two likely ones.
    gains += np.log(probabilities[ends] / _USUAL_PROBABILITY + 1e-9)
    return np.where(ends == len(ends), 0, gains)


@kernel
def _cohesion(
    terms: np.ndarray, offsets: np.ndarray, totals: np.ndarray, prior: float
) -> np.ndarray:
    """Each chapter's Dirichlet-multinomial log likelihood, less that under the prior's mean.

    The prior is `prior` pseudo-counts, shared among the terms as `totals` are.
    """
    count = len(offsets) - 1
    table, seen = np.zeros((count, _REACH)), np.zeros(len(totals))
    for start in range(count):
        total, last = 0.0, min(count, start + _REACH)
        for end in range(start, last):
            for at in range(offsets[end], offsets[end + 1]):
                own = seen[terms[at]] * len(terms) / totals[terms[at]]
                total += np.log((own + prior) / (at - offsets[start] + prior))
                seen[terms[at]] += 1
            table[start, end - start] = total
        for at in range(offsets[start], offsets[last]):
            seen[terms[at]] = 0
    return table


@kernel
def _forward_backward(scores: np.ndarray) -> np.ndarray:
    count = len(scores)
    forward, backward = np.zeros(count + 1), np.zeros(count + 1)
    for end in range(1, count + 1):
        total = _IMPOSSIBLE
        for start in range(max(0, end - _REACH), end):
            total = np.logaddexp(total, forward[start] + scores[start, end - start - 1])
        forward[end] = total
    for start in range(count - 1, -1, -1):
        total = _IMPOSSIBLE
        for end in range(start + 1, min(count, start + _REACH) + 1):
            total = np.logaddexp(total, backward[end] + scores[start, end - start - 1])
        backward[start] = total
    for place in range(count + 1):
        backward[place] = np.exp(forward[place] + backward[place] - forward[count])
    return backward


def _best_path(gains: np.ndarray) -> list[int]:
    """The starts of the chapters whose gains have the highest sum (Viterbi)."""
    best, nexts = np.zeros(len(gains) + 1), np.zeros(len(gains), int)
    for start in reversed(range(len(gains))):
        rest = best[start + 1 : start + 1 + _REACH]
        totals = gains[start, : len(rest)] + rest
        step = totals.argmax()
        best[start], nexts[start] = totals[step], start + 1 + step
    path = [0]
    while nexts[path[-1]] < len(gains):
        path.append(nexts[path[-1]])
    return path
