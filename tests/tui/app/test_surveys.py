import csv
from pathlib import Path

import pytest

ASKED = [f"What, if anything, stops you from ordering from our shop more often? #{n}" for n in "12"]


@pytest.fixture
def survey(tickets):
    """The tickets as answers, on days and in waves that explain nothing."""
    texts, groups = tickets.corpus.texts, tickets.corpus.metadata["Sales Region"]
    with Path("survey.csv").open("w", newline="") as stream:
        writer = csv.writer(stream)
        writer.writerow(["Date", "Wave", "Agent", *ASKED])
        for n in range(60):
            row = [f"2024-03-0{1 + n % 4} 10:30", "ab"[n % 2], groups[n], texts[n], texts[59 - n]]
            writer.writerow(row)
    return lambda opened: opened("survey.csv", topics=3, text_column=(ASKED[0],))


async def test_the_question_is_shown_and_its_parts_can_be_pooled(opened, survey):
    async with survey(opened) as user:
        assert user.lines[1].strip() == ASKED[0] and "Trend" not in user.screen
        assert "2024-03-0" in user.screen and "10:30" not in user.screen
        await user.press("enter")
        assert "2024-03-0" in user.screen and "10:30" not in user.screen
        await user.press("escape", "C")
        assert "#2" in user.screen
        await user.click("Several together")
        await user.press("enter", "down", "enter", "escape")
        assert user.app.session.result.corpus.text_columns == ASKED


async def test_compare_opens_on_a_difference_which_a_report_shows_on_request(opened, survey):
    async with survey(opened) as user:
        await user.press("e", "enter", "enter")
        assert "Left out: 2 columns" in user.screen
        assert "by Agent" not in Path("survey-topics.html").read_text("utf-8")
        await user.press("c")
        assert "by “Agent”" in user.screen
        await user.press("e", "enter")
        await user.answer("agents")
        await user.press("e", "down", "enter", "enter")
    assert "South" in Path("survey-compare.csv").read_text("utf-8")
    assert "by Agent" in Path("agents.html").read_text("utf-8")


async def test_a_long_finding_and_the_blank_answers_fit_a_small_screen(opened, tickets):
    region = "In which of our sales regions did you place your last order?"
    answers = list(zip(tickets.corpus.metadata["Sales Region"], tickets.corpus.texts, strict=True))
    with Path("gaps.csv").open("w", newline="") as stream:
        rows = [(f"{name} and the islands beyond it", text) for name, text in answers]
        csv.writer(stream).writerows([(region, ASKED[0]), *rows, *[(rows[0][0], "")] * 100])
    async with opened("gaps.csv", topics=3, text_column=(ASKED[0],)) as user:
        assert "in 20 of 60 documents with a topic" in user.screen
        await user.press("c")
        found = user.app.session.result.compare(region, count="documents")
        finding = next(iter(found.sentences.values()))
        assert len(finding) > 2 * 76 and finding in " ".join(user.screen.split())
        assert "No group or topic: 100 left out." in user.screen
        await user.press("e", "G")
        assert "▌ Columns…" in user.screen


async def test_a_list_shows_each_documents_rating(opened, tickets):
    with Path("reviews.csv").open("w", newline="") as stream:
        rows = [
            (text, "Black" if n % 2 else "[/b]", 1 + n // 30)
            for n, text in enumerate(tickets.corpus.texts)
        ]
        csv.writer(stream).writerows([("text", "colour", "rating"), *rows])
    async with opened("reviews.csv", topics=3) as user:
        await user.press("d")
        assert "[/b] · rating 1" in user.selected
        await user.press("/")
        await user.answer("rating=2")
        assert "rating 2 · Black" in user.screen and "rating 1" not in user.screen
