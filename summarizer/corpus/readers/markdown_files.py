"""Markdown, as a reader sees it. Whatever might be prose is kept as prose."""

import re
from collections.abc import Iterator
from functools import cache, partial
from typing import Any

from summarizer.corpus.documents import Document, Skipped, trimmed
from summarizer.corpus.readers.tables.columns import Columns, find_roles, sample_of
from summarizer.corpus.readers.tables.rows import RowReader
from summarizer.corpus.readers.web_pages import edge_of, tidy
from summarizer.corpus.sources import Source, parsing
from summarizer.corpus.wrapping import continues

_FRONT_MATTER = re.compile(
    r"(---|\+\+\+) *\n((?:#.*\n)*+[\w\"'.-][\w\"' .-]*[:=].*\n"
    r"(?:(?:[\w\"'][\w\"' .-]*[:=]|[ \t#\[\]]|- ).*\n|\n)*+)(?:\1|\.\.\.) *(?:\n|$)"
)
_FIELD = re.compile(r"^([\w\"'][\w\"' .-]*)[:=] *(?:[>|][-+]?$)?(.*(?:\n+[ \t-].*)*)", re.MULTILINE)
# No part looks past the next opening of its own kind, so unclosed runs take linear time.
_HTML = re.compile(
    r"(?P<code>`[^`\n]+`)|<!--(?:(?!<!--|-->|```).)*+-->"
    r"|^ {0,3}<(?P<script>script|style)\b(?:(?!</?(?P=script)|```).)*+</(?P=script)>"
    r"|<(?P<closes>/?)(?P<tag>[a-z][a-z\d-]*+)(?P<rest>\s[^<>]*+|/)?>",
    re.IGNORECASE | re.DOTALL | re.MULTILINE,
)
_ATTRIBUTES = re.compile(r"(?:\s++[\w:@.-]++(?:=(?:\"[^\"]*\"|'[^']*'|\S+))?)*+\s*/?")
_LINE_BREAK, _BRACKET = "\ue000", "\ue001"
_NO_LINK = re.compile(
    r"""\[(?!(?:[^\[\]]++|\[[^\[\]]*+\]){0,20}+\])  # Never closed: the parser would search far.
      | \[(?=\^[^\[\]]*+\]:)                        # A footnote,
      | \[(?=[^\[\]]*+\]:\s*+(?!\S{0,99}?(?:[/\#]|\.\w)))  # or `[Ann]: Hello`, defines no link.
    """,
    re.VERBOSE,
)
_TABLE_RULE = re.compile(r"^(?=.*\|)[ |:-]*-[ |:-]*+$", re.MULTILINE)


def read_markdown(source: Source) -> Iterator[Document | Skipped]:
    """Front matter becomes metadata. Code blocks, addresses of links and pictures are left out."""
    written, fields = source.text(), {}
    if front := _FRONT_MATTER.match(written[:20_000]):
        written = written[front.end() :]
        fields = {key.strip(" \"'"): _value(value) for key, value in _FIELD.findall(front[2])}
    with parsing(source.name, "Markdown file"):
        text, left_out = _visible(written)
    roles = find_roles(source.settings, sample_of([(0, fields)]), set())
    for item in RowReader(source, Columns(roles=roles)).documents([(0, fields)]):
        if isinstance(item, Document):
            item.text = text
        yield item
    yield from trimmed(source.name, "code and pictures", left_out)


def _value(written: str) -> str:
    return " ".join(re.sub(r"\n\s*- ", ", ", written).split()).strip(" ,\"'[]")


def _visible(written: str) -> tuple[str, str]:
    """The text, a line a block, and the words that were left out."""
    prose = " ".join(written.split("```")[::2])
    closed = {found["tag"].lower() for found in _HTML.finditer(prose) if found["closes"]}
    written = _NO_LINK.sub(_BRACKET, _HTML.sub(partial(_without_html, closed), written))
    blocks: list[str] = []
    left_out: list[str] = []
    for token in _parser().parse(written):
        if token.type == "inline":
            blocks.append(_paragraph(token.children, left_out))
        elif token.type == "fence":
            # One that is never closed has no line for its end, and runs on through the prose.
            lines = len(token.content.removesuffix("\n").split("\n")) if token.content else 0
            is_closed = token.map[1] - token.map[0] > lines + 1
            (left_out if is_closed else blocks).append(token.content)
    text = tidy("\n".join(blocks).replace(_LINE_BREAK, "\n"))
    return text.replace(_BRACKET, "["), "\n".join(left_out).replace(_BRACKET, "[")


def _without_html(closed: set[str], found: re.Match[str]) -> str:
    if not found["tag"]:
        return found["code"] or ""
    tag, rest = found["tag"].lower(), found["rest"] or ""
    is_markup = tag in closed or tag in ("br", "hr") or "=" in rest or rest.endswith("/")
    if (
        not is_markup
        or not _ATTRIBUTES.fullmatch(rest)
        or (rest.count(" ") > 1 and "=" not in rest)
    ):
        return found[0]  # As in `the <button> broke` and `Dear <your name>`.
    return edge_of(tag).replace("\n", _LINE_BREAK)


def _paragraph(tokens: list[Any], left_out: list[str]) -> str:
    lines = [[""]]
    for token in tokens:
        if token.type == "softbreak":
            lines.append([])
        elif token.type == "image":
            left_out.append(token.content)
        else:
            lines[-1].append("\n" if token.type == "hardbreak" else token.content)
    first, *rest = map("".join, lines)
    if any(map(_TABLE_RULE.match, rest)):
        return _TABLE_RULE.sub("", "\n".join([first, *rest])).replace("|", " ")
    return first + "".join((" " if continues(line) else "\n") + line for line in rest)


@cache
def _parser() -> Any:
    from markdown_it import MarkdownIt

    # Indented text is more often a quotation or a note than code. The rule for tables is not
    # enabled, since it drops the cells beyond a header's.
    options = {"html": False, "maxNesting": 100}
    return MarkdownIt("commonmark", options).enable("strikethrough").disable("code")
