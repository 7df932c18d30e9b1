"""Which reader a file gets. A new format is one function and one row of `FORMATS`."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple

from summarizer.corpus.documents import Document, Skipped
from summarizer.corpus.readers.speech import signatures as speech
from summarizer.corpus.readers.tables import records
from summarizer.corpus.readers.tables.cells import Part, Rows
from summarizer.corpus.readers.tables.rows import read_rows
from summarizer.corpus.sources import Reader, Source
from summarizer.errors import InputError

Test = Callable[[Source], object]
_TEXT = ".txt .json ?"
"""The endings that say little about what is in the file."""


class Format(NamedTuple):
    name: str
    """As shown to the user."""
    endings: str
    """With spaces between. `?` stands for no ending, and for any that no format names."""
    test: Test | None
    """Recognizes the format by its content, in a file with one of the `tested` endings."""
    read: Reader
    tested: str = _TEXT


@dataclass(frozen=True)
class Table:
    """A reader that makes a document of each row."""

    rows: Callable[[Source], Rows]
    text: tuple[str, ...] = ()
    speaker: str | None = None
    parts: Callable[[Source, int], Iterator[Part]] | None = None
    """Cuts a file into parts of about so many bytes; into none, if it must stay whole."""

    def __call__(self, source: Source) -> Iterable[Document | Skipped]:
        return read_rows(source, self.rows(source), self.text, self.speaker)


def _lazy(place: str) -> Callable[..., Any]:
    """`module:function` in this package, imported when its first file is met."""
    module, function = place.split(":")
    found = cache(lambda: getattr(import_module(f"{__package__}.{module}"), function))
    return lambda *given: found()(*given)


def _bytes(pattern: bytes) -> Test:
    match = re.compile(pattern).match
    return lambda source: match(source.head())


def _starts(pattern: str) -> Test:
    compiled = cache(lambda: re.compile(pattern))  # Only if a file comes this far.
    return lambda source: compiled().match(source.opening().lstrip())


def _refused(name: str, endings: str, test: Test | None, advice: str) -> Format:
    def refuse(source: Source) -> Iterable[Document | Skipped]:
        raise InputError(f"{source.name}: {name or source.ending} files are not read. {advice}")

    return Format(name, endings, test, refuse)


def _chat(name: str, test: str, rows: str) -> Format:
    read = Table(_lazy(f"tables.chats:{rows}"), speaker="speaker")
    return Format(name, "", _lazy(f"tables.chats:{test}"), read)


def _passed_over(test: Test, reason: str = "") -> Format:
    """Without a reason, the test gives one."""
    return Format("", "", test, lambda source: [Skipped(source.name, reason or str(test(source)))])


AUDIO = ".wav .mp3 .m4a .flac .ogg .oga .opus .aac .wma .aif .aiff .sph .mp4 .mov .mkv .webm"
_MAIL_HEADERS = (
    r"From \S.{0,200}\d{4}.{0,10}\n[\w-]+:"
    r"|(?i:(?=(?:[\w-]+:.*\n(?:[ \t].*\n)*+)*?(?:message-id:|mime-version:|received: from)))"
)
_DELIMITED = Table(_lazy("tables.delimited:csv_rows"), parts=_lazy("tables.delimited:csv_parts"))
_WORK = ("title", "abstract")
_AS_SRT = "Save it as SRT or WebVTT, with a subtitle editor or ffmpeg -i FILE out.srt"
_AS_TABLE = "Convert it to text, CSV or JSON Lines."

# fmt: off
FORMATS = (
    Format("PDF", ".pdf", _bytes(rb"%PDF-"), _lazy("pdf:read_pdf")),
    Format("Parquet", ".parquet", _bytes(rb"PAR1[\0-\x1f]"),
           Table(_lazy("tables.binary:parquet_rows"), parts=_lazy("tables.binary:parquet_parts"))),
    Format("Word", ".docx", _bytes(rb"(?s)PK\x03\x04.*word/"),
           speech.or_recording(_lazy("word:read_docx"))),
    Format("workbook", ".xlsx .xlsm .xlsb .xls .ods", _bytes(rb"(?s)PK\x03\x04.*xl/"),
           Table(_lazy("tables.binary:workbook_rows"))),

    # Records, whose lines could pass for those of a transcript.
    Format("e-mail", ".mbox .mbx .eml", _starts(_MAIL_HEADERS),
           Table(_lazy("tables.mail:mail_rows"), ("subject", "body"))),
    Format("RIS", ".ris .nbib", _starts(r"(?:.{0,200}\n){0,8}?(?:TY  ?- [A-Z]+ *\n|PMID- \d)"),
           Table(_lazy("tables.citations:ris_rows"), _WORK)),
    Format("BibTeX", ".bib .bibtex", _starts(r"(?:.{0,200}\n){0,8}?@\w+ ?{[^\s,]*,\s*\w+\s*="),
           Table(_lazy("tables.citations:bibtex_rows"), _WORK)),
    _chat("WhatsApp", "is_whatsapp", "whatsapp_rows"),
    _chat("Telegram", "telegram_chats", "telegram_rows"),
    _chat("Slack", "is_slack", "slack_rows"),
    _passed_over(_lazy("tables.chats:is_slack_list"), "Slack's list of people or channels"),
    _chat("ChatGPT", "is_chatgpt", "chatgpt_rows"),

    # Speech.
    Format("audio", AUDIO, None, _lazy("speech.audio:read_audio")),
    _passed_over(speech.companion),
    Format("subtitles", ".srt .vtt", speech.SUBTITLES, _lazy("speech.timed_text:read_subtitles")),
    Format("HTK lattice", ".slf", speech.SLF, _lazy("speech.slf:read_slf")),
    Format("PLF lattice", ".plf", speech.PLF, _lazy("speech.plf:read_plf")),
    Format("Kaldi sausages", ".sau", speech.SAUSAGES, _lazy("speech.kaldi:read_sausages")),
    _refused("binary Kaldi archive", "", speech.KALDI_BINARY,
             "Write it as text: lattice-copy 'ark:gunzip -cf FILE|' ark,t:lattices.txt"),
    Format("Kaldi lattice", "", speech.KALDI_LATTICE, _lazy("speech.kaldi:read_lattices")),
    Format("Fisher transcript", "", speech.FISHER, _lazy("speech.segments:read_fisher")),
    _passed_over(speech.SYMBOLS, "a symbol table, which spells the words of Kaldi's files"),
    Format("CTM", ".ctm", speech.CTM, _lazy("speech.segments:read_ctm")),
    Format("STM", ".stm", None, _lazy("speech.segments:read_stm")),
    _passed_over(speech.NUMBERS,
                 "rows of numbers, such as Kaldi's times or posteriors, with no words"),
    Format("timed table", "", speech.timed_table, speech.timed_table, ".csv .tsv .txt ?"),
    Format("timed JSON", "", speech.timed_json, speech.timed_json, f".jsonl .ndjson {_TEXT}"),
    _refused("", ".ass .ssa .ttml .dfxp .smi .scc .srv3", None, _AS_SRT),
    _refused("ASS subtitle", "", speech.ASS, _AS_SRT),
    _refused("MicroDVD subtitle", "", _starts(r"{\d+}{\d+}"), _AS_SRT),

    # Structured text that would otherwise be read as prose.
    _refused("Web of Science", "", _starts(r"FN .*\nVR |PT [A-Z]\n[A-Z]{2} "),
             "Export the records as RIS, Excel or a tab-delimited file."),
    _refused("EndNote", "", _starts(r"%0 \w.*\n%\w "), "Export the records as RIS."),
    _refused("Praat", "", _starts(r'File type = "ooTextFile'), "Save it as a table."),
    _refused("CHAT", "", _starts(r"@UTF8\n|@Begin\n"), "Convert it to text with CLAN's flo."),
    _refused("calendar and contact", "", _starts("BEGIN:V(?:CALENDAR|CARD)"), _AS_TABLE),
    _refused("RTF", "", _starts(r"{\\rtf"), "Save it as .docx or as text."),
    _refused("XML", "", _starts(r"(?i)<\?xml(?!(?s:.*)<html)|<(?:tt|sami)\b"), _AS_TABLE),

    # Tables.
    Format("JSON Lines", ".jsonl .ndjson", None,
           Table(records.json_line_rows, parts=records.json_line_parts)),
    Format("JSON", ".json", records.is_json, Table(records.json_rows)),
    Format("TSV", ".tsv .tab", None, _DELIMITED),
    Format("CSV", ".csv .psv", _lazy("tables.delimited:is_table"), _DELIMITED),

    _refused("", ".doc .odt .rtf .pages", None, "Save it as .docx or as text."),
    _refused("", ".ppt .pptx .odp .epub", None, "Save it as PDF."),
    _refused("", ".xml .eaf .trs .sav .dta .rds .feather .arrow .sqlite .db", None, _AS_TABLE),
    _refused("", ".msg .pst .ost .olm", None, "Export the mail as .mbox or .eml."),
    _refused("", ".7z .rar .zst", None, "Unpack it first."),
    _refused("", ".gistmap", None, "It is a saved project: open it by itself."),

    # Documents.
    Format("Markdown", ".md .markdown .mdx .rmd .qmd", None,
           speech.or_recording(_lazy("markdown_files:read_markdown"))),
    Format("HTML", ".html .htm .xhtml", _starts(r"(?i)(<\?xml.*\s*)?<(!doctype html|html)"),
           _lazy("web_pages:read_html"), "?"),
    Format("timed text", "", speech.timed_text, speech.timed_text),
    Format("text", ".txt ?", None, _lazy("plain:read_plain")),
)
"""A file has the first format whose ending it has, or whose test it passes."""
# fmt: on

ROWS_BY_ENDING = {
    ending: each.read.rows
    for each in reversed(FORMATS)  # CSV first
    if isinstance(each.read, Table) and not each.read.text
    for ending in each.endings.split()
}


def format_of(source: Source) -> Format:
    return next(each for each, test in _with_ending(source.ending) if not test or test(source))


def read_file(source: Source) -> Iterator[Document | Skipped]:
    found = format_of(source)
    source.origin.format = found.name
    for item in found.read(source):
        if isinstance(item, Document):
            item.origin = source.origin
        yield item


@cache
def _with_ending(ending: str) -> list[tuple[Format, Test | None]]:
    """The formats that such a file may have, each with what is left to test."""
    fitting: list[tuple[Format, Test | None]] = []
    for each in FORMATS:
        if ending in each.endings.split():
            return [*fitting, (each, None)]
        if each.test and ending in each.tested.split():
            fitting.append((each, each.test))
    return _with_ending("?")
