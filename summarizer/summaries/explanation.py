"""Why a sentence is in a summary or not, in plain words."""

from dataclasses import dataclass

import numpy as np

from summarizer.errors import InputError
from summarizer.settings import Settings
from summarizer.summaries.batch import SentenceBatch, batch_of
from summarizer.summaries.paper import PARTS
from summarizer.summaries.selection import Scores, select
from summarizer.summaries.sentence import Sentence
from summarizer.summaries.signals import SIGNALS, Reason
from summarizer.summaries.summarize import score_document
from summarizer.topics.topic_map import TopicMap

_REASONS = {name: signal.reason for name, signal in SIGNALS.items()} | PARTS
_REASONS["topic"] = Reason("It uses this topic's words.", "It uses few of this topic's words.")


@dataclass(frozen=True)
class Explanation:
    """Why a sentence was `picked` for a summary, or was not."""

    picked: bool
    reasons: list[str]
    """Plain sentences: its standing, then what counted most."""
    words: list[str]
    """Its terms of highest weight."""


def explain(
    result: TopicMap, sentence: Sentence, topic: int | None, settings: Settings
) -> Explanation:
    batch = batch_of(result.corpus, sentence.row)
    index = int(np.searchsorted(batch.spans[:, 1], sentence.start, "right"))
    if index == len(batch):
        raise InputError(f"{result.corpus.ids[sentence.row]}: no sentence at {sentence.start}.")
    terms, scores = score_document(result, sentence.row, topic, settings)
    picks = [pick for pick, _ in next(select(result.corpus, batch, scores, settings))]
    weightiest = sorted(scores.terms_of(index), key=lambda entry: -scores.weights[entry])[:5]
    return Explanation(
        index in picks,
        [_standing(batch, scores, index, picks), *_reasons(batch, scores, index, index in picks)],
        [terms.by_sentence.names[term] for term in terms.term_ids[weightiest]],
    )


def _standing(batch: SentenceBatch, scores: Scores, index: int, picks: list[int]) -> str:
    if index in picks:
        return f"Pick {picks.index(index) + 1} of {len(picks)}, from {len(batch):,} in all."
    if batch.repeated[index]:
        return "Left out: it repeats an earlier sentence."
    if scores.totals[index] > scores.totals[picks].min():
        return "Left out: it scores well, but the picked sentences already cover its words."
    rank = 1 + np.sum(scores.totals > scores.totals[index])
    return f"Left out: it ranks {rank:,} of {len(batch):,}, and the summary takes {len(picks):,}."


def _reasons(batch: SentenceBatch, scores: Scores, index: int, picked: bool) -> list[str]:
    """The reasons on which it differs most from its document's mean; those that decided first."""
    by_reason: dict[Reason, np.ndarray] = {}
    for name, values in scores.parts.items():
        by_reason[_REASONS[name]] = by_reason.get(_REASONS[name], 0) + values
    found = []
    for reason, values in by_reason.items():
        lead = values[index] - np.average(values, weights=batch.lengths)
        found.append((lead, reason.helps if lead > 0 else reason.hurts))
    least = max(1e-6, max(abs(lead) for lead, _ in found) / 5)
    found = sorted((each for each in found if each[1] and abs(each[0]) >= least), reverse=picked)
    deciding = [said for lead, said in found if (lead > 0) == picked][:3]
    against = [said for lead, said in found if (lead > 0) != picked][-1:]
    return deciding + [f"But {said[0].lower()}{said[1:]}" if deciding else said for said in against]
