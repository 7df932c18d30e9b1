"""The languages that gistmap knows by name, by ISO 639-1 code."""

import re

from summarizer.errors import SettingsError

UNKNOWN = "und"
MIXED = "mul"

SNOWBALL = {
    "en": "English",
    "es": "Spanish",
    "fr": "French",
    "de": "German",
    "pt": "Portuguese",
    "it": "Italian",
    "nl": "Dutch",
    "sv": "Swedish",
    "da": "Danish",
    "no": "Norwegian",
    "fi": "Finnish",
    "hu": "Hungarian",
    "ro": "Romanian",
    "ru": "Russian",
    "ar": "Arabic",
}

NAMES = SNOWBALL | {
    "zh": "Chinese",
    "ja": "Japanese",
    "ko": "Korean",
    "th": "Thai",
    "lo": "Lao",
    "km": "Khmer",
    "my": "Burmese",
    "hi": "Hindi",
    "bn": "Bengali",
    "ta": "Tamil",
    "te": "Telugu",
    "el": "Greek",
    "he": "Hebrew",
    "ka": "Georgian",
    "hy": "Armenian",
    "fa": "Persian",
    "ur": "Urdu",
    "uk": "Ukrainian",
    "pl": "Polish",
    "cs": "Czech",
    "tr": "Turkish",
    "id": "Indonesian",
    "vi": "Vietnamese",
    UNKNOWN: "Unknown",
}

# Scripts go by the first word of their letters' Unicode names. Ties go to the first language.
BY_SCRIPT = {
    "LATIN": (
        *("en", "es", "fr", "de", "pt", "it", "nl", "sv", "da", "no", "fi", "hu", "ro"),
        *("pl", "cs", "tr", "id", "vi"),
    ),
    "CYRILLIC": ("ru", "uk"),
    "ARABIC": ("ar", "fa", "ur"),
    "CJK": ("zh",),
    "HANGUL": ("ko",),
    "THAI": ("th",),
    "LAO": ("lo",),
    "KHMER": ("km",),
    "MYANMAR": ("my",),
    "DEVANAGARI": ("hi",),
    "BENGALI": ("bn",),
    "TAMIL": ("ta",),
    "TELUGU": ("te",),
    "GREEK": ("el",),
    "HEBREW": ("he",),
    "GEORGIAN": ("ka",),
    "ARMENIAN": ("hy",),
}

_ALIASES = {
    "nb": "no",
    "nn": "no",
    "mandarin": "zh",
    "cantonese": "zh",
    "中文": "zh",
    "日本語": "ja",
    "español": "es",
    "français": "fr",
    "deutsch": "de",
    "português": "pt",
    "italiano": "it",
    "nederlands": "nl",
    "русский": "ru",
    "farsi": "fa",
    "none": UNKNOWN,
}
_CODES = {key: code for code, name in NAMES.items() for key in (code, name.lower())} | _ALIASES


def language_code(name_or_code: str) -> str:
    """The code for "fr", "French" or "fr-CA". Any two-letter code is taken."""
    asked = re.split(r"[-_]", name_or_code.strip().lower())[0]
    if asked in _CODES:
        return _CODES[asked]
    if re.fullmatch("[a-z]{2}", asked):
        return asked
    raise SettingsError(
        f"language {name_or_code!r} is not known. Give a two-letter ISO 639-1 code, "
        f"or one of: {', '.join(sorted(NAMES.values()))}."
    )


def language_name(code: str) -> str:
    """The English name of a code. An unknown code stays as it is."""
    return NAMES.get(code, code)
