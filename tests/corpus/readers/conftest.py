import io
import zipfile
from typing import NamedTuple

import pytest

from summarizer.corpus.documents import Document, Skipped
from summarizer.corpus.reading import read_documents
from summarizer.progress import silent
from summarizer.settings import Settings


class Intake(NamedTuple):
    documents: list[Document]
    skipped: list[Skipped]

    @property
    def ids(self):
        return [document.id for document in self.documents]

    @property
    def texts(self):
        return [document.text for document in self.documents]

    @property
    def notes(self):
        return "\n".join(f"{note.source}: {note.reason}" for note in self.skipped)

    def column(self, key):
        return [document.metadata.get(key) for document in self.documents]


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Writes text or bytes under a fresh working folder, and returns the relative path."""
    monkeypatch.chdir(tmp_path)

    def write(name, content):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return name

    return write


@pytest.fixture
def intake():
    def intake(*paths, **options):
        items = list(read_documents(paths, Settings(**options), silent))
        return Intake(
            [item for item in items if isinstance(item, Document)],
            [item for item in items if isinstance(item, Skipped)],
        )

    return intake


@pytest.fixture
def zipped():
    def zipped(members):
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in members.items():
                archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
        return buffer.getvalue()

    return zipped
