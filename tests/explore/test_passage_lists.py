import csv
import re

import pytest

import summarizer
from summarizer.errors import OutputError


def places(passages):
    return [(each.row, each.start, each.end) for each in passages]


def table(result, path, rows):
    result.export(path, rows=rows)
    with path.open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.DictReader(stream))


def test_a_documents_passages_cover_it_and_say_who_and_when(interviews):
    passages = interviews.passages("01-baker")
    assert "".join(each.text for each in passages) == interviews.corpus.texts[0]
    assert len(passages) > 3 and passages[0].seconds == 2
    assert passages[0].speakers == ("Ros", "Interviewer") and passages[0].speaker == "Ros"
    assert [each.seconds for each in passages] == sorted({each.seconds for each in passages})
    assert list(passages[1:3]) == [passages[1], passages[2]]


def test_a_topic_lists_all_its_passages_from_each_document_in_turn(interviews):
    for topic in interviews.topics:
        passages = interviews.passages_of(topic.id)
        own = [each for each in interviews.passages() if each.topic == topic.id]
        assert sorted(places(passages)) == places(own) and len(own) == topic.passages
        rows = sorted(each.row for each in passages[: topic.documents])
        assert rows == sorted(interviews.documents_of(topic.id)) == passages.rows.tolist()
        assert rows == interviews.where(f"topic={topic.id}").tolist()
        for each in interviews.topic_summary(topic.id):
            assert any(row == each.row and a <= each.start < b for row, a, b in places(own))


def test_the_telling_sentence_is_an_answer_inside_its_passage(interviews):
    passages = interviews.passages(0)
    for index, passage in enumerate(passages):
        sentence = passages.telling(index).sentence
        assert sentence.text in passage.text and not sentence.text.endswith("?")


def test_a_title_tells_a_whole_document_and_copies_come_last(fit_rows):
    texts = [
        f"A study of pears, part {n}\nPears {'and pears ' * n}ripen late." for n in (1, 2, 2, 3)
    ]
    passages = fit_rows([{"text": text} for text in texts], topics=1).passages_of(1)
    assert passages[-1].row == 2
    assert passages.telling(0).sentence.text.startswith("A study of pears")


def test_a_list_reads_only_some_passages_and_no_counts(tickets, tmp_path, monkeypatch):
    monkeypatch.setattr("summarizer.project.mapping._COUNTS_READ_ON_OPENING", 0)
    monkeypatch.setattr("summarizer.summaries.by_topic._RANKED_CHARACTERS", 0)
    monkeypatch.setattr("summarizer.summaries.by_topic._DOCUMENTS", 5)
    tickets.save(tmp_path / "large.gistmap")
    result = summarizer.load(tmp_path / "large.gistmap")
    passages = result.passages_of(result.main_topic(0))
    assert sorted(each.row for each in passages) == list(range(20)) and passages.telling(0)
    assert "data" not in vars(result.corpus.counts)


def test_short_documents_are_their_own_passages(tickets):
    passages = tickets.passages_of(tickets.main_topic(0))
    assert sorted(each.text for each in passages) == sorted(tickets.corpus.texts[:20])


@pytest.mark.parametrize("query", ["the", "flood", "water insur", '"the river"', '"of the'])
def test_a_search_finds_just_the_passages_that_a_reading_would(interviews, query):
    terms = re.findall(r'"[^"]*"?|\S+', query)

    def read(passages):
        return [p for p in passages if all(summarizer.match_spans(t, p.text) for t in terms)]

    expected = places(read(interviews.passages()))
    assert expected and sorted(places(interviews.find(query))) == expected
    for among in interviews.whole_documents(), interviews.passages(0):
        assert places(interviews.find(query, among)) == places(read(among))


def test_a_search_is_not_cut_and_follows_the_topic_of_the_passage(interviews):
    assert len(interviews.find("the")) > 50
    topic = interviews.topics[0]
    assert len(interviews.find(f"topic={topic.id}")) == topic.passages
    assert {hit.topic for hit in interviews.search(f"the topic={topic.id}")} == {topic.id}
    assert topic.id not in {each.topic for each in interviews.find(f"the topic!={topic.id}")}


def test_a_search_among_quotes_reads_only_the_quotes(interviews):
    sentence = interviews.search("umbrellas", [0])[0].sentence
    kept = interviews.keep(sentence).keep(interviews.sentences(0)[0])
    assert [each.text for each in kept.find("umbrellas", kept.quotes())] == [sentence.text]


def test_passages_quotes_and_the_matrix_as_tables(interviews, tmp_path):
    path, passage = tmp_path / "out.csv", interviews.passages()[1]
    rows = table(interviews, path, "passages")
    assert list(rows[0])[:6] == ["document", "topic", "topic_name", "speaker", "seconds", "text"]
    assert len(rows) == len(interviews.passages()) and rows[0]["time"] == "0:00:02"
    assert [turn[:15] for turn in rows[0]["dialogue"].splitlines()[:2]] == [
        "Interviewer: Th", "Ros: Go ahead. ",
    ]  # fmt: skip
    assert (rows[1]["text"], rows[1]["topic"]) == (passage.text.strip(), str(passage.topic))

    sentence = interviews.sentences(0)[2]
    [quote] = table(interviews.keep(sentence), path, "quotes")
    assert (quote["document"], quote["speaker"]) == ("01-baker", "Ros")
    assert (quote["text"], float(quote["seconds"])) == (sentence.text, 8)

    matrix = table(interviews, path, "matrix")
    for topic in interviews.topics:
        shares = [float(row[f"{topic.title} ({topic.id})"]) for row in matrix]
        assert sum(map(bool, shares)) == topic.documents
    assert sum(map(float, list(matrix[0].values())[1:])) == pytest.approx(1, abs=0.001)


def test_a_table_of_passages_runs_no_formula(fit_rows, tmp_path):
    result = fit_rows([{"id": f"=A{n}", "text": f" =SUM(A{n}) pears"} for n in range(4)], topics=1)
    result = result.rename(result.topics[0].id, "@name")
    row = table(result, tmp_path / "out.csv", "passages")[0]
    assert (row["document"], row["topic_name"], row["text"][:5]) == ("'=A0", "'@name", "'=SUM")
    assert list(table(result, tmp_path / "out.csv", "matrix")[0])[1].startswith("'@name")


@pytest.mark.parametrize(
    ("name", "rows", "cause"),
    [("a.md", "passages", ".csv"), ("a.csv", "quotes", "No quote"), ("a.csv", "x", "Choose from")],
)
def test_rows_that_cannot_be_written_are_refused(tickets, tmp_path, name, rows, cause):
    with pytest.raises(OutputError, match=cause):
        tickets.export(tmp_path / name, rows=rows)
    assert not (tmp_path / name).exists()


def test_kept_quotes_are_by_topic_with_the_question_that_they_answer(interviews, tmp_path):
    result = interviews
    for topic in reversed(interviews.topics[:3]):
        result = result.keep(interviews.topic_summary(topic.id)[0])
    rows = table(result, tmp_path / "out.csv", "quotes")
    assert [int(row["topic"]) for row in rows] == [topic.id for topic in interviews.topics[:3]]
    for row in rows:
        before = result.corpus.texts[result.corpus.row(row["document"])][: int(row["start"])]
        assert "?" in row["question"] and row["question"] in before


def test_a_passage_is_not_credited_to_an_excluded_speaker(tmp_path):
    talk = "Q: Would you tell me all that you can recall about the pear harvest?\nAnn: Pears rot.\n"
    result = summarizer.fit([talk * 3, talk * 4], where="speaker!=Q", topics=1)
    rows = table(result, tmp_path / "out.csv", "passages")
    assert {row["speaker"] for row in rows} == {"Ann"} and "dialogue" not in rows[0]


def test_a_table_of_passages_has_only_the_columns_that_its_documents_fill(interviews, tmp_path):
    [row, *_] = table(interviews, tmp_path / "out.csv", "passages")
    assert "time" in row and "page" not in row
