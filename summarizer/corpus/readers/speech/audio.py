"""Audio and video files, transcribed by faster-whisper: the `[audio]` extra."""

import hashlib
import os
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import IO, Any

import orjson
from platformdirs import user_cache_path

from summarizer.corpus.documents import Document, Skipped
from summarizer.corpus.languages.names import language_code
from summarizer.corpus.readers.speech.fields import Row, pieces_of
from summarizer.corpus.readers.speech.transcript import transcript
from summarizer.corpus.readers.speech.vendors import Vendor
from summarizer.corpus.sources import Source
from summarizer.errors import InputError, MissingExtraError, SettingsError
from summarizer.progress import report

SAMPLES_PER_SECOND = 16_000
_SECONDS_BETWEEN_SAVES = 20


def read_audio(source: Source) -> Iterator[Document | Skipped]:
    """Transcribe what the cache does not hold yet."""
    # The voice detector runs on ONNX Runtime, which otherwise reports its use to Microsoft.
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    try:
        import faster_whisper
    except ImportError:
        raise MissingExtraError("audio", f"{source.name}: transcribing audio") from None
    # A copy, as the decoder must seek, which a pipe or an archive may not allow.
    with source.open() as stream, tempfile.TemporaryFile() as copy:
        digest = hashlib.sha256(_recipe(source).encode(errors="replace"))
        while block := stream.read(1 << 20):
            digest.update(block)
            copy.write(block)
        path = user_cache_path("gistmap") / "transcripts" / f"{digest.hexdigest()}.json"
        state = _load(path)
        if not state["complete"]:
            copy.seek(0)
            _transcribe(source, faster_whisper, copy, state, path)
    return transcript(source.name, source.id, pieces_of(Vendor(), state["segments"], {}))


def _recipe(source: Source) -> str:
    """All besides the sound that decides a transcript."""
    model = source.settings.speech_model
    weights = Path(model).expanduser() / "model.bin"
    if weights.is_file():
        model = f"{weights.resolve()} {weights.stat().st_mtime_ns}"
    return f"{model} {_language(source)}\n"


def _language(source: Source) -> str | None:
    return source.settings.language and language_code(source.settings.language)


def _transcribe(source: Source, library: Any, file: IO[bytes], state: Row, path: Path) -> None:
    try:
        samples = library.decode_audio(file, sampling_rate=SAMPLES_PER_SECOND)
    except Exception as error:  # FFmpeg's errors share no base with that of a missing stream.
        raise InputError(
            f"{source.name}: no sound could be decoded. Check that it plays, or save it as WAV."
        ) from error
    stage, duration = f"Transcribing {source.name}", len(samples) / SAMPLES_PER_SECOND
    offset = state["segments"][-1]["end"] if state["segments"] else 0.0
    report(source.progress, stage, offset, duration)
    model = _model(library, source.settings.speech_model, source.settings.threads)
    language = _language(source) or state.get("language")
    segments, found = model.transcribe(
        samples[round(offset * SAMPLES_PER_SECOND) :],
        language=language if language in model.supported_languages else None,
        word_timestamps=True,
        # Silence, and leaning on earlier text, are what make Whisper invent words.
        vad_filter=True,
        condition_on_previous_text=False,
    )
    state["language"] = found.language
    saved = time.monotonic()
    try:
        for segment in segments:
            words = [
                _timed(word, offset) | {"word": word.word, "probability": float(word.probability)}
                for word in segment.words
            ]
            row = _timed(segment, offset) | {"text": segment.text, "words": words}
            state["segments"].append(row)
            if time.monotonic() - saved > _SECONDS_BETWEEN_SAVES:
                _save(path, state)
                saved = time.monotonic()
            report(source.progress, stage, min(offset + segment.end, duration), duration)
        state["complete"] = True
    finally:
        _save(path, state)


def _timed(part: Any, offset: float) -> Row:
    return {"start": offset + float(part.start), "end": offset + float(part.end)}


@lru_cache(maxsize=1)
def _model(library: Any, name: str, threads: int | None) -> Any:
    try:
        return library.WhisperModel(
            str(Path(name).expanduser()) if name.startswith("~") else name,
            device="cpu",
            compute_type="int8",
            cpu_threads=threads or 0,
        )
    except Exception as error:  # The hub, its HTTP client and CTranslate2 each have their own.
        cause = str(error).strip().partition("\n")[0].rstrip(".")
        raise SettingsError(
            f"speech_model {name!r} could not be loaded: {cause}. "
            "Give a size such as tiny, base or small, which is downloaded once, "
            "or the folder of a Whisper model in CTranslate2's format."
        ) from error


def _load(path: Path) -> Row:
    with suppress(OSError, ValueError):
        state = orjson.loads(path.read_bytes())
        if isinstance(state, dict) and state.keys() >= {"segments", "complete"}:
            return state
    return {"segments": [], "complete": False}


def _save(path: Path, state: Row) -> None:
    """Readable by this user alone, and never half written. A full disk only costs the cache."""
    with suppress(OSError):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent) as folder:
            (draft := Path(folder, path.name)).touch(0o600)
            draft.write_bytes(orjson.dumps(state))
            draft.replace(path)
