"""From paths to documents."""

import os
import time
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import ExitStack
from typing import Any

from summarizer.corpus.documents import Document, Skipped, as_skipped
from summarizer.corpus.readers import checks, folders
from summarizer.corpus.readers.descriptions import MetadataTable, find_table, named_table
from summarizer.corpus.readers.files import File, why_unreadable
from summarizer.corpus.readers.paths import folder_labels, implied_metadata, prefixes
from summarizer.corpus.readers.speech.recordings import join_recordings
from summarizer.corpus.shards import Item, Shards
from summarizer.errors import GistmapError, InputError, MissingExtraError
from summarizer.kernels.pools import Pool
from summarizer.progress import Progress, report
from summarizer.settings import Settings

_SECONDS_BETWEEN_REPORTS = 0.05


def read_documents(
    paths: Sequence[str | os.PathLike[str]],
    settings: Settings,
    progress: Progress,
    pool: Pool | None = None,
) -> Iterator[Item]:
    """Every document under the paths, in order, and what was left out.

    Those of a large table come in batches, already counted.
    Raises InputError if a path does not exist or if nothing at all can be read.
    """
    names = [os.path.expanduser(path) for path in paths]
    if not names:
        raise InputError("Nothing to read. Give a file or a folder.")
    with ExitStack() as resources:
        reading = _Reading(settings, progress, pool or Pool(1))
        yield from checks.checked(
            reading.items(names, resources), names, reading.failures, settings
        )


class _Reading:
    def __init__(self, settings: Settings, progress: Progress, pool: Pool) -> None:
        self._settings, self._progress, self._pool = settings, progress, pool
        self._done, self._next_report = 0, 0.0
        self._total: int | None = None
        self._tables: dict[str, MetadataTable] = {}
        """By a file's name, the table that describes it."""
        self.failures: list[GistmapError] = []

    def items(self, paths: list[str], resources: ExitStack) -> Iterator[Item]:
        files = yield from self._list(paths, resources)
        tables = dict.fromkeys(self._tables.values())
        alone = len(files) == 1
        for table in tables:
            yield from table.load()
            own = os.path.abspath(table.file.name)
            files = [file for file in files if os.path.abspath(file.name) != own]
        self._total, self._pool.waiting = sum(file.size for file in files), self._report
        singly = not any(map(folders.is_folder, paths))
        labels = {} if self._settings.label_column else folder_labels(files, singly)
        for item in join_recordings(self._read(files, implied_metadata(files, labels), alone)):
            if isinstance(item, Document) and (its_table := self._tables.get(self._file.name)):
                its_table.describe(item, self._file)
            yield item
        for table in tables:
            yield from table.leftovers()
        report(self._progress, "Reading", self._total, self._total)

    def _list(self, paths: list[str], resources: ExitStack) -> Generator[Skipped, None, list[File]]:
        files: list[File] = []
        for path, prefix in zip(paths, prefixes(paths), strict=True):
            found = []
            for entry in folders.list_files(path, prefix, resources):
                self._report()
                if isinstance(entry, Skipped):
                    yield entry
                else:
                    found.append(entry)
            files += found
            if folders.is_folder(path) and not self._settings.metadata:
                table = yield from find_table(path, found, prefix, self._settings)
                self._tables |= {file.name: table for file in found if table}
        if self._settings.metadata:
            table = named_table(os.path.expanduser(self._settings.metadata), files, self._settings)
            self._tables = {file.name: table for file in files}
        return files

    def _read(
        self, files: list[File], implied: Iterable[dict[str, Any]], alone: bool
    ) -> Iterator[Item]:
        shards = Shards(files, self._settings, alone, self._pool)
        for file, metadata in zip(files, implied, strict=True):
            self._file, table, item = file, self._tables.get(file.name), None
            if table and table.has_labels:
                metadata.pop("label", None)
            try:
                source = file.source(self._settings, self._progress, alone)
                for item in shards.read(source, file, None if table else metadata):
                    self._report(file)
                    if metadata and isinstance(item, Document):
                        item.metadata = metadata | item.metadata
                    yield item
                if item is None:
                    raise InputError(f"{file.name}: is empty, or has a header and no rows.")
            except (InputError, MissingExtraError) as error:
                self.failures.append(error)
                yield as_skipped(file.name, error)
            except OSError as error:
                yield Skipped(file.name, why_unreadable(error))
            self._done += file.size

    def _report(self, file: File | None = None) -> None:
        if (now := time.monotonic()) >= self._next_report:
            self._next_report = now + _SECONDS_BETWEEN_REPORTS
            done = self._done + (file.position() if file else 0)
            report(self._progress, "Reading", done, self._total)
