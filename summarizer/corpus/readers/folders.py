"""From a path to the files under it that are documents."""

import os
import re
import stat
import sys
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from io import BufferedReader, BytesIO
from typing import BinaryIO

from summarizer.corpus import limits
from summarizer.corpus.documents import Skipped, as_skipped
from summarizer.corpus.readers import archives
from summarizer.corpus.readers.files import File, on_disk, printable, why_unreadable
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
_REPORT = r'<!doctype html>\n[^\n]*<meta name="generator" content="gistmap">'
_EXPORT_OPENINGS = {
    ".html": _REPORT,
    ".htm": _REPORT,
    ".md": r"# Topics[^\n]*\n\n[\d,]+ topics? · [\d,]+ documents? · ",
    ".csv": '\ufeff[^\n]*"(gistmap_)*topic","(gistmap_)*topic_name","(gistmap_)*weight",',
    ".json": r'{\s*"topics": ?\[\s*{\s*"id": ?\d+,\s*"rank": ?1,\s*"score":',
}


def is_folder(path: str) -> bool:
    return os.path.isdir(path) or split_ending(path)[1] in archives.ENDINGS


def is_export(path: str) -> bool:
    """Whether gistmap wrote it. One that is left among the documents must not be read back."""
    if opening := _EXPORT_OPENINGS.get(path[path.rfind(".") :].lower()):
        with suppress(OSError), open(path, "rb", buffering=0) as file:  # Its reader says why not.
            return bool(re.match(opening.encode(), file.read(1 << 13)))
    return False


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
            yield _piped(resources.enter_context(open(path, "rb")))  # noqa: SIM115
            return
    except OSError as error:
        raise InputError(f"{printable(path)}: {why_unreadable(error)}") from error
    except ValueError as error:
        raise InputError(f"{path!r}: not a possible file name. Check the path.") from error
    if stat.S_ISDIR(status.st_mode):
        yield from _walk(path, prefix, 0, {(status.st_dev, status.st_ino)}, resources)
    elif not stat.S_ISREG(status.st_mode):
        raise InputError(f"{printable(path)}: a device, not a file. Give a file or a folder.")
    else:
        file = on_disk(path, prefix + os.path.basename(path), status.st_size)
        yield from _unpack(file, prefix, resources) if is_folder(path) else [file]


def _piped(stream: BinaryIO) -> File:
    data = read_whole(stream, STANDARD_INPUT)
    return File(STANDARD_INPUT, "stdin", len(data), lambda: BufferedReader(BytesIO(data)))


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
        is_directory = stat.S_ISDIR(status.st_mode)
        if reason := copies.get(name) or _why_left_out(name, is_directory):
            yield Skipped(printable(path), reason)
        elif is_directory and (status.st_dev, status.st_ino) in visited:
            yield Skipped(printable(path), "the same folder as one that was already read")
        elif is_directory and depth >= limits.FOLDER_DEPTH:
            yield Skipped(printable(path), f"more than {limits.FOLDER_DEPTH} folders deep")
        elif is_directory:
            visited.add((status.st_dev, status.st_ino))
            yield from _walk(path, f"{prefix}{name}/", depth + 1, visited, resources)
        elif not stat.S_ISREG(status.st_mode):
            yield Skipped(printable(path), "a pipe, socket or device, not a file")
        elif is_export(path):
            yield Skipped(printable(path), "exported by gistmap. To read it, name it by itself.")
        elif (file := on_disk(path, prefix + name, status.st_size)).ending in archives.ENDINGS:
            yield from _unpack(file, f"{file.stem}/", resources)
        else:
            yield file


def _unpack(archive: File, prefix: str, resources: ExitStack) -> Iterator[File | Skipped]:
    try:
        entries = list(archives.members(archive, resources))
    except InputError as error:
        entries = [as_skipped(archive.name, error)]
    files = []
    copies = _whisper_copies([entry.name for entry in entries if isinstance(entry, File)])
    for entry in entries:
        if isinstance(entry, Skipped):
            yield entry
        elif entry.ending in archives.ENDINGS:
            yield Skipped(entry.name, "an archive inside an archive. Unpack the outer one first.")
        elif reason := copies.get(entry.name) or _why_left_out(entry.relative, False):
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


def _why_left_out(path: str, is_directory: bool) -> str | None:
    parts, ending = path.split("/"), split_ending(path)[1]
    if any(part.startswith(_HIDDEN) for part in parts):
        return "hidden"
    if parts[-1].startswith(_SPARK_MARKERS) and not ending:
        return "Spark's own record, not a document"
    if ending == ".gistmap":
        return "a saved gistmap project, not a document"
    if ending in _CODE and not is_directory:
        return "code or configuration, not a document. To read it, name it by itself."
    return None
