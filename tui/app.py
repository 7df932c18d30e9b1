"""The app: its look, the keys that work everywhere, opening screens, and showing errors."""

import asyncio
from contextlib import suppress
from pkgutil import resolve_name

from textual import events
from textual.app import App
from textual.binding import Binding
from textual.content import Content

import summarizer
from summarizer.errors import GistmapError, StoppedError
from summarizer.settings import Settings
from tui import themes
from tui.jobs import Failed, compute, lasting_task
from tui.navigation import SCREENS, Begin, Navigate, Route, Train
from tui.screens.dialogs import Dialog, Reader
from tui.screens.help import help_page, palette
from tui.screens.saving import may_leave
from tui.screens.start import StartScreen
from tui.screens.training import TrainingScreen
from tui.screens.view import View
from tui.session import Session
from tui.text import plain
from tui.typeahead import TypeAhead


def _screen(session: Session, result: "summarizer.Result", route: Route) -> View:
    return resolve_name(f"tui.screens.{SCREENS[route.screen]}")(session, result, route)


def _notice(title: str, text: str) -> Reader:
    return Reader(title, [Content(line) for line in plain(text).splitlines()])


class Gistmap(App[None], inherit_bindings=False):
    TITLE = "gistmap"
    CSS_PATH = "app.tcss"
    ENABLE_COMMAND_PALETTE = False  # Textual's own animates and blinks
    ALLOW_SELECT = False
    BINDINGS = [
        Binding("question_mark,f1", "help", "Help", tooltip="Help for this screen"),
        Binding("ctrl+p", "palette", show=False, tooltip="Find an action by name"),
        Binding("T", "next_theme", show=False, tooltip="Colours: dark, light or the terminal's"),
        Binding("ctrl+c", "interrupt", show=False, priority=True, tooltip="Stop a job, or quit"),
        Binding("q,ctrl+q", "leave", "Quit"),
    ]

    def __init__(self, paths: list[str], settings: Settings) -> None:
        super().__init__()
        self.paths, self.settings = paths, settings
        self.session: Session | None = None
        self.faults: list[Exception] = []
        """Errors that were no fault of the user's."""
        self.finished = False
        """Whether the user chose to quit. After any other end, the work is kept for recovery."""
        self._typeahead = TypeAhead(self)
        self.animation_level = "none"
        for theme in themes.THEMES:
            self.register_theme(theme)
        self.ansi_theme_dark = themes.named_colours(themes.DARK)
        self.ansi_theme_light = themes.named_colours(themes.LIGHT)
        self.theme = themes.first_theme(self.console.color_system)

    def on_mount(self) -> None:
        first = TrainingScreen(self.paths, self.settings) if self.paths else None
        self.push_screen(first or StartScreen(self.settings))

    async def on_event(self, event: events.Event) -> None:
        # A screen that opened while the terminal was behind another window would get no focus.
        if isinstance(event, events.AppBlur) or self._typeahead.holds(event):
            return
        pressed = isinstance(event, events.Key) and not event.is_forwarded and self.screen_stack
        if pressed and isinstance(self.screen, View) and not self.screen.job:
            self.screen.say()
        await super().on_event(event)

    async def at_rest(self) -> None:
        """For scripts that drive the app: wait until all that is left are questions to the user."""
        calm = 0
        while calm < 2:
            await self._typeahead.settled()
            asking = sum(isinstance(each, Dialog) for each in self.screen_stack)
            asking -= sum(isinstance(each, Reader) for each in self.screen_stack)
            busy = sum(not worker.is_finished for worker in self.workers) > asking
            calm = 0 if busy else calm + 1
            drawn = asyncio.Event()
            if not self.is_running or not self.call_after_refresh(drawn.set):
                return
            with suppress(TimeoutError):  # a screen that closes drops the callback
                await asyncio.wait_for(drawn.wait(), 0.1)
            await asyncio.sleep(0.01 * busy)

    def on_failed(self, event: Failed) -> None:
        error = event.error
        if isinstance(error, StoppedError):
            if isinstance(self.screen, View):
                self.screen.say("Stopped.")
        elif isinstance(error, GistmapError):
            self.push_screen(_notice(error.title, str(error)))
        else:
            self.faults.append(error)
            text = "This is a fault in gistmap. Nothing was lost."
            self.push_screen(_notice("Something went wrong", f"{error!r}\n\n{text}"))

    def on_navigate(self, event: Navigate) -> None:
        if self.session and event.origin.is_active:  # a double click must not open two
            self.push_screen(_screen(self.session, event.result, event.route))

    def on_train(self, event: Train) -> None:
        if event.origin.is_active:
            self.settings = self.settings if self.session else event.settings
            self.switch_screen(TrainingScreen(event.source, event.settings, self.session))

    @lasting_task
    async def on_begin(self, event: Begin) -> None:
        session = event.session
        is_new, self.session = session is not self.session, session
        main = session and _screen(session, session.result, Route("topics"))
        with self.batch_update():
            while len(self.screen_stack) > 2:
                self.screen.dismiss()
            await self.switch_screen(main or StartScreen(self.settings))
            if session and is_new and session.is_one_long_text:
                await self.push_screen(_screen(session, session.result, Route("document")))
        if event.error:
            self.post_message(Failed(event.error))

    def action_help(self) -> None:
        self.push_screen(help_page(self.screen))

    @lasting_task
    async def action_palette(self) -> None:
        if action := await palette(screen := self.screen).ask():
            self.call_later(self.run_action, action, screen)

    def action_next_theme(self) -> None:
        names = [theme.name for theme in themes.THEMES]
        self.theme = names[(names.index(self.theme) + 1) % len(names)]

    def action_interrupt(self) -> None:
        screen = self.screen
        if isinstance(screen, Dialog):
            screen.answer(None)
        elif isinstance(screen, View) and screen.job and not screen.job.stopping:
            screen.job.stopping = True
        else:
            self.action_leave()

    @lasting_task
    async def action_leave(self, then_quit: bool = True) -> None:
        """Close the session, and quit or go to the start screen."""
        view = self.screen
        if not isinstance(view, View) or (self.session and not await may_leave(view, self.session)):
            return
        if then_quit:
            self.finished = True
            self.exit()
        elif session := self.session:
            await compute(session.close)
            self.post_message(Begin(None))
