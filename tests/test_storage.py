import errno
import mmap
import tempfile
from pathlib import Path

import numpy as np
import pytest

import summarizer
from summarizer.corpus import building, texts
from summarizer.errors import OutputError
from summarizer.kernels import storage

DEMO = Path(summarizer.DEMO)


@pytest.fixture
def on_disk(monkeypatch):
    def switch():
        monkeypatch.setattr(storage, "HELD_BYTES", 500)
        monkeypatch.setattr(storage, "SHARD_BYTES", 1400)
        monkeypatch.setattr(texts, "_LISTED", 2)
        monkeypatch.setattr(building, "_BATCH_CHARACTERS", 20_000)

    return switch


def is_mapped(array):
    while isinstance(array, np.ndarray):
        array = array.base
    return isinstance(getattr(array, "obj", array), mmap.mmap)


@pytest.mark.parametrize("options", [{}, {"unit": "passages"}, {"method": "paper"}], ids=str)
def test_a_corpus_on_disk_gives_the_same_result(on_disk, options):
    held = summarizer.fit(DEMO, topics=6, **options)
    on_disk()
    mapped = summarizer.fit(DEMO, topics=6, **options)
    for result in (held, mapped):
        counts = result.corpus.counts, result.topic_map.fit.rows.counts
        arrays = [*(each.data for each in counts), result.model.p_z_given_d]
        assert set(map(is_mapped, arrays)) == {result is mapped}
    assert [topic.words for topic in mapped.topics] == [topic.words for topic in held.topics]
    np.testing.assert_array_equal(mapped.topic_map.fit.runs, held.topic_map.fit.runs)
    np.testing.assert_allclose(mapped.mixtures, held.mixtures, atol=1e-4)
    ids = mapped.corpus.ids
    assert not isinstance(ids, list) and ids == held.corpus.ids and ids[3:9] == held.corpus.ids[3:9]
    assert mapped.corpus.row(ids[7]) == 7


def test_passages_within_documents_are_the_same_on_disk(on_disk):
    calls = list(summarizer.read(DEMO).texts)
    source = [*calls, *("\n".join([*calls[n : n + 3], *calls[-3:]]) for n in (0, 30))]
    held = summarizer.fit(source, topics=8, unit="documents")
    counts = held.topic_map.fit.rows.full_counts
    on_disk()
    mapped = summarizer.fit(source, topics=8, unit="documents")
    assert len(held.topic_map.fit.runs) > len(source)
    np.testing.assert_array_equal(mapped.topic_map.fit.runs, held.topic_map.fit.runs)
    np.testing.assert_allclose(mapped.mixtures, held.mixtures, atol=1e-4)
    assert (mapped.topic_map.fit.rows.full_counts != counts).nnz == 0


def test_a_full_disk_is_named(on_disk, monkeypatch):
    def full():
        raise OSError(errno.ENOSPC, "No space left on device")

    on_disk()
    monkeypatch.setattr(tempfile, "TemporaryFile", full)
    for work in (lambda: storage.zeros(999), lambda: storage.Growing(int).extend(np.ones(999))):
        with pytest.raises(OutputError, match=r"No space left.*Set TMPDIR"):
            work()
