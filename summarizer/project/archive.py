"""Saving and opening a `.gistmap` project. docs/project-format.md describes the file."""

import os
import zipfile
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from summarizer.corpus.corpus import Corpus
from summarizer.errors import OutputError, ProjectError, SettingsError
from summarizer.project import mapping
from summarizer.project.atomic import replacing, writable
from summarizer.project.checks import check_topics
from summarizer.project.inputs import ENDING, is_project, protect_inputs, without_paths
from summarizer.project.mapping import Tree
from summarizer.project.members import DamageError, MemberReader, MemberWriter, refusing, require
from summarizer.project.nodes import Node
from summarizer.result import Result
from summarizer.topics.fit import Fit

VERSION = 2
ROOT = "result"


def save_project(result: Result, path: str | os.PathLike[str], overwrite: bool) -> None:
    if not is_project(path):
        raise OutputError(f"{path}: a project's name must end in {ENDING}. Add that ending.")
    target = writable(path)
    protect_inputs(result.topic_map, target, saving=True)
    if not overwrite and os.path.realpath(target) != result.opened_from:
        protect_edits(target, result.edits)
    settings = {id(each.corpus): each.settings for each in (result, result.trained) if each}

    def write(writer: MemberWriter) -> Tree:
        def write_here(part: Corpus | Fit, path: str) -> Tree:
            shown = without_paths(part, settings[id(part)]) if isinstance(part, Corpus) else part
            return write_part(shown, writer, path)

        return mapping.write_result(result, ROOT, write_here, private=False)

    write_archive(write, path)


def load(path: str | os.PathLike[str]) -> Result:
    """Open the `.gistmap` project at `path`. It needs none of the files that it was made from."""
    result = read_result(path, Node.child, private=False)
    return replace(result, opened_from=os.path.realpath(os.path.expanduser(path)))  # noqa: PTH111


def parts_of(result: Result, path: str = ROOT) -> dict[str, Corpus | Fit]:
    """The large parts, which recovery keeps in files of their own, by their place in the tree."""
    trained = parts_of(result.trained, f"{path}/trained") if result.trained else {}
    return {f"{path}/corpus": result.corpus, f"{path}/model": result.topic_map.fit, **trained}


def write_part(part: Corpus | Fit, writer: MemberWriter, path: str = ROOT) -> Tree:
    if isinstance(part, Corpus):
        return mapping.write_corpus(part, writer, path)
    return mapping.write_fit(part, writer, path)


def write_archive(
    write: Callable[[MemberWriter], Tree], path: str | os.PathLike[str], mode: int = 0o666
) -> None:
    with replacing(path, mode) as stream, zipfile.ZipFile(stream, "w") as archive:
        writer = MemberWriter(archive)
        writer.json("format.json", {"format": "gistmap", "version": VERSION})
        writer.json("result.json", write(writer))


def open_archive(path: str | os.PathLike[str]) -> Node:
    with refusing(os.fspath(path)):
        file = Path(os.path.expanduser(path)).absolute()  # noqa: PTH111 (never raises)
        require(file.is_file() or not file.exists(), "it is a folder or a device")
        reader = MemberReader(file)
        header = reader.json("format.json")
        version = header.get("version", 0) if isinstance(header, dict) else 0
        require(type(version) is int and version > 0, "it has no format version")
        if version > VERSION:
            raise ProjectError(
                f"{path}: saved by a newer gistmap, in format {version}; "
                f"this one reads formats up to {VERSION}. Upgrade gistmap to open it."
            )
        tree = reader.json("result.json")
        require(isinstance(tree, dict), "it has no contents")
        return Node(tree, ROOT, reader)


def protect_edits(path: Path, kept: tuple[str, ...] = ()) -> None:
    """Refuse to replace a project, of any format, whose edits are not the first of those `kept`."""
    try:
        edits = tuple(MemberReader(path).json("result.json")["edits"])
    except (OSError, ValueError, KeyError, TypeError, RecursionError):
        return
    if edits != kept[: len(edits)]:
        raise OutputError(
            f"{path}: is a project with {len(edits):,} edit{'s' if edits[1:] else ''}, which would "
            "be lost. Choose another name, or delete it first."
        )


def read_result(
    path: str | os.PathLike[str], part: Callable[[Node, str], Node], private: bool
) -> Result:
    with refusing(os.fspath(path)):
        try:
            result = mapping.read_result(open_archive(path), part, private)
        except SettingsError as error:
            raise DamageError(str(error).rstrip(".")) from error
        check_topics(result.topic_map)
    return result
