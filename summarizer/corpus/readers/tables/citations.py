"""Exports of references (RIS, PubMed and BibTeX), a row a work."""

import logging
import re
from collections import defaultdict
from contextlib import suppress
from functools import cache
from typing import Any

from summarizer.corpus.documents import Skipped
from summarizer.corpus.readers.tables.cells import Rows
from summarizer.corpus.sources import Source, parsing

_TAGGED = re.compile(r"(?=.{4}[-–]|..\s[-–])([A-Z][A-Z\d]{1,3})\s*[-–](?:\s(.*)|$)")
_RIS_NAMES = {
    tag: name
    for name, tags in {
        "type": "TY", "title": "TI T1", "abstract": "AB N2", "authors": "AU A1", "year": "PY Y1 DP",
        "keywords": "KW OT", "journal": "JO JF JT T2", "doi": "DO",
    }.items()
    for tag in tags.split()
}  # fmt: skip


def ris_rows(source: Source) -> Rows:
    """PubMed's format is RIS with other tags, and no tag to end a record."""
    records: list[tuple[int, dict[str, list[str]]]] = []
    values: list[str] | None = None
    for number, line in enumerate(source.text().split("\n"), 1):
        if tagged := _TAGGED.match(line):
            if tagged[1] in ("TY", "PMID") or values is None:
                records.append((number, defaultdict(list, title=[], abstract=[])))
            values = None
            if tagged[1] != "ER":
                values = records[-1][1][_RIS_NAMES.get(tagged[1], tagged[1])]
                values.append(tagged[2] or "")
        elif values:
            values[-1] += f" {line.strip()}"
        elif line.strip():
            yield Skipped(f"{source.name}:{number}", "outside any record")
    for number, record in records:
        row = {
            name: (" " if name == "abstract" else "; ").join(dict.fromkeys(map(str.strip, given)))
            for name, given in record.items()
        }
        if year := re.search(r"\d{4}", row.get("year", "")):  # Also `2021/03/04/` and `2021 Mar`.
            row["year"] = year[0]
        yield number, row


def bibtex_rows(source: Source) -> Rows:
    import bibtexparser
    from bibtexparser.model import Entry, ImplicitComment, ParsingFailedBlock

    for library in ("bibtexparser", "pylatexenc"):  # They would print what is reported below.
        logging.getLogger(library).setLevel(logging.CRITICAL)
    with parsing(source.name, "BibTeX file"):
        blocks: list[Any] = bibtexparser.parse_string(source.text()).blocks
    for block in blocks:
        line = block.start_line + 1
        if isinstance(block, ParsingFailedBlock) and not (block := block.ignore_error_block):
            yield Skipped(f"{source.name}:{line}", "not a whole entry. Check its braces.")
        elif isinstance(block, Entry):
            fields = {field.key.lower(): _from_latex(str(field.value)) for field in block.fields}
            row = {"id": block.key, "type": block.entry_type, "title": "", "abstract": ""}
            yield line, row | fields
        elif isinstance(block, ImplicitComment) and "=" in block.comment.partition("%")[0]:
            yield Skipped(f"{source.name}:{line}", "outside any entry. Check its @ and its braces.")


def _from_latex(written: str) -> str:
    """Exports leave `%`, `&` and `$5` unescaped, and LaTeX would drop what follows a `%`."""
    if "\\" not in written:  # Braces only keep capitals, and the parser is slow.
        written = written.replace("{", "").replace("}", "")
    else:
        with suppress(Exception):  # On a macro with too few arguments, say. The words are kept.
            escaped = re.sub(r"(?<!\\)[%&]|(?<!\S)\$(?=\d)", r"\\\g<0>", written)
            written = _converter().latex_to_text(escaped)
    return " ".join(written.split())


@cache
def _converter() -> Any:
    from pylatexenc.latex2text import LatexNodes2Text

    return LatexNodes2Text()
