import csv
import io
import json
import subprocess
import sys

import pytest

import summarizer
from summarizer.corpus import shards


def described(corpus):
    rows = range(len(corpus))
    return (
        corpus.ids, list(corpus.texts), corpus.metadata, corpus.layout, corpus.formats,
        corpus.encodings, sorted(map(str, corpus.skipped)), corpus.words,
        [(corpus.cells(row), corpus.cues(row), corpus.word_counts(row)) for row in rows],
    )  # fmt: skip


ROWS = [
    {
        "id": f"r{n % 650}" if n % 9 else "",
        "text": f'Pear {n % 690} fell, "ripe".\nCafé plum {n}' if n % 50 else "",
        "date": "never" if n in (5, 400) else "25/04/2021" if n == 699 else "03/04/2021",
        "label": "Fruit" if n % 7 else "FRUIT",
    }
    for n in range(700)
]


def lines():
    written = list(map(json.dumps, ROWS))
    written[310:310] = ["", "[1]", *["broken " * 9] * 250, '[{"text": "one", "late": 1}, "two"]']
    return ("\ufeff" + "\r\n".join(written)).encode()


def table(separator=",", fault=b""):
    def part(rows):
        csv.writer(text := io.StringIO(), delimiter=separator).writerows(rows)
        return text.getvalue().encode()

    header, rows = list(ROWS[0]), [list(row.values()) for row in ROWS]
    opening = part([["A title"], header, *rows[:300], [], header, [*rows[1], "one more"]])
    return opening + part(rows[300:500]) + fault + part(rows[500:])


def parquet():
    import polars

    polars.DataFrame(ROWS * 4).write_parquet(data := io.BytesIO(), compression="uncompressed")
    return data.getvalue()


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.jsonl", lines),
        ("a.csv", table),
        ("a.csv", lambda: table(";").rstrip()),
        ("a.csv", lambda: table(fault=b'x,a 5" nail,,\r\ny,"never closed,,\r\n')),
        ("a.csv", lambda: table(fault=b"x,caf\xe9,,\r\n")),
        ("a.parquet", parquet),
    ],
    ids=["lines", "commas", "semicolons", "stray quotes", "damaged byte", "parquet"],
)
def test_parts_read_like_the_whole_file(tmp_path, monkeypatch, name, content):
    (tmp_path / "year=2021").mkdir()
    (tmp_path / "year=2021" / name).write_bytes(content())
    whole, parts, read = summarizer.read(tmp_path), [], shards._read_part
    monkeypatch.setattr(shards, "_SHARD_BYTES", 9000)
    monkeypatch.setattr(shards, "_read_part", lambda *given: parts.append(1) or read(*given))
    assert described(summarizer.read(tmp_path)) == described(whole)
    assert len(parts) > 2 and whole.metadata["date"][1] == "2021-04-03"


SCRIPT = """
import os, signal, sys, threading
os.environ["OPENBLAS_NUM_THREADS"] = "1"
import psutil, summarizer
from summarizer.corpus import shards
from summarizer.kernels import pools

print("run")
os.sched_getaffinity = lambda process: {0, 1}
shards._SHARD_BYTES, pools._FORK_BYTES, pools._SPAWN_BYTES = 9000, 1000, 1000
if sys.argv[1] == "spawn":
    threading.Thread(target=threading.Event().wait, daemon=True).start()
read, here = pools.Pool._elsewhere, []

def elsewhere(pool, work, item):
    if sys.argv[1] == "killed":
        os.kill(pool._processes[0]._id, signal.SIGKILL)
    here.append(bool(pool._processes[0]._spawned))
    return read(pool, work, item)

pools.Pool._elsewhere, count, counted = elsewhere, shards.count, []
shards.count = lambda documents: counted.append(len(documents)) or count(documents)
shared = summarizer.read(sys.argv[2:])
print(set(here), sum(counted) > 1, psutil.Process().children())
alone = summarizer.read(sys.argv[2:], threads=1)
for name in ("ids", "texts", "metadata", "skipped", "words", "formats"):
    assert getattr(shared, name) == getattr(alone, name), name
assert (shared.counts != alone.counts).nnz == 0
"""


@pytest.mark.skipif(sys.platform != "linux", reason="forks only there")
@pytest.mark.parametrize("start", ["fork", "spawn", "killed"])
def test_processes_give_the_same_and_run_no_script_again(tmp_path, start):
    (tmp_path / "a.jsonl").write_bytes(lines())
    (tmp_path / "script.py").write_text(SCRIPT)
    command = [sys.executable, tmp_path / "script.py", start, tmp_path / "a.jsonl", summarizer.DEMO]
    said = subprocess.check_output(command, text=True)
    assert said == f"run\n{{{start == 'spawn'}}} {start == 'killed'} []\n"
