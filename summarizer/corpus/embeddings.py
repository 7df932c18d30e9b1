"""Sentence embeddings from a small ONNX model: the [embeddings] extra."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from summarizer.corpus.tags import without_tags
from summarizer.errors import MissingExtraError, SettingsError
from summarizer.progress import Progress, report

_FILES = ("tokenizer.json", "onnx/model.onnx", "model.onnx")
_QUIET = ("ORT_DISABLE_TELEMETRY", "HF_HUB_DISABLE_TELEMETRY", "HF_HUB_DISABLE_PROGRESS_BARS")
_MOST_TOKENS = 256
_WINDOW, _BATCH = 2048, 32


def embed(texts: Sequence[str], model: str, threads: int, progress: Progress) -> np.ndarray:
    """(texts, dimensions) in float16: unit vectors about the mean of the model's token vectors."""
    if not any(texts):
        raise SettingsError("An embedding model needs text, and this input has none.")
    report(progress, "Loading the embedding model")
    tokenizer, session = _open(model, threads)
    vectors: dict[int, np.ndarray] = {}
    for start in range(0, len(texts), _WINDOW):
        window = [
            without_tags(text[: 10 * _MOST_TOKENS]) for text in texts[start : start + _WINDOW]
        ]
        # A tokenizer that adds no marks of its own leaves an empty text with nothing to average.
        encoded = [each.ids or [0] for each in tokenizer.encode_batch(window)]
        # Batches of one length need no padding, which would waste time and change the sums.
        by_length: dict[int, list[int]] = {}
        for place, ids in enumerate(encoded):
            by_length.setdefault(len(ids), []).append(place)
        for places in by_length.values():
            for at in range(0, len(places), _BATCH):
                report(progress, "Embedding", len(vectors), len(texts))
                batch = places[at : at + _BATCH]
                means = _mean_vectors(session, np.array([encoded[n] for n in batch], np.int64))
                vectors.update(zip((start + place for place in batch), means, strict=True))
    return np.array([vectors[row] for row in range(len(texts))])


def _mean_vectors(session: Any, ids: np.ndarray) -> np.ndarray:
    given = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": 0 * ids}
    output = session.run(None, {each.name: given[each.name] for each in session.get_inputs()})[0]
    means = output.mean(1) if output.ndim == 3 else output
    return (means / np.linalg.norm(means, axis=1, keepdims=True)).astype(np.float16)


def _open(model: str, threads: int) -> tuple[Any, Any]:
    for switch in _QUIET:
        os.environ.setdefault(switch, "1")
    try:
        import onnxruntime
        from huggingface_hub import snapshot_download
        from tokenizers import Tokenizer
    except ImportError as error:
        raise MissingExtraError("embeddings", "Using an embedding model") from error
    try:
        folder = Path(model).expanduser()
        if not folder.is_dir():
            if folder.is_absolute() or model.startswith("."):
                raise FileNotFoundError("there is no such folder")
            folder = Path(snapshot_download(model, allow_patterns=list(_FILES)))
        networks = [folder / name for name in _FILES[1:] if (folder / name).exists()]
        if not networks:
            raise FileNotFoundError("it has no ONNX file")
        tokenizer = Tokenizer.from_file(str(folder / _FILES[0]))
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        session = onnxruntime.InferenceSession(str(networks[0]), options)
    except Exception as error:  # these three libraries share no narrower class
        cause = str(error).strip().partition("\n")[0]
        raise SettingsError(
            f"{model}: cannot load this embedding model ({cause}). Name a "
            "folder, or a Hugging Face model, that has tokenizer.json and onnx/model.onnx, such "
            "as Xenova/all-MiniLM-L6-v2."
        ) from error
    tokenizer.no_padding()
    tokenizer.enable_truncation(_MOST_TOKENS)
    return tokenizer, session
