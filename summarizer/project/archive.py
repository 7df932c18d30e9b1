"""Saving and opening a `.gistmap` project. docs/project-format.md describes the file."""

import os
from dataclasses import replace
from functools import partial
from pathlib import Path

from summarizer.errors import OutputError, SettingsError
from summarizer.project import mapping
from summarizer.project.atomic import real_path, writable
from summarizer.project.checks import check_topics
from summarizer.project.inputs import ENDING, is_project, protect_inputs
from summarizer.project.members import DamageError, MemberReader, refusing, write_archive
from summarizer.project.nodes import Node
from summarizer.result import Result


def save_project(result: Result, path: str | os.PathLike[str], overwrite: bool) -> None:
    if not is_project(path):
        raise OutputError(f"{path}: a project's name must end in {ENDING}. Add that ending.")
    target = writable(path)
    protect_inputs(result.topic_map, target, saving=True)
    if not overwrite and str(target) != result.opened_from:
        protect_edits(target, result.edits)
    write_archive(path, partial(mapping.write_result, result, elsewhere=None))


def load(path: str | os.PathLike[str]) -> Result:
    """Open the `.gistmap` project at `path`. It needs none of the files that it was made from."""
    result = read_result(Node.root(path), private=False)
    return replace(result, opened_from=real_path(path))


def protect_edits(path: Path, kept: tuple[str, ...] = ()) -> None:
    """Refuse to replace a project that has edits, unless those `kept` begin with them all."""
    try:
        edits = tuple(MemberReader(path).json("result.json")["edits"])
    except (OSError, ValueError, KeyError, TypeError, RecursionError):
        return
    if edits != kept[: len(edits)]:
        raise OutputError(
            f"{path}: is a project with {len(edits):,} edit{'s' if len(edits) > 1 else ''}, "
            "which would be lost. Choose another name, or delete it first."
        )


def read_result(root: Node, private: bool) -> Result:
    with refusing(root.reader.path):
        try:
            result = mapping.read_result(root, private)
        except SettingsError as error:
            raise DamageError(str(error).rstrip(".")) from error
        check_topics(result.topic_map)
    return result
