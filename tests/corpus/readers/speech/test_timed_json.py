import json

import pytest

from summarizer.corpus.readers.speech.signatures import timed_json
from summarizer.errors import InputError

WORDS = [("Owls", 1.0, 1.5, 0.5), ("hunt.", 1.5, 2.0, 0.75)]


def words(text, confidence, unit=1, spell=str):
    return [
        {text: spell(word), "start": start * unit, "end": end * unit, confidence: value}
        for word, start, end, value in WORDS
    ]


def bare(word):
    return word.lower().strip(".")


def segments(words):
    return {"segments": [{"start": 1, "end": 2, "text": " Owls hunt.", "words": words}]}


def aws_items():
    items = [
        {
            "start_time": str(start),
            "end_time": str(end),
            "alternatives": [{"content": word.strip("."), "confidence": str(value)}],
        }
        for word, start, end, value in WORDS
    ]
    return [*items, {"type": "punctuation", "alternatives": [{"content": ".", "confidence": "0"}]}]


def cpp(text, start, end, **more):
    return {"text": text, "offsets": {"from": start, "to": end}, **more}


def deepgram(words):
    return {"alternatives": [{"words": words}]}


TOKENS = [
    cpp("[_BEG_]", 0, 0, p=0.1),
    cpp(" Owls", 1000, 1500, p=0.5),
    cpp(" hunt", 1500, 2000, p=0.75),
    cpp(".", 2000, 2000, p=0.1),
]
OUTPUTS = {
    "whisper": segments(words("word", "probability", spell=" {}".format)),
    "whisper-timestamped": segments(words("text", "confidence")),
    "whisperx": segments(words("word", "score")),
    "whisper.cpp": {"transcription": [cpp(" Owls hunt.", 1000, 2000, tokens=TOKENS)]},
    "vosk": {"result": words("word", "conf"), "text": "Owls hunt."},
    "vosk list": [{"partial": "ow"}, {"result": words("word", "conf")}, {"text": ""}],
    "aws": {"results": {"transcripts": [], "items": aws_items()}},
    "deepgram": {"results": {"channels": [deepgram(words("punctuated_word", "confidence"))]}},
    "assemblyai": {"audio_url": "", "words": words("text", "confidence", 1000)},
}


@pytest.mark.parametrize("name", OUTPUTS)
def test_every_recognizer_gives_the_same_document(read, name):
    document = read({"a.json": json.dumps(OUTPUTS[name])}).first
    assert document.text == "Owls hunt."
    assert document.expected_counts == {"owls": 0.5, "hunt": 0.75}
    assert (document.cues.offsets, document.cues.seconds) == ([0, 5], [1.0, 1.5])


def heard(text, start, end, time=lambda seconds: seconds, **more):
    """The words under a vendor's names, each with a speaker of its own."""
    return [
        {text: word, start: time(begins), end: time(ends)}
        | {key: value(place) for key, value in more.items()}
        for place, (word, begins, ends, _) in enumerate(WORDS)
    ]


def ms(seconds):
    return int(seconds * 1000)


def google(transcript, words, **more):
    return {"alternatives": [{"transcript": transcript, "words": words}], **more}


def speechmatics(content, start, speaker):
    best = {"content": content, "confidence": 1, "speaker": speaker}
    return {"start_time": start, "end_time": start + 0.5, "alternatives": [best]}


def numbered(place):
    return place + 1


GOOGLE = heard("word", "startTime", "endTime", "{}s".format)
TAGGED = heard("word", "startTime", "endTime", "{}s".format, speakerTag=numbered)
ELEVEN = heard("text", "start", "end", speaker_id=numbered, logprob=lambda _: 0)
EVENT = {"text": "(footsteps on a path)", "type": "audio_event", "start": 2, "end": 3}
TWO_SPEAKERS = {
    "google": {
        "results": [google("Owls", GOOGLE[:1]), google("hunt.", GOOGLE[1:]), google("", TAGGED)]
    },
    "google, cumulative": {
        "response": {"results": [google("Owls", TAGGED[:1]), google(" hunt.", TAGGED)]}
    },
    "google v2": {
        "results": [
            google(word["word"], [word])
            for word in heard(
                "word", "start_offset", "end_offset", "{}s".format, speaker_label=numbered
            )
        ]
    },
    "google for node": {
        "results": [
            google(
                "Owls hunt.",
                heard(
                    *("word", "startTime", "endTime"),
                    lambda time: {"seconds": str(int(time)), "nanos": time % 1 * 1e9},
                    speakerTag=numbered,
                ),
            )
        ]
    },
    "azure": {
        "recognizedPhrases": [
            {"speaker": place, "offsetInTicks": start * 1e7, "nBest": [{"display": word}]}
            for place, (word, start, _, _) in enumerate(WORDS, 1)
        ]
    },
    "azure, fast": {
        "combinedPhrases": [{"text": "Owls hunt."}],
        "phrases": heard("text", "offsetMilliseconds", "x", ms, speaker=numbered),
    },
    "rev.ai": {
        "monologues": [
            {"speaker": place, "elements": [word, {"type": "punct", "value": " "}]}
            for place, word in enumerate(heard("value", "ts", "end_ts"), 1)
        ]
    },
    "speechmatics": {
        "results": [
            speechmatics("Owls", 1, "1"),
            speechmatics("hunt", 1.5, "2"),
            speechmatics(".", 2, "UU"),
        ]
    },
    "elevenlabs": {"text": "Owls hunt.", "words": [ELEVEN[0], {"text": " "}, ELEVEN[1], EVENT]},
    "call analytics": {
        "Transcript": heard(
            "Content", "BeginOffsetMillis", "EndOffsetMillis", ms, ParticipantRole=numbered
        )
    },
    "watson": {
        "results": [
            {"alternatives": [{"transcript": "Owls hunt. ", "timestamps": [w[:3] for w in WORDS]}]}
        ],
        "speaker_labels": [{"from": 1.0, "speaker": 1}, {"from": 1.5, "speaker": 2}],
    },
    "a bare list": heard("text", "start", "end", speaker=numbered, mood=str),
    "wrapped, in milliseconds": {
        "data": {"turns": heard("content", "startTime", "endTime", ms, speakerId=numbered)}
    },
    "in ticks": heard("text", "start", "end", lambda time: time * 1e7, speaker=numbered),
    "in a list of one": [{"segments": heard("text", "start", "end", speaker=numbered)}],
    "clock times": heard("text", "start", "end", "00:00:0{}".format, speaker=numbered),
    "in two views": {
        "sentences": heard("text", "start", "end"),
        "utterances": heard("text", "start", "end", speaker=numbered),
    },
}


@pytest.mark.parametrize("name", TWO_SPEAKERS)
def test_every_vendor_gives_the_same_times_and_speakers(read, name):
    [document] = read({"a.json": json.dumps(TWO_SPEAKERS[name])}).documents
    assert document.text == "Owls\nhunt."
    assert document.cues.seconds == [1, 1.5]
    assert document.cues.speakers == ["Speaker 1", "Speaker 2"]


def test_a_segment_a_line(read):
    lines = "\n".join(map(json.dumps, heard("text", "start", "end")))
    assert read({"a.jsonl": lines}).texts == {"a": "Owls hunt."}
    assert len(read({"a.jsonl": lines}, text_column="text").documents) == 2


def test_a_number_is_text_and_a_row_without_text_is_reported(read):
    rows = [{"text": "Owls"}, {"text": 42}, {"txet": "voles"}, {"text": ["mice"]}]
    timed = [row | {"start": at, "end": at + 1} for at, row in enumerate(rows)]
    found = read({"a.json": json.dumps({"segments": timed})})
    assert found.first.text == "Owls 42"
    assert found.notes[0].endswith("not where it belongs: voles mice")


def test_a_google_result_without_a_transcript_replaces_nothing(read):
    results = [google("Owls", TAGGED[:1]), google("", TAGGED[1:]), {"alternatives": [{}]}]
    found = read({"a.json": json.dumps({"results": [r | {"language": "en"} for r in results]})})
    assert (found.first.text, found.notes) == ("Owls\nhunt.", [])


@pytest.mark.parametrize(("duration", "text"), [(2.9, "owls hunt"), (0.5, "owls\nhunt")])
def test_a_duration_shows_where_a_pause_begins(read, duration, text):
    rows = [{"text": "owls", "start": 0.1, "duration": duration}, {"text": "hunt", "start": 3}]
    assert read({"a.json": json.dumps(rows)}).first.text == text


def test_youtubes_json3(read):
    first = [{"utf8": "it&#39;s"}, {"utf8": " late", "tOffsetMs": 400, "acAsrConf": 0}]
    events = [
        {"tStartMs": 0, "dDurationMs": 9000, "id": 1},
        {"tStartMs": 1000, "dDurationMs": 5000, "segs": first},
        {"tStartMs": 1900, "aAppend": 1, "segs": [{"utf8": "\n"}]},
        {"tStartMs": 2000, "segs": [{"utf8": ">> go\nhome"}]},
    ]
    document = read({"a.json3": json.dumps({"events": events})}).first
    assert (document.text, document.cues.seconds) == ("it's late\ngo home", [1, 1.4, 2])


def test_words_take_their_punctuation_from_the_text_beside_them(read):
    data = {"text": "Owls hunt.", "words": words("word", "x", spell=bare)}
    document = read({"a.json": json.dumps(data)}).first
    assert (document.text, document.cues.seconds) == ("Owls hunt.", [1, 1.5])


def test_several_recordings_in_one_file(read):
    data = {name: [{"start": 0, "end": 1, "text": f"{name} sing."}] for name in ("owls", "larks")}
    assert read({"a.json": json.dumps(data)}).texts == {
        "a:owls": "owls sing.",
        "a:larks": "larks sing.",
    }


def test_triples_of_start_end_and_text(read):
    assert read({"a.json": '[[0, 1.5, "Owls"], [1.5, 2, "hunt."]]'}).texts == {"a": "Owls hunt."}


def test_timed_json_of_an_unknown_layout_is_refused(read):
    files = {"a.json": json.dumps({"items": heard("w", "t0", "t1")})}
    turns = [{"who": "Ann Lee", "items": heard("w", "t0", "t1")}] * 2
    with pytest.raises(InputError, match="unknown layout"):
        read({"b.json": json.dumps(turns)})
    with pytest.raises(InputError, match=r"timed JSON of an unknown layout.*w, t0, t1.*SRT"):
        read(files)
    assert len(read(files, text_column="w").documents) == 2


def test_segments_without_words_count_as_text(read):
    document = read({"a.json": json.dumps(segments(None))}).first
    assert (document.text, document.expected_counts) == ("Owls hunt.", None)


def test_a_word_in_parts_has_their_mean_confidence(source):
    parts = [{"word": "电", "probability": 0.5}, {"word": "脑", "probability": 1}]
    data = {"segments": [{"start": 0, "end": 1, "text": "电脑。", "words": parts}]}
    [document] = timed_json(source(json.dumps(data)))
    assert (document.text, document.expected_counts) == ("电脑。", {"电脑": 0.75})


def test_aws_speakers(source):
    turns = [{"items": [{"start_time": str(w[1]), "speaker_label": w[0]} for w in WORDS]}]
    results = {"transcripts": [], "items": aws_items(), "speaker_labels": {"segments": turns}}
    [document] = timed_json(source(json.dumps({"results": results})))
    assert (document.text, document.cues.speakers) == ("Owls\nhunt.", ["Owls", "hunt."])


def test_channels_are_put_in_order_of_time(source):
    first, second = words("word", "confidence", spell=bare)
    data = {"results": {"channels": [deepgram([second]), deepgram([first])]}}
    [document] = timed_json(source(json.dumps(data)))
    assert (document.text, document.cues.speakers) == ("owls\nhunt", ["Channel 1", "Channel 0"])


@pytest.mark.parametrize(
    "table",
    [
        [{"id": 1, "text": "a"}],
        [{"start": 1, "end": 2, "text": "a", "label": "b"}],
        {"id": 1, "start": 1, "end": 2, "text": "a"},
        {"results": [{"text": "a"}]},
        {"results": [{"transcript": "a b", "id": 1}, {"transcript": "c d", "id": 2}]},
        [{"start": n, "end": n + 1, "text": "a b", "label": "xy"[n]} for n in range(2)],
        [{"audio": f"{n}.wav", "offset": 0, "duration": 3, "text": "a b"} for n in range(3)],
        [{"start": n, "end": n + 1, "text": "a b", "call_id": n // 2} for n in range(4)],
        [{"timestamp": 1_700_000_000 + n, "text": "a b", "speaker": "x"} for n in range(3)],
        [{"start": f"2024-01-0{n}", "end": "2024-02-01", "text": "a b"} for n in (1, 2)],
        [{"start": 1990 + n, "end": 2000, "text": "a b", "firm": "x"} for n in range(3)],
        {"text": "a " * 99, "spans": [{"start": n, "end": n + 1, "text": "a"} for n in (0, 2)]},
        {"text": "a", "words": 1},
        ["a", "b"],
        [[1, 5, "a b"], [2, 1, "c d"]],
        [{"start_time": 1_700_000_000 + n, "duration": 30, "about": "a b"} for n in range(3)],
        [],
    ],
)
def test_other_json_is_left_to_the_table_reader(source, table):
    assert timed_json(source(json.dumps(table))) == []


def test_vosk_as_it_prints_its_results(read):
    def result(word, start):
        heard = [{"conf": 0.5, "end": start + 1, "start": start, "word": word}]
        return json.dumps({"result": heard, "text": word}, indent=2)

    printed = "\n".join(['{\n  "partial" : "do"\n}', result("dogs", 0), result("bark", 1)])
    found = read({"a.json": printed})
    assert found.texts == {"a": "dogs bark"}
    assert found.first.expected_counts == {"dogs": 0.5, "bark": 0.5}


def test_of_whispers_five_files_only_the_json_is_read(read):
    files = {f"out/a.{ending}": "Dogs bark." for ending in ("srt", "tsv", "txt", "vtt")}
    files["out/a.json"] = json.dumps({"segments": [{"start": 0, "end": 1, "text": "Dogs bark."}]})
    found = read(files | {"out/b.txt": "Cats purr."}, "out")
    assert found.texts == {"a": "Dogs bark.", "b": "Cats purr."}
    assert ["another format of a.json" in note for note in found.notes] == [True] * 4


def test_of_vosks_alternatives_the_first_is_read(read):
    rivals = [
        {"confidence": 220, "result": [{"start": 0, "end": 1, "word": word}], "text": word}
        for word in ("one", "won")
    ]
    assert read({"a.json": json.dumps({"alternatives": rivals})}).texts == {"a": "one"}


def test_vosk_transcriber(read):
    terms = [{"confidence": 0.5, "start": 0, "end": 1, "text": word} for word in ("go", "on")]
    written = json.dumps({"monologues": [{"terms": terms}], "text": ["go on"]})
    assert read({"a.json": written}).first.expected_counts == {"go": 0.5, "on": 0.5}
