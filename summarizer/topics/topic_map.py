"""A fit as people see it: ranked topics with ids, words and names."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from summarizer.corpus.corpus import Corpus
from summarizer.errors import EditError
from summarizer.kernels.matrices import column_sums, distinct
from summarizer.memo import without_caches
from summarizer.plsa.model import Model
from summarizer.settings import Settings
from summarizer.topics.fit import Fit
from summarizer.topics.ranking import scores

LEAST_WEIGHT = 0.01  # in a mixture
_LISTED_WEIGHT = 0.1  # for a document to be among a topic's
_LEAST_LIKENESS = 0.05  # a cosine that any two topics may have


@dataclass(frozen=True)
class Card:
    """What stays with a column of the model."""

    id: int
    words: tuple[str, ...] = ()
    name: str | None = None
    hidden: bool = False
    origins: tuple[str, ...] = ()
    """After a change of level: titles of the topics that this one gathers, or came out of."""
    new: bool = False
    """Whether the latest update found it."""
    named_by: str | None = None
    """The language model that wrote `name`."""
    phrase: str = ""
    """The title that was found for it. The paper's method and format 1 have none."""
    seeds: tuple[str, ...] = ()
    """The words that it was started from, and is held to."""


class Place(NamedTuple):
    """A stretch of a document's text."""

    row: int
    start: int
    end: int


@dataclass(frozen=True)
class Move:
    place: Place
    topics: tuple[int, ...]
    """The id that it was moved to and then its heirs: the first that exists has it. Or none."""


class Heading(NamedTuple):
    """A reader's title for the chapter that holds this character."""

    row: int
    at: int
    title: str


@dataclass(frozen=True)
class Topic:
    """A row of the ranked table. `share` is P(z), and `score` is 100 × share × purity."""

    id: int
    rank: int
    score: float
    purity: float
    share: float
    words: list[str]
    name: str | None
    label: str | None
    label_probability: float | None
    size: int
    """The documents whose main topic this is."""
    hidden: bool
    origins: tuple[str, ...]
    passages: int
    documents: int
    """Those that have a passage on it."""
    new: bool = False
    named_by: str | None = None
    phrase: str = ""

    @property
    def heading(self) -> str:
        """Its name, or else a phrase from its text, if there is either."""
        return self.name or self.phrase

    @property
    def other_words(self) -> list[str]:
        """The signature words to show beside the title."""
        return self.words if self.heading else self.words[3:]

    @property
    def title(self) -> str:
        """Its heading, or else its first three words."""
        title = self.heading or ", ".join(self.words[:3])
        return f"{title} (new)" if self.new else title


@dataclass(frozen=True, eq=False, repr=False)
class TopicMap:
    fit: Fit
    settings: Settings
    cards: tuple[Card, ...]
    """One for each column of the model. Both are put in order of id."""
    stability: dict[int, int] = field(default_factory=dict)
    """By topic id, how many of the refits found it again. Empty until measured."""
    highest_id: int = 0
    """Of any topic there has been: an id is never given to a second topic."""
    trained: "TopicMap | None" = None
    """For documents placed by `apply`, the topics as they were learned."""
    quotes: tuple[Place, ...] = ()
    moves: tuple[Move, ...] = ()
    """Oldest first. `fit` already has them made."""
    headings: tuple[Heading, ...] = ()

    __reduce__ = without_caches

    def __post_init__(self) -> None:
        ids = [card.id for card in self.cards]
        object.__setattr__(self, "highest_id", max([self.highest_id, *ids]))
        widths = {self.model.p_w_given_z.shape[1:], self.model.p_z_given_d.shape[1:]}
        # A damaged project is left as it is, for its checks to refuse.
        if ids != sorted(ids) and widths == {(len(ids),)}:
            order = np.argsort(ids)
            object.__setattr__(self, "fit", self.fit.with_columns(order))
            object.__setattr__(self, "cards", tuple(self.cards[z] for z in order))

    @property
    def learned(self) -> "TopicMap":
        """The topics over the documents that they were learned from."""
        return self.trained or self

    @property
    def corpus(self) -> Corpus:
        return self.fit.rows.corpus

    @property
    def model(self) -> Model:
        return self.fit.model

    @property
    def mixtures(self) -> np.ndarray:
        return self.fit.mixtures

    @property
    def main_columns(self) -> np.ndarray:
        return self.fit.main_columns

    @cached_property
    def all_topics(self) -> list[Topic]:
        """By rank, with hidden topics last."""
        tallies = self.fit.tallies
        score = scores(self.fit.shares, np.array([tally.purity for tally in tallies]))
        order = np.lexsort((-score, np.array([card.hidden for card in self.cards])))
        topics = []
        for rank, z in enumerate(order.tolist(), 1):
            shown = vars(self.cards[z]) | {"words": list(self.cards[z].words)}
            del shown["seeds"]
            topics.append(Topic(rank=rank, score=score.item(z), **shown, **tallies[z]._asdict()))
        return topics

    @property
    def topics(self) -> list[Topic]:
        """The ranked table."""
        return [topic for topic in self.all_topics if not topic.hidden]

    def column(self, topic: int) -> int:
        """Where a topic's id is in the model's matrices."""
        for column, card in enumerate(self.cards):
            if card.id == topic:
                return column
        known = ", ".join(map(str, sorted(card.id for card in self.cards)))
        raise EditError(f"There is no topic {topic!r}. The ids are {known}.")

    def topic(self, topic: int) -> Topic:
        self.column(topic)
        return next(each for each in self.all_topics if each.id == topic)

    def main_topic(self, row: int | str) -> int | None:
        column = self.main_columns[self.corpus.row(row)]
        return None if column < 0 else self.cards[column].id

    def mixture(self, row: int | str) -> dict[int, float]:
        """A document's topics that weigh 0.01 or more, by id, heaviest first."""
        weights = self.mixtures[self.corpus.row(row)]
        order = np.argsort(-weights, kind="stable")
        return {self.cards[z].id: float(weights[z]) for z in order if weights[z] >= LEAST_WEIGHT}

    def documents_of(self, topic: int) -> np.ndarray:
        """Rows of the documents with a passage on a topic, heaviest first.

        Where the unit is documents, a tenth of their weight is enough.
        """
        column = self.column(topic)
        weights = self.mixtures[:, column]
        rows = distinct(self.fit.runs[self.fit.runs[:, 3] == column, 0])
        if self.fit.rows.unit == "documents" or not len(rows):
            is_listed = (weights >= min(_LISTED_WEIGHT, weights.max())) & (weights > 0)
            rows = distinct(np.append(rows, np.flatnonzero(is_listed)))
        return rows[np.lexsort((-self.corpus.lengths[rows], -weights[rows].round(2)))]

    def related(self, topic: int, limit: int = 3) -> list[tuple[int, float]]:
        """Ids of the topics that favour the same words, with a similarity from 0 to 1."""
        profiles, column = self.learned.fit.profiles, self.column(topic)
        lengths = np.sqrt(column_sums(profiles.power(2)) + 1e-20)
        likeness = profiles[:, [column]].toarray()[:, 0] @ profiles / (lengths * lengths[column])
        others = [
            (card.id, float(each))
            for card, each in zip(self.cards, likeness, strict=True)
            if card.id != topic and not card.hidden and each > _LEAST_LIKENESS
        ]
        return sorted(others, key=lambda other: -other[1])[:limit]
