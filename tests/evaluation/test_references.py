import numpy as np
import pytest
from pytest import approx

from summarizer.errors import StoppedError
from summarizer.evaluation.extracts import sentence_f
from summarizer.settings import MEASURES, TERMS

# Lines of 2, 4, 10 and 4 words.
LINES = [
    "Ferries stopped.",
    "Storms closed the harbour.",
    "The council will mend the old sea wall before winter.",
    "Buses run as usual.",
]


def evaluated(fit_rows, **references):
    rows = [{"text": "\n".join(LINES), **references}, {"text": "Bakers raised the price of bread."}]
    return fit_rows(rows).evaluate_summaries()


def find(evaluation, system, ratio):
    return next(each for each in evaluation.scores if (each.system, each.ratio) == (system, ratio))


def test_half_of_a_sentences_words_are_enough():
    wanted = np.array([[0, 10], [20, 30]])
    # 5 of the first one's 10 words are covered, and 4 of the second's.
    chosen = np.array([[5, 10], [26, 30], [40, 50]])
    assert sentence_f(chosen, wanted) == approx((2 / 3, 1 / 2, 4 / 7))


def test_several_people_are_averaged(fit_rows):
    evaluation = evaluated(fit_rows, extract=[[0, 2], [2]])
    assert (evaluation.documents, evaluation.metric) == (1, "sentence F")
    lead, longest = find(evaluation, "lead", 0.1), find(evaluation, "longest", 0.1)
    assert (lead.precision, lead.recall, lead.f, lead.rouge1) == (0.5, 0.25, approx(1 / 3), None)
    assert longest.value == approx((2 / 3 + 1) / 2)


def test_a_ranking_is_followed_to_each_ratio(fit_rows):
    evaluation = evaluated(fit_rows, ranking=[[1, 0, 3, 2]])
    # People want lines {1}, {1, 0} and {1, 0, 3}; the lead gives {0}, {0, 1} and {0, 1, 2}.
    assert [find(evaluation, "lead", ratio).f for ratio in (0.1, 0.3, 0.5)] == approx([0, 1, 2 / 3])


def test_rouge_stands_in_and_figure_2_is_complete(fit_rows):
    evaluation = evaluated(fit_rows, summary="Storms stopped ferries.")
    lead = find(evaluation, "lead", 0.1)
    assert (evaluation.metric, lead.f) == ("ROUGE-1", None)
    assert (lead.value, lead.rouge2, lead.rouge_l) == approx((0.8, 0, 0.4))
    assert [(s.terms, s.measure, s.ratio) for s in evaluation.scores if s.system == "paper"] == [
        (terms, measure, ratio)
        for terms in TERMS
        for measure in MEASURES
        for ratio in (0.1, 0.3, 0.5)
    ]


@pytest.mark.parametrize("references", [{}, {"summary": ""}, {"extract": [99]}])
def test_no_usable_references(fit_rows, references):
    assert evaluated(fit_rows, **references) is None


def test_can_be_stopped(fit_rows):
    result = fit_rows([{"text": "\n".join(LINES), "extract": [0]}])
    with pytest.raises(StoppedError):
        result.evaluate_summaries(progress=lambda step: True)
