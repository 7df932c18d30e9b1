"""Reading by shards: a large table is cut into parts, and small files go in groups."""

import os
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from io import BytesIO
from itertools import chain, islice
from typing import Any, NamedTuple

from summarizer.corpus.batches import Batch, count
from summarizer.corpus.documents import Document, Skipped
from summarizer.corpus.readers.files import File, on_disk
from summarizer.corpus.readers.formats import AUDIO, Table, format_of, read_file
from summarizer.corpus.readers.speech.recordings import Utterance
from summarizer.corpus.readers.tables.cells import Part
from summarizer.corpus.readers.tables.columns import Columns, find_columns
from summarizer.corpus.readers.tables.rows import RowReader, look_ahead
from summarizer.corpus.sources import Source
from summarizer.errors import GistmapError
from summarizer.kernels.pools import Pool
from summarizer.kernels.storage import in_lists
from summarizer.progress import silent
from summarizer.settings import Settings

Item = Document | Skipped | Batch
_SHARD_BYTES = 1 << 22  # one worker's task; a file of over two is cut into parts
_GROUPS_A_THREAD = 4  # so that no thread is left with a long last one
_FILE_BYTES = 4096  # what opening a file costs beside its size
_UNNUMBERED = "\0"  # opens the id of a row that has none, until the rows before it are counted


class _Place(NamedTuple):
    """A `File`, as another process can find it: at `folder + name`."""

    folder: str
    name: str
    relative: str
    size: int


class Shards:
    """Reads files in order. If there are processes, they read the small ones ahead of time."""

    def __init__(self, files: list[File], settings: Settings, alone: bool, pool: Pool) -> None:
        self._pool = pool
        pool.expect(sum(file.size for file in files), lambda: count([Document("", "café")]))
        sent = list(filter(self._is_sent, files)) if pool.has_processes else []
        self._sent = set(map(id, sent))
        if table := settings.recordings:
            settings = replace(settings, recordings=os.path.abspath(os.path.expanduser(table)))
        work = partial(_read_files, settings, alone, bool(pool.machines))
        self._outcomes = chain.from_iterable(pool.map(work, _groups(sent, pool.threads)))

    def _is_sent(self, file: File) -> bool:
        # Processes on one machine would each load a recognizer.
        is_audio = file.ending in AUDIO.split()
        is_wanted = self._pool.machines if is_audio else file.size <= 2 * _SHARD_BYTES
        return bool(is_wanted) and os.path.isfile(file.name)  # not in an archive, or a pipe

    def read(self, source: Source, file: File, implied: dict[str, Any] | None) -> Iterator[Item]:
        """`implied` is the metadata from the file's path; None keeps a large table in one part."""
        if id(file) in self._sent:
            for item in next(self._outcomes):
                if isinstance(item, Exception):
                    raise item
                yield item
        elif implied is not None and file.size > 2 * _SHARD_BYTES and file.is_plain():
            yield from self._in_parts(source, implied)
        else:
            yield from read_file(source)

    def _in_parts(self, source: Source, implied: dict[str, Any]) -> Iterator[Item]:
        found = format_of(source)
        cut = found.read.parts if isinstance(found.read, Table) else None
        if not cut or not list(islice(cut(source, _SHARD_BYTES), 1)):
            yield from read_file(source)
            return
        rows = chain.from_iterable(read(source) for read in cut(source, _SHARD_BYTES))
        columns = find_columns(source, look_ahead(source, rows)[0])
        work = partial(_read_part, source.name, source.settings, columns, implied)
        reader, before, origin = RowReader(source, columns), 0, source.origin
        dated: dict[int, dict[str, Any]] = {}
        for batch, skipped, its_reader, undated in self._pool.map(work, cut(source, _SHARD_BYTES)):
            origin.format, origin.encoding = found.name, batch.origin.encoding or origin.encoding
            batch.origin = origin
            batch.ids = [
                f"{source.id}:{number}" if name[0] == _UNNUMBERED else name
                for number, name in enumerate(batch.ids, before + 1)
            ]
            reader.absorb(its_reader)
            dated |= {before + row: metadata for row, metadata in undated.items()}
            before += len(batch.ids)
            yield from [*skipped, batch]
        notes, settled = reader.finish(), count([])
        for row, metadata in dated.items():
            for name, value in metadata.items():
                settled.metadata.setdefault(name, {})[row - before] = value
        yield settled
        yield from notes


def _groups(files: list[File], threads: int) -> Iterator[list[_Place]]:
    here = os.path.join(os.getcwd(), "")
    places = [
        _Place("" if os.path.isabs(f.name) else here, f.name, f.relative, f.size) for f in files
    ]
    total = sum(file.size + _FILE_BYTES for file in files)
    room = min(_SHARD_BYTES, total // (_GROUPS_A_THREAD * threads))
    yield from in_lists(places, lambda place: place.size + _FILE_BYTES, room)


def _read_files(settings: Settings, alone: bool, is_far: bool, places: list[_Place]) -> list[Any]:
    """What each file gave, and last the error that ended it, if one did."""
    outcomes: list[list[Any]] = []
    for folder, name, relative, size in places:
        path = folder + name
        if is_far and not (os.path.isfile(path) and os.path.getsize(path) == size):
            # An InputError would only skip one file, and give the topics of the rest.
            raise GistmapError(
                f"{path}: a worker does not see this file, or sees another of that name. Keep the "
                "input unchanged, on a file system that every worker has at the same path."
            )
        outcomes.append([])
        try:
            file = replace(on_disk(path, relative, size), name=name)
            for item in read_file(file.source(settings, silent, alone)):
                if isinstance(item, Utterance) and item.mapping:
                    kept = item.mapping.name
                    item.mapping = _source(
                        kept.removeprefix(folder), settings, partial(open, kept, "rb")
                    )
                outcomes[-1].append(item)
        except (GistmapError, OSError) as error:
            outcomes[-1].append(error)
    return outcomes


def _source(name: str, settings: Settings, opener: Callable[[], Any] = BytesIO) -> Source:
    """One that can be pickled."""
    return Source(name, _UNNUMBERED, opener, dict[str, Source]().get, settings, silent)


def _read_part(
    name: str, settings: Settings, columns: Columns, implied: dict[str, Any], read: Part
) -> tuple[Batch, list[Skipped], RowReader, dict[int, dict[str, Any]]]:
    """Count one part. Also gives its reader and, by row, the metadata whose date is undecided."""
    source = _source(name, settings)
    reader = RowReader(source, columns)
    items = list(reader.undated(read(source)))
    documents = [item for item in items if isinstance(item, Document)]
    waiting = {id(metadata) for _, _, metadata in reader.undecided}
    undated = {n: each.metadata for n, each in enumerate(documents) if id(each.metadata) in waiting}
    for document in documents if implied else ():
        document.metadata = implied | document.metadata
    batch = replace(count(documents), origin=source.origin)
    return batch, [item for item in items if isinstance(item, Skipped)], reader, undated
