import json
import sys
from types import SimpleNamespace

import numpy as np
import pytest

import summarizer
from summarizer.corpus.embeddings import embed
from summarizer.errors import MissingExtraError, SettingsError
from summarizer.progress import silent
from tui import cli

# No two texts share a word, so only the model knows what goes together.
WORDS = [theme + a + b for a in "bdfgk" for b in "aiou" for theme in ("ba", "ko", "mi")]
TEXTS = [f"The {word}." for word in WORDS]


class Network:
    """In place of an ONNX session: a word's vector points the way of its theme."""

    def __init__(self, path, options):
        with open(path, "rb") as stream:  # noqa: PTH123
            self.vectors = np.load(stream)

    def get_inputs(self):
        return [SimpleNamespace(name=name) for name in ("input_ids", "attention_mask")]

    def run(self, outputs, given):
        assert set(given) == {"input_ids", "attention_mask"}
        return [self.vectors[given["input_ids"]]]


@pytest.fixture
def model(tmp_path, monkeypatch):
    monkeypatch.setenv("ORT_DISABLE_TELEMETRY", "1")
    tokenizers = pytest.importorskip("tokenizers")
    pytest.importorskip("huggingface_hub")
    monkeypatch.setattr(pytest.importorskip("onnxruntime"), "InferenceSession", Network)
    vocabulary = {word: number for number, word in enumerate([*WORDS, "[UNK]"])}
    tokenizer = tokenizers.Tokenizer(tokenizers.models.WordLevel(vocabulary, "[UNK]"))
    tokenizer.pre_tokenizer = tokenizers.pre_tokenizers.Whitespace()
    tokenizer.enable_padding(length=9)
    tokenizer.save(str(tmp_path / "tokenizer.json"))
    vectors = np.random.default_rng(0).normal(0, 0.05, (len(vocabulary), 8)).astype(np.float32)
    vectors[np.arange(len(WORDS)), np.arange(len(WORDS)) % 3] += 1
    with (tmp_path / "model.onnx").open("wb") as stream:
        np.save(stream, vectors)
    return str(tmp_path)


def test_a_vector_is_the_mean_of_its_own_tokens(model):
    texts = ["baba koba", "", "A: miba", "miba", "koba baba " * 500]
    vectors = embed(texts, model, 1, silent).astype(float)
    table = Network(f"{model}/model.onnx", None).vectors
    pair = table[0] + table[1]
    np.testing.assert_allclose(vectors[[0, 4]], [pair / np.linalg.norm(pair)] * 2, atol=1e-3)
    np.testing.assert_array_equal(vectors[2], vectors[3])
    assert np.isfinite(vectors[1]).all()


def test_embeddings_group_what_words_cannot(model, same_groups, main_topics, tmp_path):
    themes = [word[:2] for word in WORDS]
    assert not same_groups(summarizer.fit(TEXTS, topics=3), themes)
    result = summarizer.fit(TEXTS, embeddings=model)
    assert same_groups(result, themes)
    assert same_groups(result.merge(1, 2).split(1), themes)
    result.save(tmp_path / "saved.gistmap")
    opened = summarizer.load(tmp_path / "saved.gistmap")
    with pytest.raises(SettingsError, match="--embeddings"):
        opened.apply(TEXTS)
    assert main_topics(opened.apply(TEXTS, embeddings=model)) == main_topics(result)


def test_the_command_line_takes_the_model_for_apply(model, tmp_path, capsys):
    result = summarizer.fit(TEXTS, topics=3, embeddings=model)
    result.save(project := tmp_path / "saved.gistmap")
    (new := tmp_path / "new.txt").write_text(TEXTS[1])
    assert not cli.run(["apply", str(project), str(new), "--embeddings", model, "--format", "json"])
    assert json.loads(capsys.readouterr().out)["documents"][0]["topic"] == result.main_topic(1)


def test_a_folder_without_a_model_is_refused(model, tmp_path):
    (tmp_path / "model.onnx").unlink()
    with pytest.raises(SettingsError, match=r"tokenizer\.json and onnx/model\.onnx"):
        summarizer.fit(TEXTS, embeddings=model)


def test_without_the_extra_the_message_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    with pytest.raises(MissingExtraError, match=r"\[embeddings\]"):
        summarizer.fit(TEXTS, embeddings="any")
