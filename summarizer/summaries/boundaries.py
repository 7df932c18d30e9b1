"""Signs that a new subject begins at a sentence, from one document's own words and turns."""

from functools import cached_property

import numpy as np

from summarizer.corpus.languages.stems import stemmer
from summarizer.corpus.languages.stop_words import stop_words, vague_words
from summarizer.summaries.surface import Surface

_LONG_TURN, _BRIEF_TURN = 80, 8
"""In words: the turn that counts as half long, and as half brief."""
_REMARK, _PARAGRAPH = 60, 150  # words
_CUE_REACH = {"agenda": _REMARK, "markers": 20, "asking": 20, "continuing": 20}


class Boundaries:
    """The surface must be of one document. Without speakers, each line is a turn."""

    def __init__(self, surface: Surface) -> None:
        self.surface, batch = surface, surface.batch
        self.places = np.append(surface.words_before, surface.words.sum())
        """The words before each sentence, and then all of them."""
        gaps = zip(batch.spans[:-1, 1].tolist(), batch.spans[1:, 0].tolist(), strict=True)
        self._new_line = np.array([True, *("\n" in batch.texts[0][a:b] for a, b in gaps)])
        self._new_turn = (surface.new_speaker if surface.speakers.any() else self._new_line).copy()
        self._new_turn[0] = True
        self._turns = self._new_turn.cumsum() - 1
        self._turn_words = np.bincount(self._turns, surface.words)
        self._long_replies = np.append(self._turn_words / (self._turn_words + _LONG_TURN), 0)[1:]
        """0 to 1: for each turn, how long the next one is."""
        self._asks = surface.marks["questions"] > 0

    @cached_property
    def terms(self) -> tuple[np.ndarray, np.ndarray]:
        """The numbered stem of each content word in reading order, and the sentence it is in."""
        tokens, language = self.surface.batch.tokens, self.surface.batch.language
        stem, empty = stemmer(language), stop_words(language) | vague_words(language)
        stems: dict[str, int] = {}
        numbers = [
            -1 if word in empty or len(word) == 1 else stems.setdefault(stem(word), len(stems))
            for word in tokens.words
        ]
        terms = np.array([*numbers, -1])[tokens.ids]
        sentences = np.repeat(np.arange(len(self._turns)), np.diff(tokens.offsets))
        return terms[terms >= 0], sentences[terms >= 0]

    @property
    def answered_questions(self) -> float:
        """About how many turns ask something near their end, and get a long reply."""
        left = self._turn_words.cumsum()[self._turns] - self.places[1:]
        asked = np.bincount(self._turns, self._asks & (left < _REMARK))
        return float(np.sqrt(asked) @ self._long_replies)

    def signs(self) -> dict[str, np.ndarray]:
        """By name, a value for each sentence. Their weights are in weights.json."""
        surface, opens, turns = self.surface, self._new_turn, self._turns
        return {
            "new line": self._new_line,
            "new speaker": surface.new_speaker,
            "before a long turn": opens * self._long_replies[turns],
            "brief turn": opens * _BRIEF_TURN / (self._turn_words[turns] + _BRIEF_TURN),
            "answers": np.append(False, self._asks[:-1]),
            "host": self._new_line * self._inquisitiveness(),
            "links": self._links(),
            **{kind: self._cues_ahead(kind, reach) for kind, reach in _CUE_REACH.items()},
        }

    def _cues_ahead(self, kind: str, reach: int) -> np.ndarray:
        """The log of one more than the cue words of this kind in the next `reach` words."""
        running = np.append(0, self.surface.cues(kind).cumsum())
        ends = np.searchsorted(self.places[:-1], self.places[:-1] + reach)
        return np.log1p(running[ends] - running[:-1])

    def _inquisitiveness(self) -> np.ndarray:
        """The log of how much more often than everyone the sentence's speaker asks questions."""
        speakers, words = self.surface.speakers, self.surface.words
        rates = (np.bincount(speakers, self._asks) + 1) / (np.bincount(speakers, words) + 50)
        return np.log(rates[speakers] * (words.sum() + 50) / (self._asks.sum() + 1))

    def _links(self) -> np.ndarray:
        """A standard score of the lexical chains that cross: rare words said again soon after."""
        terms, sentences = self.terms
        order = np.argsort(terms, kind="stable")
        again = np.flatnonzero(np.diff(terms[order]) == 0)
        earlier, later = sentences[order[again]], sentences[order[again + 1]]
        spacing = self.places[-1] / np.bincount(terms)[terms[order[again]]]
        distances = self.places[later] - self.places[earlier]
        weights = np.exp(-distances / _PARAGRAPH) * np.log1p(spacing / _PARAGRAPH)
        begun, ended = (np.bincount(at + 1, weights, len(self.places)) for at in (earlier, later))
        crossing = np.sqrt((begun - ended).cumsum()[:-1].clip(0))
        return (crossing - crossing.mean()) / (crossing.std() + 1e-6)
