"""A table's rows as they were given, and the same table with other columns as its text."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from summarizer.corpus.building import build_corpus
from summarizer.corpus.corpus import Corpus
from summarizer.corpus.documents import REFERENCES, Document
from summarizer.corpus.readers.tables import choosing, names
from summarizer.corpus.readers.tables.columns import RESERVED, Columns, sample_of
from summarizer.corpus.readers.tables.rows import SAMPLE_ROWS, text_of
from summarizer.corpus.repeats import SET_ASIDE
from summarizer.corpus.sources import with_progress
from summarizer.errors import SettingsError
from summarizer.progress import Progress
from summarizer.settings import Settings


def row_reader(corpus: Corpus, layout: dict[str, str]) -> Callable[[int], dict[str, Any]]:
    """From a row's number to its cells, under the headers of `layout`."""
    parts = set(layout.values())
    getters = {header: _getter(corpus, part, parts) for header, part in layout.items()}

    def read(row: int) -> dict[str, Any]:
        kept = corpus.cells(row)
        return {h: kept[h] if h in kept else get(row) for h, get in getters.items()}

    return read


def text_choices(corpus: Corpus) -> dict[str, str]:
    """The columns that could be the text, such as a survey's open questions, with an example."""
    if len(corpus.formats) > 1:
        return {}
    rows = range(0, len(corpus), len(corpus) // SAMPLE_ROWS + 1)
    sample = sample_of(enumerate(map(row_reader(corpus, corpus.layout), rows)))
    found = (choosing.Candidate(header, filled) for header, filled in sample.items())
    return {
        each.name: each.example
        for each in found
        if each.name in corpus.text_columns
        or (corpus.layout[each.name] not in ("id", "date") and each.is_free_text)
    }


def with_text_columns(corpus: Corpus, settings: Settings, progress: Progress) -> Corpus:
    """The corpus with `settings.text_column` as its text. No file is read again."""
    found = [names.given(name, corpus.layout) for name in settings.text_column]
    wanted = tuple(dict.fromkeys(header for headers in found for header in headers))
    if set(wanted) == set(corpus.text_columns) or len(corpus.formats) > 1:
        return corpus
    if not all(found):
        missing = settings.text_column[found.index([])]
        raise SettingsError(f"No column is named {missing!r}. {choosing.listed(corpus.layout)}")
    built = build_corpus(_documents(corpus, wanted, progress), settings)
    notes = [note for note in corpus.skipped if not note.routine and note.source != SET_ASIDE]
    return replace(
        corpus, texts=built.texts, metadata=built.metadata, cue_texts=built.cue_texts,
        words=built.words, counts=built.counts, language=built.language, layout=built.layout,
        cell_texts=built.cell_texts, skipped=notes + built.skipped, repeats=built.repeats,
        excluded=built.excluded, aside_texts=built.aside_texts, set_aside=built.set_aside,
    )  # fmt: skip


def _documents(corpus: Corpus, wanted: tuple[str, ...], progress: Progress) -> Iterator[Document]:
    former = [header for header in corpus.text_columns if header not in wanted]
    layout = corpus.layout | {h: RESERVED.get(h, h) for h in former} | dict.fromkeys(wanted, "text")
    taken = {corpus.layout[header] for header in wanted}
    columns = {name: values for name, values in corpus.metadata.items() if name not in taken}
    read = row_reader(corpus, corpus.layout)
    for row, name in enumerate(with_progress(corpus.ids, len(corpus), progress)):
        record = read(row)
        cells = {h: cell for h, cell in corpus.cells(row).items() if h not in corpus.text_columns}
        text, cues = text_of(record, Columns(wanted), cells)
        metadata = {key: values[row] for key, values in columns.items()}
        metadata |= {layout[header]: record[header] or None for header in former}
        yield Document(name, text, metadata, cues, None, layout, cells)


def _getter(corpus: Corpus, part: str, parts: set[str]) -> Callable[[int], Any]:
    """For a cell that was not kept apart, as none was in a project of format 1."""
    if part in ("id", "text") and part not in corpus.metadata:
        return (corpus.ids if part == "id" else corpus.texts).__getitem__
    blank = [None] * len(corpus)
    values = corpus.metadata.get(part, blank)
    given = f"{part} as given"
    unread = blank if given in parts else corpus.metadata.get(given, blank)
    return lambda row: unread[row] if values[row] is None else _as_typed(part, values[row])


def _as_typed(part: str, value: Any) -> Any:
    """A single person's reference as one would type it: a string, not a list of one."""
    if part in REFERENCES and isinstance(value, list) and len(value) == 1:
        return value[0] if part == "summary" else " ".join(map(str, value[0]))
    return value
