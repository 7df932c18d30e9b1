import json
import sys
import unicodedata

from tui.text import clock, one_line, plain, plain_json

EVERYTHING = "".join(map(chr, range(sys.maxunicode + 1)))[:0x10000]


def test_no_control_or_override_survives_and_offsets_hold():
    shown = plain(EVERYTHING)
    assert len(shown) == len(EVERYTHING)
    assert {each for each in shown if unicodedata.category(each) in ("Cc", "Cs")} == {"\n"}
    overrides = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
    assert not overrides & set(map(unicodedata.bidirectional, shown))


def test_ordinary_text_is_left_alone():
    text = "[/bold] [laughter] naïve 你好 می\u200cخواهم 👩\u200d💻\n"
    assert plain(text) == text


def test_an_escape_is_shown_and_white_space_is_joined():
    assert one_line(" a\x1b[31m\r\n\tb ") == "a␛[31m b"


def test_json_keeps_its_value():
    value = ["\x9b31m \u202e \x7f é"]
    shown = plain_json(json.dumps(value, ensure_ascii=False))
    assert json.loads(shown) == value
    assert plain(shown) == shown


def test_clock():
    assert [clock(0), clock(65.9), clock(3725)] == ["0:00", "1:05", "1:02:05"]
