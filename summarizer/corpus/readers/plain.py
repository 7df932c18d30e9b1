"""Plain text: one document, or one a line."""

from collections.abc import Iterator

from summarizer.corpus.documents import Document, Skipped
from summarizer.corpus.readers.folders import STANDARD_INPUT
from summarizer.corpus.sources import Source
from summarizer.corpus.speakers import speaker_tags
from summarizer.corpus.wrapping import unwrap

_MANY_LINES = 50  # a lone file of so many may be meant as a document a line


def read_plain(source: Source) -> Iterator[Document | Skipped]:
    """A file is one document; standard input is one a line, unless it is running text."""
    text, by_line = source.text(), source.settings.lines
    if by_line is None and source.name == STANDARD_INPUT:
        by_line = _is_list(text)
    if by_line:
        for number, line in enumerate(text.split("\n"), 1):
            if line.strip():
                yield Document(f"{source.id}:{number}", line)
        return
    yield Document(source.id, unwrap(text))
    if source.alone and by_line is None and text.count("\n") >= _MANY_LINES and _is_list(text):
        yield Skipped(source.name, "read as one document. If each line is one, add --lines.")


def _is_list(text: str) -> bool:
    """No hard wraps, few paragraph breaks, and no speakers who take turns."""
    start = text[:100_000].strip()
    lines = start.split("\n")
    blank = sum(not line.strip() for line in lines)
    tags = [tag.name for tag in speaker_tags(start)]
    turns = len(tags) * 2 > len(lines) - blank and len(set(tags)) < len(tags)
    wrapped = unwrap(start).count("\n") < 0.8 * (len(lines) - 1)
    return len(lines) > 1 and blank * 3 < len(lines) and not turns and not wrapped
