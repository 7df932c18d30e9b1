"""Kaldi writes words as numbers, which a words.txt spells out."""

from collections.abc import Collection

from summarizer.corpus.readers.speech.pieces import lines_of, spoken_word
from summarizer.corpus.sources import Source
from summarizer.errors import InputError

_PLACES = ("words.txt", "../words.txt", "graph/words.txt", "../graph/words.txt")


def spellings(source: Source, labels: Collection[str]) -> dict[str, str]:
    """The word for each of a file's distinct labels, or "" if it is no word."""
    if not all(map(str.isdigit, labels)):
        return {label: "" if label == "0" else spoken_word(label) for label in labels}
    words = {"0": ""}
    if set(labels) <= set(words):
        return words
    table = next(filter(None, map(source.beside, _PLACES)), None)
    if table is None:
        raise InputError(
            f"{source.name}: its words are Kaldi's integer ids, and there is no words.txt "
            "beside it. Copy in the words.txt of the decoding graph."
        )
    for fields in map(str.split, lines_of(table)):
        if len(fields) == 2 and fields[1] in labels:
            words[fields[1]] = spoken_word(fields[0])
    if missing := [label for label in labels if label not in words]:
        raise InputError(
            f"{source.name}: word id {min(missing)} is not in {table.name}. "
            "Use the words.txt of the graph that it was decoded with."
        )
    return words
