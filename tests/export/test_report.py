import re
import subprocess
import sys
from dataclasses import replace

import pytest
from selectolax.lexbor import LexborHTMLParser

import summarizer
from summarizer.export import documents, wording


@pytest.fixture
def page_of(tmp_path):
    def write(result, **options):
        result.export(tmp_path / "out.html", **options)
        return LexborHTMLParser((tmp_path / "out.html").read_text("utf-8"))

    return write


def said(node):
    return " ".join(node.text().split())


def check_quotations(result, page):
    """Each one's link leads to the marks that spell it, in a text that is whole."""
    ids = [node.id for node in page.css("[id]")]
    assert len(ids) == len(set(ids))
    assert {link.attributes["href"][1:] for link in page.css("a")} <= set(ids)
    quotations = page.css("blockquote")
    for quotation in quotations:
        target = quotation.css_first("cite a").attributes["href"]
        text = page.css_first(target).parent.parent
        assert text.text() == result.corpus.texts[int(target.split("-")[1])]
        marks = text.css("mark")
        first = [mark.id for mark in marks].index(target[1:])
        marked = "".join("".join(mark.text().split()) for mark in marks[first:])
        assert marked.startswith("".join(quotation.css_first("p").text().split()))
    return len(quotations)


def test_every_quotation_is_marked_in_its_whole_document(interviews, tickets, page_of):
    for result in (interviews, tickets):
        assert check_quotations(result, page_of(result)) == 3 * len(result.topics)


def test_a_quotation_that_was_talked_over_is_marked_in_each_part(page_of):
    turns = [
        "A: The parcel from the courier depot that we were tracking was,",
        "B: Uh-huh.",
        "A: delivered to the wrong warehouse address.",
        "B: Right.",
    ]
    result = summarizer.fit(["\n".join(turns * 3)] * 3, topics=1)
    page = page_of(result)
    assert result.topic_summary(1)[0].rest and check_quotations(result, page)
    assert "Uh-huh" not in "".join(mark.text() for mark in page.css("mark"))


def test_kept_quotes_come_first_and_whole(interviews, page_of):
    passage = max(interviews.passages(), key=lambda each: len(each.text))
    stray = interviews.sentences(passage.row - 1)[5]
    result = interviews.keep(passage).keep(stray).move(stray, None)
    page = page_of(result)
    check_quotations(result, page)
    first = page.css_first(f"#topic-{passage.topic} blockquote.kept p")
    assert len(passage.text) > 500 and said(first) == " ".join(passage.text.split())
    assert len(page.css("blockquote.kept")) == 2
    assert "Other kept quotes" in page.text() and "Other kept quotes" in result.overview()


def test_one_recording_has_its_chapters(interviews, page_of):
    result = summarizer.fit(["\n".join(interviews.corpus.texts)])
    page = page_of(result)
    titles = [said(node) for node in page.css("#chapters h3 [lang]")]
    assert titles == [chapter.title for chapter in result.chapters(0)] and len(titles) > 1
    check_quotations(result, page)


def test_a_hidden_topic_loses_its_passages_and_no_others(interviews, page_of):
    hidden = interviews.main_topic(0)
    page = page_of(interviews.hide(hidden))
    texts = [node.text() for node in page.css(".text")]
    for passage in interviews.passages():
        assert (passage.text in texts[passage.row]) == (passage.topic != hidden)
    assert "1 hidden topic" in said(page.css_first("header"))


def test_the_page_and_the_overview_open_alike(tickets, page_of, tmp_path):
    page = page_of(tickets)
    top, overview = said(page.css_first("header")), tickets.overview().split("## Topics")[0]
    finding = tickets.compare("Sales Region", count=None).findings()[0]
    for part in ("sorted 60 documents into 3 topics", "(20 documents)", finding, "are untested"):
        assert part in top and part in overview
    assert not re.search("Score|Purity", top + said(page.css_first("#topics")))
    assert "Left out" not in "".join(map(said, page.css(".caution.screen")))
    assert sorted(node.text() for node in page.css(".text")) == sorted(tickets.corpus.texts)
    for part in ("Share of documents by month", "Share of documents by Sales Region", "seed 0"):
        assert part in page.text()
    assert str(tmp_path.parent) not in page.html


def test_the_verdict_follows_the_evidence(planted, altered):
    def verdict(score, clear=True, **model):
        choice = replace(planted.model.choice, counts=(4,), scores=(score,), clear=clear)
        result = altered(planted, model={"choice": choice, **model}, stability={})
        return " ".join(wording.verdict(result))

    assert verdict(0.9).startswith("Most of these") and "90% of" in verdict(0.9)
    assert verdict(0.6).startswith("Only some") and "only a sketch" in verdict(0.3)
    assert "stood out" in verdict(0.9, clear=False) and "stood out" not in verdict(0.9)
    assert verdict(0.9, structured=False).startswith("Do not rely")
    measured = altered(planted, stability={1: 10, 2: 0, 3: 1, 4: 1})
    assert "30% of" in wording.verdict(measured)[1]


def test_documents_are_left_out_whole_and_the_top_says_so(tickets, page_of, monkeypatch):
    monkeypatch.setattr(documents, "_MOST_DOCUMENTS", 12)
    page = page_of(tickets)
    assert "Left out: 48 of 60 documents" in said(page.css_first("header"))
    assert page.text().count("The 4 most typical of 20 documents") == 3
    monkeypatch.setattr(documents, "_MOST_TEXT_BYTES", 10)
    page = page_of(tickets)
    assert check_quotations(tickets, page) == len(page.css(".text")) == 9


def test_the_small_report_has_quotes_alone(interviews, page_of):
    page = page_of(interviews, rows="quotes")
    assert len(page.css("blockquote")) == 24 and not page.css(".text, .gist, script, cite a")
    assert "Left out: the documents" in said(page.css_first("header"))


def test_new_topics_and_a_models_names_are_marked(tickets, altered, page_of):
    first, second, third = tickets.topic_map.cards
    cards = replace(first, new=True), replace(second, name="Post", named_by="tiny"), third
    page = page_of(altered(tickets, cards=cards))
    badges = [[said(each) for each in page.css(f"#topic-{n} h2 .badge")] for n in (1, 2, 3)]
    assert badges == [["new"], ["model's name"], []]
    assert "language model (tiny)" in said(page.css_first("header"))


def test_each_text_declares_its_language(page_of):
    page = page_of(summarizer.fit(summarizer.DEMO.parent / "mandarin_news.jsonl", topics=3))
    assert [page.css_first(tag).attributes["lang"] for tag in ("html", "body")] == ["zh", "en"]
    own = page.css("blockquote p, .text, .gist, .words, .lead a, article h2 [dir]")
    assert {node.attributes["lang"] for node in own} == {"zh"}


def test_a_report_imports_no_stemmer_and_no_evaluation(tmp_path):
    code = (
        "import sys, summarizer\n"
        "result = summarizer.fit(summarizer.DEMO.parent / 'mandarin_news.jsonl', topics=3)\n"
        "assert result.corpus.labels and 'jinja2' not in sys.modules\n"
        "result.export(sys.argv[1])\n"
        "print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", code, tmp_path / "a.html"], text=True)
    assert not {"nltk", "summarizer.evaluation.unlabelled"} & set(loaded.split())
