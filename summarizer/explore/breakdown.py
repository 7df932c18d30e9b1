"""Topic shares by group, with intervals."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from summarizer.topics.topic_map import TopicMap

_Z = 1.96
_BLOCK_ROWS = 20_000


@dataclass(frozen=True)
class Breakdown:
    """Each topic's share of each group's words, by topic id. An empty group's shares are 0."""

    by: str
    """The column, or for a trend the period, such as "month" or "5 years"."""
    groups: list[str]
    queries: list[str]
    """For each group, what to ask `where` for its documents."""
    sizes: list[int]
    """The documents in each group that have a topic."""
    shares: dict[int, list[float]]
    lows: dict[int, list[float]]
    highs: dict[int, list[float]]
    """With `lows`, the 95% interval: what other documents of the same group might have shown."""
    left_out: int
    """The documents that are in no group, or have no topic."""


def break_down(
    result: TopicMap, by: str, groups: list[tuple[str, str]], rows: np.ndarray, codes: np.ndarray
) -> Breakdown:
    """Row `rows[i]` is in the group `codes[i]`, a name and a query.

    Shares are Hazen's equation 5 within a group.
    """
    placed = result.main_columns[rows] >= 0
    rows, codes = rows[placed], codes[placed]
    lengths = result.corpus.lengths[rows].astype(float)
    totals = np.bincount(codes, lengths, len(groups))
    weights = lengths / np.maximum(totals[codes], 1e-30)

    share, first, second = np.zeros((3, len(groups), len(result.cards)))
    for start in range(0, len(rows), _BLOCK_ROWS):
        block = slice(start, start + _BLOCK_ROWS)
        mixtures, size = result.mixtures[rows[block]].astype(float), len(rows[block])
        members = csr_array((weights[block], (codes[block], np.arange(size))), (len(groups), size))
        share += members @ mixtures
        first += members.power(2) @ mixtures
        second += members.power(2) @ mixtures**2
    share = share.clip(0, 1)
    concentration = np.bincount(codes, weights**2, len(groups))[:, None]
    variance = np.maximum(second - 2 * share * first + share**2 * concentration, 0)
    low, high = _interval(share, variance, concentration)

    def by_id(table: np.ndarray) -> dict[int, list[float]]:
        return {topic.id: table[:, result.column(topic.id)].tolist() for topic in result.all_topics}

    sizes = np.bincount(codes, minlength=len(groups)).tolist()
    left_out = len(result.corpus) - np.count_nonzero(np.bincount(rows))
    names, queries = map(list, zip(*groups, strict=True))
    return Breakdown(
        by, names, queries, sizes, by_id(share), by_id(low), by_id(high), int(left_out)
    )


def _interval(
    share: np.ndarray, variance: np.ndarray, concentration: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Wilson's score interval, with documents and not words as the sample.

    Documents that are all of one topic or none of it vary the most; mixed ones tell more, and
    count for more. With few documents the variance is itself unsure, so it leans to the most.
    """
    documents = 1 / np.where(concentration > 0, concentration, 1)
    most = share * (1 - share) / documents
    seen = np.divide(variance, most, out=np.ones_like(most), where=most > 1e-12)
    # The variance of a rare topic rests on the few documents that have it.
    telling = (documents - 1) * np.minimum(share, 1 - share)
    size = documents / np.minimum((seen * telling + 2) / (telling + 2), 1)
    middle = (share + _Z**2 / (2 * size)) / (1 + _Z**2 / size)
    reach = _Z * np.sqrt(share * (1 - share) / size + _Z**2 / (4 * size**2)) / (1 + _Z**2 / size)
    low, high = (middle - reach).clip(0, share), (middle + reach).clip(share, 1)
    return low, np.where(concentration > 0, high, 0)
