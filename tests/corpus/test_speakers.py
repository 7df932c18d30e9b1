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
        ("Minutes\nAl: One\nmore\nBo: Two?\nAl: Three\nBo: Four", ["Al", "Bo", "Al", "Bo"]),
        ("[00:01:02] Ann: Hi\n[00:01:09] Bo Li: At 10:30: no", ["Ann", "Bo Li"]),
        ("00:01 - Ann: Hi\n[1/2/24, 9:05 PM] Bo: Yes", ["Ann", "Bo"]),
        ("Ann (00:01): Hi\r\nBo [0:09]:\r\nYes", ["Ann", "Bo"]),
        ("Ann (00:01): One turn", ["Ann"]),
        ("Ann Lee  0:03\nHi\n\n[Bo] 10:01:02\nYes", ["Ann Lee", "Bo"]),
        ("[SPEAKER_00]: Hi\nthere\n[SPEAKER_01]: Yes", ["SPEAKER_00", "SPEAKER_01"]),
        ("Lee, Ann: Hi\n>> J. Bo: Yes\nZoé : Oui", ["Lee, Ann", "J. Bo", "Zoé"]),
        ("Meeting\n[00:01] Ann: Hi\n[00:05] Bo: Yes", ["Ann", "Bo"]),
        ("Meeting\n\nAnn: Hi\nBo: Yes\nAnn: Good", ["Ann", "Bo", "Ann"]),
        ("Lee, Ann (Sales)   0:03\nHi\n\nBo Li   0:10\nYes", ["Lee, Ann (Sales)", "Bo Li"]),
        (
            "Operator\nHello.\nAnn J. Lee -- Chief Executive Officer\nSales rose.\n"
            "Bo Li -- Acme & Co. -- Analyst\r\nWhy?",
            ["Operator", "Ann J. Lee", "Bo Li"],
        ),
        ("New York -- A Short Guide\nIt is big.\nLos Angeles -- The President spoke.\n", []),
        ("Ann: Is the ferry late?\nBo: It is.", ["Ann", "Bo"]),
        ("Agent: hello\nCustomer: my card broke", ["Agent", "Customer"]),
        ("ann: is it up?\nbo: no\nbo: wait\nann: ok", ["ann", "bo", "bo", "ann"]),
        (
            "Ann: Why?\nEva van Loon: Two things.\nBattery life: terrible\nScreen: dim\n"
            "Note: She left.\nThe point is this: No.\nAnn: I see.\nAnn: Thanks.",
            ["Ann", "Eva van Loon", "Ann", "Ann"],
        ),
        ("Battery life: terrible\nScreen brightness: too dim\nCustomer service: rude", []),
        ("Ann: one\nBo: two", ["Ann", "Bo"]),
        ("Ann Price: It is late.\nTom Day: It is.", ["Ann Price", "Tom Day"]),
        ("Customer: It broke.\nSupport: We are sorry.\n" * 2, ["Customer", "Support"] * 2),
        ("(speaker 0) It is late.\n(speaker ?) It is.", ["speaker 0", "speaker ?"]),
        ("Camera: I like it.\nBattery: It dies.\nCamera: It is slow.\nScreen: We love it.", []),
        ("Inflation: Prices rise. Why?\nDeflation: Prices fall.", []),
        ("Germany: Exports fell.\nFrance: Prices rose.\n" * 3, []),
        ("Oslo: Rain.\nBergen: Sun.\nOslo: Snow.\nOslo: Wind.\nBergen: Fog.", []),
        ("Hinge: I oil the hinge daily.\nLid: I keep the lid shut.\n" * 2, []),
        ("Okafor: Prices rose.\nDubois: I doubt it.\n" * 2, ["Okafor", "Dubois"] * 2),
        ("Okafor: Prices rose.\nDubois: They fell.\n" * 11, ["Okafor", "Dubois"] * 11),
        ("Monday: We met.\nTuesday: Why did it rain?\nFriday: I rested.", []),
        ("Manager: Ready?\nUser Interface: Yes.\n" * 2, ["Manager", "User Interface"] * 2),
        ("09:00 Welcome: Ann Lee\n09:15 Keynote: Bridges", []),
        ("Battery Life: Terrible.\nScreen: Too dim.", []),
        ("Battery life: It dies at noon.\nScreen size: It is too small.\n" * 3, []),
        ("Battery: good\nScreen: dim\nBattery: bad\nScreen: fine", []),
        ("Battery: poor and it gets hot too\nScreen: too dim to read in the sun\n" * 2, []),
        ("Battery: The battery dies by noon.\nScreen: It is too dim.\n" * 2, []),
        ("10:01:02 kernel: usb gone\n10:01:03 sshd: closed\n10:01:04 kernel: usb found", []),
        ("Colour: Red\nSize: Large\nFit: Tight\n" * 3, []),
        ("Pros: It is cheap.\nCons: It is slow.\n" * 3, []),
        ("Customer: Acme\nProduct: drill\nIssue: it smokes", []),
        ("Error: The disk is full.\n" * 5, []),
        ("10:01:02 ERROR: disk full\n10:01:03 WARN: slow\n10:01:04 KeyError: x", []),
        ("npm: could not reach the server at all\n" * 5, []),
        ("电池：很差\n屏幕：太暗", []),
        ("Lunch 12:30\nBreak 14:00\n", []),
        ("Note: this is prose.", []),
        ("The plan failed.\nReason: no money.\nIt ended.", []),
        ("See http://example.org\nAt 10:30 we left", []),
    ],
)
def test_tags_are_found_and_blanked_in_place(text, names):
    tags = speaker_tags(text)
    assert [tag.name for tag in tags] == names
    expected = list(text)
    for tag in tags:
        expected[tag.start : tag.end] = " " * (tag.end - tag.start)
    assert without_speakers(text) == "".join(expected)
