import pytest

from summarizer.evaluation.rouge import Abstract, rouge_tokens

# From rouge-score 0.1.2, with use_stemmer=True.
CASES = [
    (
        "The ferries were running late, so the council added two boats on Friday.",
        "Council adds boats after ferries run late.",
        (0.5, 0.111111, 0.3),
    ),
    (
        "It's the baker's ovens, the ovens, that cost $4,200 in 2019.",
        "In 2019 the baker said the oven costs 4,200 dollars; it is the ovens.",
        (0.758621, 0.370370, 0.482759),
    ),
    (
        "A naïve café owner was dying to sell skies.",
        "The cafe's naive owners die selling the sky.",
        (0.421053, 0.0, 0.421053),
    ),
    ("rain", "Rain is likely.", (0.5, 0.0, 0.5)),
]


@pytest.mark.parametrize(("summary", "reference", "expected"), CASES)
def test_agrees_with_rouge_score(summary, reference, expected):
    found = Abstract(rouge_tokens(reference, "en")).rouge(rouge_tokens(summary, "en"))
    assert found == pytest.approx(expected, abs=1e-6)


def test_chinese_goes_by_characters():
    found = Abstract(rouge_tokens("下雨天", "zh")).rouge(rouge_tokens("明天下雨。", "zh"))
    assert found == pytest.approx((6 / 7, 2 / 5, 4 / 7))


def test_nothing_scores_zero():
    assert Abstract([]).rouge([]) == Abstract([]).rouge(["a"]) == (0, 0, 0)
