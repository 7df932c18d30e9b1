"""The edits that were made, and the states to undo and redo to.

A model may be hundreds of megabytes, of which an edit changes little. So a state is kept as what
differs from the state next to it, and is put together again exactly.
"""

import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from summarizer.errors import EditError
from summarizer.kernels.storage import Growing, shards, stacked
from summarizer.topics.fit import Fit
from summarizer.topics.topic_map import TopicMap

_MOST_UNDOS = 50
_TABLES = ("p_w_given_z", "p_z_given_d", "embeddings")
_Guess = Callable[[slice], np.ndarray]
"""What some rows of a table probably hold. A wrong guess costs only room."""


@dataclass(frozen=True)
class _Difference:
    """The cells in which a table is not as guessed."""

    masks: list[tuple[slice, bytes]]
    values: np.ndarray

    @classmethod
    def of(cls, table: np.ndarray, guess: _Guess) -> "_Difference":
        masks, values = [], Growing(table.dtype)
        for rows in shards(table):
            differs = table[rows] != guess(rows)
            masks.append((rows, zlib.compress(np.packbits(differs).data, 1)))
            values.extend(table[rows][differs])
        return cls(masks, values.finish())

    def shards(self, guess: _Guess) -> Iterator[np.ndarray]:
        values = self.values
        for rows, mask in self.masks:
            part = guess(rows).astype(values.dtype, copy=False)
            cells = np.flatnonzero(np.unpackbits(np.frombuffer(zlib.decompress(mask), np.uint8)))
            part.put(cells, values[: len(cells)])
            values = values[len(cells) :]
            yield part


def _guesses(state: TopicMap, beside: TopicMap) -> dict[str, _Guess]:
    """Each table of a model, as the same topics, words and passages have it in the other."""
    ids, model = [card.id for card in beside.cards], beside.model
    topics = np.searchsorted(ids, [card.id for card in state.cards])
    rows = beside.fit.rows.at(*state.fit.rows.spans.T[:2])
    guesses: dict[str, _Guess] = {
        "p_w_given_z": lambda some: _cells(model.p_w_given_z, np.r_[some], topics),
        "p_z_given_d": lambda some: _cells(model.p_z_given_d, rows[some], topics),
    }
    if (points := model.embeddings) is not None and state.model.embeddings is not None:
        guesses["embeddings"] = lambda some: points[rows[some]]
    return guesses


def _cells(table: np.ndarray, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
    return table[rows.clip(0, len(table) - 1)].take(columns, 1, mode="clip")


@dataclass(frozen=True)
class _Snapshot:
    """A state, which can be restored only from the one that was `beside` it."""

    state: TopicMap
    """With its tables empty, and without its caches."""
    differences: dict[str, _Difference]
    """Of its tables. There are none if it has the same Fit as the state beside it."""
    same_rows: bool

    @classmethod
    def of(cls, state: TopicMap, beside: TopicMap) -> "_Snapshot":
        fit = state.fit
        guesses = {} if fit is beside.fit else _guesses(state, beside)
        differences = {
            name: _Difference.of(getattr(fit.model, name), guess) for name, guess in guesses.items()
        }
        empty: dict[str, Any] = dict.fromkeys(guesses or _TABLES, np.zeros((0, 0)))
        bare = Fit(replace(fit.rows, known_counts=None), replace(fit.model, **empty), fit.method)
        return cls(replace(state, fit=bare), differences, fit.rows is beside.fit.rows)

    def restored(self, beside: TopicMap) -> TopicMap:
        if not self.differences:
            return replace(self.state, fit=beside.fit)
        bare = self.state.fit
        # A copy of its own rows, or the snapshot would hold on to the counts that they cache.
        fit = replace(bare, rows=beside.fit.rows if self.same_rows else replace(bare.rows))
        tables = {
            name: stacked(self.differences[name].shards(guess))
            for name, guess in _guesses(replace(self.state, fit=fit), beside).items()
        }
        return replace(self.state, fit=fit.with_model(**tables))


@dataclass(frozen=True)
class Edit:
    text: str
    kind: str | None = None
    """Such as "rename" or "level". A project keeps only the text."""


@dataclass(frozen=True)
class History:
    edits: tuple[Edit, ...] = ()
    past: tuple[_Snapshot, ...] = ()
    """The state before each of the last edits."""
    future: tuple[tuple[Edit, _Snapshot], ...] = ()
    """Each undone edit with the state that it made, the next to redo last."""

    def after(self, edit: Edit, before: TopicMap, after: TopicMap) -> "History":
        past = (*self.past, _Snapshot.of(before, after))
        return History((*self.edits, edit), past[-_MOST_UNDOS:])

    def can_undo(self, kind: str) -> bool:
        return bool(self.past) and self.edits[-1].kind == kind

    def undone(self, current: TopicMap) -> tuple[TopicMap, "History"]:
        if not self.past:
            raise EditError("There is nothing to undo.")
        state = self.past[-1].restored(current)
        future = (*self.future, (self.edits[-1], _Snapshot.of(current, state)))
        return state, History(self.edits[:-1], self.past[:-1], future)

    def redone(self, current: TopicMap) -> tuple[TopicMap, "History"]:
        if not self.future:
            raise EditError("There is nothing to redo.")
        edit, snapshot = self.future[-1]
        state = snapshot.restored(current)
        return state, replace(self.after(edit, current, state), future=self.future[:-1])

    def before_each(self, kind: str, state: TopicMap) -> Iterator[TopicMap]:
        """The states that edits of this kind were made on, going back from the present one."""
        steps = list(zip(self.edits[::-1], self.past[::-1], strict=False))
        while any(edit.kind == kind for edit, _ in steps):
            edit, snapshot = steps.pop(0)
            state = snapshot.restored(state)
            if edit.kind == kind:
                yield state
