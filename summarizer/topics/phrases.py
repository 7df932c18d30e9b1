"""Signature words as a person would write them: in their phrases, with their capitals."""

import re
from collections import Counter
from collections.abc import Callable, Iterable

import numpy as np

from summarizer.corpus.tokens import BREAK, tokenize

_ADDRESS = re.compile(r"(?<!\S)[^\s@/]*(?:@|://|www\.)\S*")
_LONGEST = 4  # words in a phrase
_PHRASE_SHARE = 0.45  # of a word's uses, for the phrase to stand in for it
_FEWEST_USES = 3
_LOOKS = 12  # at a word's spelling


class Usage:
    """How words are used in a sample of one topic's documents."""

    def __init__(self, texts: list[str], stop_words: Callable[[str], bool]) -> None:
        self._is_stop_word = stop_words
        addressed = [text for text in texts if "@" in text or "://" in text or "www." in text]
        addresses = " ".join(found for text in addressed for found in _ADDRESS.findall(text))
        texts = [_ADDRESS.sub(".", text) if text in addressed else text for text in texts]
        tokens = tokenize([*(f"{text}." for text in texts), addresses])
        self._words = [*tokens.words, ""]  # BREAK is the last
        self._numbers = {word: number for number, word in enumerate(tokens.words)}
        self._ids, self._in_addresses = np.split(tokens.ids, [tokens.offsets[-2]])
        self._offsets = tokens.offsets[:-1]
        self._text = "\n".join(texts)
        # The same length as the text, so that a find in one is a place in the other.
        self._folded = self._text.replace("İ", "i").lower().replace("-", " ").replace("’", "'")

    def _places(self, word: str) -> np.ndarray:
        return np.flatnonzero(self._ids == self._numbers.get(word, BREAK - 1))

    def is_address(self, word: str) -> bool:
        inside = np.count_nonzero(self._in_addresses == self._numbers.get(word, BREAK - 1))
        return bool(inside > len(self._places(word)))

    def phrase(self, word: str) -> list[str]:
        """The longest run of words, never across punctuation, that holds most uses of `word`."""
        starts, best, words = self._places(word), [word], [word]
        needed = max(_FEWEST_USES, _PHRASE_SHARE * len(starts))
        while len(words) < _LONGEST and len(starts) >= needed:
            sides = [self._ids[starts + len(words)], self._ids[starts - 1]]
            uses, side, number = max(
                (uses, -side, number)
                for side, ids in enumerate(sides)
                for number, uses in self._content_first(ids, words, needed)
            )
            if uses < needed:
                break
            starts = starts[sides[-side] == number] + side
            if len(self._offsets) > 3 and np.ptp(self._offsets.searchsorted(starts, "right")) == 0:
                break  # one document's habit
            words = [self._words[number], *words] if side else [*words, self._words[number]]
            if not (self._is_stop_word(words[0]) or self._is_stop_word(words[-1])):
                best = words
        return best

    def _content_first(
        self, ids: np.ndarray, words: list[str], needed: float
    ) -> Iterable[tuple[int, float]]:
        """Neighbours by their uses. A stop word is taken last, as a bridge to something better."""
        yield BREAK, 0
        for number, uses in Counter(ids[ids != BREAK].tolist()).most_common(2):
            word = self._words[number]
            if word not in words and uses >= needed:
                yield number, needed if self._is_stop_word(word) else uses + 0.5

    def spelling(self, words: list[str]) -> str:
        """As it is mostly written where no sentence starts; lower case wins a close call."""
        spaced = not any("\u2e80" <= word[0] <= "\ua4cf" for word in words)
        plain = (" " if spaced else "").join(words)
        forms = Counter(self._written(plain) if spaced else ())
        lower = Counter({form: uses for form, uses in forms.items() if form.islower()})
        if self._text[:2000].isupper() or not forms:
            return plain
        return (lower if 4 * lower.total() >= forms.total() else forms).most_common(1)[0][0]

    def is_prefix(self, word: str) -> bool:
        """Such as "non" and "multi", or a word broken off in speech."""
        hyphened = self._text.count(f" {word}-")
        return len(word) < 6 and hyphened > 0.6 * max(1, len(self._places(word)))

    def _written(self, plain: str) -> list[str]:
        forms: list[str] = []
        start, stride = 0, len(self._text) // (4 * _LOOKS)
        while len(forms) < _LOOKS and (start := self._folded.find(f" {plain}", start) + 1):
            end = start + len(plain)
            before = self._text[max(0, start - 3) : start].rstrip()[-1:]
            if not self._folded[end : end + 1].isalnum() and (before.isalnum() or before in ",(-"):
                forms.append(self._text[start:end])
                start += stride if len(forms) > 3 else 0
        return forms
