"""Sorting documents into groups by how well each group predicts their words.

A document is scored against a group with its own words left out of that group. Otherwise it
fits wherever it already is, and no mistake of the first grouping is ever undone.
"""

import numpy as np
from scipy.sparse import csr_array

from summarizer.corpus.stop_list import column_sums
from summarizer.kernels import kernel
from summarizer.plsa.products import normalized, product, row_sums, unit_rows

SMOOTHING = 2.0  # words lent to the groups in the corpus's proportions, as a multiple of it
WORD_WEIGHT = 28.0  # of the mean log likelihood of a document's words
POINT_WEIGHT = 12.0  # of the cosine to a group's centre
SIZE_WEIGHT = 0.3  # of the log of a group's size
_LEAST_MEMBERSHIP = 0.02
_INERTIA = 0.3  # all documents move at once, and without it pairs swap places for ever


@kernel
def _count_and_leave_out(
    indptr: np.ndarray,
    indices: np.ndarray,
    counts: np.ndarray,
    edges: np.ndarray,
    rows: np.ndarray,
    memberships: np.ndarray,
    n_zw: np.ndarray,
    losses: np.ndarray,
) -> None:
    """Add each group's rows to n_zw; then find what each row's log counts lose if it leaves.

    Group z has the rows and memberships from `edges[z]` to `edges[z + 1]`.
    """
    for z in range(len(edges) - 1):
        for pair in range(edges[z], edges[z + 1]):
            for at in range(np.uint64(indptr[rows[pair]]), np.uint64(indptr[rows[pair] + 1])):
                n_zw[z, np.uint32(indices[at])] += counts[at] * memberships[pair]
        for pair in range(edges[z], edges[z + 1]):
            loss = np.float32(0)
            for at in range(np.uint64(indptr[rows[pair]]), np.uint64(indptr[rows[pair] + 1])):
                own = counts[at] * memberships[pair] / n_zw[z, np.uint32(indices[at])]
                loss += counts[at] * np.log(max(np.float32(1) - own, np.float32(1e-6)))
            losses[pair] = loss


class Evidence:
    """What is known of a sample of documents: their counts, and their places as unit vectors."""

    def __init__(self, counts: csr_array, points: np.ndarray) -> None:
        self.counts, self.points = counts, points
        self._lengths = np.maximum(row_sums(counts), 1e-9)
        self._word_totals = column_sums(counts).astype(np.float32)

    def _fits(self, members: np.ndarray) -> np.ndarray:
        """(rows, groups): mean log likelihood of each row's words under the group's other rows."""
        counts, lengths, count = self.counts, self._lengths, members.shape[1]
        groups, rows = np.divmod(np.flatnonzero((members > _LEAST_MEMBERSHIP).T), len(members))
        memberships, losses = members[rows, groups], np.empty(len(rows), np.float32)
        n_zw = np.tile(np.float32(SMOOTHING / count) * self._word_totals, (count, 1))
        _count_and_leave_out(
            counts.indptr, counts.indices, counts.data, np.searchsorted(groups, range(count + 1)),
            rows, memberships, n_zw, losses,
        )  # fmt: skip
        totals = n_zw.sum(1)
        fits = product(counts, np.log(n_zw, out=n_zw).T) / lengths[:, None] - np.log(totals)
        shrinkage = np.log1p(-lengths[rows] * memberships / totals[groups])
        fits[rows, groups] += losses / lengths[rows] - shrinkage
        return fits

    def scores(self, members: np.ndarray) -> np.ndarray:
        """(rows, groups): log odds of belonging."""
        scores = WORD_WEIGHT * self._fits(members)
        scores += self.points @ (POINT_WEIGHT * unit_rows(members.T @ self.points)).T
        return scores + SIZE_WEIGHT * np.log1p(np.einsum("dz->z", members))

    def settle(self, members: np.ndarray, rounds: int) -> tuple[np.ndarray, np.ndarray]:
        """Move documents to the groups that suit them. Returns the members and their scores."""
        for _ in range(rounds):
            scores = self.scores(members)
            best = scores[np.arange(len(scores)), scores.argmax(1)]  # quicker than max()
            moved = normalized(np.exp(np.maximum(scores - best[:, None], -30)), 1)
            moved = (1 - _INERTIA) * moved + _INERTIA * members
            _keep_last_members(members, moved)
            members = moved
        return members, scores


def _keep_last_members(before: np.ndarray, after: np.ndarray) -> None:
    """Undo the moves that would empty a group, so that the number asked for is the number got."""
    was, now = before.argmax(1), after.argmax(1)
    while True:
        staying = (np.bincount(now, minlength=after.shape[1]) == 0)[was]
        if not staying.any():
            return
        after[staying], now[staying] = before[staying], was[staying]
