"""Reading, then training: the way from a source to a result."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np

from summarizer.corpus.corpus import Corpus
from summarizer.corpus.embeddings import embed
from summarizer.corpus.intake import read_corpus
from summarizer.corpus.passages import cut_passages, passage_texts, row_counts
from summarizer.corpus.stop_list import kept_columns
from summarizer.errors import InputError
from summarizer.kernels import announcing_compiles, thread_count
from summarizer.plsa.model import Model
from summarizer.plsa.training import train
from summarizer.progress import Progress, Step, silent
from summarizer.project.inputs import is_project
from summarizer.result import Result, load
from summarizer.settings import Settings, options, updated
from summarizer.topics.naming import named_cards
from summarizer.topics.topic_map import Card, TopicMap


def read(
    source: Any, settings: Settings | None = None, *, progress: Progress = silent, **changes: Any
) -> Corpus:
    """Read and count documents without fitting. Takes what `fit` takes."""
    if saved := _saved(source):
        return saved.corpus
    with announcing_compiles(progress):
        return read_corpus(source, updated(settings, changes), progress)


def fit(
    source: Any,
    settings: Settings | None = None,
    *,
    words: Iterable[str] | None = None,
    progress: Progress = silent,
    **changes: Any,
) -> Result:
    """Learn and rank the topics of a corpus.

    `source` is a path, paths, strings, a Corpus, or a sparse (documents, words) matrix of counts
    whose columns `words` names. A saved project gives its result as it is. Any field of Settings
    may be given by name.
    """
    settings = updated(settings, changes)
    if saved := _saved(source):
        free = [name for name, each in options().items() if each.group == "summaries"]
        asked = {name: changes[name] for name in [*free, "ranking", "threads"] if name in changes}
        return saved.using(**asked)
    with announcing_compiles(progress):
        corpus = read_corpus(source, settings, progress, words)
        if not corpus.counts.nnz:
            named = ", ".join(corpus.sources) or "The input"
            raise InputError(f"{named}: has no words to find topics in.")
        model = _model(corpus, settings, progress)
        progress(Step("Naming topics"))
        return _numbered(corpus, settings, model)


def _saved(source: Any) -> Result | None:
    paths = source if isinstance(source, list | tuple) else [source]
    projects = [path for path in paths[:100] if is_project(path)]
    if projects and len(paths) > 1:
        raise InputError(
            f"{projects[0]}: a saved project is opened on its own. "
            "To place other documents under its topics, use apply."
        )
    return load(projects[0]) if projects else None


def _model(corpus: Corpus, settings: Settings, progress: Progress) -> Model:
    passages = cut_passages(corpus, settings.topics) if corpus.texts.offsets[-1] else None
    counts = row_counts(corpus, passages)
    columns = kept_columns(counts, corpus.words, corpus.language, settings)
    points = None
    if settings.embeddings and settings.method != "paper":
        texts = corpus.texts if passages is None else passage_texts(corpus, passages)
        points = embed(texts, settings.embeddings, thread_count(settings.threads), progress)
    words = [corpus.words[column] for column in columns.tolist()]
    return replace(train(counts[:, columns], words, settings, progress, points), passages=passages)


def _numbered(corpus: Corpus, settings: Settings, model: Model) -> Result:
    """A topic's id is its rank when it was first found."""
    columns = range(model.p_w_given_z.shape[1])
    unnamed = TopicMap(corpus, settings, model, tuple(map(Card, columns)))
    ranks = np.argsort([topic.id for topic in unnamed.all_topics]) + 1
    named = named_cards(unnamed)
    cards = tuple(replace(card, id=int(rank)) for card, rank in zip(named, ranks, strict=True))
    return Result(corpus, settings, model, cards)
