"""JSON Lines, and the shapes in which JSON holds a table."""

import json
import re
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from io import BytesIO
from typing import Any, BinaryIO

import numpy as np
import orjson

from summarizer.corpus import limits
from summarizer.corpus.documents import Skipped, as_skipped
from summarizer.corpus.readers.tables import grids, names
from summarizer.corpus.readers.tables.cells import Part, Row, Rows
from summarizer.corpus.sources import Source, once
from summarizer.errors import InputError

_NEWLINE = ord("\n")
_HOPELESS_LINES = 100  # a file that opens with so many bad lines is not JSON Lines
_NESTED = frozenset([dict, list])
_WRAPPERS = frozenset(["data", "documents", "items", "records", "results", "rows"])
_NEXT_VALUE = re.compile(r"[^\s,]")
_JSON = re.compile(r'\s*({\s*"|\[\s*(\[\s*)?("[^\n]*"\s*[,\]]|{\s*"))')
_SURROGATE = re.compile("[\ud800-\udfff]")


def json_line_rows(source: Source) -> Rows:
    if _is_unusual(source):
        yield from json_rows(source)
        return
    with source.open() as stream:
        yield from _line_rows(source, _lines(stream))


def json_line_parts(source: Source, size: int) -> Iterator[Part]:
    if _is_unusual(source) or not source.head().removeprefix(BOM_UTF8).startswith(b"{"):
        return
    with source.open() as stream:
        before = 0
        while data := stream.read(size) + next(_lines(stream), b""):
            yield partial(_part_rows, data, before)
            before += line_feeds(data) + (data[-1] != _NEWLINE)


def _part_rows(data: bytes, before: int, source: Source) -> Rows:
    return _line_rows(replace(source, open=lambda: BytesIO(data)), BytesIO(data), before)


def line_feeds(data: bytes) -> int:
    return int(np.count_nonzero(np.frombuffer(data, np.uint8) == _NEWLINE))


def _is_unusual(source: Source) -> bool:
    """UTF-16, old Mac line ends, or one JSON value over many lines."""
    head = source.head().removeprefix(BOM_UTF8)
    unusual = b"\0" in head or (b"\r" in head.rstrip() and b"\n" not in head)
    return bool(unusual or source.settings.encoding or re.match(rb"\s*(\[|{\s*\n)", head))


def _lines(stream: BinaryIO) -> Iterator[bytes]:
    """Of a line past the limit, only the start."""
    while line := stream.readline(limits.LINE_BYTES):
        rest = line
        while rest and rest[-1] != _NEWLINE:
            rest = stream.readline(limits.MEGABYTE)
        yield line


def is_json(source: Source) -> bool:
    return source.ending == ".json" or bool(_JSON.match(source.opening()))


@once
def whole_value(source: Source) -> Any:
    """None unless the file is one JSON value."""
    with suppress(ValueError):
        return parse_json(source.text()) if is_json(source) else None


def json_rows(source: Source) -> Rows:
    """The rows of one JSON value or, failing that, of one a line."""
    text = source.text()
    try:
        return value_rows(source, whole_value(source) or parse_json(text))
    except ValueError as error:
        lines = text.split("\n")
        whole = sum(bool(re.fullmatch(r"{.*},?|\[.+\],?", line.strip())) for line in lines[:100])
        if whole * 2 > sum(bool(line.strip()) for line in lines[:100]) and len(lines) > 1:
            return _line_rows(source, map(str.encode, lines))
        if not text.strip():
            return iter(())
        with suppress(ValueError, RecursionError):
            return _line_rows(source, list(_one_after_another(text)))
        raise InputError(f"{source.name}: not valid JSON: {error}. Mend it there.") from None


def parse_json(written: str | bytes) -> Any:
    """Also what Python's own json module writes: NaN, and halves of surrogate pairs."""
    with suppress(orjson.JSONDecodeError):
        return orjson.loads(written)
    text = written.decode() if isinstance(written, bytes) else written
    text = text.strip("\ufeff").rstrip(" \t\r\n,\0")
    try:
        return without_surrogates(json.loads(text, strict=False, parse_constant=lambda _: None))
    except RecursionError:
        raise ValueError(f"nested more than {limits.JSON_DEPTH} deep") from None


def without_surrogates(value: Any) -> Any:
    """Half of an emoji, as where a text was cut to length, could not be saved."""
    with suppress(orjson.JSONEncodeError):
        orjson.dumps(value)
        return value
    return orjson.loads(_SURROGATE.sub("\ufffd", json.dumps(value, ensure_ascii=False)))


def value_rows(source: Source, value: Any) -> Rows:
    if isinstance(value, dict):
        value = _table_in(source, value)
    if not isinstance(value, list):
        yield as_row(source, 0, value)
    elif value and all(isinstance(item, list) for item in value):
        yield from grids.grid_rows(source, enumerate(within_depth(source, value), 1))
    else:
        yield from (as_row(source, number, item) for number, item in enumerate(value, 1))


def flatten(record: dict[str, Any], prefix: str = "") -> dict[str, Any]:
    """`{"user": {"name": 1}}` has the column `user.name`."""
    flat: dict[str, Any] = {}
    for key, value in record.items():
        if isinstance(value, dict):
            flat |= flatten(value, f"{prefix}{key}.")
        else:
            flat[f"{prefix}{key}"] = value
    return flat


def _one_after_another(text: str) -> Iterator[bytes]:
    """Objects over many lines each, with nothing between them, as Vosk and jq print them."""
    decoder, end = json.JSONDecoder(strict=False), 0
    while start := _NEXT_VALUE.search(text, end):
        value, end = decoder.raw_decode(text, start.start())
        if not isinstance(value, dict):
            raise ValueError
        yield text[start.start() : end].encode()


def _line_rows(source: Source, lines: Iterable[bytes], before: int = 0) -> Rows:
    number = failures = 0
    try:
        for number, line in enumerate(lines, before + 1):
            try:
                value = orjson.loads(line)
            except ValueError:
                value = _loose_line(source, number, line)
                failures += isinstance(value, Skipped)
            for item in value if isinstance(value, list) else [value]:
                yield as_row(source, number, item)
            if failures == number == _HOPELESS_LINES:
                raise InputError("not JSON Lines. Give it the ending of its format.")
    except InputError as error:
        # The rows before the damage are good.
        reason = as_skipped(source.name, error).reason
        yield Skipped(f"{source.name}:{number}", f"{reason} The rest of the file was not read.")


def _loose_line(source: Source, number: int, line: bytes) -> Any:
    """The value of a line that is not strict JSON in UTF-8, or a Skipped."""
    if len(line) >= limits.LINE_BYTES:
        limit = limits.LINE_BYTES // limits.MEGABYTE
        return Skipped(f"{source.name}:{number}", f"longer than the limit of {limit} MB.")
    try:
        text = line.decode()
    except UnicodeDecodeError:
        # One line is too little to tell an encoding by.
        with suppress(InputError):
            if not source.origin.encoding:
                source.decode(source.data())  # which records it
        source.origin.encoding = source.origin.encoding or "UTF-8 with damaged bytes"
        text = line.decode(source.origin.encoding.split()[0], "replace")
    try:
        return parse_json(text) if text.lstrip("\ufeff").strip() else []
    except ValueError as error:
        fault = f"not valid JSON ({getattr(error, 'msg', error)})"
        return Skipped(f"{source.name}:{number}", f"{fault}. Each line must be one whole object.")


def as_row(source: Source, number: int, item: Any) -> Row | Skipped:
    if isinstance(item, dict) and _NESTED.isdisjoint(map(type, item.values())):
        return number, item
    if isinstance(item, Skipped):
        return item
    if item is None or isinstance(item, str):
        return number, {"text": item}
    if not isinstance(item, dict):
        return Skipped(f"{source.name}:{number}", "neither a JSON object nor a string")
    if _too_deep(item):
        return Skipped(f"{source.name}:{number}", f"nested more than {limits.JSON_DEPTH} deep")
    return number, flatten(item)


def within_depth(source: Source, value: list[Any]) -> list[Any]:
    if _too_deep(value):
        raise InputError(f"{source.name}: nested more than {limits.JSON_DEPTH} deep.")
    return value


def _too_deep(value: Any) -> bool:
    level = [value]
    for _ in range(limits.JSON_DEPTH):
        level = [
            inner
            for outer in level
            for inner in (outer.values() if isinstance(outer, dict) else outer)
            if isinstance(inner, (dict, list))
        ]
        if not level:
            return False
    return True


def _table_in(source: Source, value: dict[str, Any]) -> Any:
    """The list of rows that an object wraps or spells out; else the object, as one row."""
    parts = list(value.values())
    text_names = source.settings.text_column or names.TEXT
    said = next((value[key] for key in names.find(text_names, value)), None)
    lists = {key: part for key, part in value.items() if isinstance(part, list) and part}
    lists = {key: part for key, part in lists.items() if isinstance(part[0], dict)}
    worded = [key for key, part in lists.items() if names.find(text_names, part[0])]
    if isinstance(value.get("columns"), list) and isinstance(value.get("data"), list):
        return [value["columns"], *value["data"]]
    if isinstance(said, str) and _WRAPPERS.isdisjoint(worded):
        return value
    if said and all(isinstance(part, list | dict) for part in parts):
        # Each column whole, as pandas and Hugging Face write a table.
        columns = {k: [*v.values()] if isinstance(v, dict) else v for k, v in value.items()}
        cell = next(iter(said.values() if isinstance(said, dict) else said))
        if not isinstance(cell, dict) and len(set(map(len, columns.values()))) == 1:
            return list(by_row(columns))
    if lists:
        return list(_wrapped_rows(source, lists, max(worded or lists, key=lambda k: len(lists[k]))))
    if names.count_known(value, source.settings) or not parts:
        return value
    if all(isinstance(part, str) for part in parts):
        return [{"id": key, "text": text} for key, text in value.items()]
    if all(isinstance(part, dict) for part in parts):
        return [{"id": key, **record} for key, record in value.items()]
    return parts[0] if len(parts) == 1 and isinstance(parts[0], list) else value


def _wrapped_rows(source: Source, lists: dict[str, list[Any]], main: str) -> Iterator[Any]:
    """The main list, and every other with the same keys, as `test` has beside `train`."""
    for key, rows in lists.items():
        if rows[0].keys() == lists[main][0].keys():
            yield from rows
        else:
            reason = f"has other keys than the list {main!r}. To read it, save it by itself."
            yield Skipped(f"{source.name}[{key}]", reason)


def by_row(columns: dict[Any, list[Any]]) -> Iterator[dict[Any, Any]]:
    return (dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True))
