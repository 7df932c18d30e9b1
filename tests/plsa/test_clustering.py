import numpy as np
from scipy.sparse import csr_array

from summarizer.kernels.lanes import padded
from summarizer.kernels.matrices import unit_rows
from summarizer.plsa import clustering
from summarizer.plsa.clustering import Evidence


def problem(groups):
    random = np.random.default_rng(0)
    counts = (random.poisson(0.6, (14, 25)) * random.uniform(0.5, 2, (14, 25))).astype(np.float32)
    members = (0.1 + random.dirichlet([0.3] * groups, 14)).astype(np.float32)
    points = unit_rows(random.standard_normal((14, 5), np.float32))
    return counts, members, points


def brute_force(counts, members):
    """Each row's mean log likelihood under each cluster, counted afresh without that row."""
    prior = clustering.SMOOTHING / members.shape[1] * counts.sum(0)
    fits = np.zeros(members.shape)
    for row, cluster in np.ndindex(members.shape):
        others = np.delete(members[:, cluster], row) @ np.delete(counts, row, 0) + prior
        fits[row, cluster] = counts[row] @ np.log(others / others.sum()) / counts[row].sum()
    return fits


def test_leave_one_out_likelihoods_agree_with_brute_force():
    counts, members, points = problem(3)
    found = Evidence(csr_array(counts), points, 1.0, 0.0).scores(padded(members), 3)[:, :3]
    found -= 0.3 * np.log1p(members.sum(0))
    np.testing.assert_allclose(found, brute_force(counts, members), atol=5e-4)


def test_a_score_adds_words_nearness_and_size():
    counts, members, points = problem(24)
    others = [np.delete(members, row, 0).T @ np.delete(points, row, 0) for row in range(14)]
    centres = np.array(list(map(unit_rows, others)))
    expected = (
        28 * brute_force(counts, members)
        + 20 * np.einsum("dzi,di->dz", centres, points)
        + 0.3 * np.log1p(members.sum(0))
    )
    found = Evidence(csr_array(counts), points).scores(padded(members), 24)[:, :24]
    np.testing.assert_allclose(found, expected, atol=1e-2)


def test_a_row_moves_towards_the_softmax_of_its_scores():
    counts, members, points = problem(2)
    moved, scores = Evidence(csr_array(counts), points).settle(members, 1)
    lengths = counts.sum(1, keepdims=True)
    odds = np.exp((scores - scores.max(1, keepdims=True)) * 0.6 * lengths / (lengths + 5))
    np.testing.assert_allclose(moved, 0.7 * odds / odds.sum(1)[:, None] + 0.3 * members, atol=2e-3)
