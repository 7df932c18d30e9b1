"""What can be said of a model with no labels: coherence, diversity and held-out perplexity."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from summarizer.evaluation.figures import HasFigures
from summarizer.evaluation.perplexity import held_out_perplexities
from summarizer.evaluation.single_words import topic_lists
from summarizer.plsa.estimator import PLSA
from summarizer.progress import Progress, report, silent
from summarizer.topics.topic_map import TopicMap

_MOST_ROWS = 20_000  # in the refit that measures perplexity, so that it is quick
_MOST_CELLS = 1_000_000  # nonzeros, likewise


@dataclass(frozen=True)
class ModelEvaluation(HasFigures):
    """Coherence (NPMI), diversity, and held-out perplexity beside that of a single topic."""

    npmi: float
    diversity: float
    perplexity: float
    baseline_perplexity: float
    coherence: dict[int, float]
    """Each topic's own NPMI, by id."""

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {"coherence": {str(z): v for z, v in self.coherence.items()}}


def coherences(topics: TopicMap) -> dict[int, float]:
    """By id, the NPMI of a topic's words in these documents."""
    counts, words, lists = topics.fit.rows.counts, topics.model.words, topic_lists(topics)
    columns = dict(zip(words, range(len(words)), strict=True))
    listed = counts[:, [columns[word] for each in lists for word in each]].tocsc()
    ends = np.cumsum([len(each) for each in lists])
    return {
        card.id: npmi(listed[:, end - len(each) : end])
        for card, each, end in zip(topics.cards, lists, ends, strict=True)
    }


def evaluate_model(topics: TopicMap, progress: Progress = silent) -> ModelEvaluation:
    report(progress, "Measuring coherence")
    counts, words, coherence = topics.fit.rows.counts, topics.model.words, coherences(topics)
    random = np.random.default_rng(topics.settings.seed)
    plsa = PLSA.of(topics.settings, len(topics.cards))
    return ModelEvaluation(
        float(np.mean(list(coherence.values()))),
        diversity(topic_lists(topics)),
        *held_out_perplexities(_sample(counts, random), words, plsa, random, progress),
        coherence,
    )


def npmi(counts: csr_array) -> float:
    """Bouma's normalized mutual information, averaged over the pairs of these columns.

    A fractional count is the chance that the word is in the row, as in Hazen's equation 4.
    """
    rows, words = counts.shape
    if words < 2:
        return 0.0
    present = counts.astype(float).minimum(1)
    p = present.sum(0) / rows
    first, second = np.triu_indices(words, 1)
    together = (present.T @ present).toarray()[first, second] / rows
    with np.errstate(divide="ignore", invalid="ignore"):
        values = np.log(together / (p[first] * p[second])) / -np.log(together)
    # Two words that are in every row meet exactly as often as chance has it.
    return float(np.select([together <= 0, together > 1 - 1e-9], [-1, 0], values).mean())


def diversity(lists: list[list[str]]) -> float:
    words = [word for each in lists for word in each]
    return len(set(words)) / max(1, len(words))


def _sample(counts: csr_array, random: np.random.Generator) -> csr_array:
    """Few enough rows that a refit is quick."""
    rows = np.flatnonzero(np.diff(counts.indptr))
    most = min(_MOST_ROWS, max(1, len(rows) * _MOST_CELLS // max(1, counts.nnz)))
    return counts[np.sort(random.permutation(rows)[:most])]
