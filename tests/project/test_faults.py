"""Kills and full disks during edits, updates and recovery, with every array kept on disk."""

import errno
import os
import subprocess
import sys
import tempfile
from itertools import count

import pytest

import summarizer
from summarizer import Recovery
from summarizer.cluster.exchange import shared_folder
from summarizer.errors import OutputError
from summarizer.kernels import storage
from summarizer.recovery import slots

KILLED_AT_RANDOM = """
import os, random, signal, sys, time, summarizer
from summarizer.corpus import texts
from summarizer.kernels import storage

storage.HELD_BYTES = texts._HELD_BYTES = 500
first, draw = summarizer.load("a.gistmap"), random.Random(0)
states = [first, first.merge(1, 2).split(1)]
states.append(states[-1].update([f"The voucher number {n} is a gift." for n in range(20)]))
states.append(states[-1].merge(1, 3))
whole = [each.to_dict() for each in states]
recovery = summarizer.Recovery(["a.gistmap"])
recovery.keep(first)
recovery.close()
for _ in range(12):
    if not (child := os.fork()):
        recovery.resume()
        while True:
            recovery.keep(draw.choice(states))
            states[-1].undo().undo()
    time.sleep(draw.uniform(0.01, 0.15))
    os.kill(child, signal.SIGKILL)
    assert os.waitpid(child, 0)[1] == signal.SIGKILL
    assert recovery.resume().to_dict() in whole
    recovery.close()
recovery.resume()
recovery.discard()
recovery.close()
"""
WITH_A_LIMIT_ON_FILES = """
import resource, sys, summarizer
from summarizer.kernels import storage

storage.HELD_BYTES = 500
resource.setrlimit(resource.RLIMIT_FSIZE, (600, 600))
for work in (lambda: storage.zeros(999).fill(1), lambda: summarizer.fit(summarizer.DEMO)):
    try:
        work()
    except summarizer.GistmapError as error:
        print(error)
"""
KILLED_ON_A_CLUSTER = """
import os, pathlib
from summarizer.cluster.exchange import shared_folder

with shared_folder() as folder:
    pathlib.Path(folder, "counts").touch()
    os._exit(9)
"""
WORK = {
    "open": lambda result, path: summarizer.load(path),
    "split": lambda result, path: result.merge(1, 2).split(1).undo().redo(),
    "merge": lambda result, path: result.merge(1, 2),
    "seed": lambda result, path: result.seed_topic("refund"),
    "move": lambda result, path: result.move(result.sentences(0)[1], 2),
    "ban": lambda result, path: result.ban("refund"),
    "update": lambda result, path: result.update([f"A late parcel, number {n}." for n in range(9)]),
}


@pytest.fixture(autouse=True)
def folders(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "state"))
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("TMPDIR", str(tmp_path / "scratch"))
    (tmp_path / "scratch").mkdir()


def failing(function, at):
    """The disk is full at the call with this number, and only then."""
    calls = count()

    def call(*arguments, **options):
        if next(calls) == at:
            raise OSError(errno.ENOSPC, "No space left on device")
        return function(*arguments, **options)

    return call


@pytest.mark.parametrize("name", WORK)
def test_a_full_temporary_folder_is_named_and_spoils_nothing(tickets, tmp_path, monkeypatch, name):
    tickets.save(path := tmp_path / "a.gistmap")
    monkeypatch.setattr(storage, "HELD_BYTES", 100)
    monkeypatch.setattr(storage, "SHARD_BYTES", 300)
    result, opening = summarizer.load(path), tempfile.TemporaryFile
    expected = WORK[name](result, path).to_dict()
    for at in (0, 1, 2, 3, 5, 8, 13, 21, 34, -1):
        monkeypatch.setattr(tempfile, "TemporaryFile", failing(opening, at))
        try:
            done = WORK[name](result, path)
        except OutputError as error:
            assert "No space left" in str(error) and "TMPDIR" in str(error)
        else:
            break
    monkeypatch.setattr(tempfile, "TemporaryFile", opening)
    assert at and done.to_dict() == expected and result.to_dict() == tickets.to_dict()


@pytest.mark.parametrize("can_reserve", [True, False])
def test_a_mapped_array_has_its_room_before_it_is_used(monkeypatch, can_reserve):
    """Or a full disk would end the process with SIGBUS, at some later write."""
    files, opening = [], tempfile.TemporaryFile

    def watched():
        file = opening()
        files.append(os.fdopen(os.dup(file.fileno())))
        return file

    if not can_reserve:
        monkeypatch.delattr(os, "posix_fallocate", raising=False)
    monkeypatch.setattr(storage, "HELD_BYTES", 100)
    monkeypatch.setattr(tempfile, "TemporaryFile", watched)
    array = storage.zeros(100_000)
    with files[0] as file:
        assert 512 * os.fstat(file.fileno()).st_blocks >= array.nbytes == 400_000


@pytest.mark.skipif(sys.platform == "win32", reason="needs resource limits")
def test_a_write_that_the_system_refuses_is_named():
    run = subprocess.run(
        [sys.executable, "-c", WITH_A_LIMIT_ON_FILES], capture_output=True, text=True
    )
    assert (run.returncode, run.stdout.count("Set TMPDIR"), run.stderr) == (0, 2, "")


@pytest.mark.parametrize("at", range(0, 8, 2))
def test_recovery_on_a_full_disk_keeps_what_it_had(tickets, tickets_file, monkeypatch, at):
    """An update writes four files, each with two calls of fsync."""
    edited = tickets.rename(1, "Kept")
    grown, recovery = edited.update(["A late parcel."]), Recovery([tickets_file])
    recovery.keep(edited)
    monkeypatch.setattr(os, "fsync", failing(os.fsync, at))
    with pytest.raises(OutputError, match="No space"):
        recovery.keep(grown)
    other = Recovery([tickets_file])
    other.pending()
    monkeypatch.setattr(other, "keep", lambda result: None)
    assert other.resume().to_dict() in (edited.to_dict(), grown.to_dict())
    recovery.keep(grown)
    recovery.close()
    assert recovery.resume().to_dict() == grown.to_dict()
    assert len(list(slots._root().glob("*/*"))) == 4


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_work_is_whole_after_a_kill_at_any_moment_and_leaves_no_litter(tickets, tmp_path):
    tickets.save(tmp_path / "a.gistmap")
    subprocess.run([sys.executable, "-c", KILLED_AT_RANDOM], cwd=tmp_path, check=True)
    assert not [*(tmp_path / "scratch").iterdir(), *slots._root().iterdir()]


def test_a_killed_runs_shared_folder_goes_at_the_next_run(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(scratch := tmp_path / "scratch"))
    with shared_folder() as running:
        assert subprocess.run([sys.executable, "-c", KILLED_ON_A_CLUSTER]).returncode == 9
        assert len(list(scratch.iterdir())) == 2
        with shared_folder() as next_one:
            assert set(map(str, scratch.iterdir())) == {running, next_one}
    assert not list(scratch.iterdir())
