"""The paper's start of EM and its range of topic counts (Hazen, sections 2.3 and 2.5)."""

import numpy as np
from scipy.sparse import csr_array

from summarizer.errors import SettingsError
from summarizer.plsa.products import row_sums
from summarizer.progress import Progress, report

MOST_ROWS = 25_000  # whose distances, and scipy's copy of them, take 5 GB
_BLOCK = 256


def document_tree(counts: csr_array, progress: Progress) -> np.ndarray:
    """Average linkage on the cosines between rows of counts, as scipy's linkage matrix."""
    from scipy.cluster.hierarchy import linkage

    rows = counts.shape[0]
    if rows > MOST_ROWS:
        raise SettingsError(
            f"The paper's start compares every pair of documents, and {rows:,} are too many "
            f"(the limit is {MOST_ROWS:,}). Use the default method."
        )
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
