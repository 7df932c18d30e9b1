"""How the files of speech are told by their content: the tests that `FORMATS` lists."""

import csv
import os
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

from summarizer.corpus.documents import Document, Skipped, trimmed
from summarizer.corpus.readers.speech.pieces import without_codes
from summarizer.corpus.readers.speech.recordings import KALDI_MAPPINGS
from summarizer.corpus.readers.tables import records
from summarizer.corpus.sources import Reader, Source, once
from summarizer.errors import InputError

_PREAMBLE = re.compile(r"\A(?:\s|(?:#|;;).*\n)*")
_TIMED_LINES = re.compile(rb'(?i)"(?:(?:start|begin)\w*|offset)" ?: ?"?\d|{\s*"partial" ?: ?"')
_TIMED_HEADER = re.compile(
    r"(?im)^(?=.*\bstart)(?=.*\b(?:end|duration))(?=.*\b(?:text|word)\b).*?([,;\t|])"
)
_CLOCK = re.compile(r":(?<=\d:)\d|s -> ")


@once
def _start(source: Source) -> str:
    """The first few KB, after any blank lines and comments."""
    return _PREAMBLE.sub("", without_codes(source.opening()).replace("\xa0", " "), 1)


def _starts(pattern: str) -> Callable[[Source], object]:
    return lambda source: re.match(pattern, _start(source))  # compiled only if a file comes by


KALDI_LATTICE = _starts(
    r"(?:\S++ *+\n *+\n\s*+){0,9}\S.{0,200}\n\s*+"  # A key, perhaps after empty lattices;
    r"(?=0[ \t\d]+\n|(?:.*\n){0,5}?.*[ \t][-\d.e+]+,[-\d.e+]+[,\s])"  # word ids, or weights;
    r"0[ \t]+\d+[ \t].*\n\s*\d+\s"  # an arc from the first state, and one more line.
)
_CTM_LINE = r"\S+[ \t]+\w{1,2}(?:[ \t]+\d+\.\d+){2}[ \t]+\S+(?:[ \t]+[\d.]+)?[ \t]*(?:\n|$)"
CTM = _starts(_CTM_LINE * 2)
SUBTITLES = _starts(r"WEBVTT|(?:\d+\s+)?\d+:\d[\d:.,]* *-->")
ASS = _starts(r"(?i)\[Script Info\]")
SLF = _starts(r"(?=\w+=)(?s:.*?)(?:\b(?:N|NODES|L|LINKS)=\d+\s+){2}")
PLF = _starts(r"(?:\(\s*\)\s*)*\(\s*\(\s*\(\s*u?['\"]")
SAUSAGES = _starts(r"\S++[ \t]+\[(?:[ \t]+[^\s\]]+[ \t]+[\d.e-]+)+[ \t]+\]")
KALDI_BINARY = _starts(r"\S+ (?:\x00B|.{0,5}\x06\x00\x00\x00vector)")
FISHER = _starts(r"\d+[.,]\d+\s+\d+[.,]\d+\s+[^\s:]+:")
SYMBOLS = _starts(r"<eps>\s+0\s")
NUMBERS = _starts(r"(?:\S+(?:[ \t]+(?:\d[\d.e-]*|;)){4,}+[ \t]*\n){3}")


def companion(source: Source) -> str | None:
    """What the file is, if it only accompanies lattices."""
    folder, name = os.path.split(source.name)
    named = source.settings.recordings
    if (
        name in KALDI_MAPPINGS
        or source.ending == ".mapping"
        or (named and os.path.normpath(source.name) == os.path.normpath(named))
        or (os.path.basename(folder) == "mapping" and source.beside(f"../lattice/{name}"))
    ):
        return "a mapping, which joins the utterances of lattices into recordings"
    # The id holds the folder only when the folder above it, and so the lattices, are being read.
    if "onebest/" in source.id and source.beside(f"../lattice/{name}"):
        return f"the best paths of lattice/{name}, whose words are read from there"
    return None


@once
def timed_text(source: Source) -> list[Document | Skipped]:
    return _recording_in(source, source.text()) if _CLOCK.search(source.opening()) else []


def or_recording(read: Reader) -> Reader:
    """A reader of documents, such as Word's, that knows a transcript by the times in its text."""

    def read_either(source: Source) -> Iterator[Document | Skipped]:
        for item in read(source):
            if isinstance(item, Document) and _CLOCK.search(item.text, 0, 4096):
                heard, *notes = _recording_in(source, item.text) or [item]
                yield from (replace(item, text=heard.text, cues=heard.cues), *notes)
            else:
                yield item

    return read_either


def _recording_in(source: Source, text: str) -> list[Any]:
    from summarizer.corpus.readers.speech.timed_text import read_timed_text

    return [] if source.settings.lines else read_timed_text(source, text)


@once
def timed_table(source: Source) -> list[Document | Skipped]:
    """The recording in a table whose rows are its timed segments."""
    # The header is sought in the bytes first, so that no large table is decoded only for this.
    head = source.head().replace(b"\0", b"")[:500].decode("ascii", "ignore").replace("\r", "\n")
    is_likely = "start" in head.lower() and _TIMED_HEADER.search(head)
    header = is_likely and _TIMED_HEADER.search(source.text())
    if not header or head.lstrip().startswith(("[", "{")):
        return []
    from summarizer.corpus.readers.speech.segments import table_rows

    above, table = source.text()[: header.start()], source.text()[header.start() :]
    try:
        heard = _recordings(source, table_rows(table, header[1]))
    except (InputError, csv.Error):  # The reader of tables has its own way with these.
        return []
    return heard and heard + trimmed(source.name, "the lines above the header", above.strip(",;\n"))


@once
def timed_json(source: Source) -> list[Document | Skipped]:
    """The recordings in one JSON value, or in one after another as Vosk prints them."""
    in_lines = source.ending in (".jsonl", ".ndjson")
    if not in_lines and (value := records.whole_value(source)) is not None:
        return _recordings(source, value)
    if not (in_lines or records.is_json(source)) or not _TIMED_LINES.search(source.head()):
        return []
    lines = records.json_line_rows(source) if in_lines else records.json_rows(source)
    rows = list(islice(lines, 200))  # A large table is not read to its end.
    heard = _recordings(source, [row[1] for row in rows if not isinstance(row, Skipped)])
    if heard and (rest := list(lines)):
        rows += rest
        heard = _recordings(source, [row[1] for row in rows if not isinstance(row, Skipped)])
    return heard and heard + [row for row in rows if isinstance(row, Skipped)]


def _recordings(source: Source, value: Any) -> list[Document | Skipped]:
    from summarizer.corpus.readers.speech.timed_json import read_recordings

    return read_recordings(source, value)
