"""Writing a file so that it is either whole or as it was."""

import errno
import glob
import os
import secrets
import stat
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from summarizer.errors import OutputError

_OPEN_FILES = Path("/proc/self/fd")
_ABANDONED_AFTER = 3600  # seconds; a younger draft may be another program's, still in use
_WAYS_OUT = {
    errno.ENOSPC: "Free some space, or write to another disk.",
    errno.EDQUOT: "Free some space, or write to another disk.",
    errno.ENOENT: "Create the folder first.",
}


def real_path(path: str | os.PathLike[str]) -> str:
    """Unlike `Path.expanduser`, this accepts a ~name that is no user's."""
    return os.path.realpath(os.path.expanduser(path))  # noqa: PTH111


def writable(path: str | os.PathLike[str]) -> Path:
    """The file that `path` leads to, or OutputError if it plainly cannot be written."""
    try:
        target = Path(real_path(path))
        if not target.parent.is_dir():
            raise OutputError(f"{path}: there is no folder {target.parent}. Create it first.")
        with suppress(FileNotFoundError):
            if not stat.S_ISREG(target.stat().st_mode):
                raise OutputError(f"{path}: is a folder or a device. Give the name of a file.")
        if not all(os.access(each, os.W_OK) for each in (target, target.parent) if each.exists()):
            raise OutputError(f"{path}: it or its folder is read-only. Choose another place.")
    except OSError as error:
        raise cannot_write(path, error) from error
    except ValueError as error:
        raise OutputError(f"{path!r}: not a possible file name. Choose another.") from error
    return target


def cannot_write(path: str | os.PathLike[str], error: OSError) -> OutputError:
    way_out = _WAYS_OUT.get(error.errno or 0, "Choose another name or place.")
    return OutputError(f"{path}: not written ({error.strerror or error}). {way_out}")


@contextmanager
def replacing(path: str | os.PathLike[str], mode: int = 0o666) -> Iterator[BinaryIO]:
    """A stream whose bytes become the file only if the block finishes."""
    target = writable(path)
    stem = f".{target.name[:40]}."
    draft = target.with_name(f"{stem}{secrets.token_hex(4)}.draft")
    try:
        _remove_abandoned(target.parent, stem)
        kept_mode = stat.S_IMODE(target.stat().st_mode) if target.exists() else None
        descriptor, nameless = _open(draft, mode if kept_mode is None else 0o600)
        with os.fdopen(descriptor, "wb") as stream:
            yield stream
            stream.flush()
            os.fsync(descriptor)
            if nameless:
                # Python follows the link only if it is given a descriptor, which goes unused.
                os.link(_OPEN_FILES / str(descriptor), draft, src_dir_fd=descriptor)
        if kept_mode is not None:
            with suppress(OSError):  # Some file systems have no modes.
                draft.chmod(kept_mode)
        draft.replace(target)
        _flush(target.parent)
    except OSError as error:
        raise cannot_write(path, error) from error
    finally:
        with suppress(OSError):
            draft.unlink()


def _open(draft: Path, mode: int) -> tuple[int, bool]:
    """Linux can write a file that has no name yet, so that even a kill leaves nothing behind."""
    if hasattr(os, "O_TMPFILE") and _OPEN_FILES.is_dir():
        with suppress(OSError):
            return os.open(draft.parent, os.O_TMPFILE | os.O_WRONLY, mode), True
    flags = os.O_WRONLY | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0)
    return os.open(draft, flags, mode), False


def _remove_abandoned(folder: Path, stem: str) -> None:
    with suppress(OSError):
        for draft in folder.glob(f"{glob.escape(stem)}{'[0-9a-f]' * 8}.draft"):
            if draft.stat().st_mtime < time.time() - _ABANDONED_AFTER:
                draft.unlink()


def _flush(folder: Path) -> None:
    """Make the rename outlast a power cut, where folders can be flushed."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
