import re
from collections import Counter

import numpy as np
import pytest

import summarizer
from summarizer.errors import EditError, GistmapError, InputError

ASKED = "Interviewer: Would you kindly elaborate on zebras and the parcel, as zebras matter in"


@pytest.fixture(scope="module")
def talks(plant, tmp_path_factory):
    """Twelve interviews that go through three themes. Only the interviewer says "zebras"."""
    folder = tmp_path_factory.mktemp("talks")
    for number in range(12):
        answers = plant(np.repeat(["ba", "ko", "mi"], 4).tolist(), 80, number)
        name = "Ann" if number % 2 else "Bob"
        lines = [f"{ASKED} {number}x{n}?\n{name}: {answer}" for n, answer in enumerate(answers)]
        (folder / f"{number:02}.txt").write_text(
            "\n".join(lines) + f"\n{name}: Lost parcel {answers[0][4:9]} {answers[5][4:9]}."
        )
    return folder


@pytest.fixture(scope="module")
def heard(talks):
    return summarizer.fit(talks, topics=3, unit="passages")


def test_where_is_a_fit_of_just_those_documents(tickets_file, tickets, tmp_path):
    part = summarizer.fit(tickets_file, where="sales region!=West amount<90", topics=2)
    assert part.corpus.ids == tickets.corpus.ids[:36] and "password" not in part.corpus.words
    assert list(part.corpus.texts) == tickets.corpus.texts[:36]
    assert part.corpus.word_counts(35) == tickets.corpus.word_counts(35)
    assert part.compare("sales region").sizes == [20, 16]
    part.save(tmp_path / "part.gistmap")
    again = summarizer.fit(tmp_path / "part.gistmap", where=part.settings.where)
    said = "where sales region!=West amount<90 (36 of 60 documents)"
    assert summarizer.understood(again.corpus).startswith(said)
    assert "36 of 60 documents" in again.overview() and again.to_dict()["where"] in said
    assert len(tickets.apply(tickets_file, where="amount<10").corpus) == 4


def test_a_part_of_a_project_may_be_a_topic(tickets, tmp_path):
    tickets.save(tmp_path / "all.gistmap")
    query = f"topic={tickets.main_topic(25)}"
    part = summarizer.fit(tmp_path / "all.gistmap", where=query, topics=2)
    assert part.corpus.ids == tickets.corpus.ids[20:40] and len(part.topics) == 2
    assert summarizer.fit(part.corpus, part.settings).corpus is part.corpus
    smaller = summarizer.fit(part.part("date=2024-05"), topics=1)
    assert (smaller.settings.where, smaller.corpus.out_of) == (f"{query} date=2024-05", 60)


def test_a_frame_keeps_just_those_rows(tickets_file):
    frame = pytest.importorskip("pandas").read_csv(tickets_file)
    part = summarizer.fit(frame, where="sales region=South", topics=1)
    assert part.to_frame("documents").index.tolist() == list(range(20, 40))


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("colour=red", "no column 'colour'"),
        ("amount>900", "No document matches"),
        ("amount<5 or amount>90", "All conditions must hold"),
        ("topic=1", "no topics yet"),
        ("speaker!=Q", "No speakers"),
    ],
)
def test_a_query_that_cannot_choose_a_part(tickets_file, query, cause):
    with pytest.raises(InputError, match=cause):
        summarizer.fit(tickets_file, where=query)


def test_conditions_as_people_type_them(tickets, altered):
    assert tickets.where("sales region!='North' and amount<100").tolist() == list(range(20, 40))
    names = altered(tickets, corpus={"metadata": {"by": ["Ann Lee", "Bob Ray", "Cy"] * 20}})
    assert names.where("by!=Cy, Bob Ray").tolist() == list(range(0, 60, 3))


def test_interviewers_are_known_by_their_questions():
    answer = "We built the barn in a week. Was it hard? It was, as the roof came late. " * 3
    talks = [
        f"Eve: Why a barn?\nBob: {answer}\nQ2: Go on.\nBob: {answer}\n" * 3,
        f"Bob: Why a barn?\nEve: {answer}\n" * 3,
        "Ann: Is the barn up? I hope so.\nTom: Is it? I think so.\n" * 3,
    ]
    result = summarizer.fit(talks, topics=2)
    for query, heard in [("!=", ["Bob", "Eve", "Ann Tom"]), ("=", ["Eve Q2", "Bob", ""])]:
        found = result.find(f"speaker{query}Interviewer")
        names = [
            {name for each in found if each.row == n for name in each.speakers} for n in range(3)
        ]
        assert names == [set(each.split()) for each in heard]


def test_a_search_by_speaker(heard):
    assert heard.values("speaker") == {"Interviewer": 12, "Ann": 6, "Bob": 6}
    assert heard.where("speaker=ann parcel").tolist() == list(range(1, 12, 2))
    assert not len(heard.where("speaker=Ann zebras"))
    assert Counter(each.speakers for each in heard.find("parcel speaker!=Interviewer")) == {
        ("Ann",): 6, ("Bob",): 6,
    }  # fmt: skip
    with pytest.raises(InputError, match="The speakers are Interviewer, Bob, Ann"):
        heard.find("speaker!=Q")
    found = heard.compare("speaker", count="documents", search="zebras")
    assert (found.groups, found.sizes) == (["Interviewer", "Bob", "Ann"], [12, 6, 6])
    assert (found.shares[0], found.marks[0][0]) == ([1, 0, 0], 1)
    assert np.sum(list(heard.compare("speaker").shares.values()), 0) == pytest.approx(1)


@pytest.mark.parametrize("unit", ["documents", "passages"])
def test_the_interviewer_is_left_out(talks, heard, unit, tmp_path):
    summarizer.fit(talks, where="speaker!=interviewer", topics=3, unit=unit).save(
        tmp_path / "a.gistmap"
    )
    result = summarizer.load(tmp_path / "a.gistmap")
    assert list(result.corpus.texts) == list(heard.corpus.texts)
    assert "zebras" not in result.corpus.words and result.corpus.word_counts(0)["parcel"] == 1
    assert not len(result.find("zebras")) and len(result.search("parcel")) == 12
    assert not len(result.where('"the parcel"')) and len(heard.where('"the parcel"')) == 12
    passages = result.passages_of(result.topics[0].id)
    quoted = [
        *result.summary(0, ratio=1),
        *result.summary(0, ratio=1, method="paper"),
        *(sentence for chapter in result.chapters(0) for sentence in chapter.sentences),
        *(sentence for topic in result.topics for sentence in result.topic_summary(topic.id)),
        *(passages.telling(at).sentence for at in range(len(passages))),
    ]
    assert {sentence.speaker for sentence in quoted} <= {"Ann", "Bob"}
    assert "Interviewer" in {sentence.speaker for sentence in result.sentences(0)}
    assert result.compare("speaker").groups == ["Bob", "Ann"]
    titles = [chapter.title for row in range(12) for chapter in result.chapters(row)]
    assert titles and not re.search("zebra|elaborate|kindly|matter", " ".join(titles), re.I)


def test_an_update_keeps_to_the_part(talks):
    files = sorted(talks.iterdir())
    result = summarizer.fit(files[:8], where="speaker=Ann", topics=3).update(files[8:])
    assert len(result.corpus) == 6 and "(6 of 12 documents)" in summarizer.understood(result.corpus)
    assert [hit.sentence.speaker for hit in result.search("parcel")] == ["Ann"] * 6
    with pytest.raises(GistmapError, match="own query"):
        result.update(files, where="speaker=Bob")


def test_the_topics_within_a_theme(heard):
    theme = next(topic for topic in heard.topics if topic.words[0].startswith("ko"))
    result = summarizer.fit(heard.part(f"topic={theme.id}"), topics=2, unit="passages")
    assert not [word for word in result.model.words if re.match("ba|mi", word)]
    spans = {(each.row, each.start, each.end) for each in heard.passages_of(theme.id)}
    for each in (each for each in result.passages() if each.topic):
        assert any(r == each.row and a <= each.start < each.end <= b for r, a, b in spans)
    assert sum(len(each.text.split()) for each in result.summary(0, ratio=0.1)) < 70
    assert all(len(chapter.sentences) <= 4 for chapter in result.chapters(0)) and result.minutes(0)


def test_renaming_a_speaker_is_an_edit(heard, interviews, tmp_path):
    renamed = heard.rename_speaker("bob", "Ann").rename_speaker("Interviewer", "Eve", row=2)
    renamed.save(tmp_path / "a.gistmap")
    for result in renamed, summarizer.load(tmp_path / "a.gistmap"):
        assert result.values("speaker") == {"Ann": 12, "Interviewer": 11, "Eve": 1}
        assert [each.speaker for each in result.sentences(2)[:2]] == ["Eve", "Ann"]
        assert result.corpus.texts[2] == heard.corpus.texts[2]
    assert renamed.undo().undo().values("speaker") == heard.values("speaker")
    with pytest.raises(EditError, match="No speaker matches 'Zed'"):
        heard.rename_speaker("Zed", "Ann")
    timed = interviews.rename_speaker(interviews.sentences(0)[0].speaker, "Eve").sentences(0)
    assert timed[0].speaker == "Eve"
    assert [each.seconds for each in timed] == [each.seconds for each in interviews.sentences(0)]


def test_a_long_excluded_turn_stays_on_no_topic_at_other_levels_and_in_updates(plant):
    def interview(seed):
        texts = plant(["tu", "ba", "tu", "ko", "tu", "mi"], 120, seed)
        return "\n".join(f"{'QA'[turn % 2]}: {text}" for turn, text in enumerate(texts))

    result = summarizer.fit(
        list(map(interview, range(8))), topics=2, unit="passages", where="speaker!=Q"
    )
    for each in (result, result.finer(), result.update(list(map(interview, range(8, 12))))):
        assert len(each.corpus.excluded) == 3 * len(each.corpus)
        assert (each.topic_map.fit.columns_at(each.corpus.excluded) == -1).all()


def test_a_report_does_not_give_away_a_renamed_speaker_by_its_query(talks):
    result = summarizer.fit(talks, topics=3, where="speaker=Ann,Bob")
    assert "where speaker=Ann,Bob" in result.overview()
    renamed = result.rename_speaker("Bob", "P2").overview()
    assert "chosen by a query on speaker" in renamed and "Bob" not in renamed
