"""Every key of a project, with the kind of its value. docs/project-format.md describes them.

A key that is absent or null, as many are in format 1, leaves its field at the default.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, get_args, get_origin

import numpy as np
from scipy.sparse import csr_array

from summarizer.corpus.corpus import Corpus
from summarizer.corpus.documents import Skipped
from summarizer.corpus.languages.mix import LanguageMix
from summarizer.corpus.texts import Texts
from summarizer.plsa.methods import METHODS
from summarizer.plsa.model import CountChoice, Model
from summarizer.project.inputs import without_paths
from summarizer.project.members import DamageError, MemberWriter, require
from summarizer.project.nodes import Node, within
from summarizer.project.stored_texts import write_texts
from summarizer.result import Result
from summarizer.settings import Settings
from summarizer.topics.fit import Fit, Rows
from summarizer.topics.history import Edit, History
from summarizer.topics.ranking import Tally
from summarizer.topics.topic_map import Card, Heading, Move, Place, TopicMap

Tree = dict[str, Any]
_COUNTS_READ_ON_OPENING = 1 << 24  # with more, a project holds what its table of topics needs

KEYS: dict[type, dict[str, Any]] = {
    Settings: {
        "topics": int, "unit": str, "method": str, "seed": int, "ranking": str,
        "stop_words": list[str], "threads": int, "language": str, "encoding": str,
        "text_column": str | list[str], "id_column": str, "label_column": str, "date_column": str,
        "reference_column": str, "acoustic_scale": float, "date_order": str, "where": str,
        "lines": bool, "ratio": float, "sentences": int, "measure": str, "terms": str,
        "weights": list[float],
    },
    Corpus: {
        "ids": list[str], "texts": Texts, "metadata": dict[str, list[Any]], "cue_texts": Texts,
        "words": list[str], "counts": csr_array, "language": str, "skipped": list[Skipped],
        "sources": tuple[str], "layout": dict[str, str], "read_at": float,
        "hashes": dict[str, str], "path_hashes": tuple[str], "cell_texts": Texts,
        "formats": tuple[str], "encodings": tuple[str], "headers": dict[str, str], "where": str,
        "out_of": int, "excluded": np.ndarray, "repeats": tuple[str], "aside_texts": Texts,
        "set_aside": dict[str, int],
    },
    Skipped: {"source": str, "reason": str, "routine": str},
    Model: {
        "words": list[str], "p_w_given_z": np.ndarray, "p_z_given_d": np.ndarray,
        "likelihoods": tuple[float], "choice": CountChoice, "structured": bool, "stopped": bool,
        "embeddings": np.ndarray,
    },
    CountChoice: {
        "counts": tuple[int], "scores": tuple[float], "levels": tuple[int], "chosen": int,
        "clear": bool,
    },
    Rows: {"passages": np.ndarray, "unit": str, "stems": str, "p_w": np.ndarray},
    Tally: {
        "share": float, "purity": float, "size": int, "passages": int, "documents": int,
        "label": str, "label_probability": float,
    },
    TopicMap: {
        "cards": tuple[Card], "highest_id": int, "quotes": tuple[Place], "moves": tuple[Move],
        "headings": tuple[Heading],
    },
    Card: {
        "id": int, "words": tuple[str], "name": str, "hidden": bool, "origins": tuple[str],
        "phrase": str, "new": bool, "named_by": str, "seeds": tuple[str],
    },
    Place: {"row": int, "start": int, "end": int},
    Heading: {"row": int, "at": int, "title": str},
    Move: {"place": Place, "topics": tuple[int]},
}  # fmt: skip
PRIVATE_SETTINGS = ("embeddings", "cluster", "recordings", "speech_model", "metadata")
"""Paths, addresses and models: a project neither gives them away nor chooses them for its reader.

Only recovery, which is the user's own, keeps them.
"""


def _write(value: Any, writer: MemberWriter, path: str) -> Any:
    """What stands for a value in the JSON tree. Arrays and texts become members."""
    if isinstance(value, np.ndarray):
        return writer.array(path, value)
    if isinstance(value, Texts):
        return write_texts(writer, path, value)
    if isinstance(value, csr_array):
        return writer.sparse(path, value)
    if keys := KEYS.get(type(value)):
        return {key: _write(getattr(value, key), writer, f"{path}/{key}") for key in keys}
    if isinstance(value, list | tuple) and value and type(value[0]) in KEYS:
        return [_write(each, writer, path) for each in value]
    return value


def _read(node: Node, record: type, **known: Any) -> Any:
    """One of the classes in `KEYS`, with these fields given."""
    wanted = {key: kind for key, kind in KEYS[record].items() if node.has(key) and key not in known}
    values = {key: _read_value(node, key, kind) for key, kind in wanted.items()}
    try:
        return record(**values, **known)
    except TypeError as error:
        raise DamageError(f"{node.path} lacks a key") from error


def _read_value(node: Node, key: str, kind: Any) -> Any:
    if kind is np.ndarray:
        return node.array(key)
    if kind is Texts:
        return node.texts(key)
    if kind in KEYS:
        return _read(node.child(key), kind)
    if (container := get_origin(kind)) not in (list, tuple):
        return node.get(key, kind)
    if (item := get_args(kind)[0]) in KEYS:
        return container(_read(child, item) for child in node.children(key))
    return container(node.get(key, list[item]))  # type: ignore[valid-type]


def write_result(
    result: Result, writer: MemberWriter, path: str, elsewhere: Callable[[Corpus | Fit], str] | None
) -> Tree:
    """Recovery writes the corpus and the model `elsewhere`, in a file whose name it returns."""
    topics, trained = result.topic_map, result.trained
    settings = _write(topics.settings, writer, path)
    if elsewhere:
        settings |= {key: getattr(topics.settings, key) for key in PRIVATE_SETTINGS}
        parts: Tree = {"corpus": elsewhere(topics.corpus), "model": elsewhere(topics.fit)}
    else:
        whole = {"corpus": without_paths(topics.corpus, topics.settings), "model": topics.fit}
        parts = {key: write_part(part, writer, f"{path}/{key}") for key, part in whole.items()}
    return {
        **parts,
        **_write(topics, writer, path),
        "settings": settings,
        "stability": topics.stability.copy(),
        "edits": result.edits,
        "trained": trained and write_result(trained, writer, f"{path}/trained", elsewhere),
    }


def read_result(node: Node, private: bool) -> Result:
    """A `private` result is recovery's, whose corpus and model are files beside it."""
    part = node.beside if private else node.child
    given = node.child("settings")
    own = {key: given.get(key, str) for key in PRIVATE_SETTINGS if private and given.has(key)}
    settings = _read(given, Settings, **own)
    trained = read_result(node.child("trained"), private) if node.has("trained") else None
    corpus = _read_corpus(part("corpus"), settings, private)
    stability = node.get("stability", dict[str, int])
    topics = _read(
        node,
        TopicMap,
        fit=_read_fit(part("model"), corpus, settings),
        settings=settings,
        stability={int(topic): times for topic, times in stability.items()},
        trained=trained and trained.topic_map,
    )
    return Result(topics, History(tuple(map(Edit, node.get("edits", list[str])))), trained)


def write_part(part: Any, writer: MemberWriter, path: str) -> Tree:
    """A Corpus or a Fit. A large one also holds the figures that would need its counts."""
    corpus = part if isinstance(part, Corpus) else part.rows.corpus
    is_large = corpus.counts.nnz > _COUNTS_READ_ON_OPENING
    if isinstance(part, Fit):
        tree = _write(part.model, writer, path) | _write(part.rows, writer, path)
        return tree | {"tallies": _write(part.tallies, writer, path) if is_large else None}
    tree = _write(corpus, writer, path)
    if is_large:
        tree["overview"] = {
            "words": writer.array(f"{path}/overview/words", corpus.lengths),
            "characters": writer.array(f"{path}/overview/characters", corpus.texts.lengths),
            "one_language": corpus.languages.places is None,
        }
    return tree


def _read_corpus(node: Node, settings: Settings, private: bool) -> Corpus:
    known: Tree = {"counts": node.sparse("counts", is_deferred=node.has("overview"))}
    if isinstance(node.values.get("ids"), dict):
        known["ids"] = node.texts("ids")
    if not private:
        # With a time, saving would list the files at `sources`, which a stranger may have chosen.
        known["read_at"] = 0.0
    corpus = _read(node, Corpus, read_with=settings, **known)
    for place, note in enumerate(corpus.skipped):
        if not note.routine and note.reason.endswith("(its row is kept)"):  # as format 1 says it
            corpus.skipped[place] = replace(note, routine=note.reason.split()[0])
    if node.has("overview"):
        _read_overview(node.child("overview"), corpus)
    return corpus


def _read_overview(node: Node, corpus: Corpus) -> None:
    words, characters = node.array("words"), node.array("characters")
    sizes = np.diff(corpus.texts.offsets)
    is_sound = words.shape == characters.shape == sizes.shape and characters.dtype == np.int64
    is_sound = is_sound and within(words, 1e20) and within(characters, np.inf)
    require(is_sound and (characters <= sizes).all(), "a document's length is impossible")
    vars(corpus)["lengths"], corpus.texts.lengths = words, characters
    if node.get("one_language", bool):
        vars(corpus)["languages"] = LanguageMix((corpus.language,))


def _read_fit(node: Node, corpus: Corpus, settings: Settings) -> Fit:
    model = _read(node, Model)
    rows = _read(node, Rows, corpus=corpus, words=model.words)
    if rows.passages is not None and not node.has("unit"):  # format 1
        rows = replace(rows, unit="passages")
    fit = Fit(rows, model, METHODS[settings.method])
    if node.has("tallies"):
        tallies = vars(fit)["tallies"] = _read_value(node, "tallies", list[Tally])
        shares = vars(fit)["shares"] = np.array([tally.share for tally in tallies], float)
        fitting = shares.shape == model.p_w_given_z.shape[1:] and abs(shares.sum() - 1) < 1e-3
        fitting &= all((each.label is None) == (each.label_probability is None) for each in tallies)
        require(fitting and within(shares, 1.001), "a topic's share is impossible")
    return fit
