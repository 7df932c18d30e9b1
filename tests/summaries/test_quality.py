"""A floor under the default's quality, on made-up documents whose key sentences are known.

A key sentence brings up a subject that the next ones pursue. It also tends to be of middling
length, plainly worded, in a long turn and, but for speeches, early. No one of these tells it
from the rest.
"""

import random
from itertools import product

import numpy as np
import pytest

import summarizer
from summarizer.summaries.batch import SentenceBatch
from summarizer.summaries.signals import SIGNALS, rule_scores
from summarizer.summaries.surface import STYLES, Surface
from summarizer.summaries.weights import WEIGHTS

FLOORS = {"conversation": 0.33, "speech": 0.38, "prose": 0.59}
"""About 0.02 under the share of the summaries' words that are in key sentences."""
DOCUMENTS = 120
WORDS = ["".join(each) for each in product("bdfgklmnprst", "aiou", "bdgklmnr", "aiou", "kx")]
THEMES, INCIDENTAL = [WORDS[theme:240:6] for theme in range(6)], WORDS[240:]
PLAIN = ["the", "of", "and", "a", "in", "to", "for", "with"]
VAGUE = ["it", "that", "maybe", "just", "really", "something", "they", "so"]


def sentence(draw, style, key, subjects):
    def word():
        if draw.random() < (0.06 if key else 0.14):
            return draw.choice(VAGUE)
        if style != "prose" and draw.random() < 0.12:
            return "we"
        if draw.random() < 0.4:
            return draw.choice(PLAIN)
        if draw.random() < (0.5 if key else 0.25):
            return subjects[-1 - int(len(subjects) * draw.random() ** 3)]
        return draw.choice(INCIDENTAL)

    length = draw.randint(10, 26) if key else draw.randint(3, 30)
    words = [word() for _ in range(length)]
    if key:
        words[draw.randrange(length)] = subjects[-1]
    return " ".join(words).capitalize() + "."


def document(draw, style):
    """Its text, and its key sentences."""
    theme = draw.choice(THEMES)
    subjects, lines, keys, speaker = draw.sample(theme, 2), [], set(), 0
    key = False
    for position in range(50):
        was_key, key = (
            key,
            draw.random() < (0.1 if style == "speech" else 0.07 + 0.6 * 0.7**position),
        )
        if key:
            subjects += draw.sample(theme, 2)
        text = sentence(draw, style, key, subjects)
        if key:
            keys.add(text)
        if style == "conversation":
            speaker ^= draw.random() < (0.1 if key or was_key else 0.7)
            text = f"{'AB'[speaker]}: {text}"
        lines.append(text)
    return "\n".join(lines), keys


@pytest.fixture(scope="module", params=STYLES)
def written(request):
    draw, style = random.Random(0), request.param
    texts, keys = zip(*(document(draw, style) for _ in range(DOCUMENTS)), strict=True)
    return style, summarizer.fit(list(texts), topics=len(THEMES), language="en"), keys


def precision(result, keys):
    picks = [each for summary in result.summaries() for each in summary]
    is_key = [each.text in keys[each.row] for each in picks]
    return np.average(is_key, weights=[len(each.text.split()) for each in picks])


def test_each_style_is_recognized(written):
    style, result, _ = written
    styles = Surface(SentenceBatch(result.corpus, range(DOCUMENTS))).styles
    assert styles[:, STYLES.index(style)].mean() > 0.9


def test_summaries_find_the_key_sentences(written):
    style, result, keys = written
    assert precision(result, keys) > FLOORS[style]


def test_every_signal_has_a_weight_and_those_of_documents_a_reason():
    explained = {*WEIGHTS["sentences"], *WEIGHTS["penalties"], *WEIGHTS["documents"]}
    assert explained | {*WEIGHTS["quotes"], *WEIGHTS["chapters"]} == set(SIGNALS)
    assert all(SIGNALS[name].reason.hurts for name in explained)


FLAWED = {
    "courtesy": "Thanks to all of you and welcome to the meeting about the boiler.",
    "symbols": "The boiler is at <heat@school.example> or in the file ~/boiler=1 on the server.",
    "scrap": "The boiler failed.",
    "list": "Boiler room, Northfield School, Mill Lane, Ashby, England.",
    "heading": "These are the faults that were found in the boiler of the school:",
    "unfinished": "and the boiler in the school had failed on the first day of the term",
    "rambling": f"The boiler failed at {' and '.join(WORDS[:30])}.",
    "terse": "The boiler has failed.",
    "choppy": "The boiler, the pump, the valve, the flue, the tank, and the pipes failed.",
    "question": "Has the boiler in the school failed on the first day of the term?",
    "disfluencies": "The boiler in the the school, um, failed on the first day of the term.",
    "housekeeping": "Alright, sorry, can everyone hear what I say about the boiler.",
    "leaning": "So it failed in the school on the first day of the winter term.",
    "vague": "Maybe it really just failed or something like that on the first day.",
}


@pytest.mark.parametrize("rule", FLAWED)
def test_a_rule_marks_down_its_flaw_and_spares_a_plain_sentence(calls, rule):
    plain = (
        "The boiler in the school failed on the first day of the winter term"
        + " and left all the classes in the cold."
    )
    corpus = calls.apply([f"{plain}\n\n{FLAWED[rule]}"]).corpus
    surface = Surface(SentenceBatch(corpus, [0]))
    spared, flawed = rule_scores(surface, "penalties", "quotes", "chapters")[rule]
    assert spared == 0 and flawed < -1.5


def test_bare_replies_tell_a_conversation_that_has_no_speaker_tags(calls):
    talk = "".join(f"The boiler at {name} has failed.\nOh, yeah.\n" for name in WORDS[:10])
    corpus = calls.apply([talk]).corpus
    assert Surface(SentenceBatch(corpus, [0])).styles[0].tolist() == [1, 0, 0]
