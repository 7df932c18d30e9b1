"""Fit the weights of the signs of a new chapter, and score them on a corpus that the fit left out.

    python benchmarks/fit_chapter_weights.py CORPUS.jsonl... [--write]

Each row has `text` and `starts`: the numbers of the non-empty lines at which people began a
chapter. The model is a conditional logit: of a document's sentences, which ones open a chapter.
Every corpus counts equally.
"""

import argparse
import json
import re
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import logsumexp

import summarizer
from summarizer.summaries.batch import SentenceBatch
from summarizer.summaries.boundaries import Boundaries
from summarizer.summaries.segmentation import chapter_starts
from summarizer.summaries.surface import Surface
from summarizer.summaries.weights import WEIGHTS, WEIGHTS_FILE

RIDGE = 0.005


class Sample:
    """A document with its signs, and the sentences at which people cut it."""

    def __init__(self, batch, starts):
        self.surface = Surface(batch)
        signs = Boundaries(self.surface).signs()
        self.names, self.signs = list(signs), np.column_stack(list(signs.values()))
        lines = np.array([line.start() for line in re.finditer(r"\S.*", batch.texts[0])])
        cuts = np.searchsorted(batch.spans[:, 1], lines[starts], "right")
        self.cuts = np.unique(cuts[(cuts > 0) & (cuts < len(batch))])

    def figures(self, weights):
        """Pk, the chapters found and people's."""
        found, words = chapter_starts(self.surface, weights), self.surface.words.astype(int)
        window, together = round(words.sum() / (len(self.cuts) + 1) / 2), []
        for cuts in (found, self.cuts):
            chapters = np.searchsorted(cuts, np.arange(len(words)), "right").repeat(words)
            together.append(chapters[window:] == chapters[:-window])
        return np.mean(together[0] != together[1]), len(found), len(self.cuts) + 1


def samples_of(path):
    rows = [json.loads(line) for line in Path(path).read_text("utf-8").splitlines()]
    corpus = summarizer.read([row["text"] for row in rows])
    return [Sample(SentenceBatch(corpus, [at]), row["starts"]) for at, row in enumerate(rows)]


def fit(corpora):
    def loss(weights):
        value, gradient = RIDGE * weights @ weights, 2 * RIDGE * weights
        for samples in corpora:
            cuts = sum(len(each.cuts) for each in samples)
            for each in samples:
                scores = each.signs @ weights
                scores -= logsumexp(scores[1:])
                expected = len(each.cuts) * np.exp(scores[1:]) @ each.signs[1:]
                value -= scores[each.cuts].sum() / cuts
                gradient += (expected - each.signs[each.cuts].sum(0)) / cuts
        return value, gradient

    names = corpora[0][0].names
    found = minimize(loss, np.zeros(len(names)), jac=True, options={"gtol": 1e-3}).x
    return dict(zip(names, found.round(2).tolist(), strict=True))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("paths", nargs="+", metavar="CORPUS")
    parser.add_argument("--write", action="store_true", help="replace the package's weights")
    arguments = parser.parse_args()
    corpora = list(map(samples_of, arguments.paths))
    for path, unseen in zip(arguments.paths, corpora, strict=True):
        weights = fit([each for each in corpora if each is not unseen])
        pk, found, theirs = np.mean([each.figures(weights) for each in unseen], 0)
        print(f"{path}: Pk {pk:.3f}, with {found / theirs:.2f} times as many chapters as people's")
    if arguments.write:
        text = json.dumps(WEIGHTS | {"boundaries": fit(corpora)}, indent=2)
        text = re.sub(r"\[[^]]*]", lambda row: str(json.loads(row[0])), text)
        WEIGHTS_FILE.write_text(text + "\n", "utf-8")


if __name__ == "__main__":
    main()
