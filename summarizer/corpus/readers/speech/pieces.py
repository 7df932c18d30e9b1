"""The words and cues that every timed format is read into."""

import math
import re
from dataclasses import dataclass
from typing import Any

from summarizer.corpus.sources import Source
from summarizer.corpus.tags import COLOUR_CODE

UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3000-\u30ff\u3400-\u9fff\uff00-\uffef"
"""Scripts written without spaces, as the inside of a character class."""

TERMINAL_CODE = re.compile(rf"{COLOUR_CODE.pattern}|\x00(?<!\x00\x00)\x00*+(?=\s|$)")
_SOUND = re.compile(
    r"\[\[?[^\[\]\n]{0,60}\]\]?|<\|?/?[a-z_][\w-]{0,30}\|?>|[♪♫]"
    r"|[(*](?:laugh\w*|applause|music|inaudible|crosstalk|silence|cough\w*|sigh\w*)[)*]",
    re.IGNORECASE,
)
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


def lines_of(source: Source) -> list[str]:
    """A file's lines, less the colour codes of output saved from a terminal."""
    return TERMINAL_CODE.sub("", source.text()).removesuffix("\n").split("\n")


def without_sounds(text: str) -> str:
    """Running text on one line, less notes such as [Music] and <unk>."""
    if (word := text.strip()).isalnum():
        return word
    return " ".join(_SOUND.sub(" ", TERMINAL_CODE.sub("", text)).split())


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


def clock(seconds: float) -> str:
    minutes, seconds = divmod(int(seconds), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
