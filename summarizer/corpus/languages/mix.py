"""Each document's language, told from its word counts."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy.sparse import csr_array

from summarizer.corpus.languages.detection import script_of
from summarizer.corpus.languages.names import BY_SCRIPT, MIXED, language_name
from summarizer.corpus.languages.stop_words import listed_words, stop_words, vague_words
from summarizer.kernels.storage import by_shards

_CODES = ("ja", *(code for codes in BY_SCRIPT.values() for code in codes))
_SAMPLE_ROWS, _SAMPLE_NONZEROS = (150, 1000), 20_000
_LEAST_SHARE, _FEWEST_ROWS = 0.02, 2  # that are clearly in a language, for it to be in the mix
_CLEAR = 2.0  # function words, and times as many as in any language already found
_SCRIPT_EVIDENCE = 0.4  # of any word in a language's script, beside 1 for its own function word


@dataclass(frozen=True)
class LanguageMix:
    codes: tuple[str, ...]
    places: np.ndarray | None = None
    """Each document's place in `codes`; None where there is one language."""

    @property
    def code(self) -> str:
        """The language whose stop words hold for every document."""
        return self.codes[0] if self.places is None else MIXED

    @property
    def shares(self) -> dict[str, float]:
        """Each language's share of the documents, largest first."""
        places = [0] if self.places is None else self.places.tolist()
        return {self.codes[at]: size / len(places) for at, size in Counter(places).most_common()}

    def __str__(self) -> str:
        if self.places is None:
            return language_name(self.codes[0])
        return ", ".join(f"{language_name(code)} {part:.0%}" for code, part in self.shares.items())

    def of(self, rows: Sequence[int] | np.ndarray) -> str:
        """The commonest language of these documents."""
        if self.places is None:
            return self.codes[0]
        return self.codes[np.bincount(self.places[np.asarray(rows, int)], minlength=1).argmax()]

    def groups(self, rows: Sequence[int]) -> list[list[int]]:
        """For each language, the places in `rows` of its documents."""
        own = np.zeros(len(rows)) if self.places is None else self.places[list(rows)]
        return [np.flatnonzero(own == each).tolist() for each in np.unique(own)]

    def without_stop_words(
        self, counts: csr_array, words: list[str], passages: np.ndarray | None = None
    ) -> csr_array:
        """In a mix, the counts of documents or `passages`, each less its own stop words."""
        if self.places is None:
            return counts
        lists = [stop_words(code) | vague_words(code) for code in self.codes]
        listed = np.array([list(map(each.__contains__, words)) for each in lists])
        places = self.places if passages is None else self.places[passages[:, 0]]

        def less_listed(shard: csr_array, languages: np.ndarray) -> csr_array:
            kept = shard.copy()
            kept.data[listed[np.repeat(languages, np.diff(shard.indptr)), shard.indices]] = 0
            kept.eliminate_zeros()
            return kept

        return by_shards(less_listed, counts, places)


def language_mix(counts: csr_array, words: list[str], main: str) -> LanguageMix:
    """A sample says which languages there are. Only in a mix is every document looked at."""
    by_size = np.argsort(np.diff(counts.indptr), kind="stable")
    wanted = np.clip(_SAMPLE_NONZEROS * len(by_size) // max(1, counts.nnz), *_SAMPLE_ROWS)
    found = _languages_in(_evidence(counts[by_size[:: len(by_size) // wanted + 1]], words))
    if len(found) < 2:
        return LanguageMix((main,))
    evidence = _evidence(counts, words)[:, found]
    places = evidence.argmax(1)
    second, best = np.sort(evidence)[:, -2:].T
    clear = best - second >= _CLEAR
    # The rest, such as "civil war", go to the language whose clear documents share their words.
    members = csr_array((clear * 1.0, (places, range(len(places)))), (len(found), len(places)))
    seen = (members @ counts).toarray()
    rates = seen / seen.sum(1, keepdims=True).clip(1)
    votes = counts @ (rates / rates.sum(0).clip(1e-30)).T + evidence / 4
    return LanguageMix(tuple(_CODES[at] for at in found), np.where(clear, places, votes.argmax(1)))


def _languages_in(evidence: np.ndarray) -> list[int]:
    """One by one, the language that most documents clearly prefer to those found so far."""
    found: list[int] = []
    while True:
        explained = evidence[:, found].max(1, initial=1, keepdims=True)
        clear = evidence >= _CLEAR * explained
        best = int((evidence * clear).sum(0).argmax())
        if clear[:, best].sum() < max(_FEWEST_ROWS, _LEAST_SHARE * len(evidence)):
            return found
        found.append(best)


def _evidence(counts: csr_array, words: list[str]) -> np.ndarray:
    """(documents, _CODES): the different words of each that speak for a language."""
    table, used = _function_words(), np.flatnonzero(np.bincount(counts.indices)).tolist()
    cells = [
        (column, language, weight)
        for column in used
        if words[column] in table or not words[column].isascii()
        for language, weight in table.get(words[column], []) + _by_script(words[column][0])
    ]
    columns, languages, weights = np.reshape(cells, (-1, 3)).T
    speaks = csr_array((weights, (columns, languages)), (len(words), len(_CODES)), np.float32)
    present = csr_array((counts.data.clip(0, 1), counts.indices, counts.indptr), counts.shape)
    return (present @ speaks).toarray()


@cache
def _function_words() -> dict[str, list[tuple[int, float]]]:
    """A word that several languages share says less for each. One letter says nothing."""
    claims: dict[str, list[int]] = {}
    for language, code in enumerate(_CODES):
        for word in listed_words(code):
            if len(word) > 1 or not word.isascii():
                claims.setdefault(word, []).append(language)
    return {word: [(each, len(by) ** -0.5) for each in by] for word, by in claims.items()}


@cache
def _by_script(letter: str) -> list[tuple[int, float]]:
    script = script_of(letter)
    if script in ("HIRAGANA", "KATAKANA"):
        return [(_CODES.index("ja"), 1.0)]
    codes = () if script == "LATIN" else BY_SCRIPT.get(script, ())
    return [(_CODES.index(code), _SCRIPT_EVIDENCE) for code in codes]
