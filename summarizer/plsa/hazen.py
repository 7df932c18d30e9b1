"""How the paper starts EM and chooses the number of topics (Hazen, sections 2.3 and 2.5)."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import compress

import numpy as np
from scipy.sparse import csr_array

from summarizer.kernels.matrices import column_sums, one_hot, row_sums
from summarizer.memory import require_memory
from summarizer.plsa.em import EMConfig, word_distributions
from summarizer.plsa.likelihood_curve import likelihood_curve
from summarizer.plsa.model import CountChoice, Learn, Model, Start
from summarizer.plsa.training_data import TrainingData, shuffled_rows
from summarizer.progress import Progress, report

_BLOCK = 256
_SEEDING = EMConfig(word_prior=1e-3)  # lets a seed topic take words that its cluster lacks
# Leaps move a likelihood by a few thousandths, and by more in a small corpus. Counts near the knee,
# which real corpora have at 20 to 45 topics, take none.
_LEAP_ABOVE_TOPICS, _LEAP_ABOVE_NONZEROS, _LEAP_ERROR = 40, 100_000, 0.004


class AverageLinkageStart:
    """One tree of the documents, cut at any number of topics."""

    def __init__(self, data: TrainingData, config: EMConfig, progress: Progress) -> None:
        self._data, self._config, self._progress = data, config, progress
        # Shuffled by what they hold, or the order of the rows would break ties.
        self._filled = data.counts[shuffled_rows(data.counts, 0, repeats=True)]
        self._tree = document_tree(self._filled, progress)

    def start(self, topics: int) -> Start:
        members, totals = (
            one_hot(cut_tree(self._tree, topics), topics),
            column_sums(self._data.counts),
        )
        p_z = row_sums(self._filled) @ members / totals.sum()
        return Start(word_distributions(members, self._filled, totals, _SEEDING), p_z)

    def choose(self, learn: Learn) -> Model:
        """Fit every count of the sweep, then the one at the knee."""
        data, tried = self._data, paper_counts(len(self._data.order))
        curve = partial(
            likelihood_curve, data.weights, self.start, self._config, data.threads, self._progress
        )
        leaps = (np.array(tried) > _LEAP_ABOVE_TOPICS) & (data.weights.nnz > _LEAP_ABOVE_NONZEROS)
        likelihoods = curve(tried, list(compress(tried, leaps)))
        # While the knee is too close to call, plain EM fits more counts and corrects the others.
        for step in 4, 2, 1:
            errors = np.outer([-1, 0, 1], leaps * _LEAP_ERROR * step / 4)
            if len({knee(tried, each) for each in likelihoods + errors}) == 1:
                break
            if len(again := np.flatnonzero(leaps)[step // 2 :: step]):
                plain, leaps[again] = curve([tried[at] for at in again]), False
                likelihoods[leaps] += (plain - likelihoods[again]).mean()
                likelihoods[again] = plain
        chosen = knee(tried, likelihoods)
        choice = CountChoice(tuple(tried), tuple(likelihoods.tolist()), (chosen,), chosen)
        return replace(learn(chosen, self._progress), choice=choice)


def document_tree(counts: csr_array, progress: Progress) -> np.ndarray:
    """Average linkage on the cosines between rows of counts, as scipy's linkage matrix."""
    from scipy.cluster.hierarchy import linkage

    rows = counts.shape[0]
    job = f"The paper's start, which compares every pair of {rows:,} documents,"
    require_memory(8 * rows**2, job, "Use the default method.")  # scipy copies the distances
    if rows < 2:
        return np.zeros((0, 4))
    units = csr_array(counts / np.sqrt(row_sums(counts * counts))[:, None])
    distances, filled = np.empty(rows * (rows - 1) // 2), 0
    for start in range(0, rows, _BLOCK):
        report(progress, "Grouping documents", filled, len(distances))
        cosines = (units[start : start + _BLOCK] @ units[start:].T).toarray()
        later = cosines[np.triu(np.ones(cosines.shape, bool), 1)]
        distances[filled : filled + len(later)] = (1 - later).clip(0)
        filled += len(later)
    return linkage(distances, "average")


def cut_tree(tree: np.ndarray, count: int) -> np.ndarray:
    """Each row's cluster when `count` are left, even where merges tie."""
    rows = len(tree) + 1
    roots = np.arange(2 * rows - count)
    for merge in reversed(range(rows - count)):
        roots[tree[merge, :2].astype(int)] = roots[rows + merge]
    return np.unique(roots[:rows], return_inverse=True)[1]


def paper_counts(rows: int) -> list[int]:
    """5 to 125 by fives; for a small corpus, up to half its rows."""
    if rows >= 60:
        return list(range(5, min(125, rows // 2) + 1, 5))
    return list(range(min(2, rows), max(min(2, rows), rows // 2) + 1))


def knee(counts: Sequence[int], likelihoods: Sequence[float] | np.ndarray) -> int:
    """The last count on the first of the two straight lines that fit best: the L-method."""
    x, y = np.asarray(counts, float), np.asarray(likelihoods, float)
    if len(x) < 4:
        return counts[(len(x) - 1) // 2]

    def weighted_error(part: slice) -> float:
        line = np.polynomial.Polynomial.fit(x[part], y[part], 1)
        return len(x[part]) * float(np.sqrt(np.mean((line(x[part]) - y[part]) ** 2)))

    cuts = range(2, len(x) - 1)
    best = min(cuts, key=lambda cut: weighted_error(slice(cut)) + weighted_error(slice(cut, None)))
    return counts[best - 1]
