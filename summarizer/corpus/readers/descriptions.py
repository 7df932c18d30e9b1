"""Labels, dates and references for files, from a metadata table."""

import os
import re
import unicodedata
from collections import Counter
from collections.abc import Generator, Iterator, Sequence

from summarizer.corpus.documents import Document, Skipped, as_skipped
from summarizer.corpus.readers.files import File, file_at
from summarizer.corpus.readers.folders import is_export
from summarizer.corpus.readers.formats import ROWS_BY_ENDING
from summarizer.corpus.readers.tables import names
from summarizer.corpus.readers.tables.cells import as_name, count_words
from summarizer.corpus.readers.tables.columns import Columns, find_roles
from summarizer.corpus.readers.tables.rows import RowReader, look_ahead
from summarizer.corpus.sources import split_ending
from summarizer.errors import InputError
from summarizer.progress import silent
from summarizer.settings import Settings

_USUAL_NAMES = ("metadata", "meta", "labels", "index", "manifest")
_PROSE_WORDS = 8  # in a cell; a table with more holds documents of its own
_MOST_TRIED = 3  # tables under other names; a folder of more is a folder of tables


class MetadataTable:
    """Rows that describe documents which are kept elsewhere."""

    def __init__(self, table: File, files: Sequence[File], settings: Settings) -> None:
        self.file = table
        self._bare_names = Counter(map(_bare_name, files))
        source = table.source(settings, silent)
        sample, rows = look_ahead(source, ROWS_BY_ENDING[table.ending](source))
        known = {key for file in files if file is not table for key in self._keys(file)}
        matches = {
            column: len({_key(split_ending(as_name(cell))[0]) for cell in filled} & known)
            for column, filled in sample.items()
        }
        ids = names.find([settings.id_column] if settings.id_column else names.ID, sample)
        key = max([*ids, *sample], key=matches.__getitem__, default="")
        self.matched_share = matches[key] / max(len(sample[key]), 1) if sample else 0
        wordy = (c for c in names.find(names.TEXT, sample) if count_words(sample[c][:1]) > 2)
        self.has_text = any(wordy) or bool(names.find(settings.text_column or ["text"], sample))
        has_prose = any(
            count_words(filled[:10]) > _PROSE_WORDS * len(filled[:10])
            for column, filled in sample.items()
            if not names.find(names.SUMMARY, [column])
        )
        self.looks_like_list = bool(ids) and not self.has_text and not has_prose
        columns = Columns(
            tuple(names.find(["text"], sample)[:1]), key, find_roles(settings, sample, {key})
        )
        self.has_labels = "label" in columns.roles
        self._unread = RowReader(source, columns).documents(rows)
        self._rows: dict[str, Document] = {}
        self._unmatched: dict[str, Document] = {}
        self._undescribed: list[str] = []
        self._matched = False

    def load(self) -> Iterator[Skipped]:
        for row in self._unread:
            if isinstance(row, Skipped):
                yield row
            elif row.id in self._unmatched:
                yield Skipped(self.file.name, f"a second row for {row.id!r}; the first is used")
            else:
                self._unmatched[row.id] = row
                for spelling in (row.id, split_ending(row.id)[0]):
                    self._rows.setdefault(_key(spelling), row)

    def describe(self, document: Document, file: File) -> None:
        keys = [_key(document.id)]
        if document.id == file.stem:
            keys = [_key(file.relative), *self._keys(file)]
        if row := next((self._rows[key] for key in keys if key in self._rows), None):
            document.metadata.update(row.metadata)
            document.cells = (row.cells or {}) | (document.cells or {})
            self._unmatched.pop(row.id, None)
            self._matched = True
        else:
            self._undescribed.append(document.id)

    def leftovers(self) -> Iterator[Skipped]:
        if self._undescribed and not self._matched:
            rows = f"has {next(iter(self._unmatched))!r}" if self._unmatched else "has no rows"
            raise InputError(
                f"{self.file.name}: matches no document. It {rows}, where a document is named "
                f"{self._undescribed[0]!r}. Give it a column of the documents' ids or file names, "
                "or move it away."
            )
        for name in self._unmatched:
            yield Skipped(self.file.name, f"the row for {name!r} matches no document")
        if missing := self._undescribed:
            more = f" and {len(missing) - 1:,} more" if missing[1:] else ""
            yield Skipped(self.file.name, f"has no row for {missing[0]!r}{more}: read without one")

    def _keys(self, file: File) -> list[str]:
        """What a table may call the file, without its ending."""
        path = _key(split_ending(file.name)[0]).split("/")
        depth = file.relative.count("/") + 1
        keys = [_key(file.stem), "/".join(path[-depth - 1 :]), "/".join(path)]
        return [*keys, _bare_name(file)] if self._bare_names[_bare_name(file)] == 1 else keys


def find_table(
    path: str, files: Sequence[File], prefix: str, settings: Settings
) -> Generator[Skipped, None, MetadataTable | None]:
    """The table inside a folder, or beside it under its name, that lists the folder's files."""
    stem = os.path.normpath(path) if os.path.isdir(path) else split_ending(path)[0]
    if os.path.basename(stem) in (".", ".."):
        stem = os.path.abspath(stem)
    at_top = (file for file in files if "/" not in file.relative.removeprefix(prefix))
    inside = [file for file in at_top if file.ending in ROWS_BY_ENDING]
    usual = [f for f in inside if _bare_name(f) in (*_USUAL_NAMES, _key(os.path.basename(stem)))]
    namesakes = (file_at(stem + ending) for ending in ROWS_BY_ENDING)
    beside = [file for file in namesakes if file and not is_export(file.name)]
    others = [file for file in inside if file.ending != ".json" and file not in usual]
    for table in [*usual, *beside, *(others if len(others) <= _MOST_TRIED and files[1:] else [])]:
        try:
            found = MetadataTable(table, files, settings)
        except InputError as error:
            if table in beside:
                yield as_skipped(table.name, error)
            continue
        if table in others:
            if found.matched_share >= 0.5 and not found.has_text:
                yield Skipped(table.name, "lists the other files, so it is read as their metadata")
                return found
        elif found.matched_share or (found.looks_like_list and files != [table]):
            return found
        elif table in beside:
            yield Skipped(table.name, "not used as metadata: no column names the folder's files")
    return None


def named_table(path: str, files: Sequence[File], settings: Settings) -> MetadataTable:
    if not (table := file_at(path)):
        raise InputError(f"{path}: no such metadata table. Check the path.")
    if table.ending not in ROWS_BY_ENDING:
        raise InputError(f"{path}: not a table. Save the metadata as CSV, xlsx or JSON Lines.")
    return MetadataTable(table, files, settings)


def _bare_name(file: File) -> str:
    return _key(file.stem.rpartition("/")[2])


def _key(name: str) -> str:
    """The same for names that differ as systems and spreadsheets make them differ."""
    plain = unicodedata.normalize("NFC", name).casefold().replace("\\", "/").removeprefix("./")
    number = re.fullmatch(r"(\d+)(\.0)?", plain)
    return number[1].lstrip("0") or "0" if number else plain
