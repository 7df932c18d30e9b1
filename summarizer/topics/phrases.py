"""Signature words as a person would write them: in their phrases, with their capitals."""

from collections import Counter
from collections.abc import Callable

import numpy as np

from summarizer.corpus.tokens import BREAK, tokenize
from summarizer.topics.boilerplate import separate_boilerplate

_LONGEST = 3  # words in a phrase
_PHRASE_SHARE = 0.45  # of a word's uses, for the phrase to stand in for it
_FEWEST_USES = 3  # and twice that for three words
_LOOKS = 12  # at a word's spelling
_MANY_TEXTS = 8
_ABSENT = BREAK - 1  # the number of a word that no text has
_LONGEST_PREFIX, _HYPHENED_SHARE = 5, 0.6


class Usage:
    """How words are used in a sample of one topic's documents."""

    def __init__(self, texts: list[str], is_stop_word: Callable[[str], bool]) -> None:
        self._is_stop_word = is_stop_word
        bodies, boilerplate = separate_boilerplate(texts)
        # The full stops end every text with a BREAK, so a word always has two neighbours.
        tokens = tokenize([*(f"{body}." for body in bodies), boilerplate])
        self._words = tokens.words
        self._numbers = dict(zip(tokens.words, range(len(tokens.words)), strict=True))
        self._ids, self._boilerplate = np.split(tokens.ids, [tokens.offsets[-2]])
        self._offsets = tokens.offsets[:-1]
        self._text = "\n".join(bodies)
        # The same length as the text, so that a find in one is a place in the other.
        self._folded = self._text.replace("İ", "i").lower().replace("-", " ").replace("’", "'")

    def _places(self, word: str) -> np.ndarray:
        return np.flatnonzero(self._ids == self._numbers.get(word, _ABSENT))

    def _is_one_texts_habit(self, places: np.ndarray) -> bool:
        first, last = self._offsets.searchsorted(places[[0, -1]], "right")
        return first == last and len(self._offsets) > _MANY_TEXTS

    def is_current(self, word: str) -> bool:
        """Used by more than one text, and more in their bodies than in their boilerplate."""
        places = self._places(word)
        if not len(places) or self._is_one_texts_habit(places):
            return False
        return bool(np.count_nonzero(self._boilerplate == self._numbers[word]) < len(places))

    def phrase(self, word: str) -> tuple[list[str], int]:
        """The longest phrase that holds about half the uses of `word`, and its own uses.

        It grows a word at a time, never across punctuation, and has no stop word at either end.
        """
        starts, words = self._places(word), [word]
        best, share = (words, len(starts)), _PHRASE_SHARE * len(starts)
        while len(words) < _LONGEST:
            needed = max(share, _FEWEST_USES * len(words))
            before, after = self._ids[starts - 1], self._ids[starts + len(words)]
            left_merit, left = self._best_neighbour(before, words, needed)
            right_merit, right = self._best_neighbour(after, words, needed)
            if left_merit > right_merit:
                starts, words = starts[before == left] - 1, [self._words[left], *words]
            elif right != BREAK:
                starts, words = starts[after == right], [*words, self._words[right]]
            else:
                break
            if self._is_one_texts_habit(starts):
                break
            if not (self._is_stop_word(words[0]) or self._is_stop_word(words[-1])):
                best = words, len(starts)
        return best

    def uses(self, word: str) -> int:
        return len(self._places(word))

    def _best_neighbour(self, ids: np.ndarray, words: list[str], needed: float) -> tuple[int, int]:
        """Its merit and its number, which is BREAK if no word is there as often as needed.

        The merit is its uses, but nothing for a stop word: that is only a bridge to a better one.
        """
        choices = [
            (0 if self._is_stop_word(self._words[number]) else uses, number)
            for number, uses in Counter(ids[ids != BREAK].tolist()).most_common(2)
            if uses >= needed and self._words[number] not in words
        ]
        return max(choices, default=(-1, BREAK))

    def spelling(self, words: list[str]) -> str:
        """As it is mostly written where no sentence starts; lower case wins a close call."""
        # Chinese and Japanese have neither spaces nor capitals.
        spaced = not any("\u2e80" <= word[0] <= "\ua4cf" for word in words)
        plain = (" " if spaced else "").join(words)
        forms = Counter(self._written(plain) if spaced else ())
        lower = Counter({form: uses for form, uses in forms.items() if form.islower()})
        if self._text[:2000].isupper() or not forms:
            return plain
        return (lower if 3 * lower.total() >= forms.total() else forms).most_common(1)[0][0]

    def is_prefix(self, word: str) -> bool:
        """Such as "non" and "multi", or a word broken off in speech."""
        hyphened = self._text.count(f" {word}-")
        return len(word) <= _LONGEST_PREFIX and hyphened > _HYPHENED_SHARE * max(1, self.uses(word))

    def _written(self, plain: str) -> list[str]:
        """Some of its uses as they are written, spread over the text, none opening a sentence."""
        forms: list[str] = []
        start, stride = 0, len(self._text) // (4 * _LOOKS)
        while len(forms) < _LOOKS and (start := self._folded.find(f" {plain}", start) + 1):
            end = start + len(plain)
            before = self._text[max(0, start - 3) : start].rstrip()[-1:]
            if not self._folded[end : end + 1].isalnum() and (before.isalnum() or before in ",(-"):
                forms.append(self._text[start:end])
                start += stride if len(forms) > 3 else 0
        return forms
