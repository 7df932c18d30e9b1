"""A sentence with its place in its document."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from summarizer.corpus.documents import Cues
from summarizer.corpus.speakers import speaker_tags

NO_CUES = Cues()


@dataclass(frozen=True, slots=True)
class Sentence:
    """`text` is `corpus.texts[row][start:end]`, so it keeps the line breaks of a hard wrap."""

    row: int
    text: str
    start: int
    end: int
    speaker: str | None = None
    seconds: float | None = None
    page: int | None = None
    score: float = 0.0
    """Higher is better. Comparable only within one summary."""


def placed(
    row: int, text: str, cues: Cues, turns: Cues, spans: Iterable[tuple[int, int, float]]
) -> list[Sentence]:
    """Sentences from a document's (start, end, score), with who spoke, when and on which page."""
    return [
        Sentence(
            row, text[start:end], start, end, _at(turns.offsets, turns.speakers, start),
            _at(cues.offsets, cues.seconds, start), _at(cues.offsets, cues.pages, start), score,
        )
        for start, end, score in spans
    ]  # fmt: skip


def speaker_turns(text: str, cues: Cues) -> Cues:
    """Who speaks from where: as the format stored it, or else as the text's tags say."""
    if any(cues.speakers):
        return cues
    tags = speaker_tags(text)
    return (
        Cues([tag.start() for tag in tags], [tag[1].strip() for tag in tags]) if tags else NO_CUES
    )


def _at(offsets: list[int], values: list[Any], place: int) -> Any:
    entry = bisect_right(offsets, place) - 1
    return values[entry] if 0 <= entry < len(values) else None
