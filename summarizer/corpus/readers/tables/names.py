"""What people call their columns, most telling name first."""

# ruff: noqa: SIM905

import re
from collections.abc import Iterable
from functools import lru_cache

from summarizer.settings import Settings

TEXT = """
    text fulltext transcript transcription body content contents document article message messages
    comment comments review utterance utterances sentence response answer question abstract
    description post tweet feedback note notes dialogue dialog conversation narrative speech story
    paragraph passage verbatim selftext complaint conversations ab
    texte texto testo tekst текст 文本 内容 正文 本文
""".split()
ID = "id docid documentid uid uuid identifier filename file filepath path".split()
KIND_OF_DOCUMENT = "speech document doc interview episode meeting recording slug".split()
LABEL = """
    label labeltext labelname labels category topic class intent categories theme section genre
    kategorie categoria categoría catégorie 标签 类别 分类
""".split()
DATE = """
    date datetime timestamp createdat created createdutc published publishedat publicationdate
    datum fecha дата 日期 time month year
""".split()
SUMMARY = "summary summaries referencesummary highlights abstract 摘要".split()
EXTRACT = "extract extracts".split()
RANKING = "ranking rankings".split()
_TITLE = "title subject headline ti titel titre titulo título betreff 标题".split()
_TITLED = "review ticket issue post article document item email message case news paper".split()
_ASIDE = frozenset("""
    reply replies owner developer company seller management references cited citations cr
    bibliography author authors affiliation affiliations funding address addresses url link
    name names signature keywords tags html headers milestone repository
""".split())  # fmt: skip
"""Words in the names of columns that go with a text, and may well be longer than it."""
_OTHERS = "title speaker name author email url".split()
_ALL = frozenset(TEXT + ID + LABEL + DATE + SUMMARY + EXTRACT + RANKING + _OTHERS)
_FIRST_WORDS = _ASIDE.union(_TITLED, ["response", "respondent"])


@lru_cache(maxsize=1 << 15)
def fold(name: str) -> str:
    """`Doc ID`, `doc_id` and `metadata.docId` are one name."""
    plain = re.sub(r"^(meta(data)?|fields)\.", "", name.casefold())
    return re.sub(r"[\W_]+", "", plain) or plain


def find(wanted: Iterable[str], columns: Iterable[str]) -> list[str]:
    """The columns that have one of the names, in the order of the names."""
    by_fold: dict[str, list[str]] = {}
    for column in columns:
        by_fold.setdefault(fold(column), []).append(column)
    alike = ((name, by_fold.get(fold(name), [])) for name in wanted)
    return [column for name, found in alike for column in ([name] if name in found else found)]


def given(name: str, columns: Iterable[str]) -> list[str]:
    """What the user means by a name. `Q2: What went wrong?` answers to either part of its own."""
    present = list(columns)
    return find([name, f"{name}.name"], present)[:1] or [
        column
        for column in present
        if fold(name) in map(fold, (*column.split(":", 1), *column.rsplit(":", 1)))
    ]


def count_known(cells: Iterable[object], settings: Settings) -> int:
    """How many of the cells are usual column names, or were given as settings."""
    named = (*settings.text_column, settings.id_column, settings.label_column, settings.date_column)
    longest = 300 if any(named) else 40  # Folding every line of prose would be slow.
    found = {fold(cell) for cell in cells if isinstance(cell, str) and len(cell) < longest}
    return len(found & _ALL | found & {fold(name) for name in named if name})


def last_word(name: str) -> str:
    """`id`, for `Ticket ID`, `ticket_id` and `ticketId`."""
    return "".join(_words(name)[-1:])


def is_text(name: str) -> bool:
    return fold(name) in TEXT or (last_word(name) in TEXT and not is_aside(name))


def is_answer(name: str) -> bool:
    """The text of a survey, but not of a table of reviews or tickets."""
    return last_word(name) in ("response", "answer")


def is_follow_up(name: str) -> bool:
    """`Comment (2)` or `Agent notes`: what others add to a ticket."""
    return last_word(name).removesuffix("s") in ("comment", "note", "resolution", "solution")


def is_title(name: str) -> bool:
    """`Review Title`, but not `Job Title`."""
    words = _words(name) or [name]
    return fold(name) in _TITLE or (words[-1] in _TITLE and words[-2:][0] in _TITLED)


def is_aside(name: str) -> bool:
    return not is_question(name) and not _ASIDE.isdisjoint(_words(name))


def is_question(name: str) -> bool:
    return "?" in name or "？" in name or len(_words(name)) > 5


@lru_cache(maxsize=1 << 15)
def _words(name: str) -> list[str]:
    words = [word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name)]
    if len(words) == 1 and words[0] not in _ALL:  # `REPLYCONTENT` is two words as well.
        for last in (*_TITLE, *TEXT, "id"):
            if (first := words[0].removesuffix(last)) != words[0] and first in _FIRST_WORDS:
                return [first, last]
    return words
