"""Soft clustering by leave-one-out likelihood, and merging of the clusters.

A document is scored against a group with its own words left out of that group. Otherwise it
fits wherever it already is, and no mistake of the first grouping is ever undone.
"""

from collections.abc import Iterable, Iterator

import numpy as np
from scipy.sparse import csr_array

from summarizer.kernels.compiling import kernel
from summarizer.kernels.lanes import (
    LANES,
    add_to,
    greatest,
    load,
    log2,
    maximum,
    padded,
    padded_zeros,
    spread,
    sqrt,
    store,
    total,
)
from summarizer.kernels.matrices import column_sums, one_hot, row_sums
from summarizer.plsa.kmeans import kmeans

SMOOTHING = 2.0  # pseudo-counts in the corpus's proportions, as a multiple of it
# The weights of a score's three terms.
WORD_WEIGHT = 28.0  # the mean log likelihood of a document's words
POINT_WEIGHT = 20.0  # the cosine to a group's centre
SIZE_WEIGHT = 0.3  # the log of a group's size
_LEAST_MEMBERSHIP = 0.02  # in sixteen groups together; less is not worth adding up
# The softmax's inverse temperature, halved for a text of _SHORT_WORDS. Hard assignments would
# stay where chance first put them.
_SHARPNESS, _SHORT_WORDS = 0.6, 5
_INERTIA = 0.3  # all documents move at once, and without it pairs swap places for ever
_LOG_2 = float(np.log(2))
_MARGIN_ROWS = 4000  # enough for a mean
_FIRST_ROUNDS, _ROUNDS = 3, 2  # of moves: after k-means, and after each merge
_SIZE_POWER = 0.75  # 1 would be Ward's rule, which evens out sizes that are really uneven


@kernel
def _left_out_logs(
    indptr: np.ndarray,
    indices: np.ndarray,
    counts: np.ndarray,
    priors: np.ndarray,
    members: np.ndarray,
    n_wz: np.ndarray,
    logs: np.ndarray,
) -> None:
    """logs[d, z] = Σ_w n_dw log₂(n_wz - the row's own part of it).

    A vector of groups at a time, so that their n_wz stays in the cache.
    """
    for z in range(0, members.shape[1], LANES):
        for w in range(len(priors)):
            store(n_wz, w, 0, spread(priors[w]))
        for d in range(len(members)):
            own = load(members, d, z)
            if total(own) > _LEAST_MEMBERSHIP:
                for at in range(np.uint64(indptr[d]), np.uint64(indptr[d + 1])):
                    add_to(n_wz, np.uint32(indices[at]), 0, own * counts[at])
        for d in range(len(members)):
            own, found = load(members, d, z), spread(0)
            own = own * (total(own) > _LEAST_MEMBERSHIP)
            for at in range(np.uint64(indptr[d]), np.uint64(indptr[d + 1])):
                others = load(n_wz, np.uint32(indices[at]), 0) - own * counts[at]
                found = found + log2(maximum(others, 1e-6)) * counts[at]
            store(logs, d, z, found)


@kernel
def _score(
    members: np.ndarray,
    lengths: np.ndarray,
    logs: np.ndarray,
    dots: np.ndarray,
    groups: np.ndarray,
    word_weight: float,
    point_weight: float,
) -> None:
    """Turn `logs` into scores, in place. `dots` is each point's product with each group's sum.

    The three rows of `groups` are their lengths in words, their sums' squared norms, and biases.
    """
    for d in range(len(members)):
        for z in range(0, members.shape[1], LANES):
            own, dot = load(members, d, z), load(dots, d, z)
            words = maximum(load(groups, 0, z) - own * lengths[d], 1e-6)
            likelihood = (load(logs, d, z) * (1 / lengths[d]) - log2(words)) * _LOG_2
            cosine = (dot - own) / sqrt(maximum(load(groups, 1, z) - own * (2 * dot - own), 0.01))
            store(logs, d, z, word_weight * likelihood + point_weight * cosine + load(groups, 2, z))


@kernel
def _move(
    scores: np.ndarray,
    sharpness: np.ndarray,
    members: np.ndarray,
    moved: np.ndarray,
    peaks: np.ndarray,
) -> None:
    """Each row goes most of the way from its memberships to the softmax of its scores.

    `peaks` gets each group's greatest membership.
    """
    for d in range(len(scores)):
        best, sums = load(scores, d, 0), spread(0)
        for z in range(LANES, scores.shape[1], LANES):
            best = maximum(best, load(scores, d, z))
        for z in range(0, scores.shape[1], LANES):
            odds = maximum((load(scores, d, z) - greatest(best)) * sharpness[d], -30) * 2**-8 + 1
            for _ in range(8):  # (1 + x/n)ⁿ is near enough to exp(x)
                odds = odds * odds
            store(moved, d, z, odds)
            sums = sums + odds
        scale = (1 - _INERTIA) / total(sums)
        for z in range(0, scores.shape[1], LANES):
            mixed = load(moved, d, z) * scale + load(members, d, z) * _INERTIA
            store(moved, d, z, mixed)
            store(peaks, 0, z, maximum(load(peaks, 0, z), mixed))


class Evidence:
    """What is known of a sample of documents: their counts, and their points as unit vectors."""

    def __init__(
        self,
        counts: csr_array,
        points: np.ndarray,
        word_weight: float = WORD_WEIGHT,
        point_weight: float = POINT_WEIGHT,
    ) -> None:
        self.counts, self.points = counts, points
        self._word_weight, self._point_weight = word_weight, point_weight
        self._lengths = np.maximum(row_sums(counts), 1e-9)
        self._sharpness = _SHARPNESS * self._lengths / (self._lengths + _SHORT_WORDS)
        self._word_totals = column_sums(counts).astype(np.float32) + np.float32(1e-3)
        self._n_wz = padded_zeros(counts.shape[1], LANES)

    def of(self, rows: np.ndarray) -> "Evidence":
        return Evidence(self.counts[rows], self.points[rows], self._word_weight, self._point_weight)

    def scores(self, members: np.ndarray, count: int) -> np.ndarray:
        """Log odds of belonging to each of `count` groups. They are padded, as `members` must be.

        A score adds the mean log likelihood of the row's words under the group's other rows, its
        cosine to their centre, and the log of the group's size.
        """
        counts, priors = self.counts, np.float32(SMOOTHING / count) * self._word_totals
        scores, sums = np.empty_like(members), members.T @ self.points
        _left_out_logs(
            counts.indptr, counts.indices, counts.data, priors, members, self._n_wz, scores
        )
        biases = SIZE_WEIGHT * np.log1p(np.ones_like(self._lengths) @ members)
        biases[count:] = -1e4  # so that no row joins the padding
        groups = np.stack([self._lengths @ members + priors.sum(), (sums**2).sum(1), biases])
        dots = self.points @ sums.T
        _score(members, self._lengths, scores, dots, groups, self._word_weight, self._point_weight)
        return scores

    def settle(self, members: np.ndarray, rounds: int) -> tuple[np.ndarray, np.ndarray]:
        """Move documents to the groups that suit them. Returns the members and their scores."""
        count, members = members.shape[1], padded(members)
        for _ in range(rounds):
            scores, moved = self.scores(members, count), np.empty_like(members)
            peaks = padded_zeros(1, count)
            _move(scores, self._sharpness, members, moved, peaks)
            if peaks[0, :count].min() <= 0.5:  # or else every group surely has a member
                _keep_last_members(members, moved)
            members = moved
        return members[:, :count], scores[:, :count]


def _keep_last_members(before: np.ndarray, after: np.ndarray) -> None:
    """Undo the moves that would empty a group, so that the number asked for is the number got."""
    was, now = before.argmax(1), after.argmax(1)
    while True:
        staying = (np.bincount(now, minlength=after.shape[1]) == 0)[was]
        if not staying.any():
            return
        after[staying], now[staying] = before[staying], was[staying]


def descending(most: int, least: int, rate: float) -> list[int]:
    counts = [most]
    while counts[-1] > least:
        counts.append(max(least, int(counts[-1] * rate)))
    return counts


def groupings(
    evidence: Evidence, counts: Iterable[int], random: np.random.Generator
) -> Iterator[tuple[np.ndarray, float]]:
    """Each row's cluster, and the mean margin, at each of the descending counts."""
    first, *others = counts
    rough = one_hot(kmeans(evidence.points, first, random), first)
    members, scores = evidence.settle(rough, _FIRST_ROUNDS)
    yield members.argmax(1), _margin(scores)
    for count in others:
        members, scores = evidence.settle(_merged(members, scores, count), _ROUNDS)
        yield members.argmax(1), _margin(scores)


def _margin(scores: np.ndarray) -> float:
    """By how much a row's best score passes its second best, on average."""
    if scores.shape[1] < 2:
        return 0.0
    second, best = np.partition(scores[:_MARGIN_ROWS], -2)[:, -2:].T
    return float((best - second).mean())


def _merged(members: np.ndarray, scores: np.ndarray, count: int) -> np.ndarray:
    """(rows, count) memberships, by joining the cheapest pair of groups again and again.

    The arguments are overwritten.
    """
    sizes, sums = np.ones(len(members), np.float32) @ members, members.T @ scores
    alive, barred = np.ones(len(sizes), bool), np.tril(np.full(sums.shape, np.inf, np.float32))
    while alive.sum() > count:
        means = sums / sizes[:, None]
        # What the documents of each group lose, on average, if the other group scores them.
        losses = np.diag(means)[:, None] - means
        pair_sizes = np.outer(sizes, sizes) / (sizes[:, None] + sizes)
        costs = (losses + losses.T).clip(1e-6) * pair_sizes**_SIZE_POWER
        kept, gone = divmod((costs + barred).argmin(), len(sizes))
        members[:, kept] += members[:, gone]
        scores[:, kept] = best = np.maximum(scores[:, kept], scores[:, gone])
        sizes[kept] += sizes[gone]
        sums[kept] += sums[gone]
        sums[:, kept] = best @ members
        alive[gone], barred[gone], barred[:, gone] = False, np.inf, np.inf
    return members.compress(alive, 1)
