import numpy as np
import pytest

import summarizer
from summarizer.corpus.building import build_corpus
from summarizer.corpus.cuts import cut_sentences
from summarizer.corpus.documents import Document
from summarizer.corpus.passages import passage_counts, passage_texts


def cut(*texts):
    corpus = summarizer.read(list(texts))
    found = cut_sentences(corpus, np.arange(len(texts)))
    return [texts[row][start:end] for row, start, end in found.spans], found


def test_sentences_tile_their_documents_and_share_their_counts(plant):
    texts = [*plant(["ba"], 900), "A short one. ", "no stop " * 400, "锅炉坏了。他说：“修好了！”好"]
    corpus = summarizer.read(texts)
    found = cut_sentences(corpus, np.arange(len(texts)))
    pieces, counts = np.array(list(passage_texts(corpus, found.spans))), found.counts.toarray()
    for row in (0, 1, 3):
        assert (counts[found.spans[:, 0] == row].sum(0) == corpus.counts.toarray()[row]).all()
    assert ["".join(pieces[found.spans[:, 0] == row]) for row in range(4)] == texts
    assert max(map(len, pieces)) < 400
    assert pieces[-3:].tolist() == ["锅炉坏了。", "他说：“修好了！”", "好"]
    np.testing.assert_array_equal(passage_counts(corpus, found.spans).toarray(), counts)


def test_titles_and_initials_end_no_sentence():
    text = 'Mr. Li met J. Doe in the U.S. Senate. "Why?" he asked. It cost 3.5 euros.'
    assert cut(text)[0] == [
        "Mr. Li met J. Doe in the U.S. Senate. ",
        '"Why?" he asked. ',
        "It cost 3.5 euros.",
    ]


def test_a_subject_changes_before_a_question_and_not_at_a_hard_wrap():
    turns = "Q: Good. Where next?\nA: North. Then home.\nQ: Fine.\nA: It is a long\nway to go.\n"
    texts, found = cut(turns * 2)
    texts = [text.split(": ")[-1] for text in texts]
    odds = dict(zip(map(str.strip, texts), found.odds, strict=True))
    assert odds["Good."] > odds["Fine."] > odds["Then home."] > odds["North."]
    assert odds["way to go."] == found.odds.min()


def test_expected_counts_are_shared_among_passages():
    heard = Document("a", "dog cat. " * 150, expected_counts={"dog": 120.0, "cat": 30.0})
    corpus = build_corpus([heard], summarizer.Settings())
    counts = passage_counts(corpus, np.array([[0, 0, 450], [0, 450, 1350]]))
    assert counts.toarray() == pytest.approx(np.array([[40, 10], [80, 20]]))


def test_lengths_count_characters():
    texts = ["spät", "", "锅炉 😀", "plain"]
    assert summarizer.read(texts).texts.lengths.tolist() == list(map(len, texts))


def test_the_odds_of_a_change_do_not_depend_on_the_document_before():
    text = "We sail. Boats float. Dogs bark.\nCats purr. Fine."
    corpora = (summarizer.read([before, text]) for before in ("Is it so?", "It is so.\n", "no end"))
    odds = {tuple(cut_sentences(corpus, np.arange(2)).odds[1:]) for corpus in corpora}
    assert len(odds) == 1
