import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from summarizer.corpus.languages import segmenting
from summarizer.corpus.languages.words import split_words, word_spans


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Don’t re-use 'snake_case' B2B", "don't re use snake case b2b"),
        ("L'homme qu’il dell'anno o'clock I'm", "l homme qu il dell anno o'clock i'm"),
        ("CAFE\u0301 ﬁn ＡＢＣ co\u00adop Straße İzmir", "café fin abc coop straße izmir"),
        ("हिन्दी भाषा كَتَبَ", "हिन्दी भाषा كَتَبَ"),
        ("我們學習電腦，买iPhone手机", "我们 学习 电脑 买 iphone 手机"),
        ("東京、大阪でコーヒーを勉強会", "東京 大阪 で コーヒー を 勉強会"),
        ("กินข้าว", "กิน ข้าว"),
        ("ກິນເຂົ້າ", "ກິນ ນເ ເຂົ້ ຂົ້າ"),
        ("日本銀行の天気予報", "日本 銀行 の 天気 予報"),
        ("배송이 늦었습니다 결제했는데 사과를 사과", "배송 늦 결제 사과 사과"),
        ("C++, C#.NET, F# and ASP.NET; Disney+", "c++ c# .net f# and asp.net disney+"),
        ("COVID-19 GPT‑4o GPT-3.5 R&D AT&T node.js", "covid-19 gpt-4o gpt-3.5 r&d at&t node.js"),
        ("The U.S. and U.S, the US and us", "the u.s. and u.s. the US and us"),
        ("My Ph.D. and her PhD", "my phd and her phd"),
        ("Who runs the WHO's IT? It does", "who runs the WHO IT it does"),
        ("WHO SAYS IT HURTS US", "who says it hurts us"),
        ("a+b ticket# 2-3 mid-1990s end.Next x&lt;", "a b ticket 2 3 mid 1990s end next x lt"),
        ("… ☃ --", ""),
    ],
)
def test_words(text, words, monkeypatch):
    monkeypatch.setattr(segmenting, "_icu", lambda: None)
    assert split_words(text) == words.split()


def test_the_extra_segments_by_dictionary():
    pytest.importorskip("icu4py")
    found = split_words("อัตราดอกเบี้ยนโยบาย 金利を引き上げ")
    assert " ".join(found) == "อัตรา ดอกเบี้ย นโยบาย 金利 を 引き上げ"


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
