import hashlib
import json
import math
import os
import pickle
import shutil
import zipfile
from dataclasses import fields, is_dataclass, replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse import csr_array

import summarizer
from summarizer.corpus.texts import Texts
from summarizer.errors import OutputError, ProjectError
from summarizer.project import mapping, stored_texts
from summarizer.settings import options

VERSION_1 = Path(__file__).with_name("version-1.gistmap")
FORMAT_1 = Path(__file__).with_name("format_1")
SUBTITLES = """WEBVTT

00:01.000 --> 00:04.000
<v Ann>The garden needs water and compost.

01:05.000 --> 01:09.000
<v Bo>The budget needs cuts and taxes.
"""


NOT_SAVED_AS_IT_IS = ("hashes", "path_hashes", "read_at", "sources", "memo", "history", "read_with")
NOT_SAVED_AS_IT_IS += ("opened_from",)


def assert_same(one, other):
    if is_dataclass(one):
        for each in fields(one):
            if each.name not in NOT_SAVED_AS_IT_IS:
                assert_same(getattr(one, each.name), getattr(other, each.name))
    elif isinstance(one, csr_array):
        assert_same(one.toarray(), other.toarray())
    elif isinstance(one, np.ndarray):
        np.testing.assert_array_equal(one, other, strict=True)
    elif isinstance(one, Texts):
        assert list(one) == list(other)
    else:
        assert one == other


def reopened(result, folder):
    result.save(folder / "a.gistmap")
    return summarizer.load(folder / "a.gistmap")


def members(path=VERSION_1):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def written(path, contents):
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in contents.items():
            archive.writestr(name, data)
    return path


def use(result):
    """Touch what a damaged part would break."""
    result.to_dict()
    result.search("garden")
    result.similar(0)
    result.trend()
    for column in result.grouping_columns():
        result.compare(column)
    return [result.summary(row) for row in range(len(result.corpus))]


def test_everything_comes_back(tickets, altered, tmp_path):
    first, second, _ = tickets.topics
    edited = tickets.rename(first.id, "Billing 账单").hide(second.id)
    edited = altered(edited, stability={first.id: 4})
    opened = reopened(edited, tmp_path)
    assert_same(edited, opened)
    assert opened.to_dict() == edited.to_dict()
    assert opened.summary(7) == edited.summary(7)
    assert edited.can_undo and not opened.can_undo


def test_opens_without_sources_and_keeps_cues_passages_and_hashes(tmp_path):
    source = tmp_path / "meeting.vtt"
    source.write_text(SUBTITLES)
    result = summarizer.fit(source)
    result.save(tmp_path / "a.gistmap")
    source.unlink()
    opened = summarizer.load(tmp_path / "a.gistmap")
    assert_same(result, opened)
    assert [(each.speaker, each.seconds) for each in opened.sentences(0)] == [
        ("Ann", 1),
        ("Bo", 65),
    ]
    assert list(opened.corpus.hashes.values()) == [hashlib.sha256(SUBTITLES.encode()).hexdigest()]


def test_a_source_that_changed_after_reading_gets_no_hash(fit_rows, tmp_path):
    result = fit_rows([{"text": "red apples"}, {"text": "blue sky"}])
    os.utime(tmp_path / "rows.jsonl", (result.corpus.read_at + 1e-4,) * 2)
    assert list(reopened(result, tmp_path).corpus.hashes.values()) == [""]


def test_an_applied_result_keeps_the_one_that_placed_it(tickets, tmp_path):
    applied = tickets.apply(["My refund and invoice are late.", "Zebras graze quietly."])
    opened = reopened(applied, tmp_path)
    assert_same(applied, opened)
    assert opened.misfits.tolist() == applied.misfits.tolist()


def test_odd_metadata_survives(tickets, altered, tmp_path):
    odd = [2**70, "\udcff", {"a": [1, None]}, math.inf] * 15
    result = altered(tickets, corpus={"metadata": {"odd": odd}})
    assert reopened(result, tmp_path).corpus.metadata == {"odd": odd}


def test_saving_over_the_open_project(tickets, tmp_path):
    opened = reopened(tickets, tmp_path)
    before = (tmp_path / "a.gistmap").read_bytes()
    again = reopened(opened, tmp_path)
    assert (tmp_path / "a.gistmap").read_bytes() == before
    assert list(opened.corpus.texts) == list(again.corpus.texts) == list(tickets.corpus.texts)


def test_a_project_needs_its_ending(tickets, tmp_path):
    with pytest.raises(OutputError, match=r"must end in \.gistmap"):
        tickets.save(tmp_path / "notes.txt")


def test_a_project_cannot_name_a_model_or_a_path(tickets, altered, tmp_path):
    given = replace(
        tickets.settings, embeddings="a/b", speech_model="c/d", metadata="e.csv", seed=3,
        text_column="Message", stop_words=("parcel",),
    )  # fmt: skip
    kept = reopened(altered(tickets, settings=given), tmp_path).settings
    assert kept == replace(given, embeddings=None, speech_model="small", metadata=None)


def test_a_project_does_not_hold_the_address_of_a_cluster(tickets, altered, tmp_path):
    result = altered(tickets, settings=replace(tickets.settings, cluster="tcp://head:8786"))
    replace(result, trained=result).save(tmp_path / "a.gistmap")
    assert b"head:8786" not in (tmp_path / "a.gistmap").read_bytes()


def test_a_project_cannot_have_other_files_listed(tmp_path):
    (tmp_path / "private.txt").write_text("not part of the project")
    contents = members()
    tree = json.loads(contents["result.json"])
    tree["corpus"] |= {"sources": [str(tmp_path)], "read_at": 1e12, "hashes": {}}
    opened = summarizer.load(
        written(tmp_path / "b.gistmap", contents | {"result.json": json.dumps(tree)})
    )
    assert reopened(opened, tmp_path).corpus.hashes == {}


def test_version_1_still_opens():
    result = summarizer.load(VERSION_1)
    assert result.corpus.ids == ["g1", "g2", "g3", "b1", "b2", "b3"]
    assert result.corpus.texts[0] == "The garden needs water. Compost helps the garden grow."
    assert result.topic(result.main_topic(0)).name == "Gardening"
    assert result.main_topic(0) == result.main_topic(2) != result.main_topic(3)
    assert result.corpus.labels == ["garden"] * 3 + ["budget"] * 3
    assert len(result.edits) == 1
    assert all(use(result))


def described(result):
    keys = ("id", "rank", "words", "name", "hidden", "stability", "size")
    found = result.to_dict()
    return {
        "topics": [
            {key: topic[key] for key in keys} | {"share": round(topic["share"], 3)}
            for topic in found["topics"]
        ],
        "edits": found["edits"],
        "documents": [
            {key: each[key] for key in ("id", "topic", "mixture", "misfit") if key in each}
            for each in found["documents"]
        ],
    }


def test_format_1_opens_whole_with_edits_applied_documents_and_passages(tmp_path):
    """The files, and what they should give, were written by gistmap 0.1.0."""
    expected = json.loads((FORMAT_1 / "expected.json").read_text())
    found_again = {topic["id"]: topic["stability"] for topic in expected["trained"]["topics"]}
    for topic in expected["applied"]["topics"]:
        topic["stability"] = found_again[topic["id"]]
    opened = summarizer.load(FORMAT_1 / "applied.gistmap")
    for result in (opened, reopened(opened, tmp_path)):
        trained = result.trained
        assert described(result) == expected["applied"]
        assert described(trained) == expected["trained"]
        ids = sorted(topic.id for topic in result.all_topics)
        assert list(map(result.column, ids)) == list(map(trained.column, ids)) == [*range(len(ids))]
        assert trained.topic_map.fit.rows.passages.tolist() == expected["passages"]
        assert (trained.sentences(0)[1].speaker, trained.sentences(0)[1].seconds) == ("Ann", 5)
        assert result.corpus.metadata["Team"] == ["North", "South", "North"]
        given = result.settings
        assert (given.seed, given.ratio, given.stop_words) == (2, 0.2, ("hedge",))
        assert len(trained.retrain().edits) == 4
    assert b'"/data/' not in (tmp_path / "a.gistmap").read_bytes()


def test_work_kept_in_format_1_is_recovered(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))
    shutil.copytree(FORMAT_1 / "recovery", tmp_path / "gistmap/recovery", copy_function=shutil.copy)
    recovery = summarizer.Recovery(["-"])
    assert recovery.pending().edits == 3
    expected = json.loads((FORMAT_1 / "expected.json").read_text())
    for _ in range(2):  # the second time, with its columns in order of id
        resumed = recovery.resume()
        assert described(resumed) == expected["trained"]
        recovery.keep(resumed)
        recovery.close()


def test_every_setting_is_saved_or_known_to_be_private():
    assert set(options()) == {*mapping.KEYS[summarizer.Settings], *mapping.PRIVATE_SETTINGS}


def test_a_project_holds_no_path_but_knows_its_inputs(tmp_path):
    folder = tmp_path / "secret-client" / "calls"
    folder.mkdir(parents=True)
    for name, text in {"a.txt": "Red apples.", "b.txt": "Blue sky.", "c.pdf": "broken"}.items():
        (folder / name).write_text(text)
    (table := tmp_path / "secret-client" / "labels.csv").write_text("file,label\na.txt,x\nz.txt,y")
    opened = reopened(summarizer.fit(folder, metadata=str(table)), tmp_path)
    assert b"secret-client" not in (tmp_path / "a.gistmap").read_bytes()
    assert opened.corpus.sources == ("calls",) and "calls/a.txt" in opened.corpus.hashes
    assert "calls/c.pdf" in [note.source for note in opened.corpus.skipped]
    table.write_text("changed since, so known only by where it is")
    with pytest.raises(OutputError, match="one of the inputs"):
        opened.export(table)


def test_a_newer_file_is_refused(tmp_path):
    newer = members() | {"format.json": '{"format": "gistmap", "version": 3}', "result.json": "?"}
    with pytest.raises(ProjectError, match=r"newer gistmap.*Upgrade"):
        summarizer.load(written(tmp_path / "a.gistmap", newer))


def test_other_things_are_refused(tmp_path):
    (tmp_path / "empty").touch()
    (tmp_path / "text").write_text("hello")
    for path in ("empty", "text", "missing", ".", written(tmp_path / "zip", {"a": "b"})):
        with pytest.raises(ProjectError, match=tmp_path.name):
            summarizer.load(tmp_path / path)


@pytest.mark.parametrize(
    ("name", "dtype", "value"),
    [
        ("corpus/counts/indices", "<i4", 10_000),
        ("corpus/counts/indices", "<i4", -1),
        ("corpus/counts/indptr", "<i4", 10_000),
        ("corpus/counts/data", "<f4", math.nan),
        ("corpus/texts/offsets", "<i8", 10_000),
        ("model/p_w_given_z", "<f4", -0.5),
        ("model/p_z_given_d", "<f4", math.inf),
    ],
)
def test_impossible_numbers_are_refused_despite_good_checksums(tmp_path, name, dtype, value):
    contents = members()
    values = np.frombuffer(contents[f"result/{name}"], dtype).copy()
    values[1] = value
    contents[f"result/{name}"] = values.tobytes()
    with pytest.raises(ProjectError, match="damaged"):
        summarizer.load(written(tmp_path / "a.gistmap", contents))


@pytest.mark.parametrize("name", ["corpus/counts/data", "corpus/counts/indices", "model/passages"])
def test_a_part_that_is_all_zeros_is_refused(plant, tmp_path, name):
    summarizer.fit(plant(["ba", "ko"], 200), topics=2).save(tmp_path / "a.gistmap")
    contents = members(tmp_path / "a.gistmap")
    contents[f"result/{name}"] = bytes(len(contents[f"result/{name}"]))
    with pytest.raises(ProjectError, match="damaged"):
        summarizer.load(written(tmp_path / "a.gistmap", contents))


def test_damaged_text_is_refused_on_opening_or_else_on_reading(tmp_path, monkeypatch):
    path = tmp_path / "a.gistmap"
    path.write_bytes(VERSION_1.read_bytes().replace(b"needs water", b"needs wafer"))
    with pytest.raises(ProjectError, match="text fails its checksum"):
        summarizer.load(path)
    monkeypatch.setattr(stored_texts, "_CHECKED_ON_OPENING", 0)
    result = summarizer.load(path)
    for action in (lambda: result.corpus.texts[0], lambda: result.save(tmp_path / "b.gistmap")):
        with pytest.raises(ProjectError, match="text fails its checksum"):
            action()
    assert list(tmp_path.iterdir()) == [path]


@pytest.fixture
def large(tickets_file, tmp_path, monkeypatch):
    """Saved as if it were."""
    monkeypatch.setattr(mapping, "_COUNTS_READ_ON_OPENING", 0)
    monkeypatch.setattr("summarizer.corpus.texts._LISTED", 0)
    monkeypatch.setattr("summarizer.kernels.storage.HELD_BYTES", 100)
    result = summarizer.fit(tickets_file, topics=3)
    result.save(tmp_path / "a.gistmap")
    return result


def test_a_large_project_lists_its_topics_before_it_reads_its_counts(large, tmp_path):
    opened = summarizer.load(tmp_path / "a.gistmap")
    assert opened.topics == large.topics
    assert not {"mixtures", "runs"} & set(vars(opened.topic_map.fit))
    assert opened.to_dict() == large.to_dict()
    assert "data" not in vars(opened.corpus.counts)
    assert_same(large, pickle.loads(pickle.dumps(opened)))
    assert_same(large, reopened(opened, tmp_path))
    assert opened.summary(0) == large.summary(0)


@pytest.mark.parametrize("fault", ["checksum", "points outside", "cut short"])
def test_counts_that_are_read_late_are_checked_then(large, tmp_path, fault):
    path, name = tmp_path / "a.gistmap", "result/corpus/counts/indices"
    contents = members(path)
    wrong = np.int32(1 << 30).tobytes() + contents[name][4:]
    if fault == "checksum":
        path.write_bytes(path.read_bytes().replace(contents[name], wrong))
    elif fault == "points outside":
        written(path, contents | {name: wrong})
    opened = summarizer.load(path)
    if fault == "cut short":
        path.write_bytes(b"")
    for _ in range(2):
        with pytest.raises(ProjectError, match=fault):
            opened.corpus.word_counts(0)


def test_a_file_overwritten_while_open_gives_no_wrong_text(tickets, tmp_path):
    opened = reopened(tickets, tmp_path)
    shutil.copyfile(VERSION_1, tmp_path / "a.gistmap")
    with pytest.raises(ProjectError):
        opened.corpus.texts[0]


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(st.randoms(use_true_random=True))
def test_changed_bytes_are_refused_or_harmless(tmp_path_factory, draw):
    data = bytearray(VERSION_1.read_bytes())
    at = draw.randrange(len(data))
    data[at : at + draw.choice([0, 1, 1, 1, 4, len(data)])] = draw.randbytes(draw.choice([1, 1, 4]))
    path = tmp_path_factory.getbasetemp() / "bytes.gistmap"
    path.write_bytes(data)
    try:
        result = summarizer.load(path)
    except ProjectError:
        return
    assert_same(summarizer.load(VERSION_1), result)


ODD_VALUES = [None, True, -1, 0, 2, 2**70, 0.5, math.nan, "", "../x", "\udcff", "<i8", [], [0], {}]
ODD_VALUES += [["a"], [[1]], {"a": 1}, {"1": 1}]


@settings(max_examples=250, derandomize=True, deadline=None, database=None)
@given(st.randoms(use_true_random=True))
def test_a_changed_description_is_refused_or_usable(tmp_path_factory, draw):
    contents = members()
    node = tree = json.loads(contents["result.json"])
    while True:
        key = draw.choice(list(node) if isinstance(node, dict) else range(len(node)))
        if not (isinstance(node[key], dict | list) and node[key] and draw.random() < 0.85):
            break
        node = node[key]
    if draw.random() < 0.15:
        del node[key]
    else:
        node[key] = draw.choice(ODD_VALUES)
    contents["result.json"] = json.dumps(tree)
    try:
        result = summarizer.load(written(tmp_path_factory.getbasetemp() / "tree.gistmap", contents))
    except ProjectError:
        return
    assert len(use(result)) == 6
