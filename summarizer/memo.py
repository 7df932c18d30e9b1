"""Remembering what a later stage has worked out about an object, in that object."""

from collections.abc import Callable
from dataclasses import fields
from functools import wraps
from typing import Any, TypeVar

Outcome = TypeVar("Outcome")
Memo = dict[Callable[..., Any], dict[tuple[Any, ...], Any]]
"""By function, its outcomes by argument. They live as long as their owner."""


def remembered(most: int = 32) -> Callable[[Callable[..., Outcome]], Callable[..., Outcome]]:
    """Like `lru_cache`, but kept in the `memo` of the first argument.

    Keyword arguments, such as a progress callback, must not change the outcome.
    """

    def decorate(function: Callable[..., Outcome]) -> Callable[..., Outcome]:
        @wraps(function)
        def recall(owner: Any, *key: Any, **others: Any) -> Outcome:
            known = owner.memo.get(function, {})
            outcome = known[key] if key in known else function(owner, *key, **others)
            # Replaced, not changed, since the app asks from several threads.
            earlier = [entry for entry in known.items() if entry[0] != key]
            owner.memo[function] = dict([*earlier, (key, outcome)][-most:])
            return outcome

        return recall

    return decorate


def without_caches(owner: Any) -> tuple[Any, ...]:
    """A `__reduce__` that rebuilds a dataclass from its fields, so that copies hold no caches.

    A field declared with `compare=False` is a cache too, and comes back as None.
    """
    arguments = (each for each in fields(owner) if each.init)
    return type(owner), tuple(getattr(owner, f.name) if f.compare else None for f in arguments)
