"""Finding the sentences that recur across documents and say nothing of them, and non-answers.

Many people write "The parcel was late", so recurring is not enough. A footer, prompt or advert also
has a fixed place, adds to a document that is whole without it, and tells nothing of that document.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import compress, product
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from summarizer.corpus.asides import Pieces, Sifted, pieces_of
from summarizer.corpus.corpus import Corpus
from summarizer.corpus.documents import Skipped, trimmed
from summarizer.corpus.languages.stop_words import stop_words
from summarizer.corpus.languages.words import split_words
from summarizer.corpus.tags import without_tags
from summarizer.corpus.tokens import tokenize
from summarizer.kernels.matrices import row_sums, run_edges, values_at, with_data
from summarizer.kernels.storage import by_shards, rows_of, shards

SET_ASIDE = "set aside"
"""The source of this module's notes."""
# A sentence's holders are the distinct documents that have it.
_FEWEST_HOLDERS, _LEAST_SHARE = 5, 0.002  # to count as recurring; three will do among six
_MOST_CANDIDATES, _MOST_NOTES = 200, 8
_SAMPLE_PIECES, _SAMPLE_DOCUMENTS = 1_000_000, 2500  # a large corpus shows its repeats in these
_NOTED_CHARACTERS = 12  # a shorter repeat, such as "Hello?", is set aside with no note
_USUALLY = 0.8  # of a sentence's uses must be in one place, for that to be fixed
_FEWEST_AT_AN_END = 8  # any sentence may open a few documents by chance
_PROMPT_WORDS, _LINE_WORDS = 5, 12  # shorter questions and lines recur by chance
_NOTE_WORDS = 60  # a shorter text is a ticket or a review, which opens with its point
_HOLDERS_READ, _OTHERS_READ = 30, 200  # enough to measure how alike documents are
_PROMPT = re.compile(r"^[#*]|[?？:]$")  # a question or a heading
_LEAST_LEFT = 0.5  # of an average document's words must be left in the holders, without it
_ALIKE = 1.4  # holders this many times as alike as other documents share a subject
_STOCK = re.compile(
    r"intended (?:\w+ ){0,5}(?:recipient|addressee)|(?:is|are|be|contain) (?:\w+ )?confidential"
    r"|all rights reserved|to unsubscribe|^\W*sent from my|registered office|no liability"
    r"|forward-looking statement|^\W*thank(?:s| you) for watching|subtitles by|amara\.org",
    re.IGNORECASE,
)
"""Formulas that need only recur, as one sender's footer may well go with one subject."""


def without_repeats(corpus: Corpus, pieces: Pieces, known: tuple[str, ...] | None) -> Corpus:
    """With the repeats, which are found unless `known`, and non-answers taken out of the counts."""
    edges = run_edges(pieces.owners)
    wholes = np.zeros(len(corpus), np.int64)  # a key for each document
    wholes[pieces.owners[edges[:-1]]] = np.add.reduceat(pieces.keys, edges[:-1])
    repeats = _repeats(corpus, pieces, wholes) if known is None else known
    uses, counts = _uses(pieces, repeats, len(corpus)), corpus.counts
    non_answers = np.isin(wholes, _non_answers()) & (np.diff(counts.indptr) > 0)
    if uses.nnz:
        _subtract(counts, uses @ _counted(corpus, repeats))
    if non_answers.any():
        for row in np.flatnonzero(non_answers).tolist():
            counts.data[counts.indptr[row] : counts.indptr[row + 1]] = 0
        counts.eliminate_zeros()
    found = {"repeated text": np.diff(uses.indptr), "non-answers": non_answers}
    tally = {kind: int(np.count_nonzero(rows)) for kind, rows in found.items() if rows.any()}
    holders = np.bincount(uses.indices, minlength=len(repeats))
    notes: list[Skipped] = []
    for count in sorted(set(holders.tolist()) - {0}, reverse=True)[:_MOST_NOTES]:
        together = " ".join(repeats[place] for place in np.flatnonzero(holders == count))
        if len(together) >= _NOTED_CHARACTERS:
            notes += trimmed(SET_ASIDE, f"text that {count:,} documents repeat", together)
    return replace(
        corpus, repeats=repeats, set_aside=tally | corpus.set_aside, skipped=corpus.skipped + notes
    )


@cache
def _non_answers() -> np.ndarray:
    path = Path(__file__).with_name("languages") / "lists" / "non-answers.txt"
    listed = path.read_text("utf-8").replace("\n", "|").strip("|").split("|")
    endings = ("", "thanks", "thank you", "sorry", "really", "at this time", "at the moment")
    return pieces_of(tuple(map(" ".join, product(listed, endings)))).keys


def _uses(pieces: Pieces, sentences: tuple[str, ...], rows: int) -> csr_array:
    """(documents, sentences) counts."""
    own = pieces_of(sentences)
    is_found = by_shards(lambda keys: np.isin(keys, own.keys), pieces.keys)
    found, order = np.flatnonzero(is_found), np.argsort(own.keys)
    columns = own.owners[order[own.keys.searchsorted(pieces.keys[found], sorter=order)]]
    cells = np.ones(len(found), np.float32), (pieces.owners[found], columns)
    return csr_array(cells, (rows, len(sentences)))


def _counted(corpus: Corpus, sentences: Sequence[str]) -> csr_array:
    tokens = tokenize(sentences)
    return tokens.counts(corpus.columns_of(tokens.words), len(corpus.words))


def _subtract(counts: csr_array, less: csr_array) -> None:
    """In place, so that a row keeps its words in the order of their first mention."""
    for rows in shards(counts):
        part = rows_of(counts, rows)
        part.data -= np.minimum(part.data, values_at(less, np.arange(rows.start, rows.stop), part))
    counts.eliminate_zeros()


def _repeats(corpus: Corpus, pieces: Pieces, wholes: np.ndarray) -> tuple[str, ...]:
    """The sentences in fixed places whose holders are whole without them, and share no subject."""
    distinct = np.unique(wholes, return_index=True)[1]  # shuffled, whatever the order of the rows
    if len(pieces.keys) > _SAMPLE_PIECES:
        size = max(_SAMPLE_DOCUMENTS, len(corpus) * _SAMPLE_PIECES // len(pieces.keys))
        distinct, is_sampled = distinct[:size], np.zeros(len(corpus), bool)
        is_sampled[distinct] = True
        kept = by_shards(is_sampled.take, pieces.owners)
        pieces = Pieces(*(each[kept] for each in pieces))
    if not (candidates := _in_fixed_places(corpus, pieces, distinct)):
        return ()
    uses = _uses(pieces, candidates, len(corpus))[distinct]
    is_stock = np.array([bool(_STOCK.search(each)) for each in candidates])
    # A group for the holders of each candidate, and a last one for documents at large.
    groups = [rows[:_HOLDERS_READ] for rows in uses.T.tolil().rows]
    groups.append(range(min(len(distinct), _OTHERS_READ)))
    read, places = np.unique(np.concatenate(groups), return_inverse=True)
    members = csr_array((np.ones(len(places)), places, np.cumsum([0, *map(len, groups)])))
    rest = corpus.counts[distinct[read]]
    _subtract(rest, uses[read] @ _counted(corpus, candidates))
    _drop_stop_words(rest, corpus)
    words_left = members @ np.diff(rest.indptr) / members.sum(1)
    is_idle = (words_left >= max(2, _LEAST_LEFT * words_left[-1])) & ~_are_alike(rest, members)
    # A stock phrase takes with it the sentences that have the same holders.
    holder_hashes = uses.sign().T @ np.random.default_rng(0).random(len(distinct))
    with_stock = np.isin(holder_hashes, holder_hashes[is_stock & (words_left[:-1] >= 2)])
    return tuple(compress(candidates, is_idle[:-1] | with_stock))


def _drop_stop_words(counts: csr_array, corpus: Corpus) -> None:
    """And numbers, in place."""
    stop = stop_words(corpus.language)
    columns, cells = np.unique_inverse(counts.indices)
    words = map(corpus.words.__getitem__, columns.tolist())
    counts.data *= np.array([not (w in stop or w[0].isdigit()) for w in words], bool)[cells]
    counts.eliminate_zeros()


def _are_alike(counts: csr_array, members: csr_array) -> np.ndarray:
    """For each group, whether the mean cosine among its documents is well above their mean cosine
    with those of the last group. `members` is (groups, documents)."""
    holders = np.bincount(counts.indices)[counts.indices]
    # A word of one document would only make it seem unlike the others.
    vectors = with_data(counts, np.log(1 + counts.shape[0] / holders) * (holders > 1))
    norms = np.sqrt(row_sums(vectors * vectors))
    vectors.data /= np.repeat(norms.clip(1e-9), np.diff(vectors.indptr))
    sums, sizes, in_last = members @ vectors, members.sum(1), members[[-1]].toarray()[0]
    # Both means leave out each document's cosine with itself.
    within = (row_sums(sums * sums) - members @ (norms > 0)) / (sizes * (sizes - 1))
    across = sums @ (in_last @ vectors) - members @ (in_last * (norms > 0))
    return within > _ALIKE * across / (sizes * sizes[-1] - members @ in_last) + 1e-4


def _recurring(pieces: Pieces, ranks: np.ndarray, fewest: float) -> list[np.ndarray]:
    """The places of each of the commonest pieces, in the order of their documents' `ranks`."""
    keys, owners, _ = pieces
    # Counting by a part of the key spares sorting the great many that occur once.
    slots = keys >> 24 & (1 << len(keys).bit_length()) - 1
    often = np.flatnonzero((np.bincount(slots) >= fewest)[slots] & (ranks[owners] >= 0))
    often = often[np.lexsort((ranks[owners[often]], keys[often]))]
    edges = run_edges(keys[often])
    holders = np.diff(run_edges(keys[often], owners[often]).searchsorted(edges))
    commonest = np.argsort(-holders, kind="stable")[:_MOST_CANDIDATES]
    return [often[edges[run] : edges[run + 1]] for run in commonest if holders[run] >= fewest]


def _in_fixed_places(corpus: Corpus, pieces: Pieces, distinct: np.ndarray) -> tuple[str, ...]:
    """The commonest recurring sentences that are prompts, stand apart or keep their neighbours."""
    keys, owners, alone = pieces
    ranks = np.full(len(corpus), -1)
    ranks[distinct] = np.arange(len(distinct))
    fewest = max(min(_FEWEST_HOLDERS, len(distinct) / 2), _LEAST_SHARE * len(distinct), 3)
    recurring = _recurring(pieces, ranks, fewest)
    uses = {keys.item(places[0]): len(places) for places in recurring}

    def keeps_neighbour(places: np.ndarray, step: int) -> bool:
        """Whether it usually goes with one other piece, or with an end of the document (0)."""
        beside = (places + step) % len(keys)
        others = np.sort(keys[beside] * (owners[beside] == owners[places]))
        other = others.item(len(others) // 2)  # A majority includes the median.
        needed = _USUALLY * uses.get(other, np.inf) if other else _FEWEST_AT_AN_END
        return bool(np.count_nonzero(others == other) >= max(_USUALLY * len(places), needed))

    sifted = cache(lambda row: Sifted([without_tags(corpus.texts[row]).encode(errors="replace")]))
    found: dict[tuple[int, int], str] = {}
    for places in recurring:
        row, most = owners.item(places[0]), _USUALLY * len(places)
        number, follows = int(places[0] - owners.searchsorted(row)), keeps_neighbour(places, -1)
        opens = np.count_nonzero(owners[places - 1] != owners[places]) >= most
        is_note = corpus.lengths[row] < _NOTE_WORDS and "\n" not in corpus.texts[row]
        if is_note and (opens or (number == 1 and follows)):
            continue
        text = sifted(row).piece(number)
        is_prompt, is_line = _PROMPT.search(text), np.count_nonzero(alone[places]) >= most
        stands_apart = (is_prompt or is_line) and (
            len(set(owners[places].tolist())) >= max(len(distinct) / 2, most)  # once in most
            or len(split_words(text)) >= (_PROMPT_WORDS if is_prompt else _LINE_WORDS)
        )
        if stands_apart or follows or keeps_neighbour(places, 1) or _STOCK.search(text):
            found[ranks[row], number] = text
    return tuple(found[place] for place in sorted(found))
