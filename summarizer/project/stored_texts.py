"""Text that stays in the project file, and is checked whenever it is read."""

import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np

from summarizer.corpus.texts import Texts
from summarizer.project.members import MemberReader, MemberWriter, refusing, require

_PAGE = 1 << 13  # bytes under one checksum: reading a short text checks little else
_BLOCK = 1 << 20
_CHECKED_ON_OPENING = 1 << 28  # more text than this would keep the user waiting


def write_texts(writer: MemberWriter, name: str, texts: Texts) -> dict[str, Any]:
    checksums: list[int] = []

    def blocks() -> Iterator[bytes]:
        for block in texts.blocks(_BLOCK):
            checksums.extend(_checksums(memoryview(block)))
            yield block

    writer.blocks(f"{name}/utf8", blocks())
    return {
        "offsets": writer.array(f"{name}/offsets", texts.offsets - texts.offsets[0]),
        "checksums": writer.array(f"{name}/checksums", np.array(checksums, np.uint32)),
    }


def _checksums(data: memoryview) -> list[int]:
    return [zlib.crc32(data[at : at + _PAGE]) for at in range(0, len(data), _PAGE)]


class _Pages:
    """One member, whose every read is compared with the checksums of its pages."""

    def __init__(self, reader: MemberReader, name: str, checksums: np.ndarray) -> None:
        self._reader, self._checksums = reader, checksums
        self._start, self.size = reader.place(name)
        self._held: tuple[int, memoryview] = (0, memoryview(b""))
        require(checksums.shape == (-(-self.size // _PAGE),), f"{name} has the wrong size")

    def read(self, start: int, end: int) -> bytes:
        first, data = self._held
        if start < end and not first <= start < end <= first + len(data):
            first, data = self._held = self.checked(start, end - start)
        return bytes(data[start - first : end - first])

    def checked(self, at: int, size: int) -> tuple[int, memoryview]:
        first, last = at // _PAGE, -(-(at + size) // _PAGE)
        start, end = first * _PAGE, min(last * _PAGE, self.size)
        with refusing(self._reader.path):
            data = memoryview(self._reader.read(self._start + start, end - start))
            expected = self._checksums[first:last].tolist()
            require(_checksums(data) == expected, "its text fails its checksum")
        return start, data


class StoredTexts(Texts):
    def __init__(self, reader: MemberReader, name: str, form: dict[str, Any]) -> None:
        checksums = reader.array(f"{name}/checksums", form.get("checksums"))
        offsets = reader.array(f"{name}/offsets", form.get("offsets"))
        pages = _Pages(reader, f"{name}/utf8", checksums)
        require(are_offsets(offsets, pages.size), f"{name} has offsets out of order")
        if pages.size <= _CHECKED_ON_OPENING:
            for at in range(0, pages.size, _BLOCK):
                pages.checked(at, _BLOCK)
        super().__init__(pages.read, offsets.astype(np.int64, copy=False))
        self.path: Path = reader.path
        self.check: Callable[[str], None] | None = None
        """Applied to each text as it is read; raises ValueError."""

    def __getitem__(self, index: Any) -> Any:
        try:
            found = super().__getitem__(index)
            if self.check and isinstance(found, str):
                self.check(found)
        except (ValueError, RecursionError):
            with refusing(self.path):
                raise
        return found

    def _run(self, rows: range) -> Iterator[str]:
        with refusing(self.path):
            for text in super()._run(rows):
                if self.check:
                    self.check(text)
                yield text


def are_offsets(offsets: np.ndarray, end: int) -> bool:
    """Whether these run from 0 to `end` and never back."""
    if offsets.ndim != 1 or offsets.dtype.kind != "i" or not len(offsets):
        return False
    return bool(offsets[0] == 0 and offsets[-1] == end and (offsets[1:] >= offsets[:-1]).all())
