"""One file's bytes, wherever they are kept and however they are compressed."""

import importlib
import io
import os
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, BinaryIO

from summarizer.corpus import limits
from summarizer.corpus.sources import Source, parsing, split_ending
from summarizer.errors import InputError
from summarizer.progress import Progress
from summarizer.settings import Settings

_COMPRESSION = re.compile(rb"(?P<gzip>\x1f\x8b)|(?P<lzma>\xfd7zXZ)|(?P<bz2>BZh\d1AY&SY)")
_BUFFER = 1 << 16


@dataclass(slots=True)
class File:
    name: str
    """For messages."""
    relative: str
    """The path below the folder that was asked for; ids and labels come from it."""
    size: int
    """The bytes that it takes where it is stored."""
    open_stored: Callable[[], Any]
    """A buffered binary stream of the file as it is stored."""
    neighbour: Callable[[str], "File | None"] = lambda path: None
    _stored: Any = None

    @property
    def stem(self) -> str:
        """`relative` without its ending: the id of a document that is the whole file."""
        return split_ending(self.relative)[0]

    @property
    def ending(self) -> str:
        return split_ending(self.relative)[1]

    def open(self) -> BinaryIO:
        """The bytes, decompressed. Failures, now or while reading, are InputErrors."""
        try:
            self._stored = self.open_stored()
            packed = _COMPRESSION.match(self._stored.peek(10))
        except OSError as error:
            raise InputError(f"{self.name}: {why_unreadable(error)}") from error
        if not packed:
            return self._stored
        unpacked = importlib.import_module(str(packed.lastgroup)).open(self._stored)
        return unpacking(unpacked, self.name, self.size, self._stored)

    def is_plain(self) -> bool:
        """Whether it is on disk and not compressed."""
        if not os.path.isfile(self.name):
            return False
        with self.open() as stream:
            return stream is self._stored

    def position(self) -> int:
        """How many of the stored bytes have been read."""
        stored = self._stored
        if stored is None:
            return 0
        return self.size if stored.closed or not stored.seekable() else stored.tell()

    def source(self, settings: Settings, progress: Progress, alone: bool = False) -> Source:
        def beside(path: str) -> Source | None:
            found = self.neighbour(path)
            return found.source(settings, progress) if found else None

        stem, ending = split_ending(self.relative)
        return Source(self.name, stem, self.open, beside, settings, progress, ending, alone)


def on_disk(path: str, relative: str, size: int) -> File:
    def neighbour(other: str) -> File | None:
        return file_at(os.path.join(os.path.dirname(path), other))

    return File(
        printable(path), printable(relative), size, lambda: open(path, "rb", _BUFFER), neighbour
    )


def file_at(path: str) -> File | None:
    if not os.path.isfile(path):
        return None
    return on_disk(path, os.path.basename(path), os.path.getsize(path))


def printable(path: str) -> str:
    """A file name may hold bytes that are no characters, and those cannot be written out."""
    return path.encode("utf-8", "surrogateescape").decode("utf-8", "backslashreplace")


def why_unreadable(error: OSError) -> str:
    if isinstance(error, FileNotFoundError):
        return "no such file or folder. Check the path."
    return f"{(error.strerror or str(error)).lower()}. Check the path and its permissions."


def unpacking(stream: Any, name: str, packed: int, *owned: Any) -> BinaryIO:
    """A decompressing stream that keeps to the limits, and closes `owned` with itself."""
    return io.BufferedReader(_Unpacking(stream, name, packed, owned), _BUFFER)


class _Unpacking(io.RawIOBase):
    def __init__(self, stream: Any, name: str, packed: int, owned: tuple[Any, ...]) -> None:
        self._stream, self._name, self._packed, self._owned = stream, name, packed, owned
        self._unpacked = 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        with parsing(self._name, "compressed file"):
            chunk = self._stream.read1(len(buffer))
        self._unpacked += len(chunk)
        limits.check_expansion(self._name, self._packed, self._unpacked)
        buffer[: len(chunk)] = chunk
        return len(chunk)

    def close(self) -> None:
        for stream in (self._stream, *self._owned):
            stream.close()
        super().close()
