"""Which words the topics are learned from (Hazen, section 2.4)."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np
from scipy.sparse import csr_array

from summarizer.corpus.languages.segmenting import is_hiragana
from summarizer.corpus.languages.stop_words import stop_words, vague_words
from summarizer.corpus.languages.words import ACRONYMS, split_words
from summarizer.errors import InputError
from summarizer.kernels.matrices import column_sums, row_sums

Rule = tuple[np.ndarray, frozenset[str] | None, int]
"""The columns allowed, the words to leave out, and how many must remain."""
StopRules = Callable[[csr_array, np.ndarray, list[str], str], Iterator[Rule]]
"""From the counts, their column sums, their words and the language: rules, strictest first."""

_PAPER_COMMONEST, _PAPER_RAREST = 0.25, 3  # a share of the documents, and a total count
_COMMONEST = 0.5  # beside a list of function words, this only has to catch a corpus's own
_FEWEST_HOLDERS = 1.5  # two documents, or nearly so where the recognizer was unsure
_TINY = 12  # rows, too few for their frequencies to mean anything
_LARGE = 1_000_000  # nonzeros, past which it takes three documents
_ENOUGH_WORDS = 30  # a rule that leaves fewer gives way to the next
_SAMPLE_ROWS = 400  # all their pairs are compared
_BURSTY = 1.0  # variance of a word's rate over its squared mean, beyond what chance gives
_UNLIKE = 0.9  # likeness between the documents with and without a word, over that within each
_FEWEST_PER_SIDE = 3  # documents with a word, and without it
_ONE_LETTER_NAMES = ("c", "r")


def document_frequencies(counts: csr_array) -> np.ndarray:
    """The share of documents that hold each word, from fractional counts (equations 3 and 4)."""
    return column_sums(counts, cap=1) / max(1, counts.shape[0])


def kept_columns(
    counts: csr_array,
    words: list[str],
    language: str,
    rules: StopRules,
    unwanted: Sequence[str] = (),
) -> np.ndarray:
    """The columns that pass the stop list, commonest first, then alphabetically.

    Where the rules would leave next to nothing they are dropped, one after another.
    """
    totals = column_sums(counts)
    banned = {word for entry in unwanted for word in split_words(entry)}
    banned |= {word.upper() for word in banned} & ACRONYMS
    banned.update(unwanted)  # a matrix's columns may have any names
    for rule, listed, enough in rules(counts, totals, words, language):
        columns = [
            column
            for column in np.flatnonzero(rule).tolist()
            if words[column] not in banned
            and (listed is None or not (words[column] in listed or _says_nothing(words[column])))
        ]
        if len(columns) >= enough:
            ordered = np.array(sorted(columns, key=words.__getitem__), np.int32)
            return ordered[np.argsort(-totals[ordered], kind="stable")]
    raise InputError("Every word is on your stop list. Take some off it.")


def _names_a_subject(counts: csr_array, common: np.ndarray, others: np.ndarray) -> np.ndarray:
    """For each of the `common` columns: is it a subject's word, and not the corpus's filler?

    Filler is spread evenly. A subject's word comes in bursts (Church and Gale, 1995), or else the
    documents that have it differ from the rest in their `others` words too.
    """
    lengths = row_sums(counts)
    by_length = np.argsort(lengths, kind="stable")[np.count_nonzero(lengths == 0) :]
    rows = by_length[:: len(by_length) // _SAMPLE_ROWS + 1]
    sample = counts[rows]
    seen = sample[:, common].toarray()
    expected = np.outer(lengths[rows], seen.sum(0) / lengths[rows].sum())
    bursty = ((seen - expected) ** 2 - seen).sum(0) > _BURSTY * (expected**2).sum(0)

    vectors = sample[:, others]
    idf = -np.log(document_frequencies(vectors)[vectors.indices])
    vectors.data = np.log1p(vectors.data) * idf
    cosines = (vectors @ vectors.T).toarray()
    norms = np.sqrt(cosines.diagonal()).clip(1e-9)
    cosines /= np.outer(norms, norms)
    np.fill_diagonal(cosines, 0)

    def likeness(first: np.ndarray, second: np.ndarray) -> np.ndarray:
        pairs = first.sum(0) * second.sum(0) - (first & second).sum(0)
        return (first * (cosines @ second)).sum(0) / pairs.clip(1)

    has = seen > expected / 2
    within = (likeness(has, has) + likeness(~has, ~has)) / 2
    two_sides = np.minimum(has.sum(0), (~has).sum(0)) >= _FEWEST_PER_SIDE
    return bursty | (two_sides & (likeness(has, ~has) < _UNLIKE * within))


def _says_nothing(word: str) -> bool:
    """A number, a single letter, or hiragana."""
    if is_hiragana(word):
        return True
    # Scripts from U+2E80 on have one-character words.
    return word.isdigit() or (len(word) == 1 and word < "\u2e80" and word not in _ONE_LETTER_NAMES)


def paper_rules(
    counts: csr_array, totals: np.ndarray, words: list[str], language: str
) -> Iterator[Rule]:
    uncommon = document_frequencies(counts) <= _PAPER_COMMONEST
    yield uncommon & (totals >= _PAPER_RAREST), None, _ENOUGH_WORDS
    yield from default_rules(counts, totals, words, language)


def default_rules(
    counts: csr_array, totals: np.ndarray, words: list[str], language: str
) -> Iterator[Rule]:
    frequencies, rows = document_frequencies(counts), counts.shape[0]
    listed = stop_words(language)
    fewest = _FEWEST_HOLDERS + 1 if counts.nnz > _LARGE else _FEWEST_HOLDERS
    shared = frequencies * rows >= fewest
    if rows >= _TINY:
        telling, filler = shared & (frequencies <= _COMMONEST), listed | vague_words(language)
        common = [at for at in np.flatnonzero(frequencies > _COMMONEST) if words[at] not in filler]
        if common:
            telling[common] = _names_a_subject(counts, np.array(common), np.flatnonzero(telling))
        yield telling, filler, _ENOUGH_WORDS
        yield shared, listed, _ENOUGH_WORDS
    yield totals > 0, listed, 1
    yield totals > 0, None, 1
