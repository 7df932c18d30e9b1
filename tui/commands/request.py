"""A parsed command line."""

from dataclasses import dataclass, field
from typing import Any

from summarizer.settings import Settings


@dataclass(frozen=True)
class Request:
    command: str
    paths: list[str]
    options: dict[str, Any] = field(default_factory=dict)
    """The settings that were given as flags."""
    demo: bool = False
    format: str = "table"
    output: str | None = None
    project: str = ""
    stability: bool = False
    sweep: list[int] | None = None
    """The counts to sweep; empty for the paper's."""

    @property
    def settings(self) -> Settings:
        return Settings(**self.options)

    @property
    def json(self) -> bool:
        return self.format == "json"


def flag(setting: str) -> str:
    return "--" + setting.replace("_", "-")
