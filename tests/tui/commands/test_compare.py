import pytest


@pytest.fixture
def reviews(corpus, plant):
    """Theme "ba" is what one star is about."""
    themes = ["ba"] * 30 + ["ko", "mi"] * 30
    rows = enumerate(plant(themes, length=30))
    return corpus(
        *({"text": text, "Stars given": 1 if n < 30 else 4 + n // 60} for n, text in rows)
    )


def test_what_drives_one_star(gistmap, reviews):
    found = gistmap("compare", reviews, "--by", "stars", "--topics", 3, "--format", "json").json
    assert (found["groups"], found["counted"]) == (["1", "4", "5"], "documents")
    (low,) = (topic for topic in found["topics"] if topic["title"].startswith("Ba"))
    assert (low["shares"], low["marks"]) == ([1, 0, 0], [1, -1, -1])
    assert low["mean"]["value"] == pytest.approx(1)
    lines = gistmap("compare", reviews, "--by", "stars", "--topics", 3).out.splitlines()
    assert lines[0] == found["findings"][0] and "100% of the documents where" in lines[0]
    row = next(at for at, line in enumerate(lines) if line.startswith(low["title"]))
    assert lines[row].split()[-4:] == ["1.00▼", "100%▲", "0%▼", "0%▼"]
    assert "89–100" in lines[row + 1]


def test_the_table_can_be_written(gistmap, reviews, tmp_path):
    compare = "compare", reviews, "--by", "stars", "--topics", 3, "-o"
    assert "Wrote a.csv" in gistmap(*compare, "a.csv").err
    assert '"overall","1 (n=30)","4 (n=30)"' in (tmp_path / "a.csv").read_text("utf-8")
    assert "end the name with .csv" in gistmap(*compare, "a.html").err


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ([], "--by COLUMN"),
        (["--by", "colour"], "The columns are: id, Stars given"),
        (["--by", "time"], "no different dates"),
        (["--by", "speaker"], "No speakers"),
        (["--by", "stars", "--period", "year"], "by time"),
    ],
)
def test_what_cannot_be_compared(gistmap, reviews, flags, cause):
    outcome = gistmap("compare", reviews, "--topics", 3, *flags)
    assert outcome.status == 2 and cause in outcome.err


@pytest.mark.parametrize("command", ["read", "fit", "summarize"])
def test_any_command_takes_a_part(gistmap, reviews, command):
    gistmap("fit", reviews, "-o", "all.gistmap")
    for source in (reviews, "all.gistmap"):
        outcome = gistmap(command, source, "--where", "stars given=1", "--format", "json")
        assert len(outcome.json["documents"]) == 30 and "Ignoring" not in outcome.err
    outcome = gistmap("export", "all.gistmap", "--where", "stars given=1", "-o", "one.md")
    assert "where stars given=1 (30 of 90 documents)" in outcome.err
