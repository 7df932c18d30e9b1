"""CSV for a spreadsheet: documents, passages, topics by documents, or a comparison."""

import csv
import io
import json
import re
from collections.abc import Callable, Collection, Iterable, Iterator
from itertools import islice
from typing import Any

import numpy as np

from summarizer.corpus.corpus import Corpus
from summarizer.corpus.given import row_reader
from summarizer.explore.breakdown import Breakdown
from summarizer.explore.passages import Passage, Passages
from summarizer.export.wording import clock
from summarizer.progress import Progress, report
from summarizer.result import Result

Rows = str | Passages | Breakdown
"""One of `settings.ROWS`, a list of passages or a comparison."""
Lines = Iterator[Iterable[Any]]
"""The header, and then each row's values."""
_FORMULA = re.compile(r"[\t\r\n]|[\s\0-\x1f\ufeff\u200b]*[-=+@＝＋－＠]")
_PLAIN_NUMBER = re.compile(r"[-+]?[0-9][0-9.,]*([eE][-+]?[0-9]+)?%?|-")
_ROWS_A_PIECE = 1000


def pieces(result: Result, progress: Progress, rows: Rows) -> Iterator[str]:
    lines = lines_of(result, progress, rows, summarized=True)
    yield "\ufeff"  # Without it, Excel does not read UTF-8.
    while block := list(islice(lines, _ROWS_A_PIECE)):
        buffer = io.StringIO()
        # Quoted text stays one cell where Excel splits on semicolons, so no formula can follow one.
        csv.writer(buffer, quoting=csv.QUOTE_ALL).writerows(map(cell, line) for line in block)
        yield buffer.getvalue()


def lines_of(result: Result, progress: Progress, rows: Rows, summarized: bool) -> Lines:
    if isinstance(rows, Breakdown):
        return _comparison(rows)
    if rows == "quotes":
        return _passages(result, _by_topic(result, result.quotes()), progress, questions=True)
    if isinstance(rows, Passages) or rows == "passages":
        return _passages(result, result.passages() if isinstance(rows, str) else rows, progress)
    return _matrix(result) if rows == "matrix" else _documents(result, progress, summarized)


def _documents(result: Result, progress: Progress, summarized: bool) -> Lines:
    """The original rows with their topics."""
    original = _original_columns(result.corpus)
    added: dict[str, Iterable[Any]] = {**topic_columns(result, original)}
    if summarized:
        added[_free_name("summary", original)] = (
            " ".join(word for sentence in summary for word in sentence.text.split())
            for summary in result.summaries(progress=progress)
        )
    yield [*(result.corpus.headers.get(name, name) for name in original), *added]
    as_given = row_reader(result.corpus, original)
    for row, line in enumerate(zip(*added.values(), strict=True)):
        yield [*as_given(row).values(), *line]


def topic_columns(result: Result, taken: Collection[str]) -> dict[str, list[Any]]:
    """Each document's topic, under headers that are not `taken`."""
    topics = [*(result.topic(card.id) for card in result.topic_map.cards), None]
    main = [topics[column] for column in result.main_columns.tolist()]
    columns: dict[str, list[Any]] = {
        "topic": [topic and topic.id for topic in main],
        "topic_name": [topic and topic.title for topic in main],
        "weight": [round(weight, 3) or None for weight in result.mixtures.max(1).tolist()],
    }
    if any(card.hidden for card in result.topic_map.cards):
        columns["topic_hidden"] = [topic and topic.hidden for topic in main]
    if result.trained:
        columns["misfit"] = result.misfits.tolist()
    return {_free_name(name, taken): cells for name, cells in columns.items()}


def _by_topic(result: Result, passages: Passages) -> Passages:
    ranks = [result.topic(card.id).rank for card in result.topic_map.cards]
    order = np.argsort(np.array([*ranks, np.inf])[passages.places[:, 3]], kind="stable")
    return Passages(result.topic_map, passages.places[order])


def _passages(
    result: Result, passages: Passages, progress: Progress, questions: bool = False
) -> Lines:
    """The first six columns are always there, and the others where the corpus can fill them."""
    corpus = result.corpus
    titles: dict[int | None, str] = {topic.id: topic.title for topic in result.all_topics}
    columns: dict[str, Callable[[int, Passage], Any]] = {
        "document": lambda _, each: corpus.ids[each.row],
        "topic": lambda _, each: each.topic,
        "topic_name": lambda _, each: titles.get(each.topic),
        "speaker": lambda _, each: each.speaker,
        "seconds": lambda _, each: each.seconds,
        "text": lambda _, each: each.text.strip(),
    }
    if questions and any(each.speaker for each in passages):
        columns["question"] = lambda index, _: passages.question(index)
    if "date" in corpus.metadata:
        columns["date"] = lambda _, each: corpus.metadata["date"][each.row]
    dialogues = (_dialogue(passages.turns(index)) for index in range(len(passages)))
    if _has_cues(corpus, passages, "seconds"):
        columns["time"] = lambda _, each: _time(each.seconds)
    if _has_cues(corpus, passages, "pages"):
        columns["page"] = lambda _, each: each.page
    if _has_cues(corpus, passages, "speakers") and any(dialogues):
        columns["dialogue"] = lambda index, _: _dialogue(passages.turns(index))
    yield [*columns, "start", "end"]
    for index, each in enumerate(passages):
        if index % _ROWS_A_PIECE == 0:
            report(progress, "Exporting", index, len(passages))
        yield [*(get(index, each) for get in columns.values()), each.start, each.end]


def _has_cues(corpus: Corpus, passages: Passages, kind: str) -> bool:
    """Whether any of their documents fills this list of `Cues`."""
    return any(getattr(corpus.cues(row), kind, None) for row in passages.rows.tolist())


def _dialogue(turns: list[tuple[str | None, str]]) -> str | None:
    """The text with each turn's speaker; None if it has one turn, or names them already."""
    lines = [
        f"{speaker}: {words}" if speaker and not words.startswith(f"{speaker}:") else words
        for speaker, words in turns
    ]
    return "\n".join(lines) if len(turns) > 1 and lines != [words for _, words in turns] else None


def _comparison(found: Breakdown) -> Lines:
    """Each topic's share of each group that has documents, the largest differences first."""
    places = [at for at, size in enumerate(found.sizes) if size]
    groups = [f"{found.groups[at]} (n={found.sizes[at]})" for at in places]
    yield ["topic", "topic_name", "overall", *groups, "finding"]
    for topic in found.sentences | found.titles:
        shares = [found.overall[topic], *(found.shares[topic][at] for at in places)]
        rounded = np.round(shares, 6).tolist()
        yield [topic, found.titles[topic], *rounded, found.sentences.get(topic)]


def _time(seconds: float | None) -> str | None:
    """With its hours, or a spreadsheet would take the minutes for them."""
    return None if seconds is None else f"{int(seconds // 3600)}:{clock(seconds % 3600):0>5}"


def _matrix(result: Result) -> Lines:
    """Each topic's share of each document: of its text, where the topics are those of passages."""
    shares, topics = result.mixtures, result.all_topics
    if result.unit == "passages":
        rows, starts, ends, columns = result.passages().places.T
        shares = np.zeros((len(shares), len(topics) + 1))
        np.add.at(shares, (rows, columns), (ends - starts) / result.corpus.texts.lengths[rows])
    order = np.array([result.column(topic.id) for topic in topics])
    yield ["document", *(f"{topic.title} ({topic.id})" for topic in topics)]
    for name, line in zip(result.corpus.ids, shares, strict=True):
        yield [name, *line[order].astype(float).round(4).tolist()]


def cell(value: Any) -> str:
    """An apostrophe goes before whatever a spreadsheet would run."""
    if value is None or value != value:
        return ""
    if isinstance(value, list | dict):
        value = json.dumps(value, ensure_ascii=False, default=str)
    text = str(value)
    return f"'{text}" if _FORMULA.match(text) and not _PLAIN_NUMBER.fullmatch(text) else text


def _original_columns(corpus: Corpus) -> dict[str, str]:
    """A table's own headers in its own order, and then whatever else is known."""
    layout = dict(corpus.layout)
    for name in ("id", "text", *corpus.metadata):
        given = name.removesuffix(" as given")
        is_title = layout.get(name) == "text" and name != "id"
        if name not in layout.values() and given not in layout.values() and not is_title:
            layout[_free_name(name, layout)] = name
    if corpus.layout and "id" not in corpus.layout.values() and len(corpus.sources) == 1:
        layout = {header: name for header, name in layout.items() if name != "id"}
    return layout


def _free_name(name: str, taken: Collection[str]) -> str:
    while name.casefold() in {each.strip().casefold() for each in taken}:
        name = f"gistmap_{name}"
    return name
