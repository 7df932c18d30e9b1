"""From a grid of cells, as in a CSV file or a sheet, to rows under a header."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate, chain, islice, zip_longest
from typing import Any

from summarizer.corpus.documents import Skipped
from summarizer.corpus.readers.tables import names
from summarizer.corpus.readers.tables.cells import EMPTY, Mended, Rows, as_name, count_words
from summarizer.corpus.sources import Source
from summarizer.settings import Settings

Line = tuple[int, list[Any]]
"""A line's number and its cells."""
TOP_LINES = 100
"""So many show where the header is."""
_TOTALS = ("Total", "Totals", "TOTAL", "Grand Total", "Sum", "Summe", "合计")
_OPEN = "openendedresponse"
_QUALTRICS = {"startdate", "enddate", "responseid", "recordeddate"}
_FIGURE = re.compile(r"[-+]?\d[\d\s.,:/-]*")


def filled(cells: Sequence[Any]) -> int:
    return sum(map(_is_filled, cells))


def find_header(top: Sequence[list[Any]], settings: Settings) -> int | None:
    """Which of the first rows, none of them blank, names the columns."""
    if not top:
        return None
    for place in range(min(4, len(top) - 1)):
        if filled(top[place]) > 1 and _survey_header(top[place : place + 3]):
            return place
    # The header is the first row as full as a usual one, or is close to it.
    later = sorted(map(filled, top[len(top) // 2 :]))
    usual = later[len(later) // 2]
    first_full = next(place for place, cells in enumerate(top) if filled(cells) >= usual)
    best, best_score = None, (0, 0)
    for place, cells in enumerate(top[: first_full + 4]):
        known = names.count_known(cells, settings)
        if place > first_full or filled(cells) * 2 < usual:
            # Only usual names can outweigh its place, as under a title or a row of groups.
            plausible = known >= 2 and known * 2 >= filled(cells)
        else:
            plausible = known >= 2 or _reads_as_header(cells, top[place + 1 :], known)
        if plausible and (known, filled(cells)) > best_score:
            best, best_score = place, (known, filled(cells))
    return best


def headings_of(top: Sequence[list[Any]], settings: Settings) -> tuple[int, list[Any], int]:
    """Where the header starts, its cell for each column, and the number of rows that it takes."""
    if (place := find_header(top, settings)) is None:
        return 0, [], 0
    headings, height = _survey_header(top[place : place + 3]) or (top[place], 1)
    return place, headings, height


def grid_rows(source: Source, lines: Iterator[Line], separator: str = "") -> Rows:
    """Blank rows are no rows. Without a header, the columns are `column 1`, `column 2`..."""
    lines = (line for line in lines if any(map(_is_filled, line[1])))
    name, settings, top = source.name, source.settings, list(islice(lines, TOP_LINES))
    place, headings, height = headings_of([cells for _, cells in top], settings)
    header = top[place][1] if height else []
    if place:
        reason = f"above the header, on line {top[place][0]}: not a row"
        yield Skipped(f"{name}:{top[0][0]}", reason)
    if filled(header) == 1 and not names.count_known(header, settings):
        yield Skipped(f"{name}:{top[place][0]}", "taken as the column's name, not as a row")
    body = top[place + height :]
    columns = _column_names(headings, max((len(cells) for _, cells in top), default=0))
    written = zip(columns, headings, strict=False)
    source.origin.headers |= {c: cell for c, cell in written if isinstance(cell, str) and cell != c}
    width = len(headings) if separator else 0
    wordiest = _wordiest([cells for _, cells in body], width) if width else 0
    for number, cells in chain(body, lines):
        if cells == header or _is_total(cells):
            reason = "repeats the header" if cells == header else "a row of totals"
            yield Skipped(f"{name}:{number}", reason)
            continue
        if len(cells) > len(columns):
            columns = _column_names(headings, len(cells))
        row = dict(zip(columns, [""] if cells == [EMPTY] else cells, strict=False))
        if width and len(cells) > width and filled(cells[width:]):
            start, end = _split_cell(cells, len(cells) - width, wordiest)
            fitted = [*cells[:start], separator.join(cells[start:end]), *cells[end:]]
            mended = Mended(zip(columns, fitted, strict=False))
            # Where the last cell was split, it is plain what was given.
            mended.cells = {} if start == wordiest == width - 1 else row
            if mended.cells:
                yield Skipped(
                    f"{name}:{number}",
                    f"has {len(cells)} cells where the header has {width}, so {columns[start]!r} "
                    f"is read as {fitted[start][:40]!r}. "
                    f"Put quotation marks around text that holds {separator!r}.",
                )
            row = mended
        yield number, row


def _survey_header(rows: Sequence[list[Any]]) -> tuple[list[str], int] | None:
    """From a survey tool's rows of headings: names such as `Q2: Why?`, and the number of rows."""
    first, second, third = ([*map(as_name, row)] for row in [*rows, [], [], []][:3])
    pairs = list(zip_longest(first, second, fillvalue=""))
    above, below = set(map(names.fold, first)), set(map(names.fold, second))
    if not any(second) or first == second:
        return None
    # Qualtrics has codes, then questions, and in CSV files a third row for its own use.
    import_ids = any(cell.startswith('{"ImportId"') for cell in third)
    if import_ids or (_QUALTRICS & below and {"v1", *_QUALTRICS} & above):
        return [_qualtrics_name(*pair) for pair in pairs], 2 + import_ids
    # SurveyMonkey has a question over its first column, then a choice or the kind of answer.
    if _OPEN in below or (names.fold(pairs[0][0]) == "respondentid" and not any(second[:2])):
        tops = [top for top, _ in pairs]
        questions = accumulate(tops[1:], lambda last, cell: cell or last, initial=tops[0])
        parts = ("" if names.fold(part) in (_OPEN, "response") else part for _, part in pairs)
        return [": ".join(filter(None, pair)) for pair in zip(questions, parts, strict=True)], 2
    return None


def _qualtrics_name(code: str, question: str) -> str:
    if not question or names.fold(code) == names.fold(question):
        return code
    return question if names.fold(question) in _QUALTRICS else f"{code}: {question}"


def _split_cell(cells: list[str], extra: int, wordiest: int) -> tuple[int, int]:
    """The run of cells that was one: that with a space after each comma, or else the text."""
    spaced = [place for place, cell in enumerate(cells) if place and cell.startswith(" ")]
    in_a_run = len(spaced) == extra and spaced[-1] - spaced[0] == extra - 1
    start = spaced[0] - 1 if in_a_run else wordiest
    return start, start + extra + 1


def _is_filled(cell: Any) -> bool:
    return cell is not None and (not isinstance(cell, str) or bool(cell.strip()))


def _is_figure(cell: Any) -> bool:
    return bool(_FIGURE.fullmatch(as_name(cell)))


def _is_total(cells: list[Any]) -> bool:
    if cells[0] not in _TOTALS or filled(cells) == 1:
        return False
    return all(map(_is_figure, filter(_is_filled, cells[1:])))


def _reads_as_header(cells: list[Any], below: Sequence[list[Any]], known: int) -> bool:
    """In doubt a row is data, so that no document is lost."""
    columns = [
        (cell, [row[place] for row in below if place < len(row) and _is_filled(row[place])])
        for place, cell in enumerate(cells)
        if _is_filled(cell)
    ]
    if any(not _is_figure(cell) and rest and all(map(_is_figure, rest)) for cell, rest in columns):
        return True
    if any(_is_figure(cell) for cell, _ in columns):
        # pandas leaves the corner above its row numbers empty.
        return cells[0] == "" and [as_name(row[0]) for row in below[:2]] == ["0", "1"]
    repeats = [cell in rest for cell, rest in columns]
    if known and not any(repeats):
        return True
    return (all(repeats) or not any(repeats)) and all(
        count_words(cell) <= 3 and not as_name(cell).endswith((".", "!", "?", "。"))
        for cell, _ in columns
    )


def _column_names(header: list[Any], width: int) -> list[str]:
    seen: Counter[str] = Counter()
    columns = []
    for place in range(width):
        written = " ".join(as_name(header[place]).split()) if place < len(header) else ""
        name = written or f"column {place + 1}"
        seen[name] += 1
        columns.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return columns


def _wordiest(body: list[list[Any]], width: int) -> int:
    whole = [cells for cells in body if len(cells) == width] or body
    return max(
        reversed(range(width)),
        key=lambda place: sum(count_words(row[place]) for row in whole if place < len(row)),
    )
