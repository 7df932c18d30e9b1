"""HTK's Standard Lattice Format, as HTK, Sphinx and SRILM write it."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from pathlib import PurePath
from typing import NamedTuple

from summarizer.corpus.documents import Document, Skipped
from summarizer.corpus.readers.speech.lattice import END, START, Arc, Lattice, log, utterances
from summarizer.corpus.readers.speech.pieces import lines_of, not_this_format, number, spoken_word
from summarizer.corpus.readers.speech.recordings import Utterance, find_mapping
from summarizer.corpus.sources import Source
from summarizer.errors import InputError

Fields = dict[str, str]

_FIELD = re.compile(r'(?<!\S)(\w+)=(?:"((?:[^"\\]|\\.)*)"(?!\S)|(\S*))')
_ESCAPE = re.compile(rb"\\([0-3][0-7]{2}|.)")
_SHORT_NAMES = {
    **{"VERSION": "V", "UTTERANCE": "U", "NODES": "N", "LINKS": "L", "WORD": "W"},
    **{"START": "S", "END": "E", "acoustic": "a", "language": "l"},
}


class _Parsed(NamedTuple):
    header: Fields
    nodes: list[Fields]
    links: list[Fields]


def read_slf(source: Source) -> Iterator[Document | Skipped]:
    parsed = _parse(lines_of(source))
    if not any(each.links or each.nodes for each in parsed):
        raise not_this_format(source, "no nodes (I=) or links (J=), so it is no HTK lattice")
    alone = len(parsed) == 1
    lattices = []
    for place, each in enumerate(parsed, 1):
        key = each.header.get("U", f"{source.id}:{place}")
        lattices.append(Lattice(PurePath(source.id).name if alone else key))
        try:
            lattices[-1].arcs = _arcs(each, source.settings.acoustic_scale)
        except ValueError as error:
            lattices[-1].fault = str(error)
    if alone and lattices[0].fault:
        raise InputError(f"{source.name}: {lattices[0].fault}. Write the lattice again.")
    for item in utterances(source, lattices, find_mapping(source)):
        if alone and isinstance(item, Utterance):
            item.id = source.id
        yield item
    if any(each.links and not _has(each, "l") and not _posteriors(each) for each in parsed):
        lacks = "has no language-model scores (l=) or true posteriors (p=)"
        yield Skipped(source.name, f"{lacks}, so its words are weighed by sound alone")


def _parse(lines: list[str]) -> list[_Parsed]:
    parsed = [_Parsed({}, [], [])]
    for line in lines:
        found = [] if line.lstrip().startswith("#") else _FIELD.findall(line)
        fields = {_SHORT_NAMES.get(name, name): quoted or bare for name, quoted, bare in found}
        if "J" in fields:
            parsed[-1].links.append(fields)
        elif "I" in fields:
            parsed[-1].nodes.append(fields)
        elif fields:
            if parsed[-1].links and fields.keys() & {"V", "U", "N"}:
                parsed.append(_Parsed({}, [], []))
            parsed[-1].header.update(fields)
    return parsed


def _arcs(parsed: _Parsed, acoustic_scale: float | None) -> list[Arc]:
    header, nodes, links = parsed
    if "SUBLAT" in header or any("L" in node for node in nodes):
        raise ValueError("it has sub-lattices, which must be expanded first")
    if len(links) < _value(header, "L", 0):
        raise ValueError(f"it is cut short, with {len(links)} of its {header['L']} links")
    on_node = {_node(node, "I"): node.get("W", "") for node in nodes}
    sources, targets = ([_node(link, end) for link in links] for end in "SE")
    # A word on a node belongs to every link that leads to it.
    tokens = [link.get("W") or on_node.get(to, "") for link, to in zip(links, targets, strict=True)]
    rescore = acoustic_scale is not None and _has(parsed, "l")
    weights = (not rescore and _posteriors(parsed)) or _scores(parsed, tokens, acoustic_scale)
    first = [_node(header, "start")] if "start" in header else sorted({*sources} - {*targets})
    last = [_node(header, "end")] if "end" in header else sorted({*targets} - {*sources})
    return [
        *((START, node, _word(on_node.get(node, "")), 0.0) for node in first),
        *zip(sources, targets, map(_word, tokens), weights, strict=True),
        *((node, END, "", 0.0) for node in last),
    ]


def _scores(parsed: _Parsed, tokens: list[str], acoustic_scale: float | None) -> list[float]:
    """The decoder's own link scores over its language-model scale, as is usual for posteriors."""
    header = parsed.header
    base, lm_scale = _value(header, "base", math.e), _value(header, "lmscale", 1)
    divisor = lm_scale if lm_scale > 0 else 1
    if acoustic_scale is None:
        acoustic_scale = _value(header, "acscale", 1) / divisor
    pronunciation_scale = _value(header, "prscale", 1) / divisor
    scales = {"a": acoustic_scale, "l": lm_scale / divisor, "r": pronunciation_scale}
    # With base=0, scores are probabilities and not logarithms.
    unit = math.log(base) if base > 0 else 1.0
    penalty = _value(header, "wdpenalty", 0) * unit / divisor
    return [
        (penalty if token not in ("", "!NULL") else 0)
        + sum(
            scale * (_value(link, name) * unit if base > 0 else log(_value(link, name)))
            for name, scale in scales.items()
            if name in link and scale
        )
        for link, token in zip(parsed.links, tokens, strict=True)
    ]


def _posteriors(parsed: _Parsed) -> list[float] | None:
    """Weights from which forward-backward gives back the stored posteriors, if these are true."""
    stored = [(link.get("S"), number(link.get("p"))) for link in parsed.links]
    leaving: defaultdict[str | None, float] = defaultdict(float)
    for node, posterior in stored:
        if posterior is None or posterior < 0:
            return None
        leaving[node] += posterior
    if not 0 < max(leaving.values(), default=0) < 1.1:
        return None
    return [
        log(posterior / leaving[node]) if posterior else -math.inf for node, posterior in stored
    ]


def _has(parsed: _Parsed, name: str) -> bool:
    return any(name in link for link in parsed.links)


@lru_cache(maxsize=1 << 16)
def _word(token: str) -> str:
    """HTK escapes quotes with a backslash, and writes bytes beyond ASCII in octal."""
    unescaped = _ESCAPE.sub(
        lambda escape: bytes([int(escape[1], 8)]) if len(escape[1]) == 3 else escape[1],
        token.encode(errors="replace"),
    )
    return spoken_word(unescaped.decode(errors="replace"))


def _value(fields: Fields, name: str, default: float | None = None) -> float:
    value = number(fields.get(name, default))
    if value is None:
        line = " ".join(f"{key}={text}" for key, text in fields.items())
        raise ValueError(f'{name}= needs a number in "{line[:80]}"')
    return value


def _node(fields: Fields, name: str) -> int:
    node = _value(fields, name)
    if node < 0:
        raise ValueError(f"{name}={fields[name]} is no node")
    return int(node)
