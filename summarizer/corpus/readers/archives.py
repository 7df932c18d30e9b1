"""Zip and tar archives, read in place as if they were folders."""

import io
import posixpath
import zipfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from typing import Any, BinaryIO, NamedTuple

from summarizer.corpus import limits
from summarizer.corpus.documents import Skipped
from summarizer.corpus.readers.files import File, printable, unpacking
from summarizer.corpus.sources import parsing, read_whole

ENDINGS = (".zip", ".tar", ".tgz")
_LINK = 0o12
"""In the top bits of a Unix file mode."""


class _Member(NamedTuple):
    path: str
    size: int
    open: Callable[[], Any] | None
    """None for a link."""


def members(archive: File, resources: ExitStack) -> Iterator[File | Skipped]:
    """The files in sorted order. They can be opened for as long as `resources` is."""
    with parsing(archive.name, "archive"):
        stream = resources.enter_context(archive.open())
        found = list((_zipped if archive.ending == ".zip" else _tarred)(stream, archive))
    limits.check_expansion(archive.name, archive.size, sum(member.size for member in found))
    files: dict[str, File] = {}

    def neighbour(path: str, other: str) -> File | None:
        return files.get(posixpath.normpath(posixpath.join(path, "..", other)))

    def opened(name: str, opener: Callable[[], Any]) -> BinaryIO:
        with parsing(name, "part of the archive"):
            return unpacking(opener(), name, archive.size)

    for written, size, opener in sorted(found, key=lambda member: member.path.split("/")):
        path = posixpath.normpath("/" + printable(written).replace("\\", "/")).lstrip("/")
        name = f"{archive.name}/{path}"
        if opener:
            files[path] = File(
                name, path, size, partial(opened, name, opener), partial(neighbour, path)
            )
        yield files[path] if opener else Skipped(name, "a link, not a file")


def checked_zip(data: bytes, name: str) -> zipfile.ZipFile:
    """A Word or Excel file, which is a zip archive and may expand like one."""
    package = zipfile.ZipFile(io.BytesIO(data))
    unpacked = sum(member.file_size for member in package.infolist())
    limits.check_expansion(name, len(data), unpacked)
    limits.check_size(name, unpacked)
    return package


def _zipped(stream: BinaryIO, archive: File) -> Iterator[_Member]:
    seekable = stream if stream.seekable() else io.BytesIO(read_whole(stream, archive.name))
    package = zipfile.ZipFile(seekable)
    for member in package.infolist():
        if b"PK\x01\x02" in member.extra + member.comment:  # zipfile would miss those entries.
            raise EOFError("one entry of its index runs over the next")
        if member.file_size or not member.is_dir():
            opener = None if member.external_attr >> 28 == _LINK else partial(package.open, member)
            yield _Member(member.filename, member.file_size, opener)


def _tarred(stream: BinaryIO, archive: File) -> Iterator[_Member]:
    import tarfile

    data = read_whole(stream, archive.name)
    package = tarfile.TarFile(fileobj=io.BytesIO(data))
    for member in package:
        if not member.isdir():
            opener = partial(package.extractfile, member) if member.isfile() else None
            yield _Member(member.name, member.size, opener)
    # tarfile takes any header that it cannot read for the archive's end, which is a blank block.
    if data[package.offset : package.offset + tarfile.BLOCKSIZE] != bytes(tarfile.BLOCKSIZE):
        raise EOFError(f"it breaks off at byte {package.offset:,}")
