"""Names for topics from a language model, over OpenAI's chat completions protocol."""

import json
import os
import re
from contextlib import closing
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPException, HTTPSConnection
from urllib.parse import urlsplit

from summarizer.errors import EditError, SettingsError
from summarizer.progress import Progress, report
from summarizer.settings import OLLAMA_URL
from summarizer.summaries import topic_summary
from summarizer.topics.topic_map import TopicMap

_KEY = "GISTMAP_API_KEY"  # not OpenAI's own variable, whose key is not for every server
# The quotes sent for a topic, the characters of each, and the longest answer that is a name.
_QUOTES, _QUOTE_LENGTH, _NAME_LENGTH = 4, 300, 60
_SECONDS, _MOST_BYTES, _TOKENS = 120, 1 << 20, 500
_TASK = "Reply with only a title for the topic: two to five words, in the language of the quotes."
_PROMPT = "Quotes:\n{}\n\nKey words: {}\n\nWhat is this topic's title?"
# Without an example, a small model repeats the task.
_EXAMPLE = _PROMPT.format("- Knead it, and let it rise overnight.", "dough, oven, flour, loaf")
_OPENING = (("system", _TASK), ("user", _EXAMPLE), ("assistant", "Baking bread"))
_PREAMBLE = re.compile(r"(?is)^(?:.*</think>)?\W*(?:[^:\n]*\b(?:title|name|topic)\b[^:\n]*:)?")


@dataclass(frozen=True)
class NameServer:
    """Only `url` is ever contacted: neither a redirect nor a proxy is followed."""

    model: str
    url: str = OLLAMA_URL

    def __post_init__(self) -> None:
        if not self.model.strip():
            raise SettingsError("Give the model's name, as the server knows it.")
        if not re.fullmatch(r"https?://[\w.:\[\]-]+(/[\w./~%-]*)?", self.url, re.ASCII):
            raise SettingsError(f"The address must look like {OLLAMA_URL}. A key goes in {_KEY}.")
        if not re.fullmatch(r"[!-~]*", _key()):
            raise SettingsError(f"{_KEY} holds characters that no key has.")

    @property
    def notice(self) -> str:
        """What is sent, and where."""
        key = f", with the key in {_KEY}" if _key() else ""
        return (
            f"The words and up to {_QUOTES} quotes of each topic go to {self.model} at {self.url}"
            f"{key}. Topics that you have named or hidden are left out."
        )

    def names(self, topics: TopicMap, progress: Progress) -> dict[int, str]:
        """By id. A topic is left out if the answer is no name."""
        wanted, names = [each for each in topics.topics if each.named_by or not each.name], {}
        if not wanted:
            raise EditError("Every topic has a name of yours. Clear those that are to be named.")
        for done, topic in enumerate(wanted):
            report(progress, "Asking for names", done, len(wanted))
            found = (" ".join(each.whole.split()) for each in topic_summary(topics, topic.id))
            quotes = "\n".join([f"- {text[:_QUOTE_LENGTH]}" for text in found][:_QUOTES])
            answer = self._ask(_PROMPT.format(quotes, ", ".join(topic.words)))
            line = _PREAMBLE.sub("", answer[: 10 * _TOKENS]).strip().partition("\n")[0]
            name = "".join(filter(str.isprintable, " ".join(line.split()))).strip("\"'“”「」*`.。 ")
            if 0 < len(name) <= _NAME_LENGTH and "think>" not in name:
                names[topic.id] = name
        if not names:
            raise EditError(f"None of the answers of {self.model} was a short name. Try another.")
        return names

    def _ask(self, prompt: str) -> str:
        address, turns = urlsplit(self.url), (*_OPENING, ("user", prompt))
        messages = [{"role": role, "content": content} for role, content in turns]
        path = address.path.rstrip("/").removesuffix("/chat/completions") or "/v1"
        body = {"model": self.model, "messages": messages, "temperature": 0, "max_tokens": _TOKENS}
        headers = {"Content-Type": "application/json"}
        headers |= {"Authorization": f"Bearer {_key()}"} if _key() else {}
        connect = HTTPSConnection if address.scheme == "https" else HTTPConnection
        try:
            with closing(connect(address.netloc, timeout=_SECONDS)) as server:
                server.request("POST", f"{path}/chat/completions", json.dumps(body), headers)
                response = server.getresponse()
                text = response.read(_MOST_BYTES).decode(errors="replace")
        except (OSError, HTTPException, ValueError, OverflowError) as error:
            reason = _without_key(str(error))
            raise EditError(f"{self.url}: no answer ({reason}). Is the server running?") from None
        try:
            return _without_key(json.loads(text)["choices"][0]["message"]["content"] or "")
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            said = "a redirect, which is not followed" if response.status // 100 == 3 else text
            said = " ".join(_without_key(said).split())[:200]
            raise EditError(f"{self.url}: gave no names, but {response.status}: {said}") from None


def _key() -> str:
    return os.environ.get(_KEY, "").strip()


def _without_key(text: str) -> str:
    """A server may repeat the key that it was given."""
    return text.replace(_key(), "…") if len(_key()) > 6 else text  # a shorter one is a mere word
