"""How much gistmap reads before it refuses. docs/inputs.md lists the same figures."""

from summarizer.errors import InputError

MEGABYTE = 1 << 20
FILE_BYTES = 2048 * MEGABYTE
"""Of a file that is read whole. JSON Lines is streamed and may be larger."""
LINE_BYTES = 256 * MEGABYTE
EXPANSION = 200
"""Text shrinks three to ten times when it is compressed."""
FREE_EXPANSION_BYTES = 128 * MEGABYTE
FOLDER_DEPTH = 100
JSON_DEPTH = 100
HTML_DEPTH = 5000
"""For each tag, an HTML parser looks through those that are still open."""
COLUMNS = 2000
"""Of metadata. JSON may have other keys in every row, and each column spans all rows."""


def check_expansion(name: str, packed: int, unpacked: int) -> None:
    if unpacked > max(FREE_EXPANSION_BYTES, packed * EXPANSION):
        raise InputError(
            f"{name}: expands to more than {EXPANSION} times its size, which ordinary text does "
            "not. If you trust it, unpack it first."
        )


def check_size(name: str, size: int) -> None:
    if size > FILE_BYTES:
        raise InputError(
            f"{name}: larger than the limit of {FILE_BYTES // MEGABYTE:,} MB. "
            "Split it, or save it as JSON Lines, which may be of any size."
        )
