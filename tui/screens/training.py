"""Reading and training, as they go; and the questions that may come first."""

import time
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from textual.app import ComposeResult
from textual.containers import Container

import summarizer
from summarizer.errors import AmbiguousColumnError, OutputError
from summarizer.settings import Settings, changeable
from tui.charts import Curve
from tui.jobs import Job, compute, task
from tui.navigation import Begin
from tui.screens.dialogs import Choice, Menu
from tui.screens.view import HERE, View, key
from tui.session import PROJECT_ENDING, Session, ready, source_name
from tui.startup import defer_unused_numpy
from tui.text import counted
from tui.widgets.bars import Line, progress_line
from tui.widgets.lines import titled, word_list
from tui.widgets.listing import Listing
from tui.widgets.page import Page

if TYPE_CHECKING:
    from summarizer import Pending, Recovery, Result

_WORDS = 6  # the later ones change at every step, and say little
_STOP = "Stop and keep what is there"


def _offer(pending: "Pending") -> Menu:
    when = time.strftime("%H:%M on %d %B", time.localtime(pending.saved_at))
    text = (
        f"There is unsaved work on this from {when}: {counted(pending.topics, 'topic')} in "
        f"{counted(pending.documents, 'document')}, with {counted(pending.edits, 'edit')}."
    )
    text += " Its gistmap is still running, perhaps on a dropped connection." * pending.running
    text += " The input may have changed since." * pending.changed
    afresh = Choice(False, "Start afresh", "" if pending.running else "drops that work")
    return Menu("Resume your work?", [Choice(True, "Resume"), afresh], text)


class TrainingScreen(View):
    BINDINGS = [key(HERE, "escape,s", "stop", _STOP, _STOP)]

    def __init__(self, source: Any, settings: Settings, session: Session | None = None) -> None:
        """`source` is a list of paths or, with a session, its corpus or a part of that."""
        super().__init__(session.name if session else source_name(source))
        self._source, self._settings, self._session = source, settings, session
        self._stage, self._words = Line(id="stage"), Listing("forming", "pane")
        self._curve = Page("curve", "pane")
        self._shown: list[list[str]] = []

    def body(self) -> ComposeResult:
        yield self._stage
        yield Container(self._words, self._curve, classes="panes")

    def on_mount(self) -> None:
        self._curve.can_focus = False
        self._curve.border_title = titled("Likelihood", "log, per word, by iteration")
        self._words.border_title = titled("Topics")
        self._words.show_note("Their words will form here.")
        self.show_progress(Job("Starting"))
        self.call_after_refresh(self._work)  # numpy's import would delay the first paint

    def show_progress(self, job: Job) -> None:
        self._stage.update(progress_line(job, 24))
        if job.words and job.words is not self._shown:
            self._shown, curve = job.words, job.step.likelihoods
            topics = [words[:_WORDS] for words in job.words]
            self._words.border_title = titled(counted(len(topics), "topic"))
            self._words.show(len(topics), lambda n, width: [word_list(topics[n], width)], None, ())
            height = max(2, min(8, self._curve.size.height - 2))
            self._curve.fill([Curve(range(1, len(curve) + 1), curve, height=height)])

    def action_stop(self) -> None:
        if self.job:
            self.job.stopping = True
            self.say("Stopping…")

    @task
    async def _work(self) -> None:
        session, failure = self._session, None
        try:
            if session:
                before = session.result
                await compute(session.start_over, await self._train())
                if self._source is not before.corpus:
                    session.wholes.append(before)
            else:
                await compute(defer_unused_numpy)
                recovery = await compute(lambda: summarizer.Recovery(self._source))
                try:
                    session = await self._resume_or_train(recovery)
                finally:
                    if not session:
                        recovery.close()
            if session and not session.project:
                with suppress(OutputError):  # the table tries again, and warns
                    await compute(session.protect)  # so that a kill cannot lose what was seen
        except Exception as error:
            failure = error
        self.post_message(Begin(session, failure))

    async def _resume_or_train(self, recovery: "Recovery") -> Session | None:
        paths = self._source
        if pending := await compute(recovery.pending):
            if (resume := await _offer(pending).ask()) is None:
                return None
            if resume:
                result = await compute(lambda: ready(recovery.resume()))
                return Session(paths, result, recovery, resumed=True)
            await compute(recovery.discard)
        is_part = bool(self._settings.where)  # and so must not be saved over the whole
        if paths[0].lower().endswith(PROJECT_ENDING) and not is_part:  # it is not refitted
            self._settings = Settings(**{k: getattr(self._settings, k) for k in changeable()})
        while True:
            try:
                return Session(paths, await self._train(), recovery, is_part)
            except AmbiguousColumnError as error:
                if "-" in paths or not error.columns:  # a pipe cannot be read twice
                    raise
                choices = [Choice(name, name, cell[:200]) for name, cell in error.examples.items()]
                if (column := await Menu(error.title, choices).ask()) is None:
                    return None
                self._settings = replace(self._settings, text_column=(column,))

    async def _train(self) -> "Result":
        source, settings = self._source, self._settings
        return await self.watched(
            "Starting", lambda progress: ready(summarizer.fit(source, settings, progress=progress))
        )
