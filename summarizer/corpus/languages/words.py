"""The one definition of a word. It goes by script, so it needs no language."""

import re
import unicodedata
from functools import lru_cache

import regex

from summarizer.corpus.languages import segmenting

Span = tuple[str, int, int]

ACRONYMS = frozenset({"ER", "IT", "MS", "US", "WHO"})
"""In lower case these are stop words, so they keep their capitals, unless the text is shouted."""
DOTTED_ENDINGS = ("js", "net", "io", "ai")
NEARBY = 12
"""The characters on each side of a word that tell whether it is shouted, or Japanese."""

_APOSTROPHES = "'’ʼ＇"
_NO_BREAK = f"{_APOSTROPHES} -\u00a0\u2010\u2011"
_JOINERS = r"\p{M}\u00ad\u200c\u200d\u2060"
_HAN = r"[\p{Han}&&[\p{L}\p{N}]]"
_KANA = r"[\p{Hiragana}\p{Katakana}ーｰﾞﾟ&&\p{L}]"
_SOUTHEAST_ASIAN = r"[\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}&&\p{L}]"
_SPACED = rf"[\p{{L}}\p{{N}}--{_HAN}--{_KANA}--{_SOUTHEAST_ASIAN}--[ʼ가-힣]]"
_PART = rf"{_SPACED}[{_SPACED}{_JOINERS}]*+"
# Each sign here must be one that `scanning._may_join` lets through.
_SIGNED = rf"""(?xi:
    (?: [a-z]{{1,3}} & (?![lg]t) [a-z]{{1,2}}                      # R&D, AT&T
      | [a-z]++ [-\u2010\u2011] (?:[0-9]\.)? [0-9]{{1,3}} [a-z]?   # COVID-19, GPT-3.5
      | [a-z][a-z0-9]*+ \.(?:{"|".join(DOTTED_ENDINGS)})              # node.js, ASP.NET
      | \.net | ph\.d
      | [a-z] (?:\.[a-z])+                                         # U.S.
    ) (?!{_SPACED}) (?: (?<=\.[a-z]) \. (?!{_SPACED}) )?
    | (?: [a-z]++ \+\+ | [a-z]\# ) (?![a-z])                       # C++, C#
    | [a-z]++ \+ (?![a-z0-9+])                                     # Disney+
)"""

# Matches are made with concurrent=False: freeing the GIL for each would cost far more than it.
_RUN = regex.compile(
    rf"(?P<signed>(?=[A-Za-z0-9]*+[-+#&.\u2010\u2011]){_SIGNED})"
    rf"|(?P<korean>[가-힣]++)"
    rf"|(?P<spaced>{_PART}(?:[{_APOSTROPHES}]{_PART})*)"
    rf"|(?P<chinese>{_HAN}++(?!{_KANA}))"
    rf"|(?P<japanese>[{_HAN}{_KANA}][{_HAN}{_KANA}\u3099\u309a]*)"
    rf"|(?P<unspaced>{_SOUTHEAST_ASIAN}[{_SOUTHEAST_ASIAN}\p{{M}}]*)",
    regex.V1,
)
_UNSPACED = regex.compile(rf"[{_HAN}{_KANA}\p{{Thai}}\p{{Lao}}\p{{Khmer}}\p{{Myanmar}}]", regex.V1)
_ANY_KANA = regex.compile(_KANA, regex.V1)
COMMON_HAN = re.compile("([\u4e00-\u9fff]+)")
_KANA_OR_RARE_HAN = re.compile(
    "[\u3005-\u3007\u3021-\u303b\u3040-\u4dbf\uf900-\ufaff\uff66-\uff9f\U00016fe3-\U000323af]"
)
_INVISIBLE = regex.compile(r"[\p{Default_Ignorable_Code_Point}\u0640]")
_ELISION = re.compile(
    r"(?i)([cdjlmnst]|(?:jus|lors|puis|quoi|quel|pres)?qu|un|(?:a|da|de|ne|su|que)ll|quest|dov|com)"
    rf"[{_APOSTROPHES}](?=[aeiouyhà-æè-ïò-öù-üœ])"
)


def split_words(text: str) -> list[str]:
    """The words of `text`, normalized, and in lower case but for ACRONYMS."""
    return [word for word, _, _ in word_spans(text)]


def word_spans(text: str) -> list[Span]:
    """Each word with its start and end in `text`. Character pairs overlap."""
    spans: list[Span] = []
    for run in _RUN.finditer(text, concurrent=False):
        start = run.start()
        spans += [(word, start + first, start + last) for word, first, last in _split(run)]
    return spans


def words_and_breaks(text: str) -> list[str]:
    """The words, with "" wherever something else stands before, between or after them."""
    parts, reached = [], 0
    for run in _RUN.finditer(text, concurrent=False):
        start, end = run.span()
        if text[reached:start].strip(_NO_BREAK):
            parts.append("")
        if spans := _split(run):
            parts += [word for word, _, _ in spans]
            end = start + spans[-1][2]
        reached = end
    return [*parts, ""] if text[reached:].strip(_NO_BREAK) else parts


def is_plain_chinese(text: str) -> bool:
    """Whether its Chinese words are just those of its COMMON_HAN stretches."""
    return bool(COMMON_HAN.search(text)) and not _KANA_OR_RARE_HAN.search(text)


def joined(words: list[str]) -> str:
    """Words that follow one another, as they are written: some scripts have no spaces."""
    text = words[0]
    for word in words[1:]:
        unspaced = _UNSPACED.match(word) and _UNSPACED.match(text[-1])
        text += segmenting.past_overlap(word) if unspaced else f" {word}"
    return text


def _split(run: regex.Match[str]) -> list[Span]:
    kind, written = run.lastgroup, run.group()
    if kind == "spaced":
        bare = written.removesuffix("'s").removesuffix("’s")
        if bare not in ACRONYMS:
            return _split_spaced(written)
        near = _near(run)
        if not re.search("[a-z]", near) and len(re.findall("[A-Z]", near)) > len(bare):
            return _split_spaced(written)
        return [(bare, 0, len(written))]
    if kind == "signed":
        word = re.sub("[\u2010\u2011]", "-", re.sub(r"^ph\.d\.?", "phd", written.lower()))
        return [(f"{word}." if re.fullmatch(r".(\..)+", word) else word, 0, len(written))]
    if kind == "chinese" and _ANY_KANA.search(_near(run), concurrent=False):
        kind = "japanese"  # where kanji may stand alone between punctuation marks
    if kind == "chinese":
        words = segmenting.chinese(written)
        return [(word, *cut) for word, cut in zip(words, segmenting.cuts(words), strict=True)]
    # NFKC would respell Thai and Lao as nobody types them.
    spell = _normalize if kind == "japanese" else str
    return [(spell(written[at:end]), at, end) for at, end in _CUTTERS[str(kind)](written)]


def _near(run: regex.Match[str]) -> str:
    return run.string[max(0, run.start() - NEARBY) : run.end() + NEARBY]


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


_CUTTERS = {
    "japanese": segmenting.japanese,
    "korean": segmenting.korean,
    "unspaced": segmenting.southeast_asian,
}
