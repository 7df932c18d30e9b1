"""Results on standard output and notes on standard error, without Rich."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from typing import Any

from summarizer.errors import OutputError
from tui.lookalikes import use_lookalikes
from tui.text import plain, plain_json


def prepare_streams() -> None:
    """Survive a closed stream, and a locale that lacks some of our characters."""
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: PTH123, SIM115
        elif isinstance(stream, io.TextIOWrapper):
            use_lookalikes(stream)


def note(message: str) -> None:
    with suppress(OSError):  # there is nowhere left to say that this failed
        print(f"gistmap: {plain(message)}", file=sys.stderr, flush=True)


@contextmanager
def _writing() -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise OutputError(
            f"standard output: {error.strerror}. The result is incomplete; send it elsewhere."
        ) from error


def write(text: str) -> None:
    with _writing():
        sys.stdout.write(text)


def flush() -> None:
    with _writing():
        sys.stdout.flush()


def _write_json(json: bytes) -> None:
    """JSON is UTF-8 whatever the locale."""
    rest = memoryview(plain_json(json.decode()).encode() if sys.stdout.isatty() else json)
    with _writing():
        while rest:  # under PYTHONUNBUFFERED a write may take only a part
            rest = rest[sys.stdout.buffer.write(rest) :]


def _encoded(value: Any) -> bytes:
    import orjson

    return orjson.dumps(value, option=orjson.OPT_SERIALIZE_NUMPY)


def write_json(
    value: dict[str, Any], documents: Iterator[Any] | None = None, together: int = 1
) -> None:
    """The `documents` are its last key. They are written as they come, `together` to a line."""
    if documents is None:
        _write_json(_encoded(value) + b"\n")
        return
    _write_json(_encoded(value | {"documents": []}).removesuffix(b"]}"))
    separator = b"\n"
    while block := list(islice(documents, together)):
        _write_json(separator + _encoded(block)[1:-1])
        separator = b",\n"
    _write_json(b"\n]}\n")
