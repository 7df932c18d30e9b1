"""Saving, exporting, and not losing edits on the way out. All run inside a task."""

import os
from functools import partial
from pathlib import Path

import summarizer
from summarizer.errors import OutputError
from tui.jobs import compute
from tui.screens.dialogs import Choice, Menu, PathPrompt, tick
from tui.screens.view import View
from tui.session import PROJECT_ENDING, Session
from tui.text import counted

_COLUMNS = "columns"
# Each value has the file's ending, the end of its name, and what else `Result.export` is told.
_FORMATS = [
    Choice((".html", "topics", {}), "HTML report", "findings, quotes and documents, in one file"),
    Choice((".html", "quotes", {"rows": "quotes"}), "Small report", "findings and quotes alone"),
    Choice((".csv", "topics", {}), "CSV table", "your rows, with topic, weight and summary added"),
    Choice((".csv", "passages", {"rows": "passages"}), "Passages", "CSV, with speakers and times"),
    Choice((".csv", "matrix", {"rows": "matrix"}), "Matrix", "CSV of topics by documents"),
    Choice((".md", "topics", {}), "Markdown", "the topics with their words and sentences"),
    Choice((".json", "topics", {}), "JSON", "topics and mixtures, for programs"),
    Choice((PROJECT_ENDING, "topics", {}), "Project", "a copy of everything, to open with gistmap"),
]
_QUOTES = Choice((".csv", "quotes", {"rows": "quotes"}), "Kept quotes", "CSV, with their sources")


def _named(ending: str, typed: str) -> str:
    if not typed:
        raise OutputError("Type the name of a file.")
    known = typed.lower().endswith(tuple(choice.value[0] for choice in _FORMATS))
    return os.path.expanduser(typed if known else typed + ending)  # noqa: PTH111 (never raises)


async def _ask_path(title: str, stem: str, ending: str) -> str | None:
    try:
        text = f"A name, or a path. Names go in {Path.cwd()}"
    except OSError:
        text = "A whole path, since the current folder no longer exists."
    path = await PathPrompt(title, text, partial(_named, ending), stem + ending).ask()
    if path and os.path.lexists(path):
        text, choices = path, [Choice(False, "Keep it"), Choice(True, "Replace it")]
        try:
            await compute(lambda: summarizer.check_output(path))
        except OutputError as error:  # such as that it holds edits
            text = str(error)
        if not await Menu("That file exists", choices, text).ask():
            return None
    return path


async def _project_path(session: Session) -> str | None:
    if not session.project:
        return await _ask_path("Save the project", session.stem, PROJECT_ENDING)
    if not session.overtaken:
        return session.project
    title = "Saved elsewhere meanwhile: save yours as"
    return await _ask_path(title, f"{session.stem}-2", PROJECT_ENDING)


async def save(view: View, session: Session) -> bool:
    if not (path := await _project_path(session)):
        return False
    async with session.turn:
        try:
            await view.watched("Saving", lambda progress: session.save(session.result, path))
        except OutputError:
            session.project = None  # so that the next try asks where
            raise
    view.say(f"Saved {path}")
    return True


async def export(view: View, session: Session, own: list[Choice]) -> None:
    shown, withheld = session.shown_columns, await compute(session.result.withheld_columns)
    menu = [*own, _QUOTES, *_FORMATS] if session.result.quotes() else [*own, *_FORMATS]
    if withheld:
        menu.append(Choice(_COLUMNS, "Columns…", "add some that reports leave out"))
    while (chosen := await Menu("Export", menu).ask()) == _COLUMNS:
        text = "Reports leave out any column that may name people. Enter adds one; Esc is done."
        await tick("Columns in reports", text, withheld, shown)
    if not chosen:
        return
    ending, name, options = chosen
    if path := await _ask_path("Export", f"{session.stem}-{name}", ending):
        async with session.turn:
            result = session.result.using(**session.summary_settings)
            options = options | {"show": {*shown, *options.get("show", ())}}
            write = partial(result.export, path, **options)
            if path.lower().endswith(PROJECT_ENDING):  # the user has been asked about replacing it
                await view.watched("Saving", lambda _: result.save(path, overwrite=True))
            else:
                await view.watched("Exporting", lambda progress: write(progress=progress))
        left_out = len(set(withheld) - options["show"]) if ending == ".html" else 0
        note = f". Left out: {counted(left_out, 'column')} (e, then Columns…)" if left_out else ""
        view.say(f"Wrote {path}{note}")


async def may_leave(view: View, session: Session) -> bool:
    if not session.unsaved and not session.turn.locked():
        return True
    text = f"This analysis has {counted(len(session.result.edits), 'edit')}, not all saved."
    choices = [Choice("save", "Save them first"), Choice("drop", "Leave without saving")]
    if session.turn.locked():
        text = "An edit, a save or an export is still under way."
    answer = await Menu("Unsaved changes", choices, text).ask()
    return answer == "drop" or (answer == "save" and await save(view, session))
