"""Every reader on damaged input: words are read or reported, and an error names the file.

For a long run, set FUZZ_ROUNDS to some thousands.
"""

import datetime
import decimal
import gzip
import io
import json
import lzma
import os
import random
import re
import tarfile
from pathlib import Path

import orjson
import pytest
from arro3.core import Array, DataType, Table
from arro3.io import write_parquet

import summarizer
from summarizer.errors import GistmapError

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "12"))
MARKS = [f"zq{letter * 3}" for letter in "abcdefgh"]
SAID = [f"The {mark} came late and was wet" for mark in MARKS]
ROWS = [
    {"id": n, "label": "ab"[n % 2], "date": f"{n + 7}/03/2021", "text": said}
    for n, said in enumerate(SAID)
]
OTHER_VALUES = [None, True, 0, -1.5, 2**70, "", "x", [], [None], [[1]], {}, {"text": {}}, [{}]]
OTHER_VALUES += map(json.loads, ["[" * 300 + "]" * 300, '{"text":' * 600 + "0" + "}" * 600])


def each(template, between=""):
    return between.join(
        template.replace("@@", said).replace("##", str(n)) for n, said in enumerate(SAID)
    )


def message(n, said):
    inside = {"author": {"role": "user"}, "content": {"parts": [said]}}
    return {"parent": str(n - 1), "message": inside}


VALUES = {
    "rows.json": ROWS,
    "wrapped.json": {"count": 8, "data": [{"user": {"id": 1}, **row} for row in ROWS]},
    "columns.json": {key: [row[key] for row in ROWS] for key in ROWS[0]},
    "grid.json": {"columns": list(ROWS[0]), "data": [list(row.values()) for row in ROWS]},
    "turns.json": [
        {"messages": [{"role": "user", "content": said}], "summary": ["Late"], "extract": [[0]]}
        for said in SAID
    ],
    "telegram.json": {
        "name": "Pals",
        "type": "group",
        "messages": [
            {**row, "type": "message", "from": "Ann", "text": [row["text"]]} for row in ROWS
        ],
    },
    "slack.json": [
        {"type": "message", "ts": "1614880800.1", "user": "U1", "text": s} for s in SAID
    ],
    "chatgpt.json": [
        {
            "title": "Post",
            "current_node": "7",
            "mapping": {str(n): message(n, s) for n, s in enumerate(SAID)},
        }
    ],
}
TEXTS = {
    "plain.txt": each("@@.\n"),
    "notes.md": "---\ntitle: Post\n---\n" + each("# Part ##\n\n*@@* [link](a.org) `x`\n\n"),
    "page.html": f"<html><head><title>Post</title></head><body>{each('<p>@@</p>')}</body></html>",
    "commas.csv": "id,date,text\n" + each('##,2021-03-04,"@@, sadly"\n'),
    "tabs.tsv": "Review\tStars\n" + each("@@\t##\n"),
    "one.csv": "text\n" + each("@@\n"),
    "survey.csv": 'StartDate,Q1\nStart Date,Why?\n"{""ImportId"":1}",{}\n'
    + each("2021-03-04,@@\n"),
    "lines.jsonl": "\n".join(map(json.dumps, ROWS)),
    "list.mbox": each("From a@b Thu Mar 4 18:00:00 2021\nFrom: Ann\nSubject: Post\n\n@@\n\n"),
    "one.eml": "Subject: Post\nContent-Type: multipart/mixed; boundary=b\n\n"
    + each("--b\nContent-Type: text/plain; charset=utf-8\n\n@@\n")
    + "--b--\n",
    "works.ris": each("TY  - JOUR\nTI  - Post ##\nAB  - @@\nPY  - 2021\nER  - \n\n"),
    "works.bib": each('@article{k##,\n title={P{\\"o}st},\n abstract={@@}\n}\n'),
    "whatsapp.txt": each("24/03/2021, 18:0## - Ann: @@\n"),
    **{name: json.dumps(value, indent=1) for name, value in VALUES.items()},
}
PACKED = ["a.docx", "a.xlsx", "a.pdf", "a.parquet", "a.zip", "a.tar", "a.csv.gz", "a.jsonl.xz"]
# Without a checksum, a flipped bit may spoil the record or the page that it is in, unseen.
SPOILED_BY_A_BIT = dict.fromkeys(PACKED, 0) | {"a.pdf": 4, "a.parquet": 1, "a.tar": 1}


@pytest.fixture
def samples(zipped, workbook, pdf):
    texts = Table.from_pydict({"text": Array(SAID, DataType.string())})
    write_parquet(texts, parquet := io.BytesIO())
    with tarfile.open(fileobj=(tar := io.BytesIO()), mode="w") as archive:
        for n, said in enumerate(SAID):
            (member := tarfile.TarInfo(f"{n}.txt")).size = len(said)
            archive.addfile(member, io.BytesIO(said.encode()))
    packed = [
        zipped({"word/document.xml": f"<document>{each('<p><t>@@</t></p>')}</document>"}),
        zipped(workbook({"a": [["id", "text"], *enumerate(SAID)]})),
        pdf(SAID[:4], SAID[4:]).encode(),
        parquet.getvalue(),
        zipped({f"{n}.txt": said for n, said in enumerate(SAID)}),
        tar.getvalue(),
        gzip.compress(TEXTS["commas.csv"].encode(), mtime=0),
        lzma.compress(TEXTS["lines.jsonl"].encode(), preset=0),
    ]
    return {name: text.encode() for name, text in TEXTS.items()} | dict(
        zip(PACKED, packed, strict=True)
    )


@pytest.fixture
def unaccounted(write, intake, capfd):
    """The marked words that are in no document, unless a note or an error owns to a loss."""

    def unaccounted(name, content):
        try:
            found = intake(write(name, content))
        except GistmapError as error:
            assert str(error).startswith(name)
            return set()
        finally:
            Path(name).unlink()  # Beside an archive, it would be taken for its metadata.
            printed = capfd.readouterr()
            # arro3 panics aloud at a damaged schema, before we can turn that into an error.
            assert printed == ("", "") or content.endswith(b"PAR1")
        read = orjson.dumps(found.documents).decode()
        is_told = found.skipped or any(found.column("attachments"))
        return set() if is_told else {mark for mark in MARKS if mark not in read}

    return unaccounted


@pytest.mark.parametrize("name", [*TEXTS, *PACKED])
def test_a_file_that_is_cut_short_or_has_a_bit_flipped(samples, write, intake, unaccounted, name):
    whole, rng = samples[name], random.Random(name)
    found = intake(write(name, whole))
    assert re.findall(r"zq\w+", " ".join(found.texts)) == MARKS and not found.skipped
    # A known fault: arro3 0.9.1 aborts the process on about one flip in a thousand.
    for _ in range(min(ROUNDS, 100) if name == "a.parquet" else ROUNDS):
        at = rng.randrange(len(whole.rstrip(b"\0")))
        flipped = whole[:at] + bytes([whole[at] ^ 1 << rng.randrange(8)]) + whole[at + 1 :]
        cut_off = {mark for mark in MARKS if mark.encode() in whole[max(at - len(mark), 0) :]}
        assert unaccounted(name, whole[:at]) <= cut_off, at
        assert len(unaccounted(name, flipped)) <= SPOILED_BY_A_BIT.get(name, 1), at


@pytest.mark.parametrize("name", [*TEXTS, *PACKED])
def test_a_file_with_another_ending(samples, unaccounted, name):
    endings = sorted({other.partition(".")[2] for other in samples})
    for ending in random.Random(name).sample(endings, min(ROUNDS // 2, len(endings))):
        assert not unaccounted(f"misnamed.{ending}", samples[name]), ending


def with_another_value(value, rng):
    """A copy in which one value, at any depth, has another type."""
    if not value or not isinstance(value, dict | list) or rng.random() < 0.15:
        return rng.choice(OTHER_VALUES)
    key = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
    copy = value.copy()
    copy[key] = with_another_value(value[key], rng)
    return copy


@pytest.mark.parametrize("name", VALUES)
def test_a_value_of_the_wrong_type(unaccounted, name):
    rng = random.Random(name)
    for _ in range(2 * ROUNDS):
        damaged = json.dumps(with_another_value(VALUES[name], rng))
        assert not [mark for mark in unaccounted(name, damaged) if mark in damaged], damaged


def test_a_data_frame_of_any_values():
    import numpy as np
    import pandas as pd

    (circular := []).append(circular)
    values = [
        *OTHER_VALUES, circular, b"\xff", "\ud800", {1: 2}, {1}, 1j, object(), float("inf"), pd.NaT,
        pd.NA, np.ones((2, 2)), np.datetime64("2021"), np.float16(1), np.longdouble(1),
        decimal.Decimal("NaN"), decimal.Decimal("sNaN"), datetime.timedelta(1), 10**5000,
    ]  # fmt: skip
    rng = random.Random(0)
    for value in values * min(ROUNDS // 6, 20):
        rows = [dict(row) for row in ROWS]
        rng.choice(rows)[rng.choice([*ROWS[0], "summary", "extract", "other", 7])] = value
        for table in (rows, pd.DataFrame(rows, dtype=object)):
            try:
                assert len(summarizer.read(table, language="en", threads=1)) == len(rows)
            except GistmapError as error:
                assert str(error).startswith("The table")
