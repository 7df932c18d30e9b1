import subprocess
import sys

import pytest

from summarizer.corpus.languages.detection import detect_language
from summarizer.corpus.languages.names import NAMES, SNOWBALL, language_code, language_name
from summarizer.corpus.languages.stems import nltk_stemmer, stemmer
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
def test_the_two_stemmers_mostly_agree(code):
    words = split_words(SENTENCES[code]) + sorted(listed_words(code))
    stems = list(map(stemmer(code), words))
    assert all(stems) and stems != words
    same = sum(stem == nltk_stemmer(code)(word) for word, stem in zip(words, stems, strict=True))
    assert same / len(words) > (0.8 if code == "ar" else 0.98)  # they spell alef differently


@pytest.mark.parametrize("load", [stemmer, nltk_stemmer])
def test_only_some_languages_are_stemmed(load):
    assert (load("en")("running"), load("zh")("running")) == ("run", "running")


def test_a_default_fit_does_not_wait_for_nltk():
    script = (
        "import sys, summarizer; summarizer.fit(summarizer.DEMO, topics=3).summary(0);"
        "print('Stemmer' in sys.modules, 'nltk' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "True False\n"
