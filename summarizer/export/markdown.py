"""The corpus on one page."""

import re
from collections.abc import Iterator

from summarizer.explore.privacy import Shown
from summarizer.export import wording
from summarizer.export.evidence import Evidence, Quote, Table, quotation
from summarizer.progress import Progress
from summarizer.result import Result

# Markup, HTML, entities, table cells, mathematics, and what GitHub would turn into a link.
_ACTIVE = re.compile(r"[\\`*_\[\]|~$#{]|(?<=www)\.|:(?=//|[\w+-]+:)", re.I)
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", "@": "@\u2060"})
_PARAGRAPH = 10_000


def inert(text: str, longest: int = 500) -> str:
    """Text that shows as written, on one line."""
    return _ACTIVE.sub(r"\\\g<0>", wording.one_line(text, longest)).translate(_ENTITIES)


def pieces(result: Result, progress: Progress, shown: Shown) -> Iterator[str]:
    evidence = Evidence(result, shown, progress)
    yield f"# {inert(wording.title(result))}\n\n{inert(wording.facts(result, shown))}\n\n"
    yield f"{inert(wording.about(result), _PARAGRAPH)}\n\n"
    if findings := evidence.findings:
        yield "## Main findings\n\n"
        yield "".join(f"- {inert(each)}\n" for each in findings.values()) + "\n"
    yield f"## How far to trust this\n\n{inert(' '.join(wording.verdict(result)), _PARAGRAPH)}\n\n"
    yield from (f"{inert(caution)}\n\n" for caution in wording.cautions(result))
    yield f"## Topics\n\n{wording.RANKING}\n\n"
    yield "| Rank | Topic | Documents | Share | Purity | Score | Id |\n"
    yield "|--:|---|--:|--:|--:|--:|--:|\n"
    for topic in result.topics:
        yield (
            f"| {topic.rank} | {inert(topic.title)} | {topic.documents:,} | {topic.share:.1%} "
            f"| {topic.purity:.3f} | {topic.score:.2f} | {topic.id} |\n"
        )
    for table in evidence.tables:
        yield from _table(result, table)
    quotes = evidence.quotes
    for topic in result.topics:
        yield f"\n## Topic {topic.id}: {inert(topic.title)}\n\n"
        if topic.named_by:
            yield f"Named by the language model {inert(topic.named_by)}.\n\n"
        yield f"Words: {inert(', '.join(topic.words))}\n"
        yield from _quoted(evidence, quotes[topic.id])
    if quotes[None]:
        yield "\n## Other kept quotes\n"
        yield from _quoted(evidence, quotes[None])
    yield f"\n## Methods\n\n{inert(wording.methods(result, shown), _PARAGRAPH)}\n"


def _table(result: Result, table: Table) -> Iterator[str]:
    yield f"\n## {inert(table.caption)}\n\n| Topic | {' | '.join(map(inert, table.headings))} |\n"
    yield f"|---|{'--:|' * len(table.headings)}\n"
    for topic, cells in table.cells.items():
        yield f"| {inert(result.topic(topic).title)} | {' | '.join(cells)} |\n"


def _quoted(evidence: Evidence, quotes: list[Quote]) -> Iterator[str]:
    for quote in quotes:
        yield f"\n> “{inert(quotation(quote), _PARAGRAPH)}” ({inert(evidence.source(quote))})\n"
