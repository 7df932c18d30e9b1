"""Which columns hold the text, judged by their names, fullness and repetition."""

import re
from collections.abc import Collection, Iterable, Sequence
from itertools import pairwise
from typing import Any

from summarizer.corpus.readers.tables import names
from summarizer.corpus.readers.tables.cells import WORD, Sample, as_text, count_words
from summarizer.errors import AmbiguousColumnError, InputError

_CLEAR_LEAD = 3
"""A column that scores this many times any other is the text."""
_JUDGED_CELLS, _JUDGED_CHARACTERS = 200, 300
_PROSE_WORDS = 2.5  # in a cell on average; names and categories have one or two


class Candidate:
    """How much one column looks like the text."""

    def __init__(self, name: str, filled: Sequence[Any]) -> None:
        judged = filled[:: len(filled) // _JUDGED_CELLS + 1]
        starts = [as_text(cell)[:_JUDGED_CHARACTERS] for cell in judged]
        # Pairs of words repeat in a form letter, even if each copy names another customer.
        pairs = [pair for start in starts for pair in pairwise(["", *WORD.findall(start)])]
        variety = len(set(pairs)) / max(len(pairs), 1)
        mean_words = sum(map(count_words, judged)) / max(len(judged), 1)
        typical = sorted(starts, key=len)[len(starts) * 2 // 3] if starts else ""
        self.name, self.filled, self.mean_words = name, len(filled), mean_words
        self.example = " ".join(typical.split())
        # Fullness counts for more than length: replies are long, but few reviews have one.
        self.score = mean_words * len(filled) ** 1.5 * variety**0.5
        self.distinct = len(set(starts)) / max(len(starts), 1)
        self.is_prose = mean_words >= _PROSE_WORDS
        # The choices of a closed question are short, and repeat.
        self.is_free_text = mean_words >= 8 or (mean_words >= 1.5 and self.distinct >= 0.2)


def ranked(sample: Sample) -> list[Candidate]:
    """The columns that hold words, likeliest first."""
    found = (Candidate(name, filled) for name, filled in sample.items())
    worded = (each for each in found if each.score)
    return sorted(worded, key=lambda each: (names.is_aside(each.name), -each.score))


def named_columns(source: str, wanted: Iterable[str], sample: Sample) -> tuple[str, ...]:
    columns: list[str] = []
    for name in wanted:
        if not (found := names.given(name, sample)):
            raise _question(source, f"no column is named {name!r}", sample)
        columns += found
    return tuple(dict.fromkeys(columns))


def likeliest_column(source: str, sample: Sample, other_parts: Collection[str]) -> str:
    candidates = ranked(sample)
    # A summary or an abstract is a reference only beside a longer text.
    spare = names.find(names.SUMMARY, [each.name for each in candidates[:1]])
    free = [each for each in candidates if each.name in spare or each.name not in other_parts]
    if not free and len(sample) == 1:
        free = candidates
    for body in (each for each in free if names.fold(each.name) in ("description", "body")):
        if body.is_prose and body.distinct > 0.8 and title_of(body.name, sample):  # as of a ticket
            free = [each for each in free if not names.is_follow_up(each.name)]
    # References, replies and titles are the text only where nothing else could be.
    for is_minor in (names.is_aside, names.is_title):
        major = [each for each in free if not is_minor(each.name)]
        if any(names.is_text(c.name) or (c.is_prose and c.distinct > 0.3) for c in major):
            free = major
    if free and (found := _clear_winner(free)):
        return found.name
    raise _question(source, "cannot tell which column is the text", sample)


def _clear_winner(candidates: list[Candidate]) -> Candidate | None:
    best = max(candidates, key=lambda each: each.score)
    rivals = [each for each in candidates if each.score * _CLEAR_LEAD > best.score]
    prose = [each for each in rivals if each.is_prose]
    # A survey's "Any other comments?" is no likelier than its other questions.
    by_name = [c for c in prose or rivals if names.is_text(c.name) and "?" not in c.name]
    shortlist = next((each for each in (by_name, prose, candidates) if len(each) == 1), None)
    if not shortlist:
        return None
    (winner,) = shortlist
    if names.is_text(winner.name) and not names.is_answer(winner.name):
        return winner
    # Length alone does not outweigh a column that is as full, and is named as text is.
    named = (each for each in candidates if each.is_prose and names.is_text(each.name))
    doubt = any(each is not winner and each.filled >= 0.8 * winner.filled for each in named)
    return None if doubt else winner


def title_of(body: str, sample: Sample) -> str | None:
    """The column that heads each text. One that names a product or a class repeats too much."""
    titles = [name for name in sample if name != body and names.is_title(name)]
    if names.fold(body) == "description":  # As issue trackers have it.
        titles += names.find(["summary"], sample)
    for title in (Candidate(name, sample[name]) for name in titles):
        # A long title, such as a thread's, may head several rows.
        if title.score and title.distinct >= (0.1 if title.mean_words >= 4 else 0.5):
            return title.name
    return None


def other_questions(text: Collection[str], sample: Sample) -> list[str]:
    """A survey's open questions, other than those that are read."""
    asked = (name for name in sample if names.is_question(name) and name not in text)
    return [name for name in asked if Candidate(name, sample[name]).is_free_text]


def listed(columns: Iterable[str]) -> str:
    shown = [repr(column[:80]) for column in columns]
    return f"The columns are {', '.join(shown[:40])}{' and more' if shown[40:] else ''}."


def _question(source: str, problem: str, sample: Sample) -> InputError:
    if not (candidates := ranked(sample)):
        return InputError(f"{source}: no column holds any words. {listed(sample)}")
    examples = "".join(
        f"\n  {each.name!r}: {re.sub('(?<=^.{60}).+', '…', each.example)}"
        for each in [each for each in candidates if each.is_free_text][:6] or candidates[:6]
    )
    return AmbiguousColumnError(
        f"{source}: {problem}. {listed(sample)} Choose one or more, as in "
        f"--text-column {candidates[0].name!r}. The likeliest hold:{examples}",
        {each.name: each.example for each in candidates},
    )
