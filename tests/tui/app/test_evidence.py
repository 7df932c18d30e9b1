import csv
import re
import time
from pathlib import Path

import summarizer
from tui.widgets.lines import cited


async def test_from_a_theme_to_its_place_in_an_interview(opened):
    async with opened(topics=8) as user:
        await user.press("down", "enter")
        result = user.app.session.result
        topic = result.topics[0]
        assert "12 documents · by passages" in user.lines[0]
        assert re.search(rf" {topic.documents} +[\d.]+%", user.selected)
        await user.press("enter", "y")
        assert f"{topic.passages} passages · in {topic.documents} of 12 documents" in user.screen
        sentence = result.passages_of(topic.id).telling(0).sentence
        assert re.search(rf"[a-z] \d+:\d\d · {sentence.speaker} ", user.selected)
        assert user.app.clipboard == cited(result, sentence) and "In context" in user.screen
        await user.press("enter")
        assert f"{sentence.speaker} {sentence.text}" in user.selected
        assert result.corpus.ids[sentence.row] in user.lines[0] and "chapters" in user.screen
        assert f"Text {topic.title}" in user.screen and re.search(r"└\d+:\d\d", user.screen)
    assert not list(Path("../state").rglob("*.*"))


async def test_keeping_moving_and_exporting_evidence(opened, interviews):
    interviews.save("a.gistmap")
    topic = interviews.topics[0]
    passages = interviews.passages_of(topic.id)
    async with opened("a.gistmap") as user:
        await user.press("enter", "K")
        assert user.selected.startswith("★")
        await user.press("j", "r", "G", "enter")
        assert f"{topic.passages - 1} passages" in user.screen and "to no topic" in user.screen
        await user.press("u")
        assert f"{topic.passages} passages" in user.screen
        await user.press("U", "escape")
        assert "unsaved" in user.lines[0] and f"{topic.passages - 1} passages" in user.screen
        await user.press("K")
        assert "1 quote" in user.screen
        await user.press("e", "enter", "enter", "ctrl+s")
    with Path("a-passages.csv").open(encoding="utf-8-sig") as stream:
        assert [row["text"] for row in csv.DictReader(stream)] == [
            passages.telling(0).sentence.text
        ]
    assert [each.text for each in summarizer.load("a.gistmap").find("topic=none")] == [
        passages[1].text
    ]


async def test_switching_the_unit_asks_about_edits_and_keeps_the_quotes(opened):
    async with opened(summarizer.DEMO_INTERVIEWS, topics=4) as user:
        await user.press("enter", "K", "escape", "P")
        assert "Unsaved changes" in user.screen
        await user.press("down", "enter")
        assert "unsaved" in user.lines[0] and "by documents" in user.lines[0]
        assert len(user.app.session.result.quotes()) == 1


async def test_one_recording_opens_on_its_chapters_and_exports_as_minutes(opened):
    async with opened(summarizer.DEMO_INTERVIEWS / "01-baker.txt") as user:
        chapters = user.app.session.result.chapters(0)
        assert f"{len(chapters)} chapters" in user.screen and chapters[0].title in user.selected
        await user.press("j")
        assert chapters[1].sentences[0].text[:30] in user.selected
        await user.press("r", *"Ovens", "enter")
        assert "Ovens" in user.selected and chapters[1].title not in user.selected
        await user.press("enter", "K")
        [quote] = user.app.session.result.quotes()
        assert quote.seconds == chapters[1].seconds and user.selected.startswith("★")
        await user.press("s")
        assert "Summary · 10%" in user.screen
        await user.press("e", "enter", "enter", "escape")
        assert "Purity" in user.screen and "unsaved" in user.lines[0]
    assert "## 2. Ovens" in Path("01-baker-minutes.md").read_text("utf-8")


async def test_undoing_the_split_that_made_a_topic_empties_its_list(opened, tickets_file):
    async with opened(tickets_file, topics=2) as user:
        await user.press("x", "enter", "enter", "u")
        assert "Undid" in user.screen and "Summary" in user.screen
        await user.press("escape")
        assert "There is no topic 3" in user.screen
        await user.press("escape")
        assert "2 topics" in user.lines[0]


async def test_paragraphs_survive_and_a_topic_keeps_its_colour(opened, interviews):
    interviews.save("a.gistmap")
    async with opened("a.gistmap", size=(150, 40)) as user:

        def colour(mark, y):
            return user.app.screen.get_style_at(user.lines[y].index(mark), y).color

        in_table = colour("━", 5)
        assert user.lines[5].split()[0] == "2" and in_table != colour("━", 3)
        await user.press("j", "enter", "enter")
        assert colour("■", 2) == in_table
        text = [line[62:].strip(" ┃") for line in user.lines[7:-3]]
        assert any(not a and b for a, b in zip(text, text[1:], strict=False))  # noqa: RUF007


async def test_more_words_narrow_a_documents_filter(opened):
    Path("note.txt").write_text("A cup of tea. Such waste. It is a waste of time. Time flies.")
    async with opened("note.txt") as user:
        await user.press("enter", "enter")
        await user.type("/waste of")
        assert "1 of 4 sentences" in user.screen


async def test_one_key_leaves_out_the_interviewer(opened, interviews):
    interviews.save("a.gistmap")
    async with opened("a.gistmap") as user:
        await user.press("I")
        assert user.app.session.result.corpus.where == "speaker!=interviewer"
        assert "speaker!=interviewer" in user.lines[0] and "12 documents" in user.lines[0]


async def test_a_topics_list_is_read_before_it_is_opened(opened, interviews, monkeypatch):
    interviews.save("a.gistmap")
    async with opened("a.gistmap") as user:
        monkeypatch.setattr(summarizer.Passages, "telling", None)
        await user.press("enter")
        first = interviews.passages_of(interviews.topics[0].id)[0]
        assert interviews.corpus.ids[first.row] in user.selected


async def test_leaving_a_screen_at_once_does_not_lose_its_edit(opened, interviews, monkeypatch):
    interviews.save("a.gistmap")
    async with opened("a.gistmap") as user:
        await user.press("enter")
        monkeypatch.setattr(user.app.session, "protect", lambda *_: time.sleep(0.2))
        user.send("K", "escape")
        await user.rest()
        assert "Purity" in user.screen and len(user.app.session.result.quotes()) == 1
