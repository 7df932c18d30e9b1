"""Data frames and lists of dicts, read as the rows of a file are."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from io import BytesIO
from typing import Any

from summarizer.corpus.building import build_corpus
from summarizer.corpus.corpus import Corpus
from summarizer.corpus.documents import Document, Origin, Skipped
from summarizer.corpus.readers import checks
from summarizer.corpus.readers.tables.cells import Rows, as_name
from summarizer.corpus.readers.tables.records import as_row, by_row, without_surrogates
from summarizer.corpus.readers.tables.rows import read_rows
from summarizer.corpus.sources import Source, with_progress
from summarizer.errors import InputError
from summarizer.progress import Progress
from summarizer.settings import Settings

_NAME = "The table"


def as_frame(source: Any) -> Any:
    """A Narwhals copy of a frame, or of one column. None for anything else."""
    if not any(hasattr(type(source), name) for name in ("columns", "to_frame")):
        return None
    import narwhals as nw

    try:
        found = nw.from_native(source, allow_series=True, pass_through=True)
    except nw.exceptions.DuplicateError as error:
        raise InputError(f"{_NAME} has two columns of the same name. Rename one.") from error
    if isinstance(found, nw.Series):
        found = found.alias(found.name or "text").to_frame()
    elif isinstance(found, nw.LazyFrame):
        found = found.collect()
    return found.clone() if isinstance(found, nw.DataFrame) else None


def from_frame(frame: Any, settings: Settings, progress: Progress) -> Corpus:
    """A pandas index names the rows, unless a column does. If it has a name, it is a column too."""
    import narwhals as nw

    index = nw.maybe_get_index(frame)
    levels = [] if index is None else [name for name in index.names if name is not None]
    columns = {name: index.get_level_values(name).tolist() for name in levels}  # type: ignore[union-attr]
    columns |= frame.to_dict(as_series=False)
    labels = range(len(frame)) if index is None else index.tolist()
    return replace(
        from_records(by_row(columns), labels, settings, progress), frame=frame.to_native()
    )


def from_records(
    records: Iterable[Any], labels: Sequence[Any], settings: Settings, progress: Progress
) -> Corpus:
    from summarizer.corpus.readers.tables.binary import json_value

    source = Source(_NAME, "row", BytesIO, lambda _: None, settings, progress)

    def rows() -> Rows:
        for row, record in enumerate(with_progress(records, len(labels), progress)):
            if not isinstance(record, Mapping):
                raise InputError(f"Item {row} is a {type(record).__name__}. Give only dicts.")
            try:
                flat = as_row(source, row + 1, without_surrogates(json_value(dict(record))))
            except (RecursionError, ValueError):
                flat = None
            if not isinstance(flat, tuple):  # Leaving it out would shift the frame's later rows.
                raise InputError(f"{_NAME}: row {row} holds a value that is too deep or too long.")
            yield flat

    def documents() -> Iterator[Document | Skipped]:
        names, origin = iter(labels), Origin("table")
        for item in read_rows(source, rows()):
            if isinstance(item, Document):
                item.origin, name = origin, as_name(json_value(next(names)))
                if "id" not in (item.layout or {}).values():
                    item.id = name or item.id
            yield item

    return build_corpus(checks.checked(documents(), [_NAME], [], settings), settings)
