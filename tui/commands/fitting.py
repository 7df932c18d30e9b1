"""Getting a result for a command, with notes of what the user might otherwise miss."""

from pathlib import Path
from typing import TYPE_CHECKING

import summarizer
from summarizer.settings import changeable, names_in
from tui.commands.arguments import Request
from tui.commands.flags import flag
from tui.commands.meter import meter, metered
from tui.commands.output import note
from tui.text import NO_STRUCTURE, counted, one_line

if TYPE_CHECKING:
    from summarizer import Corpus, Result

_ITEMS_NAMED = 3


def fitted(request: Request) -> "Result":
    sources = [Path(request.project)] if request.project else request.sources
    options, is_project = request.options, sources[0].suffix.lower() == ".gistmap"
    if is_project and not options.get("where"):
        options = {name: options[name] for name in changeable() if name in options}
    with meter() as progress:
        source: Corpus | list[Path] = sources
        if request.show and not is_project:  # a mistyped column must not cost a whole fit
            reading = options.keys() & {*names_in("reading"), "threads", "cluster"} - {"where"}
            source = summarizer.read(sources, progress=progress, **{n: options[n] for n in reading})
            summarizer.check_shown(source, request.show)
        result = summarizer.fit(source, progress=progress, **options)
    note_intake(result.corpus)
    _note_topics(result, request)
    if request.stability:
        metered(result.measure_stability)
    return result


def _note_topics(result: "Result", request: Request) -> None:
    ignored = [
        flag(name)
        for name, value in request.options.items()
        if getattr(result.settings, name) != value and name != "where"
    ]
    if ignored:
        note(f"Ignoring {', '.join(ignored)}: a saved project is not refitted. Give its inputs.")
    elif (asked := request.options.get("topics")) and asked > len(result.all_topics):
        note(f"The corpus has room for {counted(len(result.all_topics), 'topic')}, not {asked:,}.")
    if not result.model.structured:
        note(NO_STRUCTURE)
    elif request.command == "fit" and (choice := result.model.choice) and not choice.clear:
        note("No number of topics stands out, so this is a readable one. --topics sets another.")
    if model := result.suggested_model:
        note(f"--embeddings auto often groups such texts better (a {model.megabytes} MB download).")


def note_intake(corpus: "Corpus") -> None:
    note(one_line(f"Read: {summarizer.understood(corpus)}"))
    named = notes = [item for item in corpus.skipped if not item.routine]
    if len(named) > _ITEMS_NAMED:
        # One of each kind, so that a hundred hidden files do not hide an unreadable file.
        kinds = {tuple(item.reason.split()[:2]): item for item in reversed(named)}
        named = list(kinds.values())[:_ITEMS_NAMED]
    for item in named:
        note(one_line(f"{item.source}: {item.reason}"))
    if more := len(notes) - len(named):
        note(f"And {more:,} more skipped or noted. `gistmap read` lists them all.")
