import random

import summarizer

SUBJECTS = {
    "Nursing homes": ["We visited the nursing homes.", "Some nursing homes lack staff.",
                      "My aunt fears the nursing homes.", "The nurses were kind to my aunt."],
    "Capital punishment": ["I oppose capital punishment.", "The jury weighed capital punishment.",
                           "Talk of capital punishment divides us.", "The judge told the jury."],
    "Credit cards": ["I cut up my credit cards.", "The debt on our credit cards grew.",
                     "Banks push those credit cards.", "The interest on the debt is steep."],
}  # fmt: skip


def texts():
    draw = random.Random(0)
    return [" ".join(draw.sample(pool, 3)) for pool in SUBJECTS.values() for _ in range(30)]


def test_a_title_is_a_phrase_from_the_text_and_a_name_replaces_it(tmp_path):
    result = summarizer.fit(texts(), topics=3)
    assert {topic.title.split(" and ")[0] for topic in result.topics} == set(SUBJECTS)
    assert all(topic.other_words == topic.words for topic in result.topics)
    result.rename(1, "Mine").save(tmp_path / "named.gistmap")
    opened = summarizer.fit(tmp_path / "named.gistmap")
    assert opened.topic(1).title == "Mine"
    assert opened.rename(1, "").topic(1).title == result.topic(1).title


def test_no_two_topics_share_a_title():
    titles = [topic.title.lower() for topic in summarizer.fit(texts(), topics=6).topics]
    assert len(set(titles)) == len(titles) > 3


def test_the_papers_method_keeps_its_words():
    for topic in summarizer.fit(texts(), topics=3, method="paper").topics:
        assert topic.title == ", ".join(topic.words[:3])


def test_a_lone_word_is_joined_by_one_that_says_nearly_as_much():
    pets = [
        "I feed the dogs.",
        "We walk with the dogs.",
        "I brush the cats.",
        "We sit by the cats.",
    ]
    draw = random.Random(0)
    result = summarizer.fit([" ".join(draw.sample(pets, 3)) for _ in range(30)] + texts(), topics=4)
    assert result.topic(result.main_topic(0)).title in ("Dogs and cats", "Cats and dogs")


def test_a_phrase_that_few_of_its_texts_have_does_not_name_a_topic():
    usual = [
        "We drove the vehicles.",
        "I built the rovers.",
        "We tested the wheels.",
        "So it goes.",
    ]
    draw = random.Random(0)
    field = [" ".join(draw.sample(usual, 3)) + f" Take {n}." for n in range(60)]
    field[::10] = [f"{text} We like the desert vehicles." for text in field[::10]]
    result = summarizer.fit(field + texts(), topics=4)
    title = result.topic(result.main_topic(1)).title.lower()
    assert "vehicles" in title and "rovers" in title and "desert" not in title
