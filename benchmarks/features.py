"""Time every feature after reading, at a usual size and at ten times it.

    python benchmarks/features.py CORPUS [--documents 1000] [--topics 20] [--only PATTERN]

Figures are CPU seconds, over all threads, with nothing cached from an earlier row. A command's
include starting Python and opening the project. The corpus is sampled, and given made-up dates,
groups and references so that every feature has something to do. The rows about speakers need a
corpus of transcripts.
"""

import argparse
import json
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from datetime import date, timedelta
from operator import methodcaller
from pathlib import Path

import summarizer
from summarizer.topics.naming import named

GISTMAP = str(Path(sys.executable).with_name("gistmap"))
QUERY = "date>=2022 price<400"
FRAMES = ("topics", "documents", "passages", "matrix")
EXPORTS = {
    "html": ("html", "documents"),
    "html, small": ("html", "quotes"),
    "md": ("md", "documents"),
    "json": ("json", "documents"),
    **{f"csv, {rows}": ("csv", rows) for rows in ("documents", "passages", "matrix")},
}


def write_sample(corpus, size, path):
    draw = random.Random(0)
    rows = draw.sample(range(len(corpus)), min(size, len(corpus)))
    rows += draw.choices(rows, k=size - len(rows))
    with path.open("w", encoding="utf-8") as file:
        for place, row in enumerate(rows):
            text = corpus.texts[row]
            record = {
                "text": text,
                "label": corpus.labels[row] if corpus.labels else draw.choice("abc"),
                "date": str(date(2020, 1, 1) + timedelta(draw.randrange(1500))),
                "price": round(draw.uniform(1, 500), 2),
                "summary": text[:200] if place % 20 == 0 else None,
            }
            print(json.dumps(record), file=file)


def methods(result, source, project):
    """By name, what to ask of a freshly opened result."""
    first, second = result.topics[:2]
    word = first.words[0].split()[0]
    common = " ".join(
        result.corpus.words[at] for at in (-result.corpus.counts.sum(0)).argsort()[:2]
    )
    return {
        "fit": lambda r: summarizer.fit(source, topics=len(r.topics)),
        "phrases": lambda r: named(r.topic_map),
        "levels": lambda r: r.count_choice(),
        "stability": lambda r: r.measure_stability(),
        "one summary": lambda r: r.summary(0),
        "all summaries": lambda r: list(r.summaries()),
        "all summaries, paper": lambda r: list(r.summaries(method="paper")),
        "topic summary": lambda r: r.topic_summary(first.id),
        "evaluate labels": lambda r: r.evaluate_labels(),
        "evaluate model": lambda r: r.evaluate_model(),
        "evaluate summaries": lambda r: r.evaluate_summaries(),
        "sweep, 2 counts": lambda r: r.sweep([5, 10]),
        "rename": lambda r: r.rename(first.id, "Named").topics,
        "hide": lambda r: r.hide(first.id).topics,
        "merge": lambda r: r.merge(first.id, second.id).topics,
        "split": lambda r: r.split(first.id).topics,
        "ban": lambda r: r.ban(word).topics,
        "seed": lambda r: r.seed_topic(word).topics,
        "retrain": lambda r: r.retrain().topics,
        "finer": lambda r: r.finer().topics,
        "apply": lambda r: r.apply(source).misfits,
        "list a topic": lambda r: first_screen(r.passages_of(first.id)),
        "list a search": lambda r: first_screen(r.find(word)),
        "search, a word": lambda r: r.search(word),
        "search, two words": lambda r: r.search(common),
        "search, a common phrase": lambda r: r.search(f'"{common}"'),
        "similar": lambda r: r.similar(0),
        "trend": lambda r: r.trend(),
        "where, columns": lambda r: r.where(QUERY),
        "part": lambda r: r.part(QUERY),
        "part, a topic": lambda r: r.part(f"topic={first.id}"),
        "columns to compare": lambda r: r.grouping_columns(),
        "compare": lambda r: r.compare("label"),
        "compare, a number": lambda r: r.compare("price"),
        "compare, a search": lambda r: r.compare("label", search=word),
        "compare, speakers": lambda r: r.compare("speaker"),
        "where, speakers": lambda r: r.find(f"{word} speaker!={next(iter(r.values('speaker')))}"),
        "rename a speaker": lambda r: r.rename_speaker(next(iter(r.values("speaker"))), "Named"),
        "to_dict": lambda r: r.to_dict(),
        **{f"to_frame, {rows}": methodcaller("to_frame", rows) for rows in FRAMES},
        "save": lambda r: r.save(project.with_stem("copy")),
        "open": lambda r: summarizer.load(project).topics,
    } | {
        f"export {name}": methodcaller("export", project.with_suffix(f".{ending}"), rows=rows)
        for name, (ending, rows) in EXPORTS.items()
    }


def first_screen(passages):
    return [(passages[index], passages.telling(index)) for index in range(min(16, len(passages)))]


def commands(source, project, topics):
    return {
        "fit": ["fit", source, "--topics", str(topics)],
        "open": ["fit", project],
        "all summaries": ["summarize", project],
        "apply": ["apply", project, source],
        "evaluate summaries": ["evaluate", project],
        "to_dict": ["fit", project, "--format", "json"],
        "part": ["read", project, "--where", QUERY],
        "trend": ["compare", project, "--by", "time"],
        "compare": ["compare", project, "--by", "label"],
    } | {
        f"export {name}": ["export", project, "-o", project.with_suffix(f".{end}"), "--rows", rows]
        for name, (end, rows) in EXPORTS.items()
    }


def method_seconds(method, project):
    result = summarizer.load(project)
    start = time.process_time()
    method(result)
    return time.process_time() - start


def command_seconds(arguments):
    start = os.times()
    subprocess.run([GISTMAP, *arguments], check=True, capture_output=True)
    end = os.times()
    return end.children_user + end.children_system - start.children_user - start.children_system


def timings(corpus, size, topics, only, with_commands=True):
    """Seconds by feature: through the library, and through the command line."""
    with tempfile.TemporaryDirectory() as folder:
        source, project = Path(folder, "sample.jsonl"), Path(folder, "topics.gistmap")
        write_sample(corpus, size, source)
        result = summarizer.fit(source, topics=topics)
        result.save(project)
        asked = methods(result, source, project)
        typed = commands(source, project, topics) if with_commands else {}
        is_spoken = "speakers:" in summarizer.understood(result.corpus)
        names = [n for n in asked if re.search(only, n) and (is_spoken or "speaker" not in n)]
        return (
            {name: method_seconds(asked[name], project) for name in names},
            {name: command_seconds(typed[name]) for name in names if name in typed},
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpus")
    parser.add_argument("--documents", type=int, default=1000, help="the usual size")
    parser.add_argument("--topics", type=int, default=20)
    parser.add_argument("--only", default="", metavar="PATTERN", help="of the features' names")
    arguments = parser.parse_args()
    corpus = summarizer.read(arguments.corpus)
    sizes = arguments.documents, 10 * arguments.documents
    timings(corpus, 200, 5, arguments.only, with_commands=False)  # so that no row pays for imports
    found = [timings(corpus, size, arguments.topics, arguments.only) for size in sizes]
    library, typed = zip(*found, strict=True)

    heads = [f"{way}, {size:,}" for way in ("Library", "Command") for size in sizes]
    print(f"| Feature | {' | '.join(heads)} |\n|---|--:|--:|--:|--:|")
    for name in library[0]:
        cells = [f"{each[name]:.2f}" if name in each else "" for each in library + typed]
        print(f"| {name} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
