"""A vector for each text: the caller's own, or a sentence-embedding model's."""

import os
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from summarizer.corpus.corpus import Corpus
from summarizer.corpus.encoder import Encoder, shuffled
from summarizer.errors import SettingsError
from summarizer.kernels.matrices import unit_rows
from summarizer.progress import Progress, report, silent

_TOKEN_BUDGET = 400_000  # that the model reads, which bounds the time for any corpus
_MIXED_BUDGET = 4 * _TOKEN_BUDGET  # the words of each language need examples of their own
_ONE_LANGUAGE = 0.9  # the share of documents; below it languages count as mixed
_MIXED_WEIGHT = 10  # where languages are mixed, words would group the texts by language
_SHORT_WORDS, _ENOUGH_DOCUMENTS = 30, 100  # a model is suggested for so many texts so short
_SAME_MODEL = 0.65  # the least cosine between a text's vector and the nearest saved one


class HubModel(NamedTuple):
    name: str
    megabytes: int


ENGLISH = HubModel("Xenova/all-MiniLM-L6-v2", 90)
MULTILINGUAL = HubModel("sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2", 480)


def auto_model(corpus: Corpus) -> HubModel:
    """The embedding model that `embeddings="auto"` takes for this corpus's languages."""
    return ENGLISH if corpus.languages.shares.get("en", 0) >= _ONE_LANGUAGE else MULTILINGUAL


def would_help(corpus: Corpus) -> bool:
    """Whether the texts share too few words for words alone to group them well."""
    if len(corpus) < _ENOUGH_DOCUMENTS or not corpus.texts.offsets[-1]:
        return False
    return _is_mixed(corpus) or bool(np.median(corpus.lengths) <= _SHORT_WORDS)


def pop_vectors(changes: dict[str, Any]) -> Any:
    """Take the caller's own vectors out of settings that were given by name: they are data."""
    named = isinstance(changes.get("embeddings"), str | os.PathLike | None)
    return None if named else changes.pop("embeddings")


def embed(
    texts: Sequence[str], source: Any, corpus: Corpus, threads: int, progress: Progress
) -> np.ndarray:
    """Vectors to train on, as `Model.embeddings`. `source` names a model, or is the vectors."""
    if isinstance(source, str | os.PathLike):
        vectors = _encoder(source, corpus, threads, progress).embed(texts, progress)
    else:
        vectors = _checked(source, len(texts))
    return vectors * _MIXED_WEIGHT if _is_mixed(corpus) else vectors


def embed_like(
    known: np.ndarray,
    texts: Sequence[str],
    source: Any,
    trained_on: Corpus,
    threads: int,
    progress: Progress,
) -> np.ndarray:
    """Vectors of new texts, to set beside the `known` ones of the training corpus."""
    if source is None:
        raise SettingsError(
            "These topics were learned with embeddings. Give the same --embeddings again or, "
            "if they were your own vectors, pass those of the new texts in Python."
        )
    if not isinstance(source, str | os.PathLike):
        return _checked(source, len(texts), known.shape[1])
    encoder = _encoder(source, trained_on, threads, progress)
    # Many models have the same number of dimensions, so a training text is read again.
    again = encoder.embed([trained_on.texts[shuffled(trained_on.texts)[0]]], silent)[0]
    least = _SAME_MODEL * np.linalg.norm(known[0])
    if len(again) != known.shape[1] or (known @ again).max() < least:
        raise SettingsError(f"{source}: the topics were learned with another model.")
    return encoder.embed(texts, progress)


def _is_mixed(corpus: Corpus) -> bool:
    return max(corpus.languages.shares.values()) < _ONE_LANGUAGE


def _encoder(model: Any, corpus: Corpus, threads: int, progress: Progress) -> Encoder:
    if not corpus.texts.offsets[-1]:
        raise SettingsError("An embedding model needs text, and this input has none.")
    report(progress, "Loading the embedding model")
    name = auto_model(corpus).name if model == "auto" else os.fspath(model)
    return Encoder(name, threads, _MIXED_BUDGET if _is_mixed(corpus) else _TOKEN_BUDGET)


def _checked(given: Any, rows: int, dimensions: int | None = None) -> np.ndarray:
    try:
        vectors = np.asarray(given, np.float32)
    except (TypeError, ValueError) as error:
        raise SettingsError("embeddings must be a model's name or a dense array.") from error
    width = vectors.shape[1] if vectors.ndim == 2 else 0
    if vectors.shape != (rows, dimensions or max(width, 2)):
        raise SettingsError(
            f"embeddings must have a row for each document, in the shape ({rows}, "
            f"{dimensions or '2 or more'}), not {vectors.shape}."
        )
    if len(faulty := np.flatnonzero(~np.isfinite(vectors).all(1))):
        raise SettingsError(f"Row {faulty[0]} of embeddings has a missing or infinite value.")
    return unit_rows(vectors).astype(np.float16)
