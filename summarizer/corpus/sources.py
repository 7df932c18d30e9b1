"""What a reader is given: one file, as bytes and as text."""

import codecs
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import wraps
from io import BufferedReader, FileIO
from typing import Any, BinaryIO, TypeVar

from summarizer.corpus import limits
from summarizer.corpus.documents import Document, Origin, Skipped
from summarizer.errors import GistmapError, InputError
from summarizer.progress import Progress, report
from summarizer.settings import Settings

_COMPRESSED = (".gz", ".xz", ".bz2")
_HEAD = 4096
_SHORT = 500
"""So few bytes are too little evidence for a rare encoding, such as one of DOS or an old Mac."""


_T = TypeVar("_T")


def once(look: Callable[["Source"], _T]) -> Callable[["Source"], _T]:
    """Cache the result on the source, since several formats' tests and a reader may ask for it."""

    @wraps(look)
    def remembered(source: "Source") -> _T:
        if look not in source.found:
            source.found[look] = look(source)
        return source.found[look]

    return remembered


@dataclass(frozen=True)
class Source:
    """One file, whether on disk, in an archive or on standard input."""

    name: str
    """The path as the user would write it, for messages."""
    id: str
    """The id of a document that is the whole file."""
    open: Callable[[], BinaryIO]
    """The bytes, decompressed."""
    beside: Callable[[str], "Source | None"]
    """The file at a path relative to this one's folder, if there is one."""
    settings: Settings
    progress: Progress
    ending: str = ""
    alone: bool = False
    """Whether the file is all that was asked for."""
    origin: Origin = field(default_factory=Origin, compare=False)
    found: dict[Any, Any] = field(default_factory=dict, init=False, compare=False, repr=False)

    @once
    def head(self) -> bytes:
        """Enough of the file to tell its format."""
        with self.open() as stream:
            return stream.read(_HEAD)

    @once
    def opening(self) -> str:
        """The start of the text; for a binary file, its first bytes as Latin-1."""
        try:
            return self.text()[:_HEAD]
        except InputError:
            return self.head().decode("latin-1")

    def data(self) -> bytes:
        if len(self.head()) < min(_HEAD, limits.FILE_BYTES):
            return self.head()
        with self.open() as stream:
            return read_whole(stream, self.name)

    @once
    def text(self) -> str:
        """The whole file as text, with every line break a newline."""
        if b"\0" in self.head():
            _encoding_of(self.head(), self)  # Refuses a large binary file before it is all read.
        return self.decode(self.data()).replace("\r\n", "\n").replace("\r", "\n")

    def decode(self, data: bytes) -> str:
        """Bytes in any encoding as text. `origin` records any but sound UTF-8."""
        encoding = _encoding_of(data, self)
        text = data.decode(encoding, "replace").removeprefix("\ufeff")
        if codecs.lookup(encoding).name.startswith("utf-8"):
            if "\ufffd" in text:
                self.origin.encoding = "UTF-8 with damaged bytes"
        elif not (data.isascii() and len(data) == len(text)):
            self.origin.encoding = encoding.upper().replace("WINDOWS", "Windows")
        return text


Reader = Callable[[Source], Iterable[Document | Skipped]]
"""Raises InputError if the file as a whole cannot be read."""


def with_progress(items: Iterable[_T], total: int, progress: Progress) -> Iterator[_T]:
    """For rows that are in memory, where no bytes show how far reading has come."""
    for done, item in enumerate(items):
        if done % 1000 == 0:
            report(progress, "Reading", done, total)
        yield item


def split_ending(path: str) -> tuple[str, str]:
    """`calls/a.TXT.gz` gives `calls/a` and `.txt`. The `.2` of `v1.2` is no ending."""
    if path.lower().endswith(_COMPRESSED):
        path = path[: path.rindex(".")]
    stem, _, ending = path.rpartition(".")
    if stem[-1:] not in "/" and ending.isalnum() and ending[0].isalpha() and len(ending) < 9:
        return stem, "." + ending.lower()
    return path, ""


def read_whole(stream: BinaryIO, name: str) -> bytes:
    if isinstance(stream, BufferedReader) and isinstance(stream.raw, FileIO) and stream.seekable():
        limits.check_size(name, os.fstat(stream.fileno()).st_size)
        return stream.read()
    chunks, size = [], 0
    while chunk := stream.read(limits.MEGABYTE):
        chunks.append(chunk)
        limits.check_size(name, size := size + len(chunk))
    return b"".join(chunks)


def _encoding_of(data: bytes, source: Source) -> str:
    if source.settings.encoding:
        return source.settings.encoding
    from chardet import EncodingEra, detect

    encoding = detect(
        data.replace(b"\x1b[", b" ["),  # A terminal's colour codes would pass for binary data.
        max_bytes=len(data) + 1,
        prefer_superset=True,
        encoding_era=EncodingEra.ALL if len(data) > _SHORT else EncodingEra.MODERN_WEB,
        exclude_encodings=["utf-7", "hz"],  # Plain ASCII with a + or a ~{ passes for these.
    )["encoding"]
    if encoding is None:
        raise InputError(
            f"{source.name}: binary data, not text. Save it as text, CSV or JSON Lines, "
            "or if it is text, give --encoding."
        )
    return "utf-8" if not encoding.lower().startswith("utf") and _mostly_utf8(data) else encoding


def _mostly_utf8(data: bytes) -> bool:
    """Detectors rule UTF-8 out for one bad byte. In other encodings, most bytes would be bad."""
    text = data.decode(errors="replace")
    damaged = text.count("\ufffd")
    return 0 < 2 * damaged <= len(text) - len(text.encode("ascii", "ignore"))


@contextmanager
def parsing(name: str, kind: str) -> Iterator[None]:
    """Turn whatever a library raises on a damaged file into an InputError."""
    try:
        yield
    except (GistmapError, KeyboardInterrupt, SystemExit, GeneratorExit):
        raise
    except BaseException as error:  # A panic in a Rust library is no Exception.
        cause = str(error).partition("\n")[0][:120].rstrip(".") or type(error).__name__
        raise InputError(
            f"{name}: not a readable {kind} ({cause}). It may be damaged, cut short or locked "
            "with a password. Save or download it again."
        ) from error
