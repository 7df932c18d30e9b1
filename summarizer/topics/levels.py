"""Fitting again at another number of topics, keeping the ids and names of topics that survive."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import count as count_from

import numpy as np

from summarizer.errors import EditError
from summarizer.plsa.contingency import jaccard, overlaps
from summarizer.plsa.estimator import PLSA
from summarizer.plsa.model import CountChoice
from summarizer.progress import Progress
from summarizer.topics.edits import with_fit
from summarizer.topics.fit import Fit
from summarizer.topics.learning import Learner
from summarizer.topics.topic_map import Card, TopicMap

_SURVIVES = 0.6  # above a half, so that no two topics claim one id
_BELONGS = 0.5  # of an old topic's rows, for a new one to have gathered it
_SMALLEST_STEP, _LARGEST_STEP = 1.2, 2.5  # from one level to the next


def count_choice(topics: TopicMap, progress: Progress) -> CountChoice:
    return topics.model.choice or PLSA.of(topics.settings).count_choice(
        topics.fit.rows.counts, topics.model.embeddings, progress
    )


def at_next_level(
    topics: TopicMap, finer: bool, left: Iterable[TopicMap], progress: Progress
) -> TopicMap:
    """A level that was `left` earlier comes back with its names and corrections."""
    choice, count = count_choice(topics, progress), len(topics.cards)
    banned = topics.settings.stop_words
    for level in left:
        # Going back must not undo a ban, an update or a speaker's name.
        is_same_text = level.corpus is topics.corpus and level.settings.stop_words == banned
        if is_same_text and _lies_beyond(count, len(level.cards), finer):
            current = {card.id: card for card in topics.cards}  # with their present names
            cards = [current.get(card.id, card) for card in level.cards]
            return _at_level(topics, level.fit, choice, cards)
    return _refitted(topics, _next_level(choice, count, finer), choice, progress)


def _lies_beyond(count: int, other: int, finer: bool) -> bool:
    """Whether `other` is far enough from `count`, in that direction, to be another level."""
    return other >= count * _SMALLEST_STEP if finer else other * _SMALLEST_STEP <= count


def _next_level(choice: CountChoice, count: int, finer: bool) -> int:
    """The nearest natural level in that direction, or else double or half."""
    levels = [level for level in choice.levels if _lies_beyond(count, level, finer)]
    levels = [level for level in levels if max(level / count, count / level) <= _LARGEST_STEP]
    if finer:
        return min(levels, default=2 * count)
    if count <= 2:
        raise EditError("There is no coarser level.")
    return max(levels, default=max(2, count // 2))


def _refitted(topics: TopicMap, count: int, choice: CountChoice, progress: Progress) -> TopicMap:
    """A new fit, in which a topic that has mostly the rows of an old one keeps its card."""
    old, vectors = topics.fit, topics.fit.document_points
    settings = replace(topics.settings, topics=count, unit=old.rows.unit)
    fit = Learner(topics.corpus, settings, progress, lambda texts: None if texts else vectors).fit()
    if count > len(topics.cards) >= fit.model.p_w_given_z.shape[1]:
        raise EditError("There are too few different documents for a finer level.")
    new_ids = count_from(topics.highest_id + 1)
    cards = [
        topics.cards[likeness.argmax()] if likeness.max() > _SURVIVES else Card(next(new_ids))
        for likeness in jaccard(_shared_rows(fit, old))
    ]
    return _at_level(topics, fit, choice, cards)


def _at_level(topics: TopicMap, fit: Fit, choice: CountChoice, cards: list[Card]) -> TopicMap:
    """At the level of `fit`, where each card has the `origins` that it gathers or came from."""
    table = _shared_rows(fit, topics.fit)
    if all(card.hidden for card in cards):
        cards = [replace(card, hidden=False) for card in cards]
    titles = {topic.id: topic.title for topic in topics.all_topics}
    moved = []
    for card, shared in zip(cards, table, strict=True):
        gathered = np.flatnonzero(shared > _BELONGS * table.sum(0))
        kin = gathered[np.argsort(-shared[gathered])] if len(gathered) else [shared.argmax()]
        origins = tuple(titles[topics.cards[each].id] for each in kin)
        moved.append(replace(card, origins=origins))
    return with_fit(topics, fit.with_model(choice=choice), tuple(moved))


def _shared_rows(new: Fit, old: Fit) -> np.ndarray:
    """(new columns, old columns): the new rows whose middle was on that old topic."""
    shape = new.model.p_w_given_z.shape[1], old.model.p_w_given_z.shape[1]
    return overlaps(new.row_columns, old.columns_at(new.rows.spans), shape)
