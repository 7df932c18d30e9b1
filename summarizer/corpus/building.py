"""From a stream of documents to a Corpus, a batch at a time."""

import itertools
import time
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np
import orjson
from scipy.sparse import csr_array

from summarizer.corpus import limits
from summarizer.corpus.asides import Pieces
from summarizer.corpus.batches import Batch, count
from summarizer.corpus.corpus import Corpus
from summarizer.corpus.documents import ROLES, Document, Origin, Skipped
from summarizer.corpus.languages.detection import detect_language
from summarizer.corpus.languages.names import language_code
from summarizer.corpus.readers.tables.cells import usual_spellings
from summarizer.corpus.repeats import without_repeats
from summarizer.corpus.scanning import number_words
from summarizer.corpus.texts import Texts, TextsWriter, listed_if_few
from summarizer.kernels.pools import Pool
from summarizer.kernels.storage import Growing, in_lists, stacked
from summarizer.kernels.threads import thread_count
from summarizer.settings import Settings

_BATCH_CHARACTERS = 1 << 22  # counted at once, by one thread or process
_ROW_CHARACTERS = 50  # what a row costs beside its text, so that empty rows fill a batch too
_NUMBERED_TOGETHER = 10  # batches, since all the words so far are scanned with them
_LANGUAGE_ROWS, _LANGUAGE_CHARACTERS = 100, 20_000  # the sample that shows the language


class _Builder:
    """Puts batches end to end, and settles what spans them."""

    def __init__(self) -> None:
        self.rows = 0
        self.ids, self.texts, self.cues, self.cells, self.asides = (TextsWriter() for _ in range(5))
        self.id_hashes, self.digests, self.lengths = (Growing(np.int64) for _ in range(3))
        self.pieces = [Growing(kind) for kind in (np.int64, np.int32, bool)]
        self.words = b""
        self.metadata: dict[str, list[Any]] = {}
        self.origins: dict[int, Origin] = {}
        self.skipped: list[Skipped] = []
        self.layout: dict[str, str] = {}
        self.set_aside: Counter[str] = Counter()
        self.given: dict[int, dict[str, str]] = {}
        """By row and header, the cells that are changed here."""
        self._too_wide = False

    def batches(self, items: Iterable[Document | Skipped | Batch], pool: Pool) -> Iterator[Batch]:
        runs = itertools.groupby(self._noting(items), lambda item: isinstance(item, Batch))
        for is_counted, run in runs:
            if is_counted:
                yield from run
            else:
                lists = in_lists(run, lambda d: len(d.text) + _ROW_CHARACTERS, _BATCH_CHARACTERS)
                yield from pool.map(count, lists)
        if not self.rows:
            yield count([])

    def _noting(self, items: Iterable[Document | Skipped | Batch]) -> Iterator[Any]:
        for item in items:
            if isinstance(item, Skipped):
                self.skipped.append(item)
                continue
            if item.origin:
                self.origins[id(item.origin)] = item.origin
            yield item

    def counts(self, batches: Iterable[Batch]) -> Iterator[csr_array]:
        """Keeps the batches, and gives their counts over all the words so far."""
        kept = map(self._keep, batches)
        while some := list(itertools.islice(kept, _NUMBERED_TOGETHER)):
            self.words, columns, offsets = number_words([self.words, *(words for words, _ in some)])
            width = self.words.count(b" ")
            for (_, part), start in zip(some, offsets[1:-1], strict=True):
                arrays = part.data, columns[start:].take(part.indices), part.indptr
                yield csr_array(arrays, (part.shape[0], width))

    def _keep(self, batch: Batch) -> tuple[bytes, csr_array]:
        first = self.rows
        self.rows += len(batch.ids)
        self.ids.extend([name.encode(errors="replace") for name in batch.ids])
        self.id_hashes.extend(np.fromiter(map(hash, batch.ids), np.int64))
        self.texts.add(batch.texts)
        self.cues.add(batch.cues)
        self.cells.add(batch.cells)
        self.asides.add(batch.asides)
        self.digests.extend(batch.digests)
        self.lengths.extend(batch.lengths)
        pieces = batch.pieces._replace(owners=batch.pieces.owners + first)
        for whole, part in zip(self.pieces, pieces, strict=True):
            whole.extend(part)
        self.set_aside.update(batch.set_aside)
        self.layout |= batch.layout
        for name, cells in batch.metadata.items():
            if len(self.metadata) < limits.COLUMNS or name in self.metadata or name in ROLES:
                column = self.metadata.setdefault(name, [])
                column += [None] * (first + max(cells) + 1 - len(column))
                for row, value in cells.items():
                    column[first + row] = value
            elif not self._too_wide and batch.ids:
                self._too_wide = True
                reason = f"not kept, being past {limits.COLUMNS:,} columns: {name!r} and later ones"
                self.skipped.append(Skipped(batch.ids[min(cells)], reason))
        return batch.words, batch.counts

    def unique_ids(self) -> Sequence[str]:
        ids, hashes = self.ids.finish(), np.sort(self.id_hashes.finish())
        if not (repeated := set(hashes[1:][hashes[1:] == hashes[:-1]].tolist())):
            return listed_if_few(ids)
        uses: dict[str, int] = {}
        unique, renamed = list(ids), []
        for row, given in enumerate(unique):
            if hash(given) in repeated or "#" in given:
                while unique[row] in uses:
                    uses[given] += 1
                    unique[row] = f"{given}#{uses[given]}"
                uses[unique[row]] = 1
                if unique[row] != given:
                    renamed.append(row)
                    self.given[row] = dict.fromkeys(self._headers("id"), given)
        if renamed:
            row = renamed[0]
            more = f", and likewise for {len(renamed) - 1:,} more" if renamed[1:] else ""
            reason = f"this id is used again: the later document is read as {unique[row]!r}{more}"
            self.skipped.append(Skipped(ids[row], reason))
        return unique

    def note_duplicates(self, ids: Sequence[str]) -> None:
        digests = self.digests.finish()
        _, firsts, groups = np.unique(digests, return_index=True, return_inverse=True)
        is_later = (firsts[groups] != np.arange(self.rows)) & (digests != 0)
        for row in np.flatnonzero(is_later).tolist():
            reason = f"duplicate of {ids[firsts[groups[row]]]} (its row is kept)"
            self.skipped.append(Skipped(ids[row], reason, "duplicate"))

    def unify_labels(self) -> None:
        labels, headers = self.metadata.get("label", []), self._headers("label") or ["label"]
        usual = usual_spellings(labels)
        self.skipped += [Skipped(old, f"this label is read as {usual[old]!r}") for old in usual]
        for row, label in enumerate(labels if usual else ()):
            if label in usual:
                labels[row] = usual[label]
                self.given.setdefault(row, {}).update(dict.fromkeys(headers, label))

    def given_cells(self) -> Texts | None:
        cells = self.cells.finish()
        if self.given:
            cells = Texts.of(itertools.starmap(self._with_given, enumerate(cells)))
        return cells if cells.offsets[-1] else None

    def _with_given(self, row: int, kept: str) -> str:
        given = self.given.get(row)
        return orjson.dumps(given | orjson.loads(kept or "{}")).decode() if given else kept

    def _headers(self, part: str) -> list[str]:
        return [header for header, its in self.layout.items() if its == part]


def build_corpus(
    items: Iterable[Document | Skipped | Batch],
    settings: Settings,
    sources: Sequence[str] = (),
    pool: Pool | None = None,
) -> Corpus:
    language = settings.language and language_code(settings.language)
    pool = pool or Pool(thread_count(settings.threads))
    builder, began = _Builder(), time.time()
    try:
        counts = stacked(builder.counts(builder.batches(items, pool)))
    finally:
        pool.release()
    ids, texts = builder.unique_ids(), builder.texts.finish()
    texts.lengths = builder.lengths.finish()
    for column in builder.metadata.values():
        column += [None] * (len(ids) - len(column))
    builder.note_duplicates(ids)
    builder.unify_labels()
    empty = np.flatnonzero(np.diff(counts.indptr) == 0).tolist()
    builder.skipped += [Skipped(ids[row], "empty (its row is kept)", "empty") for row in empty]
    origins = builder.origins.values()
    words = builder.words.decode().split(" ")[:-1]
    corpus = Corpus(
        ids, texts, builder.metadata, builder.cues.finish(), words, counts,
        language or _language(texts), builder.skipped, tuple(sources), builder.layout, began,
        cell_texts=builder.given_cells(),
        formats=_commonest_first(origin.format for origin in origins),
        encodings=_commonest_first(origin.encoding for origin in origins),
        headers={name: cell for origin in origins for name, cell in origin.headers.items()},
        read_with=settings,
        aside_texts=builder.asides.finish() if builder.set_aside else None,
        set_aside=dict(sorted(builder.set_aside.items())),
    )  # fmt: skip
    pieces = Pieces(*(each.finish() for each in builder.pieces))
    return without_repeats(corpus, pieces, settings.repeats)


def _commonest_first(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(name for name, _ in Counter(filter(None, names)).most_common())


def _language(texts: Texts) -> str:
    """Judge from texts spread over the range of lengths, which row order cannot change."""
    by_size = np.argsort(np.diff(texts.offsets), kind="stable")
    sample = by_size[:: -max(1, len(by_size) // _LANGUAGE_ROWS)]
    pieces = (texts[row][: _LANGUAGE_CHARACTERS // len(sample)] for row in sample)
    return detect_language("\n".join(pieces))
