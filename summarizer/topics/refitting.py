"""Fitting again at another number of topics, keeping the ids and names of topics that survive."""

from dataclasses import replace
from itertools import count as count_from

import numpy as np

from summarizer.errors import EditError
from summarizer.plsa.agreement import jaccard, overlaps
from summarizer.plsa.model import CountChoice, Model
from summarizer.plsa.training import train
from summarizer.progress import Progress
from summarizer.topics.edits import Changes
from summarizer.topics.topic_map import Card, TopicMap, heaviest

_SURVIVES = 0.6  # above a half, so that no two topics claim one id
_BELONGS = 0.5
_SMALLEST_STEP = 1.2


def lies_beyond(count: int, other: int, finer: bool) -> bool:
    """Whether `other` is far enough from `count`, in that direction, to be another level."""
    return other >= count * _SMALLEST_STEP if finer else other * _SMALLEST_STEP <= count


def next_level(choice: CountChoice, count: int, finer: bool) -> int:
    """The nearest natural level in that direction, or else double or half."""
    levels = [level for level in choice.levels if lies_beyond(count, level, finer)]
    if finer:
        return min(levels, default=2 * count)
    if count <= 2:
        raise EditError("There is no coarser level.")
    return max(levels, default=max(2, count // 2))


def refitted(topics: TopicMap, count: int, choice: CountChoice, progress: Progress) -> Changes:
    old, settings = topics.model, replace(topics.settings, topics=count)
    model = train(topics.training_counts, old.words, settings, progress, old.embeddings)
    if count > len(topics.cards) >= model.p_w_given_z.shape[1]:
        raise EditError("There are too few different documents for a finer level.")
    new_ids = count_from(topics.next_id)
    cards = [
        topics.cards[likeness.argmax()] if likeness.max() > _SURVIVES else Card(next(new_ids))
        for likeness in jaccard(_shared_rows(model, old))
    ]
    return _moved(topics, replace(model, passages=old.passages, choice=choice), cards)


def returned(topics: TopicMap, level: TopicMap, choice: CountChoice) -> Changes:
    """An earlier level. A topic that is in both stays named, or hidden, as it is now."""
    current = {card.id: card for card in topics.cards}
    cards = [current.get(card.id, card) for card in level.cards]
    return _moved(topics, replace(level.model, choice=choice), cards)


def _moved(topics: TopicMap, model: Model, cards: list[Card]) -> Changes:
    table, shown = _shared_rows(model, topics.model), not all(card.hidden for card in cards)
    titles = {topic.id: topic.title for topic in topics.all_topics}
    moved = []
    for card, shared in zip(cards, table, strict=True):
        gathered = np.flatnonzero(shared > _BELONGS * table.sum(0))
        kin = gathered[np.argsort(-shared[gathered])] if len(gathered) else [shared.argmax()]
        origins = tuple(titles[topics.cards[each].id] for each in kin)
        moved.append(replace(card, origins=origins, hidden=card.hidden and shown))
    return {"model": model, "cards": tuple(moved)}


def _shared_rows(new: Model, old: Model) -> np.ndarray:
    shape = new.p_w_given_z.shape[1], old.p_w_given_z.shape[1]
    return overlaps(heaviest(new.p_z_given_d), heaviest(old.p_z_given_d), shape)
