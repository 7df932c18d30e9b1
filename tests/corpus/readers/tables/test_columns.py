import json

import pytest

from summarizer.errors import AmbiguousColumnError, InputError, SettingsError

LONG = "The parcel came two weeks late and the box was wet"


@pytest.mark.parametrize(
    "header",
    ["Ticket #,Agent,Body", "n,name,Review Text", "n,document,said", "n,team,summary", "a,b,c"],
)
def test_an_obvious_text_column(write, intake, header):
    assert intake(write("t.csv", f"{header}\n1,Late,{LONG}\n2,Wet,{LONG}\n")).texts == [LONG] * 2


def test_two_likely_columns_are_put_to_the_user(write, intake):
    path = write("t.csv", f"n,question,answer\n1,{LONG}?,{LONG} too\n")
    with pytest.raises(AmbiguousColumnError, match="'n', 'question', 'answer'") as caught:
        intake(path)
    assert caught.value.columns == ("answer", "question")
    assert intake(path, text_column="Question").texts == [LONG + "?"]


@pytest.mark.parametrize("part", ["text", "id", "label", "date", "reference"])
def test_a_misspelt_column_lists_the_real_ones(write, intake, part):
    with pytest.raises((InputError, SettingsError), match=r"'regoin'.*'region'"):
        intake(write("t.csv", f"text,region\n{LONG},north\n"), **{f"{part}_column": "regoin"})


def test_named_columns_replace_the_usual_ones(write, intake):
    path = write("t.csv", f"id,ref,text,label,team,gist\n1,x7,{LONG},old,post,It was late\n")
    options = {"id_column": "REF", "label_column": "team", "reference_column": "gist"}
    (document,) = intake(path, **options).documents
    assert document.id == "x7"
    assert document.metadata == {
        "label": "post",
        "summary": ["It was late"],
        "id as given": "1",
        "label as given": "old",
    }


def test_the_layout_remembers_the_header(write, intake):
    path = write("t.csv", f"Ticket ID,Agent,Body,Category,Spare,\n1,Ann,{LONG},post,,\n")
    layout = intake(path).documents[0].layout
    assert list(layout) == ["Ticket ID", "Agent", "Body", "Category", "Spare"]
    assert list(layout.values()) == ["id", "Agent", "text", "label", "Spare"]


def test_a_table_of_utterances_has_a_document_a_row(write, intake):
    found = intake(write("t.csv", "call_id,speaker,time,text\n7,A,43200,Hi\n7,B,43201,Hello\n"))
    assert found.ids == ["t:1", "t:2"]
    assert found.documents[1].metadata == {"call_id": "7", "speaker": "B", "time": "43201"}


@pytest.mark.parametrize(
    ("key", "given", "normal"),
    [
        ("label", 3.0, "3"),
        ("label", 0, "0"),
        ("label", [" a", "b"], "a, b"),
        ("summary", "Short.", ["Short."]),
        ("summary", ["One.", "", "Two."], ["One.", "Two."]),
        ("extract", [0, 7], [[0, 7]]),
        ("extract", [[3], [1, 2]], [[3], [1, 2]]),
        ("extract", 0, [[0]]),
        ("extract", "3 7 12", [[3, 7, 12]]),
        ("extract", "3, 7", [[3, 7]]),
        ("extract", "[3, 7]", [[3, 7]]),
        ("extract", "1-3; 9 | 2", [[1, 2, 3, 9], [2]]),
        ("ranking", "7 0 3", [[7, 0, 3]]),
        ("ranking", 4, None),
    ],
)
def test_normal_forms(write, intake, key, given, normal):
    path = write("t.jsonl", json.dumps({"text": LONG, key.title(): given}))
    assert intake(path).column(key) == [normal]


def test_an_unreadable_extract_is_kept_and_reported(write, intake):
    found = intake(write("t.csv", f"text,extract\n{LONG},1 2\n{LONG},first\n{LONG},\n"))
    assert found.column("extract") == [[[1, 2]], None, None]
    assert found.column("extract as given") == [None, "first", None]
    assert "t.csv:3: the extract 'first' is not a list of line numbers" in found.notes


@pytest.mark.parametrize(
    ("column", "ids"), [("speech", ["1790_ann", "1791_bo"]), ("customer", ["t:1", "t:2"])]
)
def test_a_column_that_names_the_documents_is_the_id(write, intake, column, ids):
    assert intake(write("t.csv", f"{column},text\n1790_ann,{LONG}\n1791_bo,{LONG}\n")).ids == ids


@pytest.mark.parametrize("column", ["reviewId", "REVIEWID", "responseid", "Respondent ID"])
def test_an_id_column_in_any_letter_case(write, intake, column):
    assert intake(write("t.csv", f"{column},text\nx7,{LONG}\n")).ids == ["x7"]
