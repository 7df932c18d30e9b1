"""Race gistmap against its peers as whole processes, and score each against the labels.

    pip install ".[benchmarks]"      # MALLET comes from conda-forge
    python benchmarks/compare.py CORPUS... [--systems gistmap,auto,kmeans] [--runs 3]

Each run shuffles the texts and hides their ids. `auto` is gistmap choosing its own count.
"""

import argparse
import json
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from peers import PEERS
from sklearn.metrics import normalized_mutual_info_score

import summarizer

GISTMAP = str(Path(sys.executable).with_name("gistmap"))


def measured(command):
    """The JSON that a command prints, its seconds and, from GNU time, its peak megabytes."""
    began = time.perf_counter()
    done = subprocess.run(["time", "--format=\n%M", *command], capture_output=True, text=True)
    seconds = time.perf_counter() - began
    if done.returncode:
        sys.exit(done.stderr[-2000:])
    return json.loads(done.stdout), seconds, int(done.stderr.split()[-1]) / 1024


def trial(system, path, topics, labels):
    if system in PEERS:
        script = str(Path(__file__).with_name("peers.py"))
        found, seconds, megabytes = measured([sys.executable, script, system, path, str(topics)])
    else:
        count = [] if system == "auto" else ["--topics", str(topics)]
        result, seconds, megabytes = measured([GISTMAP, "fit", path, "--format", "json", *count])
        found = [document["topic"] or -1 for document in result["documents"]]
    return normalized_mutual_info_score(labels, found), len({*found} - {-1}), seconds, megabytes


def compare(source, systems, runs, topics):
    corpus = summarizer.read(source)
    labels = [label or "" for label in corpus.labels or [""] * len(corpus)]
    trials = {system: [] for system in systems}
    for run in range(runs):
        order = random.Random(run).sample(range(len(corpus)), len(corpus))
        with tempfile.NamedTemporaryFile("w", encoding="utf-8", suffix=".jsonl") as file:
            for row in order:
                print(json.dumps({"text": corpus.texts[row]}, ensure_ascii=False), file=file)
            file.flush()
            shuffled, count = [labels[row] for row in order], topics or len(set(labels))
            for system in systems:
                trials[system].append(trial(system, file.name, count, shuffled))
    for system, results in trials.items():
        nmi, found, seconds, megabytes = map(median, zip(*results, strict=True))
        figures = f"{nmi:.3f} | {found:.0f} | {seconds:.2f} | {megabytes:.0f}"
        print(f"| {Path(source).name} | {system} | {figures} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpora", nargs="+")
    parser.add_argument("--systems", default="gistmap,auto,kmeans,nmf", help=", ".join(PEERS))
    parser.add_argument("--runs", type=int, default=3, help="medians are printed")
    parser.add_argument("--topics", type=int, help="default: the number of labels")
    arguments = parser.parse_args()
    print("| Corpus | System | NMI | Topics | Seconds | MB |\n|---|---|--:|--:|--:|--:|")
    for source in arguments.corpora:
        compare(source, arguments.systems.split(","), arguments.runs, arguments.topics)


if __name__ == "__main__":
    main()
