"""What a reader is given."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import BinaryIO

from summarizer.corpus.documents import Document, Skipped
from summarizer.errors import InputError
from summarizer.progress import Progress
from summarizer.settings import Settings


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

    def text(self) -> str:
        """The whole file as text, with every line break a newline."""
        with self.open() as stream:
            return decode(stream.read(), self.name)


def decode(data: bytes, name: str) -> str:
    """Bytes in any encoding as text, with every line break a newline."""
    import chardet

    # A terminal's colour codes would pass for binary data.
    found = chardet.detect(
        data.replace(b"\x1b[", b" ["), max_bytes=len(data) + 1, prefer_superset=True
    )
    if found["encoding"] is None:
        raise InputError(f"{name}: binary data, not text. Save it as text, CSV or JSON Lines.")
    return data.decode(found["encoding"], "replace").replace("\r\n", "\n").replace("\r", "\n")


Reader = Callable[[Source], Iterable[Document | Skipped]]
"""Raises InputError if the file as a whole cannot be read."""
