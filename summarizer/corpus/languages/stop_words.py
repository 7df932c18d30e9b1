"""Function words and spoken fillers, from one file a language in `lists/`."""

from functools import cache
from pathlib import Path

from summarizer.corpus.languages.names import BY_SCRIPT

_LISTS = Path(__file__).with_name("lists")
_HIRAGANA = [chr(code) for code in range(ord("ぁ"), ord("ゖ") + 1)] + ["ー"]


@cache
def stop_words(language: str) -> frozenset[str]:
    """The words to ignore, as `split_words` spells them. Any language has the wordless noises."""
    words = listed_words(language) | listed_words("noises")
    if language == "en":
        # Recognizers and hurried typists leave apostrophes out.
        contractions = {word.replace("'", "") for word in words if "'" in word}
        words |= contractions - {"hell", "shell", "shed", "wed", "ill", "id", "whore"}
    elif language not in BY_SCRIPT["LATIN"]:
        # English turns up in text of any script, and is the best guess when there is no list.
        words |= stop_words("en")
    if language == "ja":
        # Hiragana mostly spells particles and endings.
        words |= {first + second for first in _HIRAGANA for second in ["", *_HIRAGANA]}
    return words


def vague_words(language: str) -> frozenset[str]:
    """Words that may help to tell topics apart, but that say nothing about one on their own."""
    return listed_words(f"{language}-vague")


@cache
def listed_words(name: str) -> frozenset[str]:
    """The words of one list; none if there is no such list."""
    path = _LISTS / f"{name}.txt"
    return frozenset(path.read_text("utf-8").split() if path.is_file() else ())
