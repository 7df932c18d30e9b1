import pytest
from arro3.core import Array, DataType, Table
from arro3.io import write_parquet

from summarizer.errors import InputError


def test_a_workbook_with_notes_a_title_and_two_months(write, intake, zipped, workbook):
    header = [None, "ID", "Text", "Date"]
    sheets = {
        "Notes": [["Exported from the help desk, with rather a lot to say for itself"]],
        "March": [[], ["Report"], header, [None, 1, "Dogs bark", 44259], [], [None, 2, None]],
        "April": [header, [None, 3, "Cats purr", 44290]],
        "Blank": [],
    }
    found = intake(write("t.xlsx", zipped(workbook(sheets))))
    assert (found.ids, found.texts) == (["1", "2", "3"], ["Dogs bark", "", "Cats purr"])
    assert found.column("date") == ["2021-03-04", None, "2021-04-04"]
    assert found.column("sheet") == ["March", "March", "April"]
    assert [note.source for note in found.skipped] == ["t.xlsx[Notes]", "t.xlsx[March]:2"]


def test_a_cell_in_the_far_corner_is_refused(write, intake, zipped, workbook):
    stray = '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'
    with pytest.raises(InputError, match="stray cells"):
        intake(write("t.xlsx", zipped(workbook({"a": [["text"], ["Hi"]]}, stray))))


def test_parquet(tmp_path, intake):
    columns = {
        "text": Array(["Dogs bark", None], DataType.string()),
        "label": Array([0, 1], DataType.int64()),
        "score": Array([float("nan"), 0.5], DataType.float64()),
        "date": Array([0, 365], DataType.int32()).cast(DataType.date32()),
    }
    write_parquet(Table.from_pydict(columns), tmp_path / "t.parquet")
    found = intake(tmp_path / "t.parquet")
    assert found.texts == ["Dogs bark", ""]
    assert [document.metadata for document in found.documents] == [
        {"label": "0", "date": "1970-01-01"},
        {"label": "1", "date": "1971-01-01", "score": 0.5},
    ]
