"""The manual's examples run, and its links lead somewhere."""

import csv
import io
import json
import re
import shlex
import shutil
from pathlib import Path

import pytest

import summarizer
from tui import cli

ROOT = Path(__file__).parent.parent
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("demo_corpus/*.md")]
FENCED = re.compile(r"^ *```(\w*)\n(.*?)^ *```$", re.M | re.S)
# These would reach the network, so they are only parsed.
NETWORK_FLAGS = {"--cluster", "--embeddings", "--model", "--speech-model"}


def blocks(page, language):
    return [code for kind, code in FENCED.findall(page.read_text("utf-8")) if kind == language]


def commands(page):
    lines = "".join(blocks(page, "sh")).replace("\\\n", " ").splitlines()
    steps = (step.strip() for line in lines for step in re.split(r"&&|\|", line))
    found = (re.match(r"(?:\S*/)?gistmap ([^>]*)", step) for step in steps)
    return [shlex.split(match[1], comments=True) for match in found if match]


def prose(page):
    return FENCED.sub("", page.read_text("utf-8"))


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


def each_page(having):
    pages = {page.relative_to(ROOT).as_posix(): page for page in sorted(PAGES) if having(page)}
    return pytest.mark.parametrize("page", pages.values(), ids=pages)


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    shutil.copytree(summarizer.DEMO.parent, tmp_path / "demo_corpus")
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def own_files(checkout):
    """Stand-ins for the reader's files that the commands name."""
    for name in "my-files", "new-calls", "interviews":
        shutil.copytree(summarizer.DEMO, name)
    calls = [path.read_text("utf-8") for path in sorted(summarizer.DEMO.glob("*.txt"))]
    reviews = [(text, 1 + row % 5) for row, text in enumerate(calls)]
    tables = {"survey": reviews, "reviews": reviews[:100], "next-week": reviews[100:]}
    for name, rows in tables.items():
        with Path(f"{name}.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([("comment", "rating"), *rows])
    interview = (summarizer.DEMO_INTERVIEWS / "01-baker.txt").read_text("utf-8")
    cues = re.sub(r"(?m)^\[(.*?)] ", r"\n\1.000 --> \1.900\n", interview)
    Path("meeting.vtt").write_text(f"WEBVTT\n{cues}", "utf-8")
    Path("lattices").mkdir()
    Path("lattices/words.txt").write_text("<eps> 0\nred 1\nfox 2\n")
    Path("lattices/1.txt").write_text("call\n0 1 1 0,0,\n1 2 2 0,0,\n2\n")


@each_page(lambda page: blocks(page, "python"))
def test_python_examples_run(page, checkout, capsys):
    exec(compile("".join(blocks(page, "python")), page.name, "exec"), {})
    assert capsys.readouterr().out


@each_page(commands)
def test_commands_succeed(page, own_files, capsys, monkeypatch):
    for arguments in commands(page):
        if NETWORK_FLAGS & set(arguments):
            assert cli.parse(arguments)
            continue
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"Boats sail.\nDogs bark.\n")))
        status, printed = cli.run(arguments), capsys.readouterr()
        assert status == 0, (arguments, printed.err)
        if "-o" in arguments:
            assert Path(arguments[arguments.index("-o") + 1]).stat().st_size, arguments
        else:
            assert printed.out, arguments


@each_page(lambda page: "](" in prose(page))
def test_relative_links_resolve(page):
    for link in re.findall(r"]\((?!\w+:)([^)\s]+)\)", prose(page)):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_the_readme_leads_to_every_page():
    readme = prose(ROOT / "README.md")
    assert [page.name for page in ROOT.glob("docs/*.md") if f"docs/{page.name}" not in readme] == []


def test_pages_that_the_source_names_exist():
    files = [*ROOT.glob("summarizer/**/*.py"), *ROOT.glob("tui/**/*.py")]
    named = {
        name for file in files for name in re.findall(r"docs/\S+\.md", file.read_text("utf-8"))
    }
    assert named and [name for name in named if not (ROOT / name).exists()] == []


def test_the_library_has_the_names_that_its_page_lists():
    rows = [line for line in prose(ROOT / "docs/library.md").splitlines() if line.startswith("|")]
    listed = set(re.findall(r"`(\w+)`", "".join(rows))) - {"summarizer"}
    corpus = summarizer.read(["Boats sail."])
    assert listed and listed - {*dir(summarizer), *dir(summarizer.Result), *dir(corpus)} == set()


@pytest.mark.parametrize("command", ["read", "fit", "summarize", "compare --by time", "evaluate"])
def test_json_keys_are_in_the_manual(command, capsys):
    assert cli.run([*command.split(), "--demo", "--format", "json"]) == 0
    printed = json.loads(capsys.readouterr().out)
    keys = set(printed)
    for records in printed.get("topics"), printed.get("documents"):
        keys |= set(records[0]) if isinstance(records, list) else set()
    assert keys - set(re.findall(r"`(\w+)`", prose(ROOT / "docs/command-line.md"))) == set()


def test_the_python_guide_finds_what_it_says(checkout):
    found = {}
    exec("".join(blocks(ROOT / "docs/python.md", "python")[:2]), found)
    gardens = found["joined"].query("topic_name == 'Gardens'")
    assert gardens["label"].mode().tolist() == ["Gardening"]
