from dataclasses import replace

import pytest

import summarizer
from summarizer.errors import EditError, ProjectError
from summarizer.topics.topic_map import Place


def topic_at(result, part):
    middle = (part.start + part.end) // 2
    return next(each.topic for each in result.passages(part.row) if middle < each.end)


@pytest.fixture(scope="module")
def coded(interviews):
    """With a quote kept, a sentence moved from inside a passage, and a passage moved to none."""
    quote, sentence = interviews.sentences(1)[9], interviews.search("umbrellas", [0])[0].sentence
    passage = interviews.passages(2)[1]
    target = next(t.id for t in interviews.topics if t.id != topic_at(interviews, sentence))
    result = interviews.keep(quote).move(sentence, target).move(passage, None)
    return result, quote, sentence, target, passage


def test_a_move_changes_just_its_place_and_the_figures_follow(interviews, coded):
    result, _, sentence, target, passage = coded
    before, after = interviews.sentence_topics(0), result.sentence_topics(0)
    changed = [each for each, a, b in zip(result.sentences(0), before, after) if a != b]  # noqa: B905
    assert [each.text for each in changed] == [sentence.text]
    assert "".join(each.text for each in result.passages(0)) == result.corpus.texts[0]
    column = result.column(target)
    assert result.mixtures[0, column] > interviews.mixtures[0, column]
    assert [each.text for each in result.find("topic=none")] == [passage.text]
    assert result.undo().undo().passages().places.tolist() == interviews.passages().places.tolist()


@pytest.mark.parametrize("edit", ["retrain", "split", "ban", "seed", "reopen"])
def test_quotes_and_moves_outlast_other_edits(coded, edit, tmp_path):
    result, quote, sentence, target, passage = coded
    if edit == "reopen":
        result.save(tmp_path / "a.gistmap")
        result = summarizer.load(tmp_path / "a.gistmap")
    after = {
        "split": lambda: result.split(target),
        "ban": lambda: result.ban("water"),
        "seed": lambda: result.seed_topic("dog", "cows"),
    }.get(edit, result.retrain)()
    assert [each.text for each in after.quotes()] == [quote.text]
    assert (topic_at(after, sentence), topic_at(after, passage)) == (target, None)


def test_a_move_goes_with_its_topic_through_a_merge_and_levels(coded):
    result, _, sentence, target, passage = coded
    other = next(t.id for t in result.topics if t.id not in (target, topic_at(result, passage)))
    assert topic_at(result.merge(other, target).retrain(), sentence) == other
    finer = result.finer()
    own = [topic_at(finer, each) for each in result.passages_of(target)]
    assert own.count(topic_at(finer, sentence)) > 1 and topic_at(finer, passage) is None
    assert topic_at(finer.coarser(), sentence) == target and len(finer.quotes()) == 1


def test_a_new_fit_can_take_them_over(coded, tickets):
    result, quote, _, _, passage = coded
    fresh = summarizer.fit(result.corpus, topics=3, unit="documents").carry_over(result)
    assert fresh.quotes()[0].text == quote.text and topic_at(fresh, passage) is None
    with pytest.raises(EditError, match="same corpus"):
        tickets.carry_over(result)


def test_a_whole_document_moves(tickets):
    target = tickets.main_topic(59)
    moved = tickets.move(tickets.passages(0)[0], target).retrain()
    assert moved.main_topic(0) == target and moved.topic(target).documents == 21


def test_neighbouring_quotes_join_and_are_dropped_together(tickets):
    first, second, third = tickets.sentences(0)
    kept = tickets.keep(first).keep(third)
    assert len(kept.quotes()) == 2 and len(kept.keep(second, False).quotes()) == 2
    assert [each.text for each in kept.keep(second).quotes()] == [tickets.corpus.texts[0]]
    assert not kept.keep(second).keep(first, False).quotes()


def test_places_and_topics_that_do_not_exist_are_refused(tickets, altered, tmp_path):
    sentence = tickets.sentences(0)[0]
    with pytest.raises(EditError, match="no topic 99"):
        tickets.move(sentence, 99)
    with pytest.raises(EditError, match="no text at that place"):
        tickets.keep(replace(sentence, end=10_000))
    altered(tickets, quotes=(Place(60, 0, 1),)).save(tmp_path / "a.gistmap")
    with pytest.raises(ProjectError, match="outside its document"):
        summarizer.load(tmp_path / "a.gistmap")


def test_a_document_that_has_no_passage_cannot_be_moved(plant, themes):
    result = summarizer.fit([*plant(themes), "..."], topics=4, unit="passages")
    with pytest.raises(EditError, match="no passage to move"):
        result.move(result.whole_documents([len(themes)])[0], 1)
