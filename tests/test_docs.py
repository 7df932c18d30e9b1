"""The manual's examples run, and its links lead somewhere."""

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
# Stand-ins for the reader's own files.
OWN_FOLDERS = ("calls", "new-calls")


def blocks(page, language):
    return [code for kind, code in FENCED.findall(page.read_text("utf-8")) if kind == language]


def commands(page):
    lines = "".join(blocks(page, "sh")).replace("\\\n", " ").splitlines()
    found = (re.match(r"(?:\S*/)?gistmap ([^|>]*)", line) for line in lines)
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


@each_page(lambda page: blocks(page, "python"))
def test_python_examples_run(page, checkout, capsys):
    exec(compile("".join(blocks(page, "python")), page.name, "exec"), {})
    assert capsys.readouterr().out


@each_page(commands)
def test_commands_run_or_lack_only_the_readers_files(page, checkout, capsys):
    for name in OWN_FOLDERS:
        shutil.copytree(summarizer.DEMO, name)
    for arguments in commands(page):
        if {"--cluster", "--embeddings"} & set(arguments):  # these would reach the network
            assert cli.parse(arguments)
        elif cli.run(arguments):
            complaint = capsys.readouterr().err.splitlines()[-1]
            missing = re.match(r"gistmap: (.*): no such file", complaint, re.I)
            assert missing and not missing[1].startswith("demo_corpus"), (arguments, complaint)


@each_page(lambda page: "](" in prose(page))
def test_relative_links_resolve(page):
    for link in re.findall(r"]\((?!\w+:)([^)\s]+)\)", prose(page)):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link
