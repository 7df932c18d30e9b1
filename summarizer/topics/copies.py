"""Copies of a text keep their rows and their share, but teach once."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.sparse import csr_array

from summarizer.kernels.matrices import column_sums, normalized, one_hot, row_sums, unit_rows
from summarizer.kernels.storage import taken, zeros
from summarizer.plsa.model import Model
from summarizer.plsa.training_data import fingerprints

_SHORT_ANSWER = 3  # words, which many people may give without copying
_FEWEST_COPIES, _LEAST_SHARE = 5, 0.01  # for a topic of their own
_STRAY_HOLDERS = 2  # other rows that may have a word, and it still be the copies' own
_FEWEST_OTHERS = 12  # rows that must be left to learn the other topics from
_SAME_SUBJECT = 0.3  # cosine
_SMOOTHING = 1e-6  # EM cannot raise a probability from zero


@dataclass(frozen=True)
class Copies:
    originals: np.ndarray
    """For each row, the row that it copies, or itself."""
    teachers: np.ndarray
    """The rows that topics are learned from."""
    lone: np.ndarray
    """A row of each much copied text that is like no other, and would spoil any topic it joined."""
    members: np.ndarray
    """(lone rows, extra topics): 1 where a lone row is on one of the topics made for them."""

    @classmethod
    def among(cls, counts: csr_array, topics: int | None) -> "Copies":
        _, firsts, groups, sizes = np.unique_all(fingerprints(counts, 0))
        words, rows = np.diff(counts.indptr), np.arange(len(groups))
        is_lone = (sizes >= max(_FEWEST_COPIES, _LEAST_SHARE * len(rows))) & (words[firsts] > 0)
        others = firsts[~is_lone]
        if is_lone.any():
            # They are lone only if most of their words are found nowhere else.
            is_own_word = column_sums(taken(counts, others), cap=1) <= _STRAY_HOLDERS
            copied = counts[firsts[is_lone]]
            is_lone[np.flatnonzero(is_lone)] = 2 * (copied @ is_own_word) > row_sums(copied)
        members = _subjects(counts[firsts[is_lone]])
        if len(others) < _FEWEST_OTHERS or 2 * members.shape[1] > (topics or len(others)):
            is_lone[:], members = False, members[:0, :0]
        originals = np.where(is_lone[groups] | (words > _SHORT_ANSWER), firsts[groups], rows)
        teachers = np.flatnonzero((originals == rows) & ~is_lone[groups])
        return cls(originals, teachers, firsts[is_lone], members)

    def restored(self, model: Model, counts: csr_array, embeddings: np.ndarray | None) -> Model:
        """From a model of the teachers to one of all the rows."""
        topics = model.p_z_given_d.shape[1]
        rows, width = len(self.originals), topics + self.members.shape[1]
        mixtures = zeros(rows * width).reshape(rows, width)
        mixtures[self.teachers, :topics] = model.p_z_given_d
        mixtures[self.lone, topics:] = self.members
        own = normalized(counts[self.lone].T @ self.members + np.float32(_SMOOTHING), 0)
        return replace(
            model,
            p_w_given_z=np.hstack([model.p_w_given_z, own]),
            p_z_given_d=taken(mixtures, self.originals),
            embeddings=embeddings,
        )


def _subjects(counts: csr_array) -> np.ndarray:
    """(rows, subjects): the few wordings of one complaint are joined, by single linkage."""
    points = unit_rows(counts[:, np.unique(counts.indices)].toarray())
    linked = np.linalg.matrix_power(points @ points.T > _SAME_SUBJECT, len(points))
    firsts, subjects = np.unique_inverse([row.argmax() for row in linked])
    return one_hot(subjects, len(firsts))
