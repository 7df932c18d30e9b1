"""Every edit after every other, with undo, redo, updates, saving and opening among them."""

import pickle
import random

import numpy as np
import pytest

import summarizer
from summarizer.errors import EditError
from summarizer.kernels import storage

STEPS = 45
THEMES = ["ba", "ko", "mi", ("tu", "re"), ("tu", "so")]


def state(result):
    """All that an undo must bring back."""
    model, topics = result.model, result.topic_map
    tables = [model.p_w_given_z, model.p_z_given_d, model.embeddings, topics.fit.rows.spans]
    cells = [None if table is None else (table.shape, table.tobytes()) for table in tables]
    banned = result.settings.stop_words
    return cells, model.words, topics.cards, topics.quotes, topics.moves, banned, result.to_dict()


def check(result):
    model, ids = result.model, [card.id for card in result.topic_map.cards]
    assert ids == sorted(set(ids)) and result.topics
    assert model.p_w_given_z.min() >= 0 and model.p_z_given_d.min() >= 0
    assert model.p_w_given_z.sum(0) == pytest.approx(1, abs=1e-3)
    assert set(model.p_z_given_d.sum(1).round(3)) <= {0, 1}
    assert sum(topic.share for topic in result.all_topics) == pytest.approx(1)
    assert all(topic.words and topic.title for topic in result.all_topics)
    runs = result.topic_map.fit.runs
    covered = np.bincount(runs[:, 0], runs[:, 2] - runs[:, 1])
    assert covered.tolist() == [len(text) for text in result.corpus.texts]
    for move in result.topic_map.moves[-1:]:
        [passage] = [
            p for p in result.passages(move.place.row) if p.start <= move.place.start < p.end
        ]
        assert passage.topic == next((topic for topic in move.topics if topic in ids), None)


def edits(result, draw, write, has_vectors):
    ids = [topic.id for topic in result.all_topics]
    topic, word = draw.choice(ids), draw.choice(result.model.words)
    sentence = draw.choice(result.sentences(draw.randrange(len(result.corpus))))
    added = write([draw.choice(["la", "ne", *THEMES])] * 12, draw.randrange(10**6))
    vectors = {"embeddings": points(added)} if has_vectors else {}
    return [
        lambda: result.rename(topic, word),
        lambda: result.hide(topic, draw.random() < 0.7),
        lambda: result.merge(topic, draw.choice(ids)),
        lambda: result.split(topic),
        lambda: result.seed_topic(word),
        lambda: result.ban(word),
        lambda: result.keep(sentence),
        lambda: result.move(sentence, draw.choice([*ids, None])),
        lambda: result.update(added, **vectors),
        result.retrain,
        result.finer if len(ids) < 8 else result.coarser,
    ]


def points(texts):
    syllables = ["ba", "ko", "mi", "tu", "re", "so", "la", "ne", "zu"]
    return np.array([[text.count(f" {each}") for each in syllables] for text in texts], float)


@pytest.mark.parametrize(
    ("kind", "seed"), [("documents", 0), ("passages", 1), ("paper", 2), ("vectors", 3), ("disk", 4)]
)
def test_a_random_walk(plant, tmp_path, monkeypatch, kind, seed):
    def write(themes, seed):
        if kind != "passages":
            return plant(themes, 40, seed)
        return ["\n".join(plant([each, "ba"], 60, seed + n)) for n, each in enumerate(themes[:15])]

    if kind == "disk":
        monkeypatch.setattr(storage, "HELD_BYTES", 500)
        monkeypatch.setattr(storage, "SHARD_BYTES", 1400)
    texts, draw = write(THEMES * 12, seed), random.Random(seed)
    options = {
        "passages": {"unit": "passages"},
        "paper": {"method": "paper"},
        "vectors": {"embeddings": points(texts)},
    }
    result = summarizer.fit(texts, topics=4, **options.get(kind, {}))
    past, future, made = [], [], 0
    for _ in range(STEPS):
        now, choice, before = state(result), draw.random(), result
        if choice < 0.25 and past:
            result = result.undo()
            future.append(now)
            assert state(result) == past.pop()
        elif choice < 0.5 and future:
            result = result.redo()
            past.append(now)
            assert state(result) == future.pop()
        elif 0.5 < choice < 0.54:
            result.save(tmp_path / "a.gistmap", overwrite=True)
            result, past, future = summarizer.load(tmp_path / "a.gistmap"), [], []
            assert state(result) == now
        else:
            try:
                result = draw.choice(edits(result, draw, write, kind == "vectors"))()
            except EditError:
                continue
            past, future, made = [*past, now], [], made + 1
        check(result)
        assert state(before) == now
        assert (result.can_undo, result.can_redo) == (bool(past), bool(future))
    assert made > STEPS / 4
    result = pickle.loads(pickle.dumps(result))
    for expected in reversed(past):
        result = result.undo()
        assert state(result) == expected
