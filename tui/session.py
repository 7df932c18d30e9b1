"""The analysis that is open: its result, and what of it is safely on disk."""

import asyncio
import os
import threading
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from summarizer import Recovery, Result

PROJECT_ENDING = ".gistmap"


def source_name(paths: list[str]) -> str:
    first = "piped text" if paths[0] == "-" else Path(paths[0]).absolute().name or paths[0]
    return first + (f" and {len(paths) - 1:,} more" if len(paths) > 1 else "")


def ready(result: "Result") -> "Result":
    """Have the table worked out while still on a job's thread."""
    _ = result.all_topics, result.corpus.word_count, result.corpus.languages
    return result


class Session:
    def __init__(
        self, paths: list[str], result: "Result", recovery: "Recovery", resumed: bool = False
    ) -> None:
        self.name, self.result = source_name(paths), result
        self.stem = "topics" if paths[0] == "-" else Path(paths[0]).absolute().name.split(".")[0]
        # Resumed work may be a new fit, or older than the project: saving it asks where.
        opened = paths[0].lower().endswith(PROJECT_ENDING) and not resumed
        self.project = paths[0] if opened else None
        self.wholes: list[Result] = []
        """The results that this one is a part of, the nearest last."""
        self.shown_columns: set[str] = set()
        """Those that the user has added to reports."""
        self.summary_settings: dict[str, Any] = {
            name: getattr(result.settings, name) for name in ("ratio", "sentences", "measure")
        }
        """As last changed in a document: the next opens with them, and exports use them."""
        self.turn = asyncio.Lock()
        """Held by an edit or a save, so that each starts from the result of the last."""
        self._recovery = recovery
        self._version = _version(self.project)
        self._saved = result if self.project else None
        self._unedited = None if resumed and result.edits else result
        self._kept: Result | None = None
        self._writing = threading.Lock()
        self._closed = False

    @property
    def unsaved(self) -> bool:
        """Whether there are edits that no project file holds."""
        now, then = self.result, self._unedited
        if then is None:
            return True
        mine, saved = now.model.p_w_given_z, then.model.p_w_given_z  # an undo makes an equal copy
        return _marks(now) != _marks(then) or not (mine is saved or mine.data == saved.data)

    @property
    def is_one_long_text(self) -> bool:
        return len(self.result.corpus) == 1 and self.result.unit == "passages"

    @property
    def overtaken(self) -> bool:
        """Whether the project file now holds what someone else saved."""
        return _version(self.project) not in (None, self._version)

    def start_over(self, result: "Result") -> None:
        """A new fit must not be saved over the old project without asking."""
        is_same_text = result.corpus is self.result.corpus
        self.result = ready(result.carry_over(self.result)) if is_same_text else result
        self._unedited, self.project = result, None

    def save(self, result: "Result", path: str) -> None:
        result.save(path, overwrite=True)  # the user has been asked
        self.project, self._saved, self._unedited = path, result, result
        self._version = _version(path)
        self.protect()

    def protect(self, coming: "Result | None" = None) -> None:
        """Bring the recovery files up to date, or ahead. Slow, and safe from any thread."""
        with self._writing:
            if self._closed:
                return
            if (result := coming or self.result) is self._saved:
                self._recovery.discard()
            elif result is not self._kept:
                self._recovery.keep(result)
            self._kept = result

    def close(self) -> None:
        """The user is done, so there is nothing to recover."""
        with self._writing:
            self._closed = True
            self._recovery.discard()
            self._recovery.close()


def _version(path: str | None) -> tuple[int, int, int] | None:
    try:
        status = os.stat(os.path.expanduser(path or ""))  # noqa: PTH111, PTH116
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns


def _marks(result: "Result") -> list[object]:
    names = [(topic.id, topic.name, topic.hidden) for topic in result.all_topics]
    return [names, id(result.corpus), result.topic_map.quotes, result.topic_map.moves]
