"""The words and cues that every timed format is read into."""

import math
import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import Any

from summarizer.corpus.sources import Source
from summarizer.corpus.tags import COLOUR_CODE
from summarizer.errors import InputError

UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3000-\u30ff\u3400-\u9fff\uff00-\uffef"
"""Scripts written without spaces, as the inside of a character class."""

_TERMINAL_CODE = re.compile(rf"{COLOUR_CODE.pattern}|\x00(?<!\x00\x00)\x00*+(?=\s|$)")
CLOSING_PUNCTUATION = re.compile(r"[.,!?;:…。，！？、،؟।]+")
_CLOCK = re.compile(r"\d{1,6}(?::\d{1,2}){1,3}(?:[.,]\d{1,9})?")
_LATEST = 1e13  # days, even in Azure's ticks
_SEVERAL_WORDS = re.compile(rf"\S\s+\w|[{UNSPACED}]{{5}}")
_PRONUNCIATION = re.compile(r"(?<=.)\(\d+\)$")
_NON_WORD = re.compile(
    r"<.*>|\[.*\]|\{.*\}|\+\+.*\+\+|![A-Za-z_]+|%[A-Za-z]+|#\d+|@|SIL|sil|sp|SPN|NSN|\*EPS\*"
)


@dataclass(slots=True)
class Piece:
    """A word, or a cue of several."""

    text: str
    start: float | None = None
    end: float | None = None
    speaker: str | None = None
    confidence: float | None = None
    spaced: bool | None = True
    """Whether a space comes before it. None, for a lone word, leaves that to its script."""
    starts_line: bool = False


def without_codes(text: str) -> str:
    """Less the colour codes of output saved from a terminal, and the NULs that pad a field."""
    return _TERMINAL_CODE.sub("", text) if "\x1b" in text or "\0" in text else text


def lines_of(source: Source) -> list[str]:
    return without_codes(source.text()).removesuffix("\n").split("\n")


def mark_word_parts(pieces: list[Piece]) -> bool:
    """Where a space opens each word, as in Whisper's tokens, a piece without one goes on a word.

    The texts are stripped. Returns whether they are single words or parts, and not segments.
    """
    said = [piece for piece in pieces if piece.text]
    are_several = [bool(_SEVERAL_WORDS.search(piece.text)) for piece in said if piece.text.strip()]
    lone = 10 * sum(are_several) < len(are_several)
    in_tokens = sum(piece.text[0] == " " for piece in said) > len(said) * (0.2 if lone else 0.6)
    for before, piece in pairwise([Piece(". "), *said]):
        ended = before.text[-1] in ".!? " and not (lone and piece.text[0].isdigit())
        abuts = lone or piece.start == before.end
        if in_tokens and piece.text[0] != " " and abuts and not ended and not piece.starts_line:
            piece.spaced, piece.speaker = False, before.speaker
        elif lone:
            piece.spaced = None
    for piece in said:
        piece.text = piece.text.strip()
    return lone


@lru_cache(maxsize=1 << 16)
def spoken_word(token: str) -> str:
    """A token of a recognizer's vocabulary as a word; empty for silence, noise and markers."""
    # the(2) is a second pronunciation, and (word) one that scoring may leave out.
    token = _PRONUNCIATION.sub("", token).strip("()")
    return "" if _NON_WORD.fullmatch(token) else token


def number(value: Any) -> float | None:
    """A finite number, even one written as a string or with a decimal comma; otherwise None."""
    try:
        result = float(value)
    except ValueError:
        return number(value.replace(",", ".")) if "," in value else None
    except (TypeError, OverflowError):
        return None
    return result if math.isfinite(result) else None


def seconds(time: Any) -> float | None:
    """From a number, `1.5s`, `0:01,5`, `0:00:01:50` or Google's `{"seconds": 1, "nanos": 5e8}`."""
    if isinstance(time, dict) and time.keys() <= {"seconds", "nanos"}:
        time = (number(time.get("seconds")) or 0) + (number(time.get("nanos")) or 0) / 1e9
    elif isinstance(time, str) and _CLOCK.fullmatch(time.strip()):
        parts = [float(part) for part in time.replace(",", ".").split(":")]
        fraction = parts.pop() / 100 if len(parts) == 4 else 0
        return sum(part * 60**place for place, part in enumerate(reversed(parts))) + fraction
    elif isinstance(time, str):
        time = "".join(time.split()).removeprefix("PT").rstrip("sS")
    found = None if time is None or isinstance(time, bool) else number(time)
    return found if found is not None and abs(found) < _LATEST else None


def not_this_format(source: Source, missing: str) -> InputError:
    return InputError(f"{source.name}: {missing}. If this is plain text, rename it to .txt.")
