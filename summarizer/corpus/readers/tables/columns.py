"""Which column plays which part."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from summarizer.corpus.documents import ROLES
from summarizer.corpus.readers.tables import cells, dates, names
from summarizer.corpus.sources import Source
from summarizer.errors import AmbiguousColumnError, InputError

Sample = dict[str, list[Any]]
"""Each column's filled cells in the first rows."""

_CLEAR_LEAD = 3
"""A column with this many times the words of any other is the text, whatever its name."""
_WORD = re.compile(r"[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff]{1,2}|[^\W\d_]\S*")


@dataclass(frozen=True)
class Columns:
    text: str | None
    id: str | None
    roles: dict[str, str]
    """The column behind each key of `Document.metadata` that has a meaning."""
    layout: dict[str, str] | None = None


def sample_of(rows: Iterable[dict[str, Any]]) -> Sample:
    sample: Sample = {}
    for row in rows:
        for column, cell in row.items():
            filled = sample.setdefault(column, [])
            if cell is not None and cell != "" and cell != []:
                filled.append(cell)
    return sample


def find_columns(source: Source, sample: Sample) -> Columns:
    """The parts in a table whose rows are documents."""
    text = _text_column(source, sample)
    others = {column: filled for column, filled in sample.items() if column != text}
    if named := source.settings.id_column:
        if not (found := names.find([named], sample)):
            raise InputError(f"{source.name}: no column is named {named!r}. {_listed(sample)}")
    else:
        found = names.find(names.ID, others) or [
            column
            for column, filled in others.items()
            if (names.last_word(column) in ("id", "no", "number") or column.endswith("#"))
            and len(set(map(cells.as_name, filled))) == len(filled) >= len(sample[text])
        ]
    name = next(iter(found), None)
    roles = find_roles(source, sample, {text, *found[:1]})
    parts = {column: role for role, column in roles.items()} | dict.fromkeys(found[:1], "id")
    layout = {
        column: "text" if column == text else parts.get(column, metadata_key(column))
        for column, filled in sample.items()
        if filled or not re.fullmatch(r"column \d+", column)
    }
    return Columns(text, name, roles, layout)


def metadata_key(column: str) -> str:
    """A column that does not play the part that its name suggests must not pass for it."""
    return f"{column} as given" if column in (*ROLES, "id", "text") else column


def find_roles(source: Source, sample: Sample, taken: set[str]) -> dict[str, str]:
    settings = source.settings
    free = [column for column in sample if column not in taken]

    def mostly(test: Callable[[Any], object], columns: list[str]) -> list[str]:
        return [c for c in columns if _share(test, sample[c][:20]) >= 0.5]

    found = {"label": names.find(names.LABEL, free)}
    if settings.label_column:
        found["label"] = names.find([settings.label_column], sample)
    if settings.date_column:
        found["date"] = names.find([settings.date_column], sample)
    else:
        dated = names.find(names.DATE, free) + [c for c in free if names.last_word(c) == "date"]
        found["date"] = (
            names.find(["date"], free)
            or mostly(_is_calendar_date, dated)
            or [column for column in free if _share(_is_whole_date, sample[column][:20]) == 1]
        )
    if settings.reference_column:
        named = names.find([settings.reference_column], sample)
        picks = "ranking" if "rank" in settings.reference_column.lower() else "extract"
        found[picks if mostly(cells.as_line_numbers, named) else "summary"] = named
    else:
        found["summary"] = mostly(count_words, names.find(names.SUMMARY, free))
        found["extract"] = mostly(cells.as_line_numbers, names.find(names.EXTRACT, free))
        found["ranking"] = mostly(_is_ranking, names.find(names.RANKING, free))
    return {role: columns[0] for role, columns in found.items() if columns}


def count_words(cell: Any) -> int:
    text = cells.as_text(cell)
    start = text[:1000]
    return len(_WORD.findall(start)) * len(text) // max(len(start), 1)


def _text_column(source: Source, sample: Sample) -> str:
    named = source.settings.text_column
    found = names.find([named or "text"], sample)
    if found:
        return found[0]
    words = {column: sum(map(count_words, filled[:200])) for column, filled in sample.items()}
    ranked = sorted((column for column in sample if words[column]), key=lambda c: -words[c])
    if not ranked:
        raise InputError(f"{source.name}: no column holds any words. {_listed(sample)}")
    if not named and (obvious := _obvious(source, ranked, words, sample)):
        return obvious
    problem = f"no column is named {named!r}" if named else "cannot tell which column is the text"
    raise AmbiguousColumnError(
        f"{source.name}: {problem}. {_listed(sample)} "
        f"Choose one, as in --text-column {ranked[0]!r}.",
        tuple(ranked),
    )


def _obvious(
    source: Source, ranked: list[str], words: dict[str, int], sample: Sample
) -> str | None:
    other_parts = {*find_roles(source, sample, set()).values(), *names.find(names.ID, sample)}
    by_name = {*names.find(names.TEXT, ranked)}
    by_name.update(column for column in ranked if names.last_word(column) in names.TEXT)
    # A summary or an abstract is a reference only beside a longer text.
    spare = {*names.find(names.SUMMARY, ranked[:1])}
    candidates = [column for column in ranked if column not in other_parts - spare]
    if not candidates:
        return ranked[0] if len(sample) == 1 else None
    rivals = [c for c in candidates if words[c] * _CLEAR_LEAD > words[candidates[0]]]
    prose = [c for c in rivals if words[c] >= 2.5 * len(sample[c][:200])]
    for shortlist in ([c for c in prose or rivals if c in by_name], prose):
        if len(shortlist) == 1:
            return shortlist[0]
    return candidates[0] if len(candidates) == 1 else None


def _listed(columns: Iterable[str]) -> str:
    shown = [repr(column[:80]) for column in columns]
    return f"The columns are {', '.join(shown[:40])}{' and more' if shown[40:] else ''}."


def _share(test: Callable[[Any], object], filled: list[Any]) -> float:
    return sum(bool(test(cell)) for cell in filled) / len(filled) if filled else 0


def _is_calendar_date(cell: Any) -> bool:
    """Under a name such as `time`, 43200 is more likely a duration than a spreadsheet's date."""
    return any(dates.readings(cell)) and not re.fullmatch(r"\d{5,6}(\.\d+)?", cells.as_name(cell))


def _is_whole_date(cell: Any) -> bool:
    """Unmistakable under any name, unlike a year, a serial number or a version."""
    written = cells.as_name(cell)
    spelled = len(written) < 40 and re.search(r"\b(19|20)\d\d\b", written) and not written.isdigit()
    return bool(spelled) and any(len(date or "") >= 10 for date in dates.readings(cell))


def _is_ranking(cell: Any) -> bool:
    """A lone number ranks the document, not its lines."""
    return any(len(person) > 1 for person in cells.as_line_numbers(cell) or [])
