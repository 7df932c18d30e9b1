"""A list of passages, with the sentence to quote from each."""

import time
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from summarizer import Passage, Passages, Sentence

_SLICE_SECONDS = 0.015  # about a frame: the top of a list shows before the rest is read


class Entry(NamedTuple):
    passage: "Passage"
    quote: "Passage | Sentence"
    matches: list[tuple[int, int]]
    """Where the search's words are in the quote."""


@dataclass
class Evidence:
    """Choosing a sentence takes milliseconds, so it is done only for those that come into view."""

    passages: "Passages"
    are_quotes: bool = False
    """Whether each passage is quoted whole."""
    entries: dict[int, Entry] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.passages)

    def unread(self, indices: Iterable[int]) -> list[int]:
        return [index for index in indices if index not in self.entries and index < len(self)]

    def read(self, indices: Iterable[int]) -> None:
        """Read the first of these that is unread, and as many more as there is time for."""
        deadline = time.monotonic() + _SLICE_SECONDS
        for index in self.unread(indices):
            passage = self.passages[index]
            hit = None if self.are_quotes else self.passages.telling(index)
            quote, matches = (hit.sentence, hit.spans) if hit else (passage, [])
            self.entries[index] = Entry(passage, quote, matches)
            if time.monotonic() > deadline:
                return
