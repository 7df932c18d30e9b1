import summarizer
from tui.commands.output import stream_json
from tui.commands.request import Request


def run(request: Request) -> None:
    result = summarizer.fit(request.paths, **request.options)
    rows = zip(result.corpus.ids, result.summaries(), strict=True)
    stream_json({"id": name, "summary": summary} for name, summary in rows)
