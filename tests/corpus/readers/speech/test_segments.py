import pytest

from summarizer.errors import InputError


def test_ctm_keeps_a_sentence_whole_through_crosstalk(read):
    found = read(
        {
            "a.ctm": ";; comment\nr1 A 0.0 0.3 big 0.5\nr1 A 0.3 0.3 big(2) 0.25\n"
            "r1 A 0.6 0.3 dog 1\nr1 A 0.9 0.1 <unk> 0.9\nr1 A 5.0 0.3 gone\n"
            "r1 B 0.2 0.3 yes 0.8\nr2 A 0 1 cat;tag\ntorn line\n"
        }
    )
    assert found.texts == {"r1": "big big dog\nyes\ngone", "r2": "cat"}
    assert found.first.expected_counts == {"big": 0.75, "dog": 1, "yes": 0.8, "gone": 1}
    assert found.first.cues.speakers == ["A", "A", "A", "B", "A"]
    assert len(found.notes) == 1
    assert "a.ctm:9: not" in found.notes[0]


def test_ctm_takes_the_first_alternative(read):
    ctm = "r 1 * * <ALT_BEGIN>\nr 1 0 1 in\nr 1 * * <ALT>\nr 1 0 1 inn\nr 1 * * <ALT_END>\n"
    assert read({"a.ctm": ctm + "r 1 1 1 time\nr 1 2 0 .\n"}).first.text == "in time."


def test_ctm_names_its_speakers_and_reports_two_lines_run_together(read):
    ctm = "r 1 0 1 owls 1 lex ann\nr 1 1 1 hunt 1 lex NA\nr 1 2 1 at 1 r 1 3 1 night 1\n"
    found = read({"a.ctm": ctm})
    assert (found.first.text, found.first.cues.speakers) == ("owls\nhunt", ["ann", "1"])
    assert "a.ctm:3: not" in found.notes[0]


@pytest.mark.parametrize("name", ["a.ctm", "a.stm"])
def test_prose_under_a_recognizers_ending_is_refused(read, name):
    with pytest.raises(InputError, match=rf"{name}: no line is .* rename it to \.txt"):
        read({name: "The owls hunt at night by the barn.\n"})


def test_ctm_word_ids_need_their_table(read):
    with pytest.raises(InputError, match=r"no words\.txt"):
        read({"a.ctm": "r 1 0 1 5\n"})
    assert read({"a.ctm": "r 1 0 1 5\n", "words.txt": "<eps> 0\nowl 5\n"}).first.text == "owl"


def test_log_scores_are_not_taken_for_confidences(read):
    found = read({"a.ctm": "r 1 0 1 owl -6.7\nr 1 1 1 hoots -2\n"})
    assert found.first.expected_counts is None
    assert "no probabilities" in found.notes[0]


def test_chinese_characters_are_joined_into_words(read):
    ctm = "r 1 0 1 电 0.5\nr 1 1 1 脑 1.0\n"
    assert read({"a.ctm": ctm}).first.expected_counts == {"电脑": 0.75}
    assert read({"b.ctm": "r 1 0 1 电脑\nr 1 1 1 坏\n"}).first.text == "电脑 坏"


def test_stm(read):
    document = read(
        {
            "a.stm": "r 1 ann 0 2 <o,f0> it { is / was } { @ / uh } (<hes>) (very) cold\n"
            "r 1 gap 2 3 <o> ignore_time_segment_in_scoring\nr 1 ann 3 4\n"
            "r 2 bo 4 5 IGNORE_TIME_SEGMENT_IN_SCORING\nr 2 bo 5 6 {laugh} quite\n"
        }
    ).first
    assert document.text == "it is very cold\nquite"
    assert (document.cues.speakers, document.cues.seconds) == (["ann", "bo"], [0, 5])


def test_fisher_text(read):
    call = "\x1b[32m# call.sph\x1b[0m\n\n1.00 2.50 A: we keep [noise]\n\n"
    call += "2.60 4.00 A: (( two )) hens\nand geese\n"
    document = read({"a.txt": call + "3.00 3.50 B: oh\n"}).first
    assert document.text == "we keep two hens and geese\noh"
    assert document.cues.speakers[-2:] == ["A", "B"]


@pytest.mark.parametrize("quote", ['""', '\\"'])
def test_whisper_cpps_csv(read, quote):
    rows = f'0,1500,0," Say {quote}no, thanks{quote}."\n1500,3000,1," No."\n'
    [document] = read({"a.csv": f"start,end,speaker,text\n{rows}"}).documents
    assert (document.text, document.cues.seconds) == ('Say "no, thanks".\nNo.', [0, 1.5])
    assert document.cues.speakers == ["Speaker 0", "Speaker 1"]


@pytest.mark.parametrize(
    "table",
    [
        "Call\n\nStart;End;Speaker;Text;Mood\n"
        "0;1,5;0.0;\x1b[1mIt was;calm\n;;;;\n1,5;3;0.0;late.;sad\n",
        "start;end;speaker;text\n0;1\xa0500;0\0;It was\n1 500;3 000;0;late.\n",
        'start, end, speaker, text\n0, 1500, 0, "It was"\n1500, 3000, 0, "late."\n',
    ],
)
def test_a_timed_table_as_people_save_it(read, table):
    [document] = read({"a.csv": table}).documents
    assert (document.text, document.cues.seconds) == ("It was late.", [0, 1.5])
    assert document.cues.speakers == ["Speaker 0"] * 2


def test_the_segments_of_several_recordings_stay_a_table(read):
    rows = "".join(f"{call},{at},{at + 1},It was late.\n" for call in "ab" for at in range(3))
    assert len(read({"a.csv": f"call,start,end,text\n{rows}"}).documents) == 6


def test_whispers_tsv_is_one_transcript(read):
    found = read({"a.tsv": 'start\tend\ttext\n0\t1500\t"It was\n1500\t3000\tlate.\n'})
    assert (found.texts, found.notes) == ({"a": '"It was late.'}, [])
    assert found.first.cues.seconds == [0, 1.5]
