"""What the preview says about a topic."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from textual.content import Content
from textual.geometry import Size

import summarizer
from tui.evidence import Evidence
from tui.themes import topic_colour
from tui.widgets.lines import dotted, fitted, labelled, said, topic_tag
from tui.widgets.listing import WIDE
from tui.widgets.page import BLANK, Block, Link, quotation
from tui.widgets.share_charts import columns
from tui.widgets.topic_table import stability_mark

if TYPE_CHECKING:
    from summarizer import Breakdown, Result, Sentence, Topic

TALL = 36
"""The terminal's height from which there is room for empty lines."""
_NAMES = 11


@dataclass
class Details:
    """What takes a moment to find out about a topic."""

    sentences: Sequence["Sentence"] = ()
    related: Sequence[tuple[int, float]] = ()
    evidence: Evidence | None = None


def preview(
    result: "Result", topic: "Topic", details: Details, trend: "Breakdown | None", size: Size
) -> tuple[list[Block], list[Block]]:
    """Its words and quotes, and the facts for beside them. In a narrow terminal those follow."""
    wide, tall = size.width >= WIDE, size.height >= TALL
    gap: list[Block] = [BLANK] if tall else []
    quotes = [*gap, said(", ".join(topic.words), topic_colour(topic.id))]
    if topic.named_by:
        quotes.append(labelled("Named by", said(f"{topic.named_by}, a language model")))
    if topic.origins:
        verb = "Gathers" if len(topic.origins) > 1 else "From"
        quotes.append(labelled(verb, dotted(topic.origins, "")))
    for sentence in details.sentences:
        quotes += [*gap, quotation(result, sentence, topic.id, 4 if tall else 3)]

    facts: list[Block] = []
    if topic.label:
        match = said(f"on {topic.label_probability:.0%} of the topic", "dim")
        facts.append(labelled("Label", said(topic.label, "$success") + "  " + match))
    if (found := result.stability.get(topic.id)) is not None:
        text = f" came back in {found} of {summarizer.REFITS} repeats on samples"
        facts.append(labelled("Stability", stability_mark(found) + text))
    for place, (other, similarity) in enumerate(details.related):
        line = fitted(said("" if place else "Related", "dim"), _NAMES) + topic_tag(result, other)
        facts.append(Link(line + Content.styled(f"  {similarity:.0%} alike", "dim"), other))
    facts.append(labelled("Id", said(topic.id, "dim")))
    if trend:
        title = said(f"Share by {trend.by}", "dim")
        facts += [BLANK, title, partial(columns, trend, topic.id, 6 if tall else 3)]
    if wide:
        return quotes, gap + facts
    return [*quotes, BLANK, *facts] if details.sentences else quotes, []
