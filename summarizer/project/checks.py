"""Whether the parts of an opened result fit together. Later code relies on all of this."""

import re
from typing import Any

import numpy as np
import orjson

from summarizer.corpus.corpus import Corpus
from summarizer.corpus.passages import positions
from summarizer.project.members import require
from summarizer.project.nodes import DeferredCounts, conforms, within
from summarizer.project.stored_texts import StoredTexts
from summarizer.settings import UNITS
from summarizer.topics.fit import Fit
from summarizer.topics.topic_map import TopicMap

_LANGUAGE = re.compile(r"[a-z]{2,3}")  # It becomes part of a stop list's file name.
_MEANINGFUL: dict[str, Any] = {
    "summary": list[list[str] | None],
    "extract": list[list[list[int]] | None],
    "ranking": list[list[list[int]] | None],
}
_CUES: dict[str, Any] = {
    "offsets": list[int],
    "speakers": list[str | None],
    "seconds": list[float | None],
    "confidences": list[float | None],
    "pages": list[int | None],
}


def check_topics(topics: TopicMap) -> None:
    _check_corpus(topics.corpus)
    _check_cards(topics)
    _check_fit(topics.fit, len(topics.cards))
    corpus, known = topics.corpus, set(topics.model.words)
    if trained := topics.trained:
        require(trained.model.words == topics.model.words, "it holds two different models")
        require(not trained.trained, "its topics were learned nowhere")
        check_topics(trained)
    elif not isinstance(corpus.counts, DeferredCounts):
        cells = zip(corpus.counts.indices, corpus.counts.data, strict=True)
        used = any(count and corpus.words[column] in known for column, count in cells)
        require(used, "the model has none of the documents' words")


def _check_cards(topics: TopicMap) -> None:
    ids, corpus = [card.id for card in topics.cards], topics.corpus
    require(ids and len(set(ids)) == len(ids), "its topics lack ids of their own")
    require(0 <= min(ids) <= topics.highest_id < 1 << 31, "a topic's id is out of range")
    shown = [text for card in topics.cards for text in (*card.words, *card.seeds, card.phrase)]
    shown += [heading.title for heading in topics.headings]
    "".join([*shown, *topics.model.words, *corpus.words, *corpus.repeats]).encode()  # no surrogates
    for row, start, end in [*topics.quotes, *(move.place for move in topics.moves)]:
        is_inside = 0 <= row < len(corpus) and 0 <= start <= end <= corpus.texts.sizes(row)
        require(is_inside, "a quote or a moved passage lies outside its document")


def _check_fit(fit: Fit, topics: int) -> None:
    model, passages, impossible = fit.model, fit.rows.passages, "a probability is impossible"
    require(len(set(model.words)) == len(model.words) > 0, "the model's words repeat")
    require(fit.rows.unit in UNITS, "its unit is unknown")
    if passages is not None:
        _check_passages(passages, fit.rows.corpus)
    rows = len(fit.rows.corpus if passages is None else passages)
    for table, height in ((model.p_w_given_z, len(model.words)), (model.p_z_given_d, rows)):
        require(table.shape == (height, topics), "the model does not fit the documents")
        require(table.dtype in (np.float32, np.float64) and within(table, 1.001), impossible)
    if (p_w := fit.rows.p_w) is not None:
        fitting = p_w.shape == (len(model.words),) and p_w.dtype == np.float32
        require(fitting and within(p_w, 1.001) and p_w.all(), impossible)
    if (points := model.embeddings) is not None:
        fitting = points.ndim == 2 and len(points) == rows and points.dtype.kind == "f"
        require(fitting and np.isfinite(points).all(), "the embeddings do not fit the documents")
    if choice := model.choice:
        require(len(choice.counts) == len(choice.scores), "its curve of topic counts is uneven")
        counts = (*choice.counts, *choice.levels, choice.chosen)
        require(all(0 < count < 1 << 31 for count in counts), "a topic count is out of range")


def _check_corpus(corpus: Corpus) -> None:
    columns = [corpus.texts, corpus.cue_texts, *corpus.metadata.values()]
    columns += [each for each in (corpus.cell_texts, corpus.aside_texts) if each is not None]
    require(len(corpus) and all(len(each) == len(corpus) for each in columns), "rows are missing")
    require(corpus.counts.shape == (len(corpus), len(corpus.words)), "counts are missing")
    if (corpus.excluded.shape, corpus.excluded.dtype) != ((0, 3), np.int64):
        _check_passages(corpus.excluded, corpus)
    require(_LANGUAGE.fullmatch(corpus.language), "its language is not a language code")
    for name in ("label", "date"):
        kinds = set(map(type, corpus.metadata.get(name, ())))
        require(kinds <= {str, type(None)}, f"a {name} is not text")
    for name, hint in _MEANINGFUL.items():
        require(conforms(corpus.metadata.get(name, []), hint), f"a {name} is of the wrong kind")
    if isinstance(corpus.cue_texts, StoredTexts):
        corpus.cue_texts.check = _check_cues
    if isinstance(corpus.cell_texts, StoredTexts):
        corpus.cell_texts.check = _check_cells


def _check_cells(stored: str) -> None:
    require(not stored or isinstance(orjson.loads(stored), dict), "a row's cells have no headers")


def _check_cues(stored: str) -> None:
    if stored:
        data = orjson.loads(stored)
        require(isinstance(data, dict) and set(data) <= set(_CUES), "a cue is unknown")
        require(all(conforms(data[key], _CUES[key]) for key in data), "a cue is of the wrong kind")


def _check_passages(passages: np.ndarray, corpus: Corpus) -> None:
    wrong = "a passage lies outside its document"
    require(passages.ndim == 2 and passages.shape[1] == 3 and passages.dtype == np.int64, wrong)
    rows, starts, ends = passages.T
    require(within(rows, len(corpus) - 1), wrong)
    sizes = corpus.texts.sizes(rows)
    require(((starts >= 0) & (starts <= ends) & (ends <= sizes)).all(), wrong)
    require((np.diff(positions(rows, starts)) >= 0).all(), "its passages are out of order")
    require((starts < ends).any(), "its passages are empty")
