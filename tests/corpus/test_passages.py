import numpy as np
import pytest

import summarizer
from summarizer.corpus.building import build_corpus
from summarizer.corpus.documents import Document
from summarizer.corpus.passages import cut_passages, passage_counts, passage_texts


def test_passages_tile_their_documents_and_end_with_sentences(plant):
    texts = [*plant(["ba"], 900), "", "A short one.", *plant(["ko"], 500)]
    corpus = summarizer.read(texts)
    passages = cut_passages(corpus, None)
    pieces = np.array(passage_texts(corpus, passages))
    assert len(pieces) > 10 and all(piece.strip().endswith(".") for piece in pieces)
    counts = passage_counts(corpus, passages).toarray()
    for row, text in enumerate(texts):
        assert "".join(pieces[passages[:, 0] == row]) == text
        assert (counts[passages[:, 0] == row].sum(0) == corpus.counts.toarray()[row]).all()


def test_only_a_few_long_documents_are_cut(plant):
    many = summarizer.read(plant(["ba"] * 30, 300))
    assert cut_passages(many, None) is None
    assert len(cut_passages(many, 40)) > 40
    assert cut_passages(summarizer.read(plant(["ba"] * 3, 20)), None) is None
    assert cut_passages(summarizer.read(plant(["ba"], 300) * 30), None) is not None


def test_expected_counts_are_shared_among_passages():
    heard = Document("a", "dog cat. " * 150, expected_counts={"dog": 120.0, "cat": 30.0})
    corpus = build_corpus([heard], summarizer.Settings())
    counts = passage_counts(corpus, cut_passages(corpus, None))
    assert counts.shape[0] > 1
    assert dict(zip(corpus.words, counts.sum(0), strict=True)) == pytest.approx(
        heard.expected_counts
    )


def test_one_meeting_gives_its_subjects_in_proportion(plant):
    turns = plant(["ba"] * 60 + ["ko"] * 36 + ["mi"] * 24, 20)
    meeting = "\n".join(f"{['Ann', 'Bob'][n % 2]}: {turn}" for n, turn in enumerate(turns))
    result = summarizer.fit([meeting])
    assert [topic.words[0][:2] for topic in result.topics] == ["ba", "ko", "mi"]
    assert list(result.mixture(0).values()) == pytest.approx([0.5, 0.3, 0.2], abs=0.06)
    assert not {"ann", "bob"} & set(result.model.words)
    assert all(meeting[each.start : each.end] == each.text for each in result.summary(0))
