"""The default start of EM: groups found in a sample, as topics."""

import numpy as np
from scipy.sparse import csr_array

from summarizer.plsa.grouping import Evidence
from summarizer.plsa.latent import latent_points
from summarizer.plsa.merging import descending, groupings
from summarizer.plsa.products import unit_rows
from summarizer.plsa.sampling import shared_words
from summarizer.progress import Progress, report

SAMPLE_ROWS = 6000
_ROWS_A_TOPIC = 60
_DIMENSIONS = 96
_LAST_ROUNDS = 4
_EMBEDDING_WEIGHT = 2.0


def sample_size(topics: int) -> int:
    return max(SAMPLE_ROWS, _ROWS_A_TOPIC * topics)


def gather_evidence(
    counts: csr_array,
    embeddings: np.ndarray | None,
    topics: int,
    random: np.random.Generator,
    threads: int,
) -> Evidence:
    counts = shared_words(counts)
    size = min(max(_DIMENSIONS, min(2 * topics, 256)), max(counts.shape[0] // 3, topics, 8))
    points = latent_points(counts, size, random, threads)
    if embeddings is not None:
        points = unit_rows(np.hstack([points, _EMBEDDING_WEIGHT * embeddings]))
    return Evidence(counts, points, threads)


def find_groups(
    counts: csr_array,
    embeddings: np.ndarray | None,
    topics: int,
    random: np.random.Generator,
    threads: int,
    progress: Progress,
) -> np.ndarray:
    """(rows, topics) memberships of distinct, non-empty rows.

    Too many groups are found first, since a wrong split is easier to undo than a wrong merge.
    """
    rows = counts.shape[0]
    if topics == 1:
        return np.ones((rows, 1), np.float32)
    path = descending(max(topics, min(rows // 2, topics * 3 // 2 + 12)), topics, 0.85)
    report(progress, "Grouping documents", 0, len(path) + 1)
    evidence = gather_evidence(counts, embeddings, topics, random, threads)
    for done, members in enumerate(groupings(evidence, path, random), 1):  # noqa: B007
        report(progress, "Grouping documents", done, len(path) + 1)
    return evidence.settle(members, _LAST_ROUNDS)[0]
