"""Candidates for a title: the noun phrases of some sentences, found without a parser."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache

import numpy as np
from scipy.sparse import csr_array

from summarizer.corpus.languages.stems import stemmer
from summarizer.corpus.languages.stop_words import listed_words, stop_words, vague_words
from summarizer.corpus.languages.words import word_spans
from summarizer.corpus.tokens import BREAK, Tokens

_LONGEST = 3  # words in a phrase
_TAIL = 0.2  # the worth, as a noun, of the last words of a longer run: "the door creaks"
_UNVOUCHED = 0.15  # what a phrase keeps of its share if it is said once and nothing vouches for it
_PLURAL = 7  # the worth of a use in the plural: "Nursing homes" is the better heading
_LOOKS = 5  # at a phrase's spelling
# A word's traits, as bits. A strong word is a content word that is neither vague nor banned.
_CONTENT, _STRONG, _NOT_NOUN, _MARKER, _AUXILIARY, _LINK, _CONJUNCTION, _OBJECT = (
    1 << bit for bit in range(8)
)
_LINKS = frozenset(["of", "de", "da", "do", "di", "van"])
_OBJECTS = frozenset(
    ["a", "an", "the", "my", "me", "us", "our", "your", "his", "him", "their", "them"]
)
_AND = frozenset(["and", "und", "et", "y"])
_AUXILIARIES = frozenset(["do", "does", "did", "can", "could", "will", "would", "should"])
_ENGLISH_NON_NOUN = re.compile(r"(?:[^e]ed|(?:[^bimp]|pi)ly|['’]s|ous|ful|[ai]ble(?<=.{7}))$")
_PLURAL_ENDING = re.compile("[^s]s$")
_HYPHENED_BEFORE, _HYPHENED_AFTER = re.compile(r"(?:\w+-)*$"), re.compile(r"(?:-\w+|\.[A-Z]\b\.?)*")


class KeyPhrases:
    """Runs of up to three content words, numbered; forms with the same stems are one phrase.

    `tokens` are those of `sentences`. No phrase holds one of the `banned` words.
    """

    def __init__(
        self,
        sentences: Sequence[str],
        tokens: Tokens,
        language: str,
        banned: frozenset[str] = frozenset(),
    ) -> None:
        self._sentences, self._words, self.language = sentences, tokens.words, language
        self._stem = cached_stemmer(language)
        self._ids = np.insert(tokens.ids, tokens.offsets, BREAK)  # around every sentence
        word_stems = list(map(self._stem, tokens.words))
        self.names = list(dict.fromkeys(["", *word_stems]))
        """The stems, by number."""
        numbers = dict(zip(self.names, range(len(self.names)), strict=True))
        stems = np.array([*map(numbers.get, word_stems), 0])[self._ids]
        traits = np.array([*map(_traits_of(language, banned), tokens.words), 0])[self._ids]

        # These have an entry for each use of a phrase.
        self._ends, sizes, self._sure = _uses(traits, language)
        self._owners = (tokens.offsets + np.arange(len(tokens.offsets))).searchsorted(
            self._ends
        ) - 1
        used = [stems[self._ends - back] * (back < sizes) for back in reversed(range(_LONGEST))]
        shape = [len(self.names)] * _LONGEST
        keys, self._phrases = np.unique_inverse(np.ravel_multi_index(used, shape))

        self.stems = np.column_stack(np.unravel_index(keys, shape))
        """(phrases, 3) numbers of each phrase's stems, after zeros where it is shorter."""
        self.uses = self._by_sentence(np.ones(len(self._ends)))
        """(phrases, sentences) counts."""
        self.noun_shares = self._noun_shares(heads=keys.searchsorted(self.stems[:, -1]))
        """From 0 to 1, how surely each phrase is a whole noun phrase."""

    def _noun_shares(self, heads: np.ndarray) -> np.ndarray:
        """A phrase said once may be an accident. Other uses of its head, or last word, vouch."""
        counts, as_nouns = np.bincount(self._phrases), np.bincount(self._phrases, self._sure)
        elsewhere = (as_nouns[heads] - as_nouns).clip(0) / (counts[heads] - counts + 1)
        shares = (as_nouns + np.minimum(as_nouns, 1) * elsewhere) / (counts + 1)
        return shares * np.where(counts > 1, 1, _UNVOUCHED + (1 - _UNVOUCHED) * elsewhere)

    def _by_sentence(self, values: np.ndarray) -> csr_array:
        shape = len(self.stems), len(self._sentences)
        return csr_array((values, (self._phrases, self._owners)), shape)

    @cached_property
    def _noun_uses(self) -> csr_array:
        return self._by_sentence(self._sure)

    def words(self, phrase: int) -> list[str]:
        """The phrase's usual form where it is a noun."""
        own, size = np.flatnonzero(self._phrases == phrase), np.count_nonzero(self.stems[phrase])
        forms: dict[tuple[int, ...], float] = {}
        said = self._ids[self._ends[own, None] + np.arange(1 - size, 1)].tolist()
        for form, sure in zip(map(tuple, said), self._sure[own].tolist(), strict=True):
            forms[form] = forms.get(form, 0) + sure + 0.1
        for form in forms:
            if _PLURAL_ENDING.search(self._words[form[-1]]):
                forms[form] *= _PLURAL / size
        return [self._words[number] for number in max(forms, key=forms.__getitem__)]

    def written(self, phrase: int) -> str:
        """The phrase as the sentences mostly spell it where it is a noun."""
        stems = [self.names[number] for number in self.stems[phrase] if number]
        row = slice(*self.uses.indptr[phrase : phrase + 2])
        order = np.argsort(-self._noun_uses.data[row], kind="stable")[:_LOOKS]
        forms: Counter[str] = Counter()
        for sentence in map(self._sentences.__getitem__, self.uses.indices[row][order]):
            spans = word_spans(sentence)
            found = [self._stem(word) for word, _, _ in spans]
            for first in range(len(spans)):
                if found[first : first + len(stems)] == stems:
                    forms[_whole(sentence, spans[first][1], spans[first + len(stems) - 1][2])] += 1
        return max(forms, key=forms.__getitem__, default=" ".join(stems))


@lru_cache(8)
def cached_stemmer(language: str) -> Callable[[str], str]:
    return lru_cache(1 << 16)(stemmer(language))


def _uses(traits: np.ndarray, language: str) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each candidate's last token, its number of words, and how surely it is a noun phrase."""

    def has(trait: int) -> np.ndarray:
        return traits & trait > 0

    content, strong, not_noun, conjunction = map(has, (_CONTENT, _STRONG, _NOT_NOUN, _CONJUNCTION))
    has_markers = bool(listed_words(f"{language}-before-nouns"))
    # A noun ends a run of content words that follows an article or a preposition.
    ends_run = strong & ~np.roll(content, -1) & ~not_noun
    before_run = np.maximum.accumulate(np.where(content, 0, np.arange(len(traits))))
    is_noun = ends_run & ~np.roll(has(_OBJECT), -1)  # "the invoice lists a fee"
    if has_markers:
        is_noun &= has(_MARKER)[before_run]
    # A question puts its verb after the noun: "did the flood reach".
    is_noun &= ~(has(_AUXILIARY)[before_run - 1] & np.roll(content, 1))

    found = []
    for size in range(1, _LONGEST + 1):
        ends = np.flatnonzero(strong & np.roll(strong, size - 1))
        if size == _LONGEST:
            ends = ends[has(_STRONG | _LINK | _CONJUNCTION)[ends - 1]]
        sure = is_noun[ends] * np.where(strong[ends - size] & has_markers, _TAIL, 1)
        sure[not_noun[ends - size + 1] & content[ends - size]] = 0  # "jury weighed evidence"
        if size == _LONGEST:  # "cats and dogs" is a noun phrase if its first part is
            sure = np.where(conjunction[ends - 1], is_noun[ends - 2] & ends_run[ends], sure)
        found.append((ends, np.full(len(ends), size), sure))
    ends, sizes, sure = map(np.concatenate, zip(*found, strict=True))
    return ends, sizes, sure


@lru_cache(8)
def _traits_of(language: str, banned: frozenset[str]) -> Callable[[str], int]:
    stop = stop_words(language)
    weak = vague_words(language) | listed_words(f"{language}-untitled") | banned
    lists = {_MARKER: listed_words(f"{language}-before-nouns"), _LINK: _LINKS, _CONJUNCTION: _AND}
    if language == "en":
        lists |= {_AUXILIARY: _AUXILIARIES, _OBJECT: _OBJECTS}

    @lru_cache(1 << 16)
    def traits(word: str) -> int:
        found = sum(trait for trait, words in lists.items() if word in words)
        if word not in stop and _is_content(word, language):
            found |= _CONTENT if word in weak else _CONTENT | _STRONG
        if language == "en" and _ENGLISH_NON_NOUN.search(word, len(word) - 4):
            found |= _NOT_NOUN
        return found

    return traits


def _whole(sentence: str, start: int, end: int) -> str:
    """With the rest of any hyphened word at either end, or of one such as Ph.D."""
    before, after = (
        _HYPHENED_BEFORE.search(sentence[:start][-30:]),
        _HYPHENED_AFTER.match(sentence, end),
    )
    assert before and after  # both match the empty string
    return " ".join((before[0] + sentence[start : after.end()]).split())


def _is_content(word: str, language: str) -> bool:
    if len(word) == 1 or word[0].isdigit():
        return False
    if language != "zh" or word.isascii():
        return True
    import rjieba

    # Chinese has no articles, but jieba knows the parts of speech. "nr" is a person's name.
    return rjieba.tag(word)[-1][1] in ("n", "vn", "nz", "ns", "nt", "j", "l")
