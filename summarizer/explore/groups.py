"""The groups that a column makes."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from summarizer.corpus.corpus import Corpus
from summarizer.corpus.documents import REFERENCES
from summarizer.errors import InputError
from summarizer.explore.columns import Column, column, date_readings, number
from summarizer.explore.conditions import condition
from summarizer.explore.scales import positions
from summarizer.memo import remembered

MOST_GROUPS = 100
_MOST_NUMBERS = 12  # more are cut into fifths
_LONGEST_NAME = 80  # a longer value is an answer, not a group


@dataclass(frozen=True)
class Groups:
    """Member `members[i]` of a sample is in the group `codes[i]`, which has a name and a query."""

    by: str
    named: list[tuple[str, str]]
    members: np.ndarray
    codes: np.ndarray
    kind: str = "unordered"
    ranked: int = 0
    """As in `Breakdown`, like `kind`."""
    amounts: np.ndarray | None = None
    """For a number, that of each of `members`, or NaN."""


def groups_of(name: str, cells: Column) -> Groups:
    """In their own order if they have one, and in fifths if they are many numbers.

    Other groups come largest first.
    """
    if not len(cells.rows):
        raise InputError(f"The column {name!r} is empty. Choose another.")
    amounts, sizes = cells.amounts, cells.sizes
    if amounts is not None and np.isfinite(amounts).sum() > _MOST_NUMBERS:
        return _in_fifths(name, cells, amounts)
    order = np.argsort(-sizes, kind="stable")[: min(MOST_GROUPS, np.count_nonzero(sizes))]
    steps = np.array(positions([cells.keys[code] for code in order]), float)
    order, ranked = order[np.argsort(steps, kind="stable")], int(np.isfinite(steps).sum())
    places = np.full(len(sizes), -1)
    places[order] = range(len(order))
    kept = places[cells.codes] >= 0
    return Groups(
        name,
        [(cells.values[code], condition(name, cells.values[code])) for code in order],
        cells.rows[kept],
        places[cells.codes[kept]],
        "number" if amounts is not None else "ordered" if ranked else "unordered",
        ranked,
        None if amounts is None else amounts[cells.codes[kept]],
    )


@remembered()
def grouping_columns(corpus: Corpus) -> Sequence[str]:
    """The columns that put most of their documents in a few groups of several."""
    others = (name for name in corpus.metadata if name not in ("date", *REFERENCES))
    return [
        name for name in others if not name.endswith(" as given") and _groups_well(corpus, name)
    ]


def _groups_well(corpus: Corpus, name: str) -> bool:
    cells = column(corpus, name)
    sample = cells.keys[:20]
    if len(cells.keys) > 20 and all(any(date_readings(k)) and number(k) is None for k in sample):
        return False
    if len(cells.keys) > _MOST_NUMBERS and _numbers_the_rows(corpus, name, cells):
        return False
    has_lists = bool((np.diff(cells.rows) == 0).any())
    if has_lists and cells.amounts is not None:  # such as offsets
        return False
    largest = np.argsort(-cells.sizes, kind="stable")[:MOST_GROUPS]
    several = largest[cells.sizes[largest] > 1]
    if len(several) > 1 and 2 * cells.sizes[several].sum() >= len(cells.rows):
        return bool(np.median([len(cells.values[code]) for code in several]) <= _LONGEST_NAME)
    # Measurements can be banded. Whole numbers that never repeat are more likely ids.
    amounts = cells.amounts if len(cells.values) > _MOST_NUMBERS else None
    return amounts is not None and bool(
        len(amounts) < 0.9 * len(cells.rows) or (amounts % 1 > 0).any()
    )


def _numbers_the_rows(corpus: Corpus, name: str, cells: Column) -> bool:
    """As a data frame's index does, which repeats if frames were joined end to end."""
    if (amounts := cells.amounts) is None or (amounts % 1).any():
        return False
    is_unnamed = not corpus.headers.get(name, name).strip() or name.startswith("Unnamed: ")
    return is_unnamed or np.median(np.diff(amounts[cells.codes])) == 1


def _in_fifths(name: str, cells: Column, amounts: np.ndarray) -> Groups:
    kept = np.isfinite(amounts[cells.codes])
    each = amounts[cells.codes[kept]]
    edges = np.unique(np.quantile(each, [0.2, 0.4, 0.6, 0.8], method="lower"))
    _, codes = np.unique(np.searchsorted(edges, each), return_inverse=True)
    groups = []
    for code in range(codes.max() + 1):
        inside = cells.codes[kept][codes == code]
        ends = inside[amounts[inside].argmin()], inside[amounts[inside].argmax()]
        limits = [cells.values[end] for end in dict.fromkeys(ends)]
        groups.append((" to ".join(limits), condition(name, "..".join(limits))))
    # A list may have several numbers in one fifth. Its document counts once, with their mean.
    pairs, places = np.unique_inverse(cells.rows[kept] * len(groups) + codes)
    rows, codes = np.divmod(pairs, len(groups))
    means = np.bincount(places, each) / np.bincount(places)
    return Groups(name, groups, rows, codes, "number", len(groups), means)
