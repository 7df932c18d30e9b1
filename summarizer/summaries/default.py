"""The default score: a weighted sum of a sentence's signals, some from its weighted terms."""

import numpy as np

from summarizer.summaries.document_terms import DocumentTerms, WeightedTerms
from summarizer.summaries.selection import Scores
from summarizer.summaries.signals import SIGNALS, rule_scores
from summarizer.summaries.surface import Surface
from summarizer.summaries.weights import WEIGHTS, Weights


def default_scores(
    surface: Surface, terms: DocumentTerms, measure: str, weights: Weights = WEIGHTS
) -> Scores:
    """Each weight is a blend of those for the three styles."""
    styles = surface.styles[terms.first_sentences]
    signals = term_signals(terms, measure)
    log_odds = sum(signals[name] * (styles @ each) for name, each in weights["terms"].items())
    weighted = WeightedTerms(terms, 1 / (1 + np.exp(-log_odds)))
    parts = {
        name: SIGNALS[name].compute(surface, weighted) * (surface.styles @ each)
        for name, each in weights["sentences"].items()
    }
    parts |= rule_scores(surface, "penalties", "documents")
    return Scores(
        parts, terms.matrix, weighted.weights, weighted.density_scale, surface.talked_over
    )


def term_signals(terms: DocumentTerms, measure: str) -> dict[str, np.ndarray]:
    """By entry, the inputs of a logistic regression on whether an abstract would use the term."""
    background = terms.background

    def z_score(values: np.ndarray) -> np.ndarray:
        centred = values - terms.document_means(values)
        return centred / np.sqrt(terms.document_means(centred**2) + 0.01)

    # Equations 3 and 7 hold the count in the document, which is a signal of its own.
    per_use = terms.measure(measure) / (1 if measure == "topic-significance" else terms.counts)
    share = background.document_frequencies[terms.columns] / (background.counts.shape[0] + 5)
    letters = np.fromiter(map(len, terms.by_sentence.names), float).clip(1, 12)
    return {
        "constant": np.ones(len(share)),
        "count": np.log(terms.counts),
        "measure": z_score(np.log(per_use + 0.01)),
        "established": z_score(np.log(share + 0.001)),
        "commonplace": share,
        "word length": z_score(np.log(letters)[terms.term_ids]),
    }
