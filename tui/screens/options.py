"""The settings form, made from the library's own list of options."""

import re
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import Any

from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content

from summarizer.errors import SettingsError
from summarizer.settings import Option, Settings, options
from tui.jobs import task
from tui.screens.dialogs import Choice, Dialog, Menu, Prompt
from tui.widgets.lines import fitted, said
from tui.widgets.page import BLANK, Block, Link, Page

_AUTOMATIC = "automatic"
_NAME_WIDTH = 17


def _shown(value: Any, name: str) -> str:
    if value is None:
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    between = " + " if name == "text_column" else ", "
    return between.join(map(str, value)) if isinstance(value, tuple) else str(value)


def _parsed(settings: Settings, name: str, option: Option, text: str) -> Settings:
    """An empty line means the default."""
    between = r" \+ " if name == "text_column" else "[, ]"  # a question holds spaces and commas
    parts = re.split(between, text) if option.many else [text]
    try:
        values = tuple(option.parse(part.strip()) for part in parts if part.strip())
    except ValueError:
        kind = "a whole number" if option.parse is int else "a number"
        raise SettingsError(f"{name} must be {kind}, not {text!r}.") from None
    value: Any = getattr(Settings(), name) if not values else values if option.many else values[0]
    return replace(settings, **{name: value})


class SettingsForm(Page):
    def __init__(self, settings: Settings, only: str | None = None) -> None:
        """`only` names a group of options."""
        super().__init__("settings")
        self.settings, self._options = settings, options()
        groups: dict[str, list[Block]] = {}
        for name, option in self._options.items():
            if only in (None, option.group):
                rows = groups.setdefault(option.group, [BLANK, said(option.group.title(), "bold")])
                rows.append(Link(partial(self._row, name), name))
        self.fill([*chain(*groups.values())][1:])
        self.styles.max_height = len(self.blocks) if only else None

    def _row(self, name: str, width: int) -> list[Content]:
        value, option = getattr(self.settings, name), self._options[name]
        unset = _AUTOMATIC if option.group == "reading" or "(default" in option.help else "none"
        style = "dim" if value == getattr(Settings(), name) else "bold $accent"
        line = fitted(said(name.replace("_", " ")), _NAME_WIDTH)
        line += said(_shown(value, name) or unset, style)
        if width >= 70:
            line = fitted(line, _NAME_WIDTH + 15) + " " + said(option.help, "dim")
        return [line]

    def on_listing_chosen(self, event: Page.Chosen) -> None:
        event.stop()
        if self.screen.is_active:
            self._edit(self.target)

    @task
    async def _edit(self, name: str) -> None:
        settings, option = self.settings, self._options[name]
        title = name.replace("_", " ").capitalize()
        text = f"{option.help[0].upper()}{option.help[1:]}."
        values: list[Any] = [True, False] if option.parse is bool else list(option.choices)
        if values:
            values += [None] if getattr(Settings(), name) is None else []
            choices = [
                Choice(replace(settings, **{name: each}), _shown(each, name) or _AUTOMATIC)
                for each in values
            ]
            changed = await Menu(title, choices, text, settings).ask()
        else:
            text += " Put + between several." if name == "text_column" else ""
            text += " Leave it empty for the default."
            parse = partial(_parsed, settings, name, option)
            changed = await Prompt(title, text, parse, _shown(getattr(settings, name), name)).ask()
        self.settings = changed or settings
        self.redraw()


class TrainDialog(Dialog[Settings]):
    HINT = "enter changes · t trains · esc cancels"
    BINDINGS = [Binding("t", "train")]

    def __init__(self, settings: Settings) -> None:
        super().__init__("Train afresh")
        self._form = SettingsForm(settings, only="topics")

    def body(self) -> ComposeResult:
        yield self._form

    def action_train(self) -> None:
        self.answer(self._form.settings)
