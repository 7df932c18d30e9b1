"""Whether topics come back when the model is fitted again."""

from dataclasses import replace

import numpy as np

from summarizer.errors import StoppedError
from summarizer.plsa.contingency import jaccard, overlaps
from summarizer.plsa.count_choice import SAME_TOPIC
from summarizer.plsa.ensemble import sample_rows
from summarizer.plsa.estimator import PLSA
from summarizer.plsa.training_data import shuffled_rows
from summarizer.progress import Progress, Step, report
from summarizer.topics.fit import heaviest
from summarizer.topics.topic_map import TopicMap

REFITS = 10
FIRM, FAIR = 0.8, 0.5  # of the refits that find a topic again; below FAIR it is shaky
_KEPT = 0.8  # of the documents, drawn without replacement: copies would vouch for each other
_STAGE = "Refitting for stability"


def measure_stability(topics: TopicMap, progress: Progress) -> dict[int, int]:
    """By id, the refits in which some topic had over half its documents in common with this one."""
    model, count = topics.model, len(topics.cards)
    random = np.random.default_rng([topics.settings.seed, 1])
    rows = shuffled_rows(topics.fit.rows.counts, topics.settings.seed + 1)
    rows = rows[: 2 * len(sample_rows(topics.fit.rows.counts, rows, count))]
    counts, mine = topics.fit.rows.counts[rows], topics.fit.row_columns[rows]
    points = topics.fit.points(rows)
    found = np.zeros(count, int)
    for refit in range(REFITS if len(rows) else 0):

        def watch(step: Step, done: int = refit) -> bool | None:
            return progress(Step(_STAGE, done, REFITS))

        report(progress, _STAGE, refit, REFITS)
        kept = random.permutation(len(rows))[: max(1, int(_KEPT * len(rows)))]
        plsa = replace(PLSA.of(topics.settings, count), seed=int(random.integers(1 << 30)))
        again = plsa.fit(counts[kept], model.words, watch, topics.fit.points(rows[kept]))
        if again.stopped:
            raise StoppedError(f"Stopped at: {_STAGE}")
        theirs = heaviest(plsa.transform(again, counts, points))
        found += jaccard(overlaps(mine, theirs, (count, count))).max(1) > SAME_TOPIC
    return {card.id: int(times) for card, times in zip(topics.cards, found, strict=True)}
