import gc
import pickle
import weakref

import numpy as np
import pytest

import summarizer
from summarizer.errors import EditError, SettingsError, StoppedError

EDITS = {
    "rename": lambda result: result.rename(2, "Second"),
    "hide": lambda result: result.hide(2),
    "merge": lambda result: result.merge(2, 3),
    "split": lambda result: result.split(2),
    "ban": lambda result: result.ban(result.topic(2).words[0]),
    "seed": lambda result: result.seed_topic("kofak", "kofam"),
    "retrain": lambda result: result.retrain(),
    "coarser": lambda result: result.coarser(),
    "finer": lambda result: result.finer(),
}


def ids(result):
    return sorted(topic.id for topic in result.all_topics)


@pytest.mark.parametrize("name", EDITS)
def test_every_edit_can_be_undone_redone_and_saved(planted, name, tmp_path):
    before = planted.to_dict()
    edited = EDITS[name](planted)
    assert planted.to_dict() == before and not planted.can_undo
    assert len(edited.edits) == 1 and not edited.can_redo
    assert edited.mixtures.sum(1) == pytest.approx(1, abs=1e-4)
    assert edited.model.p_w_given_z.sum(0) == pytest.approx(1, abs=1e-4)
    undone = edited.undo()
    assert (undone.to_dict(), undone.settings, undone.edits) == (before, planted.settings, ())
    assert undone.redo().to_dict() == edited.to_dict()
    edited.save(tmp_path / "edited.gistmap")
    assert summarizer.load(tmp_path / "edited.gistmap").to_dict() == edited.to_dict()


@pytest.mark.parametrize("name", [name for name in EDITS if name not in ("coarser", "finer")])
def test_other_topics_keep_their_ids_names_and_documents(planted, name, main_topics):
    edited = EDITS[name](planted.rename(1, "First").hide(4))
    assert (edited.topic(1).name, edited.topic(4).hidden) == ("First", True)
    found = main_topics(edited)
    assert found[:60] + found[135:] == [1] * 60 + [4] * 25


def test_rename(planted):
    named = planted.rename(1, "  Big \n one ")
    assert named.topic(1).title == "Big one"
    assert named.rename(1, "").topic(1) == planted.topic(1)


def test_a_hidden_topic_leaves_the_table_but_keeps_its_documents(planted):
    hidden = planted.hide(1)
    assert [(topic.id, topic.rank) for topic in hidden.topics] == [(2, 1), (3, 2), (4, 3)]
    assert hidden.main_topic(0) == 1
    assert hidden.hide(1, False).topics == planted.topics


def test_the_table_is_never_empty(planted):
    last = planted.hide(1).hide(2).hide(3)
    with pytest.raises(EditError, match="last topic"):
        last.hide(4)
    assert [topic.id for topic in last.merge(1, 4).topics] == [1]


def test_merge_adds_up_and_split_takes_apart(planted, themes, same_groups):
    merged = planted.rename(3, "Named").merge(2, 3)
    assert ids(merged) == [1, 2, 4]
    assert merged.topic(2).name == "Named"
    assert merged.topic(2).share == pytest.approx(planted.topic(2).share + planted.topic(3).share)
    assert {word[:2] for word in merged.topic(2).words} == {"ko", "mi"}
    again = merged.split(2)
    assert same_groups(again, themes)
    assert (again.topic(2).size, again.topic(2).name, again.topic(5).size) == (45, "Named", 30)


def test_an_id_is_never_given_twice(planted):
    assert ids(planted.merge(1, 4).split(1)) == [1, 2, 3, 5]
    assert ids(planted.split(1).undo().split(2)) == [1, 2, 3, 4, 6]


def test_a_ban_takes_every_form_of_a_word(tickets):
    banned = tickets.ban("Refunds")
    assert set(tickets.model.words) - set(banned.model.words) == {"refund"}
    assert "refund" not in " ".join(word for topic in banned.topics for word in topic.words)
    assert "refund" not in banned.finer().model.words
    assert "refund" in banned.undo().model.words


@pytest.mark.parametrize("method", ["default", "paper"])
def test_a_seeded_topic_takes_its_documents_and_keeps_them(plant, themes, main_topics, method):
    texts = plant([("ba", "re")] * 12, seed=1) + plant(themes)
    result = summarizer.fit(texts, topics=4, method=method)
    seeded = result.seed_topic("rebak", "rebam", "rebap")
    for each in (seeded, seeded.retrain().retrain()):
        taken = {row for row, topic in enumerate(main_topics(each)) if topic == 5}
        assert len(taken & set(range(12))) >= 8 and len(taken) <= 20
        assert each.topic(5).words[0].startswith("re")


def test_a_small_seeded_topic_is_not_swamped_by_the_corpus(plant):
    texts = plant(["re"] * 12, 10, seed=1) + plant(["ba", "ko"] * 300, 10)
    seeded = summarizer.fit(texts, topics=2).seed_topic("rebak", "rebam", "rebap").retrain()
    foreign = [word.startswith(("ba", "ko")) for word in seeded.model.words]
    assert seeded.topic(3).size in range(6, 15)
    assert seeded.model.p_w_given_z[foreign, seeded.column(3)].sum() < 0.25


def test_seeds_that_share_some_long_documents_are_found_in_the_others_too(plant):
    def talk(seed):
        first, second = plant(["ba", "ko"], 300, seed)
        glaciers = "Glaciers melt in the warm air." if seed < 8 else ""
        droughts = "Droughts follow the warm air." if seed >= 4 else ""
        return f"{first} {glaciers} {first}\n{second} {droughts} {second}"

    result = summarizer.fit([talk(seed) for seed in range(12)], topics=2, unit="passages")
    assert result.seed_topic("glaciers", "droughts").topic(3).documents == 12


def test_a_seed_finds_a_few_sentences_inside_long_passages(plant, tmp_path):
    def talk(seed):
        first, second = plant(["ba", "ko"], 300, seed)
        aside = "Climate change melts the glaciers." if seed % 2 else "Times change."
        return f"{first} {aside} {first}\n{second}" + ("" if seed % 6 else " The climate is mild.")

    result = summarizer.fit([talk(seed) for seed in range(12)], topics=2, unit="passages")
    result.seed_topic("climate change").save(tmp_path / "a.gistmap")
    seeded = summarizer.load(tmp_path / "a.gistmap")
    for each in (seeded, seeded.retrain().retrain(), seeded.ban("babak")):
        texts = [passage.text.strip() for passage in each.passages_of(3)]
        assert texts == ["Climate change melts the glaciers."] * 6
        assert "climate" in " ".join(each.topic(3).words[:3]).lower()
    for seeds, reason in [
        (["climate change"], "Topic 3 is already about"),
        (["climate disaster"], r"Too few passages \(0\)"),
        (["disaster", "change"], "No document has 'disaster'"),
        (["the"], "too common"),
    ]:
        with pytest.raises(EditError, match=reason):
            seeded.seed_topic(*seeds)


def test_a_seed_that_makes_no_subject_is_refused(plant):
    texts = [f"{text} Anyway, weather." for text in plant(["re"] * 4, 300)]
    result = summarizer.fit(texts + plant(["ba", "ko"] * 30), topics=2, unit="documents")
    with pytest.raises(EditError, match="more about"):
        result.seed_topic("weather")


def test_a_seed_never_drains_a_topic():
    result = summarizer.fit(["Dogs bark.", "Cats purr.", "Taxes rise."], topics=3)
    with pytest.raises(EditError, match=f"Topic {result.main_topic(1)} is already about"):
        result.seed_topic("cats")


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda result: result.rename(9, "x"), "no topic 9"),
        (lambda result: result.merge(1, 1), "two or more"),
        (lambda result: result.ban("zebra"), "zebra"),
        (lambda result: result.ban(*result.model.words), "no words"),
        (lambda result: result.seed_topic("zebra"), "zebra"),
        (lambda result: result.merge(1, 2, 3).coarser(), "no coarser"),
        (lambda result: result.undo(), "nothing to undo"),
        (lambda result: result.hide(1).undo().hide(2).redo(), "nothing to redo"),
    ],
)
def test_an_impossible_edit_says_why(planted, edit, message):
    with pytest.raises(EditError, match=message):
        edit(planted)


def test_using_refuses_what_needs_a_new_fit(planted):
    assert planted.using(ratio=0.5).settings.ratio == 0.5
    with pytest.raises(SettingsError, match="fitting again"):
        planted.using(topics=2)


@pytest.fixture(scope="module")
def nested(plant):
    """Two themes with three sub-themes each, and one with none."""
    themes = [("ba", "re"), ("ba", "so"), ("ba", "la"), ("ko", "ne"), ("ko", "pi"), ("ko", "vo")]
    themes = [*themes, "mi"] * 25
    return summarizer.fit(plant(themes), topics=3), themes


def test_levels_there_and_back(nested, main_topics):
    coarse, themes = nested
    lone, big = coarse.main_topic(6), coarse.main_topic(0)
    fine = coarse.rename(big, "Big").finer()
    assert len(set(zip(main_topics(fine), themes, strict=True))) == len(fine.topics) <= 10
    assert lone in ids(fine) and big not in ids(fine)
    assert [fine.topic(fine.main_topic(row)).origins for row in range(3)] == [("Big",)] * 3
    back = fine.rename(lone, "Lone").coarser()
    np.testing.assert_array_equal(back.mixtures, coarse.mixtures)
    assert (back.topic(big).name, back.topic(lone).name) == ("Big", "Lone")
    assert set(back.topic(big).origins) == {t.title for t in fine.topics if t.origins == ("Big",)}
    assert ids(back.finer()) == ids(fine)


def test_going_back_retraces_every_step(nested):
    start = summarizer.fit(nested[0].corpus, topics=5)
    back = start.finer().finer().coarser().coarser()
    np.testing.assert_array_equal(back.model.p_w_given_z, start.model.p_w_given_z)


def test_sister_topics_are_related(nested):
    fine = summarizer.fit(nested[0].corpus, topics=7)
    related = [topic for topic, _ in fine.related(fine.main_topic(0))]
    assert set(related[:2]) == {fine.main_topic(1), fine.main_topic(2)}


def test_real_topics_are_stable_and_arbitrary_ones_are_not(planted):
    assert planted.rename(1, "First").retrain().measure_stability() == dict.fromkeys(
        [1, 2, 3, 4], summarizer.REFITS
    )
    too_many = summarizer.fit(planted.corpus, topics=14)
    assert np.median(list(too_many.measure_stability().values())) <= summarizer.REFITS / 2
    assert too_many.rename(1, "x").stability and not too_many.merge(1, 2).stability


def test_a_stopped_measurement_leaves_no_marks(planted):
    result = planted.retrain()
    with pytest.raises(StoppedError):
        result.measure_stability(progress=lambda step: step.done == 1)
    assert not result.stability


def test_a_split_leaves_the_other_topics_exactly_as_they_were(planted):
    split = planted.split(2)
    for table, old in (
        (split.model.p_w_given_z, planted.model.p_w_given_z),
        (split.mixtures, planted.mixtures),
    ):
        np.testing.assert_array_equal(table[:, [0, 2, 3]], old[:, [0, 2, 3]])
    assert split.topic(2).size + split.topic(5).size == planted.topic(2).size
    assert split.topic(2).share + split.topic(5).share == pytest.approx(planted.topic(2).share)


def test_history_holds_only_what_differs(plant):
    result = summarizer.fit(plant([a + b for a in "bkmtr" for b in "aeiou"] * 20), topics=25)
    model = weakref.ref((result := result.retrain()).model.p_z_given_d)
    before, size = len(pickle.dumps(result)), result.model.p_w_given_z.nbytes
    for topic in (1, 3, 5):
        result = result.split(topic).rename(topic, "Half").merge(topic, topic + 1)
    gc.collect()
    assert model() is None and len(pickle.dumps(result)) - before < 2 * size


def test_a_level_that_was_left_does_not_take_back_an_update(nested, plant):
    grown = nested[0].finer().update(plant(["mi"] * 9, seed=5))
    assert len(grown.coarser().corpus) == len(nested[0].corpus) + 9
