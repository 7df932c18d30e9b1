"""Saving and opening a `.gistmap` project. docs/project-format.md describes the file."""

import os
import zipfile
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from summarizer.errors import OutputError, ProjectError, SettingsError
from summarizer.project.atomic import replacing, writable
from summarizer.project.checks import check_learned_from, check_result
from summarizer.project.inputs import ENDING, input_hashes, is_project, protect_inputs
from summarizer.project.members import DamageError, MemberReader, MemberWriter, refusing, require
from summarizer.project.packing import Elsewhere, Fetch, pack, unpack
from summarizer.settings import Settings, options

if TYPE_CHECKING:
    from summarizer.result import Result

VERSION = 1


def save_project(result: "Result", path: str | os.PathLike[str]) -> None:
    if not is_project(path):
        raise OutputError(f"{path}: a project's name must end in {ENDING}. Add that ending.")
    protect_inputs(result, writable(path), saving=True)
    write_archive(_as_saved(result), path)


def load_project(path: str | os.PathLike[str], kind: type["Result"]) -> "Result":
    return _disarmed(read_result(path, kind))


def write_archive(
    value: Any,
    path: str | os.PathLike[str],
    elsewhere: Elsewhere = lambda value: None,
    mode: int = 0o666,
) -> None:
    with replacing(path, mode) as stream, zipfile.ZipFile(stream, "w") as archive:
        writer = MemberWriter(archive)
        writer.json("format.json", {"format": "gistmap", "version": VERSION})
        writer.json("result.json", pack(value, type(value), "result", writer, elsewhere))


def read_archive(path: str | os.PathLike[str], kind: type, fetch: Fetch | None = None) -> Any:
    with refusing(os.fspath(path)):
        file = Path(os.path.expanduser(path)).absolute()  # noqa: PTH111 (never raises)
        require(file.is_file() or not file.exists(), "it is a folder or a device")
        reader = MemberReader(file)
        header = reader.json("format.json")
        version = header.get("version") if isinstance(header, dict) else None
        require(type(version) is int and version > 0, "it has no format version")
        if version != VERSION:
            raise ProjectError(
                f"{path}: saved by a newer gistmap, in format {version}; "
                f"this one reads format {VERSION}. Upgrade gistmap to open it."
            )
        try:
            return unpack(reader.json("result.json"), kind, "result", reader, fetch)
        except SettingsError as error:
            raise DamageError(str(error).rstrip(".")) from error


def read_result(
    path: str | os.PathLike[str], kind: type["Result"], fetch: Fetch | None = None
) -> "Result":
    result = each = read_archive(path, kind, fetch)
    with refusing(os.fspath(path)):
        while each:
            check_result(each)
            if trained := each.trained:
                require(trained.model.words == each.model.words, "it holds two different models")
            else:
                check_learned_from(each.corpus, each.model.words)
            each = trained
    return result


def _as_saved(result: "Result") -> "Result":
    """A project is handed on, and whoever can reach a Dask scheduler can run code on it."""
    return replace(
        result,
        corpus=replace(result.corpus, hashes=input_hashes(result), read_at=0.0),
        settings=replace(result.settings, cluster=None),
        trained=result.trained and _as_saved(result.trained),
    )


def _disarmed(result: "Result") -> "Result":
    """A file may be a stranger's, so it cannot choose a model to fetch, an address or a path.

    Free text is dropped unless it is known to be harmless, which covers settings yet to come.
    """
    defaults = {
        name: getattr(Settings, name)
        for name, option in options().items()
        if option.parse is str
        and not option.choices
        and not name.endswith("_column")
        and name not in ("stop_words", "language")
    }
    return replace(
        result,
        corpus=replace(result.corpus, read_at=0.0),  # Else saving would list its `sources`.
        settings=replace(result.settings, **defaults),
        trained=result.trained and _disarmed(result.trained),
    )
