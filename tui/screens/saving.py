"""Saving, exporting, and not losing edits on the way out. All run inside a task."""

import os
from functools import partial
from pathlib import Path

import summarizer
from summarizer.errors import OutputError
from tui.jobs import compute
from tui.screens.dialogs import Choice, Menu, Prompt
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


async def _ask_path(view: View, title: str, stem: str, ending: str) -> str | None:
    try:
        text = f"A name, or a path. Names go in {Path.cwd()}"
    except OSError:
        text = "A whole path, since the current folder no longer exists."
    path = await Prompt(title, text, partial(_named, ending), stem + ending).ask()
    if path and os.path.lexists(path):
        text, choices = path, [Choice(False, "Keep it"), Choice(True, "Replace it")]
        try:
            await compute(lambda: summarizer.check_output(path))
        except OutputError as error:  # such as that it holds edits
            text = str(error)
        if not await Menu("That file exists", choices, text).ask():
            return None
    return path


async def _project_path(view: View, session: Session) -> str | None:
    if not session.project:
        return await _ask_path(view, "Save the project", session.stem, PROJECT_ENDING)
    if not session.overtaken:
        return session.project
    title = "Saved elsewhere meanwhile: save yours as"
    return await _ask_path(view, title, f"{session.stem}-2", PROJECT_ENDING)


async def save(view: View, session: Session) -> bool:
    if not (path := await _project_path(view, session)):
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
    menu = [*own, *[_QUOTES] * bool(session.result.quotes()), *_FORMATS]
    menu.append(Choice(_COLUMNS, "Columns…", "add some that reports leave out"))
    while (chosen := await Menu("Export", menu).ask()) == _COLUMNS:
        await _pick_columns(view, session)
    if not chosen:
        return
    ending, name, options = chosen
    if path := await _ask_path(view, "Export", f"{session.stem}-{name}", ending):
        async with session.turn:
            result = session.result.using(**session.summary_settings)
            write = partial(result.export, path, show=session.shown_columns, **options)
            await view.watched("Exporting", lambda progress: write(progress=progress))
        view.say(f"Wrote {path}")


async def _pick_columns(view: View, session: Session) -> None:
    names, shown = await compute(session.result.withheld_columns), session.shown_columns
    text = "Reports show plain categories, and no column that may name people. Enter adds one."
    name = None
    while True:
        choices = [Choice(each, each, "shown" if each in shown else "left out") for each in names]
        menu = Menu("Columns in reports", choices, text if names else "None is left out.", name)
        if (name := await menu.ask()) is None:
            return
        shown ^= {name}


async def may_leave(view: View, session: Session) -> bool:
    if not session.unsaved and not session.turn.locked():
        return True
    text = f"This analysis has {counted(len(session.result.edits), 'edit')}, not all saved."
    choices = [Choice("save", "Save them first"), Choice("drop", "Leave without saving")]
    if session.turn.locked():
        text = "An edit, a save or an export is still under way."
    answer = await Menu("Unsaved changes", choices, text).ask()
    return answer == "drop" or (answer == "save" and await save(view, session))
