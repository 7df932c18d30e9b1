"""A result as JSON values."""

from collections.abc import Iterator
from dataclasses import asdict
from itertools import chain, islice
from typing import Any

import numpy as np
import orjson

from summarizer.progress import Progress, report
from summarizer.result import Result
from summarizer.topics.topic_map import LEAST_WEIGHT

_BLOCK_ROWS = 8192


def to_dict(result: Result, lazy: bool) -> dict[str, Any]:
    documents = chain.from_iterable(_documents(result))
    return _about(result) | {"documents": documents if lazy else list(documents)}


def pieces(result: Result, progress: Progress) -> Iterator[str]:
    yield orjson.dumps(_about(result) | {"documents": []}).decode().removesuffix("]}")
    for place, block in enumerate(_documents(result)):
        report(progress, "Exporting", place * _BLOCK_ROWS, len(result.corpus))
        yield ("," if place else "") + orjson.dumps(block).decode()[1:-1]
    yield "]}\n"


def _about(result: Result) -> dict[str, Any]:
    return {
        "topics": [
            asdict(topic)
            | {"title": topic.title, "origins": list(topic.origins)}
            | {"stability": result.stability.get(topic.id)}
            for topic in result.all_topics
        ],
        "unit": result.unit,
        "where": result.corpus.where or None,
        "language": result.corpus.language,
        "languages": result.corpus.languages.shares,
        "method": result.settings.method,
        "seed": int(result.settings.seed),
        "structured": bool(result.model.structured),
        "edits": list(result.edits),
    }


def _documents(result: Result) -> Iterator[list[dict[str, Any]]]:
    """In blocks, each made from whole arrays: `Result.mixture` for each row is far slower."""
    keys = np.array([str(card.id) for card in result.topic_map.cards], object)
    ids = np.array([*(card.id for card in result.topic_map.cards), None], object)
    every_run = result.topic_map.fit.runs
    owners = every_run[:, 0].copy()
    for start in range(0, len(result.corpus), _BLOCK_ROWS):
        block = slice(start, start + _BLOCK_ROWS)
        mixtures = result.mixtures[block]
        rows, columns = np.divmod(np.flatnonzero(mixtures >= LEAST_WEIGHT), len(keys))
        weights = mixtures[rows, columns].astype(float)
        order = np.argsort(2 * rows - weights, kind="stable")  # by row, then heaviest first
        pairs = zip(keys[columns[order]].tolist(), weights[order].round(4).tolist(), strict=True)
        sizes = np.bincount(rows, minlength=len(mixtures)).tolist()
        topics = ids[result.main_columns[block]].tolist()
        documents = [
            {"id": name, "topic": topic, "mixture": dict(islice(pairs, size)), "passages": []}
            for name, topic, size in zip(result.corpus.ids[block], topics, sizes, strict=True)
        ]
        runs = every_run[slice(*np.searchsorted(owners, [start, start + _BLOCK_ROWS]))]
        for row, first, end, topic in zip(*runs.T[:3].tolist(), ids[runs[:, 3]], strict=True):
            documents[row - start]["passages"].append({"start": first, "end": end, "topic": topic})
        if result.trained:
            for document, misfit in zip(documents, result.misfits[block].tolist(), strict=True):
                document["misfit"] = misfit
        yield documents
