"""The commands, their arguments and their help."""

import argparse
from typing import Any, NamedTuple, NoReturn

from summarizer.errors import SettingsError
from summarizer.settings import COUNTS, OLLAMA_URL, ROWS
from tui.commands.flags import add_settings, sweep_counts
from tui.commands.output import write

APP = "app"


class Command(NamedTuple):
    usage: str
    purpose: str
    groups: tuple[str, ...]
    """The groups of settings that matter to it."""


_EVERY_GROUP = ("topics", "summaries", "reading")
COMMANDS = {
    "read": Command("PATH...", "what was read, what was skipped and why", ("reading",)),
    "fit": Command("PATH...", "the ranked table of topics", ("topics", "reading")),
    "summarize": Command("PATH...", "a summary of each document", _EVERY_GROUP),
    "compare": Command(
        "PATH... --by COLUMN", "the topics by a column, speaker or time", ("topics", "reading")
    ),
    "evaluate": Command("PATH...", "how far to trust the topics and summaries", _EVERY_GROUP),
    "apply": Command(
        "FILE.gistmap PATH...", "topics and summaries of new documents", ("summaries", "reading")
    ),
    "update": Command(
        "FILE.gistmap PATH... -o OUT", "the project with more documents", ("reading",)
    ),
    "name": Command("FILE.gistmap --model NAME -o OUT", "the project with a model's names", ()),
    "export": Command("FILE.gistmap -o OUT", "a .html, .md, .csv or .json file", ("summaries",)),
}
_PATH_HELP = "a file, a folder, - for standard input, or a saved project"


class Parser(argparse.ArgumentParser):
    def __init__(self, **details: Any) -> None:
        # No abbreviations: each new setting would break someone's script.
        super().__init__(
            allow_abbrev=False, formatter_class=argparse.RawDescriptionHelpFormatter, **details
        )

    @property
    def flags(self) -> list[str]:
        return list(self._option_string_actions)

    def error(self, message: str) -> NoReturn:
        raise SettingsError(f"{message.removeprefix('argument ')}. See `{self.prog} --help`.")

    def print_help(self, file: Any = None) -> None:
        write(self.format_help())


def parser_for(command: str) -> Parser:
    if command == APP:
        parser = Parser(
            prog="gistmap",
            usage="gistmap [PATH...] [options]\n       gistmap COMMAND ... [options]",
            description=_overview(),
        )
    else:
        usage, purpose, _ = COMMANDS[command]
        parser = Parser(
            prog=f"gistmap {command}",
            usage=f"gistmap {command} {usage} [options]",
            description=f"{'Write' if usage.endswith('OUT') else 'Print'} {purpose}.",
        )
    _add_positionals(parser, command)
    _add_flags(parser, command)
    return parser


def completion_script(shell: str) -> str:
    import shtab

    root = Parser(prog="gistmap")
    _add_flags(root, APP)
    branches = root.add_subparsers()
    for command, (_, purpose, _) in COMMANDS.items():
        branch = branches.add_parser(command, help=purpose)
        _add_flags(branch, command)
        paths = branch.add_argument("paths", nargs="*", help=_PATH_HELP)
        paths.complete = shtab.FILE  # type: ignore[attr-defined]
    script = shtab.complete(root, shell)
    # The first word may be a PATH as well as a command.
    return script + ("\ncompopt -o default gistmap\n" if shell == "bash" else "\n")


def _overview() -> str:
    rows = [
        ("[PATH...]", "the app; with no PATH, it asks for one"),
        ("--demo", "the app on a small bundled corpus"),
        *((f"{name} {usage}", purpose) for name, (usage, purpose, _) in COMMANDS.items()),
    ]
    return "See what is in a pile of transcripts or documents.\n\n" + "\n".join(
        f"  gistmap {usage:28}{purpose}"
        if len(usage) < 28
        else f"  gistmap {usage}\n{'':38}{purpose}"
        for usage, purpose in rows
    )


def _add_positionals(parser: argparse.ArgumentParser, command: str) -> None:
    if command in ("apply", "update", "name", "export"):
        parser.add_argument(
            "project", nargs="?", metavar="FILE.gistmap", help="a project saved by `fit -o`"
        )
    if command not in ("name", "export"):
        parser.add_argument("paths", nargs="*", metavar="PATH", help=_PATH_HELP)


def _add_flags(parser: argparse.ArgumentParser, command: str) -> None:
    add = parser.add_argument
    add("--demo", action="store_true", help="use the bundled telephone calls")
    if command == "export":
        add("-o", "--output", metavar="OUT", help="the file to write; its ending names the format")
        purpose = "what a .csv lists; with .html, quotes gives a small report without the documents"
        add("--rows", choices=ROWS, default="documents", help=purpose)
    else:
        add("--format", choices=("table", "json"), default="table", help="json is for programs")
    if command in ("fit", "apply", "update", "name"):
        add("-o", "--output", metavar="FILE", help="save a project (.gistmap), or an export")
    if command in ("fit", "export"):
        purpose = "a column to show in a report, beside the plain categories (repeatable)"
        add("--show", action="append", default=[], metavar="COLUMN", help=purpose)
    if command in ("fit", "evaluate"):
        add("--stability", action="store_true", help="see which topics refits find again (slow)")
    if command == "compare":
        add("--by", metavar="COLUMN", help="a column, or speaker, or time")
        add("-o", "--output", metavar="FILE", help="also write the table, as .csv")
        add("--count", choices=COUNTS, help="what shares are of (default: suits the corpus)")
        add("--period", metavar="NAME", help="by time: day, week, month, quarter, year, decade...")
        add("--search", metavar="QUERY", help="compare what this finds, in place of the topics")
    if command == "name":
        add("--model", metavar="NAME", default="", help="a language model that the server has")
        add("--url", default=OLLAMA_URL, help="an OpenAI-compatible server (default: %(default)s)")
    if command == "evaluate":
        add("--sweep", type=sweep_counts, metavar="20:70:5", help="fit at each number of topics")
    if command == APP:
        add("--version", action="store_true", help="show the version and exit")
        add("--completion", choices=("bash", "zsh", "tcsh"), help="print a completion script")
    if command in ("apply", "update"):
        purpose = "the embedding model that the topics were learned with, if any"
        add("--embeddings", metavar="NAME", default=argparse.SUPPRESS, help=purpose)
    add_settings(parser, ("part", *(_EVERY_GROUP if command == APP else COMMANDS[command].groups)))
