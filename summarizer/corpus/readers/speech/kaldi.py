"""Kaldi's text lattices, compact or plain, its sausages (confusion networks) and word ids."""

import math
import re
from collections.abc import Collection, Iterator

from summarizer.corpus.documents import Document, Skipped
from summarizer.corpus.readers.speech.lattice import END, START, Arc, Lattice, log, utterances
from summarizer.corpus.readers.speech.pieces import lines_of, spoken_word
from summarizer.corpus.readers.speech.recordings import find_mapping
from summarizer.corpus.sources import Source, with_progress
from summarizer.errors import InputError

_USUAL_ACOUSTIC_SCALE = 0.1
_SLOT = re.compile(r"\s\[(?=\s)((?:(?!\s\[\s).)*?)\s\](?!\S)")
_SYMBOL_TABLES = ("words.txt", "../words.txt", "graph/words.txt", "../graph/words.txt")


def read_lattices(source: Source) -> Iterator[Document | Skipped]:
    lines, scale = lines_of(source), source.settings.acoustic_scale
    scale = _USUAL_ACOUSTIC_SCALE if scale is None else scale
    return _spelled(source, _lattices(with_progress(lines, len(lines), source.progress), scale))


def read_sausages(source: Source) -> Iterator[Document | Skipped]:
    lines = lines_of(source)
    numbered = enumerate(with_progress(lines, len(lines), source.progress), 1)
    return _spelled(source, (_sausage(place, line) for place, line in numbered if line.strip()))


def _spelled(source: Source, parsed: Iterator[Lattice]) -> Iterator[Document | Skipped]:
    lattices = list(parsed)
    labels = {word for each in lattices if not each.fault for _, _, word, _ in each.arcs}
    words = spellings(source, labels)
    for lattice in lattices:
        lattice.arcs = [(a, b, words.get(word, ""), weight) for a, b, word, weight in lattice.arcs]
    return utterances(source, lattices, find_mapping(source))


def spellings(source: Source, labels: Collection[str]) -> dict[str, str]:
    """The word for each of a file's labels, which may be ids, or "" if it is no word."""
    if not all(map(str.isdigit, labels)):
        return {label: "" if label == "0" else spoken_word(label) for label in labels}
    words = {"0": ""}
    if set(labels) <= set(words):
        return words
    table = next(filter(None, map(source.beside, _SYMBOL_TABLES)), None)
    if table is None:
        raise InputError(
            f"{source.name}: its words are Kaldi's integer ids, and there is no words.txt "
            "beside it. Copy in the words.txt of the decoding graph."
        )
    for fields in map(str.split, lines_of(table)):
        if len(fields) == 2 and fields[1] in labels:
            words[fields[1]] = spoken_word(fields[0])
    if missing := [label for label in labels if label not in words]:
        raise InputError(
            f"{source.name}: word id {min(missing)} is not in {table.name}. "
            "Use the words.txt of the graph that it was decoded with."
        )
    return words


def _lattices(lines: Iterator[str], scale: float) -> Iterator[Lattice]:
    lattice: Lattice | None = None
    after_blank = ended = False
    for place, line in enumerate(lines, 1):
        fields = line.split()
        if not fields or fields[0].startswith("#"):
            after_blank = True
            continue
        # A lone number is a final state, unless a lattice has just ended: then it is a key.
        numeric_key = after_blank and ended and len(fields) == 1
        if lattice is None or numeric_key or not fields[0].isdigit():
            if lattice:
                yield lattice
            lattice, ended = Lattice(line.strip()), True
        else:
            try:
                state, target, _, _ = arc = _arc(fields, scale)
            except ValueError:
                lattice.fault = lattice.fault or f"line {place} is neither an arc nor a final state"
            else:
                if not lattice.arcs:
                    lattice.arcs.append((START, state, "0", 0.0))
                    ended = False
                lattice.arcs.append(arc)
                ended = ended or target == END
        after_blank = False
    if lattice:
        yield lattice


def _arc(fields: list[str], scale: float) -> Arc:
    """`source target [transition] word [graph,acoustic[,ids]]`, or a final `state [weight]`."""
    weight = 0.0
    if len(fields) in (2, 5) or (len(fields) == 4 and "," in fields[3].strip(",")):
        graph, acoustic, *_ = fields.pop().split(",")
        weight = -float(graph) - scale * float(acoustic)
    if not weight < math.inf:
        raise ValueError
    if len(fields) == 1:
        return (int(fields[0]), END, "0", weight)
    if len(fields) > 4 or not fields[1].isdigit():
        raise ValueError
    return (int(fields[0]), int(fields[1]), fields[-1], weight)


def _sausage(place: int, line: str) -> Lattice:
    """`key [ word posterior word posterior ] [ ... ]`, read as a chain of parallel arcs."""
    key, *parts = _SLOT.split(line.strip())
    arcs = [(START, 0, "0", 0.0), (len(parts) // 2, END, "0", 0.0)]
    try:
        if len([*key.split(), *"".join(parts[1::2]).split()]) > 1:
            raise ValueError
        for node, slot in enumerate(map(str.split, parts[::2])):
            posteriors = list(map(float, slot[1::2]))
            if not all(0 <= posterior < 1.01 for posterior in posteriors):
                raise ValueError
            # What a pruned slot lacks goes to no word, so the rest keep their posteriors.
            shares = zip([*slot[::2], "0"], [*posteriors, 1 - sum(posteriors)], strict=True)
            arcs += [(node, node + 1, label, log(share)) for label, share in shares]
    except ValueError:
        return Lattice(
            key.split()[0], fault=f'line {place} is not "key [ word posterior ... ] ..."'
        )
    return Lattice(key.strip(), arcs)
