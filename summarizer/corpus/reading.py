"""From paths to documents."""

import csv
import io
import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import orjson

from summarizer.corpus.documents import Document, Skipped
from summarizer.corpus.sources import decode
from summarizer.corpus.wrapping import reflow
from summarizer.errors import InputError
from summarizer.progress import Progress, report
from summarizer.settings import Settings


def read_documents(
    paths: Sequence[str | os.PathLike[str]], settings: Settings, progress: Progress
) -> Iterator[Document | Skipped]:
    """Every document under the paths, in order, and whatever was left out."""
    for number, path in enumerate(map(Path, paths)):
        report(progress, "Reading", number, len(paths))
        if not path.exists():
            raise InputError(f"{path}: no such file or folder. Check the path.")
        if path.is_dir():
            table = path.with_suffix(".csv")
            known = {row["id"]: row for row in _rows(table)} if table.exists() else {}
            for file in sorted(path.rglob("*")):
                if file.suffix in (".txt", ".md"):
                    name = file.relative_to(path).with_suffix("").as_posix()
                    text = reflow(decode(file.read_bytes(), str(file)))
                    yield _document(known.get(name, {}) | {"id": name, "text": text}, 0)
        elif path.suffix in (".txt", ".md"):
            yield Document(path.stem, reflow(decode(path.read_bytes(), str(path))))
        else:
            yield from (_document(row, place) for place, row in enumerate(_rows(path), 1))


def _rows(path: Path) -> Iterator[dict[str, Any]]:
    if path.suffix == ".csv":
        yield from csv.DictReader(io.StringIO(decode(path.read_bytes(), str(path))))
        return
    import lzma

    with lzma.open(path) if path.suffix == ".xz" else path.open("rb") as stream:
        yield from map(orjson.loads, stream)


def _document(row: dict[str, Any], place: int) -> Document:
    if isinstance(row.get("extract"), str):
        row["extract"] = [int(number) for number in row["extract"].split()]
    if "extract" in row:
        row["extract"] = [row["extract"]]
    if isinstance(row.get("summary"), str):
        row["summary"] = [row["summary"]]
    return Document(str(row.pop("id", place)), row.pop("text") or "", row)
