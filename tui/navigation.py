"""No screen imports another: it posts a message, and the app opens the one that is named."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from textual.message import Message
from textual.screen import Screen

from summarizer.settings import Settings
from tui.evidence import Evidence
from tui.session import Session

if TYPE_CHECKING:
    from summarizer import Corpus, Result

SCREENS = {
    "topics": "topics:TopicsScreen",
    "document": "document:DocumentScreen",
    **dict.fromkeys(("passages", "documents", "search", "quotes"), "passages:PassagesScreen"),
    "compare": "compare:CompareScreen",
    "evaluation": "evaluation:EvaluationScreen",
    "overview": "reports:OverviewScreen",
    "intake": "reports:IntakeScreen",
}
"""Where each is in `tui.screens`. It is imported when it first opens, since start-up is timed."""


@dataclass(frozen=True)
class Route:
    """A screen, and what it is to show."""

    screen: str
    """Its name in `SCREENS`."""
    topic: int | None = None
    row: int = 0
    at: int | None = None
    """A character offset in that row's text. With none, it opens on its chapters or summary."""
    similar: dict[int, float] | None = None
    """The rows that are like it, and how much."""
    query: str = ""
    ask_filter: bool = False
    evidence: Evidence | None = None
    """The topic's passages, if they have been read ahead."""


@dataclass
class Navigate(Message):
    origin: Screen
    result: "Result"
    route: Route


@dataclass
class Train(Message):
    """Read and fit these paths. Given a corpus, the new fit takes over the session."""

    origin: Screen
    source: "list[str] | Corpus"
    settings: Settings


@dataclass
class Begin(Message):
    """Show a session's topics or, with none, the start screen; and over that, any error."""

    session: Session | None
    error: Exception | None = None
