"""Who speaks where, in a whole corpus."""

import re
from dataclasses import asdict, replace
from functools import lru_cache
from itertools import groupby

import numpy as np
import orjson

from summarizer.corpus.corpus import Corpus
from summarizer.corpus.documents import Cues
from summarizer.corpus.texts import Texts
from summarizer.errors import EditError, InputError
from summarizer.explore.columns import Column, as_column, key
from summarizer.memo import remembered
from summarizer.summaries.batch import speaker_turns, value_at
from summarizer.topics.topic_map import TopicMap

INTERVIEWER = "interviewer"
ASKS = re.compile("[?？؟]")
_ASKING_ROLE = re.compile(r"(?:q|interviewer|moderator|facilitator)[ _]?\d*")
_MOST_NAMED = 8


@remembered()
def turns(corpus: Corpus) -> tuple[np.ndarray, Column]:
    """The spans of the turns, which cover the documents, and a column of who speaks in each."""
    spans, speakers = list[tuple[int, int, int]](), list[str | None]()
    for row, text in enumerate(corpus.texts):
        said = speaker_turns(text, corpus.cues(row) or Cues())
        named = {0: None} | dict(zip(said.offsets, said.speakers, strict=True))
        starts = [next(offsets) for _, offsets in groupby(named, named.get)]
        spans += zip([row] * len(starts), starts, [*starts[1:], len(text)], strict=True)
        speakers += map(named.__getitem__, starts)
    if not any(speakers):
        raise InputError("No speakers are named in these documents.")
    return np.array(spans, np.int64), as_column(speakers)


@remembered()
def voices(corpus: Corpus) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """A voice is one speaker in one document.

    Gives each voice's document, each voice's code in the column of `turns`, and each turn's voice,
    which is one past the last for a turn with no speaker.
    """
    spans, cells = turns(corpus)
    pairs, places = np.unique_inverse(spans[cells.rows, 0] * len(cells.keys) + cells.codes)
    of_turn = np.full(len(spans), len(pairs))
    of_turn[cells.rows] = places
    return *np.divmod(pairs, len(cells.keys)), of_turn


@remembered()
def with_interviewers(corpus: Corpus) -> Column:
    """The column of `turns`, in which those who put the questions are also called "interviewer".

    They are named so, or say little of a document, ask in many turns, and ask far more densely.
    """
    spans, cells = turns(corpus)
    spoken, text_of = spans[cells.rows], lru_cache(1)(corpus.texts.__getitem__)
    asks = np.array([len(ASKS.findall(text_of(row), *ends)) for row, *ends in spoken.tolist()])
    documents, _, of_turn = voices(corpus)
    who = of_turn[cells.rows]
    said, asked = np.bincount(who, spoken[:, 2] - spoken[:, 1]), np.bincount(who, asks)
    share_said = said / np.bincount(documents, said)[documents].clip(1)
    share_asked = asked / np.bincount(documents, asked)[documents].clip(1)
    asks_often = 3 * np.bincount(who, asks > 0) >= np.bincount(who)
    is_asker = asks_often & (share_said < 0.4) & (share_asked > 1.5 * share_said)
    is_named = np.array([bool(_ASKING_ROLE.fullmatch(name)) for name in cells.keys])
    theirs = cells.rows[is_asker[who] | is_named[cells.codes]]
    codes = np.append(cells.codes, np.full(len(theirs), len(cells.keys)))
    values, keys = [*cells.values, INTERVIEWER], [*cells.keys, INTERVIEWER]
    return Column(values, keys, np.append(cells.rows, theirs), codes)


def speaker_counts(corpus: Corpus) -> dict[str, int]:
    """Each speaker's number of documents, the most first."""
    rows, codes, _ = voices(corpus)
    return replace(turns(corpus)[1], rows=rows, codes=codes).counts()


def no_such_speaker(corpus: Corpus, name: str) -> str:
    names = list(speaker_counts(corpus))
    more = " and others" if names[_MOST_NAMED:] else ""
    return f"No speaker matches {name!r}. The speakers are {', '.join(names[:_MOST_NAMED])}{more}."


def renamed(topics: TopicMap, old: str, new: str, only: int | None) -> TopicMap:
    """The name is stored beside the text, which does not change."""
    corpus, (documents, codes, _) = topics.corpus, voices(topics.corpus)
    if not new:
        raise EditError("A speaker needs a name.")
    is_theirs = np.array(turns(corpus)[1].keys)[codes] == key(old)
    rows = {row for row in documents[is_theirs].tolist() if only in (None, row)}
    if not rows:
        raise EditError(no_such_speaker(corpus, old))

    def stored(row: int) -> str:
        if row not in rows:
            return corpus.cue_texts[row]
        cues = corpus.cues(row) or Cues()
        said = speaker_turns(corpus.texts[row], cues)
        spellings = {name for name in set(said.speakers) if key(name or "") == key(old)}
        names = [new if name in spellings else name for name in said.speakers]
        offsets = sorted({*cues.offsets, *said.offsets})
        lists = {name: (cues.offsets, values) for name, values in asdict(cues).items() if values}
        lists |= {"speakers": (said.offsets, names)}
        found = {name: [value_at(*pair, at) for at in offsets] for name, pair in lists.items()}
        return orjson.dumps(found | {"offsets": offsets}).decode()

    corpus = replace(corpus, cue_texts=Texts.of(map(stored, range(len(corpus)))))
    counted = replace(topics.fit.rows, corpus=corpus, known_counts=topics.fit.rows.full_counts)
    return replace(topics, fit=replace(topics.fit, rows=counted))
