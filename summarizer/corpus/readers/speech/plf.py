"""PLF: a lattice a line, as nested tuples of (word, score, nodes to go forward)."""

import re
from collections.abc import Callable, Iterator
from pathlib import PurePath

from summarizer.corpus.documents import Document, Skipped
from summarizer.corpus.readers.speech.lattice import END, START, Lattice, log, utterances
from summarizer.corpus.readers.speech.pieces import lines_of, number, spoken_word
from summarizer.corpus.readers.speech.recordings import Utterance, find_mapping, group
from summarizer.corpus.sources import Source, with_progress
from summarizer.errors import InputError

_TOKEN = re.compile(
    r"""\(\s*u?(?P<word>'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")\s*,(?P<numbers>[^()]*)\)|[^\s,]"""
)
_SCORE = re.compile(r"""['"]\s*,([^,()]*),""")


def read_plf(source: Source) -> Iterator[Document | Skipped]:
    """Line n of the mapping starts with the recording of lattice n."""
    lines = lines_of(source)
    file = PurePath(source.name).name.removesuffix(".gz")
    mapping = find_mapping(source, [f"../mapping/{file}", f"{PurePath(file).stem}.mapping"])
    recordings = [row.split()[0] for row in lines_of(mapping) if row.strip()] if mapping else []
    numbered = list(enumerate(lines, 1))
    filled = [(place, line) for place, line in numbered if line.strip()]
    # A blank line is an empty lattice where the mapping counts it, and otherwise nothing.
    counts_blanks = len(recordings) <= len(lines) and not any(
        map(str.strip, lines[len(recordings) :])
    )
    numbered = numbered[: len(recordings)] if counts_blanks else filled
    if mapping and len(numbered) != len(recordings):
        raise InputError(
            f"{source.name}: {len(lines)} lattices, but {mapping.name} has {len(recordings)} "
            "lines. It needs a line for each lattice."
        )
    found = []
    # Moses writes probabilities. cdec and Joshua write logs, which rounding may put just above 0.
    scores = [*filter(None, map(number, _SCORE.findall(source.text())))] or [0]
    weigh = log if min(scores) > 0 and 0.001 < max(scores) < 1.001 else float
    parsed = (_lattice(place, line, weigh) for place, line in numbered)
    for item in utterances(source, with_progress(parsed, len(numbered), source.progress), None):
        if isinstance(item, Utterance):
            item.id = f"{source.id}:{item.key}"
            found.append(item)
        else:
            yield item
    places = {item.key: (name, None) for item, name in zip(found, recordings, strict=False)}
    yield from group(found, places)


def _lattice(place: int, line: str, weigh: Callable[[float], float]) -> Lattice:
    broken = Lattice(str(place), fault="it is not nested tuples of (word, score, distance)")
    arcs, depth, node = [(START, 0, "", 0.0)], 0, 0
    for token in _TOKEN.finditer(line):
        if token["word"] and depth == 2:
            *scores, distance = token["numbers"].strip(", ").split(",")
            weights = [weight for weight in map(number, scores) if weight is not None]
            forward = int(number(distance) or 0)
            if not weights or len(weights) < len(scores) or forward < 1:
                return broken
            word = spoken_word(re.sub(r"\\(.)", r"\1", token["word"][1:-1]))
            arcs.append((node, node + forward, word, sum(map(weigh, weights))))
        elif token[0] == "(" and depth < 2:
            depth += 1
        elif token[0] == ")" and depth:
            depth -= 1
            node += depth
        else:
            return broken
    return broken if depth else Lattice(str(place), [*arcs, (node, END, "", 0.0)])
