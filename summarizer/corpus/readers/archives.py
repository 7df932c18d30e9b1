"""Zip and tar archives, read in place as if they were folders."""

import io
import posixpath
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from typing import TYPE_CHECKING, BinaryIO

from summarizer.corpus import limits
from summarizer.corpus.documents import Skipped
from summarizer.corpus.readers.files import File, in_memory, printable, unpacking
from summarizer.corpus.sources import parsing, read_whole

if TYPE_CHECKING:
    from zipfile import ZipFile, ZipInfo

ENDINGS = (".zip", ".tar", ".tgz")


def members(archive: File, resources: ExitStack) -> list[File | Skipped]:
    """The files in sorted order. They can be opened for as long as `resources` is."""
    with parsing(archive.name, "archive"):
        stream = resources.enter_context(archive.open())
        found = list((_zipped if archive.ending == ".zip" else _tarred)(archive, stream))
    files = sorted((f for f in found if isinstance(f, File)), key=lambda f: f.relative.split("/"))
    by_path = {file.relative: file for file in files}
    for file in files:
        file.neighbour = partial(_neighbour, by_path, posixpath.dirname(file.relative))
    return [*files, *(entry for entry in found if isinstance(entry, Skipped))]


def checked_zip(data: bytes, name: str) -> "ZipFile":
    """A Word or Excel file, which is a zip archive and may expand like one."""
    import zipfile

    package = zipfile.ZipFile(io.BytesIO(data))
    unpacked = sum(member.file_size for member in package.infolist())
    limits.check_expansion(name, len(data), unpacked)
    limits.check_size(name, unpacked)
    return package


def _neighbour(by_path: dict[str, File], folder: str, path: str) -> File | None:
    return by_path.get(posixpath.normpath(posixpath.join(folder, path)))


def _names(archive: File, member: str) -> tuple[str, str]:
    relative = posixpath.normpath("/" + printable(member).replace("\\", "/")).lstrip("/")
    return f"{archive.name}/{relative}", relative


def _zipped(archive: File, stream: BinaryIO) -> Iterator[File | Skipped]:
    import zipfile

    def open_member(member: "ZipInfo", name: str) -> BinaryIO:
        with parsing(name, "part of the archive"):
            return unpacking(package.open(member), name, archive.size)

    seekable = stream if stream.seekable() else io.BytesIO(read_whole(stream, archive.name))
    package = zipfile.ZipFile(seekable)
    limits.check_expansion(archive.name, archive.size, sum(m.file_size for m in package.filelist))
    for member in package.infolist():
        name, relative = _names(archive, member.filename)
        if member.external_attr >> 28 == 0o12:
            yield Skipped(name, "a link, not a file")
        elif not member.is_dir():
            yield File(name, relative, member.compress_size, partial(open_member, member, name))


def _tarred(archive: File, stream: BinaryIO) -> Iterator[File | Skipped]:
    import tarfile

    size = 0
    with tarfile.open(fileobj=stream, mode="r|") as package:
        for member in package:
            name, relative = _names(archive, member.name)
            limits.check_size(archive.name, size := size + member.size)
            limits.check_expansion(archive.name, archive.size, size)
            if member.isfile() and (content := package.extractfile(member)):
                yield in_memory(name, relative, content.read())
            elif not member.isdir():
                yield Skipped(name, "a link, not a file")
