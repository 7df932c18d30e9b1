"""Speakers' tags at the start of lines: `Ann: `, `[00:01:02] Ann: `, `Ann (00:01): `."""

import re

_CLOCK = r"\d\d?:\d\d(?::\d\d)?(?:[.,]\d{1,3})?(?:\s?[AaPp][Mm])?"
_TIME = rf"(?:\d[\d./-]{{5,9}},?\ )?{_CLOCK}(?:\ ?(?:[-–]|-->)\ ?{_CLOCK})?"
_TITLE = r"(?i:Dr|Dra|Mr|Mrs|Ms|Prof|Sr|Sra|Sen|Rep|Gov|Rev|Hr|Fr)\.\ "
_TAG = rf"""
    (?=[^\n:：]{{1,60}}+[:：])                             # most prose is turned away here
    (?: [\[(]?{_TIME}[\])]?[ \t]+(?:[-–|]\ )? | >>\ ? )?
    \[?(
        (?:{_TITLE}|[A-Z]\.\ ){{0,3}} [^\W_][^\n:：.?!,;，。\[\]]{{0,29}}(?<![ \t\xa0])
      | [A-Z][^\W\d_]{{1,20}},\ [A-Z][^\W\d_]{{1,20}}      # Lee, Ann
    )\]?
    (?: [ \xa0]?(?: :[ \t]+ | :(?=\r?$) | ： )
      | \ *[\[(]{_TIME}[\])] (?: :[ \t]+ | :?(?=\r?$) | ： )
      | (?: (?<=\])\ | \ \ + | \t ) {_TIME} (?=\ *\r?\n)   # a heading, as Otter and Teams write
    )"""
_AT_LINE_START = re.compile(f"^{_TAG}", re.MULTILINE | re.VERBOSE)
_AFTER_NEWLINE = re.compile(rf"\n({_TAG})", re.MULTILINE | re.VERBOSE)  # far faster than ^
_UNMISTAKABLE = re.compile(
    rf"[A-Z]:\ | \[?(?i:speaker|spk)[ _]?\w{{1,3}}\]?: | {_TITLE} | .*[\[(]{_CLOCK}", re.VERBOSE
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
    if ":" not in text and "：" not in text:
        return []
    parts = _AFTER_NEWLINE.split(f"\n{text}")
    tags, names = parts[1::3], parts[2::3]
    # Prose has "Note: " too, so the same few names must take turns, or open every line.
    if len(names) >= max(4, 2 * len(set(names))) and len(names) * 10 > text.count("\n"):
        return parts
    if not names or parts[0].strip():
        return []
    if len(names) > 1 and not any("\n" in turn.strip() for turn in parts[3::3]):
        return parts
    return parts if all(map(_UNMISTAKABLE.match, tags)) else []
