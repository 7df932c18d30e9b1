"""A stuck decoder repeats one phrase until its window ends. Left in, that makes a topic."""

import re
import sys
from collections.abc import Iterator

from summarizer.corpus.readers.speech.pieces import UNSPACED, Piece, clock

# People repeat themselves too ("no no no no no"), but seldom this much.
LEAST_REPEATS = 5
LEAST_WORDS = 20
LONGEST_PHRASE = 60

_TOKEN = re.compile(rf"((?=\w)[{UNSPACED}]|[^\W{UNSPACED}]+)\W*")
_LOOP = re.compile(rf"(.{{1,{LONGEST_PHRASE}}}?)\1{{{LEAST_REPEATS - 1},}}", re.DOTALL)


def collapse_loops(pieces: list[Piece]) -> list[str]:
    """Cut each loop out of the pieces' texts, but for its first round. Returns a note on each."""
    codes: dict[str, str] = {}
    # With a character for each word, a back-reference finds the repeats.
    spelled = "".join(
        codes.setdefault(token[1].lower(), chr(len(codes) % sys.maxunicode))
        for _, token in _tokens(pieces)
    )
    loops = [loop for loop in _LOOP.finditer(spelled) if len(loop[0]) >= LEAST_WORDS]
    if not loops:
        return []
    tokens = list(_tokens(pieces))
    notes = []
    repeats: dict[int, set[int]] = {}
    for loop in loops:
        first = tokens[loop.start() : loop.end(1)]
        phrase = " ".join(token[1] for _, token in first[:12])
        start = pieces[first[0][0]].start
        notes.append(
            f'"{phrase}" is repeated {len(loop[0]) // len(loop[1])} times'
            f"{'' if start is None else f' from {clock(start)}'}, "
            "as by a stuck recognizer; it is kept once"
        )
        for index, token in tokens[loop.end(1) : loop.end()]:
            repeats.setdefault(index, set()).add(token.start())
    for index, starts in repeats.items():
        pieces[index].text = _without(pieces[index].text, starts)
    return notes


def _tokens(pieces: list[Piece]) -> Iterator[tuple[int, re.Match[str]]]:
    for index, piece in enumerate(pieces):
        for token in _TOKEN.finditer(piece.text):
            yield index, token


def _without(text: str, starts: set[int]) -> str:
    rest = _TOKEN.sub(lambda token: "" if token.start() in starts else token[0], text)
    return rest.strip() if _TOKEN.search(rest) else ""
