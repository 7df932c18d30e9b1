"""From a command line to a Request, or to a message that says what to type."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from os.path import expanduser, lexists
from pathlib import Path
from typing import Any

import summarizer
from summarizer.errors import InputError, SettingsError
from summarizer.settings import Settings, options
from tui.commands.output import write
from tui.commands.parsers import APP, COMMANDS, Parser, completion_script, parser_for

# The argument that each command cannot do without, and what to say if it is missing.
_PROJECT = "project", "Give a project saved by `gistmap fit -o FILE.gistmap`, then the new PATHs"
_OUTPUT = "output", "Give the project to write with -o. It may be the same one"
_NEEDED = {
    "apply": [_PROJECT],
    "update": [_PROJECT, _OUTPUT],
    "name": [_OUTPUT, ("model", "Give the language model to ask, with --model NAME")],
    "compare": [("by", "Give what to compare by: --by COLUMN, --by speaker or --by time")],
    "export": [("output", "Give the file to write, such as -o report.html")],
}


@dataclass(frozen=True)
class Request:
    command: str
    paths: list[str] = field(default_factory=list)
    options: dict[str, Any] = field(default_factory=dict)
    """Only the settings that were given as flags, so that a saved project keeps its others."""
    demo: bool = False
    format: str = "table"
    output: str | None = None
    project: str | None = None
    rows: str = "documents"
    show: list[str] = field(default_factory=list)
    by: str | None = None
    count: str | None = None
    period: str | None = None
    search: str | None = None
    model: str = ""
    url: str = ""
    stability: bool = False
    sweep: list[int] | None = None

    @property
    def sources(self) -> list[Path]:
        return [summarizer.DEMO] if self.demo else [Path(path) for path in self.paths]

    @property
    def json(self) -> bool:
        return self.format == "json"


def parse(arguments: Sequence[str]) -> Request | None:
    """None if the line asked only for help, the version or completion, which is now printed."""
    command, rest = _split(list(arguments))
    parser = parser_for(command)
    # argparse mishandles `--` among intermixed arguments.
    cut = rest.index("--") if "--" in rest else len(rest)
    literal = [f"./{path}" if path[:1] == "-" and path[1:] else path for path in rest[cut + 1 :]]
    try:
        found, unknown = parser.parse_known_intermixed_args(rest[:cut] + literal)
    except SystemExit:
        return None
    if unknown:
        _refuse(unknown, command, parser)
    given = vars(found)
    if given.pop("version", False):
        from importlib.metadata import version

        write(f"gistmap {version('gistmap')}\n")
        return None
    if shell := given.pop("completion", None):
        write(completion_script(shell))
        return None

    chosen = {name: given.pop(name) for name in options() if name in given}
    if "ratio" in chosen:
        if chosen.get("sentences"):
            parser.error("Give --ratio or --sentences, not both")
        chosen["sentences"] = None  # or a project's own number would override the ratio
    settings = Settings(**chosen)
    request = Request(command, options={name: getattr(settings, name) for name in chosen}, **given)
    _check(request, parser)
    return request


def _split(arguments: list[str]) -> tuple[str, list[str]]:
    if arguments[:1] == ["help"] and not lexists("help"):
        arguments = [*arguments[1:2], "--help"]
    if arguments and arguments[0] in COMMANDS:
        return arguments[0], arguments[1:]
    return APP, arguments


def _closest(word: str, known: Iterable[str]) -> str | None:
    from difflib import get_close_matches

    return next(iter(get_close_matches(word.lower(), list(known), 1, 0.65)), None)


def _refuse(unknown: list[str], command: str, parser: Parser) -> None:
    flags = [word.partition("=")[0] for word in unknown if word.startswith("-")]
    if not flags:
        parser.error(f"{unknown[0]} is one argument too many")
    takers = [name for name in COMMANDS if flags[0] in parser_for(name).flags]
    if takers:
        here = "the app" if command == APP else command
        parser.error(f"{flags[0]} is an option of {', '.join(takers)}, not of {here}")
    if meant := _closest(flags[0], parser.flags):
        raise SettingsError(f"There is no option {flags[0]}. Did you mean {meant}?")
    parser.error(f"There is no option {flags[0]}")


def _check(request: Request, parser: Parser) -> None:
    command, paths = request.command, request.paths
    try:
        Path.cwd()
    except OSError as error:
        raise InputError("The current folder no longer exists. Change to another.") from error
    if "" in (*paths, request.project, request.output):
        parser.error("A path is empty")
    if command == APP:
        _check_paths(paths)
    for needed, message in _NEEDED.get(command, []):
        if not getattr(request, needed):
            parser.error(message)
    if command == "compare" and not (request.output or ".csv").lower().endswith(".csv"):
        parser.error("A comparison is a table: end the name with .csv")
    takes_project = command in ("name", "export")
    has_input = bool(request.project if takes_project else paths)
    if has_input and request.demo:
        parser.error("Give a path or --demo, not both")
    if not (has_input or request.demo or command == APP):
        wanted = "a saved project" if takes_project else "a file or a folder to read"
        parser.error(f"Give {wanted}, or try --demo")


def _check_paths(paths: list[str]) -> None:
    """Say so before the app takes the screen. The first may be a mistyped command."""
    for place, path in enumerate(paths):
        if path == "-" or lexists(expanduser(path)):  # noqa: PTH111 (Path raises on ~unknown)
            continue
        if path in COMMANDS:
            raise SettingsError(f"The command comes first: gistmap {path} ...")
        if place == 0 and "." not in path and (meant := _closest(path, COMMANDS)):
            raise SettingsError(f"{path} is no command, file or folder. Did you mean {meant}?")
        raise InputError(f"{path}: no such file or folder. Check the name, or try gistmap --demo.")
