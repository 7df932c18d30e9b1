"""Patterns that find typed letters in any case, width, accent or Chinese script."""

import re
import unicodedata
from collections import defaultdict
from functools import cache
from itertools import chain

UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3005\u3040-\u30fa\u30fc-\u30ff\u3400-\u9fff"
UNSPACED += "\uf900-\ufaff\U00020000-\U000323af"
"""The scripts that put no space between words, for use inside a character class."""

LETTER = rf"[^\W_{UNSPACED}]"
_UNSEEN = "[\u0300-\u036f\u00ad\u200c\u200d\u0640]*+"


def pattern(letters: str) -> list[str]:
    """One piece for each letter."""
    return [any_spelling(letter) + _UNSEEN for letter in letters]


def any_spelling(letter: str) -> str:
    """A character class. A plain letter finds accented ones too; an accented one only itself."""
    if letter == "'":
        return "['’ʼ＇]"
    table = _chinese() if "\u3400" <= letter <= "\u9fff" else _alphabets()
    cases = {letter, letter.upper(), letter.title()}
    found = table.get(letter, set()) | {each for each in cases if len(each) == 1}
    return f"[{re.escape(''.join(sorted(found)))}]"


@cache
def _alphabets() -> dict[str, set[str]]:
    table = defaultdict(set)
    for letter in map(chr, chain(range(0x530), range(0x1E00, 0x2000), range(0xFF10, 0xFFA0))):
        lower = unicodedata.normalize("NFKC", letter).lower()
        plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", lower))
        table[lower].add(letter)
        table[plain].add(letter)
    return table


@cache
def _chinese() -> dict[str, set[str]]:
    import opencc

    characters = list(map(chr, range(0x4E00, 0xA000)))
    simplified = opencc.OpenCC("t2s").convert("\n".join(characters)).split("\n")
    table: dict[str, set[str]] = {}
    for character, simple in zip(characters, simplified, strict=True):
        if character != simple:
            table[character] = table.setdefault(simple, {simple})
            table[character].add(character)
    return table
