"""What the Markdown page and the HTML report both say, as plain text."""

import html
import re
from datetime import timedelta
from importlib.metadata import version
from pathlib import Path

import numpy as np

from summarizer.explore.passages import Passage, Passages
from summarizer.explore.privacy import Shown
from summarizer.progress import Progress, report
from summarizer.result import Result
from summarizer.summaries.sentence import Sentence

Quote = Sentence | Passage
RANKING = (
    "Share is a topic's part of all the words. Purity is near 1 for a topic that stands alone, and "
    "near 0 for one that is mixed with others. Score, which ranks them, is the two multiplied."
)
# As scraped reviews have them. `&amp;` and `&lt;` may be what a text is about.
_ENTITIES = re.compile(r"&(?:#\d{1,7}|#x[\da-fA-F]{1,6}|quot|apos|nbsp);")
_CONTROLS = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]")
_OVERRIDES = re.compile("[\u202a-\u202e\u2066-\u2069]")
_LONGEST_QUOTE = 500
_EDITS_NAMED = 20
_QUOTES = 3
_MEASURES = {
    "entropy": "term entropy",
    "significance": "baseline significance score",
    "topic-significance": "topic significance",
}


def without_controls(text: str) -> str:
    """An export may be shown in a terminal. An entity such as `&#34;` becomes its character."""
    text = _ENTITIES.sub(lambda found: html.unescape(found[0]), text)
    return _CONTROLS.sub(lambda found: " " if found[0].isspace() else "\ufffd", text)


def one_line(text: str, longest: int = _LONGEST_QUOTE) -> str:
    line = " ".join(_OVERRIDES.sub("", without_controls(text[: 4 * longest])).split())
    return line if len(line) <= longest else line[: longest - 1] + "…"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def clock(seconds: float) -> str:
    return str(timedelta(seconds=int(seconds))).removeprefix("0:").removeprefix("0")


def title(result: Result) -> str:
    """File names only: the folders above them are the author's own business."""
    names = [Path(source).name for source in result.corpus.sources if source != "-"]
    more = f" and {len(names) - 2:,} more" if len(names) > 2 else ""
    return f"Topics in {', '.join(names[:2])}{more}" if names else "Topics"


def facts(result: Result, shown: Shown) -> str:
    corpus = result.corpus
    parts = [counted(len(corpus), "document"), counted(corpus.word_count, "word")]
    if corpus.where:
        parts.insert(1, one_line(shown.scope(corpus)))
    if corpus.languages.code != "und":
        parts.append(str(corpus.languages))
    if dates := [date[:10] for date in corpus.metadata.get("date", ()) if date]:
        parts.append(" to ".join(dict.fromkeys([min(dates), max(dates)])))
    return " · ".join([counted(len(result.topics), "topic"), *parts])


def cautions(result: Result) -> list[str]:
    found = []
    if result.model.stopped:
        found.append("Training was stopped early, so the topics may not have settled.")
    if named := sum(bool(topic.named_by) for topic in result.topics):
        found.append(f"A language model wrote the names of {counted(named, 'topic')}.")
    if hidden := [topic for topic in result.all_topics if topic.hidden]:
        found.append(
            f"Left out: {counted(len(hidden), 'hidden topic')}, with "
            f"{sum(topic.share for topic in hidden):.1%} of the words, in "
            f"{counted(len(hidden_passages(result).rows), 'document')}."
        )
    if empty := int((result.main_columns < 0).sum()):
        found.append(
            f"Without a usable word, and so without a topic: {counted(empty, 'document')}."
        )
    if result.trained and (misfits := int(result.misfits.sum())):
        found.append(f"Fitting no topic well: {counted(misfits, 'document')}.")
    return found


def hidden_columns(result: Result) -> list[int]:
    return [result.column(topic.id) for topic in result.all_topics if topic.hidden]


def hidden_passages(result: Result) -> Passages:
    places = result.passages().places
    return Passages(result.topic_map, places[np.isin(places[:, 3], hidden_columns(result))])


def quotes(result: Result, progress: Progress) -> dict[int | None, list[Quote]]:
    """By topic or None, the kept quotes; where those are few, then the most telling sentences."""
    kept, hidden = result.quotes(), hidden_passages(result)
    found: dict[int | None, list[Quote]] = {None: [], **{topic.id: [] for topic in result.topics}}
    for quote in kept:
        if not hidden.overlaps(quote):
            found[quote.topic].append(quote)
    for place, topic in enumerate(result.topics):
        report(progress, "Choosing quotes", place, len(result.topics))
        telling = result.topic_summary(topic.id)
        telling = [each for each in telling if not (kept.overlaps(each) or hidden.overlaps(each))]
        found[topic.id] += telling[: max(0, _QUOTES - len(found[topic.id]))]
    return found


def quotation(quote: Quote) -> str:
    """Whoever kept a quote meant all of it."""
    if isinstance(quote, Sentence):
        return one_line(quote.whole)
    return one_line(quote.text, len(quote.text))


def source_of(shown: Shown, sentence: Quote) -> str:
    parts = [shown.document(sentence.row), sentence.speaker]
    if sentence.seconds is not None:
        parts.append(clock(sentence.seconds))
    if sentence.page is not None:
        parts.append(f"page {sentence.page}")
    return ", ".join(filter(None, parts))


def methods(result: Result, shown: Shown) -> str:
    """A paragraph that can go in a paper."""
    trained, settings = result.trained or result, result.settings
    model = trained.model
    material = counted(len(trained.corpus), "document")
    if trained.unit == "passages":
        material = f"{counted(len(model.p_z_given_d), 'passage')} of {material}"
    manner = ", as the two papers cited here print it" if settings.method == "paper" else ""
    chosen = "was given" if trained.settings.topics else "was chosen from the corpus"
    measure = _MEASURES[settings.measure]
    length = (
        counted(settings.sentences, "sentence")
        if settings.sentences
        else f"{settings.ratio:.0%} of each document's words"
    )
    said = [
        f"Topics were learned by probabilistic latent semantic analysis (PLSA) from {material}, "
        f"over {counted(len(model.words), 'distinct word')} that passed the stop list, with "
        f"gistmap {version('gistmap')} and seed {settings.seed}{manner}.",
        f"Only the text {one_line(shown.scope(trained.corpus))} was used."
        if trained.corpus.where
        else "",
        f"The number of topics {chosen}.",
        "Sentence embeddings helped to group the texts." if model.embeddings is not None else "",
        f"That model was then held fixed to place these {counted(len(result.corpus), 'document')}."
        if result.trained
        else "",
        "Following Hazen (“Latent Topic Modeling for Audio Corpus Summarization”), "
        "a topic's share is the part of all words that it accounts for, its "
        "purity is how far it has its documents to itself, and its score is their product.",
        f"Summaries are whole sentences, {length}, picked by Kong and Lee's {measure}"
        f"{'' if settings.method == 'paper' else ' among other signals, without repetition'} "
        "(“Improved Spoken Document Summarization Using Probabilistic Latent Semantic Analysis”).",
        "Labels, dates and other columns did not inform the topics.",
    ]
    if edits := result.edits:
        withheld = () if "id" in shown.columns else result.corpus.ids
        named = [edit for edit in edits[:_EDITS_NAMED] if not any(map(edit.__contains__, withheld))]
        if unnamed := len(edits) - len(named):
            named.append(f"{unnamed:,} not listed here")
        said.append(f"Edits after training: {'; '.join(named)}.")
    return " ".join(filter(None, said))
