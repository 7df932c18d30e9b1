"""Correcting the topics. Each flow asks for what its edit needs, and has the library make it."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from rich.cells import cell_len

import summarizer
from summarizer.errors import EditError, OutputError
from summarizer.progress import Progress
from summarizer.settings import OLLAMA_URL, RANKINGS, Settings
from tui.evidence import Entry
from tui.jobs import compute, lasting_task
from tui.navigation import Begin, Train
from tui.screens.dialogs import Choice, Menu, PathPrompt, Prompt, confirm, pick, tick
from tui.screens.options import TrainDialog
from tui.screens.result_view import ResultView
from tui.screens.saving import may_leave
from tui.screens.view import key
from tui.session import ready
from tui.text import counted, one_line

if TYPE_CHECKING:
    from summarizer import Chapter, Corpus, Result, Topic

Change = Callable[["Result", Progress], "Result"]
Note = Callable[["Result", "Result"], str]
"""What to say, given the results before and after."""
_RANKING_NOTES = {
    "information": "Words by mutual information: both common in the topic and special to it.",
    "common": "Words most common in the topic.",
    "distinctive": "Words most distinctive of the topic.",
}
ANSWERS = "speaker!=interviewer"
_ONE_DOCUMENT = "In this document only"
CORRECT = "Correct"
CODING_KEYS = [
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
        """`flow` names a function of this module."""
        await globals()[flow](self, *arguments)

    def on_screen_resume(self) -> None:
        self.catch_up()

    def catch_up(self) -> None:
        before, self.result = self.result, self.session.result
        if self.result is not before:
            self.result_changed(before)

    def result_changed(self, before: "Result") -> None:
        raise NotImplementedError

    async def selected(self) -> Entry | None:
        """The passage under the cursor, and what to quote from it."""
        return None

    async def edit(self, change: Change, note: Note | str = "", label: str = "Editing") -> None:
        """A plain `note` replaces the history's words, which name topics by their unseen ids."""

        def changed(progress: Progress) -> "Result":
            after = ready(change(before, progress))
            with suppress(OutputError):  # showing it tries again, and warns
                self.session.protect(after)  # so that a kill cannot lose an edit that was seen
            return after

        async with self.session.turn:
            before = self.session.result
            try:
                after = self.session.result = await self.watched(label, changed)
            except EditError as error:
                if cell_len(str(error)) > self.status.size.width:
                    raise
                self.say(str(error), "$warning")
                return
        if len(after.corpus) < len(before.corpus) and not self.is_active:
            self.post_message(Begin(self.session))  # later screens may show rows that are gone
        self.catch_up()
        self.say(note(before, after) if callable(note) else f"{note or after.edits[-1]}. u undoes.")


# Topics


async def level(view: EditingView, finer: bool) -> None:
    await view.edit(
        lambda old, progress: (old.finer if finer else old.coarser)(progress=progress),
        lambda _, after: f"{after.edits[-1]}. The preview says where each came from.",
        "Finding finer topics" if finer else "Finding coarser topics",
    )


async def ranking(view: EditingView) -> None:
    await view.edit(
        lambda old, _: old.using(ranking=following(RANKINGS, old.settings.ranking)),
        lambda _, after: _RANKING_NOTES[after.settings.ranking],
    )


async def undo(view: EditingView) -> None:
    if view.result.history.can_undo("update") and len(view.app.screen_stack) > 2:
        view.say("Go back to the topics to take out the added documents.", "$warning")
        return
    await view.edit(lambda old, _: old.undo(), lambda old, _: f"Undid: {old.edits[-1]}. U redoes.")


async def redo(view: EditingView) -> None:
    await view.edit(lambda old, _: old.redo())


async def rename(view: EditingView, topic: "Topic") -> None:
    name = await Prompt("Rename", ", ".join(topic.words), str, topic.name or "").ask()
    if name not in (None, topic.name or ""):
        await view.edit(lambda old, _: old.rename(topic.id, name), "Renamed")


async def model_names(view: EditingView) -> None:
    title = "Names from a language model"
    if not (model := await Prompt(title, "The model's name, as its server knows it.", str).ask()):
        return
    text = "The address of an OpenAI-compatible server, such as Ollama or llama.cpp."
    server = await Prompt(title, text, partial(summarizer.NameServer, model), OLLAMA_URL).ask()
    if server and await confirm(title, server.notice, "Send them"):
        await view.edit(lambda old, progress: old.name_topics(model, server.url, progress=progress))


async def hide(view: EditingView, topic: "Topic") -> None:
    note = "Shown again" if topic.hidden else "Hidden, at the end of the table"
    await view.edit(lambda old, _: old.hide(topic.id, not topic.hidden), note)


async def merge(view: EditingView, topic: "Topic") -> None:
    nearest = [other for other, _ in await compute(view.result.related, topic.id)]
    choices = _other_topics(view.result, topic.id)
    choices.sort(key=lambda each: [*nearest, each.value.id].index(each.value.id))
    if not choices:
        view.say("There is no other topic.")
    elif other := await Menu(f"Merge “{topic.title}” with", choices).ask():
        await view.edit(lambda old, _: old.merge(topic.id, other.id), "Merged")


def _other_topics(result: "Result", but: int | None) -> list[Choice]:
    others = [topic for topic in result.all_topics if topic.id != but]
    return [Choice(topic, topic.title, ", ".join(topic.other_words)) for topic in others]


async def split(view: EditingView, topic: "Topic") -> None:
    await view.edit(lambda old, progress: old.split(topic.id, progress=progress), "Split in two")


async def ban(view: EditingView, topic: "Topic") -> None:
    text = "The words leave every topic, and training goes on from where it stands."
    text += f"\n\nThis topic has: {', '.join(topic.words)}"
    if words := await Prompt("Ban words", text, partial(re.findall, r"[^,，\s]+")).ask():
        await view.edit(lambda old, progress: old.ban(*words, progress=progress))


async def seed(view: EditingView) -> None:
    typed = await Prompt("Add a topic", "A few words or phrases, with commas between.", str).ask()
    if words := [each.strip() for each in re.split("[,，]", typed or "") if each.strip()]:
        await view.edit(lambda old, progress: old.seed_topic(*words, progress=progress))


async def update(view: EditingView) -> None:
    def note(before: "Result", after: "Result") -> str:
        added = after.edits[-1].partition(". ")[0]  # its advice is too long for one line
        is_outgrown = len(after.corpus) > 2 * len(before.corpus)
        return f"{added}. {'Most are new: t retrains.' if is_outgrown else ''}"

    text = "A file or a folder. Topics keep their names."
    if view.session.wholes:
        text += " They join this part only: to add them to the whole, go back with Z first."
    if path := await PathPrompt("Add documents", text, _path).ask():
        await view.edit(lambda old, progress: old.update(path, progress=progress), note, "Adding")


def _path(typed: str) -> Path:
    if typed in ("", "-"):  # the whole current folder, or the keyboard
        raise EditError("Type the name of a file or a folder.")
    return Path(typed)


# Passages


async def keep(view: EditingView) -> None:
    def note(_: "Result", after: "Result") -> str:
        verb = "Kept" if after.quotes().overlaps(quote) else "Dropped"
        size = counted(len(after.quotes()), "quote")
        return f"{verb}: {size} in all. e exports them; K in the table lists them."

    if selected := await view.selected():
        quote = selected.quote
        await view.edit(lambda old, _: old.keep(quote, not old.quotes().overlaps(quote)), note)


async def move(view: EditingView) -> None:
    if not (selected := await view.selected()):
        return
    passage, text = selected.passage, one_line(selected.passage.text)
    extent = text if len(text) < 130 else f"{text[:60]} … {text[-60:]}"
    choices = _other_topics(view.result, passage.topic)
    if passage.topic is not None:
        choices.append(Choice(False, "No topic"))
    if (answer := await Menu("Move this passage to", choices, extent).ask()) is not None:
        topic, title = (answer.id, answer.title) if answer else (None, "no topic")
        await view.edit(lambda old, _: old.move(passage, topic), f"Moved to {title}")


async def rename_chapter(view: EditingView, chapter: "Chapter") -> None:
    text = "An empty title brings back the one that was found."
    title = await Prompt("Rename this chapter", text, str, chapter.title).ask()
    if title not in (None, chapter.title):
        await view.edit(lambda old, _: old.rename_chapter(chapter, title), "Renamed")


async def rename_speaker(view: EditingView) -> None:
    known, selected = await compute(view.result.values, "speaker"), await view.selected()
    title, row = "Rename a speaker", None
    choices = [Choice(name, name, counted(size, "document")) for name, size in known.items()]
    if not (name := await Menu(title, choices, current=selected and selected.quote.speaker).ask()):
        return
    if selected and known[name] > 1:
        if not (scope := await pick(name, ["In every document", _ONE_DOCUMENT])):
            return
        row = selected.passage.row if scope == _ONE_DOCUMENT else None
    new = await Prompt(title, "The text itself does not change.", str, name).ask()
    if new is not None and new != name:
        await view.edit(lambda old, _: old.rename_speaker(name, new, row))


# Training


async def train(view: EditingView) -> None:
    choices = [
        Choice("afresh", "Train afresh", "with another number of topics, seed or method"),
        Choice("continue", "Continue", "from where the model stands, keeping the edits"),
    ]
    first = "continue" if view.result.model.stopped else "afresh"
    answer = await Menu("Train", choices, current=first).ask()
    if answer == "continue":
        await view.edit(lambda old, progress: old.retrain(progress=progress))
    elif answer and (settings := await TrainDialog(view.result.settings).ask()):
        await _refit(view, settings)


async def unit(view: EditingView) -> None:
    other = "documents" if view.result.unit == "passages" else "passages"
    await _refit(view, replace(view.result.settings, unit=other))


async def embed(view: EditingView) -> None:
    model = summarizer.auto_model(view.result.corpus)
    text = (
        f"This downloads {model.name} ({model.megabytes} MB) from Hugging Face, "
        "unless you already have it. Your texts stay on this machine."
    )
    if await confirm("Embedding model", text, "Download and train afresh"):
        settings = replace(view.result.settings, embeddings="auto", method="default")
        await _refit(view, settings)


async def text_column(view: EditingView) -> None:
    corpus = view.result.corpus
    if len(examples := await compute(summarizer.text_choices, corpus)) < 2:
        view.say("There is no other column of text.")
        return
    choices = [Choice({name}, name, cell[:200]) for name, cell in examples.items()]
    choices.insert(0, Choice(set(), "Several together…", "such as the parts of one question"))
    current = set(corpus.text_columns[-1:])
    if (chosen := await Menu("Find the topics of", choices, current=current).ask()) == set():
        await tick("Several together", "Enter adds a column; Esc is done.", list(examples), chosen)
    if chosen and chosen != set(corpus.text_columns):
        columns = tuple(name for name in examples if name in chosen)
        await _refit(view, replace(view.result.settings, text_column=columns))


async def zoom(view: EditingView, query: str) -> None:
    if not query:
        view.say("Filter the list first, with / or f.")
        return
    part = await view.watched("Finding the part", lambda _: view.result.part(query))
    settings = replace(view.result.settings, topics=None, unit=None, where=None)
    await _refit(view, settings, part)


async def zoom_in(view: EditingView, topic: "Topic") -> None:
    await zoom(view, topic_query(view.result, topic.id))


async def zoom_out(view: EditingView) -> None:
    if not view.session.wholes:
        view.say("There is no larger analysis to go back to. z finds the topics of a part.")
    elif await may_leave(view, view.session):
        view.session.start_over(view.session.wholes.pop())
        view.catch_up()
        view.say()


async def _refit(view: EditingView, settings: Settings, part: "Corpus | None" = None) -> None:
    if await may_leave(view, view.session):
        view.post_message(Train(view, part or view.session.result.corpus, settings))


def topic_query(result: "Result", topic: int) -> str:
    """By title, which still means something once this topic is gone; by id if two share it."""
    title = result.topic(topic).title
    is_clear = [each.title for each in result.all_topics].count(title) == 1 and title[:1].isalpha()
    return summarizer.condition("topic", title if is_clear else str(topic))


def following(choices: Sequence[str], current: str) -> str:
    return choices[(choices.index(current) + 1) % len(choices)]
