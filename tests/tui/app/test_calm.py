from dataclasses import replace

import pytest

import summarizer
from tui import jobs


async def test_nothing_slow_starts_unasked(opened, tickets_file, monkeypatch):
    monkeypatch.setattr(jobs, "_SMALL", 0)
    async with opened(tickets_file, topics=3) as user:
        result = user.app.screen.result
        await user.press("v")
        assert user.screen.count("Press t to") == 2 and "t measure" in user.lines[-1]
        await user.press("]")
        assert user.screen.count("Press t to") == 2 and not result.stability
        await user.press("t")
        assert "NPMI" in user.screen and "10/10" in user.screen
        await user.press("escape")
        assert "●" in user.selected and "● firm" in user.screen


async def test_the_table_is_explained_and_the_footer_leads_on(opened, tickets_file):
    async with opened(tickets_file, topics=3, size=(80, 24)) as user:
        assert "Share of words × Purity (1 if never mixed) = Score" in user.screen
        assert all(key in user.lines[-1] for key in ("S search", "c compare", "e export"))


@pytest.mark.parametrize("clear", [True, False])
async def test_the_app_says_when_no_count_stood_out(opened, planted, altered, tmp_path, clear):
    choice = replace(planted.model.choice, clear=clear)
    altered(planted, model={"choice": choice}).save(tmp_path / "a.gistmap")
    assert summarizer.load(tmp_path / "a.gistmap").model.choice.clear == clear
    async with opened(tmp_path / "a.gistmap") as user:
        assert ("No number of topics stood out" in user.screen) != clear


async def test_a_long_title_keeps_its_parts_and_a_quote_its_source(opened, fit_rows):
    long = "The parcel went " + "round and round and " * 20
    result = fit_rows([{"id": f"ticket-{n}", "text": f"{long}{n}."} for n in range(6)], topics=1)
    title = "Parcels, couriers and all that can go wrong with them on the way"
    result.rename(result.topics[0].id, title).save("a.gistmap")
    async with opened("a.gistmap") as user:
        assert "Parcels, couriers and all" in user.selected and "…  ticket-" in user.screen


async def test_a_header_with_too_little_room_keeps_its_first_facts(opened, tickets_file):
    async with opened(tickets_file, topics=3, size=(60, 24)) as user:
        await user.press("H")
        assert "unsaved · 2 topics" in user.lines[0]
