"""The work that goes over every row, which a cluster can take on."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import repeat
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from summarizer.kernels.lanes import padded
from summarizer.kernels.matrices import product, unit_rows
from summarizer.kernels.pools import Pool
from summarizer.kernels.storage import rows_of, shards, stacked
from summarizer.kernels.threads import in_parallel, thread_count
from summarizer.plsa.clustering import SIZE_WEIGHT, WORD_WEIGHT
from summarizer.plsa.em import EMConfig, Mixtures
from summarizer.plsa.model import Model, Start
from summarizer.plsa.whitening import whitening

_BLOCK = 1 << 14  # rows
_SMOOTHING = 0.3  # added to P(w|z) / P(w), so that one unseen word rules no topic out
_WEIGHT_POWER = 0.4  # of a word's divergence; under 1, so that no one word decides
# Of the cosine to a topic's centre. It is large because a topic has learned its documents' own
# words, which overstates their case for staying.
_EMBEDDING_PULL = 480.0
_NEAR = 0.5  # of the median training row's cosine to its nearest centre


def centres_of(members: np.ndarray, embeddings: np.ndarray) -> np.ndarray:
    return unit_rows(members.T @ embeddings.astype(np.float32))


def among_topics(model: Model, embeddings: np.ndarray) -> tuple[np.ndarray, ...]:
    """New rows' whitened vectors, the topics' centres, and whether each row is near to one."""
    assert model.embeddings is not None
    whiten = whitening(model.embeddings)
    known = whiten(model.embeddings)
    points = known if embeddings is model.embeddings else whiten(embeddings)
    centres = centres_of(model.p_z_given_d, known)
    usual = np.median((known @ centres.T).max(1))
    return points, centres, (points @ centres.T).max(1) > _NEAR * usual


def likeliest_topics(
    counts: csr_array,
    p_w_given_z: np.ndarray,
    p_z: np.ndarray,
    threads: int,
    embeddings: np.ndarray | None = None,
    centres: np.ndarray | None = None,
) -> np.ndarray:
    """The one topic that best explains each row.

    Each word is weighted by how much it tells of the topic: the KL divergence of P(z|w) from P(z).
    Otherwise a title's "how" and "using" would outvote its subject.
    """
    p_z = np.maximum(p_z / p_z.sum(), 1e-30).astype(np.float32)
    p_w = np.maximum(p_w_given_z @ p_z, 1e-30)[:, None]
    logs = np.log(p_w_given_z / p_w + np.float32(_SMOOTHING))
    divergences = np.einsum("wz,z,wz->w", p_w_given_z / p_w, p_z, logs) - np.log1p(_SMOOTHING)
    word_weights = (divergences.clip(1e-3) ** _WEIGHT_POWER).astype(np.float32)
    logs *= word_weights[:, None]
    sizes = SIZE_WEIGHT * np.log(p_z)

    def best(start: int) -> np.ndarray:
        block = counts[start : start + _BLOCK]
        lengths = np.maximum(block @ word_weights, 1e-9)
        scores = product(block, logs) * (WORD_WEIGHT / lengths)[:, None]
        if embeddings is not None and centres is not None:
            scores += _EMBEDDING_PULL * (embeddings[start : start + _BLOCK] @ centres.T)
        return (scores + sizes).argmax(1)

    return np.concatenate(list(in_parallel(best, range(0, counts.shape[0], _BLOCK), threads)))


def by_rows(
    cluster: Pool | None, work: Callable[..., Any], counts: csr_array, threads: int, **beside: Any
) -> np.ndarray:
    """`work` here on all the rows, or on a shard for each machine. `beside` has a value a row."""
    if not cluster:
        return work(counts, threads=threads, **beside)
    return stacked(_on_machines(cluster, counts, beside, repeat(work)))


def _on_machines(cluster: Pool, counts: csr_array, beside: Any, works: Iterable[Any]) -> Any:
    """Machine i runs `works[i]` on shard i."""
    tasks = zip(works, shards(counts, len(cluster.machines)), cluster.machines, strict=False)
    return cluster.map(partial(_on_shard, counts, beside), tasks)


def _on_shard(counts: csr_array, beside: dict[str, Any], task: tuple[Any, slice, int]) -> Any:
    work, rows, threads = task
    own = {name: None if each is None else each[rows] for name, each in beside.items()}
    return work(rows_of(counts, rows), threads=thread_count(threads), **own)


class ShardedMixtures:
    """`Mixtures` on a cluster. No step overwrites its input, so a lost one can be run again."""

    def __init__(self, cluster: Pool, counts: csr_array, start: Start, config: EMConfig) -> None:
        self._run = partial(_on_machines, cluster, counts, {"main_topics": start.main_topics})
        self._start = partial(Mixtures, p_z=start.p_z, config=config)
        self._shards: list[Any] = [None] * len(cluster.machines)

    def step(self, p_w_given_z: np.ndarray, units: Any, threads: int) -> tuple[np.ndarray, float]:
        step = partial(_step, self._start, p_w_given_z.copy(), units)
        done = self._run([partial(step, last) for last in self._shards])
        n_wz, likelihood, self._shards = np.zeros(p_w_given_z.shape, np.int32), 0.0, []
        for p_z_given_d, its_n_wz, its_likelihood in done:
            self._shards.append(p_z_given_d)
            n_wz += its_n_wz
            likelihood += its_likelihood
        return n_wz, likelihood

    @property
    def p_z_given_d(self) -> np.ndarray:
        return stacked(self._shards)


def _step(
    start: Any, p_w_given_z: Any, units: Any, last: Any, counts: Any, threads: int, **beside: Any
) -> Any:
    mixtures = start(counts, **beside)
    if last is not None:
        mixtures.p_z_given_d[:] = last
    return mixtures.p_z_given_d, *mixtures.step(padded(p_w_given_z), units, threads)
