import pytest

from summarizer.corpus.speakers import speaker_tags, without_speakers


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("A: Hello\nB: Hi there", ["A", "B"]),
        ("A: Just one turn", ["A"]),
        ("SPEAKER_00: Hello\r\nSPEAKER_01: Hi", ["SPEAKER_00", "SPEAKER_01"]),
        ("Dr. Ames: Hello\n\nZoë Li: It is 10:30", ["Dr. Ames", "Zoë Li"]),
        ("主持人：你好\n嘉宾：谢谢", ["主持人", "嘉宾"]),
        ("Minutes\nAl: One\nmore\nBo: Two\nAl: Three\nBo: Four", ["Al", "Bo", "Al", "Bo"]),
        ("Note: this is prose.", []),
        ("The plan failed.\nReason: no money.\nIt ended.", []),
        ("See http://example.org\nAt 10:30 we left", []),
    ],
)
def test_tags_are_found_and_blanked_in_place(text, names):
    tags = speaker_tags(text)
    assert [tag[1] for tag in tags] == names
    expected = list(text)
    for tag in tags:
        expected[tag.start() : tag.end()] = " " * len(tag[0])
    assert without_speakers(text) == "".join(expected)
