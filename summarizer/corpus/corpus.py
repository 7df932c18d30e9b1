"""The documents, in columns."""

import operator
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
import orjson
from scipy.sparse import csr_array

from summarizer.corpus.documents import Cues, Skipped
from summarizer.corpus.languages.mix import LanguageMix, language_mix
from summarizer.corpus.texts import Texts
from summarizer.errors import InputError
from summarizer.kernels.storage import by_shards
from summarizer.memo import Memo, without_caches
from summarizer.settings import Settings


@dataclass(frozen=True, eq=False, repr=False)
class Corpus:
    """A document is known by its row: its place in the input."""

    ids: Sequence[str]
    """A list, unless there are very many."""
    texts: Texts
    metadata: dict[str, list[Any]]
    """Every other column, with None where a row has no value. See `Document.metadata`."""
    cue_texts: Texts
    """Each document's Cues as JSON, or nothing."""
    words: list[str]
    counts: csr_array
    """(documents, words) in float32, before stop-listing. Indices are not sorted."""
    language: str
    skipped: list[Skipped]
    """The intake report: what was skipped, empty or a duplicate."""
    sources: tuple[str, ...] = ()
    """Absolute paths, or "-" for standard input. A project keeps only their last parts."""
    layout: dict[str, str] = field(default_factory=dict)
    """A table's headers as written, in order, each with "id", "text" or its key in `metadata`."""
    read_at: float = 0.0
    hashes: dict[str, str] = field(default_factory=dict)
    """SHA-256 of each input file by name, once saved."""
    cell_texts: Texts | None = None
    """Each row's `Document.cells` as JSON, or nothing."""
    formats: tuple[str, ...] = ()
    encodings: tuple[str, ...] = ()
    """Those other than sound UTF-8."""
    headers: dict[str, str] = field(default_factory=dict)
    """See `Origin.headers`."""
    path_hashes: tuple[str, ...] = ()
    """Of the input files' full paths, which a project must know again but not show."""
    where: str = ""
    """The query that chose this part, `out_of` a corpus of so many documents."""
    out_of: int = 0
    excluded: np.ndarray = field(default_factory=lambda: np.zeros((0, 3), np.int64))
    """The spans, in order, that the query left out of the documents that it kept."""
    read_with: Settings | None = None
    frame: Any = None
    """The caller's data frame, with a row for each document. A project does not keep it."""
    repeats: tuple[str, ...] = ()
    """The footers, prompts and the like that are set aside, a sentence each."""
    aside_texts: Texts | None = None
    """Each row's links, stack traces and references, which `counts` lacks, for searching."""
    set_aside: dict[str, int] = field(default_factory=dict)
    """By kind, such as "links", the number of documents that had some."""
    memo: Memo = field(default_factory=dict, init=False)

    __reduce__ = without_caches

    def __len__(self) -> int:
        return len(self.ids)

    def __repr__(self) -> str:
        return f"<Corpus of {len(self):,} documents, {self.word_count:,} words, {self.language}>"

    @cached_property
    def lengths(self) -> np.ndarray:
        """Words in each document."""
        return self.counts @ np.ones(len(self.words), np.float32)

    @property
    def word_count(self) -> int:
        """Of all the documents, with stop words."""
        return round(self.lengths.sum(dtype=float))

    @cached_property
    def columns(self) -> dict[str, int]:
        """Each word's column in `counts`."""
        return dict(zip(self.words, range(len(self.words)), strict=True))

    @cached_property
    def _hashes(self) -> tuple[np.ndarray, np.ndarray]:
        """The words' sorted hashes and their columns, with a sentinel for column -1 at the end."""
        hashes = np.fromiter(map(hash, self.words), np.int64, len(self.words))
        order = hashes.argsort().astype(np.int32)
        return np.append(hashes[order], 2**63 - 1), np.append(order, np.int32(-1))

    def columns_of(self, words: Collection[str]) -> np.ndarray:
        """Each word's column, or -1. For many words it is several times as quick as `columns`."""
        (known, columns), hashes = self._hashes, np.fromiter(map(hash, words), np.int64, len(words))
        places = known.searchsorted(hashes)
        return np.where(known[places] == hashes, columns[places], -1)

    @cached_property
    def languages(self) -> LanguageMix:
        """Each document's language, and the share of each."""
        return language_mix(self.counts, self.words, self.language)

    @property
    def labels(self) -> list[str | None] | None:
        """Each row's known topic, if the input has any."""
        return self.metadata.get("label")

    @property
    def text_columns(self) -> list[str]:
        """The headers of the columns that were read as the text."""
        return [header for header, part in self.layout.items() if part == "text"]

    def row(self, document: int | str) -> int:
        """The row of a document that is given by its row or by its id."""
        try:
            if isinstance(document, str):
                return operator.indexOf(self.ids, document)
            return range(len(self))[operator.index(document)]
        except (ValueError, IndexError, TypeError):
            raise InputError(
                f"There is no document {document!r}. Give an id, or a row below {len(self)}."
            ) from None

    def cues(self, row: int) -> Cues | None:
        """A document's speakers, times and pages, if its format has them."""
        stored = self.cue_texts[row]
        return Cues(**orjson.loads(stored)) if stored else None

    def blanked(self, row: int, text: str) -> str:
        """A document's text with spaces for what is `excluded`, so that offsets hold."""
        if not len(self.excluded):
            return text
        first, last = self.excluded[:, 0].searchsorted([row, row + 1]).tolist()
        parts, at = list[str](), 0
        for _, start, end in self.excluded[first:last].tolist():
            parts += text[at:start], "\n".rjust(end - start)
            at = end
        return "".join(parts) + text[at:]

    def cells(self, row: int) -> dict[str, Any]:
        """By header, the cells of a row that were changed in reading, as they were given."""
        stored = self.cell_texts[row] if self.cell_texts else ""
        return orjson.loads(stored) if stored else {}

    def word_counts(self, row: int) -> dict[str, float]:
        """How often a document has each of its words."""
        start, end = self.counts.indptr[row : row + 2]
        words = [self.words[column] for column in self.counts.indices[start:end]]
        return dict(zip(words, self.counts.data[start:end].tolist(), strict=True))

    def counts_of(self, words: list[str], counts: csr_array | None = None) -> csr_array:
        """The columns of these words, known or not, in `counts`: by default, the documents'."""
        counts = self.counts if counts is None else counts
        rows, known = counts.shape
        widened = csr_array((counts.data, counts.indices, counts.indptr), (rows, known + 1))
        places = self.columns_of(words) % (known + 1)  # An unknown word gets the empty last column.
        return by_shards(lambda shard: shard[:, places], widened)
