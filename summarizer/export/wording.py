"""What the Markdown page and the HTML report both say, as plain text."""

import html
import re
from datetime import timedelta
from importlib.metadata import version
from pathlib import Path

import numpy as np

from summarizer.explore.breakdown import percent
from summarizer.explore.passages import Passages
from summarizer.explore.privacy import Shown
from summarizer.result import Result
from summarizer.summaries.chaptering import Chapter
from summarizer.topics.stability import FAIR, FIRM, REFITS

RANKING = (
    "Share is a topic's part of all the words. Purity is near 1 for a topic that stands alone, and "
    "near 0 for one that is mixed with others. Score, which ranks them, is the two multiplied."
)
# As scraped reviews have them. `&amp;` and `&lt;` may be what a text is about.
_ENTITIES = re.compile(r"&(?:#\d{1,7}|#x[\da-fA-F]{1,6}|quot|apos|nbsp);")
_CONTROLS = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]")
_OVERRIDES = re.compile("[\u202a-\u202e\u2066-\u2069]")
# What the author typed, at the end of an edit's text.
_GIVEN_NAME = re.compile(r""" (['"]).*\1$""")
_GIVEN_WORDS = re.compile(r"^(Banned|Started a topic from) .*", re.DOTALL)
_LONGEST_QUOTE = 500
_EDITS_NAMED = 20
_NAMED = 3  # topics, in the first sentences
_QUESTION_WORDS = 5  # a longer header is a survey's question, with or without its mark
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


def question(result: Result) -> str:
    """The survey's question that the texts answer, if they do."""
    headers = result.corpus.text_columns
    asks = all(
        "?" in each or "？" in each or len(each.split()) >= _QUESTION_WORDS for each in headers
    )
    return " ".join(f"“{one_line(each, 300)}”" for each in headers[:_NAMED]) if asks else ""


def sorted_documents(result: Result) -> int:
    """Those that have a topic, of which every share is taken."""
    return int((result.main_columns >= 0).sum())


def title(result: Result) -> str:
    """File names only: the folders above them are the author's own business."""
    if asked := question(result):
        return f"Topics in the answers to {asked}"
    names = [Path(source).name for source in result.corpus.sources if source != "-"]
    more = f" and {len(names) - 2:,} more" if len(names) > 2 else ""
    return f"Topics in {', '.join(names[:2])}{more}" if names else "Topics"


def facts(result: Result, shown: Shown) -> str:
    corpus = result.corpus
    parts = [counted(len(corpus), "document"), counted(corpus.word_count, "word")]
    if question(result):
        parts.insert(1, f"{np.count_nonzero(np.diff(corpus.texts.offsets)):,} answered")
    if corpus.where:
        parts.insert(1, one_line(shown.scope(corpus)))
    if corpus.languages.code != "und":
        parts.append(str(corpus.languages))
    dates = [date[:10] for date in corpus.metadata.get("date", ()) if date]
    if dates and "date" in shown.columns:
        parts.append(" to ".join(dict.fromkeys([min(dates), max(dates)])))
    return " · ".join([counted(len(result.topics), "topic"), *parts])


def about(result: Result) -> str:
    total, topics = sorted_documents(result), result.topics
    noun = "answer" if question(result) else "document"
    by_documents = result.unit == "documents" and total > 1
    largest = sorted(topics, key=lambda topic: -(topic.documents if by_documents else topic.share))
    named = []
    for topic in largest[:_NAMED]:
        words = f"{percent(topic.share)} of the words"
        size = counted(topic.documents, noun) if by_documents else words
        named.append(f"“{one_line(topic.title, 120)}” ({size})")
    material = f"{total:,} {noun}s" if total > 1 else f"one {noun}"
    parts = material if result.unit == "documents" else f"the passages of {material}"
    said = [
        f"A program sorted {parts} into {counted(len(topics), 'topic')} by the words they use.",
        f"The largest {'are' if len(named) > 1 else 'is'} {_listed(named)}.",
    ]
    if new := sum(topic.new for topic in topics):
        said.append(f"The latest documents brought {counted(new, 'topic')}, marked as new.")
    return " ".join([*said, "Quotations are word for word."])


def _listed(parts: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))


def verdict(result: Result) -> tuple[str, str]:
    """A few words and their reasons, from what is known already: nothing is fitted again."""
    trained, advice = result.trained or result, "Read a topic's quotations before you rely on it."
    model = trained.model
    if not model.structured:
        return "Do not rely on these topics.", "Shuffled words give topics that are as clear."
    found = result.stability
    each = [(found[topic.id] / REFITS, topic.title) for topic in result.topics if found]
    steady = sum(part for part, _ in each) / len(each) if each else _share_found_again(trained)
    if steady is None:
        return "These topics are untested.", advice
    reasons = (
        f"When the sorting was repeated on samples of the text, {percent(steady)} of the topics "
        "came out again on average."
    )
    for kind, low, high in ("Shaky", 0, FAIR), ("Less firm", FAIR, FIRM):
        if titles := [f"“{one_line(title, 120)}”" for part, title in each if low <= part < high]:
            more = [f"{len(titles) - _NAMED} more"] if titles[_NAMED + 1 :] else titles[_NAMED:]
            reasons += f" {kind}: {_listed(titles[:_NAMED] + more)}."
    if model.choice and not model.choice.clear and trained.settings.method != "paper":
        reasons += " No number of topics stood out, so fewer or more would be as fair a picture."
    # An average may hide a shaky topic, so "firm" is said only of those tested one by one.
    firm = sum(part >= FIRM for part, _ in each)
    if each and firm == len(each):
        return "These topics are firm.", reasons
    if steady < FAIR:
        words = "These topics are only a sketch."
    elif each:
        words = f"{firm or 'None'} of these {len(each)} topics {'is' if firm < 2 else 'are'} firm."
    else:
        most = steady >= FIRM and not model.stopped
        words = f"{'Most' if most else 'Only some'} of these topics hold up."
    return words, f"{reasons} {advice}"


def _share_found_again(trained: Result) -> float | None:
    """By the resampling that chose the number of topics."""
    if not (choice := trained.model.choice) or trained.settings.method == "paper":
        return None
    # The score of a count says nothing of topics that merges or an update brought to it.
    count = len(trained.all_topics) if trained.edits else choice.chosen
    if count not in (choice.chosen, *choice.levels) or any(z.new for z in trained.all_topics):
        return None
    return dict(zip(choice.counts, choice.scores, strict=True)).get(count) if count > 1 else None


def cautions(result: Result) -> list[str]:
    found = []
    if result.model.stopped:
        found.append("Training was stopped early, so the topics may not have settled.")
    if authors := [one_line(topic.named_by, 80) for topic in result.topics if topic.named_by]:
        models, named = ", ".join(sorted(set(authors))), counted(len(authors), "topic")
        found.append(f"A language model ({models}) wrote the names of {named}.")
    if hidden := [topic for topic in result.all_topics if topic.hidden]:
        found.append(
            f"Left out: {counted(len(hidden), 'hidden topic')}, with "
            f"{sum(topic.share for topic in hidden):.1%} of the words, in "
            f"{counted(len(hidden_passages(result).rows), 'document')}."
        )
    unsorted = np.diff(result.corpus.texts.offsets)[result.main_columns < 0]
    if empty := np.count_nonzero(unsorted == 0):
        kind = "blank answer" if question(result) else "empty document"
        found.append(f"Not counted: {counted(int(empty), kind)}.")
    if wordless := np.count_nonzero(unsorted):
        why = "with no word to sort by"
        if any(not move.topics for move in result.topic_map.moves):
            why += ", or moved to no topic by the author"
        found.append(f"Not counted: {counted(int(wordless), 'document')} {why}.")
    if result.trained and (misfits := int(result.misfits.sum())):
        found.append(f"Fitting no topic well: {counted(misfits, 'document')}.")
    return found


def hidden_columns(result: Result) -> list[int]:
    return [result.column(topic.id) for topic in result.all_topics if topic.hidden]


def hidden_passages(result: Result) -> Passages:
    places = result.passages().places
    return Passages(result.topic_map, places[np.isin(places[:, 3], hidden_columns(result))])


def shown_chapters(result: Result, row: int) -> list[Chapter]:
    """Those that quote no hidden passage. The title of such a one may tell of it too."""
    is_hidden = hidden_passages(result).overlaps
    return [each for each in result.chapters(row) if not any(map(is_hidden, each.sentences))]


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
    if result.edits:
        said.append(f"Edits after training: {'; '.join(_edits(result, shown))}.")
    return " ".join(filter(None, said))


def _edits(result: Result, shown: Shown) -> list[str]:
    """Without withheld ids, or the names and words that were typed: any may be a person's."""
    withheld = () if "id" in shown.columns else result.corpus.ids
    listed = [
        _GIVEN_NAME.sub("", _GIVEN_WORDS.sub(r"\1 chosen words", edit))
        for edit in result.edits[:_EDITS_NAMED]
        if not any(document in edit for document in withheld)
    ]
    others = len(result.edits) - len(listed)
    return [*listed, f"{others:,} not listed here"] if others else listed
