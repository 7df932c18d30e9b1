"""Mailboxes (RFC 4155) and single messages (RFC 5322), a row a message."""

import re
from email import message_from_bytes, policy
from email.message import Message
from typing import Any

from summarizer.corpus.documents import Skipped, as_skipped
from summarizer.corpus.readers.tables.cells import Rows
from summarizer.corpus.readers.web_pages import parse_page
from summarizer.corpus.sources import Source, parsing
from summarizer.corpus.wrapping import unwrap
from summarizer.errors import InputError

_KEPT = ("from", "to", "cc", "date", "subject")
# Some writers leave "From " unescaped in a body, so a header must follow.
_SEPARATOR = re.compile(rb"^(?:\xef\xbb\xbf)?From .*\n(?=[\w-]+:)", re.MULTILINE)
_ESCAPED = re.compile(rb"^>(?=>*From )", re.MULTILINE)


def mail_rows(source: Source) -> Rows:
    data = source.data()
    if b"\0" in source.head():  # UTF-16
        data = source.text().encode()
    data = data.removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n").replace(b"\r", b"\n").lstrip()
    if not _SEPARATOR.match(data):
        yield 0, _row(source, data)
        return
    for number, message in enumerate(_SEPARATOR.split(data)[1:], 1):
        try:
            yield number, _row(source, _ESCAPED.sub(b"", message))
        except InputError as error:
            yield Skipped(f"{source.name}:{number}", as_skipped(source.name, error).reason)


def _row(source: Source, data: bytes) -> dict[str, Any]:
    with parsing(source.name, "e-mail"):
        message = message_from_bytes(data)
        written = {name.lower(): value for name, value in message.raw_items()}
        row = {name: _header(source, written.get(name, "")) for name in _KEPT}
        attachments: list[str] = []
        row["body"] = _body(source, message, attachments).strip()
    row["date"] = re.sub(r" \(.*\)$", "", row["date"])  # The zone's name, in a comment.
    return row | {"attachments": ", ".join(attachments)} if attachments else row


def _header(source: Source, written: str) -> str:
    text = " ".join(_decoded(source, written.encode(errors="surrogateescape")).split())
    # Read as free text, since the parser of addresses fails on some that occur.
    return str(policy.default.header_factory("subject", text)) if "=?" in text else text


def _body(source: Source, part: Message, attachments: list[str]) -> str:
    payload: Any = part.get_payload()
    if part.is_multipart():
        texts = (_body(source, each, attachments) for each in payload)
        if part.get_content_subtype() == "alternative":  # The plainest comes first.
            return next(filter(str.strip, texts), "")
        return "\n".join(filter(None, texts))
    kind = part.get_content_type()
    is_text = kind in ("text/plain", "text/html") or kind.startswith("multipart/")
    if not is_text or part.get_content_disposition() == "attachment":
        attachments.append(_header(source, part.get_filename(kind)))
        return ""
    payload = part.get_payload(decode=True)
    text = _decoded(source, payload, part.get_content_charset()).replace("\r\n", "\n")
    return parse_page(text, source.name).text if kind == "text/html" else unwrap(text)


def _decoded(source: Source, data: bytes, declared: str | None = None) -> str:
    """In the encoding that the message declares, if that is true."""
    try:
        return data.decode(declared or "utf-8")
    except (LookupError, ValueError):
        return source.decode(data.replace(b"\0", b""))
