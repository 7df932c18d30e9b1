"""Speakers' tags at the start of lines: `Ann: `, `[00:01:02] Ann: `, `Ann (00:01): `."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from summarizer.corpus.languages.stop_words import listed_words

_CLOCK = r"\d\d?:\d\d(?::\d\d)?(?:[.,]\d{1,3})?(?:\s?[AaPp][Mm])?"
_TIME = rf"(?:\d[\d./-]{{5,9}},?\ )?{_CLOCK}(?:\ ?(?:[-–]|-->)\ ?{_CLOCK})?"
_TITLE = r"(?i:Dr|Dra|Mr|Mrs|Ms|Prof|Sr|Sra|Sen|Rep|Gov|Rev|Hr|Fr)\.\ "
_NAME = r"[A-Z][^\W\d_]{1,20}"
_PERSON = r"[A-Z][\w.'’-]{0,20}+(?:\ [A-Z][\w.'’-]{0,20}+){1,3}+"
_JOB = "Officer|President|Analyst|Director|Chair|Relations|Founder|Treasurer|C[EFO]O"
# As an earnings call heads its turns: `Ann Lee -- Chief Financial Officer`.
_POST = rf"\ --\ [^\n:]{{0,90}}?(?:{_JOB})[^\n.?!:]{{0,60}}?(?=\r?\n)"
_TAG = re.compile(
    rf"""\n(
    # A quick look turns most prose away. One excluded character is scanned faster than a class.
    (?= [^:]{{1,60}}+: | [^：]{{1,60}}+： | Operator\r?\n | {_PERSON}{_POST} | \(speaker\ )
    (?: [\[(]?{_TIME}[\])]?[ \t]+(?:[-–|]\ )? | >>\ ? | )
    (?: \[ | \((?=speaker\ ) | )
    ( [A-Z][A-Za-z]{{0,20}}+(?=:)                          # the usual name, tried first for speed
      | speaker\ [\d?](?=\))                               # as whisper.cpp writes
      | {_PERSON}(?={_POST})
      | (?:{_TITLE}|[A-Z]\.\ ){{0,3}} [^\W_][^\n:：.?!,;，。\[\]]{{0,29}}(?<![ \t\xa0])
      | {_NAME},\ {_NAME} (?:\ \([^\W\d_][^\n:()]{{0,24}}\))?  # Lee, Ann (Sales)
    )\]?
    (?: [ \xa0]?(?: :[ \t\xa0]+ | :(?=\r?$) | ： )
      | \ *[\[(]{_TIME}[\])] (?: :[ \t\xa0]+ | :?(?=\r?$) | ： )
      | (?: (?<=\])\ | \ \ + | \t ) {_TIME} (?=\ *\r?\n)   # a heading, as Otter and Teams write
      | {_POST} | (?<=Operator)(?=\r?\n) | (?<=speaker\ .)\)\ +
    ))""",
    re.MULTILINE | re.VERBOSE,
)
"""A line break, which is far faster to find than `^`; then the tag, and within it the name."""
_MARKED = re.compile(rf".*{_CLOCK}|Operator$|{_PERSON} -- [^:]*$")
"""A tag whose form alone shows a speaker."""
_UNMISTAKABLE = re.compile(rf"[A-Z](?:\.\ .+)?|{_TITLE}.*|(?i:speaker|spk)[ _]?[\w?]{{1,3}}")
_ROLE = re.compile(
    rf"""{_UNMISTAKABLE.pattern} | [A-Z]\d{{1,3}} | (?i:(?:\w+\ )?(?:
        interviewe[re] | participant | respondent | moderator | facilitator | researcher | speaker
      | agent | customer | caller | client | operator | user | assistant | system | human | bot
      | host | guest | doctor | patient | therapist | teacher | student | manager | designer
      | question | answer | narrator | man | woman | 主持人 | 嘉宾 | 客服 | 客户 | 记者 | 问 | 答
    )[ _]?\d*)""",
    re.VERBOSE,
)
_FIELD = re.compile(r"(?:\w* )?([\w-]+?)(s?)(?: \d+)?")
_NOUN = re.compile(r"\w*(?:error|exception|warning)s?|\w{3,}(?:ation|[ai]lity)")
_FIELDS, _FIRST_NAMES = listed_words("fields"), listed_words("first-names")
_PARTICLE = re.compile(r"\(.*\)|\b(?:v[ao]n|d[aeiou][lnrs]?|l[ae]|te[nr]?|[ae]l|bint?|ibn|of|y)\b")
_SENTENCE = re.compile(r"[.!?…。！？](?:\W|$)|^(?:\S+ ){9}|\b(?i:i|you|we)\b")
_ADDRESSED = re.compile(r"[?？؟我你]|\b(?:I|(?i:you|we|ich|wir|je|nous|vous|yo|я|мы))\b")
_SAMPLED_TURNS, _SAMPLED_CHARACTERS = 60, 200
_MANY_TURNS = 20  # more than a form has fields, or a report has headings


class Tag(NamedTuple):
    start: int
    name: str
    end: int


def speaker_tags(text: str) -> list[Tag]:
    """The tags of a transcript; none for other text."""
    parts, speakers = _split_at_tags(text)
    if not speakers:
        return []
    tags, names, turns = parts[1::3], parts[2::3], parts[3::3]
    sizes = (1 + len(tag) + len(turn) for tag, turn in zip(tags, turns, strict=True))
    found = zip(accumulate(sizes, initial=len(parts[0])), names, tags, strict=False)
    return [Tag(start, name, start + len(tag)) for start, name, tag in found if name in speakers]


def without_speakers(text: str) -> str:
    """The text with its tags blanked, so that offsets still hold."""
    parts, speakers = _split_at_tags(text)
    if not speakers:
        return text
    written = {
        tag: "\n" + (" " * len(tag) if name in speakers else tag)
        for tag, name in dict(zip(parts[1::3], parts[2::3], strict=True)).items()
    }
    parts[1::3] = map(written.__getitem__, parts[1::3])
    del parts[2::3]
    return "".join(parts)[1:]


def _split_at_tags(text: str) -> tuple[list[str], set[str]]:
    """What comes before the first tag, then each tag, name and turn; and the true speakers."""
    if ":" not in text and "：" not in text and " -- " not in text and text[:8] != "(speaker":
        return [], set()
    parts = _TAG.split(f"\n{text}")
    tags, names, turns = parts[1::3], parts[2::3], parts[3::3]
    # Prose has "Note: " too, so the tags must open a good part of the lines.
    if not names or len(names) * 10 <= text.count("\n") or (len(names) == 1 and parts[0]):
        return [], set()
    if all(map(_MARKED.match, tags)) and not names[0].islower():
        return parts, {name for name in set(names) if not _is_field(name)}
    if len(names) == 1:
        return parts, set(filter(_UNMISTAKABLE.fullmatch, names))
    if len(names) < max(4, 2 * len(set(names))):  # Labels that seldom recur must open most lines.
        lines = sum(1 for line in text.split("\n") if line.strip())
        if 2 * len(names) <= lines and not all(map(_ROLE.fullmatch, names)):
            return [], set()
    return parts, speakers_among(names, turns)


def speakers_among(names: Sequence[str], turns: Sequence[str], heard: bool = False) -> set[str]:
    """Which of the labels that open turns are people, and not fields or a log's levels.

    A speaker's name is not counted as words, so in doubt a label is no speaker.
    `heard` says that the turns are known to be speech, as those of subtitles are.
    """
    known = set(filter(_is_known, set(names)))
    if len(names) > 1 and known.issuperset(names):
        return known
    uses, people = Counter(names), known.union(filter(is_name, set(names)))
    sample = [turn[:_SAMPLED_CHARACTERS].strip() for turn in turns[:_SAMPLED_TURNS]]
    if 2 * sum(uses[name] for name in known) <= len(names) or len(names) == 1:
        named = [name for name in names if name in people]
        if not (heard or 2 * len(named) >= len(names)) or not _take_turns(named, sample, heard):
            return set(filter(_UNMISTAKABLE.fullmatch, known)) if heard else set()
    names_in_lower_case = 2 * sum(map(str.islower, uses)) >= len(uses)
    turns_in_capitals = heard or 2 * sum(turn[:1].islower() for turn in sample) < len(sample)

    def is_speaker(name: str, turn: str) -> bool:
        if uses[name] > 1:
            return name in people or (uses[name] > 2 and not _is_field(name))
        # A label that comes once must look like the others, and so must what follows it.
        if name not in people or (name.islower() and not names_in_lower_case):
            return False
        is_odd = turns_in_capitals and turn[:1].islower()
        return not is_odd or bool(" " in name and _SENTENCE.search(turn[:_SAMPLED_CHARACTERS]))

    last_turns = dict(zip(names, turns, strict=True))
    return known | {name for name, turn in last_turns.items() if is_speaker(name, turn)}


def _take_turns(names: list[str], turns: list[str], heard: bool) -> bool:
    """Whether labels that only have the shape of names belong to a conversation."""
    distinct, sentences = set(names), sum(bool(_SENTENCE.search(turn)) for turn in turns)
    if len(names) < 2 or (not sentences and all(map(str.islower, distinct))):  # a log's programs
        return False
    if len(distinct) == 1:  # Alone, `Okay:` and `npm:` are no speakers, however often they come.
        is_usual = " " in names[0] or (names[0].isupper() if heard else names[0].istitle())
        if not is_usual:
            return False
    if heard or any(map(_UNMISTAKABLE.fullmatch, distinct)):
        return True
    said, in_sentences = " ".join(turns), 2 * sentences >= len(turns)
    if len(distinct) == len(names):
        return in_sentences and any("?" in turn or "？" in turn for turn in turns[:-1])
    if in_sentences and len(names) > _MANY_TURNS:
        return True
    # Under `Germany:` or `Hinge:`, nobody asks or speaks as "I", or the label is talked about.
    things = sum(f"the {name.lower()} " in said.lower() for name in distinct)
    return bool(_ADDRESSED.search(said)) and 2 * things < len(distinct)


@lru_cache(maxsize=4096)
def _is_known(label: str) -> bool:
    return bool(_ROLE.fullmatch(label)) or has_first_name(label)


@lru_cache(maxsize=4096)
def is_name(label: str) -> bool:
    """`Tom McAllister`, `Eva van Loon` and `ann_92` could be names; `Battery life` could not."""
    words = _PARTICLE.sub("", label).split()
    in_one_case = not any(map(str.islower, words)) or (len(words) < 3 and label.islower())
    return 0 < len(words) <= 5 and in_one_case and not _is_field(label)


def has_first_name(label: str) -> bool:
    """`Ann`, `maria` and `Tom Price`, but not `Ann wrote`."""
    first, _, rest = label.partition(" ")
    return first.lower() in _FIRST_NAMES and (not rest or (is_name(label) and not rest.islower()))


def _is_field(label: str) -> bool:
    found = _FIELD.fullmatch(label.lower())
    if not found or (" " in label and label.split()[0].lower() in _FIRST_NAMES):
        return False
    return bool({found[1], found[1] + found[2]} & _FIELDS or _NOUN.fullmatch(found[1] + found[2]))
