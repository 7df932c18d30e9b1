"""Building HTML so that text is escaped unless it is marked as markup."""

from collections.abc import Iterable
from html import escape

from summarizer.export.wording import without_controls


class Html(str):
    """Markup of our own making. Any other string is text."""


Child = str | None | Iterable["Child"]


def joined(*children: Child) -> Html:
    return Html("".join(map(_markup, children)))


def tag(name: str, *children: Child, **attributes: str) -> Html:
    """`name` may carry classes, as in "td.number"."""
    element, *classes = name.split(".")
    if classes:
        attributes["class"] = " ".join(classes)
    listed = "".join(f' {key}="{escape(without_controls(v))}"' for key, v in attributes.items())
    return Html(f"<{element}{listed}>{joined(*children)}</{element}>")


def _markup(child: Child) -> str:
    if isinstance(child, Html):
        return child
    if isinstance(child, str):
        return escape(without_controls(child), quote=False)
    return joined(*child) if child else ""
