import json
import random

import numpy as np
import pytest
from scipy.sparse import csr_array

import summarizer
from summarizer.corpus.building import build_corpus
from summarizer.corpus.documents import Cues, Document
from summarizer.corpus.languages.words import split_words
from summarizer.errors import StoppedError
from summarizer.settings import MEASURES, METHODS, TERMS
from summarizer.summaries.selection import Scores, greedy_picks

EDGES = [
    "Word",
    "the",
    "THE BOILER FAILED ON MONDAY. THE TENANTS HAD NO HEAT. REPAIRS TAKE A WEEK.",
    "Dr. Okafor met Mr. Li at 3 p.m. in St. Paul. They discussed U.S. tariffs, e.g. on steel.",
    " ".join(random.Random(0).choices(["we", "fixed", "the", "roof", "and", "gutter"], k=400)),
    "The pump is broken. " * 30 + "THE PUMP IS BROKEN! We ordered a new valve.",
    "> Only a quoted line.",
    "今天下雨。今天下雨。明天放晴。",
]


def texts(sentences):
    return [each.text for each in sentences]


def size(sentences):
    return sum(len(split_words(each.text)) for each in sentences)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("ratio", [0, 0.1, 0.5])
def test_a_ratio_is_reached_or_just_passed_verbatim_and_in_order(calls, method, ratio):
    for row in range(0, 125, 12):
        picks, wanted = (
            calls.summary(row, method=method, ratio=ratio),
            ratio * size(calls.sentences(row)),
        )
        last = min(picks, key=lambda each: each.score)
        assert size(picks) >= wanted - 1e-9
        assert len(picks) == 1 or size(picks) - size([last]) < wanted
        assert [each.start for each in picks] == sorted({each.start for each in picks})
        assert texts(picks) == [calls.corpus.texts[row][each.start : each.end] for each in picks]


def test_a_number_of_sentences(calls):
    assert len(calls.summary(0, sentences=4)) == 4
    assert calls.best_sentence(0) == max(calls.summary(0, sentences=4), key=lambda each: each.score)


@pytest.mark.parametrize("method", METHODS)
def test_one_at_a_time_equals_all_at_once(calls, method):
    together = list(map(texts, calls.summaries(method=method)))
    assert together == [texts(calls.summary(row, method=method)) for row in range(125)]


def test_row_order_ids_and_labels_do_not_matter(calls, fit_rows):
    plain = fit_rows([{"text": text} for text in reversed(calls.corpus.texts)], topics=10)
    assert list(map(texts, plain.summaries()))[::-1] == list(map(texts, calls.summaries()))


@pytest.mark.parametrize("method", METHODS)
def test_the_measure_and_the_terms_matter(calls, method):
    choices = [{"measure": each} for each in MEASURES] + [{"terms": each} for each in TERMS[1:]]
    made = {str(list(map(texts, calls.summaries(method=method, **each)))) for each in choices}
    assert len(made) == len(choices)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("text", EDGES, ids=range(len(EDGES)))
def test_edges_give_a_summary_with_no_repeats(calls, fit_rows, text, method):
    for result in fit_rows([{"text": text}], topics=None), calls.apply([text + "\n"]):
        for settings in {"ratio": 0.1}, {"ratio": 1.0, "terms": "characters+syllables"}:
            picks = result.summary(0, method=method, **settings)
            said = [tuple(split_words(each.text)) for each in picks]
            assert said and len(set(said)) == len(said)
            assert np.isfinite([each.score for each in picks]).all()
            assert result.explain(picks[0], method=method, **settings).picked
        assert len(result.sentence_topics(0)) == len(result.sentences(0))
        assert result.best_sentence(0, result.topics[0].id)


@pytest.mark.parametrize("method", METHODS)
def test_a_document_with_no_word_has_no_summary(fit_rows, method):
    result = fit_rows([{"text": text} for text in ("", "Boats sail.", "?!")], method=method)
    assert list(map(texts, result.summaries())) == [[], ["Boats sail."], []]
    assert result.best_sentence(0) is result.best_sentence(2, result.topics[0].id) is None
    assert result.sentences(2) == result.sentence_topics(2) == []


def test_a_count_matrix_has_no_sentences():
    result = summarizer.fit(csr_array(np.kron(np.eye(2), np.ones((6, 8)))), topics=2)
    assert not any(result.summaries()) and not result.topic_summary(result.topics[0].id)


def test_sentences_know_their_speaker_time_and_page(calls):
    cues = Cues([0, 11], ["Ana", "Bo"], [1.5, 4.0], [], [1, 2])
    documents = [
        Document("a", "Dogs bark.\nCats purr.", cues=cues),
        Document("b", "X: Hi.\nY: Go on."),
    ]
    result = calls.apply(build_corpus(documents, calls.settings))
    places = [
        (each.speaker, each.seconds, each.page) for row in (0, 1) for each in result.sentences(row)
    ]
    assert places == [("Ana", 1.5, 1), ("Bo", 4.0, 2), ("X", None, None), ("Y", None, None)]


def test_summarizing_can_be_stopped(calls):
    with pytest.raises(StoppedError):
        list(calls.summaries(progress=lambda step: True))


def test_a_used_term_is_worth_half():
    terms = csr_array(np.array([[1.0, 1, 0], [1, 1, 0], [0, 0, 1]]))
    scores = Scores({"all": np.array([5.0, 4.5, 3.5])}, terms, np.array([2.0, 1, 3]), np.ones(3))
    assert list(greedy_picks(scores, np.arange(3))) == [(0, 5), (2, 3.5), (1, 3)]


def test_near_repeats_are_passed_over(calls):
    lines = [
        "The city council approved a new harbour bridge costing nine million on Monday.",
        "On Monday the city council approved the new harbour bridge costing nine million.",
        "Fishermen fear that building work will close the channel for a year.",
    ]
    assert lines[2] in texts(calls.apply([" ".join(lines)]).summary(0, sentences=2))


def test_quoted_replies_and_signatures_are_passed_over(calls):
    own = "Worn brake pads squeal, so I would have the garage check those first."
    post = (
        "On Monday the owner of the blue wagon wrote:\n"
        "> My wagon squeals at every stop and the garage says the wagon needs new brake discs.\n"
        f"{own}\n-- \nWagon owners meet at the garage to talk about brake discs every Friday night."
    )
    for saved in (post, post.replace("\n", "\r\n")):
        assert calls.apply([saved]).best_sentence(0).text == own


def test_an_earnings_call_gives_its_results(calls):
    results = [
        "Third quarter revenue rose 8% to $412 million.",
        "Adjusted earnings were $1.07 per share, up from $0.94 a year ago.",
        "We are raising our full year guidance to a range of $4.10 to $4.20 per share.",
    ]
    turns = [
        "Operator: Good morning and welcome to the Brindle Tools third quarter earnings call.",
        "Host: Our remarks on Brindle Tools include forward-looking statements about the quarter.",
        "Host: Actual results of Brindle Tools could differ materially from those statements.",
        "Chief: Our teams at Brindle Tools worked hard for our customers this quarter. "
        "We opened a plant for garden tools, and we like what we see there. " + results[0],
        f"Finance: Let me take you through the detail. {results[1]} Freight took 2% of our costs. "
        f"We keep investing in our people and our plants. {results[2]}",
        "Operator: Our first question about Brindle Tools comes from the line of an analyst.",
        "Analyst: Could you say more about demand for garden tools at the new plant?",
        "Chief: Demand for garden tools has held up, and our customers tell us it will last.",
    ]
    assert texts(calls.apply(["\n".join(turns)]).summary(0, sentences=3)) == results


def test_doubtful_words_count_against_a_sentence(calls):
    lines = ["The garden needs compost and water today.", "The engine needs oil and coolant today."]
    for sure in 0, 1:
        cues = Cues(
            [0, len(lines[0]) + 1], confidences=[0.95 if n == sure else 0.2 for n in (0, 1)]
        )
        corpus = build_corpus([Document("a", "\n".join(lines), cues=cues)], calls.settings)
        assert calls.apply(corpus).best_sentence(0).text == lines[sure]


def test_explanations(calls):
    picks = calls.summary(0, sentences=2)
    best = calls.explain(calls.best_sentence(0), sentences=2)
    assert best.reasons[0].startswith("Pick 1 of 2") and len(best.reasons) > 1
    assert best.words and set(best.words) <= set(split_words(calls.best_sentence(0).text))
    for each in calls.sentences(0):
        assert calls.explain(each, sentences=2).picked == (each.text in texts(picks))
    result = calls.apply(
        ["The boiler in the school failed again.\n> Did the boiler fail at school?"]
    )
    assert "quoted mail" in json.dumps(result.explain(result.sentences(0)[1]).reasons)


def test_a_topics_words_are_marked_in_place_after_wide_characters(calls):
    topic = next(each.id for each in calls.topics if "dog" in " ".join(each.words))
    text = "Olé 😀 中文: “Dogs”—my DOG, and a dogma of the dog’s"
    marked = [text[start:end] for start, end in calls.apply([text]).word_spans(0, topic)]
    assert marked == ["Dogs", "DOG", "dog’s"]


TALKED_OVER = """A: What do you drive?
B: Last spring we bought a roomy diesel van for the school run because we have
A: Uh-huh.
B: a big family and
A: Right.
B: two dogs.
A: I see.
B: Yes."""


@pytest.mark.parametrize("stop", [".", ""])
def test_a_sentence_that_was_talked_over_is_finished(stop):
    text = TALKED_OVER.replace(".", stop).replace("?", stop)
    result = summarizer.fit([text], topics=1)
    parts = [line[3:] for line in text.splitlines()[1:6:2]]
    assert texts(result.summary(0, sentences=1)) == parts
    assert result.best_sentence(0).whole == " ".join(parts)
    assert " ".join(parts) in [each.whole for each in result.topic_summary(result.topics[0].id)]
    assert " ".join(parts) in result.overview()


@pytest.mark.parametrize(
    ("old", "new"),
    [("we have\n", "we have.\n"), ("a big", "A big"), ("Uh-huh.", "Well, " + "no " * 9 + "way.")],
)
def test_a_sentence_that_was_ended_or_given_up_is_not_joined(old, new):
    result = summarizer.fit([TALKED_OVER.replace(old, new)], topics=1)
    assert "family" not in result.best_sentence(0).whole
