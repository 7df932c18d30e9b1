import re
from pathlib import Path

import pytest

import summarizer
from summarizer.errors import InputError
from tui.commands.arguments import Request
from tui.commands.fitting import fitted

CONTACTS = Path(__file__).parents[1] / "cases" / "contacts.csv"
SUBJECTS = ["The parcel came late to the depot.", "My refund is missing from the invoice."]
NAMES = ["Ada Quill", "Bo Varga", "Cy Okoro", "Di Lunde"]
PEOPLE = {
    "customer": NAMES,
    "Kunde": [name.lower() for name in NAMES],
    "agent": ["Priyan", "Tomaso"],
    "team_lead": ["Ingrith", "Osvald"],
    "handled by": ["jquill", "bvarga"],
    "客户": ["王小明", "李大华"],
    "group": NAMES,
    "label": ["Priya", "Tom", "Ingrith"],
    "tag": ["maria", "jose"],
    "Assigned team": ["Ann Quill", "Osvald Varga"],
    "module": ["/home/ada/notes", "C:\\Users\\bo"],
    "cc": [["Ada Quill", "Bo Varga"], ["Cy Okoro"]],
    "address": ["12 Elm Street", "7 Oak Lane"],
    "area": ["12 Elm Street", "7 Oak Lane"],
    "zip": [94110, 10027],
    "tel": [5550100123, 5550100456],
    "channel": ["(202) 555-0143", "(202) 555-0199"],
    "source": ["ada@example.org", "bo@example.org"],
    "ip": ["192.0.2.17", "192.0.2.45"],
}
CATEGORIES = {
    "priority": ["P1", "P2"],
    "customerType": ["Retail", "Wholesale"],
    "Product name": ["Kettle Pro", "Toaster Max", "Mixer Mini"],
    "Would you come again?": ["Yes", "No", "Not likely"],
    "label": ["Parcels", "Refunds", "Other"],
    "q7": ["1 - Very dissatisfied", "3", "5 - Very satisfied"],
    "产品类别": ["家电", "图书"],
}


def rows(**columns):
    return [
        {"text": SUBJECTS[n % 2]} | {name: each[n % len(each)] for name, each in columns.items()}
        for n in range(24)
    ]


@pytest.fixture
def reports(tmp_path):
    def write(result, **options):
        for name in ("out.html", "out.md"):
            result.export(tmp_path / name, **options)
        return [(tmp_path / name).read_text("utf-8") for name in ("out.html", "out.md")]

    return write


def test_contacts_stay_out_of_reports(reports):
    result = summarizer.fit(CONTACTS)
    page, overview = reports(result)
    assert not re.search(r"example\.org|Surname\d|555 01", page + overview)
    assert "Share of documents by priority" in page and re.search(r"\(T\d+\)", overview)
    assert result.withheld_columns() == ["customer_name", "customer_email", "phone"]


@pytest.mark.parametrize("header", PEOPLE)
def test_people_with_many_documents_are_no_groups(fit_rows, header):
    result = fit_rows(rows(**{header: PEOPLE[header]}), topics=2)
    assert result.withheld_columns() == [header]


@pytest.mark.parametrize("header", CATEGORIES)
def test_plain_categories_are_shown(fit_rows, header):
    assert not fit_rows(rows(**{header: CATEGORIES[header]}), topics=2).withheld_columns()


@pytest.mark.parametrize("column", ["customer_name", "customer_email", "phone"])
@pytest.mark.parametrize("part", ["id_column", "label_column"])
def test_contacts_as_ids_or_labels_are_shown_only_if_picked(reports, column, part):
    result, contact = (
        summarizer.fit(CONTACTS, topics=4, **{part: column}),
        r"example|Surname|555 01",
    )
    assert not re.search(contact, "".join(reports(result)) + result.overview())
    assert re.search(contact, reports(result, show=[column])[0])


@pytest.mark.parametrize("ids", [NAMES, ["jquill", "bvarga"], PEOPLE["source"], PEOPLE["channel"]])
def test_a_document_with_a_personal_id_is_cited_by_its_row(fit_rows, reports, ids):
    for report in reports(fit_rows(rows(id=ids), topics=2)):
        assert re.search(r"document \d", report) and ids[0][-5:] not in report


def test_an_edit_does_not_give_a_personal_id_away(fit_rows, reports):
    result = fit_rows(rows(id=[f"ada{n}@example.org" for n in range(24)]), topics=2)
    for report in reports(result.keep(result.passages(0)[0]).rename(1, "Parcels")):
        assert "example.org" not in report and "Named topic 1" in report


def test_a_topic_is_not_labelled_with_an_agent(fit_rows, reports, tmp_path):
    table = tmp_path / "agents.csv"
    table.write_text("id,agent\n" + "".join(f"{n},{NAMES[n % 2]}\n" for n in range(24)))
    result = fit_rows(rows(id=range(24)), topics=2, metadata=str(table), label_column="agent")
    assert result.topics[0].label in NAMES
    assert "Quill" not in "".join(reports(result))
    assert "label Ada Quill" in reports(result, show="agent")[0]


def test_a_date_of_birth_is_not_shown_beside_a_document(fit_rows, reports):
    dates = ["1950-01-01", "1971-03-14", "1999-12-31"]
    result = fit_rows(rows(birth_date=dates), topics=2, date_column="birth_date")
    assert "1971-03-14" not in reports(result)[0]


def test_the_top_groups_have_the_highest_shares(fit_rows, reports):
    """Even a small group, whose interval is wide."""
    sizes = {"Tiny": (2, 0), **{f"Big{n}": (20 + n, 8) for n in range(7)}}
    table = [
        {"text": SUBJECTS[subject], "region": name}
        for name, counts in sizes.items()
        for subject in (0, 1)
        for _ in range(counts[subject])
    ]
    result = fit_rows(table, topics=2)
    figures = re.findall(r"the top 5 of 8.*?</figure>", reports(result)[0], re.S)
    groups = result.compare("region")
    for topic, figure in zip(result.topics, figures, strict=True):
        best = sorted(zip(groups.shares[topic.id], groups.groups, strict=True), reverse=True)
        assert re.findall(r"Tiny|Big\d", figure) == [name for _, name in best[:5]]


@pytest.mark.parametrize(
    "query", ["customer=Ada Quill", "customer!=Bo Varga rating=1", "parcel Customer:quill"]
)
def test_a_query_on_a_withheld_column_is_not_printed(fit_rows, reports, query):
    result = fit_rows(rows(customer=NAMES, rating=[1, 1, 5]), where=query, topics=1)
    for report in reports(result):
        assert not re.search("quill|varga", report, re.I)
        assert "chosen by a query on customer (" in report
    assert f"where {query}" in reports(result, show="customer")[0]


@pytest.mark.parametrize(
    ("query", "said"),
    [
        ("rating=1 parcel", "rating=1 parcel (8 of 24"),
        ("rating=1", "rating is 1 (16 of 24"),
        ("rating!=5 rating<=2.5", "rating is not 5 and rating is at most 2.5 (16 of 24"),
    ],
)
def test_a_query_on_a_category_is_printed(fit_rows, reports, query, said):
    result = fit_rows(rows(customer=NAMES, rating=[1, 1, 5]), where=query, topics=1)
    assert all(f"where {said}" in report for report in reports(result))


@pytest.mark.parametrize(
    "names", [["Priyan", "Tomaso"], ["ingrith", "osvald", "Refunds"], ["Osvald Varga", "Ilo Quill"]]
)
def test_rare_names_are_no_labels(fit_rows, names):
    table = rows(label=names)
    table[0]["text"] = (
        f"Thanks to {names[0].title()} for the parcel, at {names[1].split()[0].lower()}@x.org."
    )
    assert fit_rows(table, topics=2).withheld_columns() == ["label"]


def test_a_row_number_is_no_grouping(tmp_path):
    """As when two frames were joined end to end, and saved with their index."""
    lines = [f"{n % 30},{n % 30 + 1},{n * 7 % 30},{SUBJECTS[n % 2]}\n" for n in range(60)]
    (tmp_path / "a.csv").write_text(",row,age,text\n" + "".join(lines))
    assert summarizer.fit(tmp_path / "a.csv", topics=2).grouping_columns() == ["age"]
    (tmp_path / "a.csv").write_text(",row,age,text\n" + "".join(sorted(lines)))
    assert summarizer.fit(tmp_path / "a.csv", topics=2).grouping_columns() == ["row", "age"]


def test_a_mistyped_column_is_reported_before_the_fit(monkeypatch):
    monkeypatch.setattr(summarizer, "fit", lambda *given, **options: pytest.fail("fitted"))
    with pytest.raises(InputError, match="no column 'phome'"):
        fitted(Request("fit", [str(CONTACTS)], show=["phome"]))
