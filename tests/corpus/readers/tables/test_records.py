import json

import pytest

from summarizer.corpus import limits
from summarizer.errors import InputError

RECORDS = [{"id": "a", "text": "Dogs bark at the café."}, {"id": "b", "text": "Cats purr."}]
LINES = "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in RECORDS)
TEXTS = [record["text"] for record in RECORDS]
SHAPES = {
    "lines": LINES,
    "byte-order mark": LINES.encode("utf-8-sig"),
    "UTF-16": LINES.encode("utf-16"),
    "CRLF and blank lines": LINES.replace("\n", "\r\n \r\n"),
    "CR": LINES.replace("\n", "\r"),
    "commas after lines": LINES.replace("\n", ",\n"),
    "array": json.dumps(RECORDS),
    "indented": json.dumps(RECORDS, indent=2),
    "wrapped": json.dumps({"description": "An export", "data": RECORDS}, indent=2),
    "by id": json.dumps(dict(zip("ab", TEXTS, strict=True)), indent=2),
    "records by id": json.dumps({r["id"]: {"text": r["text"]} for r in RECORDS}, indent=2),
    "by column": json.dumps({"id": ["a", "b"], "text": TEXTS}, indent=2),
    "pandas": json.dumps({"id": {0: "a", 1: "b"}, "text": dict(enumerate(TEXTS))}, indent=2),
    "grid": json.dumps([["id", "text"], *map(list, zip("ab", TEXTS, strict=True))]),
}


@pytest.mark.parametrize("name", ["t.json", "t.jsonl"])
@pytest.mark.parametrize("shape", SHAPES)
def test_shapes(write, intake, name, shape):
    found = intake(write(name, SHAPES[shape]))
    assert (found.ids, found.texts, found.skipped) == (["a", "b"], TEXTS, [])


def test_an_array_of_strings(write, intake):
    found = intake(write("t.json", '["Dogs bark.", null, "Cats purr."]'))
    assert found.texts == ["Dogs bark.", "", "Cats purr."]


def test_a_file_for_each_document(write, intake):
    write("news/one.json", '{"title": "Dogs", "body": "They bark all night long.", "tags": ["a"]}')
    (document,) = intake("news").documents
    assert (document.id, document.text) == ("one", "Dogs\nThey bark all night long.")
    assert document.metadata == {"title": "Dogs", "tags": ["a"]}


def test_text_stays_exactly_as_given(write, intake):
    text = "  A hard-wrapped line that runs on and on to the\r\nnext\0 [/bold] \x1b[31m "
    assert intake(write("t.jsonl", json.dumps({"text": text}))).texts == [text]


def test_bad_lines_are_reported_and_the_rest_read(write, intake):
    deep = b'{"text": "x", "a": ' + b"[" * 5000 + b"]" * 5000 + b"}"
    lines = [b'{"text": "one"}', b'{"text": "cut', b"7", b'{"text": "caf\xe9"}', deep, b'"two"']
    found = intake(write("t.jsonl", b"\n".join(lines)))
    assert found.texts == ["one", "café", "two"]
    assert [note.source for note in found.skipped] == [f"t.jsonl:{n}" for n in (2, 3, 5)]
    assert found.documents[0].origin.encoding


def test_what_python_writes_for_missing_values_and_broken_emoji(write, intake):
    records = [{"text": "hi \ud83d there"}, {"text": float("nan")}, {"text": None}, {"n": 1}]
    found = intake(write("t.jsonl", "\n".join(map(json.dumps, records))))
    assert found.texts == ["hi \ufffd there", "", "", ""]


def test_nested_fields_and_turns(write, intake):
    turns = [{"role": "user", "content": "Where is my card?"}, {"role": "bot", "content": "Sent."}]
    record = {"messages": turns, "meta": {"label": "cards"}, "user": {"age": 3}}
    (document,) = intake(write("t.jsonl", json.dumps(record))).documents
    assert document.text == "Where is my card?\nSent."
    assert (document.cues.offsets, document.cues.speakers) == ([0, 18], ["user", "bot"])
    assert document.metadata == {"label": "cards", "user.age": 3}


def test_keys_that_first_appear_late(write, intake):
    path = write("t.jsonl", '{"text": "a dog"}\n' * 1500 + '{"text": "b", "label": 3, "k": "x"}')
    assert intake(path).documents[-1].metadata == {"label": "3", "k": "x"}
    assert intake(path, label_column="k").column("label")[-1] == "x"


def test_broken_json_names_the_place(write, intake):
    with pytest.raises(InputError, match=r"t\.json: not valid JSON.*line 3"):
        intake(write("t.json", '[\n"a",\n"b" "c"\n]'))


def test_the_limit_on_a_line(write, intake, monkeypatch):
    monkeypatch.setattr(limits, "LINE_BYTES", 100)
    found = intake(write("t.jsonl", LINES + json.dumps({"text": "x" * 900}) + "\n" + LINES))
    assert found.texts == TEXTS * 2
    assert found.notes.startswith("t.jsonl:3: longer than the limit")


def test_every_list_in_an_object_is_read_or_reported(write, intake):
    value = {"users": [{"age": 3}] * 9, "train": RECORDS[:1], "test": RECORDS[1:]}
    found = intake(write("t.json", json.dumps(value)))
    assert found.texts == TEXTS
    assert found.notes.startswith("t.json[users]: has other keys than the list 'train'")


def test_whole_columns_may_hold_objects(write, intake):
    found = intake(write("t.json", json.dumps({"text": TEXTS, "user": [{"age": 3}, {"age": 4}]})))
    assert (found.texts, found.column("user.age")) == (TEXTS, [3, 4])
