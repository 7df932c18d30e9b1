"""Which reader a file gets. A new format is one function and one entry here."""

import re
from collections.abc import Iterable

from summarizer.corpus.documents import Document, Skipped
from summarizer.corpus.readers.folders import STANDARD_INPUT
from summarizer.corpus.readers.markup import read_html, read_markdown
from summarizer.corpus.readers.pdf import read_pdf
from summarizer.corpus.readers.plain import read_plain
from summarizer.corpus.readers.speech import formats as speech
from summarizer.corpus.readers.tables import delimited, names, records
from summarizer.corpus.readers.tables.formats import ROWS_BY_ENDING
from summarizer.corpus.readers.tables.rows import read_rows
from summarizer.corpus.readers.word import read_docx
from summarizer.corpus.sources import Reader, Source, decode
from summarizer.errors import InputError

_READERS: dict[str, Reader] = {
    **dict.fromkeys([".md", ".markdown", ".mdx", ".rmd", ".qmd"], read_markdown),
    **dict.fromkeys([".html", ".htm", ".xhtml"], read_html),
    ".docx": read_docx,
    ".pdf": read_pdf,
}
_ADVICE = {
    **dict.fromkeys([".doc", ".odt", ".rtf", ".pages"], "Save it as .docx or as text."),
    **dict.fromkeys([".ppt", ".pptx", ".odp", ".epub"], "Save it as PDF."),
    **dict.fromkeys([".xml", ".eml", ".mbox"], "Convert it to text, CSV or JSON Lines."),
    **dict.fromkeys([".7z", ".rar", ".zst"], "Unpack it first."),
    ".gistmap": "It is a saved project: open it by itself.",
}
_SIGNATURES = {
    ".pdf": rb"%PDF-",
    ".parquet": rb"PAR1[\0-\x1f]",
    ".docx": rb"(?s)PK\x03\x04.*word/",
    ".xlsx": rb"(?s)PK\x03\x04.*xl/",
    ".html": rb"(?i)(\xef\xbb\xbf)?\s*<(!doctype html|html)",
}
_VOSK = re.compile(rb'"result" ?: ?\[\s*{[^{}]*"(conf|word)"|{\s*"partial" ?: ?"')
_WHISPER_TSV = re.compile(rb"start\tend\ttext\r?\n\d+\t\d+\t")
_JSON = re.compile(r'\s*({\s*"|\[\s*(\[\s*)?("[^\n]*"\s*[,\]]|{\s*"))')


def read_file(source: Source, ending: str, alone: bool) -> Iterable[Document | Skipped]:
    """`alone` says that the file is all that was asked for."""
    if ending in _READERS:
        return _READERS[ending](source)
    if ending in (".jsonl", ".ndjson") and _VOSK.search(source.head()):
        ending = ".json"
    if ending == ".tsv" and _WHISPER_TSV.match(source.head()):
        return speech.WHISPER_TSV(source)
    if ending in ROWS_BY_ENDING and ending != ".json":
        return read_rows(source, ROWS_BY_ENDING[ending](source))
    if ending in speech.BY_SUFFIX:
        return speech.BY_SUFFIX[ending](source)
    if ending in _ADVICE:
        raise InputError(f"{source.name}: {ending} files are not read. {_ADVICE[ending]}")
    try:
        if ending not in (".txt", ".json"):
            head = source.head()
            for likely, signature in _SIGNATURES.items():
                if re.match(signature, head):
                    return read_file(source, likely, alone)
            if b"\0" in head:
                decode(head, source.name)  # Refuses a large binary file before all of it is read.
        text = source.text()
    except InputError:
        if reader := speech.recognize(source, source.head().decode("latin-1")):
            return reader(source)
        raise
    if reader := speech.recognize(source, text[:4096]):
        return reader(source)
    if ending == ".json" or _JSON.match(text[:4096]):
        return _read_json(source, text)
    if (
        not source.settings.lines
        and _may_be_table(source, text)
        and delimited.is_table(source, text)
    ):
        return read_rows(source, delimited.delimited_rows(source))
    return read_plain(source, text, alone)


def _read_json(source: Source, text: str) -> Iterable[Document | Skipped]:
    try:
        value = records.parse_json(text)
    except ValueError:
        rows = list(records.json_rows(source, text))
        value = [row[1] for row in rows if not isinstance(row, Skipped)]
        if _VOSK.search(text[:4096].encode()) and (
            heard := speech.read_recognizer_json(source, value)
        ):
            return [*heard, *(row for row in rows if isinstance(row, Skipped))]
        return read_rows(source, iter(rows))
    heard = speech.read_recognizer_json(source, value)
    return read_rows(source, records.value_rows(source, value)) if heard is None else heard


def _may_be_table(source: Source, text: str) -> bool:
    """A quick look, since a folder may hold very many text files."""
    if source.name == STANDARD_INPUT:
        return True
    first = re.split(r"[\t,;|]", text[:500].partition("\n")[0])
    return len(first) > 1 and names.count_known(first, source.settings) * 2 >= len(first)
