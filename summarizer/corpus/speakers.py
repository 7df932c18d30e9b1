"""`SPEAKER: ` tags at the start of lines."""

import re
from collections import Counter

_NAME = r"[^\W_][^\n:：.?!,;，。]{0,29}|(?:Dr|Mr|Mrs|Ms|Prof|DR|MR|MRS|MS)\. [^\n:：.?!,;]{1,25}"
_TAG = re.compile(rf"^({_NAME})(?::[ \t]+|:$|：)", re.MULTILINE)
_LONE_TAG = re.compile(r"[A-Z]: |(?i:speaker|spk)[ _]?\w{1,3}: ")
_HEAD = 1000


def speaker_tags(text: str) -> list[re.Match[str]]:
    """The tags of a transcript, each with the name as group 1; none for other text.

    Prose has "Note: " too, so tags count only where they open a good part of the lines.
    """
    head = text[:_HEAD]
    if ": " not in head and "：" not in head:
        return []
    opening = _TAG.match(text)
    if not opening and head.count(": ") + head.count("：") < max(2, head.count("\n") // 4):
        return []
    tags = list(_TAG.finditer(text))
    if not tags:
        return []
    lines = sum(1 for line in text.split("\n") if line.strip())
    if len(tags) == lines:
        return tags if lines > 1 or _LONE_TAG.match(text) else []
    # Under a title, or with turns of several lines: the same few names must take turns.
    names = Counter(tag[1] for tag in tags)
    return tags if len(tags) >= max(lines / 5, 2 * len(names), 4) else []


def without_speakers(text: str) -> str:
    """The text with its tags blanked, so that offsets still hold."""
    tags = speaker_tags(text)
    return _TAG.sub(lambda tag: " " * len(tag[0]), text) if tags else text
