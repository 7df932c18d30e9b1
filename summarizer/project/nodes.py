"""A place in a project's JSON tree, whose values are checked as they are read."""

import os
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, get_args, get_origin

import numpy as np
from scipy.sparse import csr_array

from summarizer.errors import ProjectError
from summarizer.kernels.threads import in_parallel
from summarizer.project.members import ROOT, VERSION, MemberReader, refusing, require
from summarizer.project.stored_texts import StoredTexts, are_offsets


def conforms(value: Any, kind: Any) -> bool:
    """Whether a JSON value is of a type such as `dict[str, list[int] | None]`."""
    outer, inner = get_origin(kind), get_args(kind)
    if outer is UnionType:
        return any(conforms(value, each) for each in inner)
    if outer in (list, dict):
        if type(value) is not outer or inner[-1] is Any:
            return type(value) is outer
        items = value.values() if outer is dict else value
        if inner[-1] is str:
            return set(map(type, items)) <= {str}
        return all(conforms(item, inner[-1]) for item in items)
    if kind is float:
        return type(value) in (int, float) and abs(value) < 1e300
    return kind is Any or type(value) is (kind or NoneType)


@dataclass(frozen=True)
class Node:
    """A JSON object. Its arrays and texts are the members under `path`."""

    values: dict[str, Any]
    path: str
    reader: MemberReader

    @classmethod
    def root(cls, path: str | os.PathLike[str]) -> "Node":
        with refusing(os.fspath(path)):
            reader = MemberReader(Path(os.path.expanduser(path)).absolute())  # noqa: PTH111
            header = reader.json("format.json")
            version = header.get("version") if isinstance(header, dict) else None
            if type(version) is int and version > VERSION:
                raise ProjectError(
                    f"{path}: saved by a newer gistmap, in format {version}; "
                    f"this one reads formats up to {VERSION}. Upgrade gistmap to open it."
                )
            require(type(version) is int and version > 0, "it has no format version")
            tree = reader.json("result.json")
            require(isinstance(tree, dict), "it has no contents")
            return cls(tree, ROOT, reader)

    def beside(self, key: str) -> "Node":
        """The root of the file, in the same folder, that this key names."""
        return self.root(self.reader.path.parent / Path(self.get(key, str)).name)

    def get(self, key: str, kind: Any) -> Any:
        require(key in self.values, f"it has no {self.path}/{key}")
        require(conforms(self.values[key], kind), f"{self.path}/{key} is of the wrong kind")
        return self.values[key]

    def has(self, key: str) -> bool:
        return self.values.get(key) is not None

    def child(self, key: str) -> "Node":
        return Node(self.get(key, dict), f"{self.path}/{key}", self.reader)

    def children(self, key: str) -> "list[Node]":
        items = enumerate(self.get(key, list[dict]))
        return [Node(item, f"{self.path}/{key}/{place}", self.reader) for place, item in items]

    def array(self, key: str) -> np.ndarray:
        return self.reader.array(f"{self.path}/{key}", self.get(key, dict))

    def texts(self, key: str) -> StoredTexts:
        return StoredTexts(self.reader, f"{self.path}/{key}", self.get(key, dict))

    def sparse(self, key: str, is_deferred: bool) -> csr_array:
        """Compiled loops trust these indices, so none may point outside."""
        node = self.child(key)
        indptr, columns = node.array("indptr"), node.get("columns", int)
        size = self.reader.place(f"{node.path}/data")[1] // 4
        wrong = f"{node.path} points outside itself"
        require(0 <= columns < 1 << 31 and are_offsets(indptr, size), wrong)

        @cache
        def cells() -> tuple[np.ndarray, np.ndarray]:
            with refusing(self.reader.path):
                data, indices = in_parallel(node.array, ("data", "indices"), 2)
                require(data.shape == indices.shape == (size,), wrong)
                require(data.dtype == np.float32 and indices.dtype == indptr.dtype, wrong)
                require(within(indices, columns - 1), wrong)
                require(within(data, 1e12), "a count is impossible")
            return data, indices

        if not is_deferred:
            return csr_array((*cells(), indptr), (len(indptr) - 1, columns))
        counts = DeferredCounts((len(indptr) - 1, columns))
        del counts.data, counts.indices
        counts.indptr, counts.cells = indptr, cells
        return counts


class DeferredCounts(csr_array):
    """Their cells are read, and checked, when they are first used."""

    data = cached_property(lambda self: self.cells()[0])
    indices = cached_property(lambda self: self.cells()[1])

    def __reduce__(self) -> tuple[Any, ...]:
        return csr_array, ((self.data, self.indices, self.indptr), self.shape)


def within(values: np.ndarray, highest: float) -> bool:
    """False for NaN too."""
    return not values.size or bool(0 <= values.min() <= values.max() <= highest)
