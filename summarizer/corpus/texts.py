"""Many strings, kept end to end as UTF-8 and read back when asked for."""

import operator
import tempfile
import threading
import weakref
from collections.abc import Iterator, Sequence
from typing import IO, Any

import numpy as np

from summarizer.errors import OutputError

_HELD_BYTES = 1 << 22  # beyond this the text waits in a private, nameless temporary file


class Texts(Sequence[str]):
    """String i is the bytes from `offsets[i]` to `offsets[i + 1]` of `file`, which this closes."""

    def __init__(self, file: IO[bytes], offsets: np.ndarray) -> None:
        self._file = file
        self._lock = threading.Lock()
        self.offsets = offsets
        weakref.finalize(self, file.close)

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def __getitem__(self, index: Any) -> Any:
        rows = range(len(self))
        if isinstance(index, slice):
            return [self[row] for row in rows[index]]
        row = rows[operator.index(index)]
        return self._read(*self.offsets[row : row + 2].tolist()).decode()

    def blocks(self, size: int = 1 << 22) -> Iterator[bytes]:
        """All the bytes, a block at a time."""
        start, end = int(self.offsets[0]), int(self.offsets[-1])
        return (self._read(at, min(at + size, end)) for at in range(start, end, size))

    def _read(self, start: int, end: int) -> bytes:
        with self._lock:
            self._file.seek(start)
            return self._file.read(end - start)


class TextsWriter:
    def __init__(self) -> None:
        self._file = tempfile.SpooledTemporaryFile(_HELD_BYTES)  # noqa: SIM115 (Texts closes it)
        self._sizes = [0]

    def extend(self, encoded: list[bytes]) -> None:
        try:
            self._file.write(b"".join(encoded))
            self._file.flush()
        except OSError as error:
            raise OutputError(
                f"{tempfile.gettempdir()}: cannot keep the text there ({error.strerror}). "
                "Set TMPDIR to a folder with more room."
            ) from error
        self._sizes += map(len, encoded)

    def finish(self) -> Texts:
        return Texts(self._file, np.cumsum(self._sizes, dtype=np.int64))
