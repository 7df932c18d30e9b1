"""Keeping the app's unsaved work, so that a kill or a dropped connection loses nothing.

Each running app has a locked folder of its own. The corpus and the model lie there in files
of their own, so that an edit rewrites only what it changed.
"""

import hashlib
import json
import os
import secrets
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from summarizer.demo import DEMO, DEMO_INTERVIEWS, DEMO_MANDARIN
from summarizer.errors import OutputError, ProjectError
from summarizer.project.atomic import real_path, replacing
from summarizer.project.inputs import changed_since, input_files
from summarizer.recovery.slots import NOTE, Slot, claim, new_slot, note_in, slot_paths, tidy

if TYPE_CHECKING:
    from summarizer.result import Result

_STATE = "state"


@dataclass(frozen=True)
class Pending:
    """Work that an earlier run left unsaved."""

    saved_at: float
    documents: int
    topics: int
    edits: int
    changed: bool
    """Whether the sources have changed since. The work holds the documents as they were."""
    running: bool
    """Whether its app still runs, as it may for hours after a connection drops unnoticed."""


@dataclass(frozen=True)
class _Offer:
    path: Path
    slot: Slot | None
    sources: str


class Recovery:
    """The unsaved work on one set of paths. With no paths, or the demo's, it keeps nothing."""

    def __init__(self, paths: Sequence[str | os.PathLike[str]]) -> None:
        self._paths = sorted(path if path == "-" else real_path(path) for path in map(str, paths))
        demos = map(real_path, (DEMO, DEMO_INTERVIEWS, DEMO_MANDARIN))
        self._active = not set(self._paths) <= set(demos)
        self._key = _digest(self._paths)[:16]
        self._busy = threading.RLock()
        self._own: Slot | None = None
        self._offer: _Offer | None = None
        self._parts: dict[str, Any] = {}
        """By file name, each corpus and model that is on disk already."""
        self._sources: tuple[Any, str] = (None, "")
        """A corpus, and the fingerprint that its files had when it was first kept."""

    def pending(self) -> Pending | None:
        """The latest work of another run. Unless that still runs, it is reserved for this one."""
        with self._busy:
            self._withdraw_offer()
            tidy()
            for path in slot_paths(self._key) if self._active else ():
                if self._own and path == self._own.path:
                    continue
                slot, note = claim(path), note_in(path)
                with suppress(TypeError, KeyError):
                    sources = note.pop("sources")
                    changed = sources != self._fingerprint() or "-" in self._paths
                    found = Pending(**note, changed=changed, running=not slot)
                    self._offer = _Offer(path, slot, sources)
                    return found
            return None

    def resume(self) -> "Result":
        """The pending work, which later calls of `keep` then continue."""
        from summarizer.project.archive import read_result
        from summarizer.project.nodes import Node

        with self._busy:
            if not self._offer:
                self.pending()
            if not (offer := self._offer):
                raise ProjectError("There is no unsaved work on this corpus. Train it anew.")
            began, state = time.time(), Node.root(offer.path / _STATE)
            result = read_result(state, private=True)
            self._leave()
            self._offer, self._sources = None, (result.corpus, offer.sources)
            if offer.slot:
                # Not the model: reading may have put its columns in another order.
                self._own, self._parts = offer.slot, {state.get("corpus", str): result.corpus}
                return result
            # Once copied, the other app's work is not offered again, unless it edits some more.
            with suppress(OutputError, OSError):
                self.keep(result)
                if (offer.path / NOTE).stat().st_mtime < began:
                    (offer.path / NOTE).unlink()
            return result

    def keep(self, result: "Result") -> None:
        """Store this result in place of the last. Raises OutputError if the disk refuses."""
        from summarizer.project.mapping import write_part, write_result
        from summarizer.project.members import write_archive

        if not self._active:
            return
        with self._busy:
            folder, used = self._own_folder(), {}

            def in_own_file(value: Any) -> str:
                name = next((name for name, part in self._parts.items() if part is value), None)
                if not name:
                    name = f"{secrets.token_hex(8)}.part"
                    write_archive(folder / name, partial(write_part, value), 0o600)
                    self._parts[name] = value
                used[name] = value
                return name

            write = partial(write_result, result, elsewhere=in_own_file)
            write_archive(folder / _STATE, write, 0o600)
            self._write_note(folder, result)
            self._parts = used
            for part in folder.glob("*.part"):
                if part.name not in used:
                    with suppress(OSError):
                        part.unlink()

    def discard(self) -> None:
        """Forget the work, once it is saved or unwanted: what was kept, or else the offer."""
        with self._busy:
            # The large parts stay until `close`, so that the next edit is as quick as the last.
            if self._own:
                self._own.empty()
                self._sources = None, ""  # A save may have replaced the source.
            elif self._offer and self._offer.slot:
                self._offer.slot.remove()
                self._offer = None

    def close(self) -> None:
        """Let go. Work that was not discarded is offered at the next start."""
        with self._busy:
            self._withdraw_offer()
            self._leave()

    def _leave(self) -> None:
        if own := self._own:
            own.release()
        self._own, self._parts = None, {}

    def _withdraw_offer(self) -> None:
        if self._offer and self._offer.slot:
            self._offer.slot.release()
        self._offer = None

    def _own_folder(self) -> Path:
        if not (self._own and self._own.path.is_dir()):
            self._leave()
            self._own = new_slot(self._key)
        return self._own.path

    def _write_note(self, folder: Path, result: "Result") -> None:
        if self._sources[0] is not result.corpus:
            self._sources = result.corpus, self._fingerprint(result.corpus.read_at)
        note = {
            "saved_at": time.time(),
            "documents": len(result.corpus),
            "topics": len(result.topics),
            "edits": len(result.edits),
            "sources": self._sources[1],
        }
        with replacing(folder / NOTE, 0o600) as stream:
            stream.write(json.dumps(note).encode())

    def _fingerprint(self, read_at: float = 0) -> str:
        files = [
            (path, status.st_size, status.st_mtime_ns, changed_since(status, read_at))
            for path, status in input_files(self._paths)
        ]
        return _digest(files)


def _digest(data: Any) -> str:
    return hashlib.sha256(json.dumps(data).encode()).hexdigest()
