import csv

import numpy as np
import pytest

import summarizer
from summarizer.errors import EditError, InputError, OutputError

USUAL = ["ba", "ko", "mi", "tu"] * 10


def write(path, header, rows):
    with path.open("w", newline="") as stream:
        csv.writer(stream).writerows([header, *rows])
    return path


def test_a_new_subject_gets_a_new_topic_and_the_rest_stays(planted, plant, main_topics, tmp_path):
    edited = planted.rename(3, "Third").keep(planted.sentences(0)[1])
    edited = edited.move(planted.sentences(1)[0], 4)
    edited.update(plant(USUAL + ["re"] * 25, seed=9)).save(tmp_path / "a.gistmap")
    grown = summarizer.load(tmp_path / "a.gistmap")
    assert grown.edits[-1] == "Added 65 of 65 documents and 1 new topic"
    for each in (grown, grown.retrain()):
        assert main_topics(each) == main_topics(edited) + [1, 2, 3, 4] * 10 + [5] * 25
        assert each.passages(1)[0].topic == 4 and each.quotes()[0].text == edited.quotes()[0].text
    assert [topic.id for topic in grown.topics if topic.new] == [5]
    assert grown.topic(3).title == "Third" and grown.topic(5).title.endswith(" (new)")
    assert all(word.startswith("re") for word in grown.topic(5).words)
    assert len(set(grown.corpus.ids)) == len(grown.corpus)

    later = grown.update(plant([*USUAL, "re", "re"], seed=10))
    assert later.edits[-1].endswith("no new topics") and main_topics(later)[-2:] == [5, 5]
    assert not any(topic.new for topic in later.topics)


@pytest.mark.parametrize("method", ["default", "paper"])
def test_two_new_subjects_in_short_texts_stay_apart(plant, themes, main_topics, method):
    result = summarizer.fit(plant(themes * 2, 10), topics=4, method=method)
    found = main_topics(result.update(plant(["re"] * 60 + ["so"] * 60 + USUAL, 10, seed=9)))[320:]
    first, second = np.bincount(found[:60]), np.bincount(found[60:120])
    assert {first.argmax(), second.argmax()} == {5, 6} and min(first.max(), second.max()) >= 54
    assert max(found[120:]) <= 4


def test_a_new_theme_inside_documents(plant):
    def talk(themes, seed):
        return "\n".join(plant(themes, 120, seed))

    result = summarizer.fit(
        [talk(["ba", "ko", "mi"], n) for n in range(12)], topics=3, unit="passages"
    )
    grown = result.update([talk(["ba", "re", "mi"], n) for n in range(20, 32)])
    [new] = [topic for topic in grown.topics if topic.new]
    assert new.documents >= 10 and new.words[0].startswith("re")
    text = " ".join(passage.text for passage in grown.passages_of(new.id))
    assert text.count(" re") > 5 * (text.count(" ba") + text.count(" mi"))


@pytest.mark.parametrize("ids", ["lasting", "renumbered", "none"])
def test_an_overlapping_export_adds_nothing_twice(plant, themes, tmp_path, ids):
    texts = plant(themes[::2])
    texts[10] = texts[55] = texts[70] = texts[71] = "Love it"

    def export(name, rows, likes):
        numbers = rows if ids == "lasting" else range(len(rows))
        table = [
            [number, texts[row], f"2024-{row // 20 + 1:02}-01", likes, "no"]
            for number, row in zip(numbers, rows, strict=True)
        ]
        header = ["" if ids == "none" else "id", "Remark", "date", "likes", "text"]
        return write(tmp_path / name, header, table)

    summarizer.fit(export("a.csv", range(60), 1), text_column="Remark").save(tmp_path / "a.gistmap")
    later = export("b.csv", range(40, 80), 2)
    grown = summarizer.load(tmp_path / "a.gistmap").update(later)
    assert list(grown.corpus.texts) == texts and "20 of 40 documents (20 already" in grown.edits[-1]
    assert grown.corpus.metadata["date"][-1] == "2024-04-01"
    again, names = grown.update(later), summarizer.read(later, text_column="Remark").ids
    assert again.edits[-1] == "Added 0 of 40 documents (40 already here)"
    twin = grown.corpus.ids[40]
    assert [
        (note.source, note.reason) for note in again.corpus.skipped if "here" in note.reason
    ] == [
        (
            f"{names[0]} to {names[n - 1]}",
            f"already here, so not added ({n} documents, the first as {twin})",
        )
        for n in (20, 40)
    ]
    assert again.undo().corpus.skipped == grown.corpus.skipped
    for name in ("a.csv", "b.csv"):
        with pytest.raises(OutputError, match="one of the inputs"):
            grown.export(tmp_path / name)


def test_a_short_answer_that_is_given_again_is_added(plant, themes):
    result = summarizer.fit([*plant(themes), "Nothing"], topics=4)
    assert len(result.update([*plant(USUAL, seed=9), "Nothing"]).corpus) == 202


def test_a_seeded_topic_takes_no_earlier_document(plant, themes, main_topics):
    texts = plant(themes, 20)
    with_seed = [f"{text} Zebra{' zebra' * (n < 5) * 9}." for n, text in enumerate(texts[:20])]
    result = summarizer.fit(with_seed + texts[20:], topics=4).seed_topic("zebra")
    assert main_topics(result).count(5) < 20
    for ending, expected in (("", 0), (" Zebra zebra.", 40)):
        grown = result.update([text + ending for text in plant(USUAL, 20, seed=9)])
        assert np.array_equal(grown.mixtures[:160], result.mixtures)
        assert main_topics(grown)[160:].count(5) == expected


def test_speakers_and_times_come_along(tmp_path):
    files = sorted(path for path in summarizer.DEMO_INTERVIEWS.iterdir() if path.suffix != ".csv")
    grown = summarizer.fit(files[:8], topics=6).update(files[6:])
    assert len(grown.corpus) == len(files)
    assert grown.corpus.cues(len(files) - 1) == summarizer.read(files).cues(len(files) - 1)


def test_what_cannot_be_updated(planted):
    with pytest.raises(EditError, match="another corpus"):
        planted.apply(["The babak."]).update(["The kobak."])
    with pytest.raises(EditError, match="needs text"):
        planted.update(planted.corpus.counts)
    with pytest.raises(InputError, match=r"part topic=1 is chosen by topic.*the whole project"):
        summarizer.fit(planted.part("topic=1"), topics=2).update(["The babak."])


def test_an_update_keeps_titles_and_can_be_undone(tickets):
    added = [f"My refund voucher number {n} is a gift voucher." for n in range(70)]
    grown = tickets.update(added)
    assert all(grown.topic(topic.id).title == topic.title for topic in tickets.topics)
    assert "a new fit would give better topics" in grown.edits[-1]
    assert grown.undo().to_dict() == tickets.to_dict()
    assert grown.undo().redo().to_dict() == grown.to_dict()


def test_a_small_subject_among_many_additions_gets_a_topic(plant, themes, main_topics):
    result = summarizer.fit(plant(themes * 8, 12), topics=4)
    grown = result.update(plant(USUAL * 12 + ["re"] * 12, 12, seed=9))
    found = main_topics(grown)
    assert len(grown.topics) == 5 and found[-12:].count(5) >= 9 and found.count(5) <= 14
