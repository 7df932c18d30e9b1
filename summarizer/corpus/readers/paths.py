"""What paths say about their documents: the start of an id, a label, a date."""

import os
import posixpath
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from typing import Any
from urllib.parse import unquote

from summarizer.corpus.readers.files import File
from summarizer.corpus.readers.tables.columns import RESERVED
from summarizer.corpus.readers.tables.dates import readings
from summarizer.corpus.readers.tables.names import LABEL, fold

_NAME_DATE = re.compile(
    r"(?<!\d)([12]\d{3})[-_.]?([01]\d)[-_.]?([0-3]\d)(?!\d)|^(1[5-9]\d\d|20[0-4]\d)(?=[-_ ]\D)"
)
_PARTITION = re.compile(r"(?:^|/)(\w+)=([^/]*)")
_SPLITS = ("train", "test", "dev", "val", "valid", "validation")


def prefixes(paths: list[str]) -> list[str]:
    """What tells several paths apart becomes the start of their ids."""
    places = {
        path: os.path.abspath(path if os.path.isdir(path) else os.path.dirname(path)).split(os.sep)
        for path in paths
        if path != "-"
    }
    shared = _shared_depth(places.values())
    return ["".join(f"{part}/" for part in places.get(path, [])[shared:]) for path in paths]


def folder_labels(files: Sequence[File], named_singly: bool) -> dict[str, str]:
    """Each folder's label: the first part of its path that tells folders apart."""
    folders = [file.relative.rpartition("/")[0] for file in files]
    parts = {
        folder: [part for part in folder.split("/") if part.lower() not in _SPLITS]
        for folder in set(folders)
        if folder and not _partition_columns(folder)
    }
    shared = _shared_depth(path for path in parts.values() if path)
    labels = {folder: path[shared] for folder, path in parts.items() if path[shared:]}
    sizes = Counter(map(labels.get, folders))
    # Files named one by one are in labelled folders if they come in groups, as from `*/*.txt`.
    if named_singly and min(sizes.values(), default=0) < 2:
        return {}
    return labels if len(set(labels.values())) > 1 else {}


def implied_metadata(files: Sequence[File], labels: dict[str, str]) -> Iterator[dict[str, Any]]:
    """For each file, what its path says of all its documents."""
    dates = _name_dates(files)
    for file in files:
        folder = file.relative.rpartition("/")[0]
        implied = {"label": labels.get(folder), "date": dates.get(file.relative)}
        yield {key: value for key, value in (implied | _partition_columns(folder)).items() if value}


def _partition_columns(folder: str) -> dict[str, Any]:
    """Spark and Hive keep some columns in the names of folders: `year=2024/label=heat`."""
    metadata: dict[str, Any] = {}
    for column, written in _PARTITION.findall(folder) if "=" in folder else ():
        value = unquote(written)
        if value == "__HIVE_DEFAULT_PARTITION__":
            continue
        if fold(column) in LABEL:
            metadata["label"] = value
        elif fold(column) in ("date", "dt") and (date := readings(value)[0]):
            metadata["date"] = date
        else:
            metadata[RESERVED.get(column, column)] = value
    return metadata


def _name_dates(files: Sequence[File]) -> dict[str, str]:
    """Each file's date, if every name holds one, as do call-2024-03-15 and 1790_washington."""
    dates = {}
    for file in files:
        found = _NAME_DATE.search(posixpath.basename(file.relative))
        if not (date := found and readings("-".join(filter(None, found.groups())))[0]):
            return {}
        dates[file.relative] = date
    return dates if len(set(dates.values())) > 1 else {}


def _shared_depth(paths: Iterable[list[str]]) -> int:
    """How many leading parts all the paths have in common."""
    levels = zip(*paths, strict=False)
    return len(list(takewhile(lambda names: len(set(names)) == 1, levels)))
