"""From dataclasses to JSON and members, and back, led by their type hints.

A file never names a class: what is built is decided by the hints alone.
"""

from collections.abc import Callable
from dataclasses import MISSING, Field, fields, is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

import numpy as np
from scipy.sparse import csr_array

from summarizer.corpus.texts import Texts
from summarizer.project.members import MemberReader, MemberWriter, require
from summarizer.project.stored_texts import StoredTexts, are_offsets, write_texts

_SCALARS = (str, int, float, bool)
_SPARSE_PARTS = ("data", "indices", "indptr")

Elsewhere = Callable[[Any], str | None]
"""Given a dataclass, the name of another file that holds it, or None to pack it here."""


@cache
def saved_fields(kind: Any) -> list[tuple[Field[Any], Any]]:
    """With their hints. A field whose name starts with an underscore is not saved."""
    hints = get_type_hints(kind)
    return [(each, hints[each.name]) for each in fields(kind) if each.init and each.name[0] != "_"]


@cache
def _parts(hint: Any) -> tuple[Any, tuple[Any, ...], bool]:
    """The outer type, the inner types, and whether None is allowed."""
    if get_origin(hint) in (Union, UnionType):
        (only,) = (each for each in get_args(hint) if each is not NoneType)
        return *_parts(only)[:2], True
    return get_origin(hint) or hint, get_args(hint), False


def pack(value: Any, hint: Any, name: str, writer: MemberWriter, elsewhere: Elsewhere) -> Any:
    kind, inner, _ = _parts(hint)
    if value is None or kind is Any or kind in _SCALARS:
        return value
    if kind is np.ndarray:
        return writer.array(name, value)
    if kind is Texts:
        return write_texts(writer, name, value)
    if kind is csr_array:
        parts = {key: writer.array(f"{name}/{key}", getattr(value, key)) for key in _SPARSE_PARTS}
        return parts | {"columns": value.shape[1]}
    if kind is dict:
        return {
            str(key): pack(item, inner[1], f"{name}/{place}", writer, elsewhere)
            for place, (key, item) in enumerate(value.items())
        }
    if kind in (list, tuple):
        if inner[0] is Any or inner[0] in _SCALARS:
            return value
        return [
            pack(each, inner[0], f"{name}/{n}", writer, elsewhere) for n, each in enumerate(value)
        ]
    return elsewhere(value) or {
        each.name: pack(getattr(value, each.name), held, f"{name}/{each.name}", writer, elsewhere)
        for each, held in saved_fields(kind)
    }


Fetch = Callable[[str, type], Any]
"""The dataclass of this type that another file holds."""


def unpack(data: Any, hint: Any, name: str, reader: Any, fetch: Fetch | None = None) -> Any:
    kind, inner, optional = _parts(hint)
    if kind is Any or (data is None and optional):
        return data
    wrong = f"{name} is of the wrong kind"
    if kind is float:
        require(type(data) in (int, float) and abs(data) < 1e300, wrong)
        return float(data)
    if kind in _SCALARS:
        require(type(data) is kind, wrong)
        return data
    if kind in (list, tuple):
        require(isinstance(data, list), wrong)
        if inner[0] is Any or (inner[0] is str and set(map(type, data)) <= {str}):
            return data if kind is list else tuple(data)
        return kind(unpack(x, inner[0], f"{name}/{n}", reader, fetch) for n, x in enumerate(data))
    if fetch and isinstance(data, str) and is_dataclass(kind):
        return fetch(data, kind)  # type: ignore[arg-type]
    require(isinstance(data, dict), wrong)
    if kind is np.ndarray:
        return reader.array(name, data)
    if kind is Texts:
        return StoredTexts(reader, name, data)
    if kind is csr_array:
        return _sparse(data, name, reader)
    if kind is dict:
        return {
            inner[0](key): unpack(item, inner[1], f"{name}/{place}", reader, fetch)
            for place, (key, item) in enumerate(data.items())
        }
    values = {}
    for each, held in saved_fields(kind):
        if each.name in data:
            values[each.name] = unpack(data[each.name], held, f"{name}/{each.name}", reader, fetch)
        else:  # A file from before the field was added.
            has_default = each.default is not MISSING or each.default_factory is not MISSING
            require(has_default, f"it has no {name}/{each.name}")
    return kind(**values)


def _sparse(form: dict[str, Any], name: str, reader: MemberReader) -> csr_array:
    """Compiled loops trust these indices, so none may point outside."""
    data, indices, indptr = (reader.array(f"{name}/{key}", form.get(key)) for key in _SPARSE_PARTS)
    columns = form.get("columns")
    require(
        type(columns) is int
        and 0 <= columns < 1 << 31
        and data.ndim == 1
        and data.dtype == np.float32
        and indices.shape == data.shape
        and indices.dtype.kind == "i"
        and are_offsets(indptr, len(data))
        and (not len(data) or 0 <= indices.min() <= indices.max() < columns),
        f"{name} points outside itself",
    )
    return csr_array((data, indices, indptr), (len(indptr) - 1, columns))
