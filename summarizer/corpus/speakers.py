"""`SPEAKER: ` tags at the start of lines."""

import re

_NAME = r"[^\W_][^\n:：.?!,;，。]{0,29}+|(?:Dr|Mr|Mrs|Ms|Prof|DR|MR|MRS|MS)\. [^\n:：.?!,;]{1,25}+"
_TAG = re.compile(rf"^({_NAME})(?::[ \t]+|:$|：)", re.MULTILINE)
_LATER_TAG = re.compile(rf"\n{_TAG.pattern[1:]}", re.MULTILINE)  # found far faster than by ^
_LONE_TAG = re.compile(r"[A-Z]: |(?i:speaker|spk)[ _]?\w{1,3}: ")


def _is_transcript(text: str) -> bool:
    """Prose has "Note: " too, so tags count only where they open a good part of the lines."""
    if ":" not in text and "：" not in text:
        return False
    names = _LATER_TAG.findall(text)
    if not names:
        return bool(_LONE_TAG.match(text)) and "\n" not in text.strip()
    if opening := _TAG.match(text):
        names.append(opening[1])
    lines = sum(1 for line in text.split("\n") if line.strip())
    # Under a title, or with turns of several lines, the same few names must take turns.
    return 1 < len(names) == lines or len(names) >= max(lines / 5, 2 * len(set(names)), 4)


def speaker_tags(text: str) -> list[re.Match[str]]:
    """The tags of a transcript, each with the name as group 1; none for other text."""
    return list(_TAG.finditer(text)) if _is_transcript(text) else []


def without_speakers(text: str) -> str:
    """The text with its tags blanked, so that offsets still hold."""
    if not _is_transcript(text):
        return text
    return _LATER_TAG.sub(lambda tag: "\n".ljust(len(tag[0])), f"\n{text}")[1:]
