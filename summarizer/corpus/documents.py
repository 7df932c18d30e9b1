"""What a reader yields."""

from dataclasses import dataclass, field
from typing import Any

REFERENCES = ("summary", "extract", "ranking")
ROLES = ("label", "date", *REFERENCES)
"""The keys of `Document.metadata` that have a meaning."""
OPTIONS = {part: f"{part}_column" for part in ("text", "id", "label", "date")}
OPTIONS |= dict.fromkeys(REFERENCES, "reference_column")
"""The setting that names the column of each part."""


@dataclass(slots=True)
class Cues:
    """What a format stores apart from the text, in parallel lists.

    Entry i holds from character `offsets[i]` of the text up to the next offset.
    A list that the format does not fill stays empty.
    """

    offsets: list[int] = field(default_factory=list)
    speakers: list[str | None] = field(default_factory=list)
    seconds: list[float | None] = field(default_factory=list)
    confidences: list[float | None] = field(default_factory=list)
    pages: list[int | None] = field(default_factory=list)


@dataclass(slots=True)
class Origin:
    """How one file was read. Its documents share this."""

    format: str = ""
    encoding: str = ""
    """Empty for sound UTF-8, and for a file that is not text."""
    headers: dict[str, str] = field(default_factory=dict)
    """By column name, the header cells that were blank, repeated or oddly spaced, as given."""


@dataclass(slots=True)
class Document:
    """One row of the corpus. A line break in `text` ends a sentence unless it is a hard wrap.

    `metadata` holds JSON values. These keys have a meaning: `label` (a string), `date` (ISO, as
    precise as it was given), `summary` (a list of abstracts), `extract` (per person, the numbers
    of the picked non-empty lines) and `ranking` (the same, most important first).
    """

    id: str
    text: str
    metadata: dict[str, Any] = field(default_factory=dict)
    cues: Cues | None = None
    expected_counts: dict[str, float] | None = None
    """The recognizer's words and their expected counts, counted in place of the text."""
    layout: dict[str, str] | None = None
    """Shared by a table's rows: each column, in order, with "id", "text" or its metadata key."""
    cells: dict[str, Any] | None = None
    """By header, the cells that `id`, `text` and `metadata` do not hold as they were given."""
    origin: Origin | None = None


@dataclass(frozen=True, slots=True)
class Skipped:
    """Something that was left out or is worth knowing, with where and why."""

    source: str
    reason: str
    routine: str = ""
    """The kind of a note that is counted and not listed: "empty", "duplicate" or "sounds"."""


def trimmed(source: str, what: str, text: str) -> list[Skipped]:
    """A note of the words that a reader left out on purpose, if there are any."""
    if not (words := text.split()):
        return []
    start = " ".join(words[:8])[:80] + ("…" if words[8:] else "")
    count = f"{len(words):,} words" if words[1:] else "1 word"
    return [Skipped(source, f"left out {count} of {what}: {start}")]


def as_skipped(name: str, error: Exception) -> Skipped:
    """The note for an error whose message opens with this name."""
    return Skipped(name, str(error).removeprefix(f"{name}: "))
