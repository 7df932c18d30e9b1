"""Sorting documents into groups by how well each group predicts their words.

A document is scored against a group with its own words left out of that group. Otherwise it
fits wherever it already is, and no mistake of the first grouping is ever undone.
"""

import numpy as np
from scipy.sparse import csr_array

from summarizer.kernels import kernel
from summarizer.plsa.products import normalized, product, row_sums, unit_rows

SMOOTHING = 2.0  # words lent to the groups in the corpus's proportions, as a multiple of it
WORD_WEIGHT = 28.0  # of the mean log likelihood of a document's words
POINT_WEIGHT = 12.0  # of the cosine to a group's centre
SIZE_WEIGHT = 0.3  # of the log of a group's size
_LEAST_MEMBERSHIP = 0.02
_INERTIA = 0.3  # all documents move at once, and without it pairs swap places for ever


@kernel
def _leave_out(
    indptr: np.ndarray,
    indices: np.ndarray,
    counts: np.ndarray,
    rows: np.ndarray,
    groups: np.ndarray,
    memberships: np.ndarray,
    n_wz: np.ndarray,
    losses: np.ndarray,
) -> None:
    """For each membership, the change in the row's log counts if its words left the group."""
    for pair in range(len(rows)):
        loss, row = np.float32(0), rows[pair]
        for at in range(np.uint64(indptr[row]), np.uint64(indptr[row + 1])):
            own = counts[at] * memberships[pair] / n_wz[np.uint32(indices[at]), groups[pair]]
            loss += counts[at] * np.log(max(np.float32(1) - own, np.float32(1e-6)))
        losses[pair] = loss


class Evidence:
    """What is known of a sample of documents: their counts, and their places as unit vectors."""

    def __init__(self, counts: csr_array, points: np.ndarray) -> None:
        self.counts, self.points = counts, points
        self._transposed = counts.T.tocsr()
        self._lengths, self._word_totals = row_sums(counts), row_sums(self._transposed)

    def _fits(self, members: np.ndarray) -> np.ndarray:
        """(rows, groups): mean log likelihood of each row's words under the group's other rows."""
        counts, lengths = self.counts, self._lengths
        n_wz = product(self._transposed, members)
        n_wz = n_wz + (SMOOTHING / members.shape[1] * self._word_totals)[:, None]
        totals = lengths @ members + SMOOTHING / members.shape[1] * lengths.sum()
        fits = product(counts, np.log(n_wz)) - np.outer(lengths, np.log(totals))

        rows, groups = np.divmod(np.flatnonzero(members > _LEAST_MEMBERSHIP), members.shape[1])
        memberships, losses = members[rows, groups], np.empty(len(rows), np.float32)
        _leave_out(
            counts.indptr, counts.indices, counts.data, rows, groups, memberships, n_wz, losses
        )
        shrinkage = np.log1p(-lengths[rows] * memberships / totals[groups])
        fits[rows, groups] += losses - lengths[rows] * shrinkage
        return fits / np.maximum(lengths, 1e-9)[:, None]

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
