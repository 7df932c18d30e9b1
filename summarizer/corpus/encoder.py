"""A sentence-embedding model in ONNX form: the [embeddings] extra."""

import json
import os
from collections.abc import Callable, Sequence
from pathlib import Path
from zlib import crc32

import numpy as np

from summarizer.corpus.tags import without_tags
from summarizer.corpus.tokens import tokenize
from summarizer.errors import MissingExtraError, SettingsError
from summarizer.kernels.matrices import idf, product, sublinear_tf, tf_idf, unit_rows
from summarizer.progress import Progress, report

_TOKENIZER, _POOLING = "tokenizer.json", "1_Pooling/config.json"
_NETWORKS = ("onnx/model.onnx", "model.onnx")
_QUIET = ("ORT_DISABLE_TELEMETRY", "HF_HUB_DISABLE_TELEMETRY", "HF_HUB_DISABLE_PROGRESS_BARS")
_POOLINGS = {
    "cls": lambda tokens: tokens[:, 0],
    "lasttoken": lambda tokens: tokens[:, -1],
    "max": lambda tokens: tokens.max(1),
    "mean": lambda tokens: tokens.mean(1),
}
_MOST_TOKENS = 256  # from the start of a text
_BATCH, _BLOCK = 32, 1 << 13  # texts at once: for the model, and for the regression
_RIDGE, _RIDGE_STEPS = 1.0, 8  # the penalty, and steps of conjugate gradients


class Encoder:
    def __init__(self, model: str, threads: int, budget: int) -> None:
        """`model` is a folder or a Hugging Face name; `budget`, the most tokens to read at once."""
        self._budget = budget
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
                # A large network keeps its weights beside it, as in model.onnx_data.
                files = [_TOKENIZER, _POOLING, *(f"{name}*" for name in _NETWORKS)]
                folder = Path(snapshot_download(model, allow_patterns=files))
            networks = [folder / name for name in _NETWORKS if (folder / name).exists()]
            if not networks:
                raise FileNotFoundError("it has no ONNX file")
            self._tokenizer = Tokenizer.from_file(str(folder / _TOKENIZER))
            self._tokenizer.no_padding()
            self._tokenizer.enable_truncation(_MOST_TOKENS)
            self._pool = _POOLINGS[_pooling(folder / _POOLING)]
            options = onnxruntime.SessionOptions()
            options.intra_op_num_threads = threads
            self._session = onnxruntime.InferenceSession(str(networks[0]), options)
            self._run(np.array([self._tokens("A trial.")]))
        except Exception as error:  # these three libraries share no narrower class
            cause = str(error).strip().partition("\n")[0]
            raise SettingsError(
                f"{model}: cannot load this embedding model ({cause}). Name a "
                "folder, or a Hugging Face model, that has tokenizer.json and onnx/model.onnx."
            ) from error

    def embed(self, texts: Sequence[str], progress: Progress) -> np.ndarray:
        """(texts, dimensions) unit vectors in float16.

        The model reads distinct texts until its budget is spent. The vectors of the rest are
        predicted from their words.
        """
        places, tokens, spent = dict[str, int](), list[list[int]](), 0
        for row in shuffled(texts):
            if spent >= self._budget:
                break
            if (text := texts[row]) not in places:
                places[text] = len(places)
                tokens.append(self._tokens(text))
                spent += len(tokens[-1])
        read = unit_rows(self._encode(tokens, progress))
        sources = np.array([places.get(text, -1) for text in texts])
        vectors, unread = read.astype(np.float16)[sources], np.flatnonzero(sources < 0)
        if len(unread):
            predict = _ridge_regression(list(places), read)
            for at in range(0, len(unread), _BLOCK):
                report(progress, "Estimating embeddings", at, len(unread))
                rows = unread[at : at + _BLOCK]
                vectors[rows] = predict([texts[row] for row in rows])
        return vectors

    def _tokens(self, text: str) -> list[int]:
        # A tokenizer that adds no marks of its own leaves an empty text with nothing to pool.
        return self._tokenizer.encode(_opening(text)).ids or [0]

    def _encode(self, texts: Sequence[list[int]], progress: Progress) -> np.ndarray:
        """(texts, dimensions), from each text's tokens."""
        lengths = np.array([len(tokens) for tokens in texts])
        vectors: dict[int, np.ndarray] = {}
        # Batches of one length need no padding, which would waste time and change the sums.
        for length in dict.fromkeys(lengths.tolist()):
            rows = np.flatnonzero(lengths == length).tolist()
            for at in range(0, len(rows), _BATCH):
                report(progress, "Embedding", len(vectors), len(texts))
                batch = rows[at : at + _BATCH]
                found = self._run(np.array([texts[row] for row in batch]))
                vectors.update(zip(batch, found.astype(np.float32), strict=True))
        return np.array([vectors[row] for row in range(len(texts))])

    def _run(self, ids: np.ndarray) -> np.ndarray:
        given = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
            "position_ids": np.indices(ids.shape)[1],
        }
        inputs = {each.name: given[each.name] for each in self._session.get_inputs()}
        names = [each.name for each in self._session.get_outputs()]
        # A network that pools for itself may also have layers after the pooling.
        name = "sentence_embedding" if "sentence_embedding" in names else names[0]
        output = self._session.run([name], inputs)[0]
        return self._pool(output) if output.ndim == 3 else output


def shuffled(texts: Sequence[str]) -> list[int]:
    """The rows in an order that depends on what they say, never on where they stand."""
    return np.argsort([~crc32(text.encode(errors="replace")) for text in texts]).tolist()


def _opening(text: str) -> str:
    return without_tags(text[: 10 * _MOST_TOKENS])


def _ridge_regression(texts: list[str], vectors: np.ndarray) -> Callable[[list[str]], np.ndarray]:
    """From a text's tf-idf to its vector, by conjugate gradients on the dual problem."""
    from scipy.sparse.linalg import LinearOperator, cg

    tokens, mean = tokenize(list(map(_opening, texts))), vectors.mean(0)
    columns = {word: column for column, word in enumerate(tokens.words)}
    counts, targets = sublinear_tf(tokens.counts_of(columns)), vectors - mean
    features = tf_idf(counts)
    transposed = features.T.tocsr()

    def gram(flat: np.ndarray) -> np.ndarray:
        duals = flat.reshape(targets.shape)
        return (product(features, product(transposed, duals)) + _RIDGE * duals).ravel()

    system = LinearOperator((targets.size, targets.size), gram, dtype=np.float32)
    duals, _ = cg(system, targets.ravel(), maxiter=_RIDGE_STEPS)
    weights = idf(counts)[:, None] * product(transposed, duals.reshape(targets.shape))
    # Regression shrinks towards the mean, which would make all the predictions look alike.
    spread = np.linalg.norm(targets, axis=1).mean()

    def predict(others: list[str]) -> np.ndarray:
        found = sublinear_tf(tokenize(list(map(_opening, others))).counts_of(columns))
        return unit_rows(mean + spread * unit_rows(product(found, weights)))

    return predict


def _pooling(config: Path) -> str:
    """As sentence-transformers writes it: a flag for each mode or, of late, the mode's name."""
    modes = json.loads(config.read_bytes()) if config.exists() else {}
    chosen = [key.removeprefix("pooling_mode_") for key, on in modes.items() if on is True]
    chosen.append(str(modes.get("pooling_mode")))
    return next((mode for mode in _POOLINGS if any(n.startswith(mode) for n in chosen)), "mean")
