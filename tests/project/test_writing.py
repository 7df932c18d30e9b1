import errno
import os
import shutil
import subprocess
import sys

import pytest

import summarizer
from summarizer.errors import OutputError
from summarizer.project.atomic import replacing

KILLED_WHILE_WRITING = """
import os, sys
from summarizer.project.atomic import replacing
with replacing(sys.argv[1]) as stream:
    stream.write(b"half" * 100_000)
    os._exit(9)
"""
KILLED_AT_RANDOM = """
import os, pathlib, random, signal, sys, time, summarizer
result, draw = summarizer.load(sys.argv[1]), random.Random(0)
for name in ("b.gistmap", "b.html", "b.csv", "b.json", "b.md"):
    result.export(name)
    whole = pathlib.Path(name).read_bytes()
    for _ in range(4):
        if not (child := os.fork()):
            while True:
                result.export(name)
        time.sleep(draw.uniform(0, 0.05))
        os.kill(child, signal.SIGKILL)
        assert os.waitpid(child, 0)[1] == signal.SIGKILL
        assert pathlib.Path(name).read_bytes() == whole, name
"""


@pytest.fixture(params=["nameless draft", "named draft"])
def old(request, tmp_path, monkeypatch):
    if request.param == "named draft":
        monkeypatch.delattr(os, "O_TMPFILE", raising=False)
    (tmp_path / "a.gistmap").write_text("old")
    return tmp_path / "a.gistmap"


def test_a_full_disk_leaves_the_old_file_alone(tickets, old, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OutputError, match=r"a\.gistmap.*No space.*Free some"):
        tickets.save(old)
    assert [(path, path.read_text()) for path in old.parent.iterdir()] == [(old, "old")]


def test_an_interruption_leaves_the_old_file_alone(old):
    with pytest.raises(KeyboardInterrupt), replacing(old) as stream:
        stream.write(b"new")
        raise KeyboardInterrupt
    assert [(path, path.read_text()) for path in old.parent.iterdir()] == [(old, "old")]


def test_a_kill_leaves_the_old_file_alone_and_no_lasting_draft(tmp_path):
    path = tmp_path / "a.md"
    path.write_text("old")
    assert subprocess.run([sys.executable, "-c", KILLED_WHILE_WRITING, path]).returncode == 9
    assert path.read_text() == "old"
    (tmp_path / ".a.md.0123abcd.draft").touch()
    for each in tmp_path.iterdir():
        os.utime(each, (1, 1))
    with replacing(path) as stream:
        stream.write(b"new")
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_a_file_is_whole_after_a_kill_at_any_moment(tickets, tmp_path):
    tickets.save(tmp_path / "a.gistmap")
    subprocess.run([sys.executable, "-c", KILLED_AT_RANDOM, "a.gistmap"], cwd=tmp_path, check=True)


def test_links_and_modes_are_kept(old):
    old.chmod(0o640)
    link = old.with_name("link")
    link.symlink_to(old)
    with replacing(link) as stream:
        stream.write(b"new")
    assert link.is_symlink() and old.read_text() == "new"
    assert old.stat().st_mode & 0o777 == 0o640


def test_places_that_cannot_be_written(tmp_path, monkeypatch):
    (tmp_path / "folder.csv").mkdir()
    causes = {
        "none/a.csv": "no folder",
        "folder.csv": "is a folder",
        "a.doc": "ending",
        "a\0.csv": "not a possible",
        "a" * 300 + ".csv": "too long",
    }
    for name, cause in causes.items():
        with pytest.raises(OutputError, match=cause):
            summarizer.check_output(tmp_path / name)
    monkeypatch.setattr(os, "access", lambda path, mode: False)  # Root may write anywhere.
    with pytest.raises(OutputError, match="read-only"):
        summarizer.check_output(tmp_path / "a.csv")


def test_an_input_is_never_overwritten(tickets_file, tmp_path, monkeypatch):
    source = shutil.copyfile(tickets_file, tmp_path / "in.csv")
    monkeypatch.chdir(tmp_path)
    result = summarizer.fit("in.csv", topics=3)
    monkeypatch.chdir(tmp_path.parent)
    (tmp_path / "soft.gistmap").symlink_to(source)
    (tmp_path / "hard.json").hardlink_to(source)
    result.save(tmp_path / "a.gistmap")
    for each in (result, summarizer.load(tmp_path / "a.gistmap"), result.apply(["a late refund"])):
        for name in ("in.csv", "soft.gistmap", "hard.json"):
            with pytest.raises(OutputError, match="one of the inputs"):
                each.export(tmp_path / name)
    moved = source.rename(tmp_path / "moved.csv")
    with pytest.raises(OutputError, match="one of the inputs"):
        summarizer.load(tmp_path / "a.gistmap").export(moved)
    assert moved.read_bytes() == tickets_file.read_bytes()


def test_an_input_folder_takes_new_files_but_keeps_its_own(tmp_path):
    folder = tmp_path / "notes"
    (folder / "deep").mkdir(parents=True)
    (folder / "deep" / "a.md").write_text("Roses need water.")
    (tmp_path / "linked.md").write_text("Budgets need taxes.")
    (folder / "b.md").symlink_to(tmp_path / "linked.md")
    (tmp_path / "notes.csv").write_text("id,label\ndeep/a,garden\nb,money\n")
    result = summarizer.fit(folder)
    for path in (folder / "deep" / "a.md", tmp_path / "linked.md", tmp_path / "notes.csv"):
        with pytest.raises(OutputError, match="one of the inputs"):
            result.export(path)
        with pytest.raises(OutputError, match="one of the inputs"):
            summarizer.check_output(path, [folder])
    for name in ("topics.md", "topics.gistmap") * 2:
        result.export(folder / name)


def test_apply_does_not_replace_its_model(tickets, tmp_path):
    path = tmp_path / "model.gistmap"
    tickets.save(path)
    with pytest.raises(OutputError, match="one of the inputs"):
        summarizer.load(path).apply(["a late refund"]).save(path)
    with pytest.raises(OutputError, match="one of the inputs"):
        summarizer.check_output(path, [path, "new.csv"])
    with pytest.raises(OutputError, match="one of the inputs"):
        summarizer.check_output(path, [path])
