"""Correcting the topics. Each flow asks for what its edit needs, and has the library make it."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.binding import Binding

import summarizer
from summarizer.errors import EditError, OutputError
from summarizer.progress import Progress
from summarizer.settings import OLLAMA_URL, RANKINGS, Settings
from tui.jobs import compute, lasting_task
from tui.navigation import Retrain
from tui.screens.dialogs import Choice, Dialog, Menu, Prompt
from tui.screens.options import SettingsForm, column_menu
from tui.screens.result_view import ResultView
from tui.screens.saving import may_leave
from tui.screens.view import key
from tui.session import ready
from tui.text import counted, one_line
from tui.widgets.topic_browser import TopicBrowser

if TYPE_CHECKING:
    from summarizer import Passage, Result, Sentence, Topic

Change = Callable[["Result", Progress], "Result"]
Note = Callable[["Result", "Result"], str]
"""What to say, given the results before and after."""
_RANKING_NOTES = {
    "information": "Words by mutual information: both common in the topic and special to it.",
    "common": "Words most common in the topic.",
    "distinctive": "Words most distinctive of the topic.",
}


CORRECT = Binding.Group("Correct")


def coding_keys() -> list[Binding]:
    """For the screens that show passages."""
    return [
        key(CORRECT, "K", "edit('keep')", "Keep this sentence as a quote, or drop it", "keep"),
        key(CORRECT, "r", "edit('move')", "Move this passage to another topic", "reassign"),
        key(CORRECT, "R", "edit('rename_speaker')", "Rename a speaker"),
        key(CORRECT, "u", "edit('undo')", "Undo"),
        key(CORRECT, "U,ctrl+r", "edit('redo')", "Redo"),
    ]


class EditingView(ResultView):
    """A screen that makes edits, and so follows the session's result."""

    @lasting_task
    async def action_edit(self, flow: str, *arguments: object) -> None:
        await globals()[flow](self, *arguments)

    def on_screen_resume(self) -> None:
        self.catch_up()

    def catch_up(self) -> None:
        before, self.result = self.result, self.session.result
        if self.result is not before:
            self.result_changed(before)

    def result_changed(self, before: "Result") -> None:
        raise NotImplementedError

    async def selected(self) -> "tuple[Passage, Passage | Sentence] | None":
        """The passage under the cursor, and what to quote from it."""
        return None


async def _edit(view: EditingView, label: str, change: Change, note: Note | str = "") -> None:
    """A plain `note` replaces the history's words, which name topics by ids that are not shown."""

    def changed(progress: Progress) -> "Result":
        after = ready(change(before, progress))
        with suppress(OutputError):  # showing it tries again, and warns
            view.session.protect(after)  # so that a kill cannot lose an edit that was seen
        return after

    async with view.session.turn:
        before, browsers = view.session.result, view.query(TopicBrowser)
        for browser in browsers:
            browser.measure(stability=False)  # leave the cores to the edit
        try:
            after = await view.watched(label, changed)
        except Exception as error:
            for browser in browsers:
                browser.measure()
            if not isinstance(error, EditError) or cell_len(str(error)) > view.status.size.width:
                raise
            view.say(str(error), "$warning")
            return
        view.session.result = after
        view.catch_up()
        view.session_changed()
        view.say(note(before, after) if callable(note) else f"{note or after.edits[-1]}. u undoes.")


async def level(view: EditingView, finer: bool) -> None:
    await _edit(
        view,
        "Finding finer topics" if finer else "Finding coarser topics",
        lambda result, progress: (result.finer if finer else result.coarser)(progress=progress),
        lambda _, after: f"{after.edits[-1]}. The preview says where each came from.",
    )


async def ranking(view: EditingView) -> None:
    def following(result: "Result", progress: Progress) -> "Result":
        place = RANKINGS.index(result.settings.ranking) + 1
        return result.using(ranking=RANKINGS[place % len(RANKINGS)])

    await _edit(view, "Editing", following, lambda _, after: _RANKING_NOTES[after.settings.ranking])


async def undo(view: EditingView) -> None:
    if view.result.history.can_undo("update") and len(view.app.screen_stack) > 2:
        view.say("Go back to the topics to take out the added documents.", "$warning")
        return

    def note(before: "Result", after: "Result") -> str:
        return f"Undid: {before.edits[-1]}. U redoes."

    await _edit(view, "Editing", lambda result, _: result.undo(), note)


async def redo(view: EditingView) -> None:
    await _edit(view, "Editing", lambda result, _: result.redo())


async def rename(view: EditingView, topic: "Topic") -> None:
    prompt = Prompt("Rename", ", ".join(topic.words), str, topic.name or "")
    name = await view.app.push_screen_wait(prompt)
    if name is not None and name != (topic.name or ""):
        await _edit(view, "Editing", lambda result, _: result.rename(topic.id, name), "Renamed")


async def model_names(view: EditingView) -> None:
    title, ask = "Names from a language model", view.app.push_screen_wait
    if not (model := await ask(Prompt(title, "The model's name, as its server knows it.", str))):
        return
    text = "The address of an OpenAI-compatible server, such as Ollama or llama.cpp."
    server = await ask(Prompt(title, text, partial(summarizer.NameServer, model), OLLAMA_URL))
    choices = [Choice(True, "Send them"), Choice(False, "Cancel")]
    if server and await ask(Menu(title, choices, server.notice)):
        await _edit(view, "Asking", lambda old, it: old.name_topics(model, server.url, progress=it))


async def hide(view: EditingView, topic: "Topic") -> None:
    note = "Shown again" if topic.hidden else "Hidden, at the end of the table"
    await _edit(view, "Editing", lambda result, _: result.hide(topic.id, not topic.hidden), note)


async def keep(view: EditingView) -> None:
    if not (selected := await view.selected()):
        return
    quote = selected[1]

    def note(_: "Result", after: "Result") -> str:
        verb = "Kept" if after.quotes().overlaps(quote) else "Dropped"
        size = counted(len(after.quotes()), "quote")
        return f"{verb}: {size} in all. e exports them; K in the table lists them."

    await _edit(view, "", lambda old, _: old.keep(quote, not old.quotes().overlaps(quote)), note)


async def move(view: EditingView) -> None:
    if not (selected := await view.selected()):
        return
    passage = selected[0]
    text = one_line(passage.text)
    extent = text if len(text) < 130 else f"{text[:60]} … {text[-60:]}"
    others = [other for other in view.result.all_topics if other.id != passage.topic]
    choices = [Choice(other, other.title, ", ".join(other.other_words)) for other in others]
    choices += [Choice(False, "No topic")] * (passage.topic is not None)
    answer = await view.app.push_screen_wait(Menu("Move this passage to", choices, extent))
    if answer is not None:
        topic, title = (answer.id, answer.title) if answer else (None, "no topic")
        await _edit(view, "Moving", lambda old, _: old.move(passage, topic), f"Moved to {title}")


async def merge(view: EditingView, topic: "Topic") -> None:
    nearest = [other for other, _ in view.query_one(TopicBrowser).details(topic)[1]]
    others = [other for other in view.result.all_topics if other.id != topic.id]
    others.sort(key=lambda other: [*nearest, other.id].index(other.id))
    if not others:
        view.say("There is no other topic.")
        return
    choices = [Choice(other.id, other.title, ", ".join(other.other_words)) for other in others]
    other = await view.app.push_screen_wait(Menu(f"Merge “{topic.title}” with", choices))
    if other is not None:
        await _edit(view, "Merging", lambda result, _: result.merge(topic.id, other), "Merged")


async def split(view: EditingView, topic: "Topic") -> None:
    note = "Split in two"
    await _edit(view, "Splitting", lambda old, report: old.split(topic.id, progress=report), note)


async def ban(view: EditingView) -> None:
    text = "The words leave every topic, and training goes on from where it stands."
    if topic := view.query_one(TopicBrowser).topic:
        text += f"\n\nThis topic has: {', '.join(topic.words)}"
    if words := await view.app.push_screen_wait(Prompt("Ban words", text, _words)):
        await _edit(view, "Retraining", lambda old, report: old.ban(*words, progress=report))


async def seed(view: EditingView) -> None:
    prompt = Prompt("Add a topic", "A few words or phrases, with commas between them.", _phrases)
    if words := await view.app.push_screen_wait(prompt):
        await _edit(view, "Training", lambda old, report: old.seed_topic(*words, progress=report))


async def update(view: EditingView) -> None:
    text = "A file or a folder. Topics keep their names."
    if path := await view.app.push_screen_wait(Prompt("Add documents", text, _path)):
        await _edit(
            view,
            "Adding documents",
            lambda old, report: old.update(path, progress=report),
            lambda _, after: f"{after.edits[-1]}.",
        )


def _path(typed: str) -> Path:
    if typed in ("", "-"):  # the whole current folder, or the keyboard
        raise EditError("Type the name of a file or a folder.")
    return Path(typed)


def _phrases(text: str) -> list[str]:
    return list(filter(None, map(str.strip, text.replace("，", ",").split(","))))


def _words(text: str) -> list[str]:
    return text.replace(",", " ").replace("，", " ").split()


async def train(view: EditingView) -> None:
    choices = [
        Choice("afresh", "Train afresh", "with another number of topics, seed or method"),
        Choice("continue", "Continue", "from where the model stands, keeping the edits"),
    ]
    first = "continue" if view.result.model.stopped else "afresh"
    answer = await view.app.push_screen_wait(Menu("Train", choices, current=first))
    if answer == "continue":
        await _edit(view, "Training", lambda result, progress: result.retrain(progress=progress))
    elif answer:
        await _train_afresh(
            view, await view.app.push_screen_wait(_TrainDialog(view.result.settings))
        )


async def unit(view: EditingView) -> None:
    other = "documents" if view.result.unit == "passages" else "passages"
    await _train_afresh(view, replace(view.result.settings, unit=other))


async def embed(view: EditingView) -> None:
    model = summarizer.auto_model(view.result.corpus)
    text = (
        f"This downloads {model.name} ({model.megabytes} MB) from Hugging Face, "
        "unless you already have it. Your texts stay on this machine."
    )
    choices = [Choice(True, "Download and train afresh"), Choice(False, "Cancel")]
    if await view.app.push_screen_wait(Menu("Embedding model", choices, text)):
        settings = replace(view.result.settings, embeddings="auto", method="default")
        await _train_afresh(view, settings)


async def _train_afresh(view: EditingView, settings: Settings | None) -> None:
    if settings and await may_leave(view, view.session) and view.is_active:
        view.post_message(Retrain(settings))


async def zoom(view: EditingView, query: str) -> None:
    if not query:
        view.say("Filter the list first, with / or f.")
        return
    part = await view.watched("Finding the part", lambda _: view.result.part(query))
    if await may_leave(view, view.session) and view.is_active:
        settings = replace(view.result.settings, topics=None, unit=None, where=None)
        view.post_message(Retrain(settings, part))


async def zoom_in(view: EditingView, topic: "Topic") -> None:
    await zoom(view, topic_query(view.result, topic.id))


async def zoom_out(view: EditingView) -> None:
    if not view.session.wholes:
        view.say("There is no larger analysis to go back to. z finds the topics of a part.")
    elif await may_leave(view, view.session):
        view.session.start_over(view.session.wholes.pop())
        view.catch_up()
        view.session_changed()
        view.say()


def topic_query(result: "Result", topic: int) -> str:
    """By title, which still means something once this topic is gone; by id if two share it."""
    title = result.topic(topic).title
    is_clear = [each.title for each in result.all_topics].count(title) == 1 and title[:1].isalpha()
    return summarizer.condition("topic", title if is_clear else str(topic))


async def rename_speaker(view: EditingView) -> None:
    known, selected = await compute(view.result.values, "speaker"), await view.selected()
    choices = [Choice(name, name, counted(size, "document")) for name, size in known.items()]
    menu = Menu("Rename a speaker", choices, current=selected and selected[1].speaker)
    if not (old := await view.app.push_screen_wait(menu)):
        return
    row = None
    if selected and known[old] > 1:
        scopes = [Choice("all", "In every document"), Choice("one", "In this document only")]
        if not (scope := await view.app.push_screen_wait(Menu(old, scopes))):
            return
        row = selected[0].row if scope == "one" else None
    prompt = Prompt("Rename a speaker", "The text itself does not change.", str, old)
    if (new := await view.app.push_screen_wait(prompt)) not in (None, old):
        await _edit(view, "Editing", lambda result, _: result.rename_speaker(old, new, row))


async def text_column(view: EditingView) -> None:
    corpus = view.result.corpus
    examples = await compute(summarizer.text_choices, corpus)
    if len(examples) < 2:
        view.say("There is no other column of text.")
        return
    menu = column_menu("Find the topics of", examples, corpus.text_columns)
    column = await view.app.push_screen_wait(menu)
    if not column or [column] == corpus.text_columns:
        return
    if await may_leave(view, view.session) and view.is_active:
        view.post_message(Retrain(replace(view.result.settings, text_column=(column,))))


class _TrainDialog(Dialog[Settings]):
    HINT = "enter changes · t trains · esc cancels"
    BINDINGS = [Binding("t", "train")]

    def __init__(self, settings: Settings) -> None:
        super().__init__("Train afresh")
        self._form = SettingsForm(settings, ("topics",))

    def body(self) -> ComposeResult:
        yield self._form

    def action_train(self) -> None:
        self.answer(self._form.settings)
