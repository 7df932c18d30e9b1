import pytest

from summarizer.errors import InputError


def srt(*texts, gap=0):
    return "".join(
        f"{n + 1}\n00:{n // 10:02}:{n % 10 * 6:02},000 --> "
        f"00:{n // 10:02}:{n % 10 * 6 + 5 - gap:02},900\n{text}\n\n"
        for n, text in enumerate(texts)
    )


CLEAN = srt("The café opens\nat <i>nine</i>", "on {\\an8}weekdays. Fish &amp; chips:", "42")
SAID = "The café opens at nine on weekdays. Fish & chips: 42"


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN,
        CLEAN.replace("\n", "\r\n").encode("utf-16"),
        CLEAN.replace("\n", "\n\n"),
        CLEAN.replace("\n\n", "\n"),
        CLEAN.replace("\n", " \n"),
        CLEAN.replace(",", ".").replace(" --> ", "-->"),
        CLEAN.replace("opens", "\x1b[32mopens\x1b[0m"),
        CLEAN[2:].replace("\n2\n", "\n").replace("\n3\n", "\n"),
    ],
)
@pytest.mark.parametrize("name", ["talk.srt", "talk.txt"])
def test_a_sentence_runs_across_cues_however_the_file_was_saved(read, saved, name):
    document = read({name: saved}).first
    assert document.text == SAID
    assert document.cues.seconds == [0, 6, 12]
    assert document.cues.offsets == [0, SAID.index("on week"), SAID.index("42")]
    assert document.expected_counts is None


def test_rolling_captions_count_once_but_a_word_said_twice_stays(read):
    cues = [" \nrain<00:00:00.500><c> falls</c>", "rain falls\n ", "rain falls\nagain", "again\n "]
    assert read({"a.srt": srt(*cues, "again\nagain")}).first.text.split() == [
        *("rain", "falls", "again", "again")
    ]
    assert read({"b.srt": srt("No.", "No.", "Go.")}).first.text == "No. No. Go."


def test_highlighted_words_count_once(read):
    cues = srt("<u>Tea</u> is ready.", "Tea <u>is</u> ready.", "Tea is <u>ready.</u>")
    assert read({"a.srt": cues}).first.text == "Tea is ready."


def test_voices_ids_and_comments(read):
    vtt = (
        "WEBVTT\n\nab-1/2-0\n0:0:3.0 --> 0:0:5.0\n<v Ann Lee>We could move</v>\n\nNOTE checked\n\n"
        "ab-1/3-0\n0:0:4.0 --> 0:0:4.5\n<v.loud Bo>Right.</v>\n\n"
        "ab-1/2-1\n0:0:5.0 --> 0:0:7.0 align:start\n<v Ann Lee>the date.\nOr not.</v>\n"
    )
    document = read({"a.vtt": vtt}).first
    assert document.text == "We could move the date. Or not.\nRight."
    assert document.cues.speakers == ["Ann Lee", "Ann Lee", "Bo"]
    assert document.cues.seconds == [3, 5, 4]


@pytest.mark.parametrize("names", [("ann (she/her)", "Bo"), ("[SPEAKER_00]", "[SPEAKER_01]")])
def test_names_before_a_colon_are_speakers(read, names):
    document = read({"a.srt": srt(f"{names[0]}: Hi.", f"{names[1]}: Note: hello.")}).first
    assert document.text == "Hi.\nNote: hello."
    assert document.cues.speakers == [name.strip("[]") for name in names]


@pytest.mark.parametrize("name", ["O'Brien", "María de la Cruz", "Dr. J. Smith-Jones", "Élodie"])
def test_a_name_that_comes_once_gets_its_words(read, name):
    cues = ["Ann: Why?", "Tell me.", f"{name}: It rained.", "A lot.", "Ann: I see."]
    assert read({"a.srt": srt(*cues)}).first.cues.speakers == ["Ann", "Ann", name, name, "Ann"]


@pytest.mark.parametrize("field", ["Battery life: poor", "Error: No disk.", "Screen: dim"])
def test_a_field_among_speakers_keeps_its_words(read, field):
    document = read({"a.srt": srt("Ann: Why?", "Bo: It says", field, "Ann: I see.")}).first
    assert document.text == f"Why?\nIt says {field}\nI see."


@pytest.mark.parametrize(
    "cues",
    [
        ["Battery: poor", "Screen: dim"],
        ["he said: Go.", "We went.", "It rained.", "he said: Stop.", "We did."],
        ["Okay: We go.", "It rained.", "Okay: We stop."],
        ["Good Morning\neveryone here.", "New York\nis big."],
    ],
)
def test_what_only_looks_like_a_name_keeps_its_words(read, cues):
    assert read({"a.srt": srt(*cues)}).first.text.split() == " ".join(cues).split()


@pytest.mark.parametrize("name", ["Marta", "Okonkwo"])
def test_a_lone_speaker_is_known_by_heading_every_cue(read, name):
    assert read({"a.srt": srt(f"{name}: Go.", f"{name}: Now.")}).first.cues.speakers == [name] * 2


def test_a_colon_alone_makes_no_speaker(read):
    cues = ["Formats differ.", "PDF: that is one.", "So it goes."]
    assert read({"a.srt": srt(*cues)}).first.text == " ".join(cues)


def test_pauses_and_turns_cut_text_without_punctuation(read):
    assert read({"a.srt": srt("one two", "[Music]", ">> three")}).first.text == "one two\nthree"
    assert read({"b.srt": srt("one two", "three", gap=2)}).first.text == "one two\nthree"
    assert read({"c.srt": srt("One two", "three.", gap=2)}).first.text == "One two three."


def test_a_loop_is_kept_once_and_reported(read):
    found = read({"a.srt": srt("We land.", *["Thanks for watching!"] * 30, "No no no no no no.")})
    assert found.first.text == "We land. Thanks for watching! No no no no no no."
    assert found.first.cues.seconds == [0, 6, 186]
    assert '"thanks for watching" is repeated 30 times from 0:00:06' in found.notes[0]


def test_a_recording_that_is_all_one_loop(read):
    assert read({"a.srt": srt(*["Thank you."] * 30)}).first.text == "Thank you."


def test_a_loop_in_chinese(read):
    assert read({"a.srt": srt("开始。" + "谢谢观看，" * 9 + "结束。")}).first.text == (
        "开始。谢谢观看，结束。"
    )


def test_whisper_printed_output(read):
    printed = "[00:00.000 --> 00:02.000]  It was\n[00:02.000 --> 00:03.000]  late.\n"
    assert read({"a.txt": printed}).first.text == "It was late."


@pytest.mark.parametrize(("text", "cause"), [("Only prose.", "no cue times"), ("", "empty")])
def test_a_file_without_cues(read, text, cause):
    with pytest.raises(InputError, match=cause):
        read({"a.srt": text})


def test_faster_whispers_printed_output(read):
    found = read({"a.txt": "[0.00s -> 62.50s]  It was\n[62.50s -> 63.00s]  late.\n"}).first
    assert (found.text, found.cues.seconds) == ("It was late.", [0, 62.5])


def test_webvtt_ids_of_any_kind_and_ruby_are_no_words(read):
    cues = ["1\n00:01.0 --> 00:02.0\n<ruby>Count<rt>kaunt</rt></ruby>", "00:02.0 --> 00:03.0\n42"]
    written = "\n\n".join(["WEBVTT", *cues, "00:03.0 --> 00:04.0\nto", "a-1\n0:4.0 --> 0:5.0\nend"])
    assert read({"a.vtt": written}).first.text == "Count 42 to end"


def test_words_on_the_line_of_the_times_are_kept_and_settings_are_not(read):
    cues = "00:01.0 --> 00:02.0 We left\n\n00:02.0 --> 00:03.0 X1:40 line:0%\nat noon.\n"
    assert read({"a.srt": cues}).first.text == "We left at noon."


def test_webvtt_speech_with_damaged_times_is_kept(read):
    cues = "WEBVTT\nKind: captions\n\n00:01.0 to 2\nWe left.\n\n00:02.0 --> 00:03.0\nIt rained."
    found = read({"a.vtt": cues})
    assert found.first.text == "We left.\nIt rained."
    assert "Kind" not in found.notes[0]


def test_zoom_names_everyone_however_they_call_themselves(read):
    names = ["Ann Lee", "Bo Li", "Ann Lee", "Bo Li", "the back room iPad"]
    assert read({"a.srt": srt(*(f"{name}: Yes." for name in names))}).first.cues.speakers == names


def test_cue_ids_are_no_words_even_without_the_webvtt_header(read):
    cues = "".join(f"0f3a-77c1/{n}-0\n0:{n}.0 --> 0:{n}.9\nGo {n}.\n\n" for n in (1, 2))
    assert read({"a.srt": cues}).first.text == "Go 1. Go 2."


def test_a_zoom_caller_is_known_by_number(read):
    found = read({"a.srt": srt("Ann Lee: Hello.", "+1 555 0100: Hi.", "Bo: Yes.")}).first
    assert found.cues.speakers == ["Ann Lee", "+1 555 0100", "Bo"]
