"""What a report says about a survey, about reviews and about time."""

import csv
from dataclasses import replace

import pytest

import summarizer
from summarizer import SEARCH
from tui.widgets.topic_table import stability_mark

ASKED = "What keeps you from using it more?"
OFTEN = "How often do you use it?"
SAID = ["The parcel came late to the depot", "My refund is missing from the invoice"]


@pytest.fixture(scope="module")
def survey():
    """Rare users speak of parcels, and daily users of refunds. Ten people gave no answer."""
    uses = {"Less than monthly": (18, 2), "Weekly": (10, 10), "Daily": (2, 18)}
    rows = [
        {ASKED: f"{SAID[subject]} {use[0]}{n}.", OFTEN: use, "regular": use != "Less than monthly"}
        for use, counts in uses.items()
        for subject in (0, 1)
        for n in range(counts[subject])
    ]
    rows += [{ASKED: "", OFTEN: "Daily", "regular": True}] * 10
    rows = [row | {"date": f"2024-01-0{1 + n % 5}"} for n, row in enumerate(rows)]
    result = summarizer.fit(rows, text_column=ASKED, topics=2)
    return result.rename(result.main_topic(0), "Parcels").rename(result.main_topic(59), "Refunds")


def test_a_survey_has_its_question_and_one_denominator(survey, tmp_path):
    survey.export(tmp_path / "a.html")
    page, overview = (tmp_path / "a.html").read_text("utf-8"), survey.overview()
    for part in (f"answers to “{ASKED}”", "60 answered", "sorted 60 answers", "10 blank answers"):
        assert part in page and part in overview
    assert "In 30 of 60 documents" in page
    assert "by day" not in page, "nothing moves over time"
    without = survey.move(survey.passages(0)[0], None).overview()
    assert "sorted 59 answers" in without and "or moved to no topic by the author." in without


def test_a_scale_is_shown_from_end_to_end_with_its_table_and_quotes(survey):
    overview = survey.overview()
    assert survey.withheld_columns() == ["regular"], "it only repeats the other"
    assert (
        f"findings\n\n- “Parcels” is in 90% of the documents where “{OFTEN}” is Less than monthly, "
        "against 10% where it is Daily.\n"
    ) in overview
    assert "| Parcels | 90% ▲ | 50% | 10% ▼ |" in overview
    quotes = overview.split(": Refunds\n")[1].split("\n## ")[0].split("\n> ")[1:]
    assert all(", 2024-01-0" in quote for quote in quotes) and ", Daily)" in quotes[0]


def test_another_column_does_not_displace_the_second_finding_on_a_rating(plant, fit_rows):
    themes = ["ba"] * 50 + ["ko"] * 40 + ["mi"] * 60 + ["tu"] * 60
    rows = [
        {"text": text, "rating": 1 if n < 90 else 3 + n % 3, "colour": "ab"[themes[n] == "ko"]}
        for n, text in enumerate(plant(themes))
    ]
    findings = fit_rows(rows, topics=4).overview().split("findings\n\n")[1].splitlines()
    assert all("where “rating” is 1, against 0%" in line for line in findings[:2])


def test_a_comparison_is_a_table(survey, tmp_path):
    survey.export(tmp_path / "a.csv", rows=survey.compare(OFTEN, count="documents"))
    header, first, _ = csv.reader((tmp_path / "a.csv").read_text("utf-8-sig").splitlines())
    assert header[3:] == ["Less than monthly (n=20)", "Weekly (n=20)", "Daily (n=20)", "finding"]
    assert first[1:6] == ["Parcels", "0.5", "0.9", "0.5", "0.1"]


def test_what_rose_peaked_and_fell(fit_rows):
    subjects = [*SAID, "The password for my account expired"]
    rows = [{"text": f"{subjects[n // 30]} {n}.", "date": str(2020 + n // 30)} for n in range(90)]
    result = fit_rows(rows, topics=3)
    courses = [result.trend().course(result.main_topic(row)) for row in (0, 30, 60)]
    assert courses == ["falls", "peaks", "rises"]
    table = result.overview().split("What rose and fell")[1]
    assert table.index("▲ rose") < table.index("◆ rose and fell") < table.index("▼ fell")
    assert "| 100% in 2021 |" in table


def test_a_search_by_words_counts_its_mentions(fit_rows):
    text = "We spoke of the harvest and the roads. " * 12
    rows = [
        {"text": text + "Of slaves, slavery." * (n < 3), "era": "ab"[n // 6]} for n in range(12)
    ]
    result = fit_rows(rows, topics=1)
    words = result.corpus.lengths[:6].sum()
    assert result.compare("era", search="slave").shares[SEARCH] == pytest.approx([6 / words, 0])
    assert result.compare("era", search="slave", count=None).shares[SEARCH] == [0.5, 0]


def test_a_report_says_what_an_update_changed():
    def week(number, parcels, **cells):
        return [{"text": f"{SAID[n >= parcels]} w{number}x{n}."} | cells for n in range(40)]

    result = summarizer.fit(week(1, 20), topics=2).update(week(2, 20)).update(week(3, 38))
    assert result.values("update") == {"earlier": 80, "latest": 40}
    assert "95% of the documents where “update” is latest, against 50% where" in result.overview()
    assert "50% of the documents where “update” is earlier, against 5.0% where" in result.overview()
    own = summarizer.fit(week(1, 20, update="v2"), topics=2).update(week(2, 20, update="v3"))
    assert own.values("update") == {"v2": 40, "v3": 40}


def test_a_column_that_only_blank_answers_have_is_not_compared(plant, themes):
    rows = [{"text": text, "reason": None} for text in plant(themes)]
    rows += [{"text": "", "reason": reason} for reason in ["busy", "private"] * 5]
    assert "Not counted: 10 empty documents." in summarizer.fit(rows, topics=4).overview()


def test_the_methods_list_no_name_that_was_replaced_or_hidden(planted):
    edited = planted.rename(1, "Merger").hide(1).rename(2, "Bob's faults").rename(2, "Faults")
    page = edited.overview()
    assert "Named topic 1; Hid topic 1; Named topic 2; Named topic 2." in page
    assert "Merger" not in page and "Bob" not in page


def test_the_methods_list_no_banned_or_seed_words(tickets):
    page = tickets.seed_topic("invoice").ban("parcel", "depot").overview().split("## Methods")[1]
    assert page.endswith("training: Started a topic from chosen words; Banned chosen words.\n")


def test_merged_topics_do_not_borrow_the_verdict_on_their_number(planted):
    merged = planted.merge(1, 2)
    assert len(merged.topics) in merged.model.choice.counts
    assert "untested" not in planted.overview()
    assert "These topics are untested." in merged.overview()


def test_the_verdict_names_the_topics_that_the_app_does_not_mark_firm(planted, tmp_path):
    def measured(*found):
        topics = planted.rename(3, "<b>Third").rename(4, "*Fourth").topic_map
        return replace(planted, topic_map=replace(topics, stability=dict(enumerate(found, 1))))

    assert "Most of these topics hold up." in measured().overview()
    assert "These topics are firm." in measured(10, 10, 8, 8).overview()
    assert [stability_mark(found).plain for found in (8, 7, 5, 4)] == list("●◐◐○")
    assert "Less firm: “&lt;b&gt;Third” and “\\*Fourth”." in measured(10, 10, 7, 5).overview()
    result = measured(10, 10, 10, 4)
    assert "3 of these 4 topics are firm." in result.overview()
    assert "85% of the topics came out again on average. Shaky: “\\*Fourth”." in result.overview()
    result.export(tmp_path / "a.html")
    assert 'Shaky: “<a href="#topic-4"' in (tmp_path / "a.html").read_text("utf-8")
    page = result.hide(4).overview()
    assert "These topics are firm." in page and "Fourth" not in page


def test_a_kept_empty_document_may_be_on_a_hidden_topic(plant, themes):
    result = summarizer.fit([*plant(themes), ""], topics=4)
    [empty] = result.whole_documents([len(themes)])
    assert "1 hidden topic" in result.keep(empty).move(empty, 1).hide(1).overview()


def test_minutes_leave_out_hidden_topics(interviews):
    first, *others = interviews.chapters(0)
    opening = first.sentences[0]
    [passage] = [each for each in interviews.passages(0) if each.start <= opening.start < each.end]
    words = " ".join(opening.text.split()[:5])
    assert words in interviews.minutes(0)
    page = interviews.hide(passage.topic).minutes(0)
    assert words not in page and "hidden topics is left out" in page
    assert any(chapter.title in page for chapter in others)
