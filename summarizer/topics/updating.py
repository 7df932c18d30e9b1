"""Adding documents to a project. The earlier ones keep their passages and mixtures."""

from dataclasses import replace

import numpy as np

from summarizer.corpus.corpus import Corpus
from summarizer.corpus.cuts import cut_sentences
from summarizer.corpus.inflections import commonest_forms
from summarizer.corpus.joining import joined, twin_notes, twin_rows
from summarizer.corpus.stop_list import kept_columns
from summarizer.errors import EditError
from summarizer.kernels.matrices import column_sums, one_hot
from summarizer.plsa.em import word_distributions
from summarizer.plsa.estimator import PLSA, prior_scales
from summarizer.plsa.methods import DEFAULT
from summarizer.progress import Progress, report
from summarizer.topics.edits import with_fit
from summarizer.topics.fit import Fit, Rows, word_rates
from summarizer.topics.naming import named
from summarizer.topics.novelty import new_subjects
from summarizer.topics.placing import place
from summarizer.topics.segmentation import Segments, content_words, piece_numbers
from summarizer.topics.topic_map import Card, TopicMap


def updated(
    topics: TopicMap, old: Corpus, new: Corpus, placed: Fit, progress: Progress
) -> tuple[TopicMap, str]:
    """`placed` has `new` under the topics of `old`. Also returns what happened, in words."""
    if not (old.texts.offsets[-1] and new.texts.offsets[-1]):
        raise EditError("An update needs text, both in the project and in what is added.")
    twins = twin_rows(old, new)
    added = np.flatnonzero(twins < 0)
    old = replace(old, skipped=old.skipped + twin_notes(old, new, twins))
    text = f"Added {len(added):,} of {len(new):,} documents"
    if old.where:
        text += " that the query finds"
    if len(added) < len(new):
        text += f" ({len(new) - len(added):,} already here)"
    if not len(added):
        rows = replace(topics.fit.rows, corpus=old)
        return replace(topics, fit=replace(topics.fit, rows=rows)), text
    report(progress, "Adding documents")
    corpus, plsa = joined(old, new, added), PLSA.of(topics.settings)
    draft = _with_new_subjects(_stacked(topics, corpus, placed, added), len(old), plsa, progress)
    placed_again = place(new, draft, plsa, placed.document_points, progress)
    fit = _stacked(topics, corpus, placed_again, added)
    grown = _with_cards(topics, _after_m_step(fit, fit.model.p_z_given_d))
    count = len(grown.cards) - len(topics.cards)
    text += f" and {count or 'no'} new {'topic' if count == 1 else 'topics'}"
    if len(added) > len(old):
        text += ". Most are now added ones, so a new fit would give better topics"
    return grown, text


def _with_cards(topics: TopicMap, fit: Fit) -> TopicMap:
    """Earlier topics keep their titles, so that one week's report can be set beside the next."""
    known, width = len(topics.cards), len(fit.shares)
    earlier = [replace(card, new=False) for card in topics.cards]
    added = [Card(topics.highest_id + 1 + number, new=True) for number in range(width - known)]
    grown = with_fit(topics, fit, (*earlier, *added), settled=len(topics.corpus))
    pairs = zip(earlier, grown.cards[:known], strict=True)
    earlier = [replace(card, phrase=was.phrase or card.phrase) for was, card in pairs]
    return named(replace(grown, cards=(*earlier, *added)), range(known, width))


def _with_new_subjects(fit: Fit, earlier: int, plsa: PLSA, progress: Progress) -> Fit:
    """With a topic for each subject that the `earlier` documents lack."""
    if fit.rows.unit == "passages":
        # A subject that has no topic yet lies hidden in the passages around it.
        corpus = fit.rows.corpus
        sentences = cut_sentences(corpus, np.flatnonzero(corpus.lengths))
        pieces = Segments.of(sentences, piece_numbers(sentences, content_words(corpus)))
        fit = fit.cut_at(pieces.spans)
    first, known = int(fit.rows.spans[:, 0].searchsorted(earlier)), len(fit.shares)
    columns = new_subjects(fit, first, plsa, progress)
    width, novel = max(known, columns.max() + 1), np.flatnonzero(columns >= known)
    mixtures = np.pad(fit.model.p_z_given_d, [(0, 0), (0, width - known)])
    mixtures[novel] = one_hot(columns[novel], width)
    return _after_m_step(fit, mixtures)


def _after_m_step(fit: Fit, mixtures: np.ndarray) -> Fit:
    """With these mixtures, and the P(w|z) that one M-step makes of them."""
    weights, sizes = fit.method.weigh(fit.rows.counts, None), mixtures.sum(0) + 0.1
    config = replace(DEFAULT.em, prior_scales=tuple(prior_scales(sizes / sizes.sum())))
    p_w_given_z = word_distributions(mixtures, weights, column_sums(weights), config)
    return fit.with_model(p_w_given_z=p_w_given_z, p_z_given_d=mixtures)


def _stacked(topics: TopicMap, corpus: Corpus, placed: Fit, added: np.ndarray) -> Fit:
    """The earlier rows and then those of the `added` documents. P(w|z) is still to be made."""
    model, is_added = topics.model, np.isin(placed.rows.spans[:, 0], added)
    spans, later = placed.rows.spans[is_added], placed.model.p_z_given_d[is_added]
    spans[:, 0] = len(topics.corpus) + added.searchsorted(spans[:, 0])
    rows = _rows(topics, corpus, np.vstack([topics.fit.rows.spans, spans]))
    earlier = np.pad(model.p_z_given_d, [(0, 0), (0, later.shape[1] - len(topics.cards))])
    model = replace(model, words=rows.words, p_z_given_d=np.vstack([earlier, later]))
    if model.embeddings is not None and (points := placed.points(is_added)) is not None:
        model = replace(model, embeddings=np.vstack([model.embeddings, points]))
    return Fit(rows, model, topics.fit.method)


def _rows(topics: TopicMap, corpus: Corpus, spans: np.ndarray) -> Rows:
    """Counted over the model's words, and those that now pass the stop list."""
    before, unwanted = topics.fit.rows, topics.settings.stop_words
    is_whole = before.passages is None and len(spans) == len(corpus)
    words = commonest_forms(corpus, before.stems, unwanted) if before.stems else corpus.words
    rows = Rows(corpus, words, None if is_whole else spans, before.unit, stems=before.stems)
    rules, language = topics.fit.method.stop_rules, corpus.languages.code
    kept = [words[at] for at in kept_columns(rows.counts, words, language, rules, unwanted)]
    if not before.stems:  # with stems, another form may now stand for a word
        kept = list(dict.fromkeys(kept + before.words))
    p_w = None if before.p_w is None else word_rates(corpus, kept)
    return replace(rows, words=kept, p_w=p_w, known_counts=rows.full_counts)
