"""Finding the subjects that added rows have and earlier ones lack.

Added rows are clustered. A cluster is a new subject if hardly any earlier row is as near to
its centre as its own rows are. Rows are left out of their own centre, so all are judged alike.
"""

from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array

from summarizer.kernels.matrices import one_hot, sublinear_tf, transposed_product, unit_rows
from summarizer.plsa.estimator import PLSA
from summarizer.plsa.lsa import tf_idf
from summarizer.plsa.methods import DEFAULT
from summarizer.plsa.training_data import shuffled_rows
from summarizer.plsa.whitening import whitening
from summarizer.progress import Progress
from summarizer.topics.fit import Fit, Rows
from summarizer.topics.misfits import left_out_cosines
from summarizer.topics.signatures import best_first

_FEWEST_DOCUMENTS = 3  # or a subject is only one writer's
_SMALLEST_CLUSTER, _MOST_CLUSTERS = 8, 80  # in rows; a smaller subject could be chance
_ODDS = 6  # of added rows to earlier ones, around a new subject
_CHANCE = 1e-4  # strict, as each of up to eighty clusters is tested at many sizes
_ROUNDS = 4  # of moving rows to their nearest cluster


def new_subjects(fit: Fit, first: int, plsa: PLSA, progress: Progress) -> np.ndarray:
    """Each row's column: its own or, for a row from `first` on, perhaps one past the known ones."""
    topics, known = fit.row_columns.copy(), len(fit.shares)
    distinct = shuffled_rows(fit.rows.counts, plsa.seed)  # copies would vouch for each other
    vectors, count = _vectors(fit.rows, fit.model.embeddings), known
    # Large subjects first, or they would come in pieces. Their rows then count as earlier ones.
    for is_coarse in (True, False):
        is_added = (np.arange(len(topics)) >= first) & (topics < known)
        added = distinct[is_added[distinct]]
        clusters = round((len(added) / 2) ** 0.5) if is_coarse else len(added) // _SMALLEST_CLUSTER
        if len(added) < _FEWEST_DOCUMENTS or not clusters:
            break
        grouping = replace(plsa, n_topics=min(clusters, _MOST_CLUSTERS), method=DEFAULT)
        model = grouping.fit(fit.rows.counts[added], fit.rows.words, progress, fit.points(added))
        labels = np.full(len(topics), -1)
        labels[distinct], labels[added] = topics[distinct], count + model.p_z_given_d.argmax(1)
        found = _novel_labels(vectors, labels, count, distinct, is_added, fit.rows.spans[:, 0])
        is_novel = is_added & (found >= count)
        subjects, numbers = np.unique_inverse(found[is_novel])
        topics[is_novel], count = count + numbers, count + len(subjects)
    return topics


def _novel_labels(
    vectors: csr_array,
    labels: np.ndarray,
    known: int,
    distinct: np.ndarray,
    is_added: np.ndarray,
    documents: np.ndarray,
) -> np.ndarray:
    """Each row's nearest label or -1, as in k-means, but dropping clusters that are not novel.

    Labels below `known` are the earlier topics. `documents` has each row's document.
    """
    from scipy.special import bdtr

    added, width = distinct[is_added[distinct]], labels.max() + 1
    n, share = np.arange(1, len(added) + 1), len(added) / len(distinct)

    def is_novel(label: int, nearness: np.ndarray) -> bool:
        own = np.flatnonzero(labels == label)
        if len(np.unique(documents[own])) < _FEWEST_DOCUMENTS:
            return False
        # Among the nearest n rows, for each n that would take in most of the cluster.
        earlier = np.cumsum(~is_added[distinct[best_first(nearness[distinct], len(added))]])
        is_rare = _ODDS * max(1, share / (1 - share + 1e-9)) * earlier <= n - earlier
        is_beyond_chance = bdtr(earlier, n, 1 - share) < _CHANCE  # the binomial tail
        return bool((is_rare & is_beyond_chance)[len(own) * 2 // 3 :].any())

    novel = list(range(known, width))
    for _ in range(_ROUNDS):
        members = one_hot(labels + 1, width + 1)[:, 1:]
        near = left_out_cosines(vectors, members, transposed_product(vectors, members))
        if not (novel := [label for label in novel if is_novel(label, near[:, label])]):
            return np.full(len(labels), -1)
        open_to = np.array([*range(known), *novel])
        best = open_to[near[:, open_to].argmax(1)]
        labels[added] = best[added]
    return np.where(near[:, open_to].max(1) > 0, _merged(vectors, labels, known, novel)[best], -1)


def _vectors(rows: Rows, embeddings: np.ndarray | None) -> csr_array:
    if embeddings is None:
        return tf_idf(sublinear_tf(rows.counts))
    return csr_array(unit_rows(whitening(embeddings)(embeddings).astype(np.float32)))


def _merged(vectors: csr_array, labels: np.ndarray, known: int, novel: list[int]) -> np.ndarray:
    """For each label, the one that it joins: new topics are to be as distinct as the known are."""
    into = np.arange(max([known, *novel]) + 1)
    members = one_hot(labels + 1, len(into) + 1)[:, 1:]
    sums = transposed_product(vectors, members)
    dots = (sums.T @ sums).astype(float)
    # Without each row's product with itself, which makes small clusters seem distinct.
    dots -= np.diag(vectors.power(2).sum(1) @ members)
    sizes = members.sum(0)
    while len(novel) > 1:
        norms = np.sqrt(dots.diagonal().clip(1e-9))
        cosines = dots / np.outer(norms, norms) * (1 - np.eye(len(dots)))
        usual, nearest = cosines[:known, :known].mean(), np.median(cosines[:known, :known].max(1))
        # A small cluster joins any that it is more than usually like.
        is_small = np.minimum.outer(sizes, sizes) < sizes[:known].mean() / 2
        among = (cosines * (cosines > np.where(is_small, usual, nearest)))[np.ix_(novel, novel)]
        if among.max() <= 0:
            break
        kept, gone = (novel[at] for at in np.unravel_index(among.argmax(), among.shape))
        for totals in (dots, dots.T, sizes):
            totals[kept] += totals[gone]
        into[into == gone] = kept
        novel = [label for label in novel if label != gone]
    return into
