"""The JSON of Whisper and its kin, Vosk, AWS Transcribe, Deepgram and AssemblyAI.

Each is known by its shape. A function here returns None for JSON that has another.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from summarizer.corpus.readers.speech.pieces import Piece, number, without_sounds

Row = dict[str, Any]

_TEXT = ("punctuated_word", "word", "text", "content")
_CONFIDENCE = ("probability", "confidence", "score", "conf", "p")
# Any other key makes a list of rows a table, whose columns the user will want.
_SEGMENT_KEYS = {
    *("id", "seek", "start", "end", "text", "content", "speaker", "words", "result", "tokens"),
    *("temperature", "avg_logprob", "compression_ratio", "no_speech_prob", "confidence"),
    *("spk", "spk_frames"),
}
_OFFSETS = (("start", "from"), ("end", "to"))
_SEARCH_AHEAD = 40


def recognized_pieces(data: Any) -> list[Piece] | None:
    for read in (_aws, _deepgram, _assemblyai, _whisper_cpp, _monologues, _segments):
        if (pieces := read(data)) is not None:
            return pieces
    return None


def _segments(data: Any) -> list[Piece] | None:
    """Whisper, WhisperX and Vosk: segments with text, and perhaps its words."""
    if isinstance(data, list):
        rows = [_best(row) for row in _rows(data) if "partial" not in row]
        known = all(row.keys() <= _SEGMENT_KEYS for row in rows) and len(_rows(data)) == len(data)
    else:
        rows = _rows(_get(data, "segments") or _get(data, "chunks")) or [*map(_best, _rows([data]))]
        # One row of a table may have a start, an end and a text too.
        wrappers = {"segments", "chunks", "result", "alternatives"}
        known = isinstance(data, dict) and not wrappers.isdisjoint(data)
        if _get(data, "segments") == [] and _get(data, "language"):
            return [Piece(_text(data))]
    if not known or not any(map(_is_segment, rows)):
        return None
    pieces: list[Piece] = []
    for row in rows:
        words = [_piece(word) for word in _rows(row.get("words") or row.get("result"))]
        pieces += _aligned(_piece(row), words)
    return pieces


def _is_segment(row: Row) -> bool:
    if any("word" in word and "start" in word for word in _rows(row.get("result"))):
        return True
    timed = number(row.get("start")) is not None and "end" in row
    return (timed or isinstance(row.get("timestamp"), list)) and any(key in row for key in _TEXT)


def _monologues(data: Any) -> list[Piece] | None:
    """As the command vosk-transcriber writes them."""
    terms = [term for row in _rows(_get(data, "monologues")) for term in _rows(row.get("terms"))]
    return [*map(_piece, terms)] or None


def _whisper_cpp(data: Any) -> list[Piece] | None:
    rows = _rows(_get(data, "transcription"))
    if not any("offsets" in row for row in rows) and not _get(data, "systeminfo"):
        return None
    pieces: list[Piece] = []
    for row in rows:
        segment, *tokens = (
            _piece(part | {key: _get(part, "offsets", end) for key, end in _OFFSETS}, 1000)
            for part in [row, *_rows(row.get("tokens"))]
        )
        pieces += _aligned(segment, tokens)
    return pieces


def _assemblyai(data: Any) -> list[Piece] | None:
    if not isinstance(data, dict) or "words" not in data:
        return None
    if not data.keys() & {"audio_url", "audio_duration", "acoustic_model", "utterances"} and not (
        any(word.keys() >= {"text", "start", "confidence"} for word in _rows(data["words"]))
        and "segments" not in data
    ):
        return None
    return [_piece(word, 1000) for word in _rows(data["words"])] or [Piece(_text(data))]


def _deepgram(data: Any) -> list[Piece] | None:
    channels = _rows(_get(data, "results", "channels"))
    if not any("alternatives" in channel for channel in channels):
        return None
    pieces: list[Piece] = []
    for place, channel in enumerate(channels):
        for best in _rows(channel.get("alternatives"))[:1]:
            words = [_piece(word) for word in _rows(best.get("words"))]
            for piece in words or [Piece(_text({"text": best.get("transcript")}))]:
                if len(channels) > 1:
                    piece.speaker = ", ".join(filter(None, [f"Channel {place}", piece.speaker]))
                pieces.append(piece)
    return _by_time(pieces) if len(channels) > 1 else pieces


def _aws(data: Any) -> list[Piece] | None:
    results = _get(data, "results")
    if not isinstance(_get(results, "transcripts"), list):
        return None
    channels = _rows(_get(results, "channel_labels", "channels"))
    speakers = {
        number(item.get("start_time")): item.get("speaker_label")
        for segment in _rows(_get(results, "speaker_labels", "segments"))
        for item in _rows(segment.get("items"))
    }
    pieces: list[Piece] = []
    for channel in channels or [results]:
        for item in _rows(channel.get("items")):
            best = _best(item)
            start = number(item.get("start_time"))
            if item.get("type") == "punctuation" and pieces:
                pieces[-1].text += _text(best)
                continue
            speaker = item.get("speaker_label") or speakers.get(start)
            speaker = speaker or item.get("channel_label") or channel.get("channel_label")
            pieces.append(
                _piece(best | {"start": start, "end": item.get("end_time"), "speaker": speaker})
            )
    whole = [Piece(_text({"text": row.get("transcript")})) for row in _rows(results["transcripts"])]
    return (_by_time(pieces) if channels else pieces) or whole


def _aligned(segment: Piece, words: list[Piece]) -> Iterator[Piece]:
    """The segment's own text, cut where each of its words begins.

    The words alone would not do: they may lack punctuation or spacing, or be parts of words.
    """
    text = segment.text
    if not text:
        yield from words
        return
    found: list[tuple[int, Piece]] = []
    position = 0
    for word in words:
        at = text.find(word.text, position, position + len(word.text) + _SEARCH_AHEAD)
        if at >= 0 and any(map(str.isalnum, word.text)):
            found.append((at if found else 0, word))
            position = at + len(word.text)
    if not found:
        yield replace(segment, confidence=None, spaced=True)
        return
    for (at, word), end in zip(found, [at for at, _ in found[1:]] + [None], strict=True):
        word.text, word.spaced = text[at:end].strip(), not at or text[at - 1] == " "
        word.speaker = segment.speaker or word.speaker
        if word.start is None and not at:
            word.start = segment.start
        yield word


def _piece(row: Row, per_second: int = 1) -> Piece:
    times = row.get("timestamp")
    if not (isinstance(times, list) and len(times) == 2):
        times = row.get("start"), row.get("end")
    start, end = number(times[0]), number(times[1])
    start, end = start and start / per_second, end and end / per_second
    speaker = row.get("speaker")
    if isinstance(speaker, int) or (isinstance(speaker, str) and speaker.isdigit()):
        speaker = f"Speaker {speaker}"
    key = next(filter(row.__contains__, _CONFIDENCE), None)
    confidence = number(row[key]) if key else None
    speaker = speaker if isinstance(speaker, str) else None
    return Piece(_text(row), start, end, speaker or None, confidence, spaced=None)


def _text(row: Row) -> str:
    for key in _TEXT:
        if isinstance(text := row.get(key), str):
            return without_sounds(text)
    return ""


def _best(row: Row) -> Row:
    """The first of a row's alternatives, or the row if it offers none."""
    return next(iter(_rows(row.get("alternatives"))), row)


def _by_time(pieces: list[Piece]) -> list[Piece]:
    return sorted(pieces, key=lambda piece: piece.start or 0)


def _get(data: Any, *keys: str) -> Any:
    for key in keys:
        data = data.get(key) if isinstance(data, dict) else None
    return data


def _rows(value: Any) -> list[Row]:
    return [row for row in value if isinstance(row, dict)] if isinstance(value, list) else []
