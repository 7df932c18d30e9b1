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


def _pdf(*pages):
    kids = " ".join(f"{3 + 2 * number} 0 R" for number in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"]
    for lines in pages:
        drawn = "BT /F 12 Tf 14 TL 50 700 Td " + "".join(f"({line})' " for line in lines) + "ET"
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents {len(objects) + 2} 0 R"
            "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>",
            f"<</Length {len(drawn)}>>stream\n{drawn}\nendstream",
        ]
    body = "".join(f"{n} 0 obj\n{each}\nendobj\n" for n, each in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R>>"


OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def _cell(value):
    if isinstance(value, str):
        return f'<c t="inlineStr"><is><t>{value}</t></is></c>'
    return "<c/>" if value is None else f'<c s="{int(value > 40_000)}"><v>{value}</v></c>'


def _workbook(sheets, stray=""):
    """Numbers above 40,000 are formatted as dates."""
    listed = "".join(f'<sheet name="{name}" r:id="{name}"/>' for name in sheets)
    links = "".join(
        f'<Relationship Id="{name}" Type="{OFFICE}/worksheet" Target="worksheets/{name}.xml"/>'
        for name in sheets
    )
    parts = {
        "_rels/.rels": f'<Relationships><Relationship Id="a" Type="{OFFICE}/officeDocument" '
        'Target="xl/workbook.xml"/></Relationships>',
        "xl/workbook.xml": f'<workbook xmlns:r="{OFFICE}"><sheets>{listed}</sheets></workbook>',
        "xl/_rels/workbook.xml.rels": f"<Relationships>{links}</Relationships>",
        "xl/styles.xml": '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs>'
        "</styleSheet>",
    }
    for name, rows in sheets.items():
        body = "".join(f"<row>{''.join(map(_cell, row))}</row>" for row in rows) + stray
        parts[f"xl/worksheets/{name}.xml"] = f"<worksheet><sheetData>{body}</sheetData></worksheet>"
    return parts


@pytest.fixture
def pdf():
    return _pdf


@pytest.fixture
def workbook():
    return _workbook
