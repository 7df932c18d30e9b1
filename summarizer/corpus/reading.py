"""From paths to documents."""

import os
import time
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from posixpath import dirname
from typing import Any

from summarizer.corpus.documents import Document, Skipped
from summarizer.corpus.readers import descriptions, folders
from summarizer.corpus.readers.descriptions import MetadataTable
from summarizer.corpus.readers.files import File, printable, why_unreadable
from summarizer.corpus.readers.formats import read_file
from summarizer.corpus.readers.speech.recordings import join_recordings
from summarizer.corpus.sources import Source
from summarizer.errors import GistmapError, InputError, MissingExtraError, SettingsError
from summarizer.progress import Progress, report
from summarizer.settings import Settings

_SECONDS_BETWEEN_REPORTS = 0.05
_Group = tuple[list[File], MetadataTable | None]
"""The files under one path, and the table that describes them."""
ReadFile = Callable[[Source, File], Iterable[Document | Skipped]]
Plan = Callable[[list[File], bool], ReadFile]
"""Given the files to read, in order, and whether one is all that was asked for: how to read one."""


def _read_here(files: list[File], alone: bool) -> ReadFile:
    return lambda source, file: read_file(source, file.ending, alone)


def read_documents(
    paths: Sequence[str | os.PathLike[str]],
    settings: Settings,
    progress: Progress,
    plan: Plan = _read_here,
) -> Iterator[Document | Skipped]:
    """Every document under the paths, in order and with an id of its own, and what was left out.

    Raises InputError if a path does not exist or if nothing at all can be read.
    """
    names = [os.path.expanduser(path) for path in paths]
    if not names:
        raise InputError("Nothing to read. Give a file or a folder.")
    with ExitStack() as resources:
        reading = _Reading(settings, progress, plan)
        items = _with_unique_ids(reading.items(names, resources))
        yield from _checked(items, names, reading.failures, settings)


class _Reading:
    def __init__(self, settings: Settings, progress: Progress, plan: Plan) -> None:
        self._settings, self._progress, self._plan = settings, progress, plan
        self._done, self._next_report = 0, 0.0
        self._total: int | None = None
        self._describe: Callable[[Document], None] | None = None
        self.failures: list[GistmapError] = []

    def items(self, paths: list[str], resources: ExitStack) -> Iterator[Document | Skipped]:
        groups: list[_Group] = []
        for path, prefix in zip(paths, _prefixes(paths), strict=True):
            groups.append((yield from self._list(path, prefix, resources)))
        every = [file for files, _ in groups for file in files]
        if self._settings.metadata:
            named = os.path.expanduser(self._settings.metadata)
            groups = [(every, descriptions.named_table(named, every, self._settings))]
        self._total = sum(file.size for file in every)
        tables = [table for _, table in groups if table]
        for table in tables:
            yield from table.load()
        singly = not any(map(folders.is_folder, paths))
        labels = {} if self._settings.label_column else descriptions.folder_labels(every, singly)
        for item in join_recordings(self._read_all(groups, every, tables, labels)):
            if self._describe and isinstance(item, Document):
                self._describe(item)
            yield item
        for table in tables:
            yield from table.leftovers()
        report(self._progress, "Reading", self._total, self._total)

    def _list(
        self, path: str, prefix: str, resources: ExitStack
    ) -> Generator[Skipped, None, _Group]:
        files = []
        for entry in folders.list_files(path, prefix, resources):
            self._report()
            if isinstance(entry, Skipped):
                yield entry
            else:
                files.append(entry)
        if self._settings.metadata or not folders.is_folder(path):
            return files, None
        return files, (yield from descriptions.find_table(path, files, prefix, self._settings))

    def _read_all(
        self,
        groups: list[_Group],
        every: list[File],
        tables: list[MetadataTable],
        labels: dict[str, str],
    ) -> Iterator[Document | Skipped]:
        described_by = {os.path.abspath(table.file.name) for table in tables}

        def wanted(file: File) -> bool:
            return not described_by or os.path.abspath(file.name) not in described_by

        described = list(filter(wanted, every))
        read, dates = self._plan(described, len(every) == 1), descriptions.name_dates(described)
        for files, table in groups:
            for file in filter(wanted, files):
                self._describe = partial(table.describe, file=file) if table else None
                label = not (table and table.has_labels) and labels.get(dirname(file.relative))
                implied = {"label": label, "date": dates.get(file.relative)}
                yield from self._read(file, {k: v for k, v in implied.items() if v}, read)

    def _read(
        self, file: File, implied: dict[str, Any], read: ReadFile
    ) -> Iterator[Document | Skipped]:
        item = None
        try:
            source = file.source(self._settings, self._progress)
            for item in read(source, file):
                self._report(file)
                if implied and isinstance(item, Document):
                    item.metadata = implied | item.metadata
                yield item
            if item is None:
                raise InputError(f"{file.name}: is empty, or has a header and no rows.")
        except (InputError, MissingExtraError) as error:
            self.failures.append(error)
            yield folders.as_skipped(file.name, error)
        except OSError as error:
            yield Skipped(file.name, why_unreadable(error))
        self._done += file.size

    def _report(self, file: File | None = None) -> None:
        if (now := time.monotonic()) >= self._next_report:
            self._next_report = now + _SECONDS_BETWEEN_REPORTS
            done = self._done + (file.position() if file else 0)
            report(self._progress, "Reading", done, self._total)


def _prefixes(paths: list[str]) -> list[str]:
    """What tells several paths apart becomes the start of their ids."""
    places = {
        path: os.path.abspath(path if os.path.isdir(path) else os.path.dirname(path)).split(os.sep)
        for path in paths
        if path != "-"
    }
    shared = folders.shared_depth(places.values())
    return ["".join(f"{part}/" for part in places.get(path, [])[shared:]) for path in paths]


def _with_unique_ids(items: Iterable[Document | Skipped]) -> Iterator[Document | Skipped]:
    uses: dict[str, int] = {}
    renamed = []
    for item in items:
        if isinstance(item, Document):
            given = item.id
            while item.id in uses:
                uses[given] += 1
                item.id = f"{given}#{uses[given]}"
            uses[item.id] = 1
            if item.id != given:
                renamed.append((given, item.id))
        yield item
    if renamed:
        given, new = renamed[0]
        more = f", and likewise for {len(renamed) - 1:,} more" if renamed[1:] else ""
        yield Skipped(given, f"this id is used again: the later document is read as {new!r}{more}")


def _checked(
    items: Iterable[Document | Skipped],
    paths: list[str],
    failures: list[GistmapError],
    settings: Settings,
) -> Iterator[Document | Skipped]:
    """Fails at the end if there was no text, or no sign of a column that the settings name."""
    has_text, has_rows = False, False
    keys: set[str] = set()
    notes: list[Skipped] = []
    for item in items:
        if isinstance(item, Document):
            has_rows = True
            has_text = has_text or bool(item.text.strip() or item.expected_counts)
            keys.update(item.metadata)
        elif len(notes) < 3:
            notes.append(item)
        yield item
    if not has_text:
        raise _nothing_read(paths, failures, notes, has_rows)
    for column, roles in (
        (settings.label_column, ["label"]),
        (settings.date_column, ["date", "date as given"]),
        (settings.reference_column, ["summary", "extract", "ranking"]),
    ):
        if column and keys.isdisjoint(roles):
            others = sorted(repr(key.removesuffix(" as given")) for key in keys)[:40]
            raise SettingsError(
                f"{_named(paths)}: the column {column!r} is missing or empty. "
                + (f"Choose from {', '.join(others)}." if others else "There is no other column.")
            )


def _nothing_read(
    paths: list[str], failures: list[GistmapError], notes: list[Skipped], has_rows: bool
) -> GistmapError:
    # The app acts on these kinds: it offers the columns, or the command to install.
    special = [error for error in failures if type(error) is not InputError]
    if special or len(failures) == len(notes) == 1:
        return (special or failures)[0]
    if len(notes) == 1 and not has_rows:
        return InputError(f"{notes[0].source}: {notes[0].reason}")
    causes = "".join(f"\n{note.source}: {note.reason}" for note in notes)
    problem = "nothing could be read." if notes and not has_rows else "is empty: it holds no text."
    return InputError(f"{_named(paths)}: {problem} Give a file or folder with text in it.{causes}")


def _named(paths: list[str]) -> str:
    first = folders.STANDARD_INPUT if paths[0] == "-" else printable(paths[0])
    return first + (f" and {len(paths) - 1:,} more" if paths[1:] else "")
