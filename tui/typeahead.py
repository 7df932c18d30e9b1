"""Keys that arrive in a burst, as they do over a slow link, act as if typed one by one."""

import asyncio
from collections import deque
from contextlib import suppress

from textual import events
from textual.app import App
from textual.message_pump import MessagePump
from textual.worker import WorkType

_PATIENCE = 0.5  # a screen that closes meanwhile never answers
_AWAITED = ("_load", "on_listing_chosen", "action_go", "action_copy", "leave")
"""Tasks that the next key waits for, since it is meant for what they will leave on screen."""


class TypeAhead:
    """Textual sends a whole burst to one widget, even if its first key opens another screen."""

    def __init__(self, app: App[None]) -> None:
        self._app = app
        self._waiting: deque[events.Event] = deque()

    def holds(self, event: events.Event) -> bool:
        """Take the event, to post it again in its turn, unless this is its turn."""
        if not isinstance(event, events.Key | events.Paste) or event.is_forwarded:
            return False
        if self._waiting and event is self._waiting[0]:
            return False
        self._waiting.append(event)  # first, since from Python 3.12 a worker starts at once
        if len(self._waiting) == 1:
            release: WorkType[None] = self._release
            self._app.run_worker(release, group="typeahead")
        return True

    async def _release(self) -> None:
        while self._waiting:
            await self._filled()
            self._app.post_message(self._waiting[0])
            await self.settled()
            self._waiting.popleft()

    async def _filled(self) -> None:
        for _ in range(100):
            if all(each.is_finished or each.group not in _AWAITED for each in self._app.workers):
                return
            await asyncio.sleep(0.01)
            await self.settled()

    async def settled(self) -> None:
        """A key goes out from the app and bubbles back; so does what its action then posts."""
        app, quiet = self._app, 0
        while quiet < 2 and app.is_running and app.screen_stack:
            before = screen, focused = app.screen, app.focused
            await _drained(app)
            for node in (focused or screen).ancestors_with_self:
                if app.screen_stack[-1:] == [screen]:
                    await _drained(node)
            same = app.screen_stack[-1:] == [screen] and before == (app.screen, app.focused)
            quiet = quiet + 1 if same else 0


async def _drained(node: MessagePump) -> None:
    reached = asyncio.Event()
    if node.call_later(reached.set):
        with suppress(TimeoutError):
            await asyncio.wait_for(reached.wait(), _PATIENCE)
