"""Topics against known labels."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from summarizer.corpus.languages.stems import nltk_stemmer
from summarizer.evaluation import agreement
from summarizer.evaluation.figures import HasFigures
from summarizer.evaluation.single_words import label_lists, topic_lists
from summarizer.plsa.contingency import normalized_mutual_information
from summarizer.topics.ranking import label_members
from summarizer.topics.topic_map import TopicMap


@dataclass(frozen=True, eq=False)
class LabelEvaluation(HasFigures):
    """Documents without a label are left out. Having no topic counts as one more topic."""

    nmi: float
    ari: float
    purity: float
    eir: float
    ser: float
    precision: float
    recall: float
    labels: list[str]
    """In the order of the topics that took most of them, so that matches form a diagonal."""
    topics: list[int | None]
    """Ids by rank, then None if a labelled document has no topic."""
    table: np.ndarray
    """(labels, topics): documents, by their main topic."""

    @property
    def documents(self) -> int:
        """How many have a label."""
        return int(self.table.sum())

    def to_dict(self) -> dict[str, Any]:
        table = {"labels": self.labels, "topics": self.topics, "documents": self.table.tolist()}
        return super().to_dict() | {"documents": self.documents, "table": table}


def evaluate_labels(topics: TopicMap) -> LabelEvaluation | None:
    """None unless the corpus has at least two different labels."""
    names, members = label_members(topics.corpus.labels or [])
    if len(names) < 2:
        return None
    places, rows = members.nonzero()
    table = np.zeros((len(names), len(topics.cards) + 1), np.int64)
    np.add.at(table, (places, topics.main_columns[rows]), 1)  # -1, no topic, is the last column
    joint = np.column_stack([members @ topics.mixtures, table[:, -1]])

    stem = nltk_stemmer(topics.corpus.language)
    found, reference = (
        {stem(word) for words in lists for word in words}
        for lists in (topic_lists(topics), label_lists(topics, members))
    )

    ids: list[int | None] = [topic.id for topic in topics.all_topics]
    columns = [topics.column(topic.id) for topic in topics.all_topics]
    if table[:, -1].any():
        ids, columns = [*ids, None], [*columns, -1]
    table = table[:, columns]
    order = np.lexsort((-table.max(1), table.argmax(1)))
    return LabelEvaluation(
        normalized_mutual_information(table),
        agreement.adjusted_rand_index(table),
        agreement.purity(table),
        agreement.erroneous_information_ratio(joint),
        *agreement.summary_errors(found, reference),
        [names[place] for place in order],
        ids,
        table[order],
    )
