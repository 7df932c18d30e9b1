import json
import re
from datetime import date, timedelta
from pathlib import Path


async def test_from_all_topics_to_a_groups_documents(opened, tickets_file):
    async with opened(tickets_file, topics=3) as user:
        await user.press("c")
        assert "Share of the documents by month" in user.screen
        assert " 0% → 100%▲  2024-09" in user.screen and "100% →   0%▼  2024-05" in user.screen
        await user.press("p")
        await user.type("quarter")
        await user.press("enter", "w")
        assert "Share of the words by quarter" in user.screen and "2024 Q4" in user.screen
        await user.press("]", "w", "s", "down", "down", "enter")
        assert user.selected.endswith("0%▼ 100%▲ 0%▼") and "84–100" in user.screen
        assert "where “Sales Region” is South" in " ".join(user.screen.split())
        await user.press("enter")
        assert re.search(r"^South .*●.* 100%▲ .*20 docs", user.selected)
        await user.press("enter")
        assert "20 of 20 documents" in user.screen
        await user.press("escape", "escape", "escape")
        assert user.selected.endswith("0%▼ 100%▲ 0%▼")


async def test_a_search_is_charted_like_a_topic(opened, tickets_file):
    async with opened(tickets_file, topics=3) as user:
        await user.press("S")
        await user.answer("parcel")
        await user.press("c")  # it opens on the regions, since they differ
        found = len(user.app.session.result.where("parcel"))
        assert f"{found / 20:.0%}▲" in user.selected and "“parcel” is in" in user.screen
        await user.press("enter")
        assert f"{found} documents" in user.screen
        await user.press("escape", "/")
        await user.answer("colour=red")
        assert "There is no column" in user.screen


async def test_one_key_finds_the_topics_of_a_part(opened, tickets):
    tickets.save("all.gistmap")
    async with opened("all.gistmap") as user:
        await user.press("d", "z")
        assert "Filter the list first" in user.screen
        await user.press("/")
        await user.answer("amount<100")
        await user.press("z")
        assert "› amount<100" in user.lines[0] and "(40 of 60 documents)" in user.screen
        assert user.app.session.project is None
        topic = user.app.session.result.topics[0]
        await user.press("z")
        assert len(user.app.session.result.corpus) == topic.documents
        assert user.app.session.result.corpus.where == f'amount<100 topic="{topic.title}"'
        await user.press("Z", "Z")
        assert "3 topics · 60 documents" in user.lines[0] and "amount<" not in user.screen
    async with opened("all.gistmap", where="amount<100") as user:
        assert "(40 of 60 documents)" in user.screen and user.app.session.project is None


async def test_renaming_a_speaker(opened, interviews):
    interviews.save("a.gistmap")
    async with opened("a.gistmap") as user:
        await user.press("enter", "R", "enter")
        await user.answer("Zed")
        assert " · Zed " in user.selected
        await user.press("enter")
        assert "Zed" in user.screen
        await user.press("u")
        assert "Zed" not in "".join(user.lines[:-2])
        await user.press("U", "escape", "escape")
        assert "unsaved" in user.lines[0]


async def test_weeks_are_never_cut_to_the_same_heading(opened, tickets):
    weeks = [date(2024, 1, 1) + timedelta(weeks=n // 5) for n in range(60)]
    rows = [{"date": str(day), "text": tickets.corpus.texts[n]} for n, day in enumerate(weeks)]
    Path("weeks.json").write_text(json.dumps(rows))
    async with opened("weeks.json", topics=3, size=(160, 45)) as user:
        await user.press("c")
        assert "by week" in user.screen and "2024-03-18" in user.screen and "…" not in user.screen
