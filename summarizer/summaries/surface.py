"""Surface features: what a sentence and its document show without a model."""

import sys
import tomllib
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from summarizer.corpus.corpus import Corpus
from summarizer.corpus.languages.stop_words import listed_words, stop_words
from summarizer.corpus.tokens import BREAK
from summarizer.memo import remembered
from summarizer.summaries.batch import SentenceBatch, batch_of

_CUE_WORDS = tomllib.loads(Path(__file__).with_name("cue_words.toml").read_text("utf-8"))
_MARKS = {
    "amounts": "$€£¥%％",
    "symbols": "@|<>\\*=#~{}^",
    "pauses": ",:;，、：；",
    "digits": "0123456789",
    "questions": "?？",
}
_KIND_OF = np.zeros(sys.maxunicode + 1, np.uint8)
for _kind, _characters in enumerate(_MARKS.values(), 1):
    _KIND_OF[list(map(ord, _characters))] = _kind

_CLOSERS, _FULL_STOPS = "\"'”’)」", ".!?。！？؟।"
_ASIDE, _MOST_PARTS = 8, 4
"""A sentence outlives so many words from others, and is followed through so many parts."""
_PUNCTUATED = 0.25
"""The share of sentences with a full stop, past which a document has them."""


class Ramp(NamedTuple):
    """A soft threshold: 0 up to `zero`, 1 from `one`, and linear between. It may also fall."""

    zero: float
    one: float

    def __call__(self, values: np.ndarray) -> np.ndarray:
        return ((values - self.zero) / (self.one - self.zero)).clip(0, 1)


STYLES = ("conversation", "speech", "prose")
_EXCHANGE_SHARE = Ramp(0.15, 0.35)  # of sentences that are a new speaker's, or a bare reply
_REPLY_WORDS = 4  # at most, in a bare reply; many mark a conversation that has no speaker tags
_PERSONAL_SHARE = Ramp(0.045, 0.08)  # of words such as "I" and "we", in speech
_SPEECH_WORDS = Ramp(150, 400)  # a short note leads with its point, however personal
# The share of function words in a list, and in the text around it if that is to mean anything.
_LIST_FUNCTION_SHARE, _PROSE_FUNCTION_SHARE = Ramp(0.15, 0.05), Ramp(0.2, 0.3)
# A company's report has this share of sentences with words such as "revenue", and this length.
_COMPANY_SENTENCE_SHARE, _REPORT_WORDS = Ramp(0.06, 0.15), Ramp(600, 1200)
_HEADLINE_SHARE, _HEADLINE_PADDING = Ramp(0, 0.18), 15  # padded, or a scrap would be the richest


class Surface:
    """Each property has a value for each sentence of the batch."""

    def __init__(self, batch: SentenceBatch) -> None:
        self.batch, self.words = batch, batch.word_counts
        self.words_before = batch.sums_before(self.words)
        self.document_words = batch.document_sums(self.words)
        self.positions = batch.sums_before(np.ones(len(batch)))

    def cues(self, kind: str) -> np.ndarray:
        """How many words from one list in cue_words.toml."""
        return self.batch.count_words(self._listed(kind))

    def opens_with(self, kind: str) -> np.ndarray:
        """Whether its first word is from that list."""
        return self.batch.among(self._listed(kind), self.batch.tokens.offsets[:-1])

    def _listed(self, kind: str) -> list[str]:
        return _CUE_WORDS[kind].get(self.batch.language, "").split()

    @cached_property
    def marks(self) -> dict[str, np.ndarray]:
        """How many characters of each kind."""
        sentences = self.batch.sentences
        points = np.frombuffer("".join(sentences).encode("utf-32-le", "replace"), np.uint32)
        kinds = _KIND_OF[points]
        places = np.flatnonzero(kinds)
        owners = np.searchsorted(np.diff(self.batch.spans).cumsum(), places, "right")
        cells = owners * len(_MARKS) + (kinds[places] - 1)
        counts = np.bincount(cells, minlength=len(sentences) * len(_MARKS))
        return dict(zip(_MARKS, counts.reshape(-1, len(_MARKS)).T, strict=True))

    @cached_property
    def function_share(self) -> np.ndarray:
        return self.batch.count_words(stop_words(self.batch.language)) / self.words

    @cached_property
    def _stopped(self) -> np.ndarray:
        ends = (each.rstrip(_CLOSERS)[-1] for each in self.batch.sentences)
        return np.array([end in _FULL_STOPS for end in ends], bool)

    @cached_property
    def finished(self) -> np.ndarray:
        """0 to 1: half for not starting in lower case, half for ending as a sentence does."""
        opened = np.array([not each[0].islower() for each in self.batch.sentences], float)
        return (opened + self._stopped) / 2

    @cached_property
    def heading(self) -> np.ndarray:
        """Whether it is in capitals, or ends in a colon, and so only announces something."""
        lines = self.batch.sentences
        return np.array([one[-1] in ":：" or (one.isupper() and one.isascii()) for one in lines])

    @cached_property
    def disfluencies(self) -> np.ndarray:
        """Fillers, and words that are said twice running."""
        tokens = self.batch.tokens
        said = np.flatnonzero(tokens.ids != BREAK)
        again = np.zeros(len(tokens.ids), bool)
        again[said[1:]] = np.diff(tokens.ids[said]) == 0
        again[tokens.offsets[:-1]] = False
        return self.batch.count_words(listed_words("noises")) + self.batch.count_tokens(again)

    @property
    def listlike(self) -> np.ndarray:
        """Names, addresses and tables lack the function words that the rest of their text has."""
        share = self.function_share
        return _LIST_FUNCTION_SHARE(share) * _PROSE_FUNCTION_SHARE(self.batch.document_means(share))

    @cached_property
    def company_figures(self) -> np.ndarray:
        """0 to 1: it gives an amount, in a document that reports a company's results."""
        reporting = _COMPANY_SENTENCE_SHARE(self._share(self.cues("company") > 0, padding=10))
        # A short news story about results needs no help: it leads with them.
        prose = self.styles[:, STYLES.index("prose")]
        reporting *= np.maximum(1 - prose, _REPORT_WORDS(self.document_words))
        return reporting * (self.marks["amounts"] + self.cues("amounts") > 0)

    @property
    def headline_terms(self) -> np.ndarray:
        """0 to 1: how rich it is in words such as "revenue", "per share" and "outlook"."""
        found = self.cues("company") + self.cues("headline")
        return _HEADLINE_SHARE(found / (self.words + _HEADLINE_PADDING))

    @cached_property
    def speakers(self) -> np.ndarray:
        """A number for each speaker of a document, from 1; 0 where none is named."""
        batch, numbers = self.batch, np.zeros(len(self.batch), int)
        for document, turns in enumerate(batch.turns):
            if turns.speakers:
                own, known = batch.sentences_of(document), dict[str | None, int]({None: 0})
                by_turn = [known.setdefault(name, len(known)) for name in [None, *turns.speakers]]
                at = np.searchsorted(turns.offsets, batch.spans[own, 0], "right")
                numbers[own] = np.array(by_turn)[at]
        return numbers

    @cached_property
    def new_speaker(self) -> np.ndarray:
        """Whether someone else spoke the sentence before."""
        return (np.diff(self.speakers, prepend=0) != 0) & (self.positions > 0)

    @cached_property
    def talked_over(self) -> dict[int, list[int]]:
        """For each part of a sentence that others interrupted, all its parts in order."""
        sentences, speakers, wholes = self.batch.sentences, self.speakers, dict[int, list[int]]()
        if not self.new_speaker.any():
            return wholes
        stopped = self._stopped
        # Where full stops are not written, only a last word such as "because" shows a break.
        linking = stop_words(self.batch.language) - listed_words("noises")
        shown = self.batch.among(linking, self.batch.tokens.offsets[1:] - 1)
        shown |= self._share(stopped, 0) > _PUNCTUATED
        for broken in np.flatnonzero(self.new_speaker[1:] & (shown & ~stopped)[:-1]).tolist():
            resumed, between = broken + 1, 0.0
            end = self.batch.offsets.item(self.batch.documents.item(broken) + 1)
            while resumed < end and speakers[resumed] != speakers[broken] and between <= _ASIDE:
                resumed, between = resumed + 1, between + self.words.item(resumed)
            if resumed == end or between > _ASIDE or sentences[resumed][0].isupper():
                continue
            if len(parts := wholes.get(broken, [broken])) < _MOST_PARTS:
                parts.append(resumed)
                wholes[broken] = wholes[resumed] = parts
        return wholes

    @property
    def said_apart(self) -> np.ndarray:
        """If it was talked over, the share of its sentence's words that are in the other parts."""
        shares = np.zeros(len(self.batch))
        for index, parts in self.talked_over.items():
            shares[index] = 1 - self.words.item(index) / sum(map(self.words.item, parts))
        return shares

    @property
    def turn_words(self) -> np.ndarray:
        """The length of the speaker's turn that it is in."""
        turns = self.new_speaker.cumsum() + self.batch.documents
        return np.bincount(turns, self.words)[turns]

    @cached_property
    def styles(self) -> np.ndarray:
        """(sentences, 3): how far its document is of each of STYLES. Rows sum to 1.

        Conversation has quick turns or many bare replies. Prose leads with its point: it is
        impersonal, or a short note. Speech is the rest: talks, letters and long turns.
        """
        replies = (self.function_share == 1) & (self.words <= _REPLY_WORDS)
        exchanges = [self._share(each, padding=3) for each in (self.new_speaker, replies)]
        conversation = _EXCHANGE_SHARE(np.maximum(*exchanges))
        personal = self.batch.document_sums(self.cues("personal")) / self.document_words
        spoken = _PERSONAL_SHARE(personal) * _SPEECH_WORDS(self.document_words)
        prose = (1 - conversation) * (1 - spoken)
        return np.column_stack([conversation, 1 - conversation - prose, prose])

    def _share(self, mask: np.ndarray, padding: int) -> np.ndarray:
        """The share of its document's sentences in `mask`. Padding keeps a short one's low."""
        sentences = np.diff(self.batch.offsets)[self.batch.documents]
        return self.batch.document_sums(mask) / (sentences + padding)


@remembered(2)
def surface_of(corpus: Corpus, *rows: int) -> Surface:
    """Cached: much is asked of one document, and all the topics of a book read the same text."""
    return Surface(batch_of(corpus, *rows) if len(rows) == 1 else SentenceBatch(corpus, rows))
