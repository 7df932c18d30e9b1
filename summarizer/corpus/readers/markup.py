"""HTML and Markdown, as a reader sees them."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import accumulate
from typing import Any

from summarizer.corpus import limits
from summarizer.corpus.documents import Document, Skipped
from summarizer.corpus.readers.tables.columns import Columns, find_roles, sample_of
from summarizer.corpus.readers.tables.rows import documents
from summarizer.corpus.sources import Source, parsing
from summarizer.corpus.tags import HTML_BLOCKS
from summarizer.corpus.wrapping import continues
from summarizer.errors import InputError

_UNREAD = {"head", "script", "style", "noscript", "svg", "iframe", "button", "select", "rt"}
_FURNITURE = "nav, body > footer, [role=navigation], [role=banner], [role=contentinfo], [hidden]"
# Those that must be closed. The likes of <p>, <li> and <br> never pile up.
_NESTING_TAG = re.compile(
    r"<(/?)(?:article|aside|blockquote|center|div|dl|main|nav|[ou]l|section|span)\b", re.IGNORECASE
)
_FRONT_MATTER = re.compile(
    r"(---|\+\+\+) *\n(?=[\w\"#-].*[:=])(.*?\n)(?:\1|\.\.\.) *(?:\n|$)", re.S
)
_FIELD = re.compile(r"^([\w-]+) *[:=] *(\S.*)", re.MULTILINE)
_SOFT_BREAK = "\ue000"


def read_html(source: Source) -> Iterator[Document]:
    with parsing(source.name, "web page"):
        text, title = _visible(source.text(), source.name)
    yield Document(source.id, text, {"title": title} if title else {})


def read_markdown(source: Source) -> Iterator[Document | Skipped]:
    """Front matter becomes metadata. Code blocks, addresses of links and pictures are left out."""
    written, fields = source.text(), {}
    if front := _FRONT_MATTER.match(written[:20_000]):
        written = written[front.end() :]
        fields = {key: value.strip(" \"'[]") for key, value in _FIELD.findall(front[2])}
    with parsing(source.name, "Markdown file"):
        first, *rest = _visible(_markdown().render(written), source.name)[0].split(_SOFT_BREAK)
    text = first + "".join((" " if continues(line) else "\n") + line for line in rest)
    columns = Columns(None, None, find_roles(source, sample_of([fields]), set()) if fields else {})
    for item in documents(source, [(0, fields)], columns):
        if isinstance(item, Document):
            item.text = text
        yield item


@cache
def _markdown() -> Any:
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark", {"maxNesting": 100}).enable(["table", "strikethrough"])
    # Indented text is more often a quotation or a note than code.
    parser.disable("code")
    parser.add_render_rule("fence", lambda *_: "")
    parser.add_render_rule("softbreak", lambda *_: _SOFT_BREAK)
    return parser


def _visible(html: str, name: str) -> tuple[str, str]:
    """A page's text, a line a block, and its title."""
    from selectolax.lexbor import LexborHTMLParser

    steps = (-1 if closes else 1 for closes in _NESTING_TAG.findall(html))
    if max(accumulate(steps), default=0) > limits.HTML_DEPTH:
        raise InputError(
            f"{name}: its tags are nested more than {limits.HTML_DEPTH:,} deep. Save it as text."
        )
    page = LexborHTMLParser(html)
    title = page.css_first("title")
    furniture = {node.mem_id for node in page.css(_FURNITURE)}
    pieces = []
    # Each entry is a node, or the text that ends one, and whether it is preformatted.
    stack: list[tuple[Any, bool]] = [(page.css_first("main:not([hidden])") or page.root, False)]
    while stack:
        node, preformatted = stack.pop()
        if isinstance(node, str):
            pieces.append(node)
        elif node.is_text_node:
            piece = node.text_content or ""
            pieces.append(piece if preformatted else piece.replace("\n", " "))
        elif node.is_element_node and node.tag not in _UNREAD and node.mem_id not in furniture:
            edge = "\n" if node.tag in HTML_BLOCKS else " " if node.tag in ("td", "th") else ""
            pieces.append(edge)
            inside = [*node.iter(include_text=True), edge]
            stack += [(child, preformatted or node.tag == "pre") for child in reversed(inside)]
    lines = (" ".join(line.split()) for line in "".join(pieces).split("\n"))
    return "\n".join(filter(None, lines)), " ".join(title.text().split()) if title else ""
