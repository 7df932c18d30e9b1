"""Placing new documents under a trained model."""

from typing import Any

from summarizer.corpus.embeddings import embed
from summarizer.corpus.intake import read_corpus
from summarizer.errors import SettingsError
from summarizer.kernels import thread_count
from summarizer.plsa.learning import place
from summarizer.plsa.model import Model
from summarizer.progress import Progress, report
from summarizer.settings import Settings, options, updated
from summarizer.topics.topic_map import TopicMap


def applied(trained: TopicMap, source: Any, given: dict[str, Any], progress: Progress) -> TopicMap:
    # New files have columns of their own, but the model's method and language.
    fresh = {
        name: getattr(Settings, name) for name, each in options().items() if each.group == "reading"
    }
    fixed = {"method": trained.settings.method}
    settings = updated(trained.settings, fresh | given | fixed)
    corpus, model, points = read_corpus(source, settings, progress), trained.model, None
    if model.embeddings is not None:
        if not settings.embeddings:
            raise SettingsError(
                "These topics were learned with an embedding model. Name it with --embeddings."
            )
        points = embed(corpus.texts, settings.embeddings, thread_count(settings.threads), progress)
        if points.shape[1] != model.embeddings.shape[1]:
            raise SettingsError(
                f"{settings.embeddings}: the topics were learned with another model."
            )
    report(progress, "Placing documents")
    mixtures = place(corpus.counts_of(model.words), model, settings, points)
    placed = Model(model.words, model.p_w_given_z, mixtures, structured=model.structured)
    return TopicMap(corpus, settings, placed, trained.cards)
