"""Summaries against people's references: the data of Kong and Lee's Figure 2."""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np

from summarizer.corpus.documents import REFERENCES
from summarizer.evaluation.extracts import Extracts, references, sentence_f
from summarizer.evaluation.rouge import Abstract, rouge_tokens
from summarizer.progress import Progress, report
from summarizer.settings import MEASURES, TERMS
from summarizer.summaries.background import background
from summarizer.summaries.batch import SentenceBatch
from summarizer.summaries.default import default_scores
from summarizer.summaries.document_terms import DocumentTerms
from summarizer.summaries.paper import statistical
from summarizer.summaries.selection import Scores, select
from summarizer.summaries.summarize import score
from summarizer.summaries.surface import Surface
from summarizer.topics.topic_map import TopicMap

RATIOS = (0.1, 0.3, 0.5)
_MOST_WORDS = 1_000_000
"""Of a larger corpus, a sample of documents is scored."""
_System = tuple[str, str | None, str | None]


@dataclass(frozen=True)
class SummaryScore:
    """One system at one ratio, averaged over documents. None where the references cannot tell."""

    system: str
    """One of default, paper, and the baselines lead and longest."""
    measure: str | None
    terms: str | None
    ratio: float
    precision: float | None
    recall: float | None
    f: float | None
    rouge1: float | None
    rouge2: float | None
    rouge_l: float | None

    @property
    def value(self) -> float:
        """Sentence F, or ROUGE-1 where there are only abstracts."""
        return self.f if self.f is not None else self.rouge1 or 0.0


@dataclass(frozen=True)
class SummaryEvaluation:
    """The data of Kong and Lee's Figure 2, beside the default and two baselines."""

    documents: int
    metric: str
    """What `SummaryScore.value` is: "sentence F" or "ROUGE-1"."""
    scores: list[SummaryScore]


def evaluate_summaries(result: TopicMap, progress: Progress) -> SummaryEvaluation | None:
    batch = SentenceBatch(result.corpus, _referenced_rows(result))
    judges = [_Judge(result, batch, document) for document in range(len(batch.rows))]
    judges = [judge for judge in judges if judge.abstracts or judge.wanted[RATIOS[0]]]
    if not judges:
        return None
    longest, found = replace(result.settings, ratio=max(RATIOS), sentences=None), []
    for done, (system, scores) in enumerate(_systems(result, batch, progress)):
        report(progress, "Scoring summaries", done, 2 + len(MEASURES) * (1 + len(TERMS)))
        # A shorter summary is the start of a longer one's picks.
        summaries = select(result.corpus, batch, scores, longest)
        orders = [[place for place, _ in picks] for picks in summaries]
        for ratio in RATIOS:
            both = [judge(orders[judge.document], ratio) for judge in judges]
            overlap, rouges = zip(*both, strict=True)
            found.append(SummaryScore(*system, ratio, *_means(overlap), *_means(rouges)))
    metric = "ROUGE-1" if found[0].f is None else "sentence F"
    return SummaryEvaluation(len(judges), metric, found)


def _referenced_rows(result: TopicMap) -> list[int]:
    corpus = result.corpus
    columns = [corpus.metadata[kind] for kind in REFERENCES if kind in corpus.metadata]
    rows = [row for row, cells in enumerate(zip(*columns, strict=True)) if any(cells)]
    rows = [row for row in rows if corpus.lengths[row]]
    rows.sort(key=lambda row: zlib.crc32(corpus.texts[row].encode()))  # not by row order
    return rows[: np.searchsorted(corpus.lengths[rows].cumsum(), _MOST_WORDS) + 1]


def _systems(
    result: TopicMap, batch: SentenceBatch, progress: Progress
) -> Iterator[tuple[_System, Scores]]:
    settings, surface = replace(result.settings, method="paper"), Surface(batch)
    counted, scores = score(result, surface, settings, progress)
    for measure in MEASURES:
        yield ("default", measure, settings.terms), default_scores(surface, counted, measure)
    # Only the first of equation 1's parts depends on the terms and the measure.
    for terms in TERMS:
        counted = DocumentTerms(
            batch, background(result, terms, progress), replace(settings, terms=terms)
        )
        for measure in MEASURES:
            part = settings.weights[0] * statistical(counted, counted.measure(measure))
            parts = scores.parts | {"statistical": part}
            yield ("paper", measure, terms), replace(scores, parts=parts)
    for name, values in ("lead", -np.arange(len(batch), dtype=float)), ("longest", batch.lengths):
        yield (name, None, None), replace(scores, parts={name: values})


class _Judge:
    """One document's references."""

    def __init__(self, result: TopicMap, batch: SentenceBatch, document: int) -> None:
        corpus, row, own = result.corpus, batch.rows[document], batch.sentences_of(document)
        self.document, self.first, self.sizes = document, own.start, batch.lengths[own]
        people = Extracts(corpus, row)
        self.stretches = people.stretches(batch.spans[own])
        self.wanted = {ratio: people.wanted(ratio) for ratio in RATIOS}
        written = [
            rouge_tokens(each, corpus.language) for each in references(corpus, "summary", row)
        ]
        self.abstracts = [Abstract(tokens) for tokens in written if tokens]
        self.tokens = [rouge_tokens(text, corpus.language) for text in batch.sentences[own]]

    def __call__(self, order: list[int], ratio: float) -> tuple[list[tuple], list[tuple]]:
        """Sentence precision, recall and F, and ROUGE, each against every person."""
        picks = np.array(order, int) - self.first
        count = np.searchsorted(self.sizes[picks].cumsum(), ratio * self.sizes.sum() - 1e-9) + 1
        picks = np.sort(picks[:count])
        tokens = list(chain.from_iterable(map(self.tokens.__getitem__, picks.tolist())))
        return (
            [sentence_f(self.stretches[picks], wanted) for wanted in self.wanted[ratio]],
            [abstract.rouge(tokens) for abstract in self.abstracts],
        )


def _means(documents: tuple[list[tuple], ...]) -> tuple[float | None, float | None, float | None]:
    """Over people, then over the documents that have any."""
    means = [np.mean(people, 0) for people in documents if people]
    return tuple(np.mean(means, 0).tolist()) if means else (None, None, None)
