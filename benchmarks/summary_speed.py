"""Time summaries once the model is fitted, beside sumy's LexRank on the same documents.

    pip install ".[benchmarks]"
    python benchmarks/summary_speed.py CORPUS [--sample 300]

Both split sentences and keep a tenth. sumy is given sentencex, as its splitter needs a download.
"""

import argparse
import random
import re
import time

import sentencex
from sumy.parsers.plaintext import PlaintextParser
from sumy.summarizers.lex_rank import LexRankSummarizer
from sumy.utils import get_stop_words

import summarizer


class Splitter:
    language = "english"

    def to_sentences(self, paragraph):
        return sentencex.segment("en", paragraph)

    def to_words(self, sentence):
        return re.findall(r"\w+", sentence)


def lexrank(texts):
    rank = LexRankSummarizer()
    rank.stop_words = get_stop_words("english")
    for text in texts:
        document = PlaintextParser.from_string(text.replace("\n", "\n\n"), Splitter()).document
        rank(document, max(1, len(document.sentences) // 10))


def seconds(work, *arguments):
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpus")
    parser.add_argument("--sample", type=int, default=300, help="documents to compare on")
    arguments = parser.parse_args()
    result = summarizer.fit(arguments.corpus)
    corpus = result.corpus

    print(f"all {len(corpus):,} documents: {seconds(list, result.summaries()):.2f} s")
    longest = int(corpus.lengths.argmax())
    taken = seconds(result.summary, longest)
    print(f"the longest, {corpus.lengths[longest]:,.0f} words: {taken * 1000:.0f} ms")

    rows = random.Random(0).sample(range(len(corpus)), min(arguments.sample, len(corpus)))
    texts = [corpus.texts[row] for row in rows]
    ours, theirs = seconds(list, result.apply(texts).summaries()), seconds(lexrank, texts)
    print(f"{len(rows):,} documents: {ours:.2f} s; sumy {theirs:.2f} s; {theirs / ours:.0f}x")


if __name__ == "__main__":
    main()
