"""Which speech reader takes which file. A reader is imported when its first file is met."""

import re
from collections.abc import Iterable
from importlib import import_module
from pathlib import PurePath
from typing import Any

from summarizer.corpus.documents import Document, Skipped
from summarizer.corpus.readers.speech.pieces import TERMINAL_CODE
from summarizer.corpus.readers.speech.recordings import KALDI_MAPPINGS
from summarizer.corpus.sources import Reader, Source
from summarizer.errors import InputError


def _reader(module: str, function: str) -> Reader:
    return lambda source: getattr(import_module(f"{__package__}.{module}"), function)(source)


def _passed_over(reason: str) -> Reader:
    return lambda source: [Skipped(source.name, reason)]


def _refuse_binary(source: Source) -> Iterable[Document | Skipped]:
    raise InputError(
        f"{source.name}: a binary Kaldi archive. "
        "Write it as text: lattice-copy 'ark:gunzip -cf FILE|' ark,t:lattices.txt"
    )


_SUBTITLES = _reader("subtitles", "read_subtitles")
_CTM = _reader("segments", "read_ctm")
WHISPER_TSV = _reader("segments", "read_whisper_tsv")
_SLF = _reader("slf", "read_slf")
_PLF = _reader("plf", "read_plf")
_SAUSAGES = _reader("kaldi", "read_sausages")
_AUDIO = ".wav .mp3 .m4a .flac .ogg .oga .opus .aac .wma .aif .aiff .sph .mp4 .mov .mkv .webm"

BY_SUFFIX: dict[str, Reader] = {
    ".srt": _SUBTITLES,
    ".vtt": _SUBTITLES,
    ".ctm": _CTM,
    ".stm": _reader("segments", "read_stm"),
    ".slf": _SLF,
    ".plf": _PLF,
    ".sau": _SAUSAGES,
    **dict.fromkeys(_AUDIO.split(), _reader("audio", "read_audio")),
}

_KALDI_LATTICE = (
    r"(?:\S++ *+\n *+\n\s*+){0,9}\S.{0,200}\n\s*+"  # A key, perhaps after empty lattices;
    r"(?=0[ \t\d]+\n|(?:.*\n){0,5}?.*[ \t][-\d.e+]+,[-\d.e+]+[,\s])"  # word ids, or weights;
    r"0[ \t]+\d+[ \t].*\n\s*\d+\s"  # an arc from the first state, and one more line.
)
_CTM_LINE = r"\S+[ \t]+\w{1,2}(?:[ \t]+\d+\.\d+){2}[ \t]+\S+(?:[ \t]+[\d.]+)?[ \t]*(?:\n|$)"

# Each is matched where the file starts, after any blank lines and comments.
_PREAMBLE = re.compile(r"(?:\s|(?:#|;;).*\n)*")
_SHAPES: list[tuple[str, Reader]] = [
    (r"WEBVTT|(?:\d+\s+|\[)?\d+:\d[\d:.,]* *-->|\[[\d.]+s -> ", _SUBTITLES),
    (r"(?=\w+=)(?s:.*?)(?:\b(?:N|NODES|L|LINKS)=\d+\s+){2}", _SLF),
    (r"(?:\(\s*\)\s*)*\(\s*\(\s*\(\s*u?['\"]", _PLF),
    (r"\S++[ \t]+\[(?:[ \t]+[^\s\]]+[ \t]+[\d.e-]+)+[ \t]+\]", _SAUSAGES),
    (r"\S+ (?:\x00B|.{0,5}\x06\x00\x00\x00vector)", _refuse_binary),
    (_KALDI_LATTICE, _reader("kaldi", "read_lattices")),
    (r"\d+[.,]\d+\s+\d+[.,]\d+\s+[^\s:]+:", _reader("segments", "read_fisher")),
    (r"<eps>\s+0\s", _passed_over("a symbol table, which spells the words of Kaldi's files")),
    (_CTM_LINE * 2, _CTM),
    (
        r"(?:\S+(?:[ \t]+(?:\d[\d.e-]*|;)){4,}+[ \t]*\n){3}",
        _passed_over("rows of numbers, such as Kaldi's times or posteriors, with no words"),
    ),
]
_SHAPE = re.compile("|".join(f"({shape})" for shape, _ in _SHAPES))


def recognize(source: Source, head: str) -> Reader | None:
    """The reader for a file whose ending does not tell, from its name and its first few KB."""
    if companion := _companion(source):
        return _passed_over(companion)
    head = TERMINAL_CODE.sub("", head).replace("\xa0", " ")
    preamble = _PREAMBLE.match(head)
    shape = _SHAPE.match(head, preamble.end() if preamble else 0)
    return _SHAPES[shape.lastindex - 1][1] if shape and shape.lastindex else None


def _companion(source: Source) -> str | None:
    """What the file is, if it only accompanies lattices."""
    path = PurePath(source.name)
    named = source.settings.recordings
    if (
        path.name in KALDI_MAPPINGS
        or path.suffix == ".mapping"
        or (named and path == PurePath(named))
        or (path.parent.name == "mapping" and source.beside(f"../lattice/{path.name}"))
    ):
        return "a mapping, which joins the utterances of lattices into recordings"
    # The id holds the folder only when the folder above it, and so the lattices, are being read.
    if "onebest/" in source.id and source.beside(f"../lattice/{path.name}"):
        return f"the best paths of lattice/{path.name}, whose words are read from there"
    return None


def read_recognizer_json(source: Source, data: Any) -> list[Document | Skipped] | None:
    """The transcript in parsed JSON, or None if no recognizer wrote it."""
    from summarizer.corpus.readers.speech.recognizer_json import recognized_pieces

    if (pieces := recognized_pieces(data)) is None:
        return None
    from summarizer.corpus.readers.speech.transcript import transcript

    return list(transcript(source.name, source.id, pieces))
