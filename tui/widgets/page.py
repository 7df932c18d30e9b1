"""Something to read: text and charts, of which some parts can be opened."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from rich.console import ConsoleRenderable
from rich.segment import Segment
from textual.content import Content
from textual.style import Style

from tui.navigation import Route
from tui.widgets.lines import Lines, dated, dotted, said, whereabouts, wrapped
from tui.widgets.listing import Listing

if TYPE_CHECKING:
    from summarizer import Result, Sentence


@dataclass(frozen=True)
class Link:
    """The cursor stops here, and Enter opens `target`. Plain content keeps to one line."""

    lines: Lines | Content
    target: Any


Block = Content | Link | Lines | ConsoleRenderable
"""The last is a chart or a table that the command line prints too."""
BLANK = Content()


def heading(text: str) -> Content:
    return said(text, "bold $primary")


def quotation(result: "Result", sentence: "Sentence", topic: int | None, most: int = 4) -> Link:
    """A sentence with where it is from, which leads to its place in the document."""
    source = [result.corpus.ids[sentence.row]] if len(result.corpus) > 1 else []
    place = dotted([*source, *dated(result, sentence.row), *whereabouts(sentence)])
    text = said(sentence.whole[:2000])

    def lines(width: int) -> list[Content]:
        """If something must be cut, it is the sentence."""
        credit = Content("  ") + place.truncate(width // 2, ellipsis=True)
        *above, last = wrapped(text, width, Content.styled("• ", "$accent"), most)
        if len(above) + 1 < most and last.cell_length + credit.cell_length > width:
            return [*above, last, credit]
        return [*above, last.truncate(width - credit.cell_length, ellipsis=True) + credit]

    return Link(lines, Route("document", topic, sentence.row, sentence.start))


class Page(Listing):
    blocks: Sequence[Block] = ()

    @property
    def target(self) -> Any:
        """What the link under the cursor opens, if there is one."""
        block = None if self.cursor is None else self.blocks[self.cursor]
        return block.target if isinstance(block, Link) else None

    def fill(self, blocks: Sequence[Block], keep_place: bool = False) -> None:
        self.blocks = blocks
        links = [n for n, block in enumerate(blocks) if isinstance(block, Link)]
        self.show(len(blocks), self._draw, None if keep_place else 0, links)

    def lines(self, width: int) -> list[Content]:
        """The whole page."""
        return [line for index in range(len(self.blocks)) for line in self._draw(index, width)]

    def _draw(self, index: int, width: int) -> list[Content]:
        block = self.blocks[index]
        if isinstance(block, Link):
            return [block.lines] if isinstance(block.lines, Content) else block.lines(width)
        if isinstance(block, Content):
            return wrapped(block, width)
        if callable(block):
            return block(width)
        console = self.app.console
        options = console.options.update_width(width)
        lines = console.render_lines(block, options, pad=False)
        return [Content.assemble(*map(_styled, line)) for line in lines]


def _styled(segment: Segment) -> str | tuple[str, Style]:
    return (segment.text, Style.from_rich_style(segment.style)) if segment.style else segment.text
