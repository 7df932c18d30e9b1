import gzip
import json
import os
import socket
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import summarizer
from summarizer.errors import (
    AmbiguousColumnError,
    GistmapError,
    MissingExtraError,
    SettingsError,
    StoppedError,
)

DEMO = Path(__file__).parents[2] / "demo_corpus"
CALLS = DEMO / "calls"


def tasks_run(cluster):
    return list(cluster.client.run(lambda dask_worker: dask_worker.state.executed_count).values())


@pytest.mark.parametrize(
    ("source", "options"),
    [
        (CALLS, {}),
        (DEMO / "mandarin_news.jsonl", {"topics": 3}),
        (min(CALLS.iterdir()), {"topics": 2}),
        ([path.read_text() for path in sorted(CALLS.iterdir())[:30]], {"topics": 3}),
    ],
    ids=["folder", "lines", "passages", "strings"],
)
def test_the_result_is_the_local_one(cluster, assert_same, source, options):
    before = tasks_run(cluster)
    result = summarizer.fit(source, cluster=cluster.address, **options)
    assert_same(result, summarizer.fit(source, **options))
    for earlier, later in zip(before, tasks_run(cluster), strict=True):
        assert later - earlier >= len(result.model.likelihoods)


def test_a_file_that_stays_whole_is_still_shared_for_em(
    cluster, assert_same, tickets_file, tickets
):
    before = tasks_run(cluster)
    result = summarizer.fit(tickets_file, topics=3, cluster=cluster.address)
    assert_same(result, tickets)
    for earlier, later in zip(before, tasks_run(cluster), strict=True):
        assert later - earlier >= len(result.model.likelihoods)


def test_stopping_keeps_what_the_paper_method_has_learned(cluster, assert_same):
    options = {"topics": 4, "method": "paper", "progress": lambda step: len(step.likelihoods) == 4}
    result = summarizer.fit(CALLS, cluster=cluster.address, **options)
    assert result.model.stopped and len(result.model.likelihoods) == 4
    assert_same(result, summarizer.fit(CALLS, **options))


def test_reading_reports_its_way_and_can_be_stopped(cluster, monkeypatch):
    monkeypatch.setattr("summarizer.corpus.reading._SECONDS_BETWEEN_REPORTS", 0)
    monkeypatch.setattr("summarizer.cluster.connection._POLL_SECONDS", 0.002)  # Waits report too.
    steps = []
    summarizer.read(CALLS, cluster=cluster.address, progress=steps.append)
    done = [step.done for step in steps if step.stage == "Reading"]
    assert len(set(done)) > 4 and done == sorted(done)
    assert steps[-1].done == steps[-1].total
    with pytest.raises(StoppedError):
        summarizer.read(CALLS, cluster=cluster.address, progress=lambda step: step.done > 0)


def awkward_lines():
    """Only the last row tells the order of the dates."""
    rows = [{"body": f"the pear number {n % 150} fell", "date": "03/04/2021"} for n in range(200)]
    rows += [{"body": "", "date": "never"}, {"body": "ANN: plum", "date": "25/04/2021", "late": 1}]
    lines = list(map(json.dumps, rows))
    lines[110:110] = ["", "[1]", *["broken " * 9] * 250, '[{"body": "one"}, {"body": "two"}]']
    return "\ufeff" + "\r\n".join(lines)


@pytest.mark.parametrize("ending", ["jsonl", "csv", "parquet"])
def test_a_large_table_is_split_among_the_workers(
    cluster, assert_same, tmp_path, monkeypatch, ending
):
    import polars

    path = tmp_path / f"rows.{ending}"
    rows = polars.DataFrame({"text": [f"pear {n * 7919 % 9973} fell" for n in range(6000)]})
    getattr(rows, f"write_{ending.replace('jsonl', 'ndjson')}")(path)
    whole, before = summarizer.read(path), tasks_run(cluster)
    monkeypatch.setattr("summarizer.corpus.shards._SHARD_BYTES", 4000)
    assert_same(summarizer.read(path, cluster=cluster.address), whole)
    assert min(b - a for a, b in zip(before, tasks_run(cluster), strict=True)) >= 3


def test_nothing_piles_up_with_the_iterations(cluster, assert_same, tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    monkeypatch.setattr("summarizer.cluster.exchange._LARGE", 100)
    held = []

    def look(step):
        if step.likelihoods:
            tasks = cluster.client.run_on_scheduler(
                lambda dask_scheduler: len(dask_scheduler.tasks)
            )
            held.append((tasks, len(list(tmp_path.glob("*/*")))))
        return len(step.likelihoods) == 12

    options = {"topics": 4, "method": "paper"}
    result = summarizer.fit(CALLS, cluster=cluster.address, progress=look, **options)
    assert max(tasks for tasks, _ in held) <= 6 and 0 < held[-1][1] <= held[1][1]
    assert not list(tmp_path.iterdir())
    assert_same(
        result, summarizer.fit(CALLS, progress=lambda s: len(s.likelihoods) == 12, **options)
    )


@pytest.mark.skipif(
    not Path("/proc/self/cwd").exists(), reason="needs a path that differs by process"
)
def test_a_temporary_folder_that_workers_cannot_see(cluster, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("tempfile.tempdir", "/proc/self/cwd")
    with pytest.raises(SettingsError, match="Set TMPDIR"):
        summarizer.read(CALLS, cluster=cluster.address)


def test_a_mixed_folder_by_a_relative_path(cluster, assert_same, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("summarizer.corpus.shards._SHARD_BYTES", 4000)
    for folder in ("in/fruit", "in/lattices", "in/more"):
        Path(folder).mkdir(parents=True)
    for n, path in enumerate(sorted(CALLS.iterdir())[:20]):
        Path(f"in/more/{n}{path.suffix}").write_bytes(path.read_bytes())
    Path("in/fruit/a.txt").write_text("An apple fell.")
    Path("in/fruit/a.md").write_text("An apple fell.")
    Path("in/fruit/b.pdf").write_text("damaged")
    Path("in/fruit/c.csv").write_text("north,south\nripe red plums,sour green limes\n")
    Path("in/fruit/d.jsonl.gz").write_bytes(gzip.compress(awkward_lines().encode()))
    Path("in/fruit/e.jsonl").write_text(awkward_lines(), encoding="utf-16")
    Path("in/fruit/f.jsonl").write_text(awkward_lines(), encoding="utf-8")
    with zipfile.ZipFile("in/fruit/dd.zip", "w") as archive:
        archive.writestr("kiwi.txt", "A kiwi fell.")
    Path("in/lattices/words.txt").write_text("<eps> 0\ndog 1\nlog 2\n")
    Path("in/lattices/utt2reco").write_text("u1 call\nu2 call\n")
    for name in ("u1", "u2", "u3"):
        Path(f"in/lattices/{name}.lat").write_text(f"{name}\n0 1 1 1,0,\n0 1 2 2,0,\n1\n\n")
    result = summarizer.fit("in", topics=3, cluster=cluster.address)
    assert "call" in result.corpus.ids
    assert_same(result, summarizer.fit("in", topics=3))


def test_a_readers_error_arrives_whole(cluster, tmp_path):
    path = tmp_path / "c.csv"
    path.write_text("north,south\nripe red plums,sour green limes\n")
    with pytest.raises(AmbiguousColumnError) as raised:
        summarizer.read(path, cluster=cluster.address)
    assert set(raised.value.columns) == {"north", "south"}


@pytest.mark.skipif(
    not Path("/proc/self/cwd").exists(), reason="needs a path that differs by process"
)
def test_a_file_that_workers_cannot_see_ends_the_job(cluster, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("ours.txt").write_text("Only here.")
    with pytest.raises(GistmapError, match=r"ours\.txt: a worker does not see"):
        summarizer.read([CALLS, "/proc/self/cwd/ours.txt"], cluster=cluster.address)


def test_another_version_is_refused(cluster):
    record = cluster.folder / "other" / "gistmap-0.0.1.dist-info"
    record.mkdir(parents=True)
    (record / "METADATA").write_text("Name: gistmap\nVersion: 0.0.1\n")
    one, folder = [min(cluster.client.nthreads())], os.fspath(record.parent)
    cluster.client.run(lambda: sys.path.insert(0, folder), workers=one)
    try:
        with pytest.raises(SettingsError, match=rf"{one[0]}: has gistmap 0\.0\.1"):
            summarizer.fit(CALLS, cluster=cluster.address)
    finally:
        cluster.client.run(lambda: sys.path.remove(folder), workers=one)


def test_edits_and_saved_projects_connect_nowhere(cluster, tmp_path, monkeypatch):
    result = summarizer.fit(CALLS, topics=3, cluster=cluster.address)
    monkeypatch.setattr("distributed.Client", lambda *_, **__: pytest.fail("connected"))
    assert len(result.split(1).retrain().topics) == 4
    assert len(result.apply(["The dog saw the vet."]).corpus) == 1
    result.save(tmp_path / "calls.gistmap")
    assert summarizer.load(tmp_path / "calls.gistmap").settings.cluster is None
    assert summarizer.fit(tmp_path / "calls.gistmap").topics == result.topics


@pytest.mark.parametrize(("scheme", "mute"), [("tcp", False), ("tcp", True), ("nonsense", False)])
def test_an_address_where_no_scheduler_answers(scheme, mute, monkeypatch):
    pytest.importorskip("distributed")
    monkeypatch.setattr("summarizer.cluster.connection._CONNECT_SECONDS", 0.2)
    with socket.socket() as port:
        port.bind(("127.0.0.1", 0))
        if mute:
            port.listen()
        with pytest.raises(SettingsError, match="no Dask scheduler answers"):
            summarizer.fit(CALLS, cluster=f"{scheme}://127.0.0.1:{port.getsockname()[1]}")


def test_without_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    monkeypatch.delitem(sys.modules, "summarizer.cluster.connection", raising=False)
    with pytest.raises(MissingExtraError, match=r"\[cluster\]"):
        summarizer.fit(CALLS, cluster="tcp://127.0.0.1:0")


def test_a_local_fit_imports_no_dask():
    code = "import sys, summarizer; summarizer.fit(['a dog', 'a cat']); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "summarizer.pipeline" in modules
    assert not {"dask", "distributed", "summarizer.cluster"} & set(modules)


def test_losing_one_worker_and_then_the_other(cluster, assert_same, monkeypatch):
    def kill(step):
        if len(step.likelihoods) == 2:
            cluster.kill_worker()

    options = {"topics": 6, "cluster": cluster.address}
    result = summarizer.fit(CALLS, progress=kill, **options)
    assert len(cluster.workers) == 1 and len(result.model.likelihoods) > 2
    assert_same(result, summarizer.fit(CALLS, topics=6))

    monkeypatch.setattr("summarizer.cluster.connection._DESERTED_SECONDS", 0.3)
    with pytest.raises(GistmapError, match="every worker has gone"):
        summarizer.fit(CALLS, progress=kill, **options)
    with pytest.raises(SettingsError, match="has no workers"):
        summarizer.fit(CALLS, **options)
