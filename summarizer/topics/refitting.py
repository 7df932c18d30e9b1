"""Fitting again at another number of topics, keeping the ids and names of topics that survive."""

from dataclasses import replace
from itertools import count as count_from

import numpy as np

from summarizer.errors import EditError
from summarizer.plsa.agreement import jaccard, overlaps
from summarizer.plsa.model import CountChoice
from summarizer.plsa.training import train
from summarizer.progress import Progress
from summarizer.topics.edits import Changes
from summarizer.topics.topic_map import Card, TopicMap, heaviest

_SURVIVES = 0.6  # above a half, so that no two topics claim one id
_BELONGS = 0.5
_SMALLEST_STEP = 1.2


def next_level(choice: CountChoice, count: int, finer: bool) -> int:
    """The nearest natural level in that direction, or else double or half."""
    if finer:
        return min((n for n in choice.levels if n >= count * _SMALLEST_STEP), default=2 * count)
    if count <= 2:
        raise EditError("There is no coarser level.")
    coarser = (n for n in choice.levels if n * _SMALLEST_STEP <= count)
    return max(coarser, default=max(2, count // 2))


def refitted(topics: TopicMap, count: int, choice: CountChoice, progress: Progress) -> Changes:
    old, settings = topics.model, replace(topics.settings, topics=count)
    model = train(topics.training_counts, old.words, settings, progress, old.embeddings)
    shape = model.p_w_given_z.shape[1], len(topics.cards)
    if count > shape[1] >= shape[0]:
        raise EditError("There are too few different documents for a finer level.")
    table = overlaps(heaviest(model.p_z_given_d), heaviest(old.p_z_given_d), shape)
    likeness, new_ids, cards = jaccard(table), count_from(topics.next_id), []
    for column, shared in enumerate(table):
        gathered = np.flatnonzero(shared > _BELONGS * table.sum(0))
        kin = gathered[np.argsort(-shared[gathered])] if len(gathered) else [shared.argmax()]
        origins = tuple(topics.topic(topics.cards[each].id).title for each in kin)
        survives = likeness[column].max() > _SURVIVES
        card = topics.cards[likeness[column].argmax()] if survives else Card(next(new_ids))
        cards.append(replace(card, origins=origins))
    return {
        "model": replace(model, passages=old.passages, choice=choice),
        "cards": tuple(cards),
    }
