"""The help and the palette, both made from the bindings in force."""

from textual.binding import Binding
from textual.content import Content
from textual.dom import DOMNode
from textual.screen import Screen

from tui.screens.dialogs import Choice, Menu, Reader
from tui.widgets.bars import key_name
from tui.widgets.lines import labelled, said
from tui.widgets.listing import Listing
from tui.widgets.page import BLANK, Block, heading

_MOVE, _ALWAYS = "Move", "Anywhere"


def _entries(screen: Screen) -> list[tuple[str, str, str, Binding, DOMNode]]:
    """Each action's section, keys, meaning, binding and owner."""
    entries, taken = [], set()
    for node, kind in [
        *((screen, each) for each in type(screen).__mro__),
        (screen, Listing),
        (screen.app, type(screen.app)),
    ]:
        for binding in vars(kind).get("BINDINGS", []) if kind.__module__.startswith("tui.") else []:
            keys = [each for each in binding.key.split(",") if each not in taken]
            if keys and not binding.system:
                taken.update(keys)
                section = binding.group.description if binding.group else _MOVE
                section = _ALWAYS if node is screen.app else section
                names = " ".join(map(key_name, keys[:2]))
                entries.append(
                    (section, names, binding.tooltip or binding.description, binding, node)
                )
    order = [*(entry[0] for entry in entries if entry[0] not in (_ALWAYS, _MOVE)), _ALWAYS, _MOVE]
    return sorted(entries, key=lambda entry: order.index(entry[0]))


def _row(name: str, style: str, text: str) -> Block:
    return labelled(name, said(text), 16, style)


def help_page(screen: Screen) -> Reader:
    sections: dict[str, list[Block]] = {}
    for section, keys, text, _, _ in _entries(screen):
        sections.setdefault(section, []).append(_row(keys, "bold $accent", text))
    if guide := getattr(screen, "GUIDE", None):
        sections["What you see"] = [_row(name, "bold", text) for name, text in guide.items()]
    blocks: list[Content | Block] = []
    for section, rows in sections.items():
        blocks += [heading(section), *rows, BLANK]
    return Reader("Help", blocks[:-1])


def palette(screen: Screen) -> Menu:
    """Gives the chosen action and its owner."""
    choices = [
        Choice((binding.action, node), text, keys.split()[0])
        for section, keys, text, binding, node in _entries(screen)
        if section != _MOVE and binding.action != "palette"
    ]
    return Menu("Actions", choices)
