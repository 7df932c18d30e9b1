"""Corrections to the topics. Each returns a new TopicMap."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from summarizer.errors import EditError
from summarizer.kernels.matrices import normalized
from summarizer.kernels.storage import taken
from summarizer.plsa.estimator import PLSA
from summarizer.plsa.methods import DEFAULT
from summarizer.progress import Progress, report
from summarizer.settings import changeable, refuse, updated
from summarizer.topics.coding import without_excluded
from summarizer.topics.fit import Fit
from summarizer.topics.naming import named
from summarizer.topics.seeding import anchors, forms_of, held_to_seeds
from summarizer.topics.topic_map import LEAST_WEIGHT, Card, TopicMap

_FEWEST_ANCHORS = 3  # rows; fewer would make a topic of their chance words
_LEADING = 5  # words of a seeded topic, among which a seed must be


def with_settings(topics: TopicMap, changes: Mapping[str, Any]) -> TopicMap:
    settings = updated(topics.settings, changes)
    refuse(changes, "cannot be changed without fitting again.", but=changeable())
    return reworded(replace(topics, settings=settings), topics.settings.ranking)


def reworded(topics: TopicMap, ranking: str) -> TopicMap:
    """With new signature words, unless the `ranking` that gave the present ones still holds."""
    return topics if topics.settings.ranking == ranking else named(topics)


def restored(topics: TopicMap, state: TopicMap) -> TopicMap:
    """An earlier or later state. Settings are not edits, so they stay, and so do spent ids."""
    kept = {name: getattr(topics.settings, name) for name in changeable()}
    settings = replace(state.settings, **kept)
    back = replace(state, settings=settings, highest_id=topics.highest_id)
    return reworded(back, state.settings.ranking)


def with_card(topics: TopicMap, topic: int, **fields: Any) -> TopicMap:
    column, cards = topics.column(topic), list(topics.cards)
    cards[column] = replace(cards[column], **fields)
    return replace(topics, cards=tuple(cards))


def with_hidden(topics: TopicMap, topic: int, hidden: bool) -> TopicMap:
    if hidden and [each.id for each in topics.topics] == [topic]:
        raise EditError("The last topic in the table cannot be hidden.")
    return with_card(topics, topic, hidden=hidden)


def with_fit(
    topics: TopicMap,
    fit: Fit,
    cards: tuple[Card, ...],
    changed: list[int] | None = None,
    settled: int = 0,
) -> TopicMap:
    """With new words and titles for the `changed` columns, which by default are all.

    A model that is new as a whole knows nothing yet of the seeds, or of what a query excluded.
    Seeds move none of the first `settled` documents.
    """
    if changed is None:
        fit, plsa = without_excluded(fit), PLSA.of(topics.settings)
        for column, card in enumerate(cards):
            if card.seeds:
                fit = held_to_seeds(*anchors(fit, card.seeds), column, plsa, settled)
    return named(replace(topics, fit=fit, cards=cards, stability={}), changed)


def merged(topics: TopicMap, ids: tuple[int, ...]) -> TopicMap:
    """The first topic takes in the others. No other topic changes."""
    columns = list(dict.fromkeys(map(topics.column, ids)))
    if len(columns) < 2:
        raise EditError("Name two or more different topics to merge.")
    left = [z for z in range(len(topics.cards)) if z not in columns[1:]]
    old, kept = topics.model, left.index(columns[0])
    weights = topics.fit.shares[columns] + 1e-30  # even empty topics can be merged
    fit = topics.fit.with_columns(left)
    fit.model.p_w_given_z[:, kept] = old.p_w_given_z[:, columns] @ (weights / weights.sum())
    fit.model.p_z_given_d[:, kept] = old.p_z_given_d[:, columns].sum(1)
    chosen, cards = [topics.cards[z] for z in columns], [topics.cards[z] for z in left]
    naming = next((card for card in chosen if card.name), chosen[0])
    cards[kept] = Card(
        ids[0],
        name=naming.name,
        named_by=naming.named_by,
        hidden=all(card.hidden for card in chosen),
        new=all(card.new for card in chosen),
    )
    return with_fit(topics, fit, tuple(cards), [kept])


def split(topics: TopicMap, topic: int, progress: Progress) -> TopicMap:
    """The halves share out the topic's words and rows. The larger keeps the id and the name."""
    column, model, counts = topics.column(topic), topics.model, topics.fit.rows.counts
    has_words = np.diff(counts.indptr) > 0  # a vector alone can give a topic
    rows = np.flatnonzero(model.p_z_given_d[:, column] >= LEAST_WEIGHT)
    is_own = ((topics.fit.row_columns == column) & has_words)[rows]
    if len(own := rows[is_own]) < 2:
        raise EditError(f"Topic {topic} has too few documents to split.")
    plsa = replace(PLSA.of(topics.settings, 2), method=DEFAULT)
    halves = plsa.fit(taken(counts, own), model.words, progress, topics.fit.points(own))
    sides = plsa.transform(halves, taken(counts, rows), topics.fit.points(rows)).argmax(1)
    sizes = np.bincount(sides[is_own], minlength=2)
    if not sizes.all():
        raise EditError(f"Topic {topic} has no two halves: its documents are too much alike.")

    smaller, new = sizes.argmin(), len(topics.cards)
    fit = topics.fit.with_columns(range(new + 1))
    p_half_given_w = normalized((halves.p_w_given_z + 1e-20) * sizes, 1)[:, [1 - smaller, smaller]]
    words = model.p_w_given_z[:, [column]] * p_half_given_w
    fit.model.p_w_given_z[:, [column, new]] = normalized(words, 0)
    leaving = rows[sides == smaller]
    fit.model.p_z_given_d[leaving, new] = model.p_z_given_d[leaving, column]
    fit.model.p_z_given_d[leaving, column] = 0
    cards = (*with_card(topics, topic, seeds=()).cards, Card(topics.highest_id + 1))
    return with_fit(topics, fit, cards, [column, new])


def seeded(topics: TopicMap, seeds: tuple[str, ...], progress: Progress) -> TopicMap:
    """A new topic, from the documents or the sentences that have the words."""
    corpus, wanted, new = topics.corpus, repr(", ".join(seeds)), len(topics.cards)
    forms = _forms_of_seeds(topics, seeds)
    report(progress, "Finding passages")
    fit, rows = anchors(topics.fit, seeds)
    drained = np.setdiff1d(fit.row_columns[rows], np.delete(fit.row_columns, rows))
    for column, card in enumerate(topics.cards):
        if column in drained or (card.seeds and forms_of(corpus, card.seeds) == forms):
            raise EditError(f"Topic {card.id} is already about {wanted}.")
    if len(rows) < _FEWEST_ANCHORS:
        advice = " Put commas between words that need not meet." if " " in "".join(seeds) else ""
        raise EditError(f"Too few passages ({len(rows)}) are about {wanted}.{advice}")

    fit = held_to_seeds(fit.with_columns(range(new + 1)), rows, new, PLSA.of(topics.settings))
    donors = np.flatnonzero((fit.model.p_w_given_z[:, :new] != topics.model.p_w_given_z).any(0))
    cards = (*topics.cards, Card(topics.highest_id + 1, seeds=seeds))
    grown = with_fit(topics, fit, cards, [*donors.tolist(), new])
    leading = grown.cards[new].words[:_LEADING]
    best = fit.best_words(new, _LEADING)  # before phrasing
    if forms.isdisjoint(forms_of(corpus, [*leading, *best])):
        raise EditError(f"The passages with {wanted} are more about {', '.join(leading)}.")
    return grown


def _forms_of_seeds(topics: TopicMap, seeds: tuple[str, ...]) -> set[str]:
    """Refuses seeds that are mostly absent, or that no topic could have."""
    if not seeds:
        raise EditError("Give a word or a phrase to start the topic from.")
    missing = [seed for seed in seeds if not forms_of(topics.corpus, [seed])]
    if 2 * len(missing) >= len(seeds):
        raise EditError(f"No document has {', '.join(missing)!r}.")
    forms, wanted = forms_of(topics.corpus, seeds), ", ".join(seeds)
    if forms.isdisjoint(topics.model.words):
        raise EditError(f"No topic can have {wanted!r}: it is too rare, too common or banned.")
    return forms


def banned(topics: TopicMap, words: tuple[str, ...], progress: Progress) -> TopicMap:
    """Drop the words in all their forms, then go on training."""
    model, forms = topics.model, forms_of(topics.corpus, words)
    if not forms:
        raise EditError(f"No document has the words {' '.join(words)!r}.")
    kept = [place for place, word in enumerate(model.words) if word not in forms]
    if not kept:
        raise EditError("That would leave no words to learn from.")
    settings = replace(topics.settings, stop_words=(*topics.settings.stop_words, *sorted(forms)))
    rows = topics.fit.rows.keeping(kept)
    model = replace(model, words=rows.words, p_w_given_z=normalized(model.p_w_given_z[kept], 0))
    fit = Fit(rows, model, topics.fit.method)
    return retrained(replace(topics, fit=fit, settings=settings), progress)


def retrained(topics: TopicMap, progress: Progress) -> TopicMap:
    fit, plsa = topics.fit, PLSA.of(topics.settings)
    model = plsa.resume(fit.model, fit.rows.counts, fit.row_columns.clip(0), progress)
    return with_fit(topics, replace(fit, model=model), topics.cards)
