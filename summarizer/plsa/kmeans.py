"""Spherical k-means, as a first rough grouping."""

import numpy as np

from summarizer.kernels.matrices import group_sums, unit_rows

_SEED_ROWS = 3000  # among which the seeds are chosen
_TRIES = 6  # candidates for each seed
_ROUNDS = 10  # at most; the grouping need only be rough


def kmeans(points: np.ndarray, count: int, random: np.random.Generator) -> np.ndarray:
    """Each point's group. No group is empty."""
    seeds = _spread_seeds(points[: max(_SEED_ROWS, 2 * count)], count, random)
    centres, groups = points[seeds], np.full(len(points), -1)
    for _ in range(_ROUNDS):
        before, groups = groups, (points @ centres.T).argmax(1)
        if np.bincount(groups, minlength=count).min() == 0:
            groups[seeds] = np.arange(count)
        if (groups == before).all():
            break
        centres = unit_rows(group_sums(points, groups, count))
    return groups


def _spread_seeds(points: np.ndarray, count: int, random: np.random.Generator) -> np.ndarray:
    """Greedy k-means++: distinct rows, far from one another."""
    seeds = [int(random.integers(len(points)))]
    distances = 1 - points @ points[seeds[0]]
    columns = np.ascontiguousarray(points.T)
    while len(seeds) < count:
        odds = distances.clip(1e-9).astype(float)
        odds[seeds] = 0
        tried = odds.cumsum().searchsorted(odds.sum() * random.random(_TRIES), "right")
        after = np.minimum(distances, 1 - points[tried] @ columns)
        best = after.sum(1).argmin()
        seeds.append(int(tried[best]))
        distances = after[best]
    return np.array(seeds)
