"""The default score: terms are weighed by the PLSA measures, sentences by their terms and form."""

import json
from functools import cache
from pathlib import Path

import numpy as np

from summarizer.summaries.mentions import Mentions
from summarizer.summaries.selection import Scores
from summarizer.summaries.signals import (
    STYLES,
    per_word,
    ramp,
    sentence_signals,
    styles,
    term_signals,
)
from summarizer.summaries.surface import Surface

Weights = dict[str, dict[str, list[float]]]
"""For "terms" and for "sentences", each signal's weight in each of the three styles."""

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
REDUNDANCY = 1.0
"""How much a sentence loses when all its terms are used up, at the usual density."""


@cache
def fitted_weights() -> Weights:
    """Written by benchmarks/fit_summary_weights.py."""
    return json.loads(WEIGHTS_FILE.read_text("utf-8"))


def default_scores(mentions: Mentions, measure: str, fitted: Weights | None = None) -> Scores:
    fitted = fitted or fitted_weights()
    surface = Surface(mentions.sheet)
    style = styles(surface)
    weights = term_weights(
        term_signals(mentions, measure), style[mentions.first_sentences], fitted["terms"]
    )
    parts = {
        name: values * (style @ fitted["sentences"][name])
        for name, values in sentence_signals(surface, mentions, weights).items()
    }
    parts |= blemishes(surface) | {"figures": _figures(surface, style[:, STYLES.index("prose")])}
    return Scores(parts, mentions.matrix, weights, REDUNDANCY * per_word(mentions, weights))


def term_weights(
    signals: dict[str, np.ndarray], style: np.ndarray, fitted: dict[str, list[float]]
) -> np.ndarray:
    """The chance that someone who wrote an abstract would use each term."""
    odds = np.sum([values * (style @ fitted[name]) for name, values in signals.items()], 0)
    return 1 / (1 + np.exp(-odds))


def blemishes(surface: Surface) -> dict[str, np.ndarray]:
    """What no reader wants in a summary. The references hold too little of it to fit these."""
    sheet = surface.sheet
    sizes = sheet.words
    courteous = ramp(surface.cues("courtesy") / sizes, 0.03, 0.12)
    # Names, addresses and tables lack the function words that the rest of their document has.
    listed = ramp(-surface.function_share, -0.15, -0.05) * ramp(
        sheet.means(surface.function_share), 0.2, 0.3
    )
    return {
        "aside": -14.0 * surface.aside,
        "formula": -10 * np.maximum(surface.formulaic, courteous),
        "symbols": -12 * ramp(surface.marks["symbols"] / sizes, 0.03, 0.25),
        "scrap": -10 * np.maximum(surface.function_share == 1, ramp(-sizes, -7, -3)),
        "list": -7 * listed,
        "heading": -5.0 * surface.heading,
        "confidence": 12 * (sheet.confidences - 1),
    }


def _figures(surface: Surface, prose: np.ndarray) -> np.ndarray:
    """In a company's results, the news is the headline figures and the forecast.

    A news story about results needs no help: it leads with them.
    """
    sheet, company = surface.sheet, surface.cues("company")
    count = sheet.totals(np.ones(len(sheet))) + 10
    reporting = ramp(sheet.totals(company > 0) / count, 0.06, 0.15)
    reporting *= np.maximum(1 - prose, ramp(sheet.totals(sheet.words), 600, 1200))
    amounts = surface.marks["amounts"] + surface.cues("amounts") > 0
    reporting *= ramp(sheet.totals(amounts) / count, 0.03, 0.08)
    headline = ramp((company + surface.cues("headline")) / (sheet.words + 15), 0, 0.18)
    # The whole company's figures come before those of its parts.
    return reporting * amounts * (4 + 12 * headline + 3 * np.exp(-sheet.before(amounts) / 8))
