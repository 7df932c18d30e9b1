import subprocess
import sys

import numpy as np
import pytest
from scipy.sparse import coo_matrix, csc_array, csr_array

import summarizer
from summarizer.errors import InputError

TEXTS = ["Dogs bark.", "Taxes rise and/or fall."]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "calls").mkdir()
    for name, text in zip("ab", TEXTS, strict=True):
        (tmp_path / "calls" / f"{name}.txt").write_text(text)
    return tmp_path / "calls"


@pytest.mark.parametrize("kind", [list, tuple, iter, np.array, lambda texts: (t for t in texts)])
def test_strings_in_any_container(kind):
    corpus = summarizer.read(kind(TEXTS))
    assert (corpus.ids, list(corpus.texts), corpus.sources) == (["0", "1"], TEXTS, ())


def test_missing_cells_are_empty_documents():
    assert list(summarizer.read([None, "Dogs", float("nan")]).texts) == ["", "Dogs", ""]


def test_paths_in_any_form(folder):
    for source in (
        "calls",
        folder,
        ["calls/a.txt", folder / "b.txt"],
        iter(sorted(folder.iterdir())),
    ):
        assert list(summarizer.read(source).texts) == TEXTS


@pytest.mark.parametrize(
    "source", ["cals", "calls.csv", "my calls 2024.csv", "no/such", ["calls", "emails"]]
)
def test_a_mistyped_path_is_not_taken_for_text(source):
    with pytest.raises(InputError, match=source if isinstance(source, str) else "emails"):
        summarizer.read(source)


@pytest.mark.parametrize(
    "source", ["One text.", "今天天气很好", ["dog"], ["calls", "dog", "n/a no"]]
)
def test_text_is_not_taken_for_a_path(source):
    assert list(summarizer.read(source).texts) == ([source] if isinstance(source, str) else source)


@pytest.mark.parametrize("source", [7, b"bytes", {"a": "text"}, [["a", "b"]], np.ones((2, 2))])
def test_other_things_are_refused(source):
    with pytest.raises(InputError, match="Give"):
        summarizer.read(source)


@pytest.mark.parametrize("kind", [csr_array, csc_array, coo_matrix])
def test_a_matrix_gives_the_topics_that_its_texts_do(planted, themes, same_groups, kind):
    counts = planted.corpus.counts.toarray().astype(np.int64)
    matrix = kind(counts)
    result = summarizer.fit(matrix, words=np.array(planted.corpus.words))
    assert same_groups(result, themes)
    assert result.model.words == planted.model.words
    assert [set(each.words) for each in result.topics] == [set(t.words) for t in planted.topics]
    np.testing.assert_array_equal(matrix.toarray(), counts)


def test_a_matrixs_columns_may_have_any_names(planted, tmp_path):
    words = [f"Gene {word}_1" for word in planted.corpus.words]
    result = summarizer.fit(planted.corpus.counts, words=words, topics=4, language="English")
    best = result.topics[0].words[0]
    assert best in words
    assert set(result.model.words) - set(result.ban(best).model.words) == {best}
    result.save(tmp_path / "genes.gistmap")
    assert summarizer.load(tmp_path / "genes.gistmap").corpus.language == "en"


@pytest.mark.parametrize(
    ("cells", "words", "message"),
    [
        ([[1, -1]], None, "negative"),
        ([[1, np.nan]], None, "missing"),
        ([[1, 1e12]], None, "Scale it down"),
        ([[1e-9, 1e-30]], None, "no words"),
        ([[1, 1]], ["a"], "2 columns"),
        ([[1, 1]], ["a", "a"], "different"),
        ([[0, 0]], None, "no words"),
    ],
)
def test_a_bad_matrix_is_refused(cells, words, message):
    with pytest.raises(InputError, match=message):
        summarizer.fit(csr_array(cells), words=words)


def test_a_matrix_of_large_counts_is_never_spelled_out(planted, themes, same_groups):
    corpus = summarizer.read(planted.corpus.counts * 1e7, words=planted.corpus.words)
    assert same_groups(summarizer.fit(corpus, topics=4), themes)


@pytest.mark.parametrize(
    ("name", "content", "unneeded"),
    [("t.jsonl", '{"text": "Dogs bark"}', "chardet delimited"), ("t.csv", "text\nDogs bark", "")],
)
def test_a_table_loads_no_other_reader(tmp_path, name, content, unneeded):
    (tmp_path / name).write_text(content)
    code = "import sys, summarizer; summarizer.read(sys.argv[1]); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code, tmp_path / name], text=True)
    loaded = set(modules.replace(".", " ").split())
    others = "arro3 python_calamine dateutil narwhals pypdfium2 selectolax markdown_it tarfile"
    assert "rows" in loaded
    assert not loaded & {*unneeded.split(), *others.split(), "chats", "mail", "citations"}
