"""Which column plays which part."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from summarizer.corpus.documents import OPTIONS, Skipped
from summarizer.corpus.readers.tables import cells, choosing, dates, names
from summarizer.corpus.readers.tables.cells import Row, Sample, count_words
from summarizer.corpus.sources import Source
from summarizer.errors import InputError
from summarizer.settings import Settings

_SLUG = re.compile(r"(?=.*[\d_])[\w.-]{1,80}", re.ASCII)
RESERVED = {part: f"{part} as given" for part in OPTIONS}
"""The metadata key of a column that has the name of a part which it does not play."""


@dataclass(frozen=True)
class Columns:
    text: tuple[str, ...] = ()
    id: str | None = None
    roles: dict[str, str] = field(default_factory=dict)
    """The column behind each key of `Document.metadata` that has a meaning."""
    layout: dict[str, str] | None = None
    title: str | None = None
    """The one of `text` that heads the rest, and is metadata too."""
    speaker: str | None = None
    notes: tuple[Skipped, ...] = ()


def sample_of(rows: Iterable[Row | Skipped]) -> Sample:
    sample: Sample = defaultdict(list)
    for _, record in (row for row in rows if not isinstance(row, Skipped)):
        for column, cell in record.items():
            filled = sample[column]
            if cell not in (None, "", []):
                filled.append(cell)
    return dict(sample)


def find_columns(
    source: Source, sample: Sample, usual_text: tuple[str, ...] = (), speaker: str | None = None
) -> Columns:
    """The parts in a table whose rows are documents."""
    if not sample:
        return Columns()
    settings = _with_usual_columns(source.settings, sample)
    if named_text := settings.text_column or usual_text:
        text = choosing.named_columns(source.name, named_text, sample)
    else:
        text = _likely_text(source.name, sample, settings)
    others = {column: filled for column, filled in sample.items() if column not in text}
    if named := settings.id_column:
        if not (found := names.given(named, sample)):
            known = choosing.listed(sample)
            raise InputError(f"{source.name}: no column is named {named!r}. {known}")
    else:
        full = (c for c, filled in others.items() if len(filled) >= len(sample[text[-1]]))
        found = names.find(names.ID, others) or [c for c in full if _is_key(c, sample[c])]
    roles = find_roles(settings, sample, {*text, *found[:1]})
    parts = {column: role for role, column in roles.items()} | dict.fromkeys(found[:1], "id")
    layout = {
        column: "text" if column in text else parts.get(column, RESERVED.get(column, column))
        for column, filled in sample.items()
        if filled or not re.fullmatch(r"column \d+", column)
    }
    title = text[0] if text[1:] and names.is_title(text[0]) else None
    if "assistant" in sample.get("role", ()):  # A language model's chat, a row a message.
        speaker = "role"
    unread = [] if source.settings.text_column else choosing.other_questions(text, sample)
    reason = f"has {len(unread) + 1} open questions. Choose with --text-column, or C in the app."
    notes = (Skipped(source.name, reason),) if unread else ()
    return Columns(text, next(iter(found), None), roles, layout, title, speaker, notes)


def _is_key(column: str, filled: list[Any]) -> bool:
    """Unique, and named as an id is. Any unique column would not do: it may name people."""
    if names.last_word(column) not in ("id", "no", "number") and not column.endswith("#"):
        # Such as 1790_washington, under `speech`.
        slugs = (_SLUG.fullmatch(cells.as_name(cell)) for cell in filled)
        if names.fold(column) not in names.KIND_OF_DOCUMENT or not all(slugs):
            return False
    return len(set(map(cells.as_name, filled))) == len(filled)


def _with_usual_columns(settings: Settings, sample: Sample) -> Settings:
    """A project's columns count as given, in a table that has them."""
    usual: dict[str, Any] = {}
    for option in set(OPTIONS.values()):
        headers = [header for header, part in settings.usual_columns if OPTIONS.get(part) == option]
        present = headers and all(names.find([header], sample) for header in headers)
        if present and not getattr(settings, option):
            if option == "text_column":
                usual[option] = headers
            elif len(headers) == 1:
                usual[option] = headers[0]
    return replace(settings, **usual) if usual else settings


def _likely_text(source: str, sample: Sample, settings: Settings) -> tuple[str, ...]:
    roles = find_roles(settings, sample, set())
    if not (body := next(iter(names.find(["text"], sample)), None)):
        other_parts = {*roles.values(), *names.find(names.ID, sample)}
        body = choosing.likeliest_column(source, sample, other_parts)
    # Picked lines are counted from the top of the body.
    title = None if {"extract", "ranking"} & set(roles) else choosing.title_of(body, sample)
    named = filter(None, (settings.label_column, settings.id_column, settings.reference_column))
    return (title, body) if title and not names.find(named, [title]) else (body,)


def find_roles(settings: Settings, sample: Sample, taken: set[str]) -> dict[str, str]:
    free = [column for column in sample if column not in taken]

    def mostly(test: Callable[[Any], object], columns: list[str]) -> list[str]:
        return [c for c in columns if _share(test, sample[c][:20]) >= 0.5]

    spelled_out = (f"{name}.{key}" for name in names.LABEL for key in ("name", "title", "nodes"))
    found = {"label": names.find([*names.LABEL, *spelled_out], free)}
    if settings.label_column:
        found["label"] = names.given(settings.label_column, sample)
    if settings.date_column:
        found["date"] = names.given(settings.date_column, sample)
    else:
        dated = names.find(names.DATE, free) + [c for c in free if names.last_word(c) == "date"]
        found["date"] = (
            names.find(["date"], free)
            or mostly(_is_calendar_date, dated)
            or mostly(_is_date, [c for c in dated if names.last_word(c) == "date"])
            or [column for column in free if _share(_is_whole_date, sample[column][:20]) == 1]
        )
    if settings.reference_column:
        named = names.given(settings.reference_column, sample)
        picks = "ranking" if "rank" in settings.reference_column.lower() else "extract"
        found[picks if mostly(cells.as_line_numbers, named) else "summary"] = named
    else:
        found["summary"] = mostly(count_words, names.find(names.SUMMARY, free))
        found["extract"] = mostly(cells.as_line_numbers, names.find(names.EXTRACT, free))
        found["ranking"] = mostly(cells.is_ranking, names.find(names.RANKING, free))
    return {role: columns[0] for role, columns in found.items() if columns}


def _share(test: Callable[[Any], object], filled: list[Any]) -> float:
    return sum(bool(test(cell)) for cell in filled) / len(filled) if filled else 0


def _is_date(cell: Any) -> bool:
    return any(dates.readings(cells.as_name(cell)))


def _is_calendar_date(cell: Any) -> bool:
    """Under a name such as `time`, 43200 is more likely a duration than a spreadsheet's date."""
    return _is_date(cell) and not re.fullmatch(r"\d{5,6}(\.\d+)?", cells.as_name(cell))


def _is_whole_date(cell: Any) -> bool:
    """Unmistakable under any name, unlike a year, a serial number or a version."""
    written = cells.as_name(cell)
    spelled = len(written) < 40 and re.search(r"\b(19|20)\d\d\b", written) and not written.isdigit()
    return bool(spelled) and any(len(date or "") >= 10 for date in dates.readings(written))
