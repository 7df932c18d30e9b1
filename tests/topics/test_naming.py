import random

import pytest

import summarizer
from summarizer.corpus.languages.stems import stemmer

SUBJECTS = [
    "minimum wage|Texas|workers|worker|salary|overtime|payroll|union|Bureau of Labor",
    "NASA|space station|rocket|rockets|orbit|launch|astronaut|shuttle|telescope",
    "garden|tomatoes|tomato|compost|seeds|weeds|roses|mulch|harvest",
]
FILLERS = ["and the", "or some", "um with", "uh about", "for a"]


def sentence(draw, subject):
    terms = draw.sample(subject.split("|"), 3)
    return "Well I " + " ".join(f"{draw.choice(FILLERS)} {term}" for term in terms) + "."


def calls(extra=lambda subject, row: ""):
    draw = random.Random(0)
    return [
        "\n".join(
            f"{speaker}{'abc'[row % 3]}: {sentence(draw, SUBJECTS[row % 3])}"
            for speaker in ["Mart", "Olg"] * 2
        )
        + extra(row % 3, row)
        for row in range(60)
    ]


def words_by_subject(texts, **options):
    result = summarizer.fit(texts, topics=3, **options)
    return [result.topic(result.main_topic(row)).words for row in range(3)]


def test_phrases_and_casing_are_as_people_write_them():
    work, space, _ = words_by_subject(calls())
    assert {"minimum wage", "Texas", "Bureau of Labor", "salary"} <= set(work)
    assert {"NASA", "space station", "orbit"} <= set(space)


@pytest.mark.parametrize("method", ["default", "paper"])
@pytest.mark.parametrize("ranking", ["information", "common", "distinctive"])
def test_no_stem_appears_twice(method, ranking):
    for entries in words_by_subject(calls(), method=method, ranking=ranking):
        stems = [stemmer("en")(word) for entry in entries for word in entry.lower().split()]
        assert len(stems) == len(set(stems)) >= 5
        assert method == "default" or entries == " ".join(entries).lower().split()


@pytest.mark.parametrize("mark", [". ", "? ", ", ", "\n", " — ", "… ", "。"])
def test_a_phrase_never_crosses_punctuation(mark):
    def ending(subject, row):
        return f" So {FILLERS[row % 5]} frost{mark}Snails {FILLERS[row % 4]} {row}." * (
            subject == 2
        )

    garden = [entry.lower() for entry in words_by_subject(calls(ending))[2]]
    assert {"frost", "snails"} <= set(garden)


def test_fillers_speakers_and_addresses_are_left_out():
    def ending(subject, row):
        x = "abc"[subject]
        return f" Thanks, Olg{x}, see http://site{x}.org/page or box{x}@host{x}.com {row}"

    for entries in words_by_subject(calls(ending)):
        shown = set(" ".join(entries).lower().split())
        assert shown <= set("|".join(SUBJECTS).lower().replace("|", " ").split())


def test_another_ranking_changes_only_the_words(planted):
    common = planted.using(ranking="common")
    assert common.model is planted.model
    assert [topic.words for topic in common.topics] != [topic.words for topic in planted.topics]
    assert common.using(ranking="information").topics == planted.topics


def test_a_topics_words_are_found_in_the_text():
    result = summarizer.fit(texts := calls(), topics=3)
    marked = {texts[1][start:end] for start, end in result.word_spans(1, result.main_topic(1))}
    expected = {word for word in SUBJECTS[1].replace("|", " ").split() if f"{word} " in texts[1]}
    assert expected <= marked and not marked & {"Well", "Martb", "the"}


def test_speakers_are_left_out_of_one_long_meeting():
    draw, names = random.Random(0), ["Marta", "Olga"]
    turns = [
        f"{names[n % 2]}: {sentence(draw, SUBJECTS[n // 50])}" + f" So Marta, {n}?" * (n < 50)
        for n in range(150)
    ]
    result = summarizer.fit(["\n".join(turns)], topics=3)
    shown = " ".join(word for topic in result.topics for word in topic.words).lower()
    assert "minimum wage" in shown and "marta" not in shown
