"""A window on items of uneven height that never measures more than it shows."""

from collections.abc import Callable, Iterator
from math import ceil


class Viewport:
    """The top line is line `line` of item `item`. Every item is at least one line high."""

    def __init__(self, height_of: Callable[[int], int]) -> None:
        self._height_of = height_of
        self.count = self.height = self.item = self.line = 0

    def places(self) -> Iterator[tuple[int, int]]:
        """The item and its line for each row on screen."""
        item, line = self.item, self.line
        for _ in range(self.height):
            if item >= self.count:
                return
            yield item, line
            item, line = (item, line + 1) if line + 1 < self._height_of(item) else (item + 1, 0)

    def scroll_bar(self) -> range:
        """The rows that its thumb covers: none, if everything is in view."""
        if not (places := list(self.places())):
            return range(0)
        (first, above), (last, line), rows = places[0], places[-1], len(places)
        start = (first + above / self._height_of(first)) / self.count
        end = (last + (line + 1) / self._height_of(last)) / self.count
        size = max(1, min(rows - 1, int(rows * (end - start))))
        top = rows - size if end == 1 else min(rows - size, ceil(rows * start))
        return range(top, top + size) if end - start < 1 else range(0)

    def scroll(self, lines: int) -> bool:
        """Move by this many lines, within bounds, and say whether anything moved."""
        before = self.item, self.line
        self._shift(lines)
        spare = self.height - len(list(self.places()))
        self._shift(-spare)
        return before != (self.item, self.line)

    def put(self, item: int, row: int = 0) -> None:
        """Have an item start on this row, or as near as can be."""
        self.item, self.line = item, 0
        self.scroll(-row)

    def reveal(self, item: int) -> None:
        if (item, 0) < (self.item, self.line):
            self.put(item)
        elif (item, self._height_of(item) - 1) not in self.places():
            self.put(item, max(0, self.height - self._height_of(item)))

    def _shift(self, lines: int) -> None:
        if self.item >= self.count:
            self.item = max(0, self.count - 1)
        line = self.line + lines
        while line < 0 and self.item > 0:
            self.item -= 1
            line += self._height_of(self.item)
        while self.item < self.count - 1 and line >= self._height_of(self.item):
            line -= self._height_of(self.item)
            self.item += 1
        self.line = max(0, min(line, self._height_of(self.item) - 1)) if self.count else 0
