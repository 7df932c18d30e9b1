"""Remembering what was worked out about a corpus, for as long as the corpus lives."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

Outcome = TypeVar("Outcome")

_MOST_KEPT = 32


def remembered(function: Callable[..., Outcome]) -> Callable[..., Outcome]:
    """Like `lru_cache`, but it does not keep its first argument alive."""
    memory: WeakKeyDictionary[Any, dict[tuple[Any, ...], Outcome]] = WeakKeyDictionary()

    @wraps(function)
    def recall(owner: Any, *rest: Any) -> Outcome:
        known = memory.get(owner, {})
        outcome = known[rest] if rest in known else function(owner, *rest)
        # Replaced, not changed, since the app asks from several threads.
        others = [entry for entry in known.items() if entry[0] != rest]
        memory[owner] = dict([*others[1 - _MOST_KEPT :], (rest, outcome)])
        return outcome

    return recall
