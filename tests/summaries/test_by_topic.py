import pytest

import summarizer
from summarizer.settings import METHODS
from summarizer.summaries import batch

GARDEN = [
    "I dig compost into the soil of the garden before I plant the tomatoes.",
    "The seeds in the raised beds grow well once the weeds are out.",
    "Mulch keeps the soil damp, so the tomatoes grow all summer.",
]
CAR = [
    "The mechanic at the garage said that the engine and the brakes need repairs.",
    "The shop wants nine hundred for the transmission, and most of that is labor.",
    "My mechanic changed the oil and the brake pads.",
]


def topic_with(result, word):
    return next(topic.id for topic in result.topics if word in topic.words)


def test_a_topic_is_told_by_whole_sentences_from_its_own_documents(calls):
    for topic in calls.topics:
        picks = calls.topic_summary(topic.id)
        assert 3 <= len({each.row for each in picks}) == len(picks) <= 5
        assert {each.row for each in picks} <= set(calls.documents_of(topic.id))
        assert any(word in picks[0].text.lower() for word in topic.words)
        for each in picks:
            assert each.text == calls.corpus.texts[each.row][each.start : each.end]
            assert len(each.text.split()) >= 6


def test_one_document_can_give_several_but_copies_give_one(fit_rows):
    alone = fit_rows([{"text": " ".join(GARDEN)}], topics=1)
    assert {each.text for each in alone.topic_summary(alone.topics[0].id)} == set(GARDEN)
    copies = fit_rows([{"text": GARDEN[0]}] * 30, topics=1)
    assert len(copies.topic_summary(copies.topics[0].id)) == 1


@pytest.mark.parametrize("method", METHODS)
def test_a_summary_for_a_topic_bears_on_it(calls, method):
    result = calls.apply([" ".join(GARDEN + CAR)])
    for word, lines in ("soil", GARDEN), ("mechanic", CAR):
        picks = result.summary(0, topic=topic_with(calls, word), sentences=2, method=method)
        assert {each.text for each in picks} <= set(lines)


def test_long_documents_are_split_once_for_all_topics_and_give_the_same_sentences(monkeypatch):
    calls = list(summarizer.read(summarizer.DEMO).texts)
    books = ["\n".join(calls[n::3]) for n in range(3)]
    split, real = [], batch.split_sentences

    def topic_sentences(long):
        monkeypatch.setattr(batch, "_LONG_CHARACTERS", long)
        result = summarizer.fit(books, topics=8)
        split.clear()
        return [result.topic_summary(topic.id) for topic in result.topics]

    monkeypatch.setattr(
        batch, "split_sentences", lambda *given: split.extend(given[0]) or real(*given)
    )
    expected = topic_sentences(long=10**9)
    assert len(split) >= 8 and all(expected)
    assert topic_sentences(long=1000) == expected
    assert sorted(split) == sorted(books)


def test_a_topic_is_quoted_by_a_sentence_that_stands_alone():
    full = (
        "I dig compost into the soil every spring, "
        + "because tomatoes grow twice as tall in a bed that was fed."
    )
    others = [
        "So it is compost and soil for the tomatoes.",
        "Do tomatoes like compost in the soil?",
    ]
    result = summarizer.fit([*others, full], topics=1)
    assert result.topic_summary(result.topics[0].id)[0].text == full
