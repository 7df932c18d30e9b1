"""Reading, then training: the way from a source to a result."""

from dataclasses import replace
from typing import Any

from summarizer.corpus.building import build_corpus
from summarizer.corpus.corpus import Corpus
from summarizer.corpus.languages.stems import stemmer
from summarizer.corpus.reading import read_documents
from summarizer.corpus.stop_list import kept_columns
from summarizer.plsa.training import train
from summarizer.progress import Progress, silent
from summarizer.result import Result
from summarizer.settings import Settings
from summarizer.topics.ranking import shares
from summarizer.topics.signatures import signature_words, word_scores
from summarizer.topics.topic_map import Card


def read(
    source: Any, settings: Settings | None = None, *, progress: Progress = silent, **options: Any
) -> Corpus:
    settings = replace(settings or Settings(), **options)
    if isinstance(source, Corpus):
        return source
    paths = source if isinstance(source, list | tuple) else [source]
    return build_corpus(read_documents(paths, settings, progress), settings, list(map(str, paths)))


def fit(
    source: Any, settings: Settings | None = None, *, progress: Progress = silent, **options: Any
) -> Result:
    settings = replace(settings or Settings(), **options)
    corpus = read(source, settings, progress=progress)
    columns = kept_columns(corpus.counts, corpus.words, corpus.language, settings)
    words = [corpus.words[column] for column in columns]
    model = train(corpus.counts[:, columns], words, settings, progress)
    scores = word_scores(
        model.p_w_given_z, shares(model.p_z_given_d, corpus.lengths), "information"
    )
    signatures = signature_words(scores, words, stemmer(corpus.language))
    cards = tuple(Card(z + 1, tuple(each)) for z, each in enumerate(signatures))
    return Result(corpus, settings, model, cards)
