"""The files that a result came from: their hashes, and keeping them from being overwritten."""

# A folder may hold a million files, and Path is slow.
# ruff: noqa: PTH100, PTH111, PTH112, PTH116, PTH117, PTH118, PTH119, PTH120, PTH123, PTH208

from __future__ import annotations

import hashlib
import os
import re
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from stat import S_ISDIR, S_ISREG
from typing import TYPE_CHECKING, Any

from summarizer.errors import OutputError
from summarizer.memo import remembered
from summarizer.settings import Settings

if TYPE_CHECKING:
    from summarizer.corpus.corpus import Corpus
    from summarizer.topics.topic_map import TopicMap

ENDING = ".gistmap"
_LARGEST_IN_FOLDER = 1 << 30  # bytes of a file that is hashed


def is_project(path: Any) -> bool:
    return isinstance(path, str | os.PathLike) and os.fspath(path).lower().endswith(ENDING)


def input_files(sources: Iterable[str]) -> Iterator[tuple[str, os.stat_result]]:
    """Each file that reading these paths could use, as it is now."""
    from summarizer.corpus.readers.folders import is_export

    named, visited = dict.fromkeys(sources), set[tuple[int, int]]()
    waiting = [path for source in named if source != "-" for path in _with_tables(source)][::-1]
    while waiting:
        path = waiting.pop()
        with suppress(OSError, ValueError):
            status = os.stat(path)
            if S_ISREG(status.st_mode) and (path in named or not is_export(path)):
                yield path, status
            elif S_ISDIR(status.st_mode) and (status.st_dev, status.st_ino) not in visited:
                visited.add((status.st_dev, status.st_ino))
                names = [n for n in os.listdir(path) if n[0] != "." and not n.endswith(ENDING)]
                waiting += (os.path.join(path, name) for name in sorted(names, reverse=True))


def _with_tables(source: str) -> list[str]:
    """A table beside a folder, under its name, describes its files."""
    from summarizer.corpus.readers.folders import is_folder
    from summarizer.corpus.readers.formats import ROWS_BY_ENDING
    from summarizer.corpus.sources import split_ending

    stem = os.path.abspath(source) if os.path.isdir(source) else split_ending(source)[0]
    tables = [stem + ending for ending in ROWS_BY_ENDING] if is_folder(source) else []
    return [source, *filter(os.path.isfile, tables)]


def changed_since(status: os.stat_result, moment: float) -> bool:
    return 0 < moment < status.st_mtime <= time.time()


def without_paths(corpus: Corpus, settings: Settings) -> Corpus:
    """As a project holds it: the folders above its inputs are the author's own business."""
    named = _sources(corpus, settings)
    hashes = _input_hashes(corpus, tuple(named)) if corpus.read_at else corpus.hashes
    short = partial(_folders_above(named).sub, "")
    return replace(
        corpus,
        sources=tuple(map(os.path.basename, corpus.sources)),
        skipped=[
            replace(note, source=short(note.source), reason=short(note.reason))
            for note in corpus.skipped
        ],
        hashes={
            os.path.basename(path) if os.path.isabs(short(path)) else short(path): digest
            for path, digest in hashes.items()
        },
        path_hashes=_path_hashes(corpus, hashes),
        read_at=0.0,
    )


def _folders_above(paths: list[str]) -> re.Pattern[str]:
    """Finds their folders where one opens a path in some text, the longest first."""
    folders = {os.path.dirname(path) for path in paths if os.path.isabs(path)}
    above = "|".join(re.escape(os.path.join(f, "")) for f in sorted(folders, key=len, reverse=True))
    return re.compile(rf"(?<![\w.~/\\-])(?:{above})")


@remembered(1)
def _input_hashes(corpus: Corpus, named: tuple[str, ...]) -> dict[str, str]:
    """SHA-256 by path; empty for a file that is no longer as it was read."""
    hashes = {}
    for path, status in input_files(named):
        # A folder may hold a disk image or a film, which was never read.
        skip = status.st_size > _LARGEST_IN_FOLDER and path not in named
        hashes[path] = "" if skip or changed_since(status, corpus.read_at) else _hash(path)
    return hashes


def _path_hashes(corpus: Corpus, paths: Iterable[str]) -> tuple[str, ...]:
    """Format 1 has the paths themselves."""
    return corpus.path_hashes or tuple(map(_path_hash, filter(os.path.isabs, paths)))


def _path_hash(path: str | Path) -> str:
    return hashlib.sha256(os.path.realpath(path).encode(errors="replace")).hexdigest()[:16]


def _hash(path: str | Path) -> str:
    try:
        with open(path, "rb") as stream:
            return hashlib.file_digest(stream, "sha256").hexdigest()
    except OSError:
        return ""


def _sources(corpus: Corpus, settings: Settings) -> list[str]:
    named = filter(None, (settings.metadata, settings.recordings))
    return [*corpus.sources, *(os.path.abspath(os.path.expanduser(path)) for path in named)]


def protect_inputs(topics: TopicMap, target: Path, saving: bool = False) -> None:
    """Refuse a target that the documents were read from, by whatever name or link.

    A project may be saved over the file that it was opened from.
    """
    if not target.exists():
        return
    status = target.stat()
    if saving and _is_home(topics.corpus, status):
        return
    for each in filter(None, (topics, topics.trained)):
        corpus = each.corpus
        if corpus.read_at:
            protect_sources(_sources(corpus, each.settings), target)
        # A project lists its inputs. They are known by their contents too, wherever they now are.
        contents = set(corpus.hashes.values()) - {""}
        if (
            _is_home(corpus, status)
            or _path_hash(target) in _path_hashes(corpus, corpus.hashes)
            or (contents and status.st_size and _hash(target) in contents)
        ):
            raise _would_be_lost(target)


def _is_home(corpus: Corpus, status: os.stat_result) -> bool:
    """Whether this is the project that the corpus was opened from."""
    home = getattr(corpus.texts, "path", None)
    return home is not None and _is_same(home, status)


def protect_sources(sources: list[str], target: Path) -> None:
    if target.exists():
        status = target.stat()
        piped = "-" in sources and _is_same(0, status)
        if piped or any(os.path.samestat(found, status) for _, found in input_files(sources)):
            raise _would_be_lost(target)


def _would_be_lost(target: Path) -> OutputError:
    return OutputError(f"{target}: is one of the inputs, and would be lost. Choose another name.")


def _is_same(file: str | Path | int, status: os.stat_result) -> bool:
    try:
        return os.path.samestat(os.stat(file), status)
    except (OSError, ValueError):
        return False
