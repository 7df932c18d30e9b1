from collections import Counter

from hypothesis import example, given, settings
from hypothesis import strategies as st

from summarizer.corpus.languages.words import split_words
from summarizer.corpus.tokens import BREAK, tokenize

PIECES = [
    *"aZ9 '’-_.,\n\t\0é\u0301İß½—…\u00a0\u00ad\u200d🙂Яع٣Ａ。",
    "l'", "don't", "homme", "天气", "學校", "ไทย", "한국",
    *"+#&", "C", "++", ".net", ".js", "u.s", "gpt-3", ".5", " the IT ", "니다",
]  # fmt: skip
TEXTS = st.lists(st.lists(st.sampled_from(PIECES), max_size=12).map("".join), max_size=4)


def spelled(tokens, row):
    ids = tokens.ids[tokens.offsets[row] : tokens.offsets[row + 1]]
    return ["|" if each == BREAK else tokens.words[each] for each in ids]


@settings(derandomize=True, deadline=None, max_examples=200, database=None)
@given(TEXTS | st.lists(st.text(max_size=12), max_size=3))
@example(["東京タワーに行きました。", "Don't DON’T 'quoted'"])
@example(["yes.nope.never.now"])  # runs that abut
def test_the_kernel_finds_the_words_that_split_words_does(texts):
    tokens = tokenize(texts)
    assert len(set(tokens.words)) == len(tokens.words)
    for row, (text, counts) in enumerate(zip(texts, tokens.counts().toarray(), strict=True)):
        assert [word for word in spelled(tokens, row) if word != "|"] == split_words(text)
        assert +Counter(dict(zip(tokens.words, counts, strict=True))) == Counter(split_words(text))


def test_punctuation_breaks_but_a_hyphen_does_not():
    tokens = tokenize(["Well-paid jobs. Café—bar\nnext"])
    assert " ".join(spelled(tokens, 0)) == "well paid jobs | café | bar | next"


def test_more_words_than_the_first_table_holds():
    words = [f"w{number}" for number in range(90_000)]
    tokens = tokenize([" ".join(words), "w7 w89999"])
    assert tokens.words == words
    assert spelled(tokens, 1) == ["w7", "w89999"]


def test_counts_of_chosen_words():
    counts = tokenize(["a b a", "c"]).counts_of({"b": 0, "z": 1, "a": 2})
    assert counts.toarray().tolist() == [[1, 0, 2], [0, 0, 0]]
