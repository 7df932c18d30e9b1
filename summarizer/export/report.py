"""One HTML page that opens offline: what `page/report.html` is filled with."""

import base64
import hashlib
import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

import jinja2

from summarizer.explore.breakdown import percent
from summarizer.explore.columns import header
from summarizer.explore.groups import MOST_GROUPS
from summarizer.explore.privacy import Shown
from summarizer.export import charts, wording
from summarizer.export.documents import Documents
from summarizer.export.evidence import Evidence, quotation
from summarizer.progress import Progress
from summarizer.result import Result
from summarizer.topics.stability import REFITS

_PAGE = Path(__file__).with_name("page")


def pieces(result: Result, progress: Progress, shown: Shown, whole: bool) -> Iterator[str]:
    """Unless it is `whole`, the page has its quotes and no documents."""
    corpus, evidence = result.corpus, Evidence(result, shown, progress)
    chapters = wording.shown_chapters(result, 0) if len(corpus) == 1 else []
    quoted = chain(*evidence.quotes.values(), *(chapter.sentences for chapter in chapters))
    style, script = (_PAGE.joinpath(f"report.{end}").read_text("utf-8") for end in ("css", "js"))
    return _template().generate(
        result=result, corpus=corpus, shown=shown, style=style, script=script, chapters=chapters,
        evidence=evidence, kept={(each.row, each.start) for each in result.quotes()},
        documents=Documents(result, quoted, progress) if whole else None,
        hidden=wording.hidden_columns(result),
        sorted_documents=wording.sorted_documents(result),
        by_column={result.column(topic.id): topic for topic in result.topics},
        languages={z.id: corpus.languages.of(result.documents_of(z.id)) for z in result.topics},
        language=corpus.languages.of(range(len(corpus))),
    )  # fmt: skip


def _template() -> jinja2.Template:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_PAGE),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(
        wording=wording, quoted=quotation, charts=charts, zip=zip, header=header,
        REFITS=REFITS, MOST_GROUPS=MOST_GROUPS,
    )  # fmt: skip
    environment.filters.update(
        line=wording.one_line,
        text=wording.without_controls,
        counted=wording.counted,
        percent=percent,
        number="{:,}".format,
        split_at_quotes=re.compile("(?<=“)([^“”]*)(?=”)").split,
        sha256=lambda text: base64.b64encode(hashlib.sha256(text.encode()).digest()).decode(),
    )
    return environment.get_template("report.html")
