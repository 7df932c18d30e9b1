"""The one line that tells the user how the input was read."""

from collections import Counter
from collections.abc import Sequence

from summarizer.corpus.corpus import Corpus
from summarizer.corpus.speakers import speaker_tags

_MOST_NAMED = 3
_LONGEST_NAME = 48
_SAMPLED_ROWS, _SAMPLED_CHARACTERS = 40, 4000  # the openings that show who speaks
_ROUTINE = {
    "empty": ("empty document", "empty documents"),
    "duplicate": ("duplicate", "duplicates"),
    "sounds": ("recording with sounds left out", "recordings with sounds left out"),
}


def understood(corpus: Corpus) -> str:
    """Such as `CSV · text: Title + Abstract · English · Windows-1252 · 3 duplicates`."""
    columns = _some(corpus.text_columns, " + ")
    set_aside = ", ".join(f"{kind} in {rows:,}" for kind, rows in corpus.set_aside.items())
    clauses = (
        scope(corpus),
        _some(corpus.formats),
        columns and f"text: {columns}",
        str(corpus.languages),
        _speakers(corpus),
        _some(corpus.encodings),
        _routine_notes(corpus),
        set_aside and f"set aside: {set_aside}",
    )
    return " · ".join(filter(None, clauses))


def scope(corpus: Corpus) -> str:
    """Such as `where rating=1 (161 of 3,150 documents)`, or nothing for a whole corpus."""
    size = f" ({len(corpus):,} of {corpus.out_of:,} documents)"
    return corpus.where and f"where {corpus.where}{size if len(corpus) < corpus.out_of else ''}"


def _speakers(corpus: Corpus) -> str:
    """Found in the openings of a few documents, so that it takes no time."""
    turns: Counter[str] = Counter()
    rows = range(0, len(corpus), len(corpus) // _SAMPLED_ROWS + 1)
    spoken = 0
    for row in rows:
        cues = corpus.cues(row)
        names = list(filter(None, cues.speakers)) if cues else []
        names = names or [tag.name for tag in speaker_tags(corpus.texts[row][:_SAMPLED_CHARACTERS])]
        turns.update(names)
        spoken += bool(names)
    if spoken * 10 <= len(rows):  # A dialogue that one post quotes makes no corpus of transcripts.
        return ""
    return f"speakers: {_some([name for name, _ in turns.most_common()])}"


def _routine_notes(corpus: Corpus) -> str:
    found = Counter(note.routine for note in corpus.skipped)
    kinds = filter(found.__getitem__, _ROUTINE)
    return ", ".join(f"{found[kind]:,} {_ROUTINE[kind][found[kind] > 1]}" for kind in kinds)


def _some(names: Sequence[str], between: str = ", ") -> str:
    shown = (n if len(n) <= _LONGEST_NAME else f"{n[: _LONGEST_NAME - 1]}…" for n in names)
    listed = between.join(list(shown)[:_MOST_NAMED])
    return f"{listed} and others" if len(names) > _MOST_NAMED else listed
