"""Flags made from the settings, and the reading of their values."""

import argparse
from collections.abc import Callable
from typing import Any

from summarizer.errors import SettingsError
from summarizer.settings import Option, Settings, options

_LONGEST_SWEEP = 1000


def flag(setting: str) -> str:
    return "--" + setting.replace("_", "-")


def add_settings(parser: argparse.ArgumentParser, groups: tuple[str, ...]) -> None:
    """A flag that is not given leaves no attribute."""
    defaults = Settings()
    for title in groups:
        group = parser.add_argument_group(title)
        for name, option in options().items():
            if option.group == title:
                group.add_argument(
                    flag(name),
                    default=argparse.SUPPRESS,
                    help=_help(option, getattr(defaults, name)),
                    **_shape(name, option),
                )


def _help(option: Option, default: Any) -> str:
    text = option.help
    if option.choices:
        marked = None if default == "default" else default
        named = [f"{each} (default)" if each == marked else each for each in option.choices]
        text += f"; one of {', '.join(named)}"
    elif default not in (None, ()) and option.parse is not bool:
        text += f" (default: {','.join(map(str, default)) if option.many else default})"
    return text.replace("%", "%%")


def _shape(name: str, option: Option) -> dict[str, Any]:
    if option.parse is bool:
        return {"action": argparse.BooleanOptionalAction}
    convert = _converter(name, option)
    metavar = {int: "N", float: "X"}.get(option.parse, "QUERY" if name == "where" else "NAME")
    if not option.many:
        return {"type": convert, "metavar": metavar, "choices": option.choices or None}
    if name == "text_column":  # A question may hold commas.
        return {"action": "append", "metavar": metavar}

    # One argument with commas, so that the list cannot swallow the PATHs after it.
    def convert_each(text: str) -> list[Any]:
        return [convert(part.strip()) for part in text.split(",") if part.strip()]

    return {"type": convert_each, "action": "extend", "metavar": "A,B,..."}


def _converter(name: str, option: Option) -> Callable[[str], Any]:
    def convert(text: str) -> Any:
        try:
            value = option.parse(text)
        except ValueError:
            value = text
        option.check(flag(name), value)
        return value

    return convert


def sweep_counts(text: str) -> list[int]:
    """FIRST:LAST:STEP with both ends included, or a list with commas."""
    try:
        if ":" in text:
            numbers = [int(part) for part in text.split(":")]
            first, last, step = numbers if len(numbers) == 3 else (*numbers, 1)
            counts = list(range(first, last + 1, step)[: _LONGEST_SWEEP + 1])
        else:
            counts = [int(part) for part in text.split(",")]
    except ValueError:
        counts = []
    if not 0 < len(counts) <= _LONGEST_SWEEP or min(counts) < 1:
        raise SettingsError(
            f"--sweep takes FIRST:LAST:STEP, such as 20:70:5, or a list, such as 10,20,40: "
            f"at most {_LONGEST_SWEEP:,} numbers of topics, each 1 or more. Not {text!r}."
        )
    return counts
