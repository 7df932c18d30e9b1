import json
from pathlib import Path


async def test_adding_documents_from_the_palette(opened, planted, plant):
    planted.save("a.gistmap")
    Path("b.json").write_text(json.dumps([{"text": text} for text in plant(["re"] * 25, seed=9)]))
    async with opened("a.gistmap") as user:
        await user.press("ctrl+p")
        await user.answer("update")
        await user.answer("b.json")
        assert "185 documents" in user.lines[0] and "unsaved" in user.lines[0]
        assert "(new) Re" in user.screen
        assert "and 1 new topic" in user.screen
        await user.press("enter", "enter")
        assert "› b:" in user.lines[0]
        await user.press("u")
        assert "Go back to the topics" in user.screen
        await user.press("escape", "escape", "u")
        assert "160 documents" in user.lines[0] and "unsaved" not in user.lines[0]


async def test_names_are_asked_for_only_after_a_yes(opened, planted, chat_server):
    planted.save("a.gistmap")
    server = chat_server("Boats [/bold]")
    async with opened("a.gistmap") as user:
        for last, sent in (("escape", 0), ("enter", 4)):
            await user.press("R")
            await user.answer("tiny")
            await user.answer(server.url)
            assert server.url in user.screen and not server.requests
            await user.press(last)
            assert len(server.requests) == sent
        assert "(model's name) Boats [/bold]" in user.screen and "tiny, a language" in user.screen
        await user.press("u")
        assert "Boats" not in user.screen


async def test_tab_completes_a_path(opened, tickets_file):
    for name in ("week 1.csv", "week 2.csv"):
        Path(name).touch()
    async with opened(tickets_file, topics=3) as user:
        await user.press("A", "w", "tab")
        assert "week 1.csv · week 2.csv" in user.screen
        await user.press("2", "tab")
        assert user.screen.count("week 2.csv") == 2 and "week 1" not in user.screen


async def test_a_large_addition_says_which_key_trains_again(opened, planted, plant):
    planted.save("the reviews of July.gistmap")
    Path("b.json").write_text(json.dumps([{"text": text} for text in plant(["re"] * 200, seed=9)]))
    async with opened("the reviews of July.gistmap") as user:
        await user.press("A")
        await user.answer("b.json")
        assert "Most are new: t retrains." in user.screen
