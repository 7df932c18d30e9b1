"""What a reader decides about the text itself: quotes, moved passages and chapters' titles.

All are held by their place in the text, so they outlast any change to the model's rows.
"""

from dataclasses import replace

import numpy as np

from summarizer.corpus.cuts import cut_sentences
from summarizer.corpus.passages import outside
from summarizer.errors import EditError
from summarizer.kernels.storage import by_shards
from summarizer.topics.fit import Fit
from summarizer.topics.topic_map import Heading, Move, Place, TopicMap

_LONGEST_CONTEXT = 500  # characters


def with_quote(topics: TopicMap, place: Place, kept: bool) -> TopicMap:
    """Quotes that touch on one line become one. Dropping any part of a quote drops it all."""
    row, start, end = place
    text, others = _text_at(topics, place), []
    for quote in topics.quotes:
        gap_start, gap_end = min(quote.end, end), max(quote.start, start)
        overlaps = quote.row == row and gap_end < gap_start
        touches = quote.row == row and not text[gap_start:gap_end].strip(" ")
        if kept and touches:
            start, end = min(quote.start, start), max(quote.end, end)
        elif not overlaps:
            others.append(quote)
    if kept:
        others.append(Place(row, start, end))
    return replace(topics, quotes=tuple(sorted(others)))


def with_heading(topics: TopicMap, chapter: Place, title: str) -> TopicMap:
    """Held at the chapter's middle, in case a later release finds other edges."""
    _text_at(topics, chapter)
    row, start, end = chapter
    others = [each for each in topics.headings if not (each.row == row and start <= each.at < end)]
    own = [Heading(row, (start + end) // 2, title)] if title else []
    return replace(topics, headings=(*others, *own))


def moved(topics: TopicMap, place: Place, topic: int | None) -> TopicMap:
    """The place is widened to whole sentences, where any passage's edges fall."""
    if topic is not None:
        topics.column(topic)  # raises if there is no such topic
    text = _text_at(topics, place)
    if place.row not in topics.fit.runs[:, 0]:
        raise EditError(f"{topics.corpus.ids[place.row]} has no words, and so no passage to move.")
    if text:
        _, starts, ends = cut_sentences(topics.corpus, np.array([place.row])).spans.T
        first, last = np.searchsorted(starts, [place.start, place.end - 1], "right") - 1
        place = Place(place.row, int(starts[first]), int(ends[last]))
    move = Move(place, () if topic is None else (topic,))
    moves = (*(each for each in topics.moves if each.place != place), move)
    return _pinned(replace(topics, moves=moves))


def still_moved(before: TopicMap, after: TopicMap) -> TopicMap:
    """Make the moves again on a new model. If a move's topic is gone, its heir gets the passage."""
    if after.fit is before.fit or not before.moves:
        return after
    moves = []
    for move in before.moves:
        is_orphan = move.topics and _column(after, move) < 0
        heirs = (_heir(before, after, move),) if is_orphan else ()
        moves.append(Move(move.place, move.topics + heirs))
    return _pinned(replace(after, moves=tuple(moves)))


def carried_over(old: TopicMap, new: TopicMap) -> TopicMap:
    """To another fit of the same documents. Topics of another unit have no heirs."""
    if new.corpus is not old.corpus:
        raise EditError("Quotes and moves can be carried only to a fit of the same corpus.")
    moves = [
        Move(move.place, (_heir(old, new, move),)) if move.topics else move
        for move in old.moves
        if old.fit.rows.unit == new.fit.rows.unit or not move.topics
    ]
    return _pinned(replace(new, quotes=old.quotes, moves=tuple(moves), headings=old.headings))


def without_excluded(fit: Fit) -> Fit:
    """A long excluded stretch is a passage on no topic. A question stays with its answer."""
    spans = fit.rows.corpus.excluded
    spans = spans[spans[:, 2] - spans[:, 1] > _LONGEST_CONTEXT]
    if fit.rows.passages is None or not len(spans):
        return fit
    fit = fit.cut_at(spans)
    is_kept = np.zeros(len(fit.rows.spans), np.float32)
    is_kept[fit.rows.at(*outside(fit.rows.spans, spans).T[:2])] = 1
    mixtures = fit.model.p_z_given_d * is_kept[:, None]
    return fit.with_model(p_z_given_d=mixtures)


def _text_at(topics: TopicMap, place: Place) -> str:
    text = topics.corpus.texts[topics.corpus.row(place.row)]
    is_all_of_it = (place.start, place.end) == (0, len(text))  # which may be empty
    if not (is_all_of_it or 0 <= place.start < place.end <= len(text)):
        raise EditError(f"{topics.corpus.ids[place.row]} has no text at that place.")
    return text


def _column(topics: TopicMap, move: Move) -> int:
    """That of the first of a move's topics that exists, or -1."""
    ids = [card.id for card in topics.cards]
    return next((ids.index(topic) for topic in move.topics if topic in ids), -1)


def _heir(old: TopicMap, new: TopicMap, move: Move) -> int:
    """The id of the new topic that has the most passages of a move's old one."""
    columns = new.fit.columns_at(old.fit.rows.spans[old.fit.row_columns == _column(old, move)])
    return new.cards[np.bincount(columns[columns >= 0], minlength=1).argmax()].id


def _pinned(topics: TopicMap) -> TopicMap:
    """With each moved passage wholly on its topic, the latest move last."""
    if not topics.moves:
        return topics
    fit = topics.fit.cut_at(np.array([move.place for move in topics.moves], np.int64))
    mixtures = by_shards(np.copy, fit.model.p_z_given_d)
    rows, starts, ends = fit.rows.spans.T.copy()
    for move in topics.moves:
        own = slice(*np.searchsorted(rows, [move.place.row, move.place.row + 1]))
        is_inside = (starts[own] >= move.place.start) & (ends[own] <= move.place.end)
        mixtures[own][is_inside] = np.arange(len(topics.cards)) == _column(topics, move)
    if not mixtures.any():
        raise EditError("That would leave no passage with a topic.")
    return replace(topics, fit=fit.with_model(p_z_given_d=mixtures))
