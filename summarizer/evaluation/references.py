"""Summaries against people's references."""

from dataclasses import dataclass

import numpy as np

from summarizer.evaluation.rouge import rouge, rouge_tokens
from summarizer.progress import Progress
from summarizer.topics.topic_map import TopicMap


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
    from dataclasses import replace

    from summarizer.summaries.documents import summaries

    abstracts, language = result.corpus.metadata.get("summary"), result.corpus.language
    if not abstracts:
        return None
    scores = []
    for ratio in (0.1, 0.3, 0.5):
        made = summaries(result, replace(result.settings, ratio=ratio), progress)
        found = np.mean([
            rouge(rouge_tokens(" ".join(s.text for s in picks), language), rouge_tokens(a, language))
            for picks, each in zip(made, abstracts, strict=True) for a in each or ()
        ], 0).tolist()  # fmt: skip
        scores.append(SummaryScore("default", "entropy", "words", ratio, None, None, None, *found))
    return SummaryEvaluation(len(abstracts), "ROUGE-1", scores)
