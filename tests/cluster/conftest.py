import json
import subprocess
import sys
import time

import pytest


class Loopback:
    """A scheduler and its workers, each a process on 127.0.0.1."""

    def __init__(self, folder):
        self.folder, self.workers = folder, []
        self.scheduler = self._start("scheduler", "--port", "0")

    def _start(self, kind, *more):
        command = [sys.executable, "-m", f"distributed.cli.dask_{kind}", "--host", "127.0.0.1"]
        command += ["--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        command += ["--scheduler-file", "scheduler.json", *more]
        return subprocess.Popen(command, cwd=self.folder, stderr=subprocess.DEVNULL)

    def connect(self):
        from distributed import Client

        self._add_workers()
        path, end = self.folder / "scheduler.json", time.monotonic() + 60
        while not (path.exists() and path.read_text().rstrip().endswith("}")):
            assert self.scheduler.poll() is None and time.monotonic() < end
            time.sleep(0.05)
        self.address = json.loads(path.read_text())["address"]
        self.client = Client(self.address, set_as_default=False)

    def _add_workers(self):
        while len(self.workers) < 2:
            self.workers.append(self._start("worker", "--no-nanny", "--nthreads", "1"))

    def fill(self):
        self._add_workers()
        self.client.wait_for_workers(2, timeout=60)

    def kill_worker(self):
        worker = self.workers.pop()
        worker.kill()
        worker.wait()

    def stop(self):
        if hasattr(self, "client"):
            self.client.close()
        while self.workers:
            self.kill_worker()
        self.scheduler.kill()
        self.scheduler.wait()


@pytest.fixture(scope="session")
def _loopback(tmp_path_factory):
    pytest.importorskip("distributed")
    loopback = Loopback(tmp_path_factory.mktemp("dask"))
    try:
        loopback.connect()
        yield loopback
    finally:
        loopback.stop()


@pytest.fixture
def cluster(_loopback, monkeypatch):
    # A busy machine may take longer to connect than a user would wait.
    monkeypatch.setattr("summarizer.cluster.connection._CONNECT_SECONDS", 120)
    _loopback.fill()
    return _loopback


@pytest.fixture
def assert_same():
    """Two corpora, or two results."""
    import numpy as np

    def same_corpus(one, other):
        for name in ("ids", "metadata", "skipped", "language", "sources", "layout"):
            assert getattr(one, name) == getattr(other, name), name
        assert list(one.texts) == list(other.texts)
        assert list(one.cue_texts) == list(other.cue_texts)
        assert sorted(one.words) == sorted(other.words)
        assert (one.counts_of(other.words) != other.counts).nnz == 0

    def same(one, other):
        if not hasattr(one, "model"):
            return same_corpus(one, other)
        same_corpus(one.corpus, other.corpus)
        assert [(t.id, t.words) for t in one.topics] == [(t.id, t.words) for t in other.topics]
        np.testing.assert_allclose(one.model.likelihoods, other.model.likelihoods, rtol=1e-5)
        np.testing.assert_allclose(one.model.p_w_given_z, other.model.p_w_given_z, atol=1e-7)
        return np.testing.assert_allclose(one.mixtures, other.mixtures, atol=1e-5)

    return same
