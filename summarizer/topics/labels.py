"""How topics line up with known labels."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

_LEAST_MATCH = 0.25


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
