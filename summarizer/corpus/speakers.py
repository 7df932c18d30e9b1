"""Speakers' tags at the start of lines: `Ann: `, `[00:01:02] Ann: `, `Ann (00:01): `."""

import re

_CLOCK = r"\d\d?:\d\d(?::\d\d)?(?:[.,]\d{1,3})?(?:\s?[AaPp][Mm])?"
_TIME = rf"(?:\d[\d./-]{{5,9}},?\ )?{_CLOCK}(?:\ ?(?:[-–]|-->)\ ?{_CLOCK})?"
_TITLE = r"(?i:Dr|Dra|Mr|Mrs|Ms|Prof|Sr|Sra|Sen|Rep|Gov|Rev|Hr|Fr)\.\ "
_NAME = r"[A-Z][^\W\d_]{1,20}"
_PERSON = r"[A-Z][\w.'’-]{0,20}+(?:\ [A-Z][\w.'’-]{0,20}+){1,3}+"
_JOB = "Officer|President|Analyst|Director|Chair|Relations|Founder|Treasurer|C[EFO]O"
# As an earnings call heads its turns: `Ann Lee -- Chief Financial Officer`.
_POST = rf"\ --\ [^\n:]{{0,90}}?(?:{_JOB})[^\n.?!:]{{0,60}}?(?=\r?\n)"
_HEADING = rf"Operator\r?\n | {_PERSON}{_POST}"
_TAG = rf"""
    (?=[^\n:：]{{1,60}}+[:：] | {_HEADING})                # most prose is turned away here
    (?: [\[(]?{_TIME}[\])]?[ \t]+(?:[-–|]\ )? | >>\ ? )?
    \[?(
        {_PERSON}(?={_POST})
      | (?:{_TITLE}|[A-Z]\.\ ){{0,3}} [^\W_][^\n:：.?!,;，。\[\]]{{0,29}}(?<![ \t\xa0])
      | {_NAME},\ {_NAME} (?:\ \([^\W\d_][^\n:()]{{0,24}}\))?  # Lee, Ann (Sales)
    )\]?
    (?: [ \xa0]?(?: :[ \t\xa0]+ | :(?=\r?$) | ： )
      | \ *[\[(]{_TIME}[\])] (?: :[ \t\xa0]+ | :?(?=\r?$) | ： )
      | (?: (?<=\])\ | \ \ + | \t ) {_TIME} (?=\ *\r?\n)   # a heading, as Otter and Teams write
      | {_POST} | (?<=Operator)(?=\r?\n)
    )"""
_AT_LINE_START = re.compile(f"^{_TAG}", re.MULTILINE | re.VERBOSE)
_AFTER_NEWLINE = re.compile(rf"\n({_TAG})", re.MULTILINE | re.VERBOSE)  # far faster than ^
_UNMISTAKABLE = re.compile(
    rf"""[A-Z]:\ | \[?(?i:speaker|spk)[ _]?\w{{1,3}}\]?: | {_TITLE} | .*{_CLOCK}
    | Operator$ | {_PERSON}\ --\ [^:]*$""",
    re.VERBOSE,
)


def speaker_tags(text: str) -> list[re.Match[str]]:
    """The tags of a transcript, each with the name as group 1; none for other text."""
    return list(_AT_LINE_START.finditer(text)) if _split_at_tags(text) else []


def without_speakers(text: str) -> str:
    """The text with its tags blanked, so that offsets still hold."""
    if not (parts := _split_at_tags(text)):
        return text
    parts[1::3] = ["\n".ljust(len(tag) + 1) for tag in parts[1::3]]
    del parts[2::3]
    return "".join(parts)[1:]


def _split_at_tags(text: str) -> list[str]:
    """What comes before the first tag, then each tag, name and turn; nothing for prose."""
    if ":" not in text and "：" not in text and " -- " not in text:
        return []
    parts = _AFTER_NEWLINE.split(f"\n{text}")
    return parts if parts[1:] and _is_transcript(text, parts[1::3], parts[2::3]) else []


def _is_transcript(text: str, tags: list[str], names: list[str]) -> bool:
    """Prose has "Note: " too, so the names must take turns or open a good part of the lines."""
    turns, speakers = len(names), len(set(names))
    if turns * 10 <= text.count("\n"):
        return False
    if turns >= max(4, 2 * speakers):
        return True
    if all(map(_UNMISTAKABLE.match, tags)) and (turns > 1 or text.startswith(tags[0])):
        return True
    lines = sum(1 for line in text.split("\n") if line.strip())
    return 1 < turns == lines or (turns > speakers and 2 * turns > lines)
