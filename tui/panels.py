"""The intake report and the evaluation panels, for the command line and the app alike."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from rich.columns import Columns
from rich.console import Group, RenderableType
from rich.table import Column
from rich.text import Text

import summarizer
from tui.charts import ACCENT, Curve, HeatMap, bar
from tui.tables import number, prose, table
from tui.text import NO_STRUCTURE, counted, one_line

if TYPE_CHECKING:
    from summarizer import (
        Corpus,
        CountChoice,
        Figure,
        LabelEvaluation,
        ModelEvaluation,
        Result,
        SummaryEvaluation,
        Sweep,
    )

_NO_LABELS = (
    "This needs at least two different labels. Add a column named label, name another with "
    "--label-column, or sort the files into a subfolder for each label."
)
_NO_REFERENCES = (
    "This needs reference summaries. Add a column named summary (abstracts) or extract "
    "(numbers of picked lines), or name another with --reference-column."
)
_NO_SWEEP = (
    "Add --sweep 20:70:5 (first:last:step) to fit at each of those numbers of topics "
    "and see the likelihood's knee and, with labels, EIR and SER."
)
_COLUMNS_NAMED, _NOTES_LISTED = 16, 200


def _meaning(key: str) -> Text:
    return Text(summarizer.MEANINGS[key], "dim")


def _figures(figures: Sequence["Figure"]) -> RenderableType:
    listed = table(Column(no_wrap=True), number(style=f"bold {ACCENT}"), prose(), header=False)
    for figure in figures:
        listed.add_row(figure.name, figure.text, Text(figure.meaning, "dim"))
    return listed


def facts(corpus: "Corpus") -> RenderableType:
    rows, lengths = len(corpus), sorted(corpus.lengths.tolist()) or [0]
    listed = table(Column(style="bold", no_wrap=True), prose(), header=False)
    listed.add_row("Read", Text(one_line(summarizer.understood(corpus))))
    listed.add_row("Documents", f"{rows:,}")
    listed.add_row("Words", f"{corpus.word_count:,} ({len(corpus.words):,} different)")
    if rows > 1:
        spread = f"{lengths[0]:,.0f} to {lengths[-1]:,.0f} words, median {lengths[rows // 2]:,.0f}"
        listed.add_row("Length", spread)
    columns = []
    for name, values in corpus.metadata.items():
        filled = rows - values.count(None)
        details = [f"{len(set(values) - {None}):,} different"] if name == "label" else []
        details += [f"in {counted(filled, 'row')}"] if filled < rows else []
        shown = one_line(name if len(name) <= 32 else f"{name[:31]}…")
        columns.append(shown + (f" ({', '.join(details)})" if details else ""))
    if more := columns[_COLUMNS_NAMED:]:
        columns[_COLUMNS_NAMED:] = [f"and {len(more):,} more"]
    listed.add_row("Columns", Text(", ".join(columns) or "none but the text"))
    noted = sum(not item.routine for item in corpus.skipped)
    listed.add_row("Noted", f"{counted(noted, 'item') if noted else 'nothing'} skipped or in doubt")
    return listed


def intake(corpus: "Corpus") -> Group:
    if not (notes := [item for item in corpus.skipped if not item.routine]):
        return Group(facts(corpus))
    listed = table(prose("Item", ACCENT), prose("Reason"))
    for item in notes[:_NOTES_LISTED]:
        listed.add_row(Text(one_line(item.source)), Text(one_line(item.reason)))
    if more := notes[_NOTES_LISTED:]:
        listed.add_row(f"And {len(more):,} more", "`gistmap read` lists them all.")
    return Group(facts(corpus), Text(), listed)


def count_choice(result: "Result", choice: "CountChoice | None") -> RenderableType:
    parts: list[RenderableType] = [] if result.model.structured else [Text(NO_STRUCTURE, "yellow")]
    if choice is None:
        hint = "The number was given. To see what the corpus suggests, leave out --topics."
        return Group(*parts, Text(hint))
    by_paper = result.settings.method == "paper" and choice is result.model.choice
    marks = {choice.chosen: "knee" if by_paper else "chosen"}
    marks |= {level: "level" for level in choice.levels if level != choice.chosen}
    verdict = f"The corpus suggests {counted(choice.chosen, 'topic')}"
    if not choice.clear:
        verdict = f"No number of topics stands out, and {choice.chosen} is a readable one"
    if choice.chosen != len(result.all_topics):
        verdict += f"; this model has {len(result.all_topics)}"
    if len(choice.levels) > 1:
        verdict += f". Stable levels: {', '.join(map(str, choice.levels))}"
    parts.append(Text(f"{verdict}."))
    if len(choice.counts) < 2:
        return Group(*parts, Text("It is too small for other numbers to be compared.", "dim"))
    curve = Curve(choice.counts, choice.scores, marks)
    return Group(*parts, curve, _meaning("likelihood" if by_paper else "choice"))


def sweep(swept: "Sweep | None") -> RenderableType:
    if swept is None:
        return Text(_NO_SWEEP)
    points = swept.points
    scored = ["eir", "ser", "nmi"] if points[0].eir is not None else []
    best = {
        key: (max if key == "nmi" else min)(getattr(point, key) for point in points)
        for key in scored
    }
    headings = ["Topics", "Likelihood", *map(str.upper, scored)]
    listed = table(*map(number, headings), Column(style="yellow"))
    for point in points:
        values = {key: getattr(point, key) for key in scored}
        cells = [
            Text(f"{value:.3f}", f"bold {ACCENT}" if value == best[key] else "")
            for key, value in values.items()
        ]
        knee = "knee" if point.topics == swept.knee else ""
        listed.add_row(str(point.topics), f"{point.likelihood:.3f}", *cells, knee)
    marks = {swept.knee: "knee"} if swept.knee else {}
    curve = Curve([point.topics for point in points], [point.likelihood for point in points], marks)
    return Group(curve if len(points) > 1 else "", _meaning("likelihood"), Text(), listed)


def labels(evaluation: "LabelEvaluation | None") -> RenderableType:
    if evaluation is None:
        return Text(_NO_LABELS)
    scope = f"{counted(evaluation.documents, 'document')} with {len(evaluation.labels):,} labels."
    return Group(Text(scope), _figures(evaluation.figures))


def heat_map(result: "Result", evaluation: "LabelEvaluation | None") -> RenderableType:
    if evaluation is None:
        return Text("There are none.", "dim")
    titles = [
        Text.assemble((f"{topic.rank:>3} ", "bold"), one_line(topic.title))
        for topic in result.all_topics
    ]
    return Group(HeatMap(evaluation), _meaning("table"), Text(), Columns(titles, column_first=True))


def model(evaluation: "ModelEvaluation") -> RenderableType:
    return _figures(evaluation.figures)


def stability(result: "Result") -> RenderableType:
    if not result.stability:
        return Group(Text("Add --stability to refit on samples."), _meaning("stability"))
    listed = table(number("#", "bold"), number("Found"), Column(no_wrap=True), prose("Topic"))
    refits = summarizer.REFITS
    for topic in result.topics:
        if (found := result.stability.get(topic.id)) is not None:
            drawn = Text(bar(found / refits, 10), ACCENT if 2 * found > refits else "yellow")
            listed.add_row(str(topic.rank), f"{found}/{refits}", drawn, Text(one_line(topic.title)))
    return Group(listed, _meaning("stability"))


def summaries(evaluation: "SummaryEvaluation | None") -> RenderableType:
    """Kong and Lee's Figure 2: at each ratio, measures across and terms down."""
    if evaluation is None:
        return Text(_NO_REFERENCES)
    scope = f"Mean {evaluation.metric} over {counted(evaluation.documents, 'document')}."
    parts: list[RenderableType] = [Text(scope)]
    longest = max(score.value for score in evaluation.scores) or 1
    for ratio in sorted({score.ratio for score in evaluation.scores}):
        scores = [score for score in evaluation.scores if score.ratio == ratio]
        measures = list(dict.fromkeys(score.measure for score in scores if score.measure))
        best = max(score.value for score in scores)
        rows: dict[str, dict[str | None, Text]] = {}
        for score in scores:
            name = f"{score.system}, {score.terms}" if score.terms else f"{score.system} (baseline)"
            rows.setdefault(name, {})[score.measure or next(iter(measures), None)] = Text.assemble(
                (f"{score.value:.3f} ", "bold" if score.value == best else ""),
                (bar(score.value / longest, 8), ACCENT if score.measure else "yellow"),
            )
        listed = table(prose(f"At {ratio:.0%}"), *(Column(each, no_wrap=True) for each in measures))
        for name, cells in rows.items():
            listed.add_row(name, *(cells.get(measure, "") for measure in measures))
        parts += [Text(), listed]
    return Group(*parts, _meaning("summaries"))
