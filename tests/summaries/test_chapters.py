import itertools
import json
import random
from itertools import pairwise

import numpy as np
import pytest

import summarizer
from summarizer.corpus.tokens import tokenize
from summarizer.summaries import segmentation
from summarizer.topics.key_phrases import KeyPhrases

INTERVIEWS = summarizer.DEMO.parent / "interviews"
SUBJECTS = {
    "solar panel": "roof inverter battery sunlight meter wiring",
    "wedding cake": "icing sponge bride oven butter tier",
    "chess club": "bishop pawn tournament clock rook gambit",
    "river ferry": "deck harbour cable passenger tide captain",
}
CHINESE = ["电池 屋顶 阳光 电表 线路", "蛋糕 奶油 烤箱 婚礼 面粉", "渡轮 码头 乘客 船长 潮汐"]


def remarks(subject, count=36):
    draw = random.Random(subject)
    pairs = (draw.sample(SUBJECTS[subject].split(), 2) for _ in range(count))
    return [f"the {subject} has a {one} with the {other}" for one, other in pairs]


@pytest.fixture(scope="module")
def meeting(tmp_path_factory):
    """Four subjects of six minutes each. A different guest talks to Ann about each."""
    cues = ["WEBVTT"]
    for part, (subject, guest) in enumerate(zip(SUBJECTS, ["Bo", "Cy_*", "Di", "Ed"], strict=True)):
        for line, said in enumerate(remarks(subject)):
            start = "00:{:02}:{}".format(*divmod(36 * part + line, 6))
            speaker = guest if line % 4 else "Ann"
            cues.append(f"{start}0.000 --> {start}9.000\n<v {speaker}>{said.capitalize()}.")
    path = tmp_path_factory.mktemp("meeting") / "meeting.vtt"
    path.write_text("\n\n".join(cues))
    return summarizer.fit(path)


@pytest.fixture(scope="module")
def interviews():
    return summarizer.fit(INTERVIEWS, topics=8)


def test_a_recording_alone_is_cut_where_its_subject_changes(meeting):
    chapters = meeting.chapters(0)
    assert [each.seconds for each in chapters] == [0, 360, 720, 1080]
    assert [each.title.split(",")[0].lower() for each in chapters] == list(SUBJECTS)
    assert chapters[2].speakers == ("Di", "Ann")


def test_speech_without_punctuation_or_speakers():
    parts = [" ".join(remarks(subject)) for subject in SUBJECTS]
    chapters = summarizer.fit([" ".join(parts)]).chapters(0)
    true_starts = np.cumsum([0, *map(len, parts[:-1])])
    assert [each.start for each in chapters] == pytest.approx(true_starts, abs=180)


def test_mandarin():
    draw = random.Random(0)
    parts = [
        "".join("我们的{}和{}都很好。".format(*draw.sample(words.split(), 2)) for _ in range(45))
        for words in CHINESE
    ]
    chapters = summarizer.fit(["".join(parts)]).chapters(0)
    assert len(chapters) == 3
    for chapter, words in zip(chapters, CHINESE, strict=True):
        assert set(chapter.title.split("、")) <= set(words.split())


def test_chapters_cover_the_text_and_hold_their_own_sentences(interviews):
    for row, text in enumerate(interviews.corpus.texts):
        chapters = interviews.chapters(row)
        assert (chapters[0].start, chapters[-1].end) == (0, len(text))
        assert all(one.end == other.start for one, other in pairwise(chapters))
        assert len({each.title for each in chapters}) == len(chapters)
        for chapter in chapters:
            assert chapter.topic in interviews.sentence_topics(row)
            assert not any(name in chapter.title.split() for name in chapter.speakers)
            assert 1 <= len(chapter.sentences) <= 4
            for each in chapter.sentences:
                assert chapter.start <= each.start < each.end <= chapter.end
                assert text[each.start : each.end] == each.text


def test_most_cuts_in_the_interviews_are_where_their_writer_changed_theme(interviews):
    key = json.loads((INTERVIEWS.parent / "interview_themes.json").read_text())
    hits = []
    for text, parts, row in zip(interviews.corpus.texts, key.values(), range(12), strict=True):
        lines = [text.count("\n", 0, each.start) for each in interviews.chapters(row)[1:]]
        hits += [line in [part["line"] for part in parts] for line in lines]
    assert len(hits) >= 36
    assert np.mean(hits) > 0.6  # cuts at any question would hit a third


def test_edges_do_not_depend_on_the_other_documents(interviews):
    alone = summarizer.fit(INTERVIEWS / "01-baker.txt").chapters(0)
    assert [each.start for each in alone] == [each.start for each in interviews.chapters(0)]


def test_a_short_document_has_none(tickets):
    assert tickets.chapters(0) == []
    assert tickets.summary(0)[0].text in tickets.minutes(0)


@pytest.mark.parametrize("text", ["yes no " * 600, "Pump.\n" * 900, "A: the\nB: of it\n" * 500])
def test_a_long_text_with_nothing_to_go_by(text):
    chapters = summarizer.fit([text, "The pump leaks."]).chapters(0)
    assert all(each.title for each in chapters)
    assert "".join(text[each.start : each.end] for each in chapters) in ("", text)


def test_cut_probabilities_equal_brute_force():
    scores = np.random.default_rng(0).normal(size=(6, segmentation._REACH))
    expected = np.zeros(7)
    for cuts in itertools.product([False, True], repeat=5):
        edges = np.flatnonzero([True, *cuts, True])
        expected[edges] += np.exp(scores[edges[:-1], np.diff(edges) - 1].sum())
    assert segmentation._forward_backward(scores) == pytest.approx(expected / expected[0])


def test_key_phrases_are_whole_noun_phrases_as_written():
    sentences = [
        "We tuned the non-linear controller quickly.",
        "So a non-linear controller is in the Bank of England.",
        "It hums loudly, and the other things failed.",
        "Did the flood reach you?",
    ]
    phrases = KeyPhrases(sentences, tokenize(sentences), "en")
    found = {phrases.written(each) for each in np.flatnonzero(phrases.noun_shares)}
    assert found == {"controller", "non-linear controller", "Bank", "England", "Bank of England"}


def test_a_single_recording_exports_as_minutes(meeting, tmp_path):
    meeting.export(tmp_path / "minutes.md")
    page = (tmp_path / "minutes.md").read_text()
    assert page == meeting.minutes(0)
    assert "## 2. Wedding cake" in page
    assert "6:00 · With Cy\\_\\*, Ann\n" in page
    assert all(each.text in page for each in meeting.chapters(0)[3].sentences)


def test_a_summary_visits_every_chapter(interviews):
    for row in range(12):
        chapters = interviews.chapters(row)
        picks = interviews.summary(row, sentences=len(chapters) + 2)
        assert all(any(each.start <= pick.start < each.end for pick in picks) for each in chapters)


def test_minutes_say_who_met_and_follow_the_length_and_the_kept_quotes(meeting):
    page = meeting.minutes(0)
    assert "0:00 to 23:50\n\nWith Ann, Bo, Cy\\_\\*, Di, Ed\n" in page
    assert meeting.using(ratio=0.3).minutes(0).count("\n- ") > page.count("\n- ")
    sentence = next(each for each in meeting.sentences(0)[80:] if each.text not in page)
    kept = meeting.keep(sentence).minutes(0)
    assert kept.index("## 3.") < kept.index(sentence.text) < kept.index("## 4.")
    assert kept.count("\n- ") == page.count("\n- ")
    assert meeting.keep(meeting.chapters(0)[0].sentences[0]).minutes(0) == page


def test_kept_quotes_take_the_place_of_a_chapters_picks(meeting):
    chapter, edited = meeting.chapters(0)[1], meeting
    picked = {each.start for each in chapter.sentences}
    own = [each for each in meeting.sentences(0) if chapter.start <= each.start < chapter.end]
    wanted = [each for each in own if each.start not in picked][: 2 * len(picked) + 2 : 2]
    for sentence in wanted:
        edited = edited.keep(sentence)
    assert [each.start for each in edited.chapters(0)[1].sentences] == [s.start for s in wanted]
    assert edited.chapters(0)[2] == meeting.chapters(0)[2]


def test_a_chapters_new_title_is_exported_saved_and_carried_over(meeting, tmp_path):
    def titles(result):
        return [each.title for each in result.chapters(0)]

    chapter, expected = meeting.chapters(0)[1], titles(meeting)
    expected[1] = "The *cake*"
    named = meeting.rename_chapter(chapter, "First").rename_chapter(chapter, " The\n*cake* ")
    named.save(tmp_path / "named.gistmap")
    assert titles(summarizer.load(tmp_path / "named.gistmap")) == expected
    assert titles(summarizer.fit(named.corpus, seed=1).carry_over(named)) == expected
    assert "## 2. The \\*cake\\*\n" in named.minutes(0)
    assert titles(named.undo())[1] == "First"
    assert titles(named.rename_chapter(chapter, "")) == titles(meeting)


def test_minutes_prefer_what_will_be_done_to_what_was():
    things = "a solar panel roof and an inverter battery and a sunlight meter and new wiring"
    pair = [f"We did have {things} in the end.", f"We will have {things} in 2 weeks."]
    parts = [[f"{said.capitalize()}." for said in remarks(subject)] for subject in SUBJECTS]
    parts[0][4:4] = pair
    page = summarizer.fit(["\n\n".join(map(" ".join, parts))]).minutes(0)
    assert pair[1] in page and pair[0] not in page


@pytest.mark.parametrize(("said", "title"), [("Ph.D.", "Ph.D."), ("th", "Wedding")])
def test_a_title_is_never_part_of_a_word(said, title):
    parts = [[f"{each.capitalize()}." for each in remarks(subject)] for subject in SUBJECTS]
    parts[1] = [f"With the {said} it went so. {each}" for each in parts[1]]
    chapters = summarizer.fit(["\n\n".join(map(" ".join, parts))]).chapters(0)
    words = " ".join(each.title for each in chapters).replace(",", "").lower().split()
    assert title.lower() in words and not {"ph", "th"} & set(words)
