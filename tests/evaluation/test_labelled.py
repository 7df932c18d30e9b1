import json
from dataclasses import replace
from math import log

import numpy as np
from pytest import approx

import summarizer
from summarizer import Settings
from summarizer.evaluation.labelled import evaluate_labels
from summarizer.evaluation.single_words import label_lists
from summarizer.plsa.methods import DEFAULT, PAPER
from summarizer.plsa.model import Model
from summarizer.topics.fit import Fit, Rows
from summarizer.topics.ranking import label_members
from summarizer.topics.topic_map import Card, TopicMap


def topic_map(folder, rows, words, p_w_given_z, p_z_given_d):
    path = folder / "corpus.jsonl"
    path.write_text("\n".join(json.dumps({"text": text, "label": label}) for text, label in rows))
    model = Model(words, np.array(p_w_given_z, np.float32), np.array(p_z_given_d, np.float32))
    cards = tuple(Card(10 + z, ("a phrase",)) for z in range(model.p_w_given_z.shape[1]))
    return TopicMap(Fit(Rows(summarizer.read(path), words), model, DEFAULT), Settings(), cards)


def pets_and_cars(folder, labels, mixtures):
    rows = zip(["dog", "dog", "car", "car"], labels, strict=True)
    return topic_map(folder, rows, ["dog", "car"], np.eye(2), mixtures)


def test_eir_sees_the_mixtures_and_nmi_only_the_main_topics(tmp_path):
    mixtures = [[0.75, 0.25]] * 2 + [[0.25, 0.75]] * 2
    scores = evaluate_labels(pets_and_cars(tmp_path, "ppcc", mixtures))
    assert (scores.nmi, scores.ari, scores.purity) == approx((1, 1, 1))
    assert scores.eir == approx(2 * -(0.75 * log(0.75) + 0.25 * log(0.25)) / log(2))


def test_no_topic_is_one_more_topic(tmp_path):
    scores = evaluate_labels(pets_and_cars(tmp_path, "ppcc", [[1, 0], [1, 0], [0, 1], [0, 0]]))
    assert (scores.labels, scores.topics) == (["p", "c"], [10, 11, None])
    assert scores.table.tolist() == [[2, 0, 0], [0, 1, 1]]
    assert scores.nmi == approx(1 / ((1 + 1.5) / 2))
    assert scores.eir == approx(0.5)


def test_unlabelled_documents_are_left_out(tmp_path):
    mixtures = [[1, 0], [0, 1], [0, 1], [1, 0]]
    scores = evaluate_labels(pets_and_cars(tmp_path, ["p", None, "c", None], mixtures))
    assert (scores.documents, scores.nmi, scores.eir) == approx((2, 1, 0))


def test_one_label_or_none_is_nothing_to_compare_with(tmp_path):
    for labels in ("pppp", [None] * 4):
        assert evaluate_labels(pets_and_cars(tmp_path, labels, [[1, 0]] * 4)) is None


def test_ser_compares_unique_stems_of_single_words(tmp_path):
    words = ["dogs", "dog", "cat", "car", "wheel"]
    rows = [("dogs dogs cat", "pets"), ("car", "cars")]
    p_w_given_z = [[0.1], [0.4], [0.2], [0.2], [0.1]]
    scores = evaluate_labels(topic_map(tmp_path, rows, words, p_w_given_z, [[1], [1]]))
    # The topic lists dog, cat, car and wheel; the labels list dog(s), cat and car.
    assert (scores.ser, scores.precision, scores.recall) == approx((1 / 3, 3 / 4, 1))


def test_reference_lists_follow_equation_8(tmp_path):
    words = [f"w{first}{second}x" for first in "bcdfg" for second in "bcdfgh"]
    random = np.random.default_rng(0)
    counts = random.integers(1, 60, (3, len(words)))
    texts = [" ".join(random.permutation(np.repeat(words, row))) for row in counts]
    rows = [(text, f"t{n}") for n, text in enumerate(texts)]
    topics = topic_map(tmp_path, rows, words, np.ones((30, 1)) / 30, np.ones((3, 1)))
    topics = replace(topics, fit=replace(topics.fit, method=PAPER))
    joint = counts / counts.sum()
    information = joint * np.log(joint / np.outer(joint.sum(1), joint.sum(0)))
    expected = [[words[w] for w in np.argsort(-row, kind="stable")[:10]] for row in information]
    assert label_lists(topics, label_members(topics.corpus.labels)[1]) == expected
