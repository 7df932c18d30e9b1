"""Fit the default summarizer's weights, and score them on documents that the fit did not see.

    python benchmarks/fit_summary_weights.py --conversation ami.jsonl ami_asr.jsonl \\
        --speech zh_meetings.jsonl --prose cnndm.jsonl [--write]

Each corpus needs abstracts, and may have extracts. Term weights are a logistic regression on
whether an abstract uses the term. Sentence weights maximize a smooth form of ROUGE and of word F
against the extracts. Scores come from five folds, with each summary cut to 10% of the words.
"""

import argparse
import json
import re
import zlib
from collections import Counter
from itertools import pairwise

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array
from scipy.special import expit

import summarizer
from summarizer.evaluation.extracts import Extracts, covered, references
from summarizer.evaluation.rouge import Abstract, rouge_tokens
from summarizer.summaries.background import background
from summarizer.summaries.batch import WORD, SentenceBatch
from summarizer.summaries.default import default_scores, term_signals
from summarizer.summaries.document_terms import DocumentTerms, WeightedTerms
from summarizer.summaries.selection import select
from summarizer.summaries.signals import SIGNALS, rule_scores
from summarizer.summaries.surface import STYLES, Surface
from summarizer.summaries.weights import WEIGHTS, WEIGHTS_FILE

RATIO, FOLDS = 0.1, 5
BOUNDS = {
    "measure": (0.15, np.inf),
    "word length": (0, np.inf),
    "opening": (0, np.inf),
}
"""The choice of measure must count, and some signs that suit one corpus would not suit others."""
LEADS = ("first mentions", "opening", "place")
"""Held at 0 in conversation, where they would draw half of a summary from its first fifth."""
FREE = (-np.inf, np.inf)
PRIOR = {"key words": 1.0, "length": -0.5}
RIDGE = 0.002
AIMS = {True: (1.2, 2.2, 0.0), False: (0.0, 1.7, 4.3)}
"""The worth of word F, ROUGE-1 and ROUGE-2, with extracts and without: near their inverse sizes."""


def fold_of(name):
    """Meetings of a series (ES2002a to d) and parts of a recording (20_1, 20_2) stay together."""
    return zlib.crc32(re.sub(r"(?<=\d{4})[a-z]$|_\d+$", "", name).encode()) % FOLDS


class Sample:
    """A corpus with its signals and references, as arrays."""

    def __init__(self, path):
        result = summarizer.fit(path)
        corpus, self.settings, self.path = result.corpus, result.settings, path
        batch = self.batch = SentenceBatch(corpus, range(len(corpus)))
        self.terms = DocumentTerms(batch, background(result.topic_map, "words"), self.settings)
        self.surface, self.corpus = Surface(batch), corpus
        self.term_signals = term_signals(self.terms, "entropy")
        self.folds = np.array([fold_of(name) for name in corpus.ids])
        self.tokens = [rouge_tokens(each, corpus.language) for each in batch.sentences]
        self.abstracts = [
            rouge_tokens(references(corpus, "summary", row)[0], corpus.language)
            for row in batch.rows
        ]
        self.budgets = RATIO * np.bincount(batch.documents, batch.lengths)
        self.grams = [self.match(list), self.match(lambda tokens: list(pairwise(tokens)))]

        spelled = [" ".join(rouge_tokens(w, corpus.language)) for w in self.terms.by_sentence.names]
        written = [f" {' '.join(abstract)} " for abstract in self.abstracts]
        entries = zip(self.terms.term_ids, self.terms.documents, strict=True)
        self.used = np.array([f" {spelled[term]} " in written[row] for term, row in entries])

        self.extracted = np.zeros(len(batch))
        for row in batch.rows:
            if references(corpus, "extract", row):
                people, own = Extracts(corpus, row), batch.sentences_of(row)
                stretches = people.stretches(batch.spans[own])
                self.extracted[own] = covered(stretches, people.wanted(RATIO)[0])
        self.wanted = np.bincount(batch.documents, self.extracted)

    def match(self, grams):
        """(sentences, n-grams of the abstracts) counts, with each n-gram's count and document."""
        counts = Counter(
            (row, gram) for row, abstract in enumerate(self.abstracts) for gram in grams(abstract)
        )
        columns = {key: column for column, key in enumerate(counts)}
        cells = [
            (place, columns[row, gram])
            for place, row in enumerate(self.batch.documents.tolist())
            for gram in grams(self.tokens[place])
            if (row, gram) in columns
        ]
        found = csr_array((np.ones(len(cells)), np.array(cells).T), (len(self.batch), len(counts)))
        return found, np.array(list(counts.values())), np.array([row for row, _ in counts])

    def worth(self, scores, kept):
        """The aim and its gradient, where sentences are partly picked so as to fill each budget."""
        rows, sizes = self.batch.documents, self.batch.lengths
        bar = RATIO * np.bincount(rows, scores * sizes) / self.budgets + 2.5
        for _ in range(12):
            picked = expit(scores - bar[rows])
            slopes = picked * (1 - picked)
            filled, give = np.bincount(rows, picked * sizes), np.bincount(rows, slopes * sizes)
            bar += (np.log(filled / self.budgets + 1e-9) * filled / (give + 1e-9)).clip(-2, 2)
        aims, shares = AIMS[bool(self.wanted.any())], 2 * kept / kept.sum()
        gains = aims[0] * self.extracted * (shares / (self.budgets + self.wanted))[rows]
        total = gains @ picked
        lengths = self.budgets + list(map(len, self.abstracts))
        for aim, (found, most, owners) in zip(aims[1:], self.grams, strict=True):
            value, reached = aim * (shares / lengths)[owners], np.tanh(found.T @ picked / most)
            total += value @ (most * reached)
            gains = gains + found @ (value * (1 - reached**2))
        displaced = np.bincount(rows, slopes * gains) / (give + 1e-9)
        return total, slopes * (gains - sizes * displaced[rows])

    def figures(self, weights, fold):
        """Word F, ROUGE-1 and ROUGE-2 of each document of a fold."""
        scores = default_scores(self.surface, self.terms, "entropy", weights)
        picks = list(select(self.corpus, self.batch, scores, self.settings))
        for row in np.flatnonzero(self.folds == fold):
            budget = left = max(1, round(self.budgets[row]))
            tokens, hits = [], 0.0
            for place, _ in sorted(picks[row]):
                words = WORD.findall(self.batch.sentences[place])[:left]
                tokens += rouge_tokens(" ".join(words), self.batch.language)
                hits += min(len(words), self.extracted[place])
                left -= len(words)
            rouge1, rouge2, _ = Abstract(self.abstracts[row]).rouge(tokens)
            yield 2 * hits / (budget + self.wanted[row]), rouge1, rouge2


def fit_terms(samples, unseen):
    names = list(samples[0].term_signals)
    kept = [each.folds[each.terms.documents] != unseen for each in samples]
    pairs = list(zip(samples, kept, strict=True))
    signals = np.vstack([np.column_stack(list(s.term_signals.values()))[k] for s, k in pairs])
    used = np.concatenate([each.used[keep] for each, keep in pairs])

    def loss(weights):
        odds = signals @ weights
        gradient = (expit(odds) - used) @ signals / len(used)
        return np.mean(np.logaddexp(0, odds) - used * odds), gradient

    bounds = [BOUNDS.get(name, FREE) for name in names]
    found = minimize(loss, np.zeros(len(names)), jac=True, bounds=bounds).x
    return dict(zip(names, found, strict=True))


def fit_sentences(samples, term_weights, unseen, limits):
    tables, fixed = [], []
    for each in samples:
        weights = expit(
            sum(values * term_weights[name] for name, values in each.term_signals.items())
        )
        weighted = WeightedTerms(each.terms, weights)
        signals = {
            name: SIGNALS[name].compute(each.surface, weighted) for name in WEIGHTS["sentences"]
        }
        tables.append(np.column_stack(list(signals.values())))
        fixed.append(sum(rule_scores(each.surface, "penalties").values()))
    sizes = np.concatenate([each.batch.lengths for each in samples])
    scales = np.sqrt(np.cov(np.vstack(tables).T, aweights=sizes).diagonal()).clip(0.05)
    prior = np.array([PRIOR.get(name, 0.0) for name in signals]) * scales

    def loss(scaled):
        value, gradient = RIDGE * np.sum((scaled - prior) ** 2), 2 * RIDGE * (scaled - prior)
        for each, table, base in zip(samples, tables, fixed, strict=True):
            worth, slopes = each.worth(table @ (scaled / scales) + base, each.folds != unseen)
            value -= worth / len(samples)
            gradient -= slopes @ table / scales / len(samples)
        return value, gradient

    bounds = np.array([limits.get(name, FREE) for name in signals]) * scales[:, None]
    found = minimize(loss, prior, jac=True, bounds=bounds, options={"ftol": 1e-6}).x
    return dict(zip(signals, found / scales, strict=True))


def fit(samples, unseen=None):
    """The weights of every style, from all the folds but `unseen`."""
    weights = {"terms": {}, "sentences": {}}
    for style in STYLES:
        term_weights = fit_terms(samples[style], unseen)
        unused = LEADS if style == "conversation" else ["turn length"]  # the others have no turns
        limits = BOUNDS | dict.fromkeys(unused, (0, 0))
        sentences = fit_sentences(samples[style], term_weights, unseen, limits)
        for table, found in zip(weights.values(), (term_weights, sentences), strict=True):
            for name, value in found.items():
                table.setdefault(name, []).append(round(float(value), 2) + 0.0)
    return WEIGHTS | weights


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    for style in STYLES:
        parser.add_argument(f"--{style}", nargs="+", required=True, metavar="CORPUS")
    parser.add_argument("--write", action="store_true", help="replace the package's weights")
    arguments = parser.parse_args()
    samples = {style: list(map(Sample, getattr(arguments, style))) for style in STYLES}

    by_fold = [fit(samples, fold) for fold in range(FOLDS)]
    for each in (each for style in STYLES for each in samples[style]):
        rows = [row for fold in range(FOLDS) for row in each.figures(by_fold[fold], fold)]
        f, rouge1, rouge2 = np.mean(rows, 0)
        extracts = f"word F {f:.3f}, " if each.wanted.any() else ""
        print(f"{each.path}: {extracts}ROUGE-1 {rouge1:.3f}, ROUGE-2 {rouge2:.3f}")
    if arguments.write:
        text = json.dumps(fit(samples), indent=2)
        text = re.sub(r"\[[^]]*]", lambda row: str(json.loads(row[0])), text)
        WEIGHTS_FILE.write_text(text + "\n", "utf-8")


if __name__ == "__main__":
    main()
