"""Text that is set aside: links, stack traces, references, mail's framing and known repeats.

As with tags, it is blanked where it stands, so the stored text is as given and offsets hold.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from summarizer.corpus.tags import without_tags
from summarizer.corpus.texts import Packed
from summarizer.kernels.compiling import kernel

# By byte, for the kernel. `_FOLDED` is in lower case, and 0 for what is no letter or digit.
_FOLDED = np.array([c if chr(c).isalnum() or c > 127 else 0 for c in bytes(range(256)).lower()])
_FACTORS = np.where(_FOLDED, 0x5851F42D4C957F2D, 1)  # of a polynomial hash
_ENDS_WORD = np.array([c <= 32 or c > 127 or chr(c) in '<(["' for c in range(256)])
# The last bytes of the stops and of the signs of a link, below.
_IS_MARK = np.array([c in b"\n.?!@/\x81\x82\x9f" for c in range(256)])
_IN_LINK = np.array([32 < c < 128 and chr(c) not in '<>()[]"' for c in range(256)])
_SPACE, _NEWLINE, _AT, _DOT, _QUESTION, _BANG = b" \n@.?!"
_WIDE_STOPS = tuple(int.from_bytes(mark.encode()) for mark in "。！？")
_LINK_SIGNS = tuple(map(int.from_bytes, (b"www.", b"RT @", b"com/", b"org/", b".ly/", b".co/")))
_SCHEME = int.from_bytes(b"://")
_MOST_PIECES = 1 << 23  # of a batch; only a vast document has more

# A line of a stack trace, or a reference that opens with its author or its number.
_NOT_PROSE = re.compile(
    rb"""\n[ \t]*+(?=[A-Z\[\da\#])(?:
        (?P<trace> at\ \S+(?:\ ?\([^\n()]*(?::\d+|Source|Method)\)|:\d+:\d+)[^\n]{0,80}$
          | File\ "[^\n]+",\ line\ \d+.*(?:\n\ {4}.*)? | Traceback\ \(most.* | \#\d+\ +0x.* )
      | (?:(?:\[\d+\]|\d+\.)\ )? [A-Z][^\s,]{1,25} (?:,\ [A-Z]\.|\ [A-Z]{1,2},\ \S+\ [A-Z]{1,2}[,.])
        (?=.{0,250}[( ](?:19|20)\d\d[a-z]?(?:\)?[.;,]|\)\r?$)) .{20,400}$
      | \[\d+\]\ [A-Z]\.\ ?(?=.{0,300}(?:19|20)\d\d) .{20,400}$ )""",
    re.VERBOSE | re.MULTILINE,
)
_MAIL = re.compile(
    r"""^[ \t]*(?:[A-Z]{0,3}>|[|:}]\ ).*                    # a quoted line
      | ^.{0,300}(?:\ wr(?:ites|ote)|\ schrieb.*|\ écrit\ |\ escribió):\ *\r?$
      | Original\ Message--(?s:.*)""",
    re.VERBOSE | re.MULTILINE,
)
_SIGN_OF_MAIL = re.compile(r"\n(?:[ \t]*(?:[A-Z]{0,3}>|[|:}] )|(?<=[:\r]\n))|Original Message--")
_SIGN_OFF = re.compile(r"--(?:(?<=[.!?)\n] --)|(?<=\n--))\s|-- *\r?\n|----|====|____|\*\*\*\*")
_SIGNATURE_CHARACTERS = 450  # a rule further from the end is no sign-off


class Pieces(NamedTuple):
    """Sentences, roughly, and cut at every line break. Each array has an entry for each."""

    keys: np.ndarray
    """A hash of its letters and digits, in lower case."""
    owners: np.ndarray
    """The number of its text."""
    alone: np.ndarray
    """Whether it has a line to itself."""


class Sifted:
    """Texts end to end, less their links and lines that are not prose, and cut into pieces."""

    def __init__(self, texts: Sequence[bytes]) -> None:
        self._given = b"\n".join([b"", *texts, b" "])
        self._data = np.frombuffer(bytearray(self._given), np.uint8)
        self._edges = np.cumsum(np.array([0, *map(len, texts)]) + 1)
        lines = list(_NOT_PROSE.finditer(self._given))
        for line in lines:
            self._data[line.start() + 1 : line.end()] = _SPACE
        table = np.empty((min(len(self._data) // 2, _MOST_PIECES), 4), np.int64)
        links = np.empty(len(self._data) // 2, np.int32)
        pieces, linked = _cut(self._data, table, links)
        keys, line_numbers, self._starts, self._ends = table[:pieces].T
        breaks = np.diff(line_numbers, prepend=-1, append=-1) != 0
        self.pieces = Pieces(keys.copy(), self._owners(self._starts), breaks[:-1] & breaks[1:])
        places: dict[str, Sequence[int] | np.ndarray] = {
            "links": links[:linked],
            "stack traces": [line.end() for line in lines if line["trace"]],
            "references": [line.end() for line in lines if not line["trace"]],
        }
        self.found = {
            kind: len(np.unique(self._owners(at))) for kind, at in places.items() if len(at)
        }
        """By kind, how many texts had some."""

    def _owners(self, places: Sequence[int] | np.ndarray) -> np.ndarray:
        return self._edges.searchsorted(places, "right").astype(np.int32) - 1

    def texts(self) -> list[bytes]:
        whole = self._data.tobytes()
        return [whole[start : end - 1] for start, end in pairwise(self._edges.tolist())]

    def asides(self) -> Packed:
        """What was blanked in each text, with a space after each stretch."""
        given = np.frombuffer(self._given, np.uint8)
        gone = np.flatnonzero(given != self._data)
        ends = np.flatnonzero(np.diff(gone, append=-1) != 1) + 1
        before = gone.searchsorted(self._edges[1:])
        spaced = np.insert(given[gone], ends, _SPACE)
        return spaced.tobytes(), before + ends.searchsorted(before, "right")

    def piece(self, number: int) -> str:
        piece = self._data[self._starts[number] : self._ends[number]].tobytes()
        return " ".join(piece.decode().split())

    def without(self, keys: np.ndarray) -> str:
        """All the texts as one, with these pieces blanked too, and a blank for each character."""
        for piece in np.flatnonzero(np.isin(self.pieces.keys, keys)).tolist():
            self._data[self._starts[piece] : self._ends[piece]] = _SPACE
        left = self._data
        if not self._given.isascii():
            opens_character = np.frombuffer(self._given, np.uint8) & 0xC0 != 0x80
            left = left[opens_character | (left != _SPACE)]
        return left[1:-2].tobytes().decode()


@lru_cache(8)
def pieces_of(sentences: tuple[str, ...]) -> Pieces:
    return Sifted([each.encode() for each in sentences]).pieces


def counted_texts(texts: Sequence[str], repeats: tuple[str, ...]) -> list[str]:
    """Texts that are already `without_tags`, as topics are learned from them."""
    sifted = Sifted([text.encode(errors="replace") for text in texts])
    whole = sifted.without(pieces_of(repeats).keys)
    ends = np.cumsum([len(text) + 1 for text in texts]).tolist()
    return [whole[end - len(text) - 1 : end - 1] for text, end in zip(texts, ends, strict=True)]


def own_words(texts: Sequence[str], repeats: tuple[str, ...]) -> list[str]:
    """What may be quoted or give a title: the counted text, less quoted mail and signatures.

    Those are still counted, as a reply often has its subject nowhere else.
    """
    return list(map(_without_mail, counted_texts(list(map(without_tags, texts)), repeats)))


def _without_mail(text: str) -> str:
    own = text
    if _SIGN_OF_MAIL.search(f"\n{text}"):
        own = _MAIL.sub(lambda found: " " * len(found[0]), text)
    last_lines = max(30, len(text) // 4, len(text) - _SIGNATURE_CHARACTERS)
    if sign_off := _SIGN_OFF.search(text, last_lines):
        own = own[: sign_off.start()].ljust(len(text))
    return own if own.strip() else text


@kernel
def _cut(data: np.ndarray, table: np.ndarray, links: np.ndarray) -> tuple[int, int]:
    """Blank the links, noting where, and fill `table` with each piece's key, line and span."""
    pieces = linked = line = start = key = key_before_word = 0
    for at in range(1, len(data) - 1):
        byte = data[np.uint64(at)]
        key = key * _FACTORS[byte] + _FOLDED[byte]
        key_before_word = key if _ENDS_WORD[byte] else key_before_word
        if not _IS_MARK[byte]:  # all but this is free of branches, for speed
            continue
        last_four = 0
        for inside in range(max(0, at - 3), at + 1):
            last_four = last_four << 8 | data[inside]
        last_three = last_four & 0xFFFFFF
        is_address = byte == _AT and _FOLDED[data[at - 1]] != 0 and _FOLDED[data[at + 1]] != 0
        if last_four in _LINK_SIGNS or last_three == _SCHEME or is_address:
            first = last = at
            while _IN_LINK[data[first - 1]] and first > start + 1:
                first -= 1
            while _IN_LINK[data[last]]:
                last += 1
            for inside in range(first, last - (data[last - 1] == _DOT)):
                data[inside] = _SPACE
            key = key_before_word  # A footer is the same, whatever its link.
            links[linked] = at
            linked += 1
            continue
        is_stop = byte in (_DOT, _QUESTION, _BANG) and data[at + 1] <= _SPACE
        if not (is_stop or byte == _NEWLINE or last_three in _WIDE_STOPS):
            continue
        if key and pieces < len(table):
            table[pieces, 0], table[pieces, 1] = key, line
            table[pieces, 2], table[pieces, 3] = start + 1, at + (byte != _NEWLINE)
            pieces += 1
        line += byte == _NEWLINE
        start, key, key_before_word = at, 0, 0
    return pieces, linked
