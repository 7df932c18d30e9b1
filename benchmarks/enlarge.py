"""Write a large corpus for timing: each new document redraws sentences from three of one topic.

python benchmarks/enlarge.py CORPUS DOCUMENTS > large.jsonl
"""

import json
import random
import sys

import summarizer


def main():
    source, size = sys.argv[1:]
    result = summarizer.fit(source, topics=50)
    sentences = [text.split(". ") for text in result.corpus.texts]
    kin = {}
    for row in range(len(sentences)):
        kin.setdefault(result.main_topic(row), []).append(row)
    draw = random.Random(0)
    for number in range(int(size)):
        row = draw.randrange(len(sentences))
        sources = [row, *draw.choices(kin[result.main_topic(row)], k=2)]
        pool = [sentence for each in sources for sentence in sentences[each]]
        text = ". ".join(draw.sample(pool, len(sentences[row])))
        print(json.dumps({"id": str(number), "text": text}, ensure_ascii=False))


if __name__ == "__main__":
    main()
