import io
from types import SimpleNamespace

import pytest

from summarizer.corpus.documents import Document, Skipped
from summarizer.corpus.reading import read_documents
from summarizer.corpus.sources import Source
from summarizer.progress import silent
from summarizer.settings import Settings


@pytest.fixture
def read(tmp_path):
    """Write files, then read the first of them, or `path`."""

    def read(files, path=None, progress=silent, **settings):
        for name, content in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        path = tmp_path / (path or next(iter(files)))
        items = list(read_documents([path], Settings(**settings), progress))
        documents = [item for item in items if isinstance(item, Document)]
        return SimpleNamespace(
            documents=documents,
            first=documents[0],
            texts={document.id: document.text for document in documents},
            notes=[f"{item.source}: {item.reason}" for item in items if isinstance(item, Skipped)],
        )

    return read


@pytest.fixture(scope="session")
def source():
    """A file in memory, with nothing beside it."""

    def source(text, ending=""):
        data = text.encode() if isinstance(text, str) else text
        opened = lambda: io.BytesIO(data)  # noqa: E731
        return Source("file", "file", opened, lambda _: None, Settings(), silent, ending)

    return source
