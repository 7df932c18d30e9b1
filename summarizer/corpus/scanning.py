"""The tokenizer's kernels, which touch every byte and every token."""

import numpy as np

from summarizer.corpus.languages.words import ACRONYMS, DOTTED_ENDINGS, NEARBY
from summarizer.kernels.compiling import kernel

BREAK = -1

# Each byte as a word holds it, or 0 if it ends one.
_FOLDED = np.zeros(256, np.uint8)
_FOLDED[128:] = range(128, 256)
for _character in b"0123456789'abcdefghijklmnopqrstuvwxyz":
    _FOLDED[_character] = _FOLDED[ord(chr(_character).upper())] = _character
_APOSTROPHE, _SPACE, _HYPHEN, _NEWLINE, _DOT, _PLUS, _HASH, _AMPERSAND = b"' -\n.+#&"
_ZERO, _NINE, _SMALL_A, _SMALL_N, _SMALL_Z, _CAPITAL_A, _CAPITAL_Z = b"09anzAZ"
_ENDINGS = tuple(int.from_bytes(ending[:2].encode()) for ending in DOTTED_ENDINGS)
# By two bytes in a row: whether a run that begins or ends with them needs a closer look.
_ODD_START, _ODD_END = np.zeros((2, 256, 256), bool)
_ODD_START[128:] = _ODD_START[_APOSTROPHE] = True
for _acronym in ACRONYMS:
    _ODD_START[tuple(_acronym[:2].encode())] = True
_ODD_END[[_PLUS, _HASH, _AMPERSAND]] = _ODD_END[_HYPHEN, _ZERO : _NINE + 1] = True
_ODD_END[_DOT] = _FOLDED != 0
_IS_SIGN = np.asarray(_ODD_END.any(1))
_AS_THEY_ARE = np.arange(256, dtype=np.uint8)
_AS_THEY_ARE[_SPACE] = 0
# 64-bit FNV-1a stands for a spelling: a batch has too few runs for a collision.
_FNV_BASIS, _FNV_PRIME = np.uint64(0xCBF29CE484222325), np.uint64(0x100000001B3)


@kernel
def _may_join(data: np.ndarray, at: int) -> bool:
    """Whether this sign may be part of a word, as in C++, R&D, GPT-4, .NET and U.S."""
    sign, before, after = data[at], _FOLDED[data[at - 1]], _FOLDED[data[at + 1]]
    if sign == _HYPHEN:
        return _ZERO <= after <= _NINE and before >= _SMALL_A
    if sign != _DOT:
        if sign == _AMPERSAND:
            return before >= _SMALL_A and after >= _SMALL_A
        is_last = before >= _SMALL_A and not _SMALL_A <= after <= _SMALL_Z
        return (sign in (_PLUS, _HASH) and is_last) or sign == data[at - 1] == _PLUS
    is_initial = _SMALL_A <= before <= _SMALL_Z and at > 1 and data[at - 2] == _DOT
    if after == 0 or data[at - 1] == _DOT:
        return is_initial
    if after <= _NINE:  # a version, as in GPT-3.5
        return at > 1 and data[at - 2] == _HYPHEN
    then = _FOLDED[data[at + 2]]
    return is_initial or not _SMALL_A <= then <= _SMALL_Z or after * 256 + then in _ENDINGS


@kernel
def _is_shouted(data: np.ndarray, start: int, stop: int, first: int, end: int) -> bool:
    """Whether a run has only capitals near it, in the text from `first` to `end`."""
    shouted = False
    for at in range(max(first, start - NEARBY), min(end, stop + NEARBY)):
        if _SMALL_A <= data[at] <= _SMALL_Z:
            return False
        shouted |= _CAPITAL_A <= data[at] <= _CAPITAL_Z and not start <= at < stop
    return shouted


@kernel
def _odd_run(
    data: np.ndarray, folded: np.ndarray, start: int, first: int, end: int
) -> tuple[np.uint64, np.uint64, bool]:
    """Where a run ends, signs included; its hash; and whether it keeps its capitals."""
    stop = np.int64(start) + 1
    while folded[data[stop]] != 0 or _may_join(data, stop):
        stop += 1
    verbatim = _ODD_START[data[start], data[np.int64(start) + 1]] and not _is_shouted(
        data, np.int64(start), stop, np.int64(first), np.int64(end)
    )
    digest = _FNV_BASIS
    for at in range(np.int64(start), stop):
        byte = data[at] if verbatim or folded[data[at]] == 0 else folded[data[at]]
        digest = (digest ^ np.uint64(byte)) * _FNV_PRIME
    return np.uint64(stop), digest, verbatim


@kernel
def _scan(
    data: np.ndarray,
    ends: np.ndarray,
    folded: np.ndarray,
    slots: np.ndarray,
    spellings: np.ndarray,
    unusual: np.ndarray,
    ids: np.ndarray,
    offsets: np.ndarray,
) -> tuple[int, int]:
    """Number the distinct runs through the hash table `slots`, whose rows are (hash, number + 1).

    A run is one word or more: it goes on over any sign that may belong to a word, and keeps its
    capitals if it may hold an acronym. `languages.words` has the last say on such runs.
    Returns the number of runs and the bytes of their spellings, or -1 if the table fills.
    """
    mask = np.uint64(len(slots) - 1)
    one = np.uint64(1)
    at = np.uint64(0)
    found = runs = spelled = 0
    for text in range(len(ends)):
        first, end = at, np.uint64(ends[text])
        broken = False
        while at < end:
            byte = folded[data[at]]
            if byte == 0 and not (data[at] == _DOT and _FOLDED[data[at + one]] == _SMALL_N):  # .NET
                if data[at] != _SPACE and data[at] != _HYPHEN and not broken:
                    ids[found] = BREAK
                    found += 1
                    broken = True
                at += one
                continue
            start, digest, verbatim = at, _FNV_BASIS, False
            while byte != 0:
                digest = (digest ^ np.uint64(byte)) * _FNV_PRIME
                at += one
                byte = folded[data[at]]
            odd_end = _IS_SIGN[data[at]] and _ODD_END[data[at], data[at + one]]
            if odd_end or _ODD_START[data[start], data[start + one]]:
                at, digest, verbatim = _odd_run(data, folded, start, first, end)
            slot = (digest ^ (digest >> np.uint64(32))) & mask
            while slots[slot, 1] != 0 and slots[slot, 0] != digest:
                slot = (slot + one) & mask
            if slots[slot, 1] == 0:
                if runs == len(unusual):
                    return -1, 0
                for inside in range(start, at):
                    byte = folded[data[inside]]
                    spellings[spelled] = data[inside] if verbatim or byte == 0 else byte
                    spelled += 1
                    if verbatim or byte >= 128 or byte <= _APOSTROPHE:
                        unusual[runs] = True
                spellings[spelled] = _NEWLINE
                spelled += 1
                runs += 1
                slots[slot, 0] = digest
                slots[slot, 1] = runs
            ids[found] = slots[slot, 1] - one
            found += 1
            broken = False
        offsets[text + 1] = found
    return runs, spelled


def scan(
    texts: list[bytes], folded: np.ndarray = _FOLDED
) -> tuple[bytes, np.ndarray, np.ndarray, np.ndarray]:
    """Cut texts into runs of word bytes, and number the distinct ones.

    Returns their spellings, a line each; the numbers of those that are not plain ASCII words; and
    `ids` and `offsets` as in `Tokens`.
    """
    data = np.frombuffer(b" ".join([*texts, b" "]), np.uint8)
    ends = np.cumsum(np.fromiter(map(len, texts), np.int64, len(texts)) + 1)
    # Each spelling gains a line break, and runs may abut, as ".nope" and ".now" do.
    spellings, ids = np.empty(2 * len(data), np.uint8), np.empty(len(data), np.int32)
    offsets = np.zeros(len(texts) + 1, np.int64)
    size = 1 << min(17, len(data).bit_length() + 1)  # of the hash table, which may be 5/8 full
    while True:
        slots, unusual = np.zeros((size, 2), np.uint64), np.zeros(size * 5 // 8, bool)
        runs, spelled = _scan(data, ends, folded, slots, spellings, unusual, ids, offsets)
        if runs >= 0:
            break
        size *= 4
    return spellings[:spelled].tobytes(), np.flatnonzero(unusual), ids[: offsets[-1]], offsets


def number_words(texts: list[bytes]) -> tuple[bytes, np.ndarray, np.ndarray]:
    """Like `scan`, for texts that hold only words, spaces, and a zero byte for each BREAK.

    The distinct words come with a space after each, so that they can be numbered again.
    """
    spellings, _, ids, offsets = scan(texts, _AS_THEY_ARE)
    return spellings.replace(b"\n", b" "), ids, offsets


@kernel
def _expand(
    ids: np.ndarray,
    offsets: np.ndarray,
    table: np.ndarray,
    edges: np.ndarray,
    expanded: np.ndarray,
    ends: np.ndarray,
) -> int:
    filled = 0
    for text in range(len(offsets) - 1):
        for at in range(offsets[text], offsets[text + 1]):
            run = len(edges) - 2 if ids[at] == BREAK else ids[at]
            for piece in range(edges[run], edges[run + 1]):
                if filled < len(expanded):
                    expanded[filled] = table[piece]
                filled += 1
        ends[text + 1] = filled
    return filled


def expand(
    ids: np.ndarray, offsets: np.ndarray, table: np.ndarray, edges: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Replace each id by its stretch of the table, between two edges; BREAK takes the last.

    Returns the new ids and offsets.
    """
    expanded, ends = np.empty(len(ids) * 5 // 4, np.int32), np.zeros_like(offsets)
    while (size := _expand(ids, offsets, table, edges, expanded, ends)) > len(expanded):
        expanded = np.empty(size, np.int32)
    return expanded[:size], ends
