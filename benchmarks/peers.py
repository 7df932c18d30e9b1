"""One peer, from a JSON Lines file to each document's topic, printed as a JSON list.

python benchmarks/peers.py PEER CORPUS TOPICS
"""

import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

CORES = 2


def vectorizer():
    from sklearn.feature_extraction.text import TfidfVectorizer

    return TfidfVectorizer(
        sublinear_tf=True,
        min_df=2,
        max_df=0.25,
        stop_words="english",
        token_pattern=r"\b[^\W\d_]{2,}\b",
    )


def word_lists(texts):
    fitted = vectorizer().fit(texts)
    split, known = fitted.build_analyzer(), fitted.vocabulary_
    return [[word for word in split(text) if word in known] or ["none"] for text in texts]


def kmeans(texts, topics):
    from sklearn import cluster, decomposition, preprocessing

    reduced = decomposition.TruncatedSVD(100, random_state=0).fit_transform(
        vectorizer().fit_transform(texts)
    )
    model = cluster.KMeans(topics, n_init=3, random_state=0)
    return model.fit_predict(preprocessing.normalize(reduced))


def nmf(texts, topics):
    from sklearn.decomposition import NMF

    model = NMF(topics, random_state=0)
    weights = model.fit_transform(vectorizer().fit_transform(texts))
    return (weights * model.components_.sum(axis=1)).argmax(axis=1)


def tomotopy(texts, topics):
    from tomotopy import LDAModel

    model = LDAModel(k=topics, seed=0)
    for words in word_lists(texts):
        model.add_doc(words)
    model.train(1000, workers=CORES)
    return [document.get_topic_dist().argmax() for document in model.docs]


def gensim(texts, topics):
    from gensim.corpora import Dictionary
    from gensim.models import LdaModel

    documents = word_lists(texts)
    dictionary = Dictionary(documents)
    bags = [dictionary.doc2bow(words) for words in documents]
    model = LdaModel(bags, topics, dictionary, passes=10, alpha="auto", random_state=0)
    return model.inference(bags)[0].argmax(axis=1)


def mallet(texts, topics):
    lines = (f"{row} - {' '.join(words)}\n" for row, words in enumerate(word_lists(texts)))
    commands = (
        r"import-file --input in.txt --output in.mallet --keep-sequence --token-regex \S+",
        f"train-topics --input in.mallet --num-topics {topics} --optimize-interval 10 "
        f"--num-threads {CORES} --random-seed 1 --output-doc-topics out.txt",
    )
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "in.txt").write_text("".join(lines), "utf-8")
        for command in commands:
            subprocess.run(["mallet", *command.split()], cwd=folder, check=True, stdout=sys.stderr)
        rows = [line.split()[2:] for line in Path(folder, "out.txt").read_text().splitlines()]
    return [max(range(topics), key=lambda z: float(row[z])) for row in rows]


def bertopic(texts, topics):
    """It chooses its own number of topics. Its outliers count as one more."""
    from bertopic import BERTopic

    model = BERTopic(embedding_model="sentence-transformers/all-MiniLM-L6-v2")
    return model.fit_transform(texts)[0]


def embedded(texts):
    """MiniLM on ONNX Runtime, the quickest way on a CPU. Every text is read."""
    from summarizer.corpus.embeddings import ENGLISH
    from summarizer.corpus.encoder import Encoder

    return Encoder(ENGLISH.name, CORES, sys.maxsize).embed(texts, lambda step: None).astype("f")


def minilm(texts, topics):
    from sklearn.cluster import KMeans

    return KMeans(topics, n_init=3, random_state=0).fit_predict(embedded(texts))


def evoc(texts, topics):
    """It chooses its own number of topics. Its outliers count as one more."""
    from evoc import EVoC

    return EVoC(random_state=0).fit_predict(embedded(texts))


ALL = kmeans, nmf, tomotopy, gensim, mallet, bertopic, minilm, evoc
PEERS = {peer.__name__: peer for peer in ALL}

if __name__ == "__main__":
    name, path, count = sys.argv[1:]
    with Path(path).open(encoding="utf-8") as rows:
        corpus = [json.loads(row)["text"] for row in rows]
    if re.search("[一-鿿]{4}", corpus[0]):
        from rjieba import cut

        corpus = [" ".join(cut(text)) for text in corpus]
    print(json.dumps([int(topic) for topic in PEERS[name](corpus, int(count))]))
