import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from summarizer.corpus.languages.words import split_words, word_spans


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Don’t re-use 'snake_case' B2B", "don't re use snake case b2b"),
        ("L'homme qu’il dell'anno o'clock I'm", "l homme qu il dell anno o'clock i'm"),
        ("CAFE\u0301 ﬁn ＡＢＣ co\u00adop Straße İzmir", "café fin abc coop straße izmir"),
        ("हिन्दी भाषा كَتَبَ", "हिन्दी भाषा كَتَبَ"),
        ("我們學習電腦，买iPhone手机", "我们 学习 电脑 买 iphone 手机"),
        ("東京、大阪でコーヒーを勉強会", "東京 大阪 で コーヒー を 勉強 強会"),
        ("กินข้าว", "กิน นข้ ข้า าว"),
        ("… ☃ --", ""),
    ],
)
def test_words(text, words):
    assert split_words(text) == words.split()


def test_spans_point_into_the_original():
    text = "ﬁne l’Été 學習電腦"
    assert [text[start:end] for _, start, end in word_spans(text)] == [
        *("ﬁne", "l", "Été", "學習", "電腦")
    ]


@settings(derandomize=True, deadline=None, database=None)
@given(st.text() | st.text("a'’l 中國のカーﾞก\u0e49\u0301\u00ad½ـ\u3164"))
def test_any_text_gives_words_in_order(text):
    spans = word_spans(text)
    assert all(word and 0 <= start < end <= len(text) for word, start, end in spans)
    assert [start for _, start, _ in spans] == sorted(start for _, start, _ in spans)
