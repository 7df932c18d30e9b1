"""One document's minutes, in Markdown."""

from collections.abc import Iterable, Iterator

from summarizer.explore.privacy import Shown
from summarizer.export.markdown import inert
from summarizer.export.wording import clock, counted, hidden_passages, shown_chapters
from summarizer.result import Result
from summarizer.summaries.chaptering import Chapter
from summarizer.summaries.sentence import Sentence

_LONGEST_SENTENCE = 3000


def minutes(result: Result, row: int, shown: Shown) -> str:
    """Its chapters, or the summary of a short document, with the quotes that were kept."""
    chapters, sentences = shown_chapters(result, row), result.sentences(row)
    quotes, hidden = result.quotes(), hidden_passages(result)
    facts = [counted(round(result.corpus.lengths[row]), "word")]
    if chapters:
        facts.insert(0, counted(len(chapters), "chapter"))
    if sentences and (first := _place(sentences[0])) and (last := _place(sentences[-1])):
        facts.append(f"{first} to {last}")
    blocks = [f"# Minutes: {inert(shown.document(row))}", " · ".join(facts)]
    blocks.append(_attendance(dict.fromkeys(each.speaker for each in sentences)))
    for number, chapter in enumerate(chapters, 1):
        blocks.append(f"## {number}. {inert(chapter.title)}")
        blocks.append(" · ".join(filter(None, [_place(chapter), _attendance(chapter.speakers)])))
        blocks.append("\n".join(_bullets(chapter.sentences)))
    if not chapters:
        quoted = [*filter(quotes.overlaps, sentences), *result.summary(row)]
        blocks.append("\n".join(_bullets(each for each in quoted if not hidden.overlaps(each))))
    if row in hidden.rows:
        blocks.append("*What bears on hidden topics is left out.*")
    blocks.append("*Made with gistmap. The sentences are verbatim.*")
    return "\n\n".join(filter(None, blocks)) + "\n"


def _attendance(speakers: Iterable[str | None]) -> str:
    names = inert(", ".join(filter(None, speakers)))
    return f"With {names}" if names else ""


def _bullets(sentences: Iterable[Sentence]) -> Iterator[str]:
    for _, each in sorted({each.start: each for each in sentences}.items()):
        speaker = f"**{inert(each.speaker)}:** " if each.speaker else ""
        place = f" ({place})" if (place := _place(each)) else ""
        yield f"- {speaker}“{inert(each.whole, _LONGEST_SENTENCE)}”{place}"


def _place(part: Chapter | Sentence) -> str:
    if part.seconds is not None:
        return clock(part.seconds)
    return "" if part.page is None else f"page {part.page}"
