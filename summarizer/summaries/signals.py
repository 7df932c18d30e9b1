"""Every signal that scores a sentence: its name, how it is computed and how it is explained.

A signal counts where weights.json gives it a weight. To add one, add a row here and a weight there.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from summarizer.summaries.document_terms import WeightedTerms
from summarizer.summaries.surface import Ramp, Surface
from summarizer.summaries.weights import WEIGHTS


class Reason(NamedTuple):
    """What the user reads when a signal helps a sentence, and when it hurts."""

    helps: str = ""
    hurts: str = ""


class Signal(NamedTuple):
    compute: Callable[[Surface, WeightedTerms], np.ndarray]
    """A value for each sentence of the batch. Hand-weighted rules get no terms."""
    reason: Reason = Reason()
    """Signals with the same reason are added up and explained as one."""


KEY_WORDS = Reason(
    "It is rich in the words that matter most in this document.",
    "It has few of the words that matter most in this document.",
)
CONFIDENCE = Reason("The recognizer was sure of it.", "The recognizer was unsure of it.")
_NEW = Reason("It is the first to mention things that recur.", "It brings up little that is new.")
_PLACE = Reason("Its place in the document helps.", "Its place counts against it.")
_LENGTH = Reason("Its length counts for it.", "Its length counts against it.")
_WORDING = Reason("It is plainly worded.", "It hedges, or leans on the sentences around it.")
_TURN = Reason("Its speaker holds the floor.", "It comes in a quick exchange.")
_FIGURES = Reason("It gives figures.", "It gives no key figure.")
_ASIDE = Reason(hurts="It is set aside, as footers, stock prompts and quoted mail are.")
_COURTESY = Reason(hurts="It is a greeting or a courtesy.")
_SYMBOLS = Reason(hurts="It is full of symbols.")
_SCRAP = Reason(hurts="It says too little to stand alone.")
_BROKEN = Reason(hurts="It was talked over, so it comes only with its other parts.")
_LIST = Reason(hurts="It reads as a list, not a sentence.")
_HEADING = Reason(hurts="It only announces what follows.")

_COURTESY_SHARE = Ramp(0.03, 0.12)  # one "thanks" should not sink a long sentence
_SYMBOLS_PER_WORD = Ramp(0.03, 0.25)
_SCRAP_WORDS = Ramp(7, 3)
_TERSE_WORDS, _RAMBLING_WORDS = Ramp(20, 4), Ramp(40, 90)  # a quote reads best at 20 to 40 words
_PAUSES_PER_WORD = Ramp(0.12, 0.4)  # prose has a comma to about ten words

SIGNALS = {
    # The document's weighted terms.
    "key words": Signal(lambda s, t: np.log(t.relative_sums + 0.1), KEY_WORDS),
    "density": Signal(lambda s, t: t.density, KEY_WORDS),
    "variety": Signal(lambda s, t: t.variety, KEY_WORDS),
    "first mentions": Signal(lambda s, t: t.terms.first_sums(t.weights) * t.density_scale, _NEW),
    "introduces": Signal(lambda s, t: np.log1p(t.terms.first_sums(np.log(t.terms.counts))), _NEW),
    # Length, place and wording. Decays are in words, and shares are smoothed by three words.
    "length": Signal(lambda s, t: np.log(s.words), _LENGTH),
    "long": Signal(lambda s, t: np.log(s.words / s.batch.document_means(s.words)).clip(0), _LENGTH),
    "opening": Signal(lambda s, t: np.exp(-s.words_before / 60), _PLACE),
    "place": Signal(lambda s, t: np.log1p(s.positions).clip(max=4), _PLACE),
    "vague": Signal(lambda s, t: s.cues("vague") / (s.words + 3), _WORDING),
    "turn length": Signal(lambda s, t: np.log(s.turn_words.clip(max=150)), _TURN),
    # What no reader wants in any summary. These weights are set by hand, as the training corpora
    # hold too few cases. A rule stays only if its removal costs ROUGE or lets in such sentences:
    # each of courtesy, symbols, scrap, list and heading changes 4% to 14% of summaries, and
    # "talked over" gains about .005 of F on AMI. "doubt" is unmeasured, for want of confidences.
    "aside": Signal(lambda s, t: s.batch.aside, _ASIDE),
    "courtesy": Signal(lambda s, t: _COURTESY_SHARE(s.cues("courtesy") / s.words), _COURTESY),
    "symbols": Signal(lambda s, t: _SYMBOLS_PER_WORD(s.marks["symbols"] / s.words), _SYMBOLS),
    "scrap": Signal(lambda s, t: _SCRAP_WORDS(s.words), _SCRAP),
    "list": Signal(lambda s, t: s.listlike, _LIST),
    "heading": Signal(lambda s, t: s.heading, _HEADING),
    "talked over": Signal(lambda s, t: s.said_apart, _BROKEN),
    "doubt": Signal(lambda s, t: 1 - s.batch.confidences, CONFIDENCE),
    # In a company's results, the news is the headline figures and the forecast.
    # Without these, ROUGE-1 on earnings calls falls by .045.
    "figures": Signal(lambda s, t: s.company_figures, _FIGURES),
    "headline figures": Signal(lambda s, t: s.company_figures * s.headline_terms, _FIGURES),
    # A quote must read well alone. Quotes are not explained.
    "leaning": Signal(lambda s, t: s.opens_with("leaning")),
    "unfinished": Signal(lambda s, t: 1 - s.finished),
    "rambling": Signal(lambda s, t: _RAMBLING_WORDS(s.words)),
    "terse": Signal(lambda s, t: _TERSE_WORDS(s.words)),
    "choppy": Signal(lambda s, t: _PAUSES_PER_WORD(s.marks["pauses"] / s.words)),
    "question": Signal(lambda s, t: s.marks["questions"] > 0),
    "disfluencies": Signal(lambda s, t: s.disfluencies),
    # What the reader of minutes looks for.
    "commitment": Signal(lambda s, t: s.cues("commitment").clip(max=2)),
    "housekeeping": Signal(lambda s, t: _COURTESY_SHARE(s.cues("housekeeping") / s.words)),
    "numbers": Signal(lambda s, t: s.marks["digits"] > 0),
}


def rule_scores(surface: Surface, *sections: str) -> dict[str, np.ndarray]:
    """What each rule in these sections of weights.json adds to each sentence's score."""
    no_terms: Any = None
    return {
        name: weight * SIGNALS[name].compute(surface, no_terms)
        for section in sections
        for name, weight in WEIGHTS[section].items()
    }
