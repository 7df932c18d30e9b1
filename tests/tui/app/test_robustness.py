import pytest
from rich.cells import cell_len

from tui.widgets.viewport import Viewport


async def test_hostile_text_is_shown_as_text_on_every_screen(opened, hostile_file):
    async with opened(hostile_file, topics=2, size=(160, 40)) as user:
        await user.press("r")
        await user.answer("[/bold] [LAUGHTER]")
        for keys in ["", "l", "ll", "llw", "lli", "p", "i", "c]", "c]]", "v[[", "m", "f", "Spear"]:
            await user.type("j" * (keys == "m") + keys)
            assert "[/bold] [LAUGHTER]" in user.screen, keys
            assert not set("\x1b\x07\u202e") & set(user.screen), keys
            assert {cell_len(line) for line in user.lines} == {160}, keys
            while len(user.app.screen_stack) > 2:
                await user.press("escape")


@pytest.mark.parametrize("text", ["Hello", "same words here\n" * 3])
async def test_a_tiny_corpus_can_be_browsed(opened, tmp_path, text):
    (tmp_path / "note.txt").write_text(text)
    async with opened(tmp_path / "note.txt") as user:
        await user.press("enter", "enter", "n")
        assert text.split()[0] in user.selected


async def test_speaker_and_time_stand_beside_a_sentence(opened, tmp_path):
    cue = "WEBVTT\n\n00:01:05.000 --> 00:01:08.000\n<v Ana>The budget is approved.\n"
    (tmp_path / "meeting.vtt").write_text(cue)
    async with opened(tmp_path / "meeting.vtt") as user:
        await user.press("enter", "enter", "enter")
        assert user.selected == "◆ 1:05 Ana The budget is approved."


async def test_without_colour_the_cursor_is_still_marked(opened, tickets_file, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with opened(tickets_file, topics=3) as user:
        await user.press("j")
        assert user.lines[3].startswith("› 2") and user.app.screen.get_style_at(5, 3).reverse


def test_a_viewport_measures_only_what_is_near():
    measured = set()
    view = Viewport(lambda item: measured.add(item) or 1 + item % 3)
    view.count, view.height = 1_000_000, 10
    view.reveal(view.count - 1)
    assert list(view.places())[-1] == (999_999, 0) and len(list(view.places())) == 10
    assert not view.scroll(5) and view.scroll(-5)
    assert len(measured) < 20
