"""JSON on standard output and notes on standard error, without Rich."""

import sys
from collections.abc import Iterable
from typing import Any

import orjson

from tui.text import plain


def note(message: str) -> None:
    print(f"gistmap: {plain(message)}", file=sys.stderr)


def _encode(value: Any) -> bytes:
    return orjson.dumps(value, option=orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_NON_STR_KEYS)


def write_json(value: dict[str, Any]) -> None:
    sys.stdout.buffer.write(_encode(value) + b"\n")


def stream_json(documents: Iterable[dict[str, Any]], **rest: Any) -> None:
    """One object, with its documents written as they come, one a line."""
    write = sys.stdout.buffer.write
    write(b'{"documents":[')
    for number, document in enumerate(documents):
        write((b",\n" if number else b"\n") + _encode(document))
    write(b"\n]" + (b"," if rest else b"") + _encode(rest)[1:] + b"\n")
