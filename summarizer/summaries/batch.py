"""The sentences of some documents, in columns, so that all are scored at once."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np

from summarizer.corpus.asides import own_words
from summarizer.corpus.corpus import Corpus
from summarizer.corpus.documents import Cues
from summarizer.corpus.loops import silence_loops
from summarizer.corpus.passages import positions
from summarizer.corpus.sentences import split_sentences
from summarizer.corpus.speakers import speaker_tags
from summarizer.corpus.tokens import BREAK, Tokens, tokenize
from summarizer.memo import remembered
from summarizer.summaries.sentence import Sentence

HAN = re.compile("[\u3400-\u9fff]")
WORD = re.compile(rf"{HAN.pattern}|[^\W_](?:(?!{HAN.pattern})[\w'’])*")
_NO_CUES = Cues()
_LONG_CHARACTERS = 100_000  # such documents are split once, and not for each of their many topics
_LEAST_LEFT = 0.15  # of a sentence's characters: a short post may have a long link


def sums(values: np.ndarray, offsets: np.ndarray) -> np.ndarray:
    """The sum of each stretch `values[offsets[i] : offsets[i + 1]]`, even an empty one."""
    totals = np.zeros(len(offsets) - 1)
    filled = offsets[:-1] < offsets[1:]
    totals[filled] = np.add.reduceat(values, offsets[:-1][filled], dtype=float)
    return totals


class SentenceBatch:
    """The sentences of `rows`. Document i is `rows[i]`, and `documents` has each sentence's i.

    Its sentences run from `offsets[i]` to `offsets[i + 1]`. Methods return a value per sentence.
    """

    def __init__(self, corpus: Corpus, rows: Sequence[int]) -> None:
        self.language, self.rows = corpus.languages.of(rows), rows
        self.texts = [corpus.texts[row] for row in rows]
        self._repeats, self._excluded = corpus.repeats, corpus.excluded
        any_cues = corpus.cue_texts.offsets[-1] > 0
        self.cues = [(corpus.cues(row) if any_cues else None) or _NO_CUES for row in rows]
        if len(rows) == 1 or sum(map(len, self.texts)) <= _LONG_CHARACTERS * len(rows):
            self.turns = list(map(speaker_turns, self.texts, self.cues))
            self.sentences, self.spans, self.documents = split_sentences(self.texts, self.language)
            self.offsets = np.searchsorted(self.documents, np.arange(len(rows) + 1))
            self.tokens = tokenize(self.sentences)
            silence_loops(self.tokens.ids, self.tokens.offsets[self.offsets])
        else:
            self._join([batch_of(corpus, row) for row in rows])
        self.word_ids = dict(zip(self.tokens.words, range(len(self.tokens.words)), strict=True))

    def _join(self, parts: list["SentenceBatch"]) -> None:
        sizes = list(map(len, parts))
        self.turns = [part.turns[0] for part in parts]
        self.sentences = [sentence for part in parts for sentence in part.sentences]
        self.spans = np.concatenate([part.spans for part in parts])
        self.documents, self.offsets = np.repeat(range(len(parts)), sizes), np.cumsum([0, *sizes])
        self.tokens = Tokens.joined([part.tokens for part in parts])

    def __len__(self) -> int:
        return len(self.spans)

    def sentences_of(self, document: int) -> slice:
        return slice(*self.offsets[document : document + 2].tolist())

    def sum_over_words(self, values: Sequence[float] | np.ndarray) -> np.ndarray:
        """Sum over each sentence a value that is given for each of `tokens.words`."""
        padded = np.append(np.asarray(values, np.float32), np.float32(0))
        return sums(padded[self.tokens.ids], self.tokens.offsets)

    def among(self, words: Iterable[str], places: np.ndarray | slice = slice(None)) -> np.ndarray:
        """Whether each token, or each at these places, is one of `words`."""
        wanted = np.zeros(len(self.word_ids) + 1, bool)  # the last is BREAK's
        wanted[[self.word_ids[word] for word in self.word_ids.keys() & words]] = True
        return wanted[self.tokens.ids[places]]

    def count_words(self, words: Iterable[str]) -> np.ndarray:
        """How many of each sentence's words are among these."""
        return self.count_tokens(self.among(words))

    def count_tokens(self, mask: np.ndarray) -> np.ndarray:
        """How many of each sentence's tokens are in `mask`."""
        return np.diff(np.searchsorted(np.flatnonzero(mask), self.tokens.offsets))

    @cached_property
    def lengths(self) -> np.ndarray:
        """The length that a summary's ratio counts: words, or characters in Chinese."""
        if not HAN.search("".join(self.tokens.words)):
            return self.word_counts
        sizes = [len(word) if HAN.match(word) else 1 for word in self.tokens.words]
        return np.maximum(self.sum_over_words(sizes), 1)

    @cached_property
    def word_counts(self) -> np.ndarray:
        """The number of words, as `split_words` finds them; at least 1."""
        breaks = self.count_tokens(self.tokens.ids == BREAK)
        return (np.diff(self.tokens.offsets) - breaks).clip(1.0)

    def document_sums(self, values: np.ndarray) -> np.ndarray:
        """For each sentence, the sum of `values` over its document."""
        return sums(values, self.offsets)[self.documents]

    def sums_before(self, values: np.ndarray) -> np.ndarray:
        """For each sentence, the sum of `values` over the earlier ones of its document."""
        running = values.cumsum() - values
        return running - running[self.offsets[self.documents]]

    def document_means(self, values: np.ndarray) -> np.ndarray:
        """For each sentence, the mean of `values` over its document's words."""
        return self.document_sums(values * self.lengths) / self.document_sums(self.lengths)

    @cached_property
    def repeated(self) -> np.ndarray:
        """Whether each sentence has the very words of an earlier one in its document."""
        ids, offsets = self.tokens.ids, self.tokens.offsets
        words = ids[ids != BREAK].tobytes()
        edges = ids.itemsize * (offsets - np.searchsorted(np.flatnonzero(ids == BREAK), offsets))
        said = (words[start:end] for start, end in pairwise(edges.tolist()))
        firsts: dict[tuple[int, bytes], int] = {}
        keys = enumerate(zip(self.documents.tolist(), said, strict=True))
        repeated = np.array([firsts.setdefault(key, at) != at for at, key in keys], bool)
        # A sentence inside a recognizer's repetition loop has had all its words removed.
        return repeated | ((np.diff(edges) == 0) & (np.diff(self.documents, prepend=-1) == 0))

    @cached_property
    def aside(self) -> np.ndarray:
        """Whether most of each sentence is set aside, so that it is never quoted."""
        own = "".join(own_words(self.texts, self._repeats))
        points = np.frombuffer(own.encode("utf-32-le", "replace"), np.uint32)
        starts = np.cumsum([0, *map(len, self.texts)])[self.documents, None]
        left = np.add.reduceat(np.append(points > 32, False), (self.spans + starts).ravel(), 0, int)
        return (left[::2] < _LEAST_LEFT * np.diff(self.spans)[:, 0]) | self.within(self._excluded)

    @cached_property
    def quotable(self) -> np.ndarray:
        return ~(self.repeated | self.aside)

    @property
    def kept_lengths(self) -> np.ndarray:
        """`lengths`, with 0 for what the corpus's query left out."""
        return self.lengths * ~self.within(self._excluded)

    def within(self, spans: np.ndarray) -> np.ndarray:
        """Whether each sentence's middle is in one of these spans of the corpus."""
        edges = np.sort(positions(spans[:, :1], spans[:, 1:3]).ravel())
        middles = positions(np.array(self.rows)[self.documents], self.spans.sum(1) // 2)
        return edges.searchsorted(middles, "right") % 2 > 0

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

    def to_sentences(self, picks: Iterable[tuple[int, float]]) -> list[Sentence]:
        """From (index, score) pairs, with who spoke, when and on which page."""
        found = []
        for index, score in picks:
            document, (start, end) = self.documents.item(index), self.spans[index].tolist()
            cues, turns = self.cues[document], self.turns[document]
            found.append(
                Sentence(
                    self.rows[document], self.texts[document][start:end], start, end,
                    value_at(turns.offsets, turns.speakers, start),
                    value_at(cues.offsets, cues.seconds, start),
                    value_at(cues.offsets, cues.pages, start),
                    score,
                )
            )  # fmt: skip
        return found


@remembered(32)
def batch_of(corpus: Corpus, row: int) -> SentenceBatch:
    return SentenceBatch(corpus, [row])


def speaker_turns(text: str, cues: Cues) -> Cues:
    """Who speaks from where: as the format stored it, or else as the text's tags say."""
    if any(cues.speakers):
        return cues
    tags = speaker_tags(text)
    return Cues([tag.start for tag in tags], [tag.name for tag in tags]) if tags else _NO_CUES


def value_at(offsets: list[int], values: list[Any], index: int) -> Any:
    entry = bisect_right(offsets, index) - 1
    return values[entry] if 0 <= entry < len(values) else None
