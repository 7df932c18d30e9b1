"""Signature words as a person would write them: in their phrases, with their capitals."""

import re
from collections import Counter
from functools import cached_property

import numpy as np

from summarizer.corpus.languages import segmenting
from summarizer.corpus.languages.stop_words import Negation, stop_words
from summarizer.corpus.languages.words import ACRONYMS, joined
from summarizer.corpus.tokens import BREAK, tokenize

_LONGEST = 3  # words in a phrase
_PHRASE_SHARE = 0.45  # of a word's uses, for the phrase to stand in for it
_FEWEST_USES = 3  # and twice that for three words
_NEGATION_REACH = 4  # words, as in "not at all very clean"
_LOOKS = 9  # at a word's spelling
_MANY_TEXTS = 8
_SIGN = re.compile("[-+#&.]")
_ABSENT = BREAK - 1  # the number of a word that no text has
_LONGEST_PREFIX, _HYPHENED_SHARE = 5, 0.6


class Usage:
    """How words are used in a sample of one topic's documents."""

    def __init__(self, texts: list[str], language: str, banned: frozenset[str]) -> None:
        self._listed, self._banned = stop_words(language), banned
        self._negation = Negation(language)
        # The full stops end every text with a BREAK, so a word always has two neighbours.
        tokens = self.tokens = tokenize([f"{text} ." for text in texts])
        self._words = tokens.words
        self._numbers = dict(zip(tokens.words, range(len(tokens.words)), strict=True))
        self._ids, self._offsets = tokens.ids, tokens.offsets
        self._text = "\n".join(texts)
        # The same length as the text, so that a find in one is a place in the other.
        self._folded = self._text.replace("İ", "i").lower().replace("-", " ").replace("’", "'")

    def _is_stop_word(self, word: str) -> bool:
        return word in self._listed or word in self._banned or word.isdigit()

    def _places(self, word: str) -> np.ndarray:
        return np.flatnonzero(self._ids == self._numbers.get(word, _ABSENT))

    def _is_one_texts_habit(self, places: np.ndarray) -> bool:
        first, last = self._offsets.searchsorted(places[[0, -1]], "right")
        return first == last and len(self._offsets) > _MANY_TEXTS

    def is_current(self, word: str) -> bool:
        """Used by more than one text."""
        places = self._places(word)
        return len(places) > 0 and not self._is_one_texts_habit(places)

    def phrase(self, word: str) -> tuple[list[str], int]:
        """The longest phrase that holds about half the uses of `word`, and its own uses.

        It grows a word at a time, never across punctuation, and has no stop word at either end.
        """
        starts, words = self._places(word), [word]
        best, share = (words, len(starts)), _PHRASE_SHARE * len(starts)
        while len(words) < _LONGEST and len(starts) >= _FEWEST_USES * len(words):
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

    def negated(self, words: list[str]) -> str:
        """The phrase as it is spelled, with its "not" if it mostly has one."""
        negators, written, starts = (
            self._negation.words,
            self.spelling(words),
            self._places(words[0]),
        )
        for place, word in enumerate(words[1:], 1):
            starts = starts[self._ids[starts + place] == self._numbers[word]]
        ahead, behind = list(filter(None, map(self._negators_of.get, starts.tolist()))), []
        if self._negation.may_follow and written.islower():  # a verb, and not a German noun
            following = self._ids[starts + len(words)].tolist()
            behind = [
                self._words[n] for n in following if n != BREAK and self._words[n] in negators
            ]
        if len(ahead + behind) <= max(1, len(starts) / 2) or negators.intersection(words):
            return written
        [(usual, _)] = Counter(ahead + behind).most_common(1)
        return joined([usual, written] if len(ahead) >= len(behind) else [written, usual])

    @cached_property
    def _negators_of(self) -> dict[int, str]:
        """By place, the "not" that reaches the word there."""
        negators = [self._numbers[word] for word in self._negation.words if word in self._numbers]
        reached = {}
        for start in np.flatnonzero(np.isin(self._ids, negators)).tolist():
            negator, *following = self._ids[start : start + 1 + _NEGATION_REACH].tolist()
            for place, number in enumerate(following, start + 1):
                reached[place] = self._words[negator]
                if number == BREAK or not self._negation.reaches_over(self._words[number]):
                    break
        return reached

    def rarest_first(self) -> list[str]:
        uses = np.bincount(self._ids[self._ids != BREAK], minlength=len(self._words)).tolist()
        return [word for _, word in sorted(zip(uses, self._words, strict=True))]

    def uses(self, word: str) -> int:
        return len(self._places(word))

    def _best_neighbour(self, ids: np.ndarray, words: list[str], needed: float) -> tuple[int, int]:
        """Its merit and its number, which is BREAK if no word is there as often as needed.

        The merit is its uses, but nothing for a stop word: that is only a bridge to a better one.
        """
        counts = Counter(ids.tolist())
        frequent = [pair for pair in counts.items() if pair[1] >= needed and pair[0] != BREAK]
        choices = [
            (0 if self._is_stop_word(self._words[number]) else uses, number)
            for number, uses in frequent
            if self._words[number] not in words and not self.is_fragment(self._words[number])
        ]
        return max(choices, default=(-1, BREAK))

    def spelling(self, words: list[str]) -> str:
        """As it is mostly written where no sentence starts; lower case wins a close call."""
        plain = joined(words)
        forms = Counter(self._written(plain.lower().replace("-", " ")))
        if len(forms) == 1 and plain in forms:
            return plain
        lower = Counter({form: uses for form, uses in forms.items() if form.islower()})
        if self._text[:2000].isupper() or not forms:
            return self._opening_form(plain)
        if ACRONYMS.intersection(words):  # "who" and "us" are other words
            capitals = [form for form, _ in forms.most_common() if ACRONYMS & set(form.split())]
            return capitals[0] if capitals else plain
        return (lower if 3 * lower.total() >= forms.total() else forms).most_common(1)[0][0]

    def _opening_form(self, plain: str) -> str:
        """A name with signs, such as C++, is spelled the same way where it opens a sentence."""
        start = self._folded.find(plain.lower().replace("-", " ")) if _SIGN.search(plain) else -1
        return plain if start < 0 else self._text[start : start + len(plain)]

    def is_fragment(self, word: str) -> bool:
        return segmenting.is_fragment(word, self._text)

    def is_scrap(self, word: str, trusted: bool) -> bool:
        """Two Latin letters say something as AI or UK, but not as "th"; so does one, as R."""
        if word[0].isdigit():  # 3D, but not the 5bn of 1.5bn
            return not self.spelling([word]).isupper()
        if len(word) <= 2 and word.isascii() and word.isalnum():
            return not (trusted and len(word) == 2) and not self.spelling([word]).isupper()
        if len(word) == 1 and not trusted:
            return True
        # A prefix such as "non" or "multi", or a word broken off in speech.
        hyphened = self._text.count(f" {word}-") if len(word) <= _LONGEST_PREFIX else 0
        return hyphened > 0 and hyphened > _HYPHENED_SHARE * self.uses(word)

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
