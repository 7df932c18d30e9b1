"""The private folders that hold unsaved work, each locked by the app that uses it."""

import json
import secrets
import shutil
import time
import weakref
from contextlib import suppress
from pathlib import Path
from typing import Any

from filelock import BaseFileLock, FileLock
from platformdirs import user_state_path

from summarizer.project.atomic import cannot_write

NOTE = "note.json"
"""Says what a slot holds. A slot without it holds nothing worth keeping."""

_MOST_UNEDITED = 5  # slots
_MOST_SECONDS = 30 * 86_400  # for which unsaved work is kept


class Slot:
    """Raises OSError if another app holds it. The system frees the lock of a killed app."""

    def __init__(self, path: Path) -> None:
        self.path = path
        lock = FileLock(path.with_suffix(".lock"), mode=0o600, thread_local=False)
        lock.acquire(blocking=False)
        self.release = weakref.finalize(self, _release, path, lock)

    def empty(self) -> None:
        with suppress(OSError):
            (self.path / NOTE).unlink()

    def remove(self) -> None:
        self.empty()
        self.release()


def _release(path: Path, lock: BaseFileLock) -> None:
    worthless = not _saved_at(path)
    if worthless:
        shutil.rmtree(path, ignore_errors=True)
    lock.release()
    if worthless:
        with suppress(OSError):
            Path(lock.lock_file).unlink()


def new_slot(key: str) -> Slot:
    root = _root()
    try:
        root.mkdir(0o700, parents=True, exist_ok=True)
        root.chmod(0o700)
        tidy()
        slot = Slot(root / f"{key}-{secrets.token_hex(4)}")
        slot.path.mkdir(0o700)
    except OSError as error:
        raise cannot_write(root, error) from error
    return slot


def claim(path: Path) -> Slot | None:
    """None if an app holds it."""
    try:
        return Slot(path)
    except OSError:
        return None


def slot_paths(key: str) -> list[Path]:
    """Newest first."""
    paths: set[Path] = set()
    with suppress(OSError):
        paths = {path.with_suffix("") for path in _root().glob(f"{key}-*")}
    return sorted(paths, key=_saved_at, reverse=True)


def tidy() -> None:
    """Unedited work can be trained again, so only that has to make room for newer work."""
    unedited = 0
    for slot in filter(None, map(claim, slot_paths("*"))):
        edited = note_in(slot.path).get("edits")
        unedited += not edited
        expired = _saved_at(slot.path) < time.time() - _MOST_SECONDS
        if expired or (not edited and unedited > _MOST_UNEDITED):
            slot.remove()
        else:
            slot.release()


def note_in(path: Path) -> dict[str, Any]:
    """Empty if there is none to read."""
    try:
        return dict(json.loads((path / NOTE).read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}


def _root() -> Path:
    return user_state_path("gistmap", appauthor=False) / "recovery"


def _saved_at(path: Path) -> float:
    try:
        return (path / NOTE).stat().st_mtime
    except OSError:
        return 0
