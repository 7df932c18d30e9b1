"""Hazen's Tables 1 and 2 by both methods, on the documents of a corpus's commonest labels.

python benchmarks/paper_tables.py CORPUS [--labels 40]
"""

import argparse
import json
import tempfile
from collections import Counter

import summarizer

SWEEP = range(20, 71, 5)


def commonest_labels(source, count):
    corpus = summarizer.read(source)
    wanted = {label for label, _ in Counter(corpus.labels).most_common(count)}
    with tempfile.NamedTemporaryFile("w", suffix=".jsonl") as file:
        for text, label in zip(corpus.texts, corpus.labels, strict=True):
            if label in wanted:
                print(json.dumps({"text": text, "label": label}), file=file)
        file.flush()
        return summarizer.read(file.name)


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpus")
    parser.add_argument("--labels", type=int, default=40)
    arguments = parser.parse_args()
    corpus = commonest_labels(arguments.corpus, arguments.labels)
    for method in ("paper", "default"):
        result = summarizer.fit(corpus, method=method)
        print(f"\n{method}: {corpus}, {len(result.topics)} topics\n")
        for topic in result.topics:
            label = f"{topic.label} ({topic.label_probability:.3f})" if topic.label else "None"
            figures = f"{topic.score:.2f}", f"{topic.purity:.3f}", f"{100 * topic.share:.2f}"
            row(topic.rank, *figures, ", ".join(topic.words), label)
        print()
        points = result.sweep(SWEEP).points
        row("Topics", *(point.topics for point in points))
        for measure in ("eir", "ser", "nmi"):
            row(measure.upper(), *(f"{getattr(point, measure):.3f}" for point in points))


if __name__ == "__main__":
    main()
