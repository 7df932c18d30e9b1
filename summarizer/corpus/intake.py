"""Whatever a caller has (paths, strings, a table or a matrix of counts) as a Corpus."""

import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from scipy.sparse import csr_array, issparse

from summarizer.corpus.building import build_corpus
from summarizer.corpus.corpus import Corpus
from summarizer.corpus.documents import Document
from summarizer.corpus.frames import as_frame, from_frame, from_records
from summarizer.corpus.given import with_text_columns
from summarizer.corpus.languages.detection import detect_language
from summarizer.corpus.languages.names import language_code
from summarizer.corpus.reading import read_documents
from summarizer.corpus.sources import with_progress
from summarizer.corpus.texts import Texts
from summarizer.errors import InputError, SettingsError
from summarizer.kernels.pools import Pool
from summarizer.kernels.threads import thread_count
from summarizer.memory import require_addressable
from summarizer.progress import Progress
from summarizer.settings import Settings, differences, names_in, refuse

_PATH_LIKE = re.compile(
    r"-|[^\s:]*[/\\]\S*|\S+\.[a-z][a-z0-9]{1,6}"
    r"|[^\n]{1,200}\.(?i:txt|md|[ct]sv|jsonl?|xlsx|[gx]z)"
)
_BARE_NAME = re.compile(r"[\w.-]+", re.ASCII)
_LEAST_COUNT, _MOST_COUNT = 1e-6, 1e9  # beyond these, float32 arithmetic gives NaN
_TELLING_WORDS = 100  # the commonest words of a matrix show its language
_FOR_TABLES = [name for name in names_in("reading") if name.endswith(("_column", "_order"))]


class Strings(list[str]):
    """Texts, even if they look like paths."""


def read_corpus(
    source: Any,
    settings: Settings,
    progress: Progress,
    words: Iterable[str] | None = None,
    inherited: Settings | None = None,
    pool: Pool | None = None,
) -> Corpus:
    """Refuses an option that this kind of source cannot use, unless a project passed it on."""
    given = (differences(settings, inherited).keys() - {"language"}) & set(names_in("reading"))
    if issparse(source):
        refuse(given, "not used with a matrix of counts.")
        return _from_counts(source, words, settings)
    if words is not None:
        raise SettingsError("words: used only to name the columns of a sparse matrix.")
    if isinstance(source, Corpus):
        return _read_again(source, settings, given, progress)
    frame = as_frame(source)
    if frame is not None and not hasattr(source, "dtype"):
        refuse(given, "used only with files, not with a data frame.", but=_FOR_TABLES)
        return from_frame(frame, settings, progress)
    items = _items(source)
    if items and isinstance(items[0], Mapping):
        refuse(given, "used only with files, not with dicts.", but=_FOR_TABLES)
        return from_records(items, range(len(items)), settings, progress)
    is_name = isinstance(source, str) and _BARE_NAME.fullmatch(source)
    if is_name or (not isinstance(source, Strings) and _are_paths(items)):
        sources = [str(path) if str(path) == "-" else str(Path(path).absolute()) for path in items]
        pool = pool or Pool(thread_count(settings.threads))
        documents = read_documents(items, settings, progress, pool)
        return build_corpus(documents, settings, sources, pool)
    refuse(given, "not used with strings. Give a data frame, or dicts, with all the columns.")
    corpus = build_corpus(_from_strings(items, progress), settings)
    return corpus if frame is None else replace(corpus, frame=frame.to_native())


def _items(source: Any) -> list[Any]:
    if isinstance(source, str | os.PathLike):
        return [source]
    if hasattr(source, "to_pylist"):  # Arrow's arrays and batches
        return source.to_pylist()
    is_table = isinstance(source, Mapping) or hasattr(source, "columns")
    if is_table or isinstance(source, bytes) or not isinstance(source, Iterable):
        raise InputError(
            f"Cannot read a {type(source).__name__}. Give paths, strings, a data frame, "
            "a list of dicts or a sparse matrix of counts."
        )
    return list(source)


def _read_again(corpus: Corpus, settings: Settings, given: set[str], progress: Progress) -> Corpus:
    """A corpus can be given another language or text column, but no other reading option."""
    is_table = corpus.layout and len(corpus.formats) <= 1
    late = given.intersection(differences(settings, corpus.read_with))
    refuse(
        late,
        "the corpus is already read. Give it to `read`.",
        but=["text_column"] if is_table else [],
    )
    if settings.text_column and is_table:
        corpus = with_text_columns(corpus, settings, progress)
    language = language_code(settings.language) if settings.language else corpus.language
    return corpus if language == corpus.language else replace(corpus, language=language)


def _are_paths(items: list[Any]) -> bool:
    """A bare name among paths is a mistyped path, not a document of one word."""
    paths = 0
    for item in items:
        if _is_path(item):
            paths += 1
        elif not (isinstance(item, str) and _BARE_NAME.fullmatch(item)):
            return False
    return 2 * paths >= len(items) > 0


def _is_path(item: Any) -> bool:
    """A string is a path if it names a file, or looks so much like one that a typo is likelier."""
    if not isinstance(item, str):
        return isinstance(item, os.PathLike)
    return bool(_PATH_LIKE.fullmatch(item)) or os.path.exists(item)  # noqa: PTH110 (never raises)


def _from_strings(texts: list[Any], progress: Progress) -> Iterable[Document]:
    for row, text in enumerate(with_progress(texts, len(texts), progress)):
        # A data frame's empty cells are None, NaN or NA.
        missing = text is None or isinstance(text, float) or str(text) == "<NA>"
        if not isinstance(text, str) and not missing:
            raise InputError(
                f"Item {row} is a {type(text).__name__}. Give only paths or only strings."
            )
        yield Document(str(row), text if isinstance(text, str) else "")


def _from_counts(matrix: Any, words: Iterable[str] | None, settings: Settings) -> Corpus:
    if matrix.ndim != 2:
        raise InputError("The matrix needs a row for each document and a column for each word.")
    require_addressable(matrix.nnz)
    counts = csr_array(matrix, dtype=np.float32, copy=True)
    counts.sum_duplicates()
    if not (counts.data >= 0).all():
        raise InputError("The matrix holds a negative or missing count.")
    if (counts.data > _MOST_COUNT).any():
        raise InputError(f"The matrix holds a count of over {_MOST_COUNT:,.0f}. Scale it down.")
    counts.data[counts.data < _LEAST_COUNT] = 0
    counts.eliminate_zeros()
    counts.indices, counts.indptr = counts.indices.astype(np.int32), counts.indptr.astype(np.int32)
    rows, columns = counts.shape
    names = [f"w{n}" for n in range(columns)] if words is None else list(map(str, words))
    if not len(names) == len(set(names)) == columns:
        raise InputError(f"The matrix has {columns:,} columns: give as many different words.")
    if settings.language:
        language = language_code(settings.language)
    else:
        commonest = np.argsort(-counts.sum(0), kind="stable")[:_TELLING_WORDS]
        language = detect_language(" ".join(names[column] for column in commonest))
    ids, blank = list(map(str, range(rows))), Texts.of([""] * rows)
    return Corpus(ids, blank, {}, blank, names, counts, language, [])
