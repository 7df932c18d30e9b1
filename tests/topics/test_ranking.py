from math import log

import numpy as np
import pytest

from summarizer.topics.ranking import matching_labels, purities, scores, shares
from summarizer.topics.signatures import signature_words, word_scores

MIXTURES = np.array([[1, 0, 0], [0.5, 0.5, 0], [0, 0, 1], [0, 0, 0]], np.float32)


def test_equation_5_weighs_documents_by_their_words():
    assert shares(MIXTURES, np.array([10, 60, 30, 7])) == pytest.approx([0.4, 0.3, 0.3])


def test_equation_6():
    assert purities(MIXTURES) == pytest.approx([0.5 ** (1 / 3), 0.5, 1])
    assert purities(np.full((20_000, 4), 0.25, np.float32)) == pytest.approx([0.25] * 4)


def test_equation_7_gives_hazens_table_1():
    found = scores(np.array([0.0570, 0.0427, 0.0170]), np.array([0.408, 0.540, 0.404]))
    assert found.round(2).tolist() == [2.33, 2.31, 0.69]


def test_equations_8_and_9():
    p_w_given_z, p_z = np.array([[0.5, 0.5], [0.4, 0.1], [0.1, 0], [0, 0.4]]), np.array([0.2, 0.8])
    # P(w) is .5, .16, .02 and .32.
    information = [0, 0.08 * log(0.08 / (0.16 * 0.2)), 0.02 * log(0.02 / (0.02 * 0.2)), 0]
    assert word_scores(p_w_given_z, p_z, "information")[:, 0] == pytest.approx(information)
    assert word_scores(p_w_given_z, p_z, "distinctive")[:, 0] == pytest.approx([0.2, 0.5, 1, 0])
    assert word_scores(p_w_given_z, p_z, "common")[:, 0] == pytest.approx([0.5, 0.4, 0.1, 0])


def test_a_signature_is_ten_words_with_the_best_of_each_stem():
    words = ["dog", "dogs", "cats", "cat", *(f"w{n}" for n in range(12))]
    ranked = np.array([98, 99, 97, 96, *range(12, 0, -1)], float)[:, None]
    (signature,) = signature_words(ranked, words, lambda word: word.removesuffix("s"))
    assert signature == ["dogs", "cats", *words[4:12]]


def test_a_label_matches_only_above_a_quarter():
    mixtures = np.array([[1, 0], [0.5, 0.5], [0, 0.5], [0, 0.5], [0, 0.5], [1, 0]], np.float32)
    first, second = matching_labels(["pets", "tax", "cars", "food", "pets2", None], mixtures)
    assert first == ("pets", pytest.approx(2 / 3))
    assert second is None


def test_the_table_follows_the_equations(planted):
    lengths = np.array([len(text.split()) for text in planted.corpus.texts])
    for topic in planted.topics:
        weights = planted.mixtures[:, planted.column(topic.id)].astype(float)
        assert topic.share == pytest.approx(weights @ lengths / lengths.sum(), rel=1e-4)
        purity = np.prod(weights ** (weights / weights.sum()))
        assert (topic.purity, topic.score) == pytest.approx(
            (purity, 100 * topic.share * purity), 1e-4
        )
    assert [(topic.rank, topic.id, topic.size) for topic in planted.topics] == [
        (1, 1, 60), (2, 2, 45), (3, 3, 30), (4, 4, 25),
    ]  # fmt: skip
    assert planted.topics == sorted(planted.topics, key=lambda topic: -topic.score)


def test_a_topics_documents_come_heaviest_first(planted):
    rows = planted.documents_of(2)
    assert set(rows[:45]) == set(range(60, 105))
    assert np.diff(planted.mixtures[rows, planted.column(2)]).max() <= 0.01
