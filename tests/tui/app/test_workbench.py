import csv
import re
from itertools import permutations
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

import summarizer


@pytest.fixture
def three(opened, tickets_file):
    return lambda **more: opened(tickets_file, topics=3, **more)


async def test_rename_hide_undo_and_redo(three):
    async with three() as user:
        await user.press("r")
        await user.answer("Billing")
        assert user.selected.startswith("1 Billing") and "unsaved" in user.lines[0]
        await user.press("H")
        assert "(hidden) Billing" in user.screen and "2 topics" in user.lines[0]
        user.send("u", "u", "u")
        await user.rest()
        assert "nothing to undo" in user.screen and "unsaved" not in user.lines[0]
        await user.press("U")
        assert "1 Billing" in user.screen


async def test_merge_split_ban_and_seed(three):
    async with three() as user:
        await user.press("m", "enter")
        assert "2 topics" in user.lines[0]
        await user.press("g", "x")
        assert "3 topics" in user.lines[0]
        await user.press("b")
        await user.answer("parcel, refund")
        assert not re.search("parcel|refund", "".join(user.lines[2:5]))
        await user.press("a")
        await user.answer("zeppelin")
        assert "zeppelin" in user.screen and "3 topics" in user.lines[0]
        await user.press("escape", "a")
        await user.answer("password login")
        assert "4 topics" in user.lines[0]


async def test_levels_rankings_and_training_afresh(three):
    async with three() as user:
        await user.press("<")
        assert len(user.app.session.result.topics) < 3 and "Gathers" in user.screen
        await user.press("u", "w")
        assert "Words most common" in user.screen
        await user.press("t", "enter", "enter")
        await user.answer("2")
        await user.press("t")
        assert "2 topics · 60 documents" in user.lines[0]


async def test_an_embedding_model_is_offered_and_loaded_only_on_a_yes(opened, monkeypatch):
    loaded = []

    def encoder(model, *others):
        loaded.append(model)
        return SimpleNamespace(embed=lambda texts, progress: np.eye(2)[np.arange(len(texts)) % 2])

    monkeypatch.setattr("summarizer.corpus.embeddings.Encoder", encoder)
    names = ["parcel", "refund", "invoice", "courier", "screen", "battery"]
    texts = [f"The {a} and the {b} of the {c}." for a, b, c in permutations(names, 3)]
    Path("short.txt").write_text("\n".join(texts))
    async with opened("short.txt", lines=True, topics=2) as user:
        assert "E offers one" in user.screen
        await user.press("E")
        assert "all-MiniLM-L6-v2" in user.screen and "90 MB" in user.screen
        await user.press("escape")
        assert not loaded
        await user.press("E", "enter")
        assert loaded == ["Xenova/all-MiniLM-L6-v2"] and "E offers" not in user.screen
        assert user.app.session.result.model.embeddings is not None


async def test_sorting_filtering_and_the_palette(three):
    async with three() as user:
        await user.click("Topic")
        titles = [line.split()[2 if line[0] == "▌" else 1] for line in user.lines[2:5]]
        assert titles == sorted(titles)
        await user.type("/courier")
        having = sum("courier" in topic.words for topic in user.app.session.result.topics)
        assert sum("%" in line for line in user.lines[2:5]) == having < 3
        await user.press("escape", "ctrl+p")
        await user.answer("one page")
        assert "on one page" in user.lines[0]
        sentence = user.selected.split(".")[0].removeprefix("• ")
        await user.press("enter")
        assert sentence in user.selected


async def test_search_filter_and_more_like_this(three):
    async with three() as user:
        await user.type("Swarehouse")
        assert "warehouse" in user.selected
        await user.press("enter", "enter")
        assert "warehouse" in user.selected and "Summary" in user.screen
        await user.press("M")
        assert "most alike first" in user.screen and re.search(r"T[23]\d", user.selected)
        await user.press("escape", "escape", "escape", "f")
        await user.click("Sales Region")
        await user.click("West")
        assert "20 of 60 documents" in user.screen
        await user.type("/")
        await user.answer("colour=red")
        assert "There is no column" in user.screen


async def test_export_asks_before_replacing_a_file(three):
    Path("tickets-topics.csv").write_text("mine")
    async with three() as user:
        await user.press("e", "down", "down", "enter", "enter")
        assert "That file exists" in user.screen
        await user.press("enter")
        assert Path("tickets-topics.csv").read_text() == "mine"
        await user.press("e", "down", "down", "enter")
        await user.answer("out")
        assert "Wrote out.csv" in user.screen
    with Path("out.csv").open(encoding="utf-8-sig") as stream:
        assert len(list(csv.DictReader(stream))) == 60


async def test_a_column_can_be_added_to_a_report(three):
    async with three() as user:
        await user.press("e", "G", "enter")
        assert "○ Amount" in user.screen
        await user.press("enter", "escape", "enter", "enter")
    assert "documents by Amount" in Path("tickets-topics.html").read_text("utf-8")


async def test_saving_over_a_project_says_what_would_be_lost(three, tickets):
    tickets.rename(tickets.topics[0].id, "Theirs").save("tickets.gistmap")
    async with three() as user:
        await user.press("ctrl+s", "enter")
        assert "is a project with 1 edit" in user.screen
        await user.press("enter")
        assert summarizer.load("tickets.gistmap").topics[0].name == "Theirs"
        await user.press("e", "G", "up", "enter")
        await user.answer("tickets.gistmap")
        await user.press("down", "enter")
    assert not summarizer.load("tickets.gistmap").edits


async def test_a_resumed_new_fit_is_not_saved_over_the_projects_edits(opened, tickets):
    tickets.rename(tickets.topics[0].id, "Mine").save("a.gistmap")
    async with opened("a.gistmap") as user:
        await user.press("t", "enter", "t")
        assert "Purity" in user.screen and "Mine" not in user.screen
    user.app.session._recovery.close()
    async with opened("a.gistmap") as user:
        await user.press("enter", "ctrl+s", "enter")
        assert "is a project with 1 edit" in user.screen
    assert summarizer.load("a.gistmap").topics[0].name == "Mine"


async def test_quitting_offers_to_save_and_the_project_opens(three, opened):
    async with three() as user:
        await user.press("r")
        await user.answer("Billing")
        await user.press("q", "escape")
        assert not user.app.finished
        await user.press("q", "enter", "enter")
        assert user.app.finished
    async with opened("tickets.gistmap") as user:
        assert "Billing" in user.selected and "unsaved" not in user.lines[0]
        await user.press("H", "ctrl+s")
        assert "Saved tickets.gistmap" in user.screen and "unsaved" not in user.lines[0]
    assert len(summarizer.load("tickets.gistmap").topics) == 2


async def test_a_project_saved_elsewhere_meanwhile_is_not_replaced(opened, tickets):
    tickets.save("a.gistmap")
    async with opened("a.gistmap") as user:
        await user.press("H", "ctrl+s", "H")
        tickets.rename(tickets.topics[0].id, "Theirs").save("a.gistmap", overwrite=True)
        await user.press("ctrl+s")
        assert "Saved elsewhere meanwhile" in user.screen
        await user.press("enter")
    assert summarizer.load("a.gistmap").topics[0].name == "Theirs"
    assert len(summarizer.load("a-2.gistmap").edits) == 2


async def test_a_project_that_cannot_be_saved_in_place_can_be_saved_elsewhere(opened, tickets):
    Path("gone").mkdir()
    tickets.save("gone/a.gistmap")
    async with opened("gone/a.gistmap") as user:
        Path("gone").rename("moved")
        await user.press("H", "ctrl+s")
        assert "there is no folder" in user.screen
        await user.press("escape", "ctrl+s", "enter")
    assert len(summarizer.load("a.gistmap").edits) == 1


async def test_work_that_was_cut_off_is_offered_until_the_user_quits(three):
    async with three() as user:
        await user.press("r")
        await user.answer("Billing")
    user.app.session._recovery.close()  # as the death of its process would
    async with three() as user:
        assert "Resume your work?" in user.screen and "1 edit" in user.screen
        await user.press("enter")
        assert "Billing" in user.selected and "unsaved" in user.lines[0]
        await user.press("o", "down", "enter")
        assert "Mandarin demo" in user.screen
    async with three() as user:
        assert "Purity" in user.screen and "Billing" not in user.screen


async def test_the_demo_is_never_resumed(opened):
    for _ in range(2):
        async with opened(summarizer.DEMO_MANDARIN, topics=2) as user:
            assert "Purity" in user.screen
            await user.press("H")
        user.app.session._recovery.close()


async def test_a_recovery_folder_that_cannot_be_written_is_only_a_warning(three, monkeypatch):
    Path("taken").write_text("")
    monkeypatch.setenv("XDG_STATE_HOME", str(Path("taken").absolute()))
    async with three() as user:
        assert "Purity" in user.screen and "No recovery copy" in user.screen
