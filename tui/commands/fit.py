import summarizer
from tui.commands.output import write_json
from tui.commands.request import Request


def run(request: Request) -> None:
    write_json(summarizer.fit(request.paths, **request.options).to_dict())
