"""Reading, then training: the way from a source to a result."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import partial
from typing import Any, Unpack

import numpy as np
from scipy.sparse import issparse

from summarizer import explore
from summarizer.corpus.corpus import Corpus
from summarizer.corpus.embeddings import embed, pop_vectors
from summarizer.corpus.intake import read_corpus
from summarizer.corpus.passages import passage_texts, whole_spans
from summarizer.errors import InputError, SettingsError
from summarizer.kernels.compiling import announcing_compiles
from summarizer.kernels.pools import Pool
from summarizer.plsa.estimator import PLSA
from summarizer.progress import Progress, Step, Watcher, watched
from summarizer.project.inputs import is_project
from summarizer.result import Result
from summarizer.settings import (
    Options,
    Settings,
    changeable,
    differences,
    names_in,
    refuse,
    updated,
)
from summarizer.topics.coding import without_excluded
from summarizer.topics.fit import Fit
from summarizer.topics.learning import Learner
from summarizer.topics.naming import named
from summarizer.topics.ranking import purities, scores
from summarizer.topics.topic_map import Card, TopicMap

_LOOKED_AT = 100  # items of a list, for a project among them: it may be a million texts


def read(
    source: Any,
    settings: Settings | None = None,
    *,
    words: Iterable[str] | None = None,
    progress: Watcher = None,
    **options: Unpack[Options],
) -> Corpus:
    """Read and count documents, to fit many times. As `fit`, but with only the reading options."""
    settings = updated(settings, options)
    usable = [*names_in("reading"), "where", "threads", "cluster"]
    refuse(options, "not used in reading.", but=usable)
    if saved := _saved(source):
        source = saved.part(settings.where) if settings.where else saved.corpus
        settings = replace(settings, where=None)
    with watched(progress) as watch, _reading(source, settings, watch, words) as (corpus, _):
        return corpus


def fit(
    source: Any,
    settings: Settings | None = None,
    *,
    words: Iterable[str] | None = None,
    progress: Watcher = None,
    **options: Unpack[Options],
) -> Result:
    """Learn and rank the topics of a corpus.

    source: a path, paths, strings, a data frame, dicts, a Corpus, or a sparse (documents, words)
        matrix of counts. A saved project gives its result, and is not refitted.
    settings, options: the fields of Settings, together or by name. By name, `embeddings` may be
        a (documents, dimensions) array. One that would have no effect raises SettingsError.
    words: the names of a matrix's columns.
    progress: True for a bar, or a function of a Step, which stops the fit by returning True.
    """
    changes: dict[str, Any] = dict(options)
    own = pop_vectors(changes)
    settings = updated(settings, changes)
    saved = _saved(source)
    if saved and settings.where and settings.where != saved.corpus.where:
        source = saved.part(settings.where)
        kept = replace(saved.settings, topics=None)
        settings = updated(kept, differences(settings) | changes | {"where": None})
    elif saved:
        data = {"embeddings": own, "words": words}
        asked = [*differences(settings, saved.settings), *(k for k in data if data[k] is not None)]
        refuse(asked, "a saved project is not refitted. Fit its `corpus`.", but=changeable())
        given = differences(settings) | changes
        if given.get("sentences"):
            given.pop("ratio", None)
        return saved.using(**{name: given[name] for name in changeable() if name in given})
    if (settings.embeddings or own is not None) and not PLSA.of(settings).method.uses_embeddings:
        raise SettingsError(f"embeddings: not used by method {settings.method!r}.")
    if settings.unit == "passages" and (own is not None or issparse(source)):
        raise SettingsError(
            "Your own vectors or counts describe documents, so the unit must be those."
        )
    if own is not None:
        refuse(differences(settings).keys() & {"where"}, "not used with your own vectors.")
        settings = updated(settings, {"unit": "documents", "embeddings": None})
    with watched(progress) as watch, _reading(source, settings, watch, words) as (corpus, cluster):
        if not corpus.counts.nnz:
            names = ", ".join(corpus.sources) or "The input"
            raise InputError(f"{names}: has no words to find topics in.")
        settings = replace(settings, where=corpus.where or None)
        vectors = partial(_embedded, corpus, settings, own, watch)
        learned = Learner(corpus, settings, watch, vectors, cluster).fit()
        watch(Step("Naming topics"))  # too late to stop: that would lose the model
        return Result(_numbered(without_excluded(learned), settings))


@contextmanager
def _reading(
    source: Any, settings: Settings, progress: Progress, words: Iterable[str] | None
) -> Iterator[tuple[Corpus, Pool | None]]:
    """The only place that connects to a cluster."""
    with announcing_compiles(progress), ExitStack() as stack:
        cluster = None
        if settings.cluster:
            from summarizer.cluster.connection import connect

            cluster = stack.enter_context(connect(settings.cluster, progress))
        corpus = read_corpus(source, settings, progress, words, pool=cluster)
        # With no query, the search is not even imported.
        yield explore.part_of(corpus, settings.where) if settings.where else corpus, cluster


def _saved(source: Any) -> Result | None:
    paths = source if isinstance(source, list | tuple) else [source]
    projects = [path for path in paths[:_LOOKED_AT] if is_project(path)]
    if projects and len(paths) > 1:
        raise InputError(
            f"{projects[0]}: a saved project is opened on its own. "
            "To place other documents under its topics, use apply."
        )
    if not projects:
        return None
    from summarizer.project.archive import load

    return load(projects[0])


def _embedded(
    corpus: Corpus, settings: Settings, own: Any, progress: Progress, texts: Iterable[str] | None
) -> np.ndarray | None:
    if (source := settings.embeddings or own) is None:
        return None
    if texts is None and len(corpus.excluded):
        whole = passage_texts(corpus, whole_spans(corpus, np.arange(len(corpus))))
        texts = (" ".join(text.split()) for text in whole)
    given = corpus.texts if texts is None else list(texts)
    return embed(given, source, corpus, PLSA.of(settings).threads, progress)


def _numbered(learned: Fit, settings: Settings) -> TopicMap:
    """A topic's id is its rank when it was first found."""
    score = scores(learned.shares, purities(learned.model.p_z_given_d))
    ranks = np.argsort(-score, kind="stable").argsort() + 1
    return named(TopicMap(learned, settings, tuple(map(Card, ranks.tolist()))))
