import argparse
from collections.abc import Sequence

from summarizer.settings import options
from tui.commands.request import Request, flag


def parse(arguments: Sequence[str]) -> Request:
    parser = argparse.ArgumentParser()
    parser.add_argument("command", choices=["fit", "summarize"])
    parser.add_argument("paths", nargs="+")
    parser.add_argument("--format", choices=["json"], default="json")
    for name, option in options().items():
        parser.add_argument(flag(name), type=option.parse, default=argparse.SUPPRESS)
    given = vars(parser.parse_intermixed_args(arguments))
    chosen = {name: given.pop(name) for name in options() if name in given}
    return Request(**given, options=chosen)
