"""The sentences of some documents, in columns, so that all are scored at once."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np

from summarizer.corpus.corpus import Corpus
from summarizer.corpus.loops import silence_loops
from summarizer.corpus.sentences import split_sentences
from summarizer.corpus.tokens import BREAK, tokenize
from summarizer.summaries.sentence import NO_CUES, speaker_turns

HAN = re.compile("[\u3400-\u9fff]")
WORD = re.compile(rf"{HAN.pattern}|[^\W_](?:(?!{HAN.pattern})[\w'’])*")


def sums(values: np.ndarray, offsets: np.ndarray) -> np.ndarray:
    """The sum of each stretch `values[offsets[i] : offsets[i + 1]]`, even an empty one."""
    totals = np.zeros(len(offsets) - 1)
    filled = offsets[:-1] < offsets[1:]
    totals[filled] = np.add.reduceat(values, offsets[:-1][filled], dtype=float)
    return totals


class Sheet:
    """A document is known here by its place in `rows`.

    Document i has sentences `edges[i]` to `edges[i + 1]`, and `documents` has each sentence's.
    """

    def __init__(self, corpus: Corpus, rows: Sequence[int], texts: Sequence[str] = ()) -> None:
        self.language, self.rows = corpus.language, rows
        self.texts = texts or [corpus.texts[row] for row in rows]
        any_cues = corpus.cue_texts.offsets[-1] > 0
        self.cues = [(corpus.cues(row) if any_cues else None) or NO_CUES for row in rows]
        self.turns = list(map(speaker_turns, self.texts, self.cues))
        self.sentences, self.spans, self.documents = split_sentences(self.texts, corpus.language)
        self.edges = np.searchsorted(self.documents, np.arange(len(rows) + 1))
        self.tokens = tokenize(self.sentences)
        silence_loops(self.tokens.ids, self.tokens.offsets[self.edges], self.tokens.words)
        self.places = dict(zip(self.tokens.words, range(len(self.tokens.words)), strict=True))
        """Each word's number in `tokens`."""

    def __len__(self) -> int:
        return len(self.spans)

    def sentences_of(self, document: int) -> slice:
        return slice(*self.edges[document : document + 2].tolist())

    def count(self, values: Sequence[float] | np.ndarray) -> np.ndarray:
        """Sum over each sentence a value that is given for each of `tokens.words`."""
        padded = np.append(np.asarray(values, np.float32), np.float32(0))
        return sums(padded[self.tokens.ids], self.tokens.offsets)

    def count_of(self, words: frozenset[str]) -> np.ndarray:
        """How many of each sentence's words are among these."""
        return self.tally(self.flags(words))

    def flags(self, words: Iterable[str]) -> np.ndarray:
        """Whether each token is one of these words."""
        wanted = np.zeros(len(self.places) + 1, bool)
        wanted[[self.places[word] for word in words if word in self.places]] = True
        return wanted[self.tokens.ids]

    def tally(self, flags: np.ndarray) -> np.ndarray:
        """How many of each sentence's tokens are flagged."""
        return np.diff(np.searchsorted(np.flatnonzero(flags), self.tokens.offsets))

    @cached_property
    def sizes(self) -> np.ndarray:
        """Each sentence's words; a Han character counts as one."""
        if not HAN.search("".join(self.tokens.words)):
            return self.words
        sizes = [len(word) if HAN.match(word) else 1 for word in self.tokens.words]
        return np.maximum(self.count(sizes), 1)

    @cached_property
    def words(self) -> np.ndarray:
        """Each sentence's words, as `split_words` finds them."""
        return (np.diff(self.tokens.offsets) - self.tally(self.tokens.ids == BREAK)).clip(1.0)

    def totals(self, values: np.ndarray) -> np.ndarray:
        """For each sentence, the sum of `values` over its document."""
        return sums(values, self.edges)[self.documents]

    def before(self, values: np.ndarray) -> np.ndarray:
        """For each sentence, the sum of `values` over the earlier ones of its document."""
        running = values.cumsum() - values
        return running - running[self.edges[self.documents]]

    def means(self, values: np.ndarray) -> np.ndarray:
        """For each sentence, the mean of `values` over its document's words."""
        return self.totals(values * self.sizes) / self.totals(self.sizes)

    @cached_property
    def repeated(self) -> np.ndarray:
        """Whether each sentence has the very words of an earlier one in its document."""
        ids, offsets, seen = self.tokens.ids, self.tokens.offsets, set()
        # Few others in the document have the same sum of words' numbers, so few need a look.
        keys = sums(ids + 1, offsets) * len(self.rows) + self.documents
        _, groups, sizes = np.unique(keys, return_inverse=True, return_counts=True)
        words = ids[ids != BREAK].tobytes()
        edges = ids.itemsize * (offsets - np.searchsorted(np.flatnonzero(ids == BREAK), offsets))
        # Those within a loop have no words left.
        repeated = (np.diff(edges) == 0) & (np.diff(self.documents, prepend=-1) == 0)
        for place in np.flatnonzero(sizes[groups] > 1).tolist():
            key = self.documents.item(place), words[edges.item(place) : edges.item(place + 1)]
            repeated[place] |= key in seen
            seen.add(key)
        return repeated

    @cached_property
    def confidences(self) -> np.ndarray:
        """The recognizer's mean confidence in each sentence's words; 1 where it gave none."""
        means = np.ones(len(self))
        for document, cues in enumerate(self.cues):
            if not cues.confidences:
                continue
            given = np.nan_to_num(np.array([None, *cues.confidences], float), nan=1).clip(0, 1)
            starts = np.array([word.start() for word in WORD.finditer(self.texts[document])], int)
            running = np.append(0, given[np.searchsorted(cues.offsets, starts, "right")].cumsum())
            own = self.sentences_of(document)
            first, last = np.searchsorted(starts, self.spans[own]).T
            means[own] = (running[last] - running[first]) / np.maximum(last - first, 1)
        return means
