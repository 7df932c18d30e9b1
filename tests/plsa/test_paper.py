from itertools import combinations

import numpy as np
import pytest
from scipy.sparse import csr_array

import summarizer
from summarizer.errors import StoppedError
from summarizer.plsa import hazen
from summarizer.plsa.hazen import cut_tree, document_tree, knee, paper_counts
from summarizer.progress import silent


def naive_clusters(counts, wanted):
    units = counts / np.linalg.norm(counts, axis=1, keepdims=True)
    clusters = [[row] for row in range(len(counts))]
    while len(clusters) > wanted:
        one, other = max(
            combinations(clusters, 2), key=lambda c: (units[c[0]] @ units[c[1]].T).mean()
        )
        clusters.remove(other)
        one += other
    return sorted(map(sorted, clusters))


def random_counts():
    random = np.random.default_rng(0)
    return (random.random((24, 60)) < 0.17) * random.uniform(0.5, 4, (24, 60))


@pytest.mark.parametrize("wanted", [1, 2, 7, 24])
def test_seeding_agrees_with_naive_average_linkage(wanted, monkeypatch):
    monkeypatch.setattr(hazen, "_BLOCK", 7)
    counts = random_counts()
    groups = cut_tree(document_tree(csr_array(counts.astype(np.float32)), silent), wanted)
    found = sorted(np.flatnonzero(groups == group).tolist() for group in range(wanted))
    assert found == naive_clusters(counts, wanted)


def test_tied_merges_still_leave_the_number_asked_for():
    tree = document_tree(csr_array(np.eye(9, dtype=np.float32)), silent)
    assert [len(set(cut_tree(tree, n))) for n in range(1, 10)] == list(range(1, 10))


def test_em_starts_with_every_document_at_p_z():
    """Topics from clusters, mixed by their shares of the words, make the corpus's unigram model."""
    model = (result := summarizer.fit(csr_array(random_counts()), method="paper", topics=4)).model
    p_w = result.topic_map.fit.rows.counts.sum(0) / result.topic_map.fit.rows.counts.sum()
    assert model.likelihoods[0] == pytest.approx(p_w @ np.log(p_w), rel=1e-5)
    assert np.diff(model.likelihoods).min() > -1e-5
    counts = result.topic_map.fit.rows.counts.toarray()
    final = (counts * np.log(model.p_z_given_d @ model.p_w_given_z.T)).sum() / counts.sum()
    assert final == pytest.approx(model.likelihoods[-1], abs=1e-3)


@pytest.mark.parametrize("bend", [15, 35, 90])
def test_the_knee_is_where_two_lines_meet(bend):
    counts = np.arange(5, 126, 5)
    curve = np.minimum(counts, bend + 2 + (counts - bend - 2) / 10)
    noise = np.random.default_rng(0).normal(0, 0.05, len(counts))
    assert knee(counts.tolist(), (curve + noise).tolist()) == bend


def test_the_sweep_is_the_papers_where_there_is_room():
    assert paper_counts(1374) == list(range(5, 126, 5))
    for rows in range(1, 80):
        counts = paper_counts(rows)
        assert 1 <= knee(counts, np.log(counts).tolist()) <= counts[-1] <= rows


def test_the_count_is_the_knee_of_the_sweep(plant, same_groups):
    themes = ["ba", "ko", "mi", "tu", "re"] * 6
    result = summarizer.fit(plant(themes, length=200), method="paper")
    choice = result.model.choice
    assert choice.counts == tuple(range(2, 16))
    assert len(result.topics) == knee(choice.counts, choice.scores) in (4, 5)
    assert same_groups(summarizer.fit(result.corpus, method="paper", topics=5), themes)


def test_the_sweep_has_the_likelihoods_of_whole_fits_and_leaps_come_close(monkeypatch):
    random = np.random.default_rng(0)
    rates = random.dirichlet([0.3] * 6, 40) @ random.dirichlet([0.1] * 300, 6)
    corpus = summarizer.read(csr_array(np.vstack([random.poisson(60 * rates), np.zeros(300)])))
    choice = summarizer.fit(corpus, method="paper").model.choice
    fits = [summarizer.fit(corpus, method="paper", topics=each).model for each in choice.counts]
    assert choice.scores == pytest.approx([fit.likelihoods[-1] for fit in fits], abs=1e-4)
    assert summarizer.fit(corpus, method="paper", threads=1).model.choice == choice

    monkeypatch.setattr(hazen, "_LEAP_ABOVE_TOPICS", 8)
    assert summarizer.fit(corpus, method="paper").model.choice == choice  # the corpus is small
    monkeypatch.setattr(hazen, "_LEAP_ABOVE_NONZEROS", 0)
    monkeypatch.setattr(hazen, "_LEAP_ERROR", 0)
    hurried = summarizer.fit(corpus, method="paper").model.choice
    assert 0 < np.median(abs(np.subtract(hurried.scores, choice.scores))) < 0.003
    monkeypatch.setattr(hazen, "_LEAP_ERROR", 0.5)  # now the knee is in doubt
    assert summarizer.fit(corpus, method="paper").model.choice == choice


def test_the_sweep_can_be_stopped():
    counts = csr_array(random_counts())
    with pytest.raises(StoppedError, match="Choosing"):
        summarizer.fit(counts, method="paper", progress=lambda step: "Choosing" in step.stage)
