import pytest

from summarizer.errors import InputError

TURNS = [("Ann Lee", 3, "Is the ferry late?"), ("Bo van Dam", 6, "It left at 10:30 today.")] * 2
TURNS = [(name, start + place // 2 * 6, said) for place, (name, start, said) in enumerate(TURNS)]
TEAMS = "Weekly call\n3 June 2025, 10:00AM\n1m 6s\n\nAnn Lee started transcription\n\n"
LAYOUTS = {
    "Teams, classic": ("", "0:0:{0}.0 --> 0:0:{0}.90\n{1}\n{2}\n", ""),
    "Teams, in paragraphs": ("", "0:0:{0}.0 --> 0:0:{0}.90\n\n{1}\n\n{2}\n", ""),
    "Teams": (TEAMS, "{1}   0:{0:02}\n{2}\n\n", "Ann Lee stopped transcription\n"),
    "Teams, copied": ("", "{1}\n0:{0:02}\n{2}\n", ""),
    "Otter": ("", "{1}  0:{0:02}  \n{2}\n\n", "Transcribed by https://otter.ai\n"),
    "time and name in brackets": ("", "[00:00:{0:02}] [{1}] {2}\n", ""),
    "time first": ("", "00:00:{0:02} - {1}: {2}\n", ""),
    "time in brackets first": ("", "[0:{0:02}] {1}: {2}\n", ""),
    "name first": ("", "{1} (00:{0:02}):\n{2}\n\n", ""),
    "name first, on one line": ("", "{1} [00:00:{0:02}]: {2}\n", ""),
    "Rev": ("", "{1}: (00:{0:02})\n{2}\n\n", ""),
    "Zoom's saved captions": ("", "[{1}] 00:00:{0:02}\n{2}\n\n", ""),
    "SBV": ("", "0:00:{0:02}.000,0:00:{0:02}.900\n{1}: {2}\n\n", ""),
    "printed": (
        "Detected language: English\n",
        "[00:{0:02}.000 --> 00:{0:02}.900]  {1}: {2}\n",
        "",
    ),
}


def written(layout):
    head, turn, foot = LAYOUTS[layout]
    return head + "".join(turn.format(start, name, said) for name, start, said in TURNS) + foot


def assert_the_turns(document):
    assert document.text.split("\n") == [said for _, _, said in TURNS]
    assert document.cues.speakers == [name for name, _, _ in TURNS]
    assert document.cues.seconds == [start for _, start, _ in TURNS]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_recording(read, layout):
    assert_the_turns(read({"a.txt": written(layout)}).first)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_in_word(read, zipped, layout):
    body = "".join(f"<p><t>{line}</t></p>" for line in written(layout).split("\n"))
    assert_the_turns(read({"a.docx": zipped({"word/document.xml": f"<d>{body}</d>"})}).first)


def test_a_transcript_in_markdown_keeps_its_front_matter(read):
    turns = "".join(f"**{name}** 0:{start:02}\n{said}\n\n" for name, start, said in TURNS)
    document = read({"a.md": f"---\ncity: Oslo\n---\n{turns}"}).first
    assert_the_turns(document)
    assert document.metadata == {"city": "Oslo"}


@pytest.mark.parametrize("layout", ["Teams", "Teams, classic"])
@pytest.mark.parametrize("guest", ["+44 7700 900123", "Ann's phone", "Li, Bo (Sales)"])
def test_teams_guests_have_any_name(read, layout, guest):
    turn = LAYOUTS[layout][1]
    turns = "".join(turn.format(start, name, said) for name, start, said in TURNS)
    assert read({"a.txt": turns + turn.format(15, guest, "Yes.")}).first.cues.speakers[-1] == guest


def test_turns_above_the_first_time_are_speech(read):
    text = "Ann: Hello\nBo: Hi\n00:05:00\nAnn: Ready?\n00:10:00\nBo: Yes.\n00:15:00\nAnn: Go."
    assert read({"a.txt": text}).first.text == "Hello\nHi\nReady?\nYes.\nGo."


def test_a_heading_is_reported_and_an_introduction_is_kept(read):
    found = read({"a.txt": f"We met on the quay.\n{written('Teams')}"})
    assert found.first.text.startswith("We met on the quay.\nIs the ferry")
    assert "Weekly call / 3 June 2025, 10:00AM" in found.notes[0]


@pytest.mark.parametrize(
    "panel",
    [
        "0:59\nthe bridge is closed for\n1:01\n10 minutes each day\n",
        "0:59 the bridge is closed for\n1:01 10 minutes each day\n",
        "0:5959 secondsthe bridge is closed for\n1:011 minute, 1 second10 minutes each day\n",
        "0:59\n59 seconds\nthe bridge is closed for\n1:01\n10 minutes each day\n",
    ],
)
def test_youtubes_panel(read, panel):
    document = read({"a.txt": panel}).first
    assert document.text == "the bridge is closed for 10 minutes each day"
    assert document.cues.seconds == [59, 61]


@pytest.mark.parametrize(
    ("name", "head", "row"),
    [
        ("a.srt", "", "1\n00:00:0{0},000 --> 00:00:0{1},000\n{2}\n\n"),
        ("a.vtt", "WEBVTT\n\n", "00:00:0{0}.000 --> 00:00:0{1}.000\n{2}\n\n"),
        ("a.txt", "main: processing\n", "[00:00:0{0}.000 --> 00:00:0{1}.000]  {2}\n"),
        ("a.csv", "start,end,text\n", '{0}000,{1}000,"{2}"\n'),
    ],
)
def test_whisper_cpps_tokens_are_joined_into_words(read, name, head, row):
    tokens = ["", " The", " bo", "iler", " [", "BLANK", "_AUDIO]", " broke", "."]
    rows = "".join(row.format(at, at + 1, token) for at, token in enumerate(tokens))
    assert read({name: head + rows}).first.text == "The boiler broke."


@pytest.mark.parametrize(
    "text",
    [
        "9:00 Welcome\n9:30 Keynote on ferries\n10:30 Coffee\n",
        "A talk about ferries.\n0:00 Intro\n2:10 Timetables\n7:45 Fares\n",
        "00:00:01 ERROR: disk full on the node\n00:00:03 WARN: retry in a while\n",
        "GEN 1:25 And so the beasts were made.\nGEN 2:18 And a helper was made.\n",
        "Matthew 3:11\nA verse about water.\n",
        "At 0:10 we left the quay and sailed on\nBy 0:20 we were home again and dry\n",
        "Intro 0:00\nFares 1:20\n",
        "We left at 10:30\nand came back at 11:45\nin the rain.\n",
        "10:30 AM We left the quay and sailed\n10:35 AM We came back in the rain\n",
        "Cues look like this.\n" * 20 + "00:00:01,000 --> 00:00:02,000\nHello\n",
    ],
)
def test_other_text_with_times_stays_as_it_is(read, text):
    assert read({"a.txt": text}).first.text == text


@pytest.mark.parametrize("name", ["a.ass", "a.txt"])
def test_ass_is_refused(read, name):
    with pytest.raises(InputError, match=r"(?i)ass (subtitle )?files are not read.*SRT"):
        read({name: "[Script Info]\nTitle: A\n[Events]\nDialogue: 0,0:00:01.00,0:00:02.00,,Hi\n"})
