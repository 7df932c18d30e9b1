import csv
import json
import re
from base64 import b64encode
from dataclasses import replace
from hashlib import sha256
from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt

import summarizer
from summarizer.errors import OutputError, StoppedError
from summarizer.export.markdown import inert
from summarizer.export.table import cell
from summarizer.export.wording import one_line

HOSTILE = '=1+1 </style></title><script>alert(1)</script><img src=x onerror="a"> [a](b) | \x1b[2J'


class Page(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.tags, self.attributes, self.text = set(), [], ""
        self.feed(markup)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes += attributes

    def handle_data(self, data):
        self.text += data

    def values(self, name):
        return [value for each, value in self.attributes if each == name]


def exported(result, folder, ending):
    result.export(folder / f"out.{ending}")
    return (folder / f"out.{ending}").read_text("utf-8")


def table(result, folder):
    result.export(folder / "out.csv")
    assert (folder / "out.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    with (folder / "out.csv").open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.reader(stream))


@pytest.fixture
def hostile(fit_rows):
    subjects = ["apples pears plums", "trains buses trams"]
    result = fit_rows([
        {"id": f"{HOSTILE}{n}", "text": f"{HOSTILE} {subjects[n % 2]}", "date": str(2000 + n),
         "label": f"{HOSTILE}{n % 2}", HOSTILE: f"@{HOSTILE}{n % 3}"}
        for n in range(12)
    ])  # fmt: skip
    cards = tuple(replace(card, name=HOSTILE) for card in result.topic_map.cards)
    return summarizer.Result(replace(result.topic_map, cards=cards))


def test_json_agrees_with_the_result(tickets, tmp_path):
    data = tickets.to_dict()
    assert json.loads(exported(tickets, tmp_path, "JSON")) == data
    for key in ("id", "rank", "score", "purity", "share", "words"):
        assert [each[key] for each in data["topics"]] == [getattr(t, key) for t in tickets.topics]
    for row, document in enumerate(data["documents"]):
        mixture = {str(topic): weight for topic, weight in tickets.mixture(row).items()}
        assert (document["id"], document["topic"]) == (f"T{row}", tickets.main_topic(row))
        assert document["mixture"] == pytest.approx(mixture, abs=1e-4)


def test_mixtures_are_heaviest_first_and_an_empty_document_keeps_its_row(tickets, tmp_path):
    result = tickets.apply(["refund parcel courier delivery", "", "parcel refund invoice payment"])
    first, empty, last = result.to_dict()["documents"]
    for document in (first, last):
        weights = list(document["mixture"].values())
        assert weights == sorted(weights, reverse=True) and not document["misfit"]
        assert next(iter(document["mixture"])) == str(document["topic"])
    assert (empty["topic"], empty["mixture"]) == (None, {})
    assert table(result, tmp_path)[2][2:5] == ["", "", ""]
    assert "held fixed" in exported(result, tmp_path, "html")


def test_csv_is_the_original_table_with_more_columns(tickets, tickets_file, tmp_path):
    original = list(csv.reader(tickets_file.read_text().splitlines()))
    header, *rows = found = table(tickets, tmp_path)
    assert [row[:5] for row in found] == original
    assert header[5:] == ["topic", "topic_name", "weight", "summary"]
    for number, row in enumerate(rows):
        topic = tickets.topic(tickets.main_topic(number))
        assert row[5:8] == [
            str(topic.id),
            topic.title,
            str(round(tickets.mixture(number)[topic.id], 3)),
        ]
        assert row[8] == " ".join(sentence.text for sentence in tickets.summary(number))


def test_csv_keeps_clashing_empty_and_unreadable_cells(tmp_path):
    original = [
        ["Topic", "text", "Notes", "summary", "Date", "weight"],
        ["Fruit", "Apples, “pears”\nand plums.", "", "On fruit.", "2024-01-31", "-5"],
        ["Travel", "Trains and buses.", "", "On travel.", "soon", "007"],
        ["Travel", "Trams and buses.", "", "On trams.", "2024-02-01", "1"],
    ]
    with (tmp_path / "in.csv").open("w", newline="", encoding="utf-8") as stream:
        csv.writer(stream).writerows(original)
    found = table(summarizer.fit(tmp_path / "in.csv", topics=2), tmp_path)
    assert [row[:6] for row in found] == original
    assert found[0][6:] == ["gistmap_topic", "topic_name", "gistmap_weight", "gistmap_summary"]


def test_odd_headers_and_control_characters_come_back(tmp_path):
    original = [
        ["", " text ", "Sent\nby", "note", "note"],
        ["0", "The parcel came late. " * 30 + "\x0b", "a", "\x1b[1m", "x"],
        ["1", "My refund is missing.", "b", "\x07", "y"],
    ]
    with (tmp_path / "in.csv").open("w", newline="", encoding="utf-8") as stream:
        csv.writer(stream).writerows(original)
    summarizer.fit(tmp_path / "in.csv", topics=2).save(tmp_path / "in.gistmap")
    found = table(summarizer.load(tmp_path / "in.gistmap"), tmp_path)
    assert [row[:5] for row in found] == original


def test_no_cell_is_a_formula(hostile, tmp_path):
    cells = [each for row in table(hostile, tmp_path) for each in row]
    assert not any(each.startswith(("=", "@")) for each in cells)
    for formula in ("=A1", "+A1", "-2+3", "@SUM(A1)", "\t=A1", "\r=A1", "  =A1", "\0=A1", "＝A1"):
        assert cell(formula) == f"'{formula}"
    assert [cell(each) for each in (-5, "+3.5", "a=b", None)] == ["-5", "+3.5", "a=b", ""]


def test_the_report_is_inert_and_needs_nothing_else(hostile, tmp_path):
    markup = exported(hostile.keep(hostile.passages(0)[0]), tmp_path, "html")
    page = Page(markup)
    assert not page.tags & {"img", "link", "iframe", "object", "form"}
    assert not [name for name, _ in page.attributes if name.startswith(("on", "src", "style"))]
    assert {link[1:] for link in page.values("href")} <= set(page.values("id"))
    assert "<script>alert(1)</script>" in page.text and "\x1b" not in markup
    allowed = []
    for kind in ("style", "script"):
        (code,) = re.findall(f"<{kind}>(.*?)</{kind}>", markup, re.DOTALL)
        allowed.append(f"{kind}-src 'sha256-{b64encode(sha256(code.encode()).digest()).decode()}'")
    assert f"default-src 'none'; {'; '.join(allowed)}; " in markup


def rendered(markdown):
    return Page(MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(markdown))


def test_a_report_shows_entities_as_characters():
    assert one_line("&#34;Don&#39;t&quot; &#x202e;&lt;b&gt;") == '"Don\'t" &lt;b&gt;'


def test_markdown_is_inert(hostile):
    plain = {"h1", "h2", "p", "table", "thead", "tbody", "tr", "th", "td", "blockquote"}
    assert rendered(hostile.overview()).tags - {"ul", "li"} == plain
    for text in ("![a](b) *c* `d` ~~e~~ <f> &amp; \\ $x$ #", "http://a.example www.b.example"):
        page = rendered(f"x {inert(text)}")
        assert (page.tags, page.text) == ({"p"}, f"x {text}\n")
    assert not re.search(r"\w://|www\.|a@b", inert("http://a.example www.b.example a@b.example"))


def test_ids_names_and_hiding_agree_everywhere(tickets, tmp_path):
    named, hidden = tickets.main_topic(0), tickets.main_topic(59)
    result = tickets.rename(named, "Money").rename(hidden, "Secret").hide(hidden)
    topics = {each["id"]: (each["name"], each["hidden"]) for each in result.to_dict()["topics"]}
    assert (topics[named], topics[hidden]) == (("Money", False), ("Secret", True))
    rows = table(result, tmp_path)
    assert [rows[1][n] for n in (5, 6, 8)] == [str(named), "Money", "False"]
    assert [rows[60][n] for n in (5, 6, 8)] == [str(hidden), "Secret", "True"]
    report, overview = (
        Page(exported(result, tmp_path, "html")).text,
        exported(result, tmp_path, "md"),
    )
    assert "Money" in report and f"Topic {named}: Money" in overview
    for text in (report, overview):
        assert "1 hidden topic" in text and "password" not in text.split("Edits after")[0]


@pytest.mark.parametrize("ending", ["html", "md", "csv", "json"])
def test_one_word_exports_and_a_stopped_export_leaves_nothing(tickets, tmp_path, ending):
    with pytest.raises(StoppedError):
        tickets.export(tmp_path / f"out.{ending}", progress=lambda step: True)
    assert not list(tmp_path.iterdir())
    assert "hello" in exported(summarizer.fit(["hello"]), tmp_path, ending)


@pytest.mark.parametrize("name", ["in/r.html", "in/r.md", "in/r.csv", "in/r.json", "in.csv"])
def test_an_export_among_the_inputs_is_not_read_back(tickets, tmp_path, name):
    folder = tmp_path / "in"
    folder.mkdir()
    for row in range(6):
        (folder / f"{row}.md").write_text(f"# Topics\n\n{tickets.corpus.texts[row]}")
    summarizer.fit(folder).export(tmp_path / name)
    again = summarizer.fit(folder)
    assert again.corpus.ids == list("012345")
    assert not again.corpus.metadata
    again.export(tmp_path / name)
    with pytest.raises(summarizer.GistmapError, match="one of the inputs"):
        summarizer.check_output(tmp_path / name, [tmp_path / name])


def test_python_keeps_a_project_whose_edits_it_would_lose(tickets, tmp_path):
    path = tmp_path / "a.gistmap"
    mine = tickets.rename(1, "Mine")
    for result in tickets, mine, mine, mine.hide(2):  # each has all the edits before it
        result.save(path)
    opened = summarizer.load(path)
    for result in tickets, tickets.rename(1, "Other"), summarizer.fit(opened.corpus, topics=2):
        for write in result.save, result.export:
            with pytest.raises(OutputError, match="2 edits, which would be lost"):
                write(path)
    assert summarizer.load(path).edits == opened.edits
    opened.rename(1, "First try").save(path)
    opened.rename(1, "Second try").undo().redo().save(path)
    assert summarizer.load(path).topic(1).name == "Second try"
    tickets.save(path, overwrite=True)
    assert not summarizer.load(path).edits
