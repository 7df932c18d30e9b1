"""Time each reader on the same words, at one size and at ten times it.

    python benchmarks/readers.py CORPUS [--words 20000]

The inputs are written from the corpus's text. Times are CPU seconds from file to documents,
before words are counted. A ratio near 10 is linear.
"""

import argparse
import csv
import io
import json
import re
import tempfile
import time
import zipfile
from collections import deque
from itertools import cycle, islice
from pathlib import Path

import summarizer
from summarizer.corpus.reading import read_documents
from summarizer.progress import silent

LINE = 10
"""The words of a row, a cue or an utterance."""
RIVALS = 3
"""The arcs of a lattice for each word said."""


def clock(seconds, mark="."):
    return f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}{mark}000"


def each(template):
    """A file with some text for each line, given its number and words."""
    return lambda lines: "".join(template(n, line) for n, line in enumerate(lines))


def cue(n, line, mark):
    return f"{n + 1}\n{clock(n, mark)} --> {clock(n + 1, mark)}\n{' '.join(line)}\n\n"


def table(lines):
    written = io.StringIO()
    rows = ((n, "ab"[n % 2], " ".join(line)) for n, line in enumerate(lines))
    csv.writer(written).writerows([("id", "label", "text"), *rows])
    return written.getvalue()


def record(n, line):
    return json.dumps({"id": n, "label": "ab"[n % 2], "text": " ".join(line)}) + "\n"


def docx(lines):
    body = each(lambda n, line: f"<p><r><t>{' '.join(line)}</t></r></p>")(lines)
    with zipfile.ZipFile(written := io.BytesIO(), "w") as package:
        package.writestr("word/document.xml", f"<document>{body}</document>")
    return written.getvalue()


def parquet(lines):
    from arro3.core import Array, DataType, Table
    from arro3.io import write_parquet

    texts = Array([" ".join(line) for line in lines], DataType.string())
    write_parquet(Table.from_pydict({"text": texts}), written := io.BytesIO())
    return written.getvalue()


def whisper(lines):
    def segment(n, line):
        words = [{"word": f" {w}", "start": n, "end": n + 1, "probability": 0.9} for w in line]
        return {"start": n, "end": n + 1, "text": " ".join(line), "words": words}

    return json.dumps({"segments": [segment(n, line) for n, line in enumerate(lines)]})


def arcs(line):
    return [(at, line[at - rival], rival) for at in range(len(line)) for rival in range(RIVALS)]


def kaldi(n, line):
    body = "".join(f"{at} {at + 1} {word} {cost},1.5,\n" for at, word, cost in arcs(line))
    return f"u{n}\n{body}{len(line)}\n\n"


def slf(n, line):
    links = (
        f"J={j} S={at} E={at + 1} W={word} a=-1.5 l=-{cost}\n"
        for j, (at, word, cost) in enumerate(arcs(line))
    )
    return (
        f"VERSION=1.0\nUTTERANCE=u{n}\nN={len(line) + 1} L={len(line) * RIVALS}\n{''.join(links)}"
    )


def plf(n, line):
    nodes = (tuple((line[at - k], -k, 1) for k in range(RIVALS)) for at in range(len(line)))
    return f"{tuple(nodes)}\n"


FORMATS = {
    "Plain text": ("txt", each(lambda n, line: " ".join(line) + ".\n")),
    "Markdown": ("md", each(lambda n, line: " ".join(line) + ".\n\n")),
    "HTML": ("html", each(lambda n, line: f"<p>{' '.join(line)}</p>")),
    "Word": ("docx", docx),
    "CSV": ("csv", table),
    "JSON Lines": ("jsonl", each(record)),
    "Parquet": ("parquet", parquet),
    "SRT": ("srt", each(lambda n, line: cue(n, line, ","))),
    "WebVTT": ("vtt", lambda lines: "WEBVTT\n\n" + each(lambda *at: cue(*at, "."))(lines)),
    "Whisper JSON, timed words": ("json", whisper),
    "CTM": ("ctm", each(lambda n, line: "".join(f"r A {n}.0 0.1 {w} 0.9\n" for w in line))),
    "STM": ("stm", each(lambda n, line: f"r A s{n % 2} {n} {n + 1} {' '.join(line)}\n")),
    "Kaldi lattices": ("lat", each(kaldi)),
    "SLF lattices": ("slf", each(slf)),
    "PLF lattices": ("plf", each(plf)),
    "A file a line": ("", None),
}


def write(folder, ending, writer, lines):
    path = Path(tempfile.mkdtemp(dir=folder))
    if writer is None:
        for n, line in enumerate(lines):
            (path / f"{n}.txt").write_text(" ".join(line), "utf-8")
        return path
    content, path = writer(lines), path / f"input.{ending}"
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def seconds(path):
    start = time.process_time()
    deque(read_documents([path], summarizer.Settings(), silent), maxlen=0)
    return time.process_time() - start


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("corpus")
    parser.add_argument("--words", type=int, default=20_000)
    arguments = parser.parse_args()
    texts, size = summarizer.read(arguments.corpus).texts, arguments.words
    words = cycle(word for text in texts for word in re.findall(r"[^\W\d_]+", text))
    lines = [list(islice(words, LINE)) for _ in range(10 * size // LINE)]
    print(f"| Format | {size:,} words, s | {10 * size:,} words, s | Ratio |\n|---|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        for name, (ending, writer) in FORMATS.items():
            # The first run only pays for imports.
            parts = (lines[:20], lines[: size // LINE], lines)
            _, small, large = (seconds(write(folder, ending, writer, part)) for part in parts)
            print(f"| {name} | {small:.3f} | {large:.3f} | {large / small:.1f} |", flush=True)


if __name__ == "__main__":
    main()
