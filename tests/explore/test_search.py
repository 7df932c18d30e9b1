import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import summarizer
from summarizer.errors import InputError
from summarizer.explore import holding

TEXTS = [
    "The health care bill passed. Nobody read it.",
    "We care about health. Doctors don’t agree.",
    "A careful café owner scares the healthy cats.",
    "Health\ncare costs rose 3.5 percent in 1999.",
    "中国经济发展很快。我用iPhone看新闻。",
    "美國經濟也在發展。",
    "他已经救济了全国的人。",
    "",
]


@pytest.fixture(scope="module")
def mixed():
    return summarizer.fit(TEXTS, topics=2)


@pytest.mark.parametrize(
    ("query", "rows"),
    [
        ("", range(8)),
        ("  ?! ", range(8)),
        ("HEAL", [0, 1, 2, 3]),
        ('"health"', [0, 1, 3]),
        ("are", []),
        ("care health", [0, 1, 2, 3]),
        ('"health care"', [0, 3]),
        ("“health care” bill", [0]),
        ('"health ca', [0, 3]),
        ('"health ca"', []),
        ("health-care", [0, 3]),
        ("cafe", [2]),
        ("CAFÉ", [2]),
        ("don't", [1]),
        ("3.5 1999", [3]),
        ("iphone", [4]),
        ("经济", [4, 5]),
        ("經濟", [4, 5]),
        ("国经", [4, 5]),
        ("济", [4, 5, 6]),
        ("经济 新闻", [4]),
        ("用iph", [4]),
        ("(health[", [0, 1, 2, 3]),
    ],
)
def test_words_and_phrases(mixed, query, rows):
    assert mixed.where(query).tolist() == list(rows)
    if len(rows) < len(TEXTS):
        assert {hit.sentence.row for hit in mixed.search(query)} == set(rows)


@pytest.mark.parametrize(
    ("query", "rows"),
    [
        ("sales region=south", range(20, 40)),
        ('"Sales Region" = South', range(20, 40)),
        ("sales_region!=south", [*range(20), *range(40, 60)]),
        ("sales region=north,west", [*range(20), *range(40, 60)]),
        ("sales region:TH", range(40)),
        ("sales region=sou", []),
        ("sales region=", range(60)),
        ("amount<10", range(4)),
        ("amount=5", [2]),
        ("amount=7,5", [3]),
        ("amount=10..$15.00", [4, 5, 6]),
        ("amount=145..", [58, 59]),
        ("date=2024", range(60)),
        ("date=2024-02", range(5, 10)),
        ("date<=2024-02", range(10)),
        ("date>2024-11", range(55, 60)),
        ("date>=15/12/2024", range(55, 60)),
        ('date="March 2024"', range(10, 15)),
        ("date=2024-04..2024-05 sales region=north", range(15, 20)),
        ("id=t7", [7]),
        ("ticket id=T7", [7]),
        ("amount<100 password", []),
    ],
)
def test_conditions(tickets, query, rows):
    assert tickets.where(query).tolist() == list(rows)


def test_values_with_spaces_lists_and_gaps(fit_rows):
    result = fit_rows([
        {"text": "bread and soup", "label": "Home cooking", "tags": ["a", "b"], "code": 2**60},
        {"text": "cooking at home", "label": "Home", "tags": ["b"], "code": 2**60 + 1},
        {"text": "note: soup"},
    ])  # fmt: skip
    expected = {
        "label=home cooking soup": [0],
        'label="home" cooking': [1],
        "label!=home": [0, 2],
        "tags=b": [0, 1],
        f"code={2**60 + 1}": [1],
        "note: soup": [2],
        '"label=home"': [],
    }
    assert {query: result.where(query).tolist() for query in expected} == expected
    assert result.values("TAGS") == {"b": 2, "a": 1}


def test_a_second_column_of_dates(fit_rows):
    def closed(*dates):
        return fit_rows([{"text": "a refund", "date": "2020", "closed": each} for each in dates])

    assert closed("3/4/2024", "25/1/2024", "open").where("closed>=2024-04").tolist() == [0]
    assert closed("3/4/2024", "1/25/2024").where("closed=2024-03").tolist() == [0]
    with pytest.raises(InputError, match="day or month first"):
        closed("3/4/2024", "5/1/2024").where("closed>=2024-04")


def test_topics_by_id_and_by_name(tickets):
    topic = tickets.main_topic(0)
    named = tickets.rename(topic, "Money matters")
    for query in (f"topic={topic}", "topic=money matters", "topic:mon"):
        assert named.where(query).tolist() == list(range(20))


def test_mistakes_are_named(tickets):
    with pytest.raises(InputError, match=r"no column 'colour'.*Sales Region"):
        tickets.where("colour=red")
    with pytest.raises(InputError, match="day or month first"):
        tickets.where("date>03/04/2024")


def test_given_rows_keep_their_order(tickets):
    assert tickets.where("sales region=north", [30, 5, 2, 9]).tolist() == [5, 2, 9]
    assert {hit.sentence.row for hit in tickets.search("the", [30, 5])} == {30, 5}
    assert tickets.search("the", []) == []


def test_hits_have_their_topic_and_spans(tickets):
    hits = tickets.search("cour track", limit=7)
    assert len(hits) == 7
    assert [hit.score for hit in hits] == sorted((hit.score for hit in hits), reverse=True)
    for hit in hits:
        assert hit.topic == tickets.main_topic(25)
        assert {hit.sentence.text[a:b] for a, b in hit.spans} == {"courier", "tracking"}


def test_terms_together_and_whole_words_come_first(mixed):
    assert [hit.sentence.row for hit in mixed.search("care")][-1] == 2
    result = summarizer.fit(
        ["Tax rose. Tax fell. Oil rose. Oil fell.", "They put a tax on oil. It rained all day."]
    )
    assert result.search("tax oil")[0].sentence.text == "They put a tax on oil."


def test_spans_are_offsets_into_the_text():
    text = "İİ Cafe\u0301 cafeteria, 經濟"
    spans = summarizer.match_spans("cafe caf 经济", text)
    assert [text[a:b] for a, b in spans] == ["Cafe\u0301", "cafeteria", "經濟"]


PIECES = [*'"“=<>!:.,- \\[(*\n\udcff½ßİ经', "date", "amount", "topic", "2024", "..", "ref", "1e999"]


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES), max_size=8).map("".join))
def test_anything_may_be_typed(tickets, query):
    try:
        rows = tickets.where(query)
    except InputError:
        return
    assert {hit.sentence.row for hit in tickets.search(query, limit=2)} <= set(rows.tolist())


def test_similar_documents(tickets, mixed):
    rows, scores = zip(*tickets.similar(25, 19), strict=True)
    assert set(rows) == set(range(20, 40)) - {25}
    assert scores[0] <= 1 and list(scores) == sorted(scores, reverse=True)
    assert mixed.similar(4)[0][0] == 5
    assert mixed.similar(7) == []


def test_the_phrase_kernel_agrees_with_the_pattern(fit_rows, monkeypatch):
    draw = random.Random(0)
    pieces = ["of", "OF", "óf", "ＯＦ", "the", "thé", "theory", "éof", "a", "à", "中", "x"]
    gaps = [" ", " ", " ", "", ", ", "\n", "—", "\u3000", "’", "_", "\u0301 "]
    texts = [
        "".join(draw.choice(pieces) + draw.choice(gaps) for _ in range(draw.randrange(1, 12)))
        for _ in range(1500)
    ]
    result = fit_rows([{"text": text} for text in texts])
    queries = ['"of the"', '"of the', '"a of"', '"the a"', '"the of a']
    by_pattern = [result.where(query).tolist() for query in queries]
    assert all(by_pattern)
    monkeypatch.setattr(holding, "_FEWEST_ROWS", 0)
    monkeypatch.setattr(holding, "_BLOCK", 4096)
    assert [result.where(query).tolist() for query in queries] == by_pattern


def test_a_rare_phrase_of_common_words_is_found(fit_rows):
    rows = [{"text": f"Cats, cats, and dogs {n}."} for n in range(500)]
    result = fit_rows([*rows, {"text": "It rained cats dogs and frogs all day long."}])
    assert [hit.sentence.row for hit in result.search('"cats dogs"')] == [500]


SIGNED = [
    "We write C++ and node.js in the U.S. office.",
    "We write C# for ASP.NET, says the WHO.",
    "Who writes C on the net? Tell us about covid 19.",
    "COVID-19 cut R&D in the US.",
    "배송이 너무 늦었습니다.",
]


@pytest.mark.parametrize(
    ("query", "rows"),
    [
        *[("c++", [0]), ("C#", [1]), ('"c"', [2]), ('"write c++ and"', [0]), (".net", [1])],
        *[("js", [0]), ("node.js", [0]), ("U.S.", [0]), ("US", [3]), ("r&d", [3])],
        *[("WHO", [1]), ("who", [1, 2]), ("covid-19", [2, 3]), ('"covid"', [2, 3])],
        *[("배송을", [4]), ('"배송이 너무"', [4])],
    ],
)
def test_signs_and_capitals_keep_their_meaning(query, rows):
    assert summarizer.fit(SIGNED, topics=2).where(query).tolist() == rows
