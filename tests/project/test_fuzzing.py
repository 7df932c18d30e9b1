"""A damaged project of today's format is refused, or else works. It never crashes the program."""

import json
import math
import random
import zipfile
from contextlib import suppress
from dataclasses import replace

import numpy as np
import pytest

import summarizer
from summarizer.errors import GistmapError, ProjectError
from summarizer.project import mapping
from summarizer.topics.topic_map import Heading

ODD_VALUES = [None, True, -1, 0, 2, 2**70, 0.5, math.nan, "", "../x", "\udcff", "<i8", [], [0], {}]
ODD_VALUES += [["a"], [[1]], {"a": 1}, {"1": 1}, "<f8", "passages", "paper", 10**6]
ODD_NUMBERS = [0, -1, 1, 2, 7, 10**4, 2**31 - 1]
TRIES = 60


@pytest.fixture(scope="module", params=["part", "large"])
def members(request, plant, tmp_path_factory):
    """Between them, these have every key."""
    folder, themes = tmp_path_factory.mktemp("fuzzing"), ["ba", "ko", "mi"] * 3
    talk = "Q: Why?\nAnn: {}\nQ: And?\nAnn: {} See http://a.org/b"
    rows = [
        {"text": talk.format(*plant([a, b], 30, n)), "date": f"{n + 13}/01/2024", "label": a}
        for n, (a, b) in enumerate(zip(themes, sorted(themes), strict=True))
    ]
    (source := folder / "rows.json").write_text(json.dumps([*rows, {"text": ""}]))
    with pytest.MonkeyPatch.context() as patch:
        if request.param == "part":
            result = summarizer.fit(source, topics=3, unit="passages", where="speaker!=Q")
        else:
            patch.setattr(mapping, "_COUNTS_READ_ON_OPENING", 0)
            patch.setattr("summarizer.corpus.texts._LISTED", 0)
            result = summarizer.fit(source, embeddings=np.eye(10, 4) + 0.1)
        result = result.keep(result.sentences(0)[1]).move(result.sentences(1)[1], 1)
        titled = replace(result.topic_map, headings=(Heading(0, 3, "Opening"),))
        replace(result, topic_map=titled).save(folder / "a.gistmap")
    with zipfile.ZipFile(folder / "a.gistmap") as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def opens_and_works(contents, folder):
    with zipfile.ZipFile(folder / "a.gistmap", "w") as archive:
        for name, data in contents.items():
            archive.writestr(name, data)
    try:
        result = summarizer.load(folder / "a.gistmap")
    except ProjectError:
        return False
    topic = result.all_topics[0].id
    for use in (
        result.to_dict,
        lambda: [quote.text for quote in result.quotes()],
        lambda: result.summary(1),
        lambda: result.search("babak"),
        lambda: result.export(folder / "a.html"),
        lambda: result.split(topic).undo(),
        lambda: result.apply(["The babak kobak."]).misfits,
        lambda: result.save(folder / "b.gistmap", overwrite=True),
    ):
        with suppress(GistmapError):
            use()
    return True


def places(node):
    """Of every value in a tree, but only the first of each list."""
    for key in node if isinstance(node, dict) else range(len(node))[:1]:
        yield node, key
        if isinstance(node[key], dict | list):
            yield from places(node[key])


def test_a_changed_value(members, tmp_path):
    draw, outcomes = random.Random(0), set()
    for _ in range(TRIES):
        tree = json.loads(members["result.json"])
        node, key = draw.choice(list(places(tree)))
        node[key] = draw.choice(ODD_VALUES)
        outcomes.add(opens_and_works(members | {"result.json": json.dumps(tree)}, tmp_path))
    assert outcomes == {True, False}


def test_a_changed_number_with_a_good_checksum(members, tmp_path):
    draw, outcomes = random.Random(0), set()
    arrays = [name for name, data in members.items() if len(data) >= 4 and "." not in name]
    for _ in range(TRIES // 2):
        data = bytearray(members[name := draw.choice(arrays)])
        number = np.array(draw.choice(ODD_NUMBERS), draw.choice(["<i4", "<f4"]))
        at = 4 * draw.randrange(len(data) // 4)
        data[at : at + 4] = number.tobytes()
        outcomes.add(opens_and_works(members | {name: bytes(data)}, tmp_path))
    assert outcomes == {True, False}
