"""What people call their columns, most telling name first."""

import re
from collections.abc import Iterable
from functools import lru_cache

from summarizer.settings import Settings


def _names(spaced: str) -> tuple[str, ...]:
    return tuple(spaced.split())


TEXT = _names("""
    text fulltext transcript transcription body content contents document article message messages
    comment comments review utterance utterances sentence response answer question abstract
    description post tweet feedback note notes dialogue dialog conversation narrative speech story
    paragraph passage verbatim texte texto testo tekst текст 文本 内容 正文 本文
""")
ID = _names("id docid documentid uid uuid identifier filename file filepath path")
LABEL = _names("""
    label labeltext labelname labels category topic class intent categories theme section genre
    kategorie categoria categoría catégorie 标签 类别 分类
""")
DATE = _names("""
    date datetime timestamp createdat created createdutc published publishedat publicationdate
    datum fecha дата 日期 time month year
""")
SUMMARY = _names("summary summaries referencesummary highlights abstract 摘要")
EXTRACT = _names("extract extracts")
RANKING = _names("ranking rankings")
_OTHERS = _names("title speaker name author email url")
_ALL = frozenset(TEXT + ID + LABEL + DATE + SUMMARY + EXTRACT + RANKING + _OTHERS)


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """`Doc ID`, `doc_id` and `metadata.docId` are one name."""
    plain = re.sub(r"^meta(data)?\.", "", name.casefold())
    return re.sub(r"[\W_]+", "", plain) or plain


def find(wanted: Iterable[str], columns: Iterable[str]) -> list[str]:
    """The columns that have one of the names, in the order of the names."""
    present = list(columns)
    found: list[str] = []
    for name in wanted:
        found += [name] if name in present else [c for c in present if fold(c) == fold(name)]
    return found


def count_known(cells: Iterable[object], settings: Settings) -> int:
    """How many of the cells are usual column names, or were given as settings."""
    given = (settings.text_column, settings.id_column, settings.label_column, settings.date_column)
    known = _ALL.union(fold(name) for name in given if name)
    return len(known & {fold(cell) for cell in cells if isinstance(cell, str) and len(cell) < 300})


def last_word(name: str) -> str:
    """`id`, for `Ticket ID`, `ticket_id` and `ticketId`."""
    words = re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name)
    return words[-1].lower() if words else ""
