"""What a reader is given."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import BinaryIO

from summarizer.corpus.documents import Document, Skipped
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
            return stream.read().decode("utf-8-sig")


Reader = Callable[[Source], Iterable[Document | Skipped]]
"""Raises InputError if the file as a whole cannot be read."""
