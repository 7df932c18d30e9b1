"""Correcting the topics. Each edit is the library's; this only asks for its arguments."""

from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, ClassVar

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from summarizer.errors import EditError, OutputError
from summarizer.progress import Progress
from summarizer.settings import RANKINGS, Settings
from tui.jobs import lasting_task
from tui.screens import saving
from tui.screens.dialogs import Choice, Dialog, Menu, Prompt
from tui.screens.options import SettingsForm
from tui.screens.ranked import RankedView
from tui.screens.training import TrainingScreen, ready

if TYPE_CHECKING:
    from summarizer import Result

Edit = Callable[["Result", Progress], "Result"]
Note = Callable[["Result", "Result"], str]
"""What to say, given the results before and after."""
_RANKING_NOTES = {
    "information": "Words by mutual information: both common in the topic and special to it.",
    "common": "Words most common in the topic.",
    "distinctive": "Words most distinctive of the topic.",
}


def _words(text: str) -> list[str]:
    return text.replace(",", " ").replace("，", " ").split()


def _saying(text: str) -> Note:
    """In place of the library's words, which name a topic by an id that the table does not show."""
    return lambda before, after: f"{text}. u undoes."


class _TrainDialog(Dialog[Settings]):
    HINT = "enter changes · t trains · esc cancels"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("t", "train")]

    def __init__(self, settings: Settings) -> None:
        super().__init__("Train afresh")
        self._form = SettingsForm(settings, ("topics",))

    def body(self) -> ComposeResult:
        yield self._form

    def action_train(self) -> None:
        self.answer(self._form.settings)


class EditingView(RankedView):
    @lasting_task
    async def edit(self, label: str, change: Edit, note: Note | None = None) -> None:
        def changed(progress: Progress) -> "Result":
            after = ready(change(before, progress))
            with suppress(OutputError):  # showing it tries again, and warns
                self.session.protect(after)  # so that a kill cannot lose an edit that was seen
            return after

        async with self.session.turn:
            before = self.result
            self.measure(stability=False)  # leave the cores to the edit
            try:
                after = await self.watched(label or "Editing", changed)
            except Exception as error:
                self.measure()
                if (
                    not isinstance(error, EditError)
                    or cell_len(str(error)) > self.status.size.width
                ):
                    raise
                self.say(str(error), "$warning")
                return
            new = {topic.id for topic in after.topics} - {topic.id for topic in before.all_topics}
            self.show_result(after, next(iter(new)) if len(new) == 1 else None)
            self.say(note(before, after) if note else f"{after.edits[-1]}. u undoes.")

    def action_level(self, finer: bool) -> None:
        self.edit(
            "Finding finer topics" if finer else "Finding coarser topics",
            lambda result, progress: (result.finer if finer else result.coarser)(progress=progress),
            lambda _, after: f"{after.edits[-1]}. The preview says where each came from.",
        )

    def action_ranking(self) -> None:
        def following(result: "Result", progress: Progress) -> "Result":
            place = RANKINGS.index(result.settings.ranking) + 1
            return result.using(ranking=RANKINGS[place % len(RANKINGS)])

        self.edit("", following, lambda _, after: _RANKING_NOTES[after.settings.ranking])

    def action_undo(self) -> None:
        self.edit(
            "",
            lambda result, _: result.undo(),
            lambda before, after: f"Undid: {before.edits[-1]}. U redoes.",
        )

    def action_redo(self) -> None:
        self.edit("", lambda result, _: result.redo())

    @lasting_task
    async def action_rename(self) -> None:
        if topic := self.topic:
            prompt = Prompt("Rename", ", ".join(topic.words), str, topic.name or "")
            name = await self.app.push_screen_wait(prompt)
            if name is not None and name != (topic.name or ""):
                self.edit("", lambda result, _: result.rename(topic.id, name), _saying("Renamed"))

    def action_hide(self) -> None:
        if topic := self.topic:
            note = _saying("Shown again" if topic.hidden else "Hidden, at the end of the table")
            self.edit("", lambda result, _: result.hide(topic.id, not topic.hidden), note)

    @lasting_task
    async def action_merge(self) -> None:
        if not (topic := self.topic):
            return
        nearest = [other for other, _ in self.details.get(topic.id, ([], []))[1]]
        others = [other for other in self.result.all_topics if other.id != topic.id]
        others.sort(key=lambda other: [*nearest, other.id].index(other.id))
        choices = [Choice(other.id, other.title, ", ".join(other.words[3:])) for other in others]
        if not choices:
            self.say("There is no other topic.")
            return
        other = await self.app.push_screen_wait(Menu(f"Merge “{topic.title}” with", choices))
        if other is not None:
            self.edit("Merging", lambda result, _: result.merge(topic.id, other), _saying("Merged"))

    def action_split(self) -> None:
        if topic := self.topic:
            self.edit(
                "Splitting",
                lambda result, progress: result.split(topic.id, progress=progress),
                _saying("Split in two"),
            )

    @lasting_task
    async def action_ban(self) -> None:
        text = "The words leave every topic, and training goes on from where it stands."
        text += f"\n\nThis topic has: {', '.join(self.topic.words)}" if self.topic else ""
        if words := await self.app.push_screen_wait(Prompt("Ban words", text, _words)):
            self.edit("Retraining", lambda result, progress: result.ban(*words, progress=progress))

    @lasting_task
    async def action_seed(self) -> None:
        prompt = Prompt("Add a topic", "A few words that it should be about.", _words)
        if words := await self.app.push_screen_wait(prompt):
            self.edit(
                "Training", lambda result, progress: result.seed_topic(*words, progress=progress)
            )

    @lasting_task
    async def action_train(self) -> None:
        choices = [
            Choice("afresh", "Train afresh", "with another number of topics, seed or method"),
            Choice("continue", "Continue", "from where the model stands, keeping the edits"),
        ]
        first = "continue" if self.result.model.stopped else "afresh"
        answer = await self.app.push_screen_wait(Menu("Train", choices, current=first))
        if answer == "continue":
            self.edit("Training", lambda result, progress: result.retrain(progress=progress))
        elif answer:
            settings = await self.app.push_screen_wait(_TrainDialog(self.result.settings))
            if settings and await saving.may_leave(self, self.session) and self.is_active:
                self.app.switch_screen(TrainingScreen([], settings, again=self.session))
