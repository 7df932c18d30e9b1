"""What the default summarizer looks at in terms and sentences, with fitted weights."""

import numpy as np

from summarizer.summaries.mentions import Mentions
from summarizer.summaries.sheet import sums
from summarizer.summaries.surface import Surface


def term_signals(mentions: Mentions, measure: str) -> dict[str, np.ndarray]:
    """For each term of each document."""
    background, sheet = mentions.background, mentions.sheet

    def standard(values: np.ndarray) -> np.ndarray:
        centred = values - mentions.means(values)
        return centred / np.sqrt(mentions.means(centred**2) + 0.01)

    # Equations 3 and 7 hold the count in the document, which is a signal of its own.
    each_use = mentions.measure(measure) / (
        1 if measure == "topic-significance" else mentions.counts
    )
    spread = background.spreads[mentions.columns] / (background.counts.shape[0] + 5)
    lengths = np.fromiter(map(len, mentions.terms.names), float).clip(1, 12)
    return {
        "constant": np.ones(len(spread)),
        "document length": np.log(sheet.totals(sheet.words) / 1000)[mentions.first_sentences],
        "count": np.log(mentions.counts),
        "measure": standard(np.log(each_use + 0.01)),
        "on topic": standard(mentions.under_mixture(background.p_z_given_t)),
        "established": standard(np.log(spread + 0.001)),
        "commonplace": spread,
        "word length": standard(np.log(lengths)[mentions.places]),
    }


def sentence_signals(
    surface: Surface, mentions: Mentions, weights: np.ndarray
) -> dict[str, np.ndarray]:
    """For each sentence, given the weight of each term."""
    sheet, marks = surface.sheet, surface.marks
    sizes, held = sheet.words, mentions.held(weights)
    before = sheet.before(sizes)
    scale = per_word(mentions, weights)
    introduced = np.bincount(mentions.first_sentences, np.log(mentions.counts), len(sheet))
    turns = surface.new_speaker.cumsum() + sheet.documents
    variety = weights / np.sqrt(mentions.counts)
    return {
        "key words": np.log(held / sheet.means(held).clip(1e-9) + 0.1),
        "density": held * scale,
        "variety": mentions.held(variety) * per_word(mentions, variety),
        "first mentions": np.bincount(mentions.first_sentences, weights, len(sheet)) * scale,
        "length": np.log(sizes),
        "long": np.log(sizes / sheet.means(sizes)).clip(0),
        "short": np.exp(-sizes / 6),
        "introduces": np.log1p(introduced),
        "taken up": _taken_up(mentions),
        "opening": np.exp(-before / 60),
        "early": np.exp(-10 * before / sheet.totals(sizes)),
        "place": np.log1p(sheet.before(np.ones(len(sheet)))).clip(max=4),
        "vague": surface.cues("vague") / (sizes + 3),
        "pauses": marks["pauses"] / (sizes + 3),
        "quotation": np.minimum(marks["quotes"], 1),
        "turn length": np.log(np.bincount(turns, sizes)[turns].clip(max=150)),
    }


def per_word(mentions: Mentions, weights: np.ndarray) -> np.ndarray:
    """What turns a sentence's weight into its density, as a multiple of its document's."""
    sheet = mentions.sheet
    padded = sheet.words + 5  # or a scrap with one good word would be the densest of all
    return 1 / (padded * sheet.means(mentions.held(weights) / padded).clip(1e-9))


def _taken_up(mentions: Mentions) -> np.ndarray:
    """The share of a sentence's terms that come up again soon after it."""
    gaps = np.diff(mentions.sentences[mentions.order])
    soon = np.zeros(len(mentions.order))
    soon[mentions.order[:-1]] = np.exp(-np.where(mentions.opens[1:], np.inf, gaps) / 8)
    edges = mentions.matrix.indptr
    return sums(soon, edges) / (np.diff(edges) + 2)
