import subprocess
import sys

import pytest

from summarizer.corpus.languages.detection import detect_language, language_code, language_name
from summarizer.corpus.languages.names import NAMES, SNOWBALL
from summarizer.corpus.languages.stems import stemmer
from summarizer.corpus.languages.stop_words import listed_words, stop_words
from summarizer.corpus.languages.words import split_words
from summarizer.errors import SettingsError

SENTENCES = {
    "en": "The children were running through the gardens",
    "es": "Los niños estaban corriendo por los jardines",
    "fr": "Les enfants couraient dans les jardins",
    "de": "Die Kinder liefen durch die Gärten",
    "pt": "As crianças não estavam correndo pelos jardins",
    "it": "I bambini correvano nei giardini della scuola",
    "nl": "De kinderen renden door de tuinen van het dorp",
    "sv": "Barnen sprang genom trädgårdarna och hem",
    "da": "Børnene løb gennem haverne efter noget",
    "no": "Barna løp gjennom hagene etter noe",
    "fi": "Lapset juoksivat puutarhoissa, mutta eivät kotona",
    "hu": "A gyerekek nem futottak át az udvarokon",
    "ro": "Copiii alergau prin grădinile din oraș",
    "ru": "Дети бегали по садам, когда было тепло",
    "ar": "كان الأطفال يركضون في الحدائق",
    "zh": "孩子们用 iPad 在花园里玩",
    "ja": "子供たちは庭を走っていた",
    "ko": "아이들이 정원에서 뛰었다",
    "th": "เด็กวิ่งในสวน",
    "uk": "Діти бігали, і це було добре",
    "pl": "Dzieci biegały przez ogrody, ale nie długo",
    "und": "12 34 ...",
}


@pytest.mark.parametrize("code", SENTENCES)
def test_one_sentence_tells_the_language(code):
    assert detect_language(SENTENCES[code]) == code


def test_text_without_function_words():
    assert detect_language("disk failure, kernel panic, timeout " * 30) == "en"
    assert detect_language("Vaikai bėgiojo sode visą dieną. " * 30) == "und"


@pytest.mark.parametrize("asked", ["fr", "FR", " French", "fr-CA", "fr_FR", "Français"])
def test_names_and_codes(asked):
    assert language_name(language_code(asked)) == "French"


def test_an_unknown_name_is_refused():
    with pytest.raises(SettingsError, match="Frnch"):
        language_code("Frnch")


def test_english_stops_fillers_and_no_content():
    assert stop_words("en") >= {"the", "don't", "dont", "uh", "huh", "mm", "yeah", "gonna"}
    assert stop_words("en").isdisjoint({"computer", "fire", "system", "interest", "shell", "bill"})


@pytest.mark.parametrize("code", [*SNOWBALL, "zh", "ja"])
def test_each_list_holds_a_word_of_its_sentence(code):
    words = set(split_words(SENTENCES[code]))
    assert words & stop_words(code)
    assert words - stop_words(code)


@pytest.mark.parametrize("code", sorted(NAMES.keys() - {"zh", "ja"}))
def test_stop_words_are_spelled_as_words_are(code):
    assert [word for word in listed_words(code) if split_words(word) != [word]] == []


@pytest.mark.parametrize("code", SNOWBALL)
def test_stems_are_those_of_nltk(code):
    from nltk.stem.snowball import SnowballStemmer

    words = split_words(SENTENCES[code]) + sorted(listed_words(code))
    theirs = [SnowballStemmer(SNOWBALL[code].lower()).stem(word) or word for word in words]
    assert list(map(stemmer(code), words)) == theirs != words


def test_other_languages_are_not_stemmed():
    assert stemmer("zh")("running") == "running"


def test_stemming_leaves_no_trace_of_nltk():
    script = (
        "import sys; from summarizer.corpus.languages.stems import stemmer;"
        "print(stemmer('en')('running'), [name for name in sys.modules if 'nltk' in name])"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "run []"
