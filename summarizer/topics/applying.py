"""Placing new documents under a trained model."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from summarizer.corpus.corpus import Corpus
from summarizer.corpus.embeddings import embed_like, pop_vectors
from summarizer.corpus.intake import read_corpus
from summarizer.errors import InputError, SettingsError
from summarizer.kernels.threads import thread_count
from summarizer.plsa.estimator import PLSA
from summarizer.progress import Progress, report
from summarizer.settings import ApplyOptions, names_in, refuse, updated
from summarizer.topics.coding import without_excluded
from summarizer.topics.edits import reworded
from summarizer.topics.placing import place
from summarizer.topics.topic_map import TopicMap


def applied(
    topics: TopicMap,
    source: Any,
    words: Iterable[str] | None,
    given: dict[str, Any],
    progress: Progress,
    part_of: Callable[[Corpus, str | None], Corpus],
) -> TopicMap:
    """The same topics over the documents of `source`, read with the settings `given`.

    `part_of` is that of `explore`, a later stage.
    """
    trained = topics.learned
    if given.get("embeddings") is not None and trained.model.embeddings is None:
        raise SettingsError("embeddings: these topics were learned without any.")
    own = pop_vectors(given)
    # New files may have columns of their own.
    settings = updated(topics.settings, dict.fromkeys([*names_in("reading"), "where"]) | given)
    refuse(given, "cannot be changed without fitting again.", but=ApplyOptions.__annotations__)
    layout = tuple(trained.corpus.layout.items())
    reading = replace(settings, usual_columns=layout, repeats=trained.corpus.repeats)
    corpus = read_corpus(source, reading, progress, words, topics.settings)
    if not len(corpus):
        raise InputError("There are no documents to place.")
    corpus = part_of(corpus, settings.where)
    points = None
    if (known := trained.model.embeddings) is not None:
        origin = settings.embeddings if own is None else own
        threads = thread_count(settings.threads)
        points = embed_like(known, corpus.texts, origin, trained.corpus, threads, progress)
    report(progress, "Placing documents")
    fit = without_excluded(place(corpus, trained.fit, PLSA.of(settings), points, progress))
    return reworded(TopicMap(fit, settings, topics.cards, trained=trained), topics.settings.ranking)
