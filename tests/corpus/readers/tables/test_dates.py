import pytest

from summarizer.corpus.readers.tables.dates import readings

SPELLINGS = {
    "2021-03-04": [
        *("2021-03-04", "2021/3/4", "2021.03.04", "20210304", "04.03.2021", "4.3.21", "44259"),
        *("4 Mar 2021", "March 4th, 2021", "Thursday, 4 March 2021", "04-Mar-21", "4. März 2021"),
        *("4 de marzo de 2021", "2021年3月4日", "２０２１-０３-０４", "2021-03-04 00:00:00", 44259),
    ],
    "2021-03-04T18:00:00": [
        *("2021-03-04T18:00:00.123Z", "2021-03-04 6:00 PM", "Thu, 04 Mar 2021 18:00:00 -0500"),
        *(44259.75, 1614880800, "1614880800000"),
    ],
    "2021-04": ["2021-04", "4/2021", "April 2021", "202104", "2021年4月", "Q2 2021", "2021Q2"],
    "1790": ["1790", 1790, 1790.0, "1790.0"],
    None: ["soon", "2021-02-30", "12:30", "March", "7", "4 March", "9" * 80, "-"],
}


@pytest.mark.parametrize(
    ("written", "iso"), [(written, iso) for iso, many in SPELLINGS.items() for written in many]
)
def test_spellings(written, iso):
    assert readings(str(written)) == (iso, iso)


def dated(*dates):
    return "text,date\n" + "".join(f"Dogs bark,{date}\n" for date in dates)


@pytest.mark.parametrize(
    ("last", "first"), [("25/12/2021", "2021-04-03"), ("12/25/21", "2021-03-04")]
)
def test_the_last_row_settles_the_order(write, intake, last, first):
    found = intake(write("t.csv", dated(*["03/04/2021"] * 1500, last)))
    assert found.column("date") == [first] * 1500 + ["2021-12-25"]
    assert not found.skipped


@pytest.mark.parametrize("others", [(), ("25/12/2021", "12/25/2021")])
def test_an_open_order_is_not_guessed(write, intake, others):
    path = write("t.csv", dated(*others, "03/04/2021"))
    found = intake(path)
    assert found.documents[-1].metadata == {"date as given": "03/04/2021"}
    assert "--date-order" in found.notes
    assert intake(path, date_order="day-first").column("date")[-1] == "2021-04-03"
    assert intake(path, date_order="month-first").column("date")[-1] == "2021-03-04"


def test_what_is_no_date_is_reported_once(write, intake):
    found = intake(write("t.csv", dated("2021", "soon", "", "later")))
    assert found.column("date") == ["2021", None, None, None]
    assert found.notes.startswith("t.csv:3: the date 'soon' is not a date")
    assert len(found.skipped) == 1
