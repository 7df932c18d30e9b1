from dataclasses import replace
from datetime import datetime, timedelta

import numpy as np
import pytest

from summarizer import SEARCH
from summarizer.errors import GistmapError, InputError
from summarizer.explore.comparing import Sample, break_down
from summarizer.explore.groups import Groups


def with_columns(result, **columns):
    fit = result.topic_map.fit
    rows = replace(fit.rows, corpus=replace(result.corpus, metadata=columns))
    return replace(result, topic_map=replace(result.topic_map, fit=replace(fit, rows=rows)))


def assert_queries_find_the_groups(result, found):
    assert [len(result.where(query)) for query in found.queries] == found.sizes


def every(**step):
    return [(datetime(2024, 1, 1) + n * timedelta(**step)).isoformat() for n in range(60)]


def test_shares_by_group_add_up_to_the_tables(tickets):
    found = tickets.compare("sales region")
    assert (found.groups, found.sizes) == (["North", "South", "West"], [20, 20, 20])
    assert found.shares[tickets.main_topic(25)] == pytest.approx([0, 1, 0], abs=0.03)
    for topic in tickets.topics:
        assert np.mean(found.shares[topic.id]) == pytest.approx(topic.share, abs=1e-5)


def simulated(mixtures, lengths, size, codes=None, kind="unordered", copies=1):
    rows, ids = np.arange(len(lengths)), list(range(mixtures.shape[1]))
    codes = rows // size if codes is None else codes
    named = [(str(code), "") for code in range(codes.max() + 1)]
    order = (len(named), codes.astype(float)) if kind == "number" else ()
    order = (len(named),) if kind == "time" else order
    titles = {z: f"topic {z}" for z in ids}
    prints = np.pi * (rows // copies)
    sample = Sample("words", len(rows), rows, lengths, mixtures.T.__getitem__, ids, titles, prints)
    return break_down(sample, Groups("", named, rows, codes, kind, *order), "stars")


def test_unmixed_documents_give_wilsons_interval():
    found = simulated(np.eye(2)[[0] * 3 + [1] * 7], np.ones(10), 10)
    assert (found.lows[0][0], found.highs[0][0]) == pytest.approx((0.1078, 0.6032), abs=1e-4)


@pytest.mark.parametrize("size", [3, 20, 200])
@pytest.mark.parametrize("mixing", [0.1, 3])
def test_intervals_cover_the_true_share(size, mixing):
    draw, truth = np.random.default_rng(0), np.array([0.05, 0.35, 0.6])
    documents = 500 * size
    found = simulated(
        draw.dirichlet(mixing * truth, documents), draw.lognormal(5, 0.7, documents), size
    )
    for z, share in enumerate(truth):
        covered = np.mean((np.array(found.lows[z]) <= share) & (share <= np.array(found.highs[z])))
        assert (0.9 if size == 3 else 0.92) <= covered <= (0.99 if size == 200 else 1)


def test_which_columns_make_groups(tickets):
    result = with_columns(
        tickets,
        answer=["Yes", " yes", "no", None] * 15,
        tags=[["a", "b"], ["b"]] * 30,
        stars=[10, 9, 2.0] * 20,
        price=[f"${n}.50" for n in range(60)],
        serial=list(range(60)),
        url=[f"page-{n}" for n in range(60)],
        same=["x"] * 60,
        date=["2020", "2021"] * 30,
    )
    assert result.grouping_columns() == ["answer", "tags", "stars", "price"]
    answers = result.compare("answer")
    assert (answers.groups, answers.sizes, answers.left_out) == (["Yes", "no"], [30, 15], 15)
    assert result.compare("tags").sizes == [60, 30]
    assert result.compare("stars").groups == ["2", "9", "10"]
    assert result.compare("price").groups[:2] == ["$0.50 to $11.50", "$12.50 to $23.50"]
    for name in result.grouping_columns():
        assert_queries_find_the_groups(result, result.compare(name))
    with pytest.raises(InputError, match="no column"):
        result.compare("colour")


def test_a_trend_follows_the_subjects(tickets):
    trend = tickets.trend()
    assert (trend.by, trend.groups[0], trend.sizes) == ("month", "2024-01", [5] * 12)
    assert trend.shares[tickets.main_topic(25)] == pytest.approx(
        [0] * 4 + [1] * 4 + [0] * 4, abs=0.03
    )


@pytest.mark.parametrize(
    ("dates", "by", "first", "left_out"),
    [
        (every(minutes=7), "hour", "2024-01-01 00:00", 0),
        (every(hours=3), "day", "2024-01-01", 0),
        (every(days=1), "week", "2024-01-01", 0),
        (every(days=11), "quarter", "2024 Q1", 0),
        ([str(1903 + n) for n in range(60)], "decade", "1900–1909", 0),
        (["2020", "2021"] * 30, "year", "2020", 0),
        (["2020-12-31", "2021-01-01"] * 30, "day", "2020-12-31", 0),
        (["1970-01-01", "9999-12-31", None, *every(days=1)[3:]], "week", "2024-01-01", 3),
    ],
)
def test_the_period_suits_the_dates(tickets, dates, by, first, left_out):
    trend = with_columns(tickets, date=dates).trend()
    assert (trend.by, trend.groups[0], trend.left_out) == (by, first, left_out)
    assert_queries_find_the_groups(with_columns(tickets, date=dates), trend)


def test_gaps_stay_and_one_date_is_no_trend(tickets):
    trend = with_columns(tickets, date=["2020", "2023"] * 30).trend()
    assert trend.sizes == [30, 0, 0, 30]
    assert with_columns(tickets, date=["2020-01-01"] * 60).trend() is None
    assert with_columns(tickets).trend() is None


def test_any_group_can_be_asked_for(tickets):
    result = with_columns(
        tickets, **{'Größe "x" = y': ['a "b"', "a", "a, b", "1..2", "=", "b\nc"] * 10}
    )
    assert_queries_find_the_groups(result, result.compare('Größe "x" = y'))


@pytest.mark.parametrize("mixing", [0.001, 1])
@pytest.mark.parametrize("sizes", [[5, 10, 25, 60, 500], [12] * 40])
@pytest.mark.parametrize("kind", ["number", "time"])
def test_shuffled_columns_mark_next_to_nothing(mixing, sizes, kind):
    draw, codes = np.random.default_rng(0), np.repeat(range(len(sizes)), sizes)
    mixtures = draw.dirichlet(mixing / np.arange(1, 11) ** 2, len(codes))
    lengths = draw.lognormal(4, 1, len(codes))
    tables = [simulated(mixtures, lengths, 0, draw.permutation(codes), kind) for _ in range(100)]
    assert sum(bool(table.findings()) for table in tables) <= 6


def test_a_real_difference_is_marked_and_said():
    codes = np.repeat(range(3), 100)
    topics = np.concatenate([np.repeat(range(3), n) for n in ([40, 30, 30], *[[10, 60, 30]] * 2)])
    found = simulated(np.eye(3)[topics], np.ones(300), 0, codes, "number")
    assert found.marks == {0: [1, -1, -1], 1: [-1, 0, 0], 2: [0, 0, 0]}
    assert found.slopes == {0: -1, 1: 1, 2: 0}
    assert [mean.mark for mean in found.means.values()] == [-1, 1, 0]
    assert found.means[0].low < found.means[0].value == pytest.approx(0.5)
    assert found.findings()[0] == (
        "“topic 0” takes 40% of the words where “stars” is 0, against 10% where it is 2; "
        "its mean “stars” is 0.50, against 1.00."
    )


def by_step(*counts, kind="number"):
    """Each topic has these many of the 200 documents at each step. A last one has the rest."""
    table = np.vstack([counts, 200 - np.sum(counts, 0)]).T
    topics = np.concatenate([np.repeat(range(len(step)), step) for step in table])
    return simulated(np.eye(len(counts) + 1)[topics], np.ones(len(topics)), 200, kind=kind)


def test_only_what_is_common_at_the_low_end_is_told_as_going_with_it():
    found = by_step([40, 70, 90, 20, 10], [50, 10, 10, 10, 40], [40, 44, 10, 10, 10])
    assert found.slopes[0] == -1 and found.course(0) == "peaks"
    assert set(list(found.sentences)[:2]) == {1, 2}
    assert found.sentences[0].startswith(
        "“topic 0” takes 45% of the words where “stars” is 2, against 20% where it is 0 and "
        "5.0% where it is 4"
    )
    assert "20% of the words where “stars” is 0, against 5.0% where it is 4" in found.sentences[2]


def test_each_topic_has_its_own_turning_point():
    found = by_step([80] * 2 + [10] * 8, [20] * 7 + [90] * 3, kind="time")
    assert found.turns[0] == pytest.approx((2, 0.4, 0.05))
    assert "falls over time: 40% of the words before 2, and 5.0% from 2 on" in found.sentences[0]
    assert "rises over time: 10% of the words before 7, and 45% from 7 on." in found.sentences[1]


def test_copies_of_a_text_are_no_more_evidence():
    topics = np.repeat([0, 1, 0, 1], [12, 8, 8, 12])
    once = simulated(np.eye(2)[topics], np.ones(40), 20)
    many = np.eye(2)[topics.repeat(10)], np.ones(400), 200
    copied = simulated(*many, copies=10)
    assert copied.sizes == [200, 200] and copied.lows[0] == pytest.approx(once.lows[0])
    assert simulated(*many).findings() and not copied.findings()


def test_two_documents_get_no_mark_and_set_no_scale():
    topics, codes = np.array([0] * 3 + [1] * 199), np.repeat(range(3), [2, 100, 100])
    found = simulated(np.eye(2)[topics], np.ones(202), 0, codes)
    assert (found.shares[0][0], found.peak(0), found.findings()) == (1, 0.01, [])


@pytest.mark.parametrize(
    "scale",
    [
        "Less than 6 months|6-12 months|1 year|2-5 years|5+ years|Don't know",
        "Less than one year|One year or more",
        "Never|Less often than monthly|Monthly|Once a week|2-3 times a week|Daily",
        "Strongly disagree|Disagree|Neither agree nor disagree|Agree|Strongly Agree|N/A",
        "Not at all useful|Slightly useful|Moderately useful|Very useful|Extremely useful",
        "Very dissatisfied|Somewhat dissatisfied|Neutral|Somewhat satisfied|Very satisfied",
        "Never|Rarely|Sometimes|Often|Always",
        "Under ten|Tens|Hundreds|Thousands|Tens of thousands|Hundreds of thousands or more",
        "Under $25k|$25k-$50k|$50,000 to $99,999|Over $100k",
        "<18|18-24|25-34|65+",
        "0|1|2|3+",
        "1 - Poor|2|3|10 - Excellent",
        "Low|Medium|High|Urgent",
    ],
)
def test_ordered_answers_keep_their_order(tickets, scale):
    answers = scale.split("|")
    cells = np.random.default_rng(0).choice(answers[::-1], 60).tolist()
    found = with_columns(tickets, answer=cells).compare("answer")
    assert (found.groups, found.kind) == (answers, "ordered")


def test_a_number_may_have_cells_that_are_none(tickets):
    found = with_columns(tickets, stars=["N/A", 5, 1, 5] * 15).compare("stars")
    assert (found.groups, found.mean) == (["1", "5", "N/A"], pytest.approx(11 / 3))
    names = ["Black Dot", "White", "A Team", "No answer"] * 15
    assert with_columns(tickets, name=names).compare("name").kind == "unordered"


def test_a_list_of_numbers_counts_its_document_once(tickets):
    result = with_columns(tickets, marks=[[n, n + 0.1, n + 0.2] for n in range(60)])
    assert result.compare("marks").sizes == [12] * 5 and not result.grouping_columns()


def test_documents_and_searches_are_counted(tickets):
    found = tickets.compare("sales region", count=None)
    assert found.counted == "documents"
    for topic in tickets.topics:
        assert np.dot(found.shares[topic.id], found.sizes) == pytest.approx(topic.documents)
    word = tickets.topic(tickets.main_topic(25)).words[0]
    found = tickets.compare("sales region", count="documents", search=word)
    holding = [len(tickets.where(f"{word} {query}")) / 20 for query in found.queries]
    assert found.shares == {SEARCH: pytest.approx(holding)}
    assert found.marks[SEARCH][1] == 1


def test_what_rises_and_falls_by_a_period_of_ones_own(tickets):
    found = tickets.compare("time", period="quarter", count="documents")
    assert (found.groups[0], found.sizes) == ("2024 Q1", [15] * 4)
    assert [found.slopes[tickets.main_topic(row)] for row in (0, 25, 59)] == [-1, 0, 1]
    assert found.sentences[tickets.main_topic(59)].endswith(
        "rises over time: 11% of the documents before 2024 Q4, and 100% from 2024 Q4 on."
    )
    assert tickets.trend(period="decade").findings() == []
    for period, cause in (("hour", "do not give the hour"), ("aeon", "must be one of")):
        with pytest.raises(GistmapError, match=cause):
            tickets.compare("time", period=period)
