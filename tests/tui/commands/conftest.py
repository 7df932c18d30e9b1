import json
from dataclasses import dataclass

import pytest

import summarizer
from tui import cli


@dataclass
class Outcome:
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)


@pytest.fixture
def gistmap(capsys, tmp_path, monkeypatch):
    """Run a command line in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.delenv("FORCE_COLOR", raising=False)

    def run(*arguments):
        return Outcome(cli.run([str(argument) for argument in arguments]), *capsys.readouterr())

    return run


@pytest.fixture
def corpus(tmp_path):
    """Write rows, or bare texts, as JSON Lines."""

    def write(*rows, name="corpus.jsonl"):
        lines = [json.dumps(row if isinstance(row, dict) else {"text": row}) for row in rows]
        (tmp_path / name).write_text("\n".join(lines))
        return tmp_path / name

    return write


@pytest.fixture(scope="session")
def project(tmp_path_factory):
    path = tmp_path_factory.mktemp("saved") / "demo.gistmap"
    summarizer.fit(summarizer.DEMO, topics=10, sentences=2).save(path)
    return path
