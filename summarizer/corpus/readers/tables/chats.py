"""Exports of chats, a row a message. What the service itself wrote is a `notice`, and no text."""

import html
import re
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from typing import Any

from summarizer.corpus.documents import trimmed
from summarizer.corpus.readers.tables import records
from summarizer.corpus.readers.tables.cells import Rows, as_name, as_text
from summarizer.corpus.sources import Source

_WHATSAPP = re.compile(
    r"^\u200e?(?P<ios>\[)?(?P<day>\d{1,4}[-/.] ?\d\d?[-/.] ?\d{1,4})\.?,?\s"
    r"(?P<before>[^\W\d]{1,4})?\.? ?(?P<time>\d\d?[:.]\d\d(?:[:.]\d\d)?)"
    r"(?P<half>\s?[AaPp]\.?\s?[Mm]\.?)?(?(ios)\]|\s[-–])\s",
    re.MULTILINE,
)
"""The start of a message, as an iPhone or Android writes it."""
_HALVES = dict.fromkeys(["凌晨", "上午", "午前", "오전"], "AM")
_HALVES |= dict.fromkeys(["中午", "下午", "傍晚", "晚上", "午後", "오후"], "PM")
_SENDER = re.compile(r"([^:\n\"“]{1,50}):(?:\s|$)")
_WHATSAPP_NOTICE = re.compile(
    r"^\u200e.*|\u200e[^\u200e\n]{0,30} omitted$|\u200e?<[^<>\n]{1,40}>$"
    r"|^(?:This message was deleted|You deleted this message|null)\.?$"
    r"|^\S+ \(file attached\)"
)
_SLACK_MARKUP = re.compile(r"<([@#!]|(?=\w+:))([^<>|\s]+)(?:\|([^<>]*))?>")
_SLACK_NOTICE = re.compile(r"(?:channel|group|bot_add|bot_remove|(?:un)?pinned|tombstone).*")
_SLACK_LISTS = re.compile(
    r"(?:^|/)(?:(?:org_)?users|channels|dms|groups|mpims|canvases|lists|integration_logs"
    r"|content_flags|file_conversations|huddle_transcripts)$"
)


def is_whatsapp(source: Source) -> bool:
    """Logs and other transcripts have times too, but seldom quite in WhatsApp's way."""
    start = source.opening().lstrip()
    if not (first := _WHATSAPP.match(start)):
        return False
    if "\u200e" in start or "end-to-end encrypted" in start or "WhatsApp" in source.id:
        return True
    senders = [_SENDER.match(start, found.end()) for found in _WHATSAPP.finditer(start)]
    has_seconds = len(first["time"]) > 5
    is_iso = re.match(r"\[?\d{4}-\d\d-\d\d ", start)
    has_senders = sum(map(bool, senders)) * 4 > len(senders)
    return has_senders and has_seconds == bool(first["ios"]) and not is_iso


def whatsapp_rows(source: Source) -> Rows:
    text = source.text()
    starts = list(_WHATSAPP.finditer(text))
    for number, (start, after) in enumerate(zip(starts, [*starts[1:], None], strict=True), 1):
        message = text[start.end() : after.start() if after else None].strip()
        sender = _SENDER.match(message)
        said = message[sender.end() :] if sender else ""
        notice = " ".join(_WHATSAPP_NOTICE.findall(said)) if sender else message
        half = re.sub(r"\W", "", start["half"] or _HALVES.get(start["before"], ""))
        yield number, {
            "date": f"{start['day']} {start['time'].replace('.', ':')} {half}".strip(),
            "speaker": sender[1].strip("\u200e\u202a\u202c~\u202f ") if sender else "",
            "text": _WHATSAPP_NOTICE.sub("", said).strip(),
            "notice": notice.strip("\u200e "),
        }  # fmt: skip


def telegram_chats(source: Source) -> list[dict[str, Any]]:
    """One chat, or all of an account's, as Telegram Desktop exports them."""
    value = records.whole_value(source)
    if not isinstance(value, dict):
        return []
    lists = (value.get(key) for key in ("chats", "left_chats"))
    chats = [c for each in lists if isinstance(each, dict) for c in _objects(each.get("list"))]
    return [
        chat
        for chat in chats or [value]
        if "type" in chat and _has(chat.get("messages"), "id", "type", "date", "text")
    ]


def telegram_rows(source: Source) -> Rows:
    chats = records.within_depth(source, telegram_chats(source))
    messages = ((chat, message) for chat in chats for message in _objects(chat["messages"]))
    for number, (chat, message) in enumerate(messages, 1):
        # Text with links or bold words comes in pieces.
        pieces = text if isinstance(text := message.get("text"), list) else [text]
        yield number, {
            "chat": as_name(chat.get("name")),
            "date": message.get("date"),
            "speaker": message.get("from") or message.get("actor"),
            "text": "".join(map(as_text, pieces)),
            "notice": message.get("action") or message.get("media_type"),
        }  # fmt: skip


def is_slack(source: Source) -> bool:
    value = records.whole_value(source)
    return _has(value, "ts", "type") and _objects(value)[0]["type"] == "message"


def is_slack_list(source: Source) -> bool:
    """One of the lists at the top of an export, and not named by itself."""
    if source.alone or not _SLACK_LISTS.search(source.id):
        return False
    channels = source.beside("channels.json")
    has_users = source.beside("users.json") or source.beside("org_users.json")
    return bool(channels and has_users and _has(records.whole_value(channels), "id", "name"))


def slack_rows(source: Source) -> Rows:
    """One day of one channel, whose name is that of its folder."""
    listed = source.beside("../users.json") or source.beside("../org_users.json")
    users = _slack_users(listed.data()) if listed else {}

    def spelled(found: re.Match[str]) -> str:
        sign = found[1].replace("!", "@")
        return sign + (found[3] or users.get(found[2], found[2]))

    for number, message in _numbered_objects(source):
        text = html.unescape(_SLACK_MARKUP.sub(spelled, as_text(message.get("text"))))
        is_notice = _SLACK_NOTICE.fullmatch(as_name(message.get("subtype")))
        user, flat = as_name(message.get("user")), records.flatten(message)
        name = flat.get("user_profile.real_name") or users.get(user) or message.get("username")
        yield number, {
            "date": message.get("ts"),
            "speaker": name or user,
            "text": "" if is_notice else text or as_text(message.get("attachments")),
            "notice": text if is_notice else "",
        }  # fmt: skip


@lru_cache(maxsize=1)
def _slack_users(data: bytes) -> dict[str, str]:
    """Without a readable list, people keep their ids."""
    with suppress(ValueError, TypeError, RecursionError):
        return {
            as_name(user.get("id")): as_name(user.get("profile.real_name") or user.get("name"))
            for user in map(records.flatten, _objects(records.parse_json(data)))
        }
    return {}


def is_chatgpt(source: Source) -> bool:
    return _has(records.whole_value(source), "mapping", "current_node")


def chatgpt_rows(source: Source) -> Rows:
    """A row a conversation. Its messages form a tree, of which one branch is the one last seen."""
    unseen = []
    for number, chat in _numbered_objects(source):
        nodes = dict(chat["mapping"]) if isinstance(chat.get("mapping"), dict) else {}
        key, turns = chat.get("current_node"), []
        while isinstance(node := nodes.pop(as_name(key), None), dict):
            key = node.get("parent")
            turns.append(_turn(node))
        said = [turn for turn in reversed(turns) if turn["text"]]
        yield number, {"title": chat.get("title"), "date": chat.get("create_time"), "text": said}
        unseen += [_turn(node)["text"] for node in _objects([*nodes.values()])]
    yield from trimmed(source.name, "messages that were replaced", " ".join(unseen))


def _turn(node: dict[str, Any]) -> dict[str, Any]:
    flat = records.flatten(node)
    text = as_text(flat.get("message.content.parts") or flat.get("message.content.text"))
    return {"role": flat.get("message.author.role"), "text": text}


def _numbered_objects(source: Source) -> Iterable[tuple[int, dict[str, Any]]]:
    return enumerate(records.within_depth(source, _objects(records.whole_value(source))), 1)


def _objects(value: Any) -> list[dict[str, Any]]:
    return [item for item in value if isinstance(item, dict)] if isinstance(value, list) else []


def _has(value: Any, *keys: str) -> bool:
    """Whether it is a list of objects, the first of them with these keys."""
    return any(item.keys() >= set(keys) for item in _objects(value)[:1])
