"""The one definition of a word. It goes by script, so it needs no language."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache, lru_cache
from itertools import accumulate

import regex

Span = tuple[str, int, int]

_APOSTROPHES = "'’ʼ＇"
_NO_BREAK = f"{_APOSTROPHES} -\u00a0\u2010\u2011"
_JOINERS = r"\p{M}\u00ad\u200c\u200d\u2060"
_HAN = r"[\p{Han}&&[\p{L}\p{N}]]"
_KANA = r"[\p{Hiragana}\p{Katakana}ーｰﾞﾟ&&\p{L}]"
_SOUTHEAST_ASIAN = r"[\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}&&\p{L}]"
_SPACED = rf"[\p{{L}}\p{{N}}--{_HAN}--{_KANA}--{_SOUTHEAST_ASIAN}--[ʼ]]"
_PART = rf"{_SPACED}[{_SPACED}{_JOINERS}]*"

# Matches are made with concurrent=False: freeing the GIL for each would cost far more than it.
_RUN = regex.compile(
    rf"(?P<spaced>{_PART}(?:[{_APOSTROPHES}]{_PART})*)"
    rf"|(?P<chinese>{_HAN}++(?!{_KANA}))"
    rf"|(?P<japanese>[{_HAN}{_KANA}][{_HAN}{_KANA}\u3099\u309a]*)"
    rf"|(?P<unspaced>{_SOUTHEAST_ASIAN}[{_SOUTHEAST_ASIAN}\p{{M}}]*)",
    regex.V1,
)
_ANY_KANA = regex.compile(_KANA, regex.V1)
_NEAR = 12
_JAPANESE_PART = regex.compile(
    r"\p{Han}+|\p{Hiragana}[\p{Hiragana}ー\p{M}]*|(?P<katakana>[^\p{Han}\p{Hiragana}]+)"
)
_CHARACTER = regex.compile(r".\p{M}*")
_INVISIBLE = regex.compile(r"[\p{Default_Ignorable_Code_Point}\u0640]")
_ELISION = re.compile(
    r"(?i)([cdjlmnst]|(?:jus|lors|puis|quoi|quel|pres)?qu|un|(?:a|da|de|ne|su|que)ll|quest|dov|com)"
    rf"[{_APOSTROPHES}](?=[aeiouyhà-æè-ïò-öù-üœ])"
)


def split_words(text: str) -> list[str]:
    """The words of `text`, normalized and in lower case."""
    return [word for word, _, _ in word_spans(text)]


def word_spans(text: str) -> list[Span]:
    """Each word with its start and end in `text`. Character pairs overlap."""
    spans: list[Span] = []
    has_kana = not text.isascii() and _ANY_KANA.search(text)
    for run in _RUN.finditer(text, concurrent=False):
        (start, end), kind = run.span(), run.lastgroup
        if has_kana and kind == "chinese":
            # In Japanese, kanji may stand alone between punctuation marks.
            near = _ANY_KANA.search(text, max(0, start - _NEAR), end + _NEAR)
            kind = "japanese" if near else kind
        for word, first, last in _SPLITTERS[kind](run.group()):
            spans.append((word, start + first, start + last))
    return spans


def words_and_breaks(text: str) -> list[str]:
    """The words, with "" wherever punctuation stands before, between or after them."""
    parts, reached = [], 0
    for run in _RUN.finditer(text, concurrent=False):
        start, end = run.span()
        if text[reached:start].strip(_NO_BREAK):
            parts.append("")
        if run.lastgroup == "chinese":  # the bulk of its text, so spans are not worked out
            parts += _chinese_words(run.group())
        else:
            parts += [word for word, _, _ in _SPLITTERS[run.lastgroup](run.group())]
        reached = end
    return [*parts, ""] if text[reached:].strip(_NO_BREAK) else parts


def _normalize(word: str) -> str:
    if word.isascii():
        return word.lower()
    word = unicodedata.normalize("NFKC", _INVISIBLE.sub("", word, concurrent=False)).lower()
    # Turkish İ lowers to an i with a second dot.
    return word.replace("’", "'").replace("ʼ", "'").replace("i\u0307", "i")


@lru_cache(maxsize=1 << 16)
def _split_spaced(run: str) -> list[Span]:
    """One word, after any French or Italian elisions (l'homme, qu'il, dell'anno)."""
    spans, start = [], 0
    while elision := _ELISION.match(run, start):
        spans.append((_normalize(elision[1]), start, elision.end(1)))
        start = elision.end()
    if run.isascii():
        return [*spans, (run[start:].lower(), start, len(run))]
    # Normalizing can bring in separators, as ½ does.
    parts = _RUN.finditer(_normalize(run[start:]), concurrent=False)
    return spans + [(part.group(), start, len(run)) for part in parts]


def _split_chinese(run: str) -> list[Span]:
    words = _chinese_words(run)
    edges = [0, *accumulate(map(len, words))]
    return list(zip(words, edges, edges[1:], strict=False))


def _chinese_words(run: str) -> list[str]:
    simplify, cut = _chinese_tools()
    simplified = simplify(unicodedata.normalize("NFKC", run))
    return cut(simplified if len(simplified) == len(run) else run)


@cache
def _chinese_tools() -> tuple[Callable[[str], str], Callable[[str], list[str]]]:
    import opencc
    import rjieba

    return opencc.OpenCC("t2s").convert, rjieba.cut


def _split_japanese(run: str) -> list[Span]:
    """A change of script is a good guess at a word's edge, and a katakana run is one loanword."""
    spans: list[Span] = []
    for part in _JAPANESE_PART.finditer(run):
        if part.lastgroup == "katakana":
            spans.append((_normalize(part.group()), part.start(), part.end()))
        else:
            spans += _pairs(part.group(), part.start())
    return spans


def _pairs(run: str, offset: int = 0) -> list[Span]:
    edges = [character.start() for character in _CHARACTER.finditer(run)] + [len(run)]
    return [
        (_normalize(run[start:end]), offset + start, offset + end)
        for start, end in zip(edges, edges[2:] or edges[1:], strict=False)
    ]


_SPLITTERS: dict[str | None, Callable[[str], list[Span]]] = {
    "spaced": _split_spaced,
    "chinese": _split_chinese,
    "japanese": _split_japanese,
    "unspaced": _pairs,
}
