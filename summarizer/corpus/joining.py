"""One corpus out of two, without the documents that both have."""

import re
from collections.abc import Hashable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import compress, pairwise
from typing import Any

import numpy as np
from scipy.sparse import vstack

from summarizer.corpus.corpus import Corpus
from summarizer.corpus.documents import Skipped
from summarizer.corpus.texts import Texts
from summarizer.kernels.matrices import run_edges

_CHANGED = 5  # documents that show a column to change between exports
_REUSE = re.compile(r"#\d+$")  # ends an id that was given twice
_LISTS = ("sources", "formats", "encodings", "path_hashes")


def twin_rows(old: Corpus, new: Corpus) -> np.ndarray:
    """For each row of `new`, its row in `old` or -1. Each old one accounts for one at most."""
    by_id, names = _have_lasting_ids(old, new), _lasting_columns(old, new)

    def keys(corpus: Corpus) -> Iterator[Hashable]:
        for row, text in enumerate(corpus.texts):
            wanted = [name for name in names if name == "date" or not _is_distinctive(text)]
            cells = str([corpus.metadata[name][row] for name in wanted])
            yield hash(tuple(text.split())), _REUSE.sub("", corpus.ids[row]) if by_id else cells

    left: dict[Hashable, list[int]] = {}
    for row, key in reversed(list(enumerate(keys(old)))):
        left.setdefault(key, []).append(row)
    twins = np.array([(left.get(key) or [-1]).pop() for key in keys(new)])
    is_known = twins >= 0
    is_sure = by_id or "date" in names or any(map(_is_distinctive, compress(new.texts, is_known)))
    # A few more answers of "Nothing" are no sign of an overlap.
    return twins if is_sure or is_known.mean() > 0.5 else np.full(len(new), -1)


def twin_notes(old: Corpus, new: Corpus, twins: np.ndarray) -> list[Skipped]:
    """One for each run of rows that `old` has, since a whole export may be given again."""
    notes = []
    for first, end in pairwise(run_edges(twins >= 0).tolist()):
        if twins[first] >= 0:
            rows = " to ".join(dict.fromkeys([new.ids[first], new.ids[end - 1]]))
            which = f"{end - first:,} documents, the first " if end - first > 1 else ""
            reason = f"already here, so not added ({which}as {old.ids[twins[first]]})"
            notes.append(Skipped(rows, reason))
    return notes


def _is_distinctive(text: str) -> bool:
    """Whether a text is too long for two people to have written it alike."""
    return len(text.encode()) > 60  # bytes: about ten words, in any script


def _lasting_columns(old: Corpus, new: Corpus) -> list[str]:
    """The shared columns, except row numbers and those that change, such as a count of likes."""
    rows = {hash(text): row for row, text in enumerate(old.texts) if _is_distinctive(text)}
    pairs = [(rows[key], row) for row, key in enumerate(map(hash, new.texts)) if key in rows]

    def lasts(first: list[Any], second: list[Any]) -> bool:
        is_count = list(map(str, second[:4])) in (list("0123"), list("1234"))
        changed = sum(first[row] != second[other] for row, other in pairs)
        return not is_count and changed < max(_CHANGED, len(pairs) / 2)

    shared = [name for name in old.metadata if name in new.metadata]
    return [n for n in shared if n == "date" or lasts(old.metadata[n], new.metadata[n])]


def _have_lasting_ids(old: Corpus, new: Corpus) -> bool:
    """Whether both have a column of ids, and not one that numbers each export's rows afresh."""
    if not all("id" in corpus.layout.values() for corpus in (old, new)):
        return False
    rows = {name: row for row, name in enumerate(old.ids)}
    same = [old.texts[rows[n]] == new.texts[row] for row, n in enumerate(new.ids) if n in rows]
    return 2 * sum(same) >= len(same)


def joined(old: Corpus, new: Corpus, rows: np.ndarray) -> Corpus:
    """`old`, whose rows and columns of counts stay as they are, and then these rows of `new`.

    The column "update" says which are which, so that they can be compared.
    """
    added, words = rows.tolist(), list(dict.fromkeys(old.words + new.words))

    def texts(first: Texts | None, second: Texts | None) -> Texts:
        parts = (first, range(len(old))), (second, added)
        return Texts.of(part[row] if part else "" for part, chosen in parts for row in chosen)

    ids = dict.fromkeys(old.ids)
    for row in added:
        name, uses = new.ids[row], 1
        while name in ids:
            uses += 1
            name = f"{new.ids[row]}#{uses}"
        ids[name] = None
    metadata = {
        name: old.metadata.get(name, [None] * len(old))
        + [new.metadata[name][row] if name in new.metadata else None for row in added]
        for name in old.metadata | new.metadata
    }
    if metadata.get("update", ["earlier"])[0] == "earlier":  # or else the column is the user's
        metadata["update"] = ["earlier"] * len(old) + ["latest"] * len(added)
    left_out = set(new.ids) - {new.ids[row] for row in added}
    notes = [note for note in new.skipped if not (note.routine and note.source in left_out)]
    lists: dict[str, Any] = {
        name: tuple(dict.fromkeys(getattr(old, name) + getattr(new, name))) for name in _LISTS
    }
    later = new.excluded[np.isin(new.excluded[:, 0], rows)]
    later[:, 0] = len(old) + rows.searchsorted(later[:, 0])
    return replace(
        old, ids=list(ids), texts=texts(old.texts, new.texts), metadata=metadata,
        cue_texts=texts(old.cue_texts, new.cue_texts),
        aside_texts=texts(old.aside_texts, new.aside_texts),
        cell_texts=texts(old.cell_texts, new.cell_texts), words=words,
        counts=vstack([old.counts_of(words), new.counts_of(words)[rows]], "csr"),
        skipped=old.skipped + notes, layout=old.layout | new.layout, hashes=old.hashes | new.hashes,
        frame=_stacked(old.frame, new.frame, added), excluded=np.vstack([old.excluded, later]),
        out_of=old.out_of and old.out_of + new.out_of - len(new) + len(rows), **lists,
    )  # fmt: skip


def _stacked(first: Any, second: Any, rows: list[int]) -> Any:
    """One frame and then these rows of another. None unless their kinds and types agree."""
    if first is None or type(first) is not type(second):
        return None
    import narwhals as nw

    with suppress(Exception):  # Each library has its own errors for types that differ.
        parts = nw.from_native(first), nw.from_native(second)[rows]
        return nw.concat(parts, how="diagonal").to_native()
    return None
