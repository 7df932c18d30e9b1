"""Which language a text is in, from its script and its function words."""

import unicodedata
from collections import Counter

from summarizer.corpus.languages.names import BY_SCRIPT, UNKNOWN
from summarizer.corpus.languages.stop_words import listed_words
from summarizer.corpus.languages.words import split_words

# One of these characters says about as much as three letters.
_SYLLABIC = ("CJK", "HIRAGANA", "KATAKANA", "HANGUL")
_LONG_ENOUGH_TO_DOUBT = 40  # words
_LEAST_SHARE_OF_FUNCTION_WORDS = 0.12  # with fewer, it is a language that we have no list for
_MOST_ACCENTED_IN_ENGLISH = 0.03


def detect_language(sample: str) -> str:
    """The ISO 639-1 code of the main language of `sample`, or "und"."""
    scripts: Counter[str] = Counter()
    for character, count in Counter(sample).items():
        if character.isalpha():
            script = script_of(character)
            scripts[script] += count * (3 if script in _SYLLABIC else 1)
    if not scripts:
        return UNKNOWN
    kana = scripts.pop("HIRAGANA", 0) + scripts.pop("KATAKANA", 0)
    scripts["CJK"] += kana
    script, letters = scripts.most_common(1)[0]
    if script == "CJK" and kana > letters / 10:
        return "ja"
    candidates = BY_SCRIPT.get(script, (UNKNOWN,))
    return candidates[0] if len(candidates) == 1 else _by_function_words(sample, candidates)


def script_of(letter: str) -> str:
    return unicodedata.name(letter, "UNNAMED").removeprefix("FULLWIDTH ").split()[0]


def _by_function_words(sample: str, candidates: tuple[str, ...]) -> str:
    counts = Counter(word for word in split_words(sample) if len(word) > 1 or not word.isascii())
    hits = {language: counts.keys() & listed_words(language) for language in candidates}
    claims = Counter(word for words in hits.values() for word in words)
    # Many different words count for more than one word often, and a shared word counts for less.
    scores = {
        language: sum(counts[word] ** 0.5 / claims[word] ** 0.5 for word in sorted(words))
        for language, words in hits.items()
    }
    best = max(candidates, key=scores.__getitem__)
    if len(hits[best]) < 2 and sample.isascii():
        return "en"  # one word is no evidence: "dog" is a Danish function word
    total = sum(count for word, count in counts.items() if not word.isdigit())
    share = sum(counts[word] for word in hits[best]) / max(total, 1)
    if share >= _LEAST_SHARE_OF_FUNCTION_WORDS:
        return best
    if best == "en":
        # Titles, logs and keywords have few function words, but English has fewer accents still.
        accented = sum(count for word, count in counts.items() if not word.isascii())
        return best if accented <= total * _MOST_ACCENTED_IN_ENGLISH else UNKNOWN
    return best if total < _LONG_ENOUGH_TO_DOUBT else UNKNOWN
