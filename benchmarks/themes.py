"""How well passages follow people's labels for lines, and whether spliced documents are cut.

    python benchmarks/themes.py CORPUS... [--seeds 3] [--peers kmeans,minilm]

A row with `line_labels` has a theme, or null, for each line that is not empty. A corpus with only
`label` is spliced: a twelfth of its documents each get the second half of one with another label.
A peer is given the number of labels, and runs of whole lines of about 100 words.
"""

import argparse
import random
import re
from pathlib import Path
from statistics import mean

import numpy as np
from peers import PEERS
from sklearn.metrics import normalized_mutual_info_score

import summarizer

PIECE_WORDS = 100
SHOWN = 0.2  # of a mixture


def agreement(result, labels):
    """NMI of the topic at each word with the label of its line."""
    pairs = []
    for row, document in enumerate(result.to_dict()["documents"]):
        starts = [passage["start"] for passage in document["passages"]]
        lines = re.finditer(r"[^\n]+", result.corpus.texts[row])
        for line, label in zip(lines, labels[row], strict=True):
            at = np.searchsorted(starts, sum(line.span()) / 2, "right") - 1
            if label is not None:
                pairs += [(label, str(document["passages"][at]["topic"]))] * len(line[0].split())
    return normalized_mutual_info_score(*zip(*pairs, strict=True))


def themes(corpus, seeds):
    labels = corpus.metadata["line_labels"]
    count = len({label for lines in labels for label in lines} - {None})
    for topics in (count, None):
        fits = [summarizer.fit(corpus, topics=topics, seed=seed) for seed in range(seeds)]
        found = "/".join(str(len(fit.topics)) for fit in fits)
        yield f"{mean(agreement(fit, labels) for fit in fits):.3f} ({found}, by {fits[0].unit})"


def on_pieces(peer, corpus):
    """NMI as in `agreement`, of a peer's topics for even pieces."""
    pieces, pairs = [], []
    for text, labels in zip(corpus.texts, corpus.metadata["line_labels"], strict=True):
        lines = re.findall(r"[^\n]+", text)
        sizes = np.array([len(line.split()) for line in lines])
        count = max(1, round(sizes.sum() / PIECE_WORDS))
        numbers = ((sizes.cumsum() - sizes / 2) * count // sizes.sum()).astype(int)
        for number in np.unique(numbers):
            own = np.flatnonzero(numbers == number)
            pairs += [
                (labels[n], len(pieces)) for n in own.repeat(sizes[own]) if labels[n] is not None
            ]
            pieces.append("\n".join(lines[n] for n in own))
    labels, places = zip(*pairs, strict=True)
    found = np.array(PEERS[peer](pieces, len(set(labels))))
    return f"{peer} {normalized_mutual_info_score(labels, found[list(places)]):.3f}"


def spliced(corpus, seed):
    """The share of spliced documents that show two topics."""
    rows = random.Random(seed).sample(range(len(corpus)), len(corpus))
    size, labels = len(rows) // 12, corpus.labels
    texts = []
    for one, other in zip(rows[:size], rows[size : 2 * size], strict=True):
        first, second = (corpus.texts[row].split("\n") for row in (one, other))
        if labels[one] != labels[other]:
            texts.append("\n".join(first[: len(first) // 2] + second[len(second) // 2 :]))
    whole = [corpus.texts[row] for row in rows[2 * size :]]
    result = summarizer.fit(texts + whole, topics=len(set(labels)))
    return np.mean(np.sort(result.mixtures[: len(texts)])[:, -2] >= SHOWN)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpora", nargs="+")
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--peers", default="kmeans,nmf", help=", ".join(PEERS))
    arguments = parser.parse_args()
    for source in arguments.corpora:
        corpus = summarizer.read(source)
        if "line_labels" in corpus.metadata:
            peers = (on_pieces(peer, corpus) for peer in arguments.peers.split(","))
            figures = [*themes(corpus, arguments.seeds), *peers]
        else:
            figures = [f"{mean(spliced(corpus, seed) for seed in range(arguments.seeds)):.0%}"]
        print(f"| {Path(source).name} |", *(f"{figure} |" for figure in figures), flush=True)


if __name__ == "__main__":
    main()
