"""The commands that go through the documents, printing each as it is ready: read and summarize."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import summarizer
from tui.commands.arguments import Request
from tui.commands.fitting import fitted
from tui.commands.meter import meter, metered
from tui.commands.output import write_json

if TYPE_CHECKING:
    from summarizer import Corpus, Result, Sentence


def read(request: Request) -> None:
    corpus = metered(summarizer.read, request.sources, **request.options)
    if request.json:
        about = {
            "skipped": corpus.skipped,
            "language": corpus.language,
            "languages": corpus.languages.shares,
            "words": corpus.word_count,
            "where": corpus.where or None,
            "text_columns": corpus.text_columns,
            "understood": summarizer.understood(corpus),
        }
        write_json(about, (_as_read(corpus, row) for row in range(len(corpus))))
        return
    from tui.commands.display import Display

    Display().intake(corpus)


def summarize(request: Request) -> None:
    result = fitted(request)
    with meter(printing=True) as progress:
        summaries = result.summaries(progress=progress)
        if request.json:
            write_json({}, (_as_summarized(result, *each) for each in enumerate(summaries)))
            return
        from tui.commands.display import Display

        Display().summaries(result, summaries)


def summary_as_json(summary: Iterable["Sentence"]) -> list[dict[str, Any]]:
    keys = ("text", "start", "end", "speaker", "seconds", "page", "rest")
    return [_known(each, *keys) for each in summary]


def _as_read(corpus: "Corpus", row: int) -> dict[str, Any]:
    # Counts are kept in float32, which would print 1.7 as 1.7000000476837158.
    counts = {
        word: int(count) if count.is_integer() else float(f"{count:.6g}")
        for word, count in corpus.word_counts(row).items()
    }
    cells = {name: each[row] for name, each in corpus.metadata.items() if each[row] is not None}
    return {"id": corpus.ids[row], "text": corpus.texts[row], "counts": counts, "metadata": cells}


def _as_summarized(result: "Result", row: int, summary: list["Sentence"]) -> dict[str, Any]:
    chapters = [
        _known(each, "start", "end", "title", "speakers", "seconds", "page")
        | {"topic": each.topic, "sentences": summary_as_json(each.sentences)}
        for each in result.chapters(row)
    ]
    return {
        "id": result.corpus.ids[row],
        "topic": result.main_topic(row),
        "chapters": chapters,
        "summary": summary_as_json(summary),
    }


def _known(record: object, *keys: str) -> dict[str, Any]:
    return {key: value for key in keys if (value := getattr(record, key)) not in (None, "")}
