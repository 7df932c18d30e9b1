"""What the training corpus says about each term: Kong and Lee's "large corpus" and its model."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import repeat

import numpy as np
from scipy.sparse import csr_array, vstack

from summarizer.corpus.languages.stop_words import stop_words
from summarizer.corpus.passages import passage_texts
from summarizer.corpus.stop_list import kept_columns
from summarizer.corpus.tags import without_tags
from summarizer.corpus.tokens import Tokens, tokenize
from summarizer.errors import StoppedError
from summarizer.kernels.matrices import column_sums, normalized, transposed_product
from summarizer.memo import remembered
from summarizer.plsa.estimator import PLSA
from summarizer.progress import Progress, report, silent
from summarizer.summaries import measures
from summarizer.summaries.term_kinds import count_terms
from summarizer.topics.fit import Fit
from summarizer.topics.topic_map import TopicMap

_BATCH_CHARACTERS = 1 << 23
"""Large, since each batch's distinct terms are looked up one by one."""


@dataclass(frozen=True, eq=False)
class Background:
    """Term statistics. Arrays by term have an extra last entry: that of unseen terms, column -1."""

    columns: dict[str, int]
    counts: csr_array
    """(rows, terms). Rows are documents, or passages."""
    p_z_given_d: np.ndarray
    modelled: np.ndarray
    """The columns of the terms that the model holds."""
    p_t_given_z: np.ndarray
    """(modelled terms, topics)"""

    def find(self, names: list[str]) -> np.ndarray:
        return np.fromiter(map(self.columns.get, names, repeat(-1)), np.int32, len(names))

    @cached_property
    def frequencies(self) -> np.ndarray:
        return np.append(column_sums(self.counts), 0)

    @cached_property
    def inverse_frequencies(self) -> np.ndarray:
        return measures.inverse_frequency(self.frequencies, self.frequencies.sum())

    @cached_property
    def document_frequencies(self) -> np.ndarray:
        """The number of rows that hold each term."""
        return np.append(column_sums(self.counts, cap=1), 0)

    @cached_property
    def p_z_given_t(self) -> np.ndarray:
        """A term too rare or common for the model takes the topics of the rows that hold it."""
        p_t_given_z = _with_unseen(normalized(transposed_product(self.counts, self.p_z_given_d), 0))
        p_t_given_z[self.modelled] = self.p_t_given_z
        p_t_given_z[-1] = 0
        return measures.topics_of_terms(p_t_given_z)

    @cached_property
    def entropies(self) -> np.ndarray:
        return measures.term_entropy(self.p_z_given_t)

    @cached_property
    def significances(self) -> np.ndarray:
        return _with_unseen(measures.significance_by_topic(self.counts, self.p_z_given_d))


def background(result: TopicMap, kind: str, progress: Progress = silent) -> Background:
    """Worked out once for each model and kind of term."""
    source = result.trained or result
    return _learn(source.fit, kind, result=source, progress=progress)


def training_tokens(result: TopicMap, progress: Progress = silent) -> Iterator[Tokens]:
    """The words of the model's rows, in batches."""
    corpus, passages = result.corpus, result.fit.rows.passages
    texts: Iterable[str] = map(without_tags, corpus.texts)
    if passages is not None:
        texts = passage_texts(corpus, passages)
    batch, size = list[str](), 0
    for done, text in enumerate(texts):
        if size >= _BATCH_CHARACTERS:
            yield tokenize(batch)
            batch, size = [], 0
        if not batch:
            report(progress, "Counting terms", done, len(result.model.p_z_given_d))
        batch.append(text)
        size += len(text) + 50
    yield tokenize(batch)


@remembered()
def _learn(fit: Fit, kind: str, *, result: TopicMap, progress: Progress) -> Background:
    corpus, model = result.corpus, result.model
    if kind == "words" and fit.rows.unit == "documents":
        # Those that were cut in two afterwards are not counted again.
        columns, counts = corpus.columns, corpus.counts
        model = replace(model, p_z_given_d=fit.mixtures)
    elif kind == "words":
        columns, counts = corpus.columns, fit.rows.full_counts
    else:
        columns, counts = _count(result, kind, progress)
        if not counts.nnz:
            return Background(
                columns, counts, model.p_z_given_d, counts.indices, model.p_w_given_z[:0]
            )
        # Function words are already out, and a stop list of words says nothing about syllables.
        names = list(columns)
        plsa = PLSA.of(result.settings, len(result.cards))
        kept = kept_columns(counts, names, "und", plsa.method.stop_rules)
        model = plsa.fit(counts[:, kept], [names[column] for column in kept], progress)
        if model.stopped:
            raise StoppedError(f"Stopped while learning topics over {kind}.")
    modelled = np.array([columns.get(word, -1) for word in model.words], np.int32)
    return Background(columns, counts, model.p_z_given_d, modelled, model.p_w_given_z)


def _count(result: TopicMap, kind: str, progress: Progress) -> tuple[dict[str, int], csr_array]:
    ignored = stop_words(result.corpus.language)
    columns: dict[str, int] = {}
    parts = []
    for tokens in training_tokens(result, progress):
        terms = count_terms(tokens, kind, ignored)
        places = np.array(
            [columns.setdefault(name, len(columns)) for name in terms.names], np.int32
        )
        parts.append((terms.counts.data, places[terms.counts.indices], terms.counts.indptr))
    blocks = [csr_array(part, (len(part[2]) - 1, len(columns))) for part in parts]
    return columns, vstack(blocks, "csr")


def _with_unseen(matrix: np.ndarray) -> np.ndarray:
    return np.pad(matrix, ((0, 1), (0, 0)))
