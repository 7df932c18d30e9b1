"""The words and phrases of a query, as patterns that ignore case, width, accent and script."""

import re
import unicodedata
from collections import defaultdict
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import chain

import numpy as np

from summarizer.corpus.languages.words import ACRONYMS, split_words

Span = tuple[int, int]

_QUOTED_OR_BARE = re.compile(r'["“„「]([^"“”」]*)(["“”」]?)|([^\s"“”„「」]+)')
# The scripts that put no space between words, for use inside a character class.
_UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3005\u3040-\u30fa\u30fc-\u30ff\u3400-\u9fff"
_UNSPACED += "\uf900-\ufaff\U00020000-\U000323af"
UNSPACED_RUN = re.compile(f"([{_UNSPACED}]+)")
_LETTER = rf"[^\W_{_UNSPACED}]"
_UNSEEN = "[\u0300-\u036f\u00ad\u200c\u200d\u0640]*+"  # accents, soft hyphens and joiners


@dataclass(frozen=True)
class Term:
    """Words that must follow one another. Unless `closed`, the last may be a word's beginning.

    A run of Chinese is one word here, since a query and a text may divide it differently.
    A word keeps its signs (c++, .net), and an acronym such as WHO its capitals.
    """

    words: tuple[str, ...]
    closed: bool

    @cached_property
    def finder(self) -> re.Pattern[str]:
        pieces = []
        for place, word in enumerate(self.words):
            first, *rest = (any_spelling(letter) + _UNSEEN for letter in word)
            if UNSPACED_RUN.match(word):
                pieces.append(r"\n?".join([first, *rest]))
                continue
            if word[0] != ".":  # .NET is also in ASP.NET
                # A letter first, and only then the look behind it, lets `re` skip ahead quickly.
                letter = any_spelling(word[0])
                first = first.replace(letter, f"{letter}(?<!{_LETTER}.)", 1)
            if self.is_open(place):
                end = f"{_LETTER}*"
            else:
                end = "" if word[-1] in "+#" else rf"(?!{_LETTER}|(?<=\b.)(?:#|\+\+))"  # C, not C++
            pieces.append("".join([first, *rest, end]))
        return re.compile(r"[\W_]*".join(pieces))

    def is_open(self, place: int) -> bool:
        word = self.words[place]
        if "가" <= word[-1] <= "힣":  # a Korean word may have a particle after it
            return True
        return not self.closed and place == len(self.words) - 1 and word not in ACRONYMS

    @property
    def is_plain(self) -> bool:
        """With no signs or capitals, which only the text can confirm."""
        return not re.search(r"[A-Z.+#&]", "".join(self.words))

    def fit(self, span: Span) -> float:
        """How well a match of this extent answers the term, up to 1."""
        typed = len(" ".join(self.words))
        return float(likeness(typed, span[1] - span[0])) if len(self.words) == 1 else 1.0


def parse_terms(text: str) -> list[Term]:
    """A quote that is not closed yet is a phrase whose last word is still being typed."""
    terms = []
    for phrase, closing, bare in _QUOTED_OR_BARE.findall(text):
        words: list[str] = []
        for place, part in enumerate(UNSPACED_RUN.split(phrase or bare)):
            words += [part] if place % 2 else _typed_words(part)
        if words:
            terms.append(Term(tuple(words), bool(closing)))
    return list(dict.fromkeys(terms))


def _typed_words(text: str) -> list[str]:
    """COVID-19 also finds "covid 19", and U.S. also "U.S"."""
    return [part for word in split_words(text) for part in word.rstrip(".").split("-")]


def match_spans(query: str, text: str) -> list[Span]:
    """Where a query's words and phrases are in a text, in order and without overlap."""
    return joined([at.span() for term in parse_terms(query) for at in term.finder.finditer(text)])


def joined(spans: list[Span]) -> list[Span]:
    """In order and without overlap."""
    apart: list[Span] = []
    for start, end in sorted(spans):
        if apart and start < apart[-1][1]:
            apart[-1] = apart[-1][0], max(end, apart[-1][1])
        else:
            apart.append((start, end))
    return apart


def likeness(typed: int, found: np.ndarray | int) -> np.ndarray:
    """By their lengths: the word itself counts for more than a longer one that begins with it."""
    return np.where(found <= typed, 1, 0.7 * typed / np.maximum(found, 1))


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
