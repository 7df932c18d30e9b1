"""From a path to the files under it."""

import os
import posixpath
import stat
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from typing import BinaryIO

from summarizer.corpus import limits
from summarizer.corpus.documents import Skipped, as_skipped
from summarizer.corpus.readers import archives
from summarizer.corpus.readers.exports import is_export
from summarizer.corpus.readers.files import File, in_memory, on_disk, printable, why_unreadable
from summarizer.corpus.sources import read_whole, split_ending
from summarizer.errors import InputError

STANDARD_INPUT = "standard input"
_HIDDEN = (".", "~$", "__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini")
_SPARK_MARKERS = ("_SUCCESS", "_committed_", "_started_", "_metadata", "_common_metadata")
_WHISPER_ENDINGS = (".srt", ".tsv", ".txt", ".vtt")
_CODE = (
    ".py", ".ipynb", ".js", ".ts", ".css", ".sh", ".bat", ".c", ".h", ".cpp", ".java", ".go", ".rs",
    ".r", ".sql", ".svg", ".yaml", ".yml", ".toml", ".ini", ".cfg", ".lock",
)  # fmt: skip


def is_folder(path: str) -> bool:
    return os.path.isdir(path) or split_ending(path)[1] in archives.ENDINGS


def list_files(path: str, prefix: str, resources: ExitStack) -> Iterator[File | Skipped]:
    """Each file that `path` stands for, in sorted order, with `prefix` before its relative path.

    A path that does not exist raises InputError; whatever is wrong below it is a Skipped.
    """
    if path == "-":
        if sys.stdin is None or sys.stdin.isatty():
            raise InputError(f"{STANDARD_INPUT}: nothing is piped in. Try: cat FILE | gistmap -")
        yield _piped(sys.stdin.buffer)
        return
    try:
        status = os.stat(path)
        if stat.S_ISFIFO(status.st_mode):
            with open(path, "rb") as pipe:
                yield _piped(pipe)
            return
    except OSError as error:
        raise InputError(f"{printable(path)}: {why_unreadable(error)}") from error
    except ValueError as error:
        raise InputError(f"{path!r}: not a possible file name. Check the path.") from error
    if stat.S_ISDIR(status.st_mode):
        yield from _walk(path, prefix, 0, {(status.st_dev, status.st_ino)}, resources)
    elif not stat.S_ISREG(status.st_mode):
        raise InputError(f"{printable(path)}: a device, not a file. Give a file or a folder.")
    elif is_folder(path):
        yield from _unpack(on_disk(path, os.path.basename(path), status.st_size), prefix, resources)
    else:
        yield on_disk(path, prefix + os.path.basename(path), status.st_size)


def _piped(stream: BinaryIO) -> File:
    return in_memory(STANDARD_INPUT, "stdin", read_whole(stream, STANDARD_INPUT))


def _walk(
    folder: str, prefix: str, depth: int, visited: set[tuple[int, int]], resources: ExitStack
) -> Iterator[File | Skipped]:
    try:
        names = sorted(os.listdir(folder))
    except OSError as error:
        yield Skipped(printable(folder), why_unreadable(error))
        return
    copies = _whisper_copies(names)
    for name in names:
        path = os.path.join(folder, name)
        try:
            status = os.stat(path)
        except OSError as error:
            broken = os.path.islink(path)
            yield Skipped(printable(path), "a broken link" if broken else why_unreadable(error))
            continue
        if reason := copies.get(name) or _why_left_out(name, stat.S_ISDIR(status.st_mode)):
            yield Skipped(printable(path), reason)
        elif stat.S_ISREG(status.st_mode) and is_export(path):
            yield Skipped(printable(path), "exported by gistmap. To read it, name it by itself.")
        elif stat.S_ISREG(status.st_mode):
            file = on_disk(path, prefix + name, status.st_size)
            stem, ending = split_ending(file.relative)
            yield from (
                _unpack(file, f"{stem}/", resources) if ending in archives.ENDINGS else [file]
            )
        elif not stat.S_ISDIR(status.st_mode):
            yield Skipped(printable(path), "a pipe, socket or device, not a file")
        elif (status.st_dev, status.st_ino) in visited:
            yield Skipped(printable(path), "the same folder as one that was already read")
        elif depth >= limits.FOLDER_DEPTH:
            yield Skipped(printable(path), f"more than {limits.FOLDER_DEPTH} folders deep")
        else:
            visited.add((status.st_dev, status.st_ino))
            yield from _walk(path, f"{prefix}{name}/", depth + 1, visited, resources)


def _unpack(archive: File, prefix: str, resources: ExitStack) -> Iterator[File | Skipped]:
    try:
        entries = archives.members(archive, resources)
    except InputError as error:
        yield as_skipped(archive.name, error)
        return
    files = []
    copies = _whisper_copies([entry.name for entry in entries if isinstance(entry, File)])
    for entry in entries:
        if isinstance(entry, Skipped):
            yield entry
        elif entry.ending in archives.ENDINGS:
            yield Skipped(entry.name, "an archive inside an archive. Unpack the outer one first.")
        elif any(part.startswith(_HIDDEN) for part in entry.relative.split("/")):
            yield Skipped(entry.name, "hidden")
        elif reason := copies.get(entry.name) or _why_left_out(
            posixpath.basename(entry.name), False
        ):
            yield Skipped(entry.name, reason)
        else:
            files.append(entry)
    # A zipped folder gives the same ids as the folder itself.
    tops = {file.relative[: file.relative.find("/") + 1] for file in files}
    wrapper = len(tops.pop()) if len(tops) == 1 else 0
    for file in files:
        file.relative = printable(prefix) + file.relative[wrapper:]
    yield from files


def _whisper_copies(names: list[str]) -> dict[str, str]:
    """Whisper writes each transcript in five formats, of which JSON holds the most."""
    present, copies = set(names), dict[str, str]()
    for name in names:
        stem = name.removesuffix(".json")
        if stem != name and present.issuperset(others := [stem + end for end in _WHISPER_ENDINGS]):
            copies |= dict.fromkeys(others, f"another format of {name}, which is read instead")
    return copies


def _why_left_out(name: str, folder: bool) -> str | None:
    ending = split_ending(name)[1]
    if name.startswith(_HIDDEN):
        return "hidden"
    if name.startswith(_SPARK_MARKERS) and not ending:
        return "Spark's own record, not a document"
    if ending == ".gistmap":
        return "a saved gistmap project, not a document"
    if ending in _CODE and not folder:
        return "code or configuration, not a document. To read it, name it by itself."
    return None
