"""The help and the palette, both made from the screen's bindings."""

from dataclasses import dataclass

from textual.app import App
from textual.dom import DOMNode
from textual.screen import Screen

from tui.screens.dialogs import Choice, Menu, Reader
from tui.widgets.bars import key_name
from tui.widgets.lines import labelled, said
from tui.widgets.listing import Listing
from tui.widgets.page import BLANK, Block, heading

_MOVE, _ALWAYS = "Move", "Anywhere"
_KEYS_WIDTH = 16


@dataclass(frozen=True)
class _Entry:
    section: str
    keys: list[str]
    meaning: str
    action: str
    owner: DOMNode


def _entries(screen: Screen) -> list[_Entry]:
    """From the declared bindings, since those in force change with the focus."""
    ours = [kind for kind in type(screen).__mro__ if kind.__module__.startswith("tui.")]
    entries, taken = [], set()
    for kind in [*ours, Listing, type(screen.app)]:
        owner, fallback = (screen.app, _ALWAYS) if issubclass(kind, App) else (screen, _MOVE)
        for binding in vars(kind).get("BINDINGS", []):
            keys = [key for key in binding.key.split(",") if key not in taken]
            if keys and not binding.system:
                taken.update(keys)
                section = binding.group.description if binding.group else fallback
                names, meaning = list(map(key_name, keys)), binding.tooltip or binding.description
                entries.append(_Entry(section, names, meaning, binding.action, owner))
    order = [each.section for each in entries if each.section not in (_ALWAYS, _MOVE)]
    return sorted(entries, key=lambda each: [*order, _ALWAYS, _MOVE].index(each.section))


def help_page(screen: Screen) -> Reader:
    sections: dict[str, list[Block]] = {}
    for entry in _entries(screen):
        row = labelled(" ".join(entry.keys[:2]), said(entry.meaning), _KEYS_WIDTH, "bold $accent")
        sections.setdefault(entry.section, []).append(row)
    for name, text in getattr(screen, "GUIDE", {}).items():
        row = labelled(name, said(text), _KEYS_WIDTH, "bold")
        sections.setdefault("What you see", []).append(row)
    blocks: list[Block] = []
    for section, rows in sections.items():
        blocks += [heading(section), *rows, BLANK]
    return Reader("Help", blocks[:-1])


def palette(screen: Screen) -> Menu:
    """Gives the chosen action and its owner."""
    choices = [
        Choice((entry.action, entry.owner), entry.meaning, entry.keys[0])
        for entry in _entries(screen)
        if entry.section != _MOVE and entry.action != "palette"
    ]
    return Menu("Actions", choices)
