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
_MANY_TEXTS = 8  # from which a word of only one is no word of the topic
_SIGN = re.compile("[-+#&.]")
_ABSENT = BREAK - 1  # the number of a word that no text has
_LONGEST_PREFIX, _HYPHENED_SHARE = 5, 0.6  # letters, and the share of its uses before a hyphen


class Usage:
    """How words are used in a sample of one topic's documents."""

    def __init__(self, texts: list[str], language: str, banned: frozenset[str]) -> None:
        self._listed, self._banned = stop_words(language), banned
        self._negation = Negation(language)
        # The full stops end every text with a BREAK, so a word always has two neighbours.
        tokens = self.tokens = tokenize([f"{text} ." for text in texts])
        self._numbers = dict(zip(tokens.words, range(len(tokens.words)), strict=True))
        self._ids = tokens.ids
        self._sequence: list[str] = np.array([*tokens.words, ""], object)[tokens.ids].tolist()
        """Every word in turn, with "" for punctuation."""
        self._text = "\n".join(texts)
        # The same length as the text, so that a find in one is a place in the other.
        self._folded = self._text.replace("İ", "i").lower().replace("-", " ").replace("’", "'")

    def _is_stop_word(self, word: str) -> bool:
        return word in self._listed or word in self._banned or word.isdigit()

    def _places(self, first: str, *others: str) -> np.ndarray:
        """Where a word or a phrase starts."""
        starts = np.flatnonzero(self._ids == self._numbers.get(first, _ABSENT))
        for place, word in enumerate(others, 1):
            starts = starts[self._ids[starts + place] == self._numbers[word]]
        return starts

    def is_current(self, *words: str) -> bool:
        """Used, and not just one text's habit."""
        texts = self.tokens.offsets.searchsorted(self._places(*words), "right")
        is_few = len(self.tokens.offsets) <= _MANY_TEXTS
        return len(texts) > 0 and (is_few or texts[0] != texts[-1])

    def phrase(self, word: str) -> tuple[list[str], int]:
        """The longest phrase that holds about half the uses of `word`, and its own uses."""
        places = self._places(word).tolist()
        best = [word], len(places)
        for size in range(2, _LONGEST + 1):
            needed = max(_PHRASE_SHARE * len(places), _FEWEST_USES * (size - 1))
            starts = [place - back for back in range(size) for place in places]
            uses = Counter(tuple(self._sequence[start : start + size]) for start in starts)
            frequent = [(each, count) for each, count in uses.items() if count >= needed]
            if not frequent:
                break
            fitting = [(list(each), count) for each, count in frequent if self._is_phrase(each)]
            best = max(fitting, key=lambda choice: choice[1], default=best)
        return best

    def _is_phrase(self, words: tuple[str, ...]) -> bool:
        """It crosses no punctuation, and has no stop word at either end."""
        if "" in words or len(set(words)) < len(words) or any(map(self.is_fragment, words)):
            return False
        return not any(map(self._is_stop_word, (words[0], words[-1]))) and self.is_current(*words)

    def negated(self, words: list[str]) -> str:
        """The phrase as it is spelled, with its "not" if it mostly has one."""
        negators, written = self._negation.words, self.spelling(words)
        starts = self._places(*words).tolist()
        ahead, behind = list(filter(None, map(self._negators_of.get, starts))), []
        if self._negation.may_follow and written.islower():  # a verb, and not a German noun
            following = (self._sequence[start + len(words)] for start in starts)
            behind = [word for word in following if word in negators]
        if len(ahead + behind) <= max(1, len(starts) / 2) or negators.intersection(words):
            return written
        [(usual, _)] = Counter(ahead + behind).most_common(1)
        return joined([usual, written] if len(ahead) >= len(behind) else [written, usual])

    @cached_property
    def _negators_of(self) -> dict[int, str]:
        """By place, the "not" that reaches the word there."""
        negation, reached = self._negation, {}
        for negator in negation.words.intersection(self._numbers):
            for start in self._places(negator).tolist():
                for place in range(start + 1, start + 1 + _NEGATION_REACH):
                    reached[place], word = negator, self._sequence[place]
                    if word in negation.words or not negation.reaches_over(word):
                        break
        return reached

    def rarest_first(self) -> list[str]:
        uses = Counter(self._sequence)
        return sorted(self._numbers, key=lambda word: (uses[word], word))

    def uses(self, word: str) -> int:
        return len(self._places(word))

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
