import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

import summarizer
from summarizer.corpus.loops import silence_loops
from summarizer.corpus.passages import passage_counts
from summarizer.corpus.tokens import BREAK, tokenize

STUCK = "We land at noon.\n" + "Thanks for watching!\n" * 300 + "No no no no no, at ten."


def even(corpus, pieces):
    text = corpus.texts[0]
    ends = [text.index(" ", len(text) * n // pieces) for n in range(1, pieces)]
    return np.column_stack([[0] * pieces, [0, *ends], [*ends, len(text)]])


def silenced(*texts):
    tokens = tokenize(texts)
    loops = silence_loops(tokens.ids, tokens.offsets)
    return [tokens.words[word] for word in tokens.ids if word != BREAK], loops


def test_plain_text_keeps_its_repeats_and_their_counts():
    corpus = summarizer.read(["Other words", STUCK])
    assert corpus.texts[1] == STUCK
    assert [corpus.word_counts(1)[word] for word in ("watching", "no", "at")] == [300, 5, 2]
    assert corpus.skipped == []


def test_the_passages_of_nothing_but_repeats_keep_their_counts():
    corpus = summarizer.read(["dog cat " * 50])
    assert passage_counts(corpus, even(corpus, 10)).sum(0).tolist() == [50, 50]


def test_the_passages_of_a_loop_are_empty():
    corpus = summarizer.read([STUCK])
    counts = passage_counts(corpus, even(corpus, round(corpus.lengths[0] / 70)))
    assert counts.shape[0] > 4
    assert counts[:, [corpus.columns["watching"]]].sum() == 1


def test_the_same_text_in_many_rows_is_no_loop():
    words, loops = silenced(*["reset my password"] * 50)
    assert (len(words), len(loops)) == (150, 0)


@settings(derandomize=True, deadline=None)
@given(st.integers(0, 70), st.integers(1, 65), st.integers(1, 25), st.sampled_from([" ", ",\n"]))
def test_a_loop_is_found_wherever_it_starts(before, period, rounds, gap):
    opening, phrase = [f"a{n}" for n in range(before)], [f"b{n}" for n in range(period)]
    words, loops = silenced(gap.join([*opening, *phrase * rounds, "end"]))
    stuck = rounds >= 5 and period * rounds >= 20 and period <= 60
    assert words == [*opening, *phrase * (1 if stuck else rounds), "end"]
    assert loops[:, 2].tolist() == [rounds] * stuck


def test_a_loop_does_not_win_its_way_into_the_summary(tickets):
    said = " ".join(tickets.corpus.texts[row] for row in range(12))
    looped = tickets.apply([f"{said}\n" + "Subtitles by volunteers.\n" * 200])
    assert sum(len(sentence.text) for sentence in looped.summary(0, ratio=0.2)) < len(said) / 2
    assert [each.text for each in looped.summary(0, ratio=1.0)].count(
        "Subtitles by volunteers."
    ) == 1
