"""Clusterings of resampled rows, each merged from many clusters to few, and their consensus.

How far they agree tells which numbers of topics are real. Their consensus starts EM.
"""

import numpy as np
from scipy.sparse import csr_array

from summarizer.kernels.matrices import one_hot, unit_rows
from summarizer.kernels.threads import in_parallel
from summarizer.plsa.clustering import WORD_WEIGHT, Evidence, groupings
from summarizer.plsa.lsa import latent_points
from summarizer.plsa.training_data import TrainingData, shared_words
from summarizer.plsa.whitening import embedding_weight
from summarizer.progress import Progress, report

_ROW_WORK = 15  # work is counted in nonzeros, and a row costs as much as this many
_SAMPLE_WORK = 600_000  # of the sample, unless that leaves it too few rows:
_FEWEST_ROWS, _ROWS_A_TOPIC = 3000, 60  # in the sample, however long the documents are
_RUNS_WORK, _MOST_RUNS = 600_000_000, 10  # work * clusters * steps, of all the runs together
_PARTS = 5  # a run leaves out one of them
_DIMENSIONS = 96  # of the LSA points, for up to half as many topics
_LAST_ROUNDS = 5  # of moves, from the consensus
_EMBEDDING_WEIGHT = 4.0  # against the unit vector from the words
_EMBEDDED_POINT_WEIGHT = 28.0  # points that hold embeddings say more than LSA's alone


def sample_rows(counts: csr_array, order: np.ndarray, topics: int) -> np.ndarray:
    """The first of `order`: more where the texts are short, or the topics many."""
    work = (np.diff(counts.indptr)[order] + _ROW_WORK).cumsum()
    return order[: max(np.searchsorted(work, _SAMPLE_WORK), _FEWEST_ROWS, _ROWS_A_TOPIC * topics)]


class Ensemble:
    """`levels[count]` has each run's cluster for each of `rows`; -1 for those that it left out."""

    def __init__(
        self, data: TrainingData, topics: int, path: list[int], stage: str, progress: Progress
    ) -> None:
        """`path` has the descending counts. `topics` is about how many are wanted."""
        report(progress, stage, 0, sum(path))
        random = np.random.default_rng(data.seed)
        self.rows = sample_rows(data.counts, data.order, topics)
        self.evidence = _gather_evidence(data, self.rows, topics, random)
        size = len(self.rows)
        run_work = (self.evidence.counts.nnz + _ROW_WORK * size) * path[0] * len(path)
        runs = 2 * int(np.clip(_RUNS_WORK // (2 * run_work), 1, _MOST_RUNS // 2))  # in pairs
        kept = [np.flatnonzero(np.arange(size) % _PARTS != run % _PARTS) for run in range(runs)]
        kept = [rows if len(rows) >= path[0] else np.arange(size) for rows in kept]
        steps = [
            groupings(self.evidence.of(rows), path, each)
            for rows, each in zip(kept, random.spawn(runs), strict=True)
        ]
        self.levels: dict[int, np.ndarray] = {}
        self.margins = dict.fromkeys(path, 0.0)
        for done, count in enumerate(path, 1):
            self.levels[count] = np.full((runs, size), -1)
            for run, (clusters, margin) in enumerate(in_parallel(next, steps, data.threads)):
                self.margins[count] += margin / runs
                self.levels[count][run, kept[run]] = clusters
            report(progress, stage, sum(path[:done]), sum(path))

    def consensus(self, count: int) -> np.ndarray:
        """(rows, count) memberships that the runs agree on.

        Each row is described by the clusters that it was in, at this count and the next finer.
        k-means on those starts once from each run, and the tightest outcome is settled.
        """
        finer = [level for level in sorted(self.levels) if level >= count][:2]
        columns = np.hstack([self.levels[level].T for level in finer])
        rows, voters = np.nonzero(columns >= 0)
        cells = rows.astype(np.int32), (voters * finer[-1] + columns[rows, voters]).astype(np.int32)
        votes = csr_array((np.ones(len(rows), np.float32), cells))
        votes.resize(len(columns), votes.shape[1])

        def improved(clusters: np.ndarray) -> tuple[float, np.ndarray]:
            for _ in range(3):
                sums = one_hot(clusters, count + 1)[:, :count].T @ votes  # -1 is the last column
                moved = (votes @ unit_rows(sums).T).argmax(1)
                emptied = np.isin(clusters, np.setdiff1d(np.arange(count), moved))
                clusters = np.where(emptied, clusters, moved)
            return float(np.linalg.norm(sums, axis=1).sum()), clusters

        best = max(map(improved, self.levels[count]), key=lambda run: run[0])[1]
        return self.evidence.settle(one_hot(best, count), _LAST_ROUNDS)[0]


def _gather_evidence(
    data: TrainingData, rows: np.ndarray, topics: int, random: np.random.Generator
) -> Evidence:
    """More topics get points of more dimensions, as far as the rows can fill them."""
    counts, embeddings = shared_words(data.weights[rows]), data.points(rows)
    size = min(max(_DIMENSIONS, min(2 * topics, 256)), max(counts.shape[0] // 3, topics, 8))
    points = latent_points(counts, size, random, data.threads)
    if embeddings is None:
        return Evidence(counts, points)
    points = unit_rows(np.hstack([points, _EMBEDDING_WEIGHT * embeddings]))
    word_weight = WORD_WEIGHT / embedding_weight(embeddings) ** 2
    return Evidence(counts, points, word_weight, _EMBEDDED_POINT_WEIGHT)
