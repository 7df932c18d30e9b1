"""The help and the palette, both made from the screen's bindings."""

from collections import defaultdict
from typing import NamedTuple

from textual.app import App
from textual.screen import Screen

from tui.screens.dialogs import Choice, Menu, Reader
from tui.widgets.bars import key_name
from tui.widgets.lines import labelled, said
from tui.widgets.listing import Listing
from tui.widgets.page import BLANK, Block, heading

_MOVE = "Move"
_KEYS_WIDTH = 16


class _Entry(NamedTuple):
    keys: list[str]
    meaning: str
    action: str


def _sections(screen: Screen) -> dict[str, list[_Entry]]:
    """From the declared bindings, since those in force change with the focus."""
    ours = [kind for kind in type(screen).__mro__ if kind.__module__.startswith("tui.")]
    sections, taken = defaultdict[str, list[_Entry]](list), set[str]()
    for kind in [*ours, type(screen.app), Listing]:
        owner, usual = ("app.", "Anywhere") if issubclass(kind, App) else ("", _MOVE)
        for each in vars(kind).get("BINDINGS", []):
            keys = [key_name(key) for key in each.key.split(",") if key not in taken]
            taken.update(each.key.split(","))
            if keys and not each.system:
                entry = _Entry(keys, each.tooltip or each.description, owner + each.action)
                sections[each.group.description if each.group else usual].append(entry)
    return dict(sorted(sections.items(), key=lambda section: section[0] == _MOVE))


def help_page(screen: Screen) -> Reader:
    blocks: list[Block] = []
    for section, entries in _sections(screen).items():
        blocks += [BLANK, heading(section)]
        for keys, meaning, _ in entries:
            blocks.append(labelled(" ".join(keys[:2]), said(meaning), _KEYS_WIDTH, "bold $accent"))
    if guide := getattr(screen, "GUIDE", {}):
        blocks += [BLANK, heading("What you see")]
        blocks += [labelled(name, said(text), _KEYS_WIDTH, "bold") for name, text in guide.items()]
    return Reader("Help", blocks[1:])


def palette(screen: Screen) -> Menu:
    """Gives an action for the screen to run."""
    entries = (e for name, each in _sections(screen).items() if name != _MOVE for e in each)
    choices = [Choice(action, meaning, keys[0]) for keys, meaning, action in entries]
    return Menu("Actions", [each for each in choices if each.value != "app.palette"])
