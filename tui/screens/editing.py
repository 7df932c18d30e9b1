"""Correcting the topics. Each edit is the library's; this only asks for its arguments."""

from collections.abc import Callable
from typing import TYPE_CHECKING, ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from summarizer.progress import Progress
from summarizer.settings import RANKINGS, Settings
from tui.jobs import lasting_task
from tui.screens import saving
from tui.screens.dialogs import Choice, Dialog, Menu, Prompt
from tui.screens.options import SettingsForm
from tui.screens.ranked import RankedView
from tui.screens.training import TrainingScreen, ready
from tui.text import counted

if TYPE_CHECKING:
    from summarizer import Result

Edit = Callable[["Result", Progress], "Result"]
_RANKING_NAMES = {
    "information": "by mutual information: both common in the topic and special to it",
    "common": "most common in the topic",
    "distinctive": "most distinctive of the topic",
}


def _words(text: str) -> list[str]:
    return text.replace(",", " ").replace("，", " ").split()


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
    async def edit(
        self, label: str, change: Edit, note: Callable[["Result"], str] | None = None
    ) -> None:
        async with self.session.turn:
            before = self.result
            self.measure(stability=False)  # leave the cores to the edit
            try:
                after = await self.watched(label, lambda progress: ready(change(before, progress)))
            except Exception:
                self.measure()
                raise
            new = {topic.id for topic in after.topics} - {topic.id for topic in before.all_topics}
            self.show_result(after, next(iter(new)) if len(new) == 1 else None)
            self.say(note(after) if note else f"{_last_edit(after)}. u undoes.")

    def action_level(self, finer: bool) -> None:
        self.edit(
            "Finding finer topics" if finer else "Finding coarser topics",
            lambda result, progress: (result.finer if finer else result.coarser)(progress=progress),
            lambda result: (
                f"{counted(len(result.topics), 'topic')}. The preview says where each came from."
            ),
        )

    def action_ranking(self) -> None:
        def following(result: "Result", progress: Progress) -> "Result":
            place = RANKINGS.index(result.settings.ranking) + 1
            return result.using(ranking=RANKINGS[place % len(RANKINGS)])

        self.edit("", following, lambda result: f"Words {_RANKING_NAMES[result.settings.ranking]}.")

    @lasting_task
    async def action_undo(self) -> None:
        async with self.session.turn:
            undone = _last_edit(self.result)
            if not self.result.can_undo:
                self.say("Nothing to undo.")
                return
        self.edit("", lambda result, _: result.undo(), lambda _: f"Undid: {undone}. U redoes.")

    def action_redo(self) -> None:
        if self.result.can_redo or self.session.turn.locked():
            self.edit("", lambda result, _: result.redo())
        else:
            self.say("Nothing to redo.")

    @lasting_task
    async def action_rename(self) -> None:
        if topic := self.topic:
            prompt = Prompt("Rename", ", ".join(topic.words), str, topic.name or "")
            name = await self.app.push_screen_wait(prompt)
            if name is not None and name != (topic.name or ""):
                self.edit("", lambda result, _: result.rename(topic.id, name))

    def action_hide(self) -> None:
        if topic := self.topic:
            self.edit("", lambda result, _: result.hide(topic.id, not topic.hidden))

    @lasting_task
    async def action_merge(self) -> None:
        if not (topic := self.topic):
            return
        nearest = [other for other, _ in self._details.get(topic.id, ([], []))[1]]
        others = [other for other in self.result.all_topics if other.id != topic.id]
        others.sort(key=lambda other: [*nearest, other.id].index(other.id))
        choices = [Choice(other.id, other.title, ", ".join(other.words[3:])) for other in others]
        if not choices:
            self.say("There is no other topic.")
            return
        other = await self.app.push_screen_wait(Menu(f"Merge “{topic.title}” with", choices))
        if other is not None:
            self.edit("Merging", lambda result, _: result.merge(topic.id, other))

    def action_split(self) -> None:
        if topic := self.topic:
            self.edit(
                "Splitting", lambda result, progress: result.split(topic.id, progress=progress)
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


def _last_edit(result: "Result") -> str:
    text = result.edits[-1].rstrip(".") if result.edits else "Done"
    return text[0].upper() + text[1:]
