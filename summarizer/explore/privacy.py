"""Which columns a report may show. It is passed around, so a column in doubt is left out.

No rule tells the agent Austin from the office Austin, so a column needs a header or values that
are known to name categories. Its values must then not look like people or their contacts.
"""

# ruff: noqa: SIM905

import re
from collections.abc import Iterable, Sequence

import numpy as np

from summarizer.corpus.corpus import Corpus
from summarizer.corpus.documents import REFERENCES
from summarizer.corpus.speakers import has_first_name
from summarizer.corpus.understanding import scope
from summarizer.explore.columns import column, column_name, header, key
from summarizer.explore.conditions import columns_in, in_words, names_unknown_speaker
from summarizer.explore.groups import MOST_GROUPS, grouping_columns
from summarizer.explore.scales import positions

_MOST_GROUPINGS = 6  # each one that is tested adds to the chance of a false finding
_MOST_SCALE_VALUES = 12
_SAMPLED_ROWS, _SAMPLED_CHARACTERS = 2000, 1_000_000
_ANY_GROUPS = {"label", "sublabel", "group", "tag", "class", "source", "category", "categories"}
_CATEGORIES = set("""
    subcategory topic subtopic theme intent genre type kind section segment tier plan level priority
    severity urgency status state stage phase outcome resolution reason sentiment rating score star
    nps csat satisfaction channel medium platform browser os device version product service feature
    component module brand model variant variation edition size colour color app department dept
    division team queue sector industry field discipline journal venue course role region area
    country continent market language lang locale year quarter month weekday season wave cohort
    condition arm round issue kategorie typ priorität abteilung produkt land sprache bewertung
    categoria categoría catégorie tipo prioridad prioridade priorité estado statut canal producto
    produto produit región região région país pays idioma langue
""".split())  # fmt: skip
_CHINESE = re.compile("(标签|类别|分类|类型|主题|优先级|状态|评分|渠道|产品|部门|地区|国家)$")
_SCALE_WORDS = """
    yes no true false y n none other unknown na not very somewhat strongly neither nor or agree
    disagree satisfied dissatisfied likely unlikely positive negative neutral mixed low medium
    normal high urgent critical good bad poor fair excellent never rarely sometimes often always don
    t know sure prefer to say new open pending solved resolved closed before after control treatment
    earlier latest a b c d
""".split()
_TIME_OR_AMOUNT = re.compile(
    r"(?i)\b(?:hour|da[yi]|week|month|quarter|year|annual|less|more|under|over|ten|hundred|thousand)"
    r"(?:ly|s)?\b|^[<>$€£]?\d{1,3}(?: ?(?:-|–|to) ?\d{1,3}|\+)?$"
)
_TITLES = ("title", "file", "filename", "filepath", "path", "headline")
_RECORDS = """
    doc document docid documentid uid uuid identifier row record ticket case issue call response
    review message comment post tweet article paper conversation meeting interview episode doi
""".split()
_CONTACT = re.compile(r"\S@\S|^@|\+\d[\d ().-]{6}|(?<![\d-])\d{3}\)?[ .-]?\d{3}[ .-]\d{4}(?![\d-])")
# Of a house, a page or a file; or a postcode or phone number with no marks.
_ADDRESS = re.compile(r"\d{5}|://|^\d+\w? \w+ \w|^~?/[^/]+/|^\w:\\|^\\\\")


class Shown:
    """The columns in a report: the plain categories, and those that the user picks."""

    def __init__(self, corpus: Corpus, picked: Iterable[str] = ()) -> None:
        self._corpus = corpus
        picked = [picked] if isinstance(picked, str) else picked
        by_header = {header(corpus, name): name for name in corpus.metadata}
        self.picked = [by_header.get(name) or column_name(corpus, name) for name in picked]
        groupings = sorted(grouping_columns(corpus), key=lambda name: name != "label")
        plain: list[str] = []
        for name in groupings:
            is_wanted = len(plain) < _MOST_GROUPINGS and _is_category(corpus, name)
            if is_wanted and not any(_follows_from(corpus, name, other) for other in plain):
                plain.append(name)
        self.groupings = [name for name in groupings if name in (*plain, *self.picked)]
        self.columns = {*plain, *self.picked}
        if not re.search("birth|born|dob", header(corpus, "date"), re.I):
            self.columns.add("date")
        if _ids_name_documents(corpus):
            self.columns.add("id")

    @property
    def withheld(self) -> list[str]:
        """The headers of the other columns."""
        corpus, kept = self._corpus, (*self.columns, *REFERENCES)
        return [header(corpus, name) for name in ("id", *corpus.metadata) if name not in kept]

    def scope(self, corpus: Corpus) -> str:
        """What part this corpus, or the one that trained it, is. A query may hold a name too."""
        named = [name for name in columns_in(corpus, corpus.where) if name not in self.columns]
        private = [name for name in named if name == "id" or not _is_category(corpus, name)]
        if names_unknown_speaker(corpus, corpus.where):
            private.append("speaker")
        headers = " and ".join(header(corpus, name) for name in private)
        said = f"chosen by a query on {headers}" if private else f"where {in_words(corpus.where)}"
        return scope(corpus).replace(f"where {corpus.where}", said)

    def document(self, row: int) -> str:
        return self._corpus.ids[row] if "id" in self.columns else f"document {row + 1}"


def check_shown(corpus: Corpus, show: Iterable[str]) -> None:
    """Raise InputError now, and not after a fit, if a report could not show these columns."""
    Shown(corpus, show)


def _is_category(corpus: Corpus, name: str) -> bool:
    values, written = column(corpus, name).values, header(corpus, name)
    if not any(values):
        return False
    if len(values) <= _MOST_SCALE_VALUES and _are_on_a_scale(values):
        return True
    if any(_CONTACT.search(each) or _ADDRESS.search(each) for each in values):
        return False
    # The list of first names is short, so a few that it knows speak for the rest.
    if 4 * sum(has_first_name(each.replace("_", " ")) for each in values) >= len(values):
        return False
    noun = _noun(written)
    if written.casefold() == "party":
        return not _are_full_names(values)
    if {noun, noun.removesuffix("s")} & _ANY_GROUPS:
        return not _are_full_names(values) and not _may_be_names(values, corpus)
    return bool({noun, noun.removesuffix("s")} & _CATEGORIES or _CHINESE.search(written))


def _ids_name_documents(corpus: Corpus) -> bool:
    ids = corpus.ids
    if any(map(_CONTACT.search, ids)):
        return False
    noun = _noun(header(corpus, "id"))
    if "id" not in corpus.layout.values() or noun in _TITLES:
        return True  # files' names, row numbers or titles
    sample = [each.partition("#")[0] or each for each in ids[:1000]]  # without a repeat's mark
    numbered = sum(any(map(str.isdigit, each)) for each in sample) > 0.9 * len(sample)
    return noun in ("", *_RECORDS) and numbered and not _are_full_names(sample)


def _noun(written: str) -> str:
    """What a column holds: `type` for `customerType`, and `customer` for `Customer name`."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", written).casefold()
    words = re.findall(r"[^\W\d_]+", spaced)
    while words and words[-1] in ("id", "no", "number", "key", "code", "name", "text"):
        words.pop()
    return words[-1] if words else ""


def _follows_from(corpus: Corpus, name: str, other: str) -> bool:
    """Whether a column tells nothing beyond another, as "liked it" may follow from the stars."""
    cells, others = column(corpus, name), column(corpus, other)
    if not np.array_equal(cells.rows, others.rows):
        return False
    return len(np.unique(others.codes * len(cells.keys) + cells.codes)) <= len(others.counts())


def _are_on_a_scale(values: Sequence[str]) -> bool:
    """Also `Weekly` or `1-2 years`, though not `12 Elm Street`, or a month that is a name."""
    steps = positions([key(each) for each in values])
    return all(
        _is_on_a_scale(each) or (step is not None and _TIME_OR_AMOUNT.search(each))
        for each, step in zip(values, steps, strict=True)
    )


def _is_on_a_scale(value: str) -> bool:
    """Such as `4`, `2019`, `yes` or `5 - Very satisfied`."""
    words = re.findall(r"\w+", re.sub(r"^\d{1,4}\b", "", value.casefold()))
    return all(word in _SCALE_WORDS for word in words)


def _may_be_names(values: Sequence[str], corpus: Corpus) -> bool:
    """Whether most have no word that the documents use as an ordinary, lower-case word."""
    rows = range(0, len(corpus), len(corpus) // _SAMPLED_ROWS + 1)
    sample = "\n".join(corpus.texts[row][: _SAMPLED_CHARACTERS // len(rows)] for row in rows)

    def is_ordinary(word: str) -> bool:
        stem = re.escape(word[: max(5, len(word) - 3)])
        # Not in an e-mail address. Looking behind only after the stem lets `re` skip ahead.
        return bool(re.search(rf"{stem}(?<![a-z@.]{stem})[a-z]*+(?!@|\.\w)", sample))

    def may_be_a_name(value: str) -> bool:
        words = value.lower().split()
        is_letters = "".join(words).isalpha() and not _is_on_a_scale(value)
        return is_letters and not any(map(is_ordinary, words))

    some = values[:MOST_GROUPS]
    return 2 * sum(map(may_be_a_name, some)) > len(some)


def _are_full_names(values: Sequence[str]) -> bool:
    """Categories are seldom nearly all of two or three capitalized words."""
    parts = [value.split() for value in values]
    names = sum(len(each) in (2, 3) and each[0].istitle() and each[-1].istitle() for each in parts)
    return names >= max(3, 0.9 * len(values))
