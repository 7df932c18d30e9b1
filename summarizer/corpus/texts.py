"""Many strings, kept end to end as UTF-8 and read back when asked for."""

import operator
import os
import tempfile
import threading
import weakref
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, partial
from itertools import islice, pairwise
from typing import IO, Any

import numpy as np

from summarizer.kernels.storage import Growing, writing_scratch

_HELD_BYTES = 1 << 22  # beyond this the text waits in a private, nameless temporary file
_LISTED = 1 << 17  # more ids than this take too much memory as a list
_READ_TOGETHER = 1 << 18  # bytes, or strings if they are shorter
_SEEKING = threading.Lock()
Packed = tuple[bytes, np.ndarray]
"""Strings end to end, and where each ends."""


def packed(encoded: list[bytes]) -> Packed:
    return b"".join(encoded), np.fromiter(map(len, encoded), np.int64, len(encoded)).cumsum()


def read_at(file: IO[bytes], start: int, end: int) -> bytes:
    """Without using the file's position, which forked processes share."""
    if hasattr(os, "pread"):
        return os.pread(file.fileno(), end - start, start)
    with _SEEKING:  # Windows, which does not fork
        file.seek(start)
        return file.read(end - start)


class Texts(Sequence[str]):
    """String i is the bytes that `read(offsets[i], offsets[i + 1])` gives."""

    def __init__(self, read: Callable[[int, int], bytes], offsets: np.ndarray) -> None:
        self._read, self.offsets = read, offsets

    def __reduce__(self) -> tuple[Any, ...]:
        """The text itself: another process may not have the file that it is in."""
        return _from_blocks, (list(self.blocks()), self.offsets - self.offsets[0])

    @staticmethod
    def of(strings: Iterable[str]) -> "Texts":
        writer, encoded = TextsWriter(), map(str.encode, strings)
        while some := list(islice(encoded, 1000)):
            writer.extend(some)
        return writer.finish()

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def __getitem__(self, index: Any) -> Any:
        rows = range(len(self))
        if isinstance(index, slice):
            rows = rows[index]
            return list(self._run(rows) if rows.step == 1 else map(self.__getitem__, rows))
        row = rows[operator.index(index)]
        return self._read(*self.offsets[row : row + 2].tolist()).decode()

    def __iter__(self) -> Iterator[str]:
        return self._run(range(len(self)))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Texts | list) and list(self) == list(other)

    __hash__ = object.__hash__

    def _run(self, rows: range) -> Iterator[str]:
        """Many short strings at one reading."""
        row = rows.start
        while row < rows.stop:
            reach = int(self.offsets.searchsorted(self.offsets[row] + _READ_TOGETHER))
            ends = self.offsets[row : min(reach, rows.stop, row + _READ_TOGETHER) + 1]
            block = self._read(int(ends[0]), int(ends[-1]))
            yield from [block[a:b].decode() for a, b in pairwise((ends - ends[0]).tolist())]
            row += len(ends) - 1

    def sizes(self, rows: np.ndarray | int) -> np.ndarray:
        """Of these strings, in bytes."""
        return self.offsets[rows + 1] - self.offsets[rows]

    @cached_property
    def lengths(self) -> np.ndarray:
        """Of each string, in characters."""
        ends, at = self.offsets - self.offsets[0], 0
        continuations = np.zeros(len(ends), np.int64)  # bytes that start no character
        for block in self.blocks():
            if not block.isascii():
                places = np.flatnonzero(np.frombuffer(block, np.int8) < -64) + at
                np.add.at(continuations, ends.searchsorted(places, "right"), 1)
            at += len(block)
        return np.diff(ends) - continuations[1:]

    def blocks(self, size: int = 1 << 22) -> Iterator[bytes]:
        """All the bytes, a block at a time."""
        start, end = int(self.offsets[0]), int(self.offsets[-1])
        return (self._read(at, min(at + size, end)) for at in range(start, end, size))


def listed_if_few(strings: Texts) -> Sequence[str]:
    return list(strings) if len(strings) <= _LISTED else strings


class TextsWriter:
    def __init__(self) -> None:
        self._file = tempfile.SpooledTemporaryFile(_HELD_BYTES)  # noqa: SIM115 (see `finish`)
        self._offsets = Growing(np.int64)
        self._offsets.extend(np.zeros(1))

    def extend(self, encoded: list[bytes]) -> None:
        self.add(packed(encoded))

    def add(self, strings: Packed) -> None:
        self._offsets.extend(strings[1] + self._file.tell())
        with writing_scratch():
            self._file.write(strings[0])
            self._file.flush()

    def finish(self) -> Texts:
        offsets = self._offsets.finish()
        if offsets[-1] <= _HELD_BYTES:
            with self._file as file:
                file.seek(0)
                held = file.read()
            return Texts(lambda start, end: held[start:end], offsets)
        texts = Texts(partial(read_at, self._file), offsets)
        weakref.finalize(texts, self._file.close)
        return texts


def _from_blocks(blocks: list[bytes], offsets: np.ndarray) -> Texts:
    writer = TextsWriter()
    for block in blocks:
        writer.extend([block])
    texts = writer.finish()
    texts.offsets = offsets
    return texts
