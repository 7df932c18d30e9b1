"""Expected word counts and the best path of a lattice, whatever format it came in."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from summarizer.corpus.documents import Document, Skipped
from summarizer.corpus.languages.words import split_words
from summarizer.corpus.readers.speech.pieces import Piece
from summarizer.corpus.readers.speech.recordings import Utterance
from summarizer.corpus.readers.speech.transcript import lay_out
from summarizer.corpus.sources import Source

START, END = -1, -2
"""Every path runs between these two nodes. A format's own nodes count from 0."""
Arc = tuple[int, int, str, float]
"""Source node, target node, word (empty if nothing is said) and log weight."""


@dataclass(slots=True)
class Lattice:
    key: str
    arcs: list[Arc] = field(default_factory=list)
    fault: str | None = None
    """Why it could not be parsed."""


def forward_backward(arcs: list[Arc]) -> tuple[dict[str, float], list[str]]:
    """Each word's expected count (Hazen, section 2.2), and the words of the best path.

    An arc's posterior is the weight of the paths through it over that of all paths.
    Raises ValueError if there is a cycle or no path.
    """
    ordered = _in_order(arcs)
    forward = _path_sums(START, ordered)
    backward = _path_sums(END, [(b, a, word, weight) for a, b, word, weight in reversed(ordered)])
    if not math.isfinite(total := forward.get(END, -math.inf)):
        raise ValueError("no path leads from its start to its end")
    counts: defaultdict[str, float] = defaultdict(float)
    best = {START: (0.0, START, "")}  # by node: the best path's weight, last node and last word
    for source, target, word, weight in ordered:
        if source in forward and target in backward:
            counts[word] += math.exp(min(0.0, forward[source] + weight + backward[target] - total))
            if target not in best or best[source][0] + weight > best[target][0]:
                best[target] = best[source][0] + weight, source, word
    path, node = [], END
    while node != START:
        _, node, word = best[node]
        path.append(word)
    counts.pop("", None)
    return dict(counts), [word for word in reversed(path) if word]


def _path_sums(origin: int, ordered: list[Arc]) -> dict[int, float]:
    """For each node that `origin` leads to, the log of the summed weights of the paths to it."""
    sums = {origin: 0.0}
    for source, target, _, weight in ordered:
        if source in sums:
            new, old = sums[source] + weight, sums.get(target, -math.inf)
            high, low = (new, old) if new > old else (old, new)
            sums[target] = high + math.log1p(math.exp(low - high)) if low > -math.inf else high
    return sums


def _in_order(arcs: list[Arc]) -> list[Arc]:
    """The arcs that are possible, each after all that lead into its source."""
    leaving = defaultdict(list)
    waiting: dict[int, int] = {}
    for arc in arcs:
        source, target, _, weight = arc
        if weight > -math.inf:
            leaving[source].append(arc)
            waiting[target] = waiting.get(target, 0) + 1
    ready = [node for node in leaving if node not in waiting]
    ordered = []
    while ready:
        for arc in leaving[ready.pop()]:
            ordered.append(arc)
            _, target, _, _ = arc
            waiting[target] -= 1
            if not waiting[target]:
                ready.append(target)
    if any(waiting.values()):
        raise ValueError("it has a cycle")
    return ordered


def log(probability: float) -> float:
    return math.log(probability) if probability > 0 else -math.inf


def utterances(
    source: Source, lattices: Iterable[Lattice], mapping: Source | None
) -> Iterator[Document | Skipped]:
    """A document for each lattice. One that is broken keeps its place, empty, and is reported."""
    for lattice in lattices:
        try:
            if lattice.fault:
                raise ValueError(lattice.fault)
            counts, path = forward_backward(lattice.arcs) if lattice.arcs else ({}, [])
        except ValueError as error:
            counts, path = {}, []
            yield Skipped(f"{source.name}:{lattice.key}", f"lattice left out: {error}")
        # One word's posterior is spread over arcs with other times, so take its whole count.
        uses = Counter(path)
        line = [Piece(word, confidence=min(1.0, counts[word] / uses[word])) for word in path]
        text, cues = lay_out([line])
        expected: defaultdict[str, float] = defaultdict(float)
        for token, count in counts.items():
            for word in _words(token) if count else ():
                expected[word] += count
        key = lattice.key
        yield Utterance(key, text, {}, cues, dict(expected), key=key, mapping=mapping)


@lru_cache(maxsize=1 << 16)
def _words(label: str) -> list[str]:
    return split_words(label.lower())  # many recognizers write every word in capitals
