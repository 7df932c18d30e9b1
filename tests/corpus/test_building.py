import pytest

from summarizer import Settings
from summarizer.corpus import building, texts
from summarizer.corpus.building import build_corpus
from summarizer.corpus.documents import Cues, Document, Skipped

CUES = Cues(offsets=[0], speakers=["Al"], seconds=[1.5])
ITEMS = [
    Document("a", "A: The dog, the DOG.\nB: Café?"),
    Skipped("b.csv:3", "broken"),
    Document("b", "the fog", {"label": "x"}, CUES, {"dog": 0.75, "fog": 0.25}),
    Document("c", " ... "),
    Document("d", "A: The dog, the DOG.\nB: Café?", {"team": 7}),
    Document("e", "It is the last one"),
]


@pytest.fixture(params=["in one batch", "in many batches, on disk"])
def corpus(request, monkeypatch):
    if request.param != "in one batch":
        monkeypatch.setattr(building, "_BATCH_CHARACTERS", 60)
        monkeypatch.setattr(texts, "_HELD_BYTES", 10)
    return build_corpus(ITEMS, Settings())


def test_counts_are_of_spoken_or_expected_words(corpus):
    assert corpus.word_counts(0) == corpus.word_counts(3) == {"the": 2, "dog": 2, "café": 1}
    assert corpus.word_counts(1) == {"dog": 0.75, "fog": 0.25}
    assert corpus.lengths.tolist() == [5, 1, 0, 5, 5]
    assert corpus.counts_of(["unseen", "dog"]).toarray()[:2].tolist() == [[0, 2], [0, 0.75]]


def test_every_document_keeps_its_row(corpus):
    documents = [item for item in ITEMS if isinstance(item, Document)]
    assert corpus.ids == list("abcde")
    assert list(corpus.texts) == corpus.texts[:] == [document.text for document in documents]
    assert corpus.texts[-1] == "It is the last one"
    assert b"".join(corpus.texts.blocks(7)).decode() == "".join(corpus.texts)
    assert corpus.labels == [None, "x", None, None, None]
    assert corpus.metadata["team"] == [None, None, None, 7, None]
    assert (corpus.cues(0), corpus.cues(1)) == (None, CUES)


def test_the_report_names_what_is_skipped_empty_or_repeated(corpus):
    reasons = {each.source: each.reason.split(" (")[0] for each in corpus.skipped}
    assert reasons == {"b.csv:3": "broken", "c": "empty", "d": "duplicate of a"}


def test_the_language_is_detected_unless_given():
    german = [Document("a", "Der Hund und die Katze sind nicht im Haus.")]
    assert build_corpus(german, Settings()).language == "de"
    assert build_corpus(german, Settings(language="Dutch")).language == "nl"


def test_keys_that_differ_in_every_row_stop_at_the_limit(monkeypatch):
    monkeypatch.setattr(building.limits, "COLUMNS", 3)
    rows = [Document(str(n), f"w{n}", {f"key{n}": n}) for n in range(9)]
    corpus = build_corpus([*rows, Document("z", "last", {"label": "x"})], Settings())
    assert list(corpus.metadata) == ["key0", "key1", "key2", "label"]
    assert [note.source for note in corpus.skipped] == ["3"]


def test_a_label_takes_its_commonest_spelling():
    typed = ["BILLING", "Billing", "Billing", "billing.", "a", "A", "C++", "C#"]
    rows = [Document(str(n), f"w{n}", {"label": label}) for n, label in enumerate(typed)]
    corpus = build_corpus([*rows, Document("z", "last")], Settings())
    assert corpus.metadata["label"] == [*["Billing"] * 4, *typed[4:], None]
    assert [note.source for note in corpus.skipped] == ["BILLING", "billing."]
