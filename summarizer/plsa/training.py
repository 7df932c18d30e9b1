"""From counts to topics: the start, the number of topics, then EM."""

import numpy as np
from scipy.sparse import csr_array

from summarizer.kernels import thread_count
from summarizer.plsa.em import Factors, normalized, run_em
from summarizer.plsa.model import Model
from summarizer.progress import Progress, Step, report, silent
from summarizer.settings import Settings


def train(
    counts: csr_array, words: list[str], settings: Settings, progress: Progress = silent
) -> Model:
    """Learn topics from stop-listed (rows, words) counts."""
    from scipy.cluster.hierarchy import fcluster, linkage
    from scipy.sparse.linalg import svds

    report(progress, "Choosing a start")
    topics = min(settings.topics or 10, counts.shape[0])
    weights = counts.copy()
    weights.data = np.log1p(weights.data)
    if min(counts.shape) > 3:
        u, s, _ = svds(weights, min(30, min(counts.shape) - 1), random_state=0)
        points = u * s / (np.linalg.norm(u * s, axis=1, keepdims=True) + 1e-9)
        sample = points[:: len(points) // 2000 + 1]
        groups = fcluster(linkage(sample, "ward"), topics, "maxclust") - 1
        centres = np.array([sample[groups == g].mean(0) for g in np.unique(groups)])
        members = np.eye(len(centres), dtype=np.float32)[(points @ centres.T).argmax(1)]
    else:
        members = np.ones((counts.shape[0], 1), np.float32)
    start = Factors(normalized(counts.T @ members + 0.01, 0), normalized(members + 0.1, 1))

    def watch(now: Factors) -> bool | None:
        def forming() -> list[list[str]]:
            return [[words[w] for w in np.argsort(-column)[:8]] for column in now.p_w_given_z.T]

        return progress(Step("Learning topics", len(now.likelihoods), 40, now.likelihoods, forming))

    done = run_em(counts, start, thread_count(settings.threads), watch, 40)
    return Model(
        words, done.p_w_given_z, done.p_z_given_d, None, done.likelihoods, None, True, done.stopped
    )
