"""Which speech reader takes which file."""

from typing import Any

from summarizer.corpus.documents import Document
from summarizer.corpus.sources import Reader, Source

BY_SUFFIX: dict[str, Reader] = {}


def recognize(source: Source, head: str) -> Reader | None:
    return None


def read_recognizer_json(source: Source, data: Any) -> list[Document] | None:
    return None
