"""How much each topic matters (Hazen, section 3.1), and how it lines up with known labels."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

_BLOCK = 8192  # rows
_LEAST_MATCH = 0.25  # as in the paper


class Tally(NamedTuple):
    """The figures of a topic that take a pass over every row. `Topic` describes them."""

    share: float
    purity: float
    size: int
    passages: int
    documents: int
    label: str | None = None
    label_probability: float | None = None


def shares(p_z_given_d: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """P(z), equation 5, over the documents that have a mixture."""
    weighted = np.einsum("d,dz->z", lengths, p_z_given_d, dtype=float)
    return weighted / max(weighted.sum(), 1e-30)


def purities(p_z_given_d: np.ndarray) -> np.ndarray:
    """Equation 6: 1 for a topic that has its documents to itself, near 0 for one spread thin."""
    purity = np.zeros(p_z_given_d.shape[1])
    for start in range(0, len(p_z_given_d), _BLOCK):
        block = p_z_given_d[start : start + _BLOCK]
        purity += (block * np.log(np.maximum(block, 1e-30))).sum(0, dtype=float)
    return np.exp(purity / np.maximum(p_z_given_d.sum(0, dtype=float), 1e-30))


def scores(share: np.ndarray, purity: np.ndarray) -> np.ndarray:
    """Q(z), equation 7."""
    return 100 * share * purity


def label_members(labels: Sequence[str | None]) -> tuple[list[str], csr_array]:
    """The distinct labels, and a (labels, documents) matrix with a 1 for each labelled document."""
    names = sorted({label for label in labels if label is not None})
    number = {name: place for place, name in enumerate(names)}
    rows = [row for row, label in enumerate(labels) if label is not None]
    places = [number[label] for label in labels if label is not None]
    ones = np.ones(len(rows), np.float32)
    return names, csr_array((ones, (places, rows)), (len(names), len(labels)))


def matching_labels(
    labels: Sequence[str | None], p_z_given_d: np.ndarray
) -> list[tuple[str, float] | None]:
    """Each topic's likeliest label with P(t|z), where that passes 0.25 (Hazen, Table 1)."""
    names, members = label_members(labels)
    if not names:
        return [None] * p_z_given_d.shape[1]
    joint = members @ p_z_given_d
    p_t_given_z = joint / np.maximum(joint.sum(0), 1e-30)
    return [
        (names[column.argmax()], float(column.max())) if column.max() > _LEAST_MATCH else None
        for column in p_t_given_z.T
    ]
