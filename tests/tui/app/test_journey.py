import random
import re
import subprocess
import sys
from itertools import product
from pathlib import Path

from textual import events

import summarizer
from tui.widgets.bars import key_name


async def test_from_the_start_screen_to_a_sentence_and_back(opened):
    async with opened() as user:
        assert "Mandarin demo" in user.screen
        await user.press("enter")
        assert "125 documents" in user.lines[0]
        assert re.search(r"# +Topic +Docs +Share +Label +Purity +Score", user.screen)
        assert re.search(r"^1 .*%.*[●◐○]", user.selected)
        assert "? help  q quit" in user.lines[-1]
        table = user.screen

        await user.press("enter")
        call = re.search(r"call-\d+", user.selected)[0]
        await user.press("enter")
        assert call in user.lines[0]
        assert "Summary · 10% · entropy" in user.screen
        row = user.app.session.result.corpus.ids.index(call)
        first = user.app.session.result.summary(row)[0]
        await user.press("n")
        assert user.selected.startswith("◆") and first.text[:30] in user.selected
        await user.press("w")
        assert "Why it was picked" in user.screen
        await user.press("escape", "+", "m", "tab")
        assert "Summary · 20% · significance" in user.screen
        await user.press("y")
        date = user.app.session.result.corpus.metadata["date"][row]
        longer = user.app.session.result.summary(row, ratio=0.2, measure="significance")
        assert user.app.clipboard.splitlines() == [
            f"“{each.text}” ({call}, {date}, {each.speaker})" for each in longer
        ]
        await user.press("b")
        assert "significance · on " in user.screen

        await user.press("escape", "escape")
        assert user.screen == table
        await user.press("q")
        assert user.app.finished


async def test_evaluation_of_the_demo(opened):
    async with opened(summarizer.DEMO_MANDARIN, size=(200, 50)) as user:
        await user.press("v")
        assert "The corpus suggests" in user.screen and "Likelihood" not in user.screen
        await user.press("t")
        assert "Likelihood" in user.screen
        await user.press("]")
        assert "NPMI" in user.screen and re.search(r"\d+/10", user.screen)
        await user.click("Labels")
        assert f"{user.app.session.result.evaluate_labels().nmi:.3f}" in user.screen
        await user.press("]")
        assert "At 10%" in user.screen and "lead (baseline)" in user.screen


async def test_a_panel_without_its_input_says_how_to_supply_it(opened, tickets_file):
    async with opened(tickets_file, topics=3) as user:
        user.send("v", "[")
        await user.press("t")
        assert "--reference-column" in user.screen
        await user.press("[")
        assert "--label-column" in user.screen


async def test_a_burst_of_keys_acts_as_if_typed_slowly(opened, tickets_file):
    async with opened(tickets_file, topics=3) as user:
        user.send(*"/parcel", "enter", "r", *"Shipping", "enter", "enter", "enter")
        await user.rest()
        assert "Summary" in user.screen and "South" not in user.lines[0]
        assert re.search(r"T[23]\d", user.lines[0])
        assert user.app.session.result.edits


async def test_training_can_be_watched_and_stopped(opened, tickets_file, slow_training):
    async with opened(tickets_file, topics=3, wait=False) as user:
        await user.until("parcel")
        assert "3 topics" in user.screen and "Likelihood" in user.screen
        await user.press("escape")
        assert "Purity" in user.screen and "stopped early" in user.screen
        await user.press("t", "enter")
        assert "stopped early" not in user.screen


async def test_files_and_settings_are_chosen_on_the_start_screen(opened, tickets_file):
    async with opened() as user:
        await user.press("tab", "enter")
        await user.answer("none")
        assert "topics must be a whole number" in user.screen
        await user.answer("2")
        await user.press("tab", "/")
        await user.answer("nowhere.csv")
        assert "no such file or folder" in user.screen
        await user.answer(str(tickets_file.parent))
        await user.click("tickets.csv")
        await user.press("enter")
        assert "2 topics · 60 documents" in user.lines[0]


async def test_an_unclear_text_column_is_asked_for(opened, tmp_path):
    question, reply = "how do I reset the router at home", "unplug the cable and wait for a minute"
    rows = [f"{question} {n},{reply} {n}\n" for n in range(8)]
    (tmp_path / "faq.csv").write_text("asked,answered\n" + "".join(rows))
    async with opened(tmp_path / "faq.csv") as user:
        assert "Which column holds the text?" in user.screen
        assert "unplug the cable" in user.screen
        await user.click("answered")
        assert "CSV · text: answered · English" in user.screen
        await user.press("d", "enter")
        assert reply in user.screen and question not in user.screen
        await user.press("escape", "escape", "C")
        await user.click("asked")
        assert "CSV · text: asked · English" in user.screen
        await user.press("d", "enter")
        assert question in user.screen and reply not in user.screen


async def test_a_missing_file_is_a_message_over_the_start_screen(opened):
    async with opened("nowhere.csv") as user:
        assert "Cannot read this" in user.screen and "nowhere.csv" in user.screen
        await user.press("enter")
        assert "Mandarin demo" in user.screen


async def test_a_fault_in_the_library_is_a_message(opened, tickets_file, monkeypatch):
    monkeypatch.setattr(summarizer.Result, "similar", lambda *_: 1 / 0)
    async with opened(tickets_file, topics=3) as user:
        await user.press("enter", "M")
        assert "ZeroDivisionError" in user.screen
        await user.press("escape", "enter")
        assert "Summary" in user.screen
        user.app.faults.clear()


def test_the_first_paint_needs_no_numeric_library():
    code = "import sys, tui.app; print(*{'numpy', 'scipy', 'numba', 'nltk'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == ""


async def test_shuffled_words_get_a_notice(opened, tmp_path):
    draw, words = random.Random(0), ["".join(each) for each in product("bdgklmn", "aeiou", "rstvz")]
    lines = [" ".join(draw.choices(words, k=40)) for _ in range(150)]
    (tmp_path / "noise.csv").write_text("\n".join(["text", *lines]))
    async with opened(tmp_path / "noise.csv", topics=3) as user:
        assert "No real structure found" in user.lines[1]


async def test_every_action_is_in_the_help_and_the_manual_has_its_key(opened, tickets_file):
    manual = (Path(__file__).parents[3] / "docs" / "app.md").read_text("utf-8")
    async with opened(tickets_file, topics=3, size=(100, 80)) as user:
        bindings = [each for each in user.app.screen.BINDINGS if not each.system]
        await user.press("?")
        for binding in bindings:
            assert binding.tooltip in user.screen
            assert f"`{key_name(binding.key.split(',')[0])}`" in manual or binding.key == "enter"


async def test_keys_work_if_training_ended_behind_another_window(opened, tickets_file):
    async with opened(tickets_file, topics=3, wait=False) as user:
        user.app.post_message(events.AppBlur())
        await user.rest()
        user.app.post_message(events.AppFocus())
        await user.press("j")
        assert user.selected.startswith("2 ")


async def test_a_double_click_opens_one_screen(opened, tickets_file):
    async with opened(tickets_file, topics=3) as user:
        for _ in range(2):
            user.app.screen.main_list.action_choose()
        await user.rest()
        assert "20 documents" in user.screen
        await user.press("escape")
        assert "Purity" in user.screen
