"""A stuck decoder repeats one phrase until its window ends. Left in, that makes a topic."""

import numpy as np

from summarizer.corpus.scanning import BREAK
from summarizer.kernels.compiling import kernel

# People repeat themselves too ("no no no no no"), but seldom this much.
_LEAST_ROUNDS = 5
_LEAST_WORDS = 20
_LONGEST_PHRASE = 60


def silence_loops(ids: np.ndarray, offsets: np.ndarray) -> np.ndarray:
    """Overwrite all but the first round of each loop with BREAK. The arrays are as in Tokens.

    Gives a row for each loop: where in `ids` its first round starts and ends, and its rounds.
    A text that is nothing but one loop is left, as it has no other words to drown.
    """
    found = np.empty((len(ids) // _LEAST_ROUNDS + 1, 3), np.int64)
    said, places = np.empty((2, np.diff(offsets).max(initial=0)), np.int32)
    return found[: _silence(ids, offsets, said, places, found)]


@kernel
def _silence(
    ids: np.ndarray, offsets: np.ndarray, said: np.ndarray, places: np.ndarray, found: np.ndarray
) -> int:
    """`said` and `places` are room for one text's words, and for where each stands in `ids`."""
    count = 0
    for text in range(len(offsets) - 1):
        size = 0
        for at in range(offsets[text], offsets[text + 1]):
            if ids[at] != BREAK:
                said[size], places[size] = ids[at], at
                size += 1
        for period in range(1, min(_LONGEST_PHRASE, size // _LEAST_ROUNDS) + 1):
            # A loop has this many words in a row that recur a period later: one look will hit it.
            stride = max(_LEAST_WORDS, _LEAST_ROUNDS * period) - period
            last = stride - 1
            while last + period < size:
                first = last
                while last + period < size and said[last] == said[last + period]:
                    last += 1
                while last > first > 0 and said[first - 1] == said[first - 1 + period]:
                    first -= 1
                if stride <= last - first < size - period and count < len(found):
                    second, rounds = places[first + period], (last - first) // period + 1
                    if ids[second] != BREAK:  # or else a shorter phrase has explained it
                        found[count, 0], found[count, 1] = places[first], second
                        found[count, 2] = rounds
                        count += 1
                        for at in range(second, places[first + rounds * period - 1] + 1):
                            ids[at] = BREAK
                last += stride
    return count
