"""`gistmap summarize`: each document's summary, printed as it is made."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from tui.commands.fitting import fitted
from tui.commands.meter import meter
from tui.commands.output import stream_json
from tui.commands.request import Request
from tui.text import clock, one_line

if TYPE_CHECKING:
    from summarizer import Result, Sentence


def run(request: Request) -> None:
    result = fitted(request)
    with meter(printing=True) as progress:
        summaries = result.summaries(progress=progress)
        if request.json:
            stream_json(
                {"id": name, "topic": result.main_topic(row), "summary": as_json(summary)}
                for row, (name, summary) in enumerate(
                    zip(result.corpus.ids, summaries, strict=True)
                )
            )
        else:
            show_summaries(result, summaries)


def as_json(summary: list["Sentence"]) -> list[dict[str, Any]]:
    keys = ("text", "start", "end", "speaker", "seconds", "page")
    return [
        {key: value for key in keys if (value := getattr(sentence, key)) is not None}
        for sentence in summary
    ]


def show_summaries(result: "Result", summaries: Iterable[list["Sentence"]]) -> None:
    from rich.text import Text

    from tui.commands.display import Display

    display = Display()
    titles = {topic.id: one_line(f"#{topic.rank} {topic.title}") for topic in result.all_topics}
    for row, summary in enumerate(summaries):
        topic = result.main_topic(row)
        about = "no topic" if topic is None else titles[topic]
        if result.trained and topic is not None and result.misfits[row]:
            about = f"fits no topic; nearest is {about}"
        title = Text.assemble((one_line(result.corpus.ids[row]), "bold"), (f"  {about}", "dim"))
        rows = [(_place(sentence), one_line(sentence.text)) for sentence in summary]
        display.entry(title, rows or [("", "(no words)")])


def _place(sentence: "Sentence") -> str:
    parts = [
        clock(sentence.seconds) if sentence.seconds is not None else "",
        f"p. {sentence.page}" if sentence.page is not None else "",
        f"{sentence.speaker}:" if sentence.speaker else "",
    ]
    return one_line(" ".join(parts)) or "-"
