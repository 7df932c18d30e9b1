"""A damaged transcript gives sound documents, or a GistmapError that names it. No spoken word goes
missing without a note. For a long run, set GISTMAP_FUZZ_ROUNDS to some thousands."""

import json
import math
import os
import random
import re
from contextlib import suppress
from copy import deepcopy
from functools import reduce
from operator import getitem

import orjson
import pytest

from summarizer.corpus.documents import Document
from summarizer.corpus.readers.formats import format_of, read_file
from summarizer.errors import GistmapError

ROUNDS = int(os.environ.get("GISTMAP_FUZZ_ROUNDS", "15"))
WORDS = ["quokka", "zebu", "wombat", "oryx", "gharial", "ibex"]
TURNS = [(2 * at + 1, ["Ann Lee", "Tom Day"][at % 2], word) for at, word in enumerate(WORDS)]


def lines(turn, head=""):
    return head + "".join(turn.format(at, at + 1, name, word) for at, name, word in TURNS)


def rows(text, start, end, speaker="speaker", time=lambda seconds: seconds):
    return [{text: word, start: time(at), end: time(at + 1), speaker: n} for at, n, word in TURNS]


def ms(seconds):
    return 1000 * seconds


def best(row, *keys):
    return {key: row[key] for key in row if key not in keys} | {
        "alternatives": [{key: row[key] for key in keys}]
    }


SEGMENTS, TIMED_WORDS = rows("text", "start", "end"), rows("word", "start", "end")
TEXTS = {
    "a.srt": lines("{0}\n00:00:{0:02},000 --> 00:00:{1:02},000\n{2}: The <i>{3}</i> ran.\n\n"),
    "a.vtt": lines("id-{0}\n00:{0:02}.000 --> 00:{1:02}.000\n<v {2}>A {3}.</v>\n\n", "WEBVTT\n\n"),
    "teams.txt": lines("0:0:{0}.0 --> 0:0:{1}.0\n{2}\nThe {3} ran.\n"),
    "otter.txt": lines("{2}  0:{0:02}\nThe {3} ran.\n\n", "Weekly call\n\n"),
    "typed.txt": lines("[00:00:{0:02}] [{2}] The {3} ran.\n"),
    "panel.txt": lines("0:{0:02}\nand then the {3} ran away\n"),
    "printed.txt": lines("[00:{0:02}.000 --> 00:{1:02}.000]  The {3} ran.\n"),
    "fisher.txt": lines("{0}.00 {1}.00 A: the (( {3} )) ran\n"),
    "a.ctm": lines("call A {0}.0 1.0 {3} 0.5\n"),
    "a.stm": lines("call A ann {0} {1} <o> the {3} {{ ran / run }}\n"),
    "a.tsv": lines("{0}000\t{1}000\tThe {3} ran.\n", "start\tend\ttext\n"),
    "a.csv": lines('{0}000,{1}000,{2}," The {3} ran."\n', "start,end,speaker,text\n"),
    "a.jsonl": "".join(f"{json.dumps(row)}\n" for row in SEGMENTS),
    "a.sau": lines("u{0} [ {3} 0.5 0 0.5 ] [ ran 1 ]\n"),
    "kaldi.txt": lines("u{0}\n0 1 {3} 1,2,3\n0 1 rat 2,1,\n1 2 ran\n2 1,1,\n\n"),
    "a.plf": lines("((('{3}', -1, 1),('rat', -2, 2),),(('ran', 0, 1),),)\n"),
    "a.slf": lines("U=u{0}\nN=3 L=2\nI=0\nI=1\nI=2\nJ=0 S=0 E=1 W={3} l=-1\nJ=1 S=1 E=2 W=ran\n"),
}
VALUES = {
    "whisper": {"segments": [row | {"words": [TIMED_WORDS[n]]} for n, row in enumerate(SEGMENTS)]},
    "list": SEGMENTS,
    "vosk": [{"result": [word], "text": word["word"]} for word in TIMED_WORDS],
    "whisper.cpp": {
        "transcription": [
            {"text": f" {word}", "offsets": {"from": ms(at), "to": ms(at + 1)}}
            for at, _, word in TURNS
        ]
    },
    "aws": {
        "results": {
            "transcripts": [],
            "items": [best(row, "content") for row in rows("content", "start_time", "end_time")],
            "speaker_labels": {"segments": [{"items": [{"start_time": 1, "speaker_label": "a"}]}]},
        }
    },
    "call analytics": {
        "Transcript": rows("Content", "BeginOffsetMillis", "EndOffsetMillis", "ParticipantRole", ms)
    },
    "assemblyai": {"audio_url": "a", "words": rows("text", "start", "end", time=ms)},
    "azure": {"recognizedPhrases": rows("display", "offsetInTicks", "durationInTicks")},
    "deepgram": {
        "results": {"channels": [{"alternatives": [{"words": TIMED_WORDS[n::2]}]} for n in (0, 1)]}
    },
    "google": {
        "results": [
            {"alternatives": [{"transcript": word["word"], "words": [word]}]}
            for word in rows("word", "startTime", "endTime", "speakerTag", "{}s".format)
        ]
    },
    "rev.ai": {"monologues": [{"elements": [word]} for word in rows("value", "ts", "end_ts")]},
    "speechmatics": {
        "results": [best(row, "content") for row in rows("content", "start_time", "end_time")]
    },
    "youtube": {"events": [{"tStartMs": ms(at), "segs": [{"utf8": w}]} for at, _, w in TURNS]},
}
FILES = TEXTS | {f"{name}.json": json.dumps(value, indent=1) for name, value in VALUES.items()}
LATTICES = ("a.sau", "kaldi.txt", "a.plf", "a.slf")  # whose dead ends rightly count for nothing
SCRAPS = [
    *("", " ", "\n", "\n\n", "0", "-1", "1e308", "-1e308", "nan", "inf", "9" * 5000, "²", "\0"),
    *"()[]{}<>,.:;#='\"\\中",
    *("-->", "&#" + "9" * 5000, "<v >", "!NULL", "\\ud800"),
]
WRONG_VALUES = [
    *(None, True, 0, -1, 0.5, 1e308, 10**400, math.nan, "", " ", "1.5", "a b.", "\ud800", "9:9"),
    *([], {}, [None], [[]], [1, 2], ["a"], [{}], {"seconds": "x"}, {"text": 1}),
]


def truncated(data, draw):
    return data[: draw.randrange(len(data))]


def bits_flipped(data, draw):
    damaged = bytearray(data)
    for _ in range(draw.randint(1, 3)):
        damaged[draw.randrange(len(data))] ^= 1 << draw.randrange(8)
    return bytes(damaged)


def lines_shuffled(data, draw):
    every = data.split(b"\n")
    for _ in range(draw.choice([1, 2, 20])):
        every.insert(draw.randrange(len(every)), every.pop(draw.randrange(len(every))))
    return b"\n".join(every[: len(every) - draw.randrange(2)])


def tokens_replaced(data, draw):
    tokens = re.findall(r"\w+|\W", data.decode())
    for _ in range(draw.randint(1, 3)):
        tokens[draw.randrange(len(tokens))] = draw.choice(SCRAPS)
    return "".join(tokens).encode()


def paths(value):
    keys = range(len(value)) if isinstance(value, list) else value if type(value) is dict else ()
    for key in keys:
        yield (key,)
        yield from ((key, *rest) for rest in paths(value[key]))


def wrongly_typed(data, draw):
    value = json.loads(data)
    for _ in range(draw.randint(1, 2)):
        *above, key = draw.choice(list(paths(value)))
        holder = reduce(getitem, above, value)
        holder[key] = deepcopy(draw.choice([*WRONG_VALUES, [holder[key]], [holder[key]]]))
    return json.dumps(value).encode()


def readable(name, data):
    """Less what formats pass over: comments, headers, tags and the first of equal keys."""
    text = data.decode(errors="replace")
    with suppress(ValueError):
        return json.dumps(json.loads(text))
    return re.sub(r"(?m)^\s*(#|;;|start\W.*text).*|[;!%]\w+", "", text)


def check(source, name, data, may_lose=False):
    file = source(data, name[name.rindex(".") :])
    try:
        items = list(read_file(file))
    except GistmapError as error:
        assert str(error).startswith("file")
        return
    documents = [item for item in items if isinstance(item, Document)]
    kept = orjson.dumps([(d.text, d.metadata, d.cues, d.expected_counts) for d in documents])
    for document in documents:
        assert all(0 <= count < math.inf for count in (document.expected_counts or {}).values())
        if cues := document.cues:
            assert cues.offsets == sorted(set(cues.offsets))
            assert all(0 <= offset < len(document.text) for offset in cues.offsets)
            assert all(abs(time or 0) < 1e13 for time in cues.seconds)
            for column in (cues.speakers, cues.seconds, cues.confidences):
                assert len(column) in (0, len(cues.offsets))
    is_table = file.origin.format in ("JSON", "JSON Lines", "CSV", "TSV")
    if not (may_lose or is_table or name in LATTICES) and len(items) == len(documents):
        said, whole = readable(name, data), FILES[name]
        intact = [word for word in WORDS if said.count(word) == whole.count(word)]
        assert [word for word in intact if word not in kept.decode().lower()] == []


@pytest.mark.parametrize("name", FILES)
def test_damage_gives_a_result_or_a_message(source, name):
    whole, draw = FILES[name].encode(), random.Random(name)
    assert format_of(source(whole, name[name.rindex(".") :])).name not in ("text", "CSV", "JSON")
    damages = [truncated, bits_flipped, lines_shuffled, tokens_replaced]
    for damage in damages + [wrongly_typed] * 3 * name.endswith(".json"):
        for _ in range(ROUNDS):
            # A key that is moved into another object is like any field that a vendor adds.
            may_lose = damage is lines_shuffled and name.endswith(".json")
            check(source, name, damage(whole, draw), may_lose)
