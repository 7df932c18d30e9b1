import io
import sys

import pytest

from summarizer.errors import InputError, SettingsError

WRAPPED = (
    "The committee met on Tuesday to talk about the roof,\n"
    "which has leaked since the storm in March, and about\n"
    "the price of new tiles.\n"
)


def test_a_text_file_is_reflowed_in_place(write, intake):
    (document,) = intake(write("minutes.txt", WRAPPED)).documents
    assert (document.id, document.text) == ("minutes", WRAPPED.replace("\n", " ", 2))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_encodings(write, intake, encoding):
    text = "Müller aß Würste in Köln.\nEr war müde."
    assert intake(write("a.txt", text.replace("\n", "\r\n").encode(encoding))).texts == [text]


@pytest.mark.parametrize(
    "text", ["It’s late, and it’s wet", "Müller aß spät", "锅炉坏了", "Всё поздно"]
)
@pytest.mark.parametrize("damage", [b"\xff", b"\xe4", b"\xe9\x94"])
@pytest.mark.parametrize("name", ["a.txt", "a.csv", "a.jsonl"])
def test_a_damaged_byte_costs_one_character(write, intake, text, damage, name):
    wrapped = {"a.txt": b"%b", "a.csv": b'text\n"%b"', "a.jsonl": b'{"text": "%b"}'}[name]
    assert intake(write(name, wrapped % (text.encode() + damage + b"!"))).texts == [
        f"{text}\ufffd!"
    ]


@pytest.mark.parametrize("name", ["a.txt", "a.jsonl"])
def test_a_named_encoding(write, intake, name):
    path = write(name, '{"text": "Łódź"}'.encode("cp1250"))
    assert intake(path, encoding="windows-1250").texts == ["Łódź"]
    with pytest.raises(SettingsError, match="no encoding 'rot13'"):
        intake(path, encoding="rot13")


def test_ascii_is_not_taken_for_an_escaped_encoding(write, intake):
    assert intake(write("a.txt", "Signed ~{VPND~} Ann")).texts == ["Signed ~{VPND~} Ann"]


def test_colour_codes_are_text(write, intake):
    assert intake(write("a.txt", "\x1b[31mred\x1b[0m")).texts == ["\x1b[31mred\x1b[0m"]


def test_one_document_a_line(write, intake):
    path = write("q.txt", "Where is my card?\n\n" + "Can I pay, please?\n" * 60)
    assert intake(path).ids == ["q"]
    assert "--lines" in intake(path).notes
    assert intake(path, lines=True).ids[:2] == ["q:1", "q:3"]


def test_a_table_saved_as_txt(write, intake):
    assert intake(write("t.txt", "id\ttext\na\tDogs bark\n".encode("utf-16"))).ids == ["a"]


@pytest.mark.parametrize(
    ("piped", "texts"),
    [
        ("Dogs bark, loudly.\nCats purr, softly.\n", ["Dogs bark, loudly.", "Cats purr, softly."]),
        ("dog food\ncat litter\n", ["dog food", "cat litter"]),
        ("[laughter] Dogs.\n[noise] Cats.\n", ["[laughter] Dogs.", "[noise] Cats."]),
        ('{"text": "Dogs"}\n{"text": "Cats"}\n', ["Dogs", "Cats"]),
        ('["Dogs", "Cats"]', ["Dogs", "Cats"]),
        ("id;text\n1;Dogs\n2;Cats\n", ["Dogs", "Cats"]),
        ("A: Hi.\nB: Hello.\nA: Bye.", ["A: Hi.\nB: Hello.\nA: Bye."]),
        (WRAPPED, [WRAPPED.replace("\n", " ", 2)]),
        ("<!DOCTYPE html><p>Dogs</p>", ["Dogs"]),
        ("1\n00:00:01,000 --> 00:00:02,000\nDogs bark.\n", ["Dogs bark."]),
    ],
)
def test_standard_input(intake, monkeypatch, piped, texts):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(piped.encode())))
    assert intake("-").texts == texts


def test_markdown(write, intake):
    written = (
        '---\ntitle: "Roof"\ndate: 4 March 2021\ncategory: house\n---\n# The *roof*\n\n'
        "It [leaks](http://example.org/x) when it\nrains &amp; snows. ![photo](a.png)\n\n"
        "```python\nimport os\n```\n\n- tiles\n- `nails`\n\n**Ann:** Fix it\n**Bo:** Soon\n\n"
        "| a | b |\n|---|---|\n| one | two |\n"
    )
    (document,) = intake(write("a.md", written)).documents
    assert document.text.split("\n") == [
        *("The roof", "It leaks when it rains & snows.", "tiles", "nails"),
        *("Ann: Fix it", "Bo: Soon", "a b", "one two"),
    ]
    assert document.metadata == {"title": "Roof", "date": "2021-03-04", "label": "house"}


def test_html(write, intake):
    page = (
        "<html><head><title>Roof</title><style>p {}</style></head><body><nav>Home</nav>"
        "<h1>The roof</h1><!-- draft --><p>It <b>l</b>eaks\n when it rains&nbsp;&amp; snows."
        "<script>track()</script><p>Tiles<br>Nails<p hidden>Secret</p><footer>Legal</footer>"
    )
    (document,) = intake(write("a.html", page)).documents
    assert document.text == "The roof\nIt leaks when it rains & snows.\nTiles\nNails"
    assert document.metadata == {"title": "Roof"}


def test_word(write, intake, zipped):
    def part(body):
        return f'<w:document xmlns:w="urn:w">{body}</w:document>'

    body = (
        "<w:p><w:r><w:t>The ro</w:t></w:r><w:del><w:r><w:t>gone</w:t></w:r></w:del>"
        "<w:ins><w:r><w:t>of</w:t><w:tab/><w:t>leaks.</w:t></w:r></w:ins></w:p><w:p/>"
        "<w:tbl><w:tc><w:p><w:r><w:instrText>PAGE</w:instrText><w:t>Tiles</w:t></w:r></w:p>"
        "</w:tc></w:tbl>"
    )
    note = "<w:p><w:r><w:t>Since March.</w:t></w:r></w:p>"
    package = zipped({"word/document.xml": part(body), "word/footnotes.xml": part(note)})
    assert intake(write("a.docx", package)).texts == ["The roof leaks.\nTiles\nSince March."]


def test_pdf(write, intake, pdf):
    written = pdf(
        ["Annual report", "The roof was mended by the com-", "mittee, which then", "1"],
        ["Annual report", "went home.", "2"],
        [],
        ["Annual report", "Tiles cost more.", "4"],
    )
    found = intake(write("a.pdf", written))
    (document,) = found.documents
    text = "The roof was mended by the committee, which then went home.\nTiles cost more."
    assert document.text == text
    assert document.cues.pages == [1, 2, 4]
    assert document.cues.offsets == [0, text.index("went"), text.index("Tiles")]
    assert "no text on page 3" in found.notes


def test_a_scan_says_so(write, intake, pdf):
    with pytest.raises(InputError, match="OCR"):
        intake(write("a.pdf", pdf([])))


@pytest.mark.parametrize("text", ["It’s fine", "Zoë said hello", "Straße", "Costs 20 € each"])
@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_few_words_in_a_common_encoding(write, intake, text, encoding):
    assert intake(write("a.txt", text.encode(encoding))).texts == [text]


def test_html_nested_past_the_limit_is_refused(write, intake):
    assert intake(write("a.html", "<div>Hi</div>" * 6000)).texts[0].count("Hi") == 6000
    with pytest.raises(InputError, match="nested more than"):
        intake(write("b.html", "<div>" * 6000 + "Hi"))
