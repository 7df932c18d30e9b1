"""Choosing the number of topics, among the counts whose clusters come back on resampled rows.

A count's stability is the share of its clusters that come back. Its margin is by how much rows
prefer their cluster to the second best. A count is clear if the margin peaks there and it is
stable. Where none is, the choice is a readable count.
"""

import numpy as np

from summarizer.plsa.contingency import jaccard, overlaps
from summarizer.plsa.ensemble import Ensemble
from summarizer.plsa.model import CountChoice

SAME_TOPIC = 0.5  # the least Jaccard index of two clusters
_COUNTS = (128, 90, 68, 54, 44, 36, 30, 25, 21, 18, 15, 12, 10, 9, 8, 7, 6, 5, 4, 3, 2)
_MOST_CLEAR = 68  # with room above it for the margin to fall
_ROWS_A_CLUSTER = 6  # but a tiny corpus is tried with up to _FEW_CLUSTERS, of three rows
_FEW_CLUSTERS = 14
_STABLE = 0.7  # the share of clusters that must come back
_LEAST_FALL = 0.1  # of the margin, from its peak to finer counts
_PLATEAU = 0.15  # of that fall: a count that is less far below the peak is as clear
_LUCK = 0.08  # stabilities that differ by less are a tie, which the finer count wins
_FEWEST_READABLE, _MOST_READABLE = 10, 21  # both are less for a small corpus
_DETAIL = 0.2  # twice the topics are worth an eighth of the stability
_LEVEL_GAP = 2  # the least ratio between two levels


def counts_to_try(rows: int) -> list[int]:
    most = max(rows // _ROWS_A_CLUSTER, min(rows // 3, _FEW_CLUSTERS), min(rows, 3))
    return [count for count in _COUNTS if count <= most] or [1]


def choose_count(ensemble: Ensemble) -> CountChoice:
    counts = np.array(sorted(ensemble.levels))
    stabilities = np.array([_stability(ensemble.levels[count], count) for count in counts])
    clear = _clear(counts, stabilities, np.array([ensemble.margins[count] for count in counts]))
    levels = [clear or _readable(counts, stabilities, len(ensemble.rows))]
    for at in np.lexsort((-counts, -stabilities.round(1))):  # by stability, then the finest first
        ratios = counts[at] / np.array(levels)
        if stabilities[at] >= _STABLE and np.maximum(ratios, 1 / ratios).min() >= _LEVEL_GAP:
            levels.append(int(counts[at]))
    tried, scores = tuple(counts.tolist()), tuple(stabilities.tolist())
    return CountChoice(tried, scores, tuple(sorted(levels)), levels[0], bool(clear))


def _stability(runs: np.ndarray, count: int) -> float:
    """The share of a run's clusters that the next run has too."""
    tables = [
        overlaps(*pair, (count, count)) for pair in zip(runs, np.roll(runs, 1, 0), strict=True)
    ]
    # A cluster is never left empty, so one with nothing to it ends up with an odd row or two.
    again = [(jaccard(table).max(1) > SAME_TOPIC) & (table.max(1) > 1) for table in tables]
    return float(np.mean(again))


def _clear(counts: np.ndarray, stabilities: np.ndarray, margins: np.ndarray) -> int | None:
    margins = margins / max(margins.max(), 1e-9)
    peak, fall = margins.argmax(), 1 - margins[margins.argmax() :].min()
    # Any corpus has two sides that stand apart, so two will do only if nothing finer comes back.
    only_sides = peak == 0 and (stabilities[2:] >= _STABLE).any()
    if fall < _LEAST_FALL or counts[peak] > _MOST_CLEAR or only_sides:
        return None
    plateau = (margins >= 1 - _PLATEAU * fall) & (stabilities >= _STABLE)
    if not plateau.any():
        return None
    return int(counts[plateau & (stabilities >= stabilities[plateau].max() - _LUCK)][-1])


def _readable(counts: np.ndarray, stabilities: np.ndarray, rows: int) -> int:
    """The best bargain between detail and stability, which is judged with a count's neighbours."""
    fewest = min(np.clip(np.sqrt(rows) // 4, 3, _FEWEST_READABLE), counts[-1])
    most = np.clip(rows // 10, 3, _MOST_READABLE)  # smaller clusters come back by chance
    smoothed = np.convolve(np.pad(stabilities, 2, "edge"), [1, 2, 3, 2, 1], "valid")
    merits = (smoothed + 1e-6) * counts**_DETAIL
    return int(counts[np.where((counts >= fewest) & (counts <= most), merits, -1).argmax()])
