"""Tables on standard output: wrapped for a terminal, and whole in a pipe."""

import io
import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING

from rich.cells import cell_len, set_cell_size
from rich.console import Console, RenderableType
from rich.rule import Rule
from rich.text import Text

from tui.charts import ACCENT
from tui.commands.output import write
from tui.comparison import ComparisonTable, caption, legend
from tui.panels import facts
from tui.tables import TopicTable
from tui.text import clock, counted, one_line

if TYPE_CHECKING:
    from summarizer import Breakdown, Chapter, Corpus, Result, Sentence

_PIPED_WIDTH, _UNLIMITED = 110, 100_000
_FINDINGS = 5


class Display:
    def __init__(self) -> None:
        self._terminal = sys.stdout.isatty()
        # Rich only renders. Given the real stream, it would meet a broken pipe in its own way.
        self._console = Console(
            file=io.StringIO(),
            force_terminal=Console().is_terminal,
            highlight=False,
            markup=False,
            emoji=False,
        )

    def show(self, renderable: RenderableType = "", *, whole: bool = False) -> None:
        """In a pipe, `whole` keeps each row of a table on one line, for grep."""
        if not self._terminal:
            self._console.width = _UNLIMITED if whole else _PIPED_WIDTH
        lines = self._console.render_lines(renderable, pad=False)
        with self._console.capture() as captured:
            for line in lines:
                text = Text.assemble(*((part.text, part.style or "") for part in line))
                text.rstrip()
                self._console.print(text, soft_wrap=True)
        write(captured.get())

    def heading(self, title: str) -> None:
        self.show(Rule(Text(title, "bold"), align="left", style="dim"))

    def intake(self, corpus: "Corpus") -> None:
        self.show(facts(corpus), whole=True)
        if notes := [note for note in corpus.skipped if not note.routine]:
            self.show()
            self._entry(None, [(one_line(note.source), one_line(note.reason)) for note in notes])

    def topics(self, result: "Result") -> None:
        corpus = result.corpus
        title = f"{counted(len(result.topics), 'topic')} in {counted(len(corpus), 'document')}"
        details = [counted(corpus.word_count, "word"), str(corpus.languages)]
        if corpus.where:
            title += f" where {one_line(corpus.where)}"
        details.append(f"learned from {result.unit}")
        if unplaced := int((result.main_columns < 0).sum()):
            details.append(f"{unplaced:,} with no topic")
        if hidden := len(result.all_topics) - len(result.topics):
            details.append(f"{counted(hidden, 'topic')} hidden")
        self.show(Text.assemble((title, "bold"), (f" ({', '.join(details)})\n", "dim")))
        self.show(TopicTable(result), whole=True)

    def comparison(self, found: "Breakdown", where: str) -> None:
        for sentence in found.findings()[:_FINDINGS]:
            self.show(Text(one_line(sentence)), whole=True)
        title = f"{caption(found)}, where {one_line(where)}" if where else caption(found)
        self.show(Text(f"\n{title}" if found.sentences else title, "bold"))
        width = self._console.width if self._terminal else _PIPED_WIDTH
        self.show(ComparisonTable(found, width), whole=True)
        self.show(Text(f"\n{legend(found)}", "dim"))

    def summaries(self, result: "Result", summaries: Iterable[list["Sentence"]]) -> None:
        titles = {topic.id: one_line(f"#{topic.rank} {topic.title}") for topic in result.all_topics}
        for row, summary in enumerate(summaries):
            topic = result.main_topic(row)
            about = "no topic" if topic is None else titles[topic]
            if result.trained and topic is not None and result.misfits[row]:
                about = f"fits no topic; nearest is {about}"
            title = Text.assemble((one_line(result.corpus.ids[row]), "bold"), (f"  {about}", "dim"))
            if chapters := result.chapters(row):
                contents = [
                    (_place(chapter) or f"{number}.", one_line(chapter.title))
                    for number, chapter in enumerate(chapters, 1)
                ]
                self._entry(title, contents)
                title = Text("  Summary", "dim")
            rows = [(_place(each, each.speaker) or "-", one_line(each.text)) for each in summary]
            self._entry(title, rows or [("", "(no words)")])

    def _entry(self, title: Text | None, rows: list[tuple[str, str]]) -> None:
        """Rows of a place and a text, both safe to show. Unlike a Table, this stays quick."""
        if not self._terminal:
            lines = [f"{place}  {text}" if place else text for place, text in rows]
            indented = [title.plain, *(f"  {line}" for line in lines), ""] if title else lines
            write("".join(f"{line}\n" for line in indented))
            return
        room, indent = self._console.width, "  " if title else ""
        margin = min(max((cell_len(place) + 2 for place, _ in rows if place), default=0), room // 3)
        shown = [title] if title else []
        for place, text in rows:
            if place and cell_len(place) + 2 > margin:
                shown.append(Text(indent + place, ACCENT))
                place = ""
            for line in Text(text).wrap(self._console, max(2, room - margin - len(indent))):
                line.rstrip()
                shown.append(Text.assemble(indent, (set_cell_size(place, margin), ACCENT), line))
                place = ""
        with self._console.capture() as captured:
            self._console.print(Text("\n").join(shown), end="\n\n" if title else "\n")
        write(captured.get())


def _place(part: "Sentence | Chapter", speaker: str | None = None) -> str:
    parts = [
        clock(part.seconds) if part.seconds is not None else "",
        f"p. {part.page}" if part.page is not None else "",
        f"{speaker}:" if speaker else "",
    ]
    return one_line(" ".join(parts))
