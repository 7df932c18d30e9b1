"""The one object that `fit` and `load` return. It holds the topics, and calls the stages."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import PurePath
from typing import Any, Unpack

import numpy as np

from summarizer import evaluation, explore
from summarizer import summaries as extractive
from summarizer.corpus.corpus import Corpus
from summarizer.corpus.embeddings import HubModel, auto_model, would_help
from summarizer.errors import EditError, SettingsError
from summarizer.plsa.model import CountChoice, Model
from summarizer.progress import Watcher, silent, watched
from summarizer.settings import (
    OLLAMA_URL,
    ApplyOptions,
    Changeable,
    Settings,
    SummaryOptions,
    for_summaries,
)
from summarizer.topics import coding, edits, levels, updating
from summarizer.topics.applying import applied
from summarizer.topics.history import Edit, History
from summarizer.topics.marking import topic_word_spans
from summarizer.topics.misfits import misfits
from summarizer.topics.stability import measure_stability
from summarizer.topics.topic_map import Place, Topic, TopicMap


@dataclass(frozen=True, eq=False, repr=False)
class Result:
    """Ranked topics over a corpus. It never changes: every edit returns a new result.

    A `topic` is an id. A `row` is a document's place in the input, from 0, or its id as a string.
    `progress` and `settings` are as for `fit`.
    """

    topic_map: TopicMap
    history: History = field(default_factory=History)
    trained: Result | None = None
    """For documents placed by `apply`, the result whose model placed them."""
    opened_from: str | None = None
    """The real path of the project that this was loaded from, before any edits."""

    def __repr__(self) -> str:
        return f"<Result: {len(self.topics)} topics in {len(self.corpus):,} documents>"

    # Topics and documents

    @property
    def corpus(self) -> Corpus:
        """The documents: their ids, texts, metadata and counts."""
        return self.topic_map.corpus

    @property
    def settings(self) -> Settings:
        """The options that are in force."""
        return self.topic_map.settings

    @property
    def model(self) -> Model:
        """`p_w_given_z` is (words, topics), with rows as in `words` and columns in order of id."""
        return self.topic_map.model

    @property
    def unit(self) -> str:
        """What the topics were learned from: "documents" or "passages"."""
        return self.topic_map.fit.rows.unit

    @property
    def topics(self) -> list[Topic]:
        """The ranked table."""
        return self.topic_map.topics

    @property
    def all_topics(self) -> list[Topic]:
        """By rank, with hidden topics last."""
        return self.topic_map.all_topics

    @property
    def mixtures(self) -> np.ndarray:
        """P(z|d), (documents, topics) in order of id; all zero for a row with no usable word."""
        return self.topic_map.mixtures

    @property
    def main_columns(self) -> np.ndarray:
        """(documents,): each one's heaviest column of `mixtures`, or -1."""
        return self.topic_map.main_columns

    @property
    def misfits(self) -> np.ndarray:
        """(documents,): whether each fits no topic."""
        return misfits(self.topic_map)

    @property
    def suggested_model(self) -> HubModel | None:
        """What `embeddings="auto"` would download, if it is likely to give better topics."""
        has_one = self.settings.embeddings or self.model.embeddings is not None
        can_use = self.topic_map.fit.method.uses_embeddings and not self.trained
        wanted = can_use and not has_one and would_help(self.corpus)
        return auto_model(self.corpus) if wanted else None

    def topic(self, topic: int) -> Topic:
        """The topic with this id, hidden or not."""
        return self.topic_map.topic(topic)

    def column(self, topic: int) -> int:
        """Where a topic's id is in the model's matrices."""
        return self.topic_map.column(topic)

    def related(self, topic: int, limit: int = 3) -> list[tuple[int, float]]:
        """Ids of the topics that favour the same words, with a similarity from 0 to 1."""
        return self.topic_map.related(topic, limit)

    def documents_of(self, topic: int) -> np.ndarray:
        """Rows of the documents that a topic is in, heaviest first."""
        return self.topic_map.documents_of(topic)

    def passages(self, row: int | str | None = None) -> explore.Passages:
        """A document's passages in reading order; with no row, those of every document."""
        return explore.passages_in(self.topic_map, None if row is None else self.corpus.row(row))

    def passages_of(self, topic: int) -> explore.Passages:
        """All of a topic's passages, from each document in turn, the most telling first."""
        return explore.passages_of(self.topic_map, topic)

    def whole_documents(self, rows: explore.Rows | None = None) -> explore.Passages:
        """Each document as one passage, with its main topic."""
        return explore.whole_documents(self.topic_map, rows)

    def quotes(self) -> explore.Passages:
        """What `keep` has kept, in reading order."""
        return explore.quotes(self.topic_map)

    def main_topic(self, row: int | str) -> int | None:
        """The id of a document's heaviest topic; None if it has no usable word."""
        return self.topic_map.main_topic(row)

    def mixture(self, row: int | str) -> dict[int, float]:
        """A document's topics that weigh 0.01 or more, by id, heaviest first."""
        return self.topic_map.mixture(row)

    def word_spans(self, row: int | str, topic: int) -> list[tuple[int, int]]:
        """Where a topic's words stand in a document's text."""
        return topic_word_spans(self.topic_map, self.corpus.row(row), topic)

    def using(self, **settings: Unpack[Changeable]) -> Result:
        """The same topics with another ranking of words, or other settings for summaries."""
        return replace(self, topic_map=edits.with_settings(self.topic_map, settings))

    def apply(
        self,
        source: Any,
        *,
        words: Iterable[str] | None = None,
        progress: Watcher = None,
        **settings: Unpack[ApplyOptions],
    ) -> Result:
        """Place new documents under these topics, which do not change. `source` is as for `fit`."""
        with watched(progress) as watch:
            placed = applied(self.topic_map, source, words, dict(settings), watch, explore.part_of)
        return Result(placed, trained=self.trained or self)

    def update(
        self, source: Any, *, progress: Watcher = None, **settings: Unpack[ApplyOptions]
    ) -> Result:
        """Add the documents that are not here yet. Subjects that they bring become `new` topics.

        The last of `edits` says what was added.
        """
        from summarizer.project.inputs import without_paths

        usual = {name: getattr(self.settings, name) for name in ("language", "date_order", "lines")}
        if settings.setdefault("where", self.settings.where) != self.settings.where:
            raise SettingsError("where: an update adds what the project's own query finds.")
        with watched(progress) as watch:
            given = {**usual, **settings}
            placed = applied(self._trainable, source, None, given, watch, explore.part_of)
            old = without_paths(self.corpus, self.settings)
            new = without_paths(placed.corpus, placed.settings)
            grown, text = updating.updated(self.topic_map, old, new, placed.fit, watch)
        changes = {k: v for k, v in settings.items() if k in Changeable.__annotations__}
        return self._after("update", text, edits.with_settings(grown, changes))

    # Edits

    @property
    def edits(self) -> tuple[str, ...]:
        """What was changed since the fit, in words, oldest first."""
        return tuple(edit.text for edit in self.history.edits)

    def rename(self, topic: int, name: str | None) -> Result:
        """An empty name gives the topic its words back as a title."""
        name = " ".join((name or "").split()) or None
        text = f"Named topic {topic} {name!r}" if name else f"Cleared the name of topic {topic}"
        edited = edits.with_card(self.topic_map, topic, name=name, named_by=None)
        return self._after("rename", text, edited)

    def name_topics(self, model: str, url: str = OLLAMA_URL, *, progress: Watcher = None) -> Result:
        """Send the words and a few quotes of each topic to a language model, and take its names.

        `url` is an OpenAI-compatible server's. `NameServer(model, url).notice` says what is sent.
        """
        with watched(progress) as watch:
            names = explore.NameServer(model, url).names(self.topic_map, watch)
        edited, author = self.topic_map, PurePath(model).name  # some servers name it by its file
        for topic, name in names.items():
            edited = edits.with_card(edited, topic, name=name, named_by=author)
        text = f"{author} named {len(names)} of {len(self.topics)} topics"
        return self._after("rename", text, edited)

    def rename_speaker(self, old: str, new: str, row: int | str | None = None) -> Result:
        """Everywhere, or in one document. Speakers who get the same name become one."""
        new = " ".join(new.split())
        only = None if row is None else self.corpus.row(row)
        edited = explore.renamed(self.topic_map, old, new, only)
        # Exports list the edits, and the old name may be the one that is to be kept back.
        return self._after("speaker", f"Named a speaker {new!r}", edited)

    def rename_chapter(self, chapter: extractive.Chapter, title: str | None) -> Result:
        """An empty title brings back the one that was found."""
        place = Place(chapter.row, chapter.start, chapter.end)
        edited = coding.with_heading(self.topic_map, place, " ".join((title or "").split()))
        return self._after("title", f"Named a chapter of {self.corpus.ids[chapter.row]}", edited)

    def hide(self, topic: int, hidden: bool = True) -> Result:
        """Leave a topic out of the table. Its documents keep it."""
        text = f"{'Hid' if hidden else 'Showed'} topic {topic}"
        return self._after("hide", text, edits.with_hidden(self.topic_map, topic, hidden))

    def merge(self, *topics: int) -> Result:
        """The first topic takes in the others."""
        text = f"Merged topics {', '.join(map(str, topics))}"
        return self._after("merge", text, edits.merged(self._trainable, topics))

    def split(self, topic: int, *, progress: Watcher = None) -> Result:
        """Two halves. The larger keeps the id and the name."""
        text = f"Split topic {topic}"
        with watched(progress) as watch:
            return self._after("split", text, edits.split(self._trainable, topic, watch))

    def ban(self, *words: str, progress: Watcher = None) -> Result:
        """Stop-list words, in all their forms, and train on from where the model stands."""
        text = f"Banned {', '.join(words)}"
        with watched(progress) as watch:
            return self._after("ban", text, edits.banned(self._trainable, words, watch))

    def seed_topic(self, *words: str, progress: Watcher = None) -> Result:
        """Start a new topic from a few words. It gets the highest id."""
        text = f"Started a topic from {', '.join(words)}"
        with watched(progress) as watch:
            return self._after("seed", text, edits.seeded(self._trainable, words, watch))

    def keep(self, part: explore.Passage | extractive.Sentence, kept: bool = True) -> Result:
        """Keep a sentence or a passage as a quote, or drop the quotes that it overlaps."""
        edited = coding.with_quote(self.topic_map, Place(part.row, part.start, part.end), kept)
        text = f"{'Kept' if kept else 'Dropped'} a quote from {self.corpus.ids[part.row]}"
        return self._after("keep", text, edited)

    def move(self, part: explore.Passage | extractive.Sentence, topic: int | None) -> Result:
        """Put a passage or a sentence on another topic, or on none. No training undoes it."""
        edited = coding.moved(self.topic_map, Place(part.row, part.start, part.end), topic)
        target = "no topic" if topic is None else f"topic {topic}"
        return self._after("move", f"Moved part of {self.corpus.ids[part.row]} to {target}", edited)

    def carry_over(self, old: Result) -> Result:
        """With the quotes, moves and chapters' titles of another fit of the same `corpus`."""
        edited = coding.carried_over(old.topic_map, self.topic_map)
        if not (edited.quotes or edited.moves or edited.headings):
            return self
        return self._after("carry", "Carried over kept quotes and moved passages", edited)

    def retrain(self, *, progress: Watcher = None) -> Result:
        """Go on with EM from where the model stands."""
        with watched(progress) as watch:
            trained = edits.retrained(self._trainable, watch)
        return self._after("retrain", "Trained further", trained)

    def coarser(self, *, progress: Watcher = None) -> Result:
        """The next level of fewer topics. Each one's `origins` are the topics that it gathers."""
        return self._at_next_level(progress, finer=False)

    def finer(self, *, progress: Watcher = None) -> Result:
        """The next level of more topics. Each one's `origins` is the topic that it came from."""
        return self._at_next_level(progress, finer=True)

    @property
    def can_undo(self) -> bool:
        """Whether `undo` has a step to go back to."""
        return bool(self.history.past)

    @property
    def can_redo(self) -> bool:
        """Whether an edit was undone, and none made since."""
        return bool(self.history.future)

    def undo(self) -> Result:
        """The result before the last edit."""
        state, history = self.history.undone(self.topic_map)
        return replace(self, topic_map=edits.restored(self.topic_map, state), history=history)

    def redo(self) -> Result:
        """The result before the last `undo`."""
        state, history = self.history.redone(self.topic_map)
        return replace(self, topic_map=edits.restored(self.topic_map, state), history=history)

    def _at_next_level(self, progress: Watcher, *, finer: bool) -> Result:
        left = self.history.before_each("level", self.topic_map)
        with watched(progress) as watch:
            moved = levels.at_next_level(self._trainable, finer, left, watch)
        return self._after("level", f"Moved to {len(moved.cards)} topics", moved)

    def _after(self, kind: str, text: str, edited: TopicMap) -> Result:
        if kind not in ("move", "carry"):
            edited = coding.still_moved(self.topic_map, edited)
        history = self.history.after(Edit(text, kind), self.topic_map, edited)
        return replace(self, topic_map=edited, history=history)

    @property
    def _trainable(self) -> TopicMap:
        if self.trained:
            raise EditError("These topics belong to another corpus. Change them in its project.")
        return self.topic_map

    # Summaries

    def sentences(self, row: int | str) -> list[extractive.Sentence]:
        """All of a document's sentences."""
        return extractive.sentences(self.topic_map, self.corpus.row(row))

    def summary(
        self, row: int | str, *, topic: int | None = None, **settings: Unpack[SummaryOptions]
    ) -> list[extractive.Sentence]:
        """A document's summary in reading order; with `topic`, as it bears on that topic."""
        return extractive.summary(
            self.topic_map, self.corpus.row(row), topic, for_summaries(self.settings, settings)
        )

    def summaries(
        self, *, progress: Watcher = None, **settings: Unpack[SummaryOptions]
    ) -> Iterator[list[extractive.Sentence]]:
        """Every document's summary, by row. Much quicker than asking for each."""
        rows, chosen = range(len(self.corpus)), for_summaries(self.settings, settings)

        def each() -> Iterator[list[extractive.Sentence]]:
            with watched(progress) as watch:
                yield from extractive.summaries(self.topic_map, rows, chosen, watch)

        return each()

    def chapters(self, row: int | str) -> list[extractive.Chapter]:
        """A long document's titled parts, which cover its text in order. A short one has none."""
        return extractive.chapters(self.topic_map, self.corpus.row(row))

    def best_sentence(self, row: int | str, topic: int | None = None) -> extractive.Sentence | None:
        """The one that best tells a document, or its `topic`. None if it has no word."""
        parts = self.summary(row, topic=topic, sentences=1)
        return extractive.as_quote(parts) if parts else None

    def topic_summary(self, topic: int) -> list[extractive.Sentence]:
        """Up to five telling sentences from different documents, best first."""
        return extractive.topic_summary(self.topic_map, topic)

    def sentence_topics(self, row: int | str) -> list[int | None]:
        """The id of the topic under discussion at each of `sentences(row)`."""
        return extractive.sentence_topics(self.topic_map, self.corpus.row(row))

    def explain(
        self,
        sentence: extractive.Sentence,
        *,
        topic: int | None = None,
        **settings: Unpack[SummaryOptions],
    ) -> extractive.Explanation:
        """Why a sentence is, or is not, in the summary made with the same arguments."""
        chosen = for_summaries(self.settings, settings)
        return extractive.explain(self.topic_map, sentence, topic, chosen)

    # Trust

    @property
    def stability(self) -> dict[int, int]:
        """What `measure_stability` found; empty until it is called."""
        return self.topic_map.learned.stability

    def measure_stability(self, *, progress: Watcher = None) -> dict[int, int]:
        """By id, in how many of REFITS refits on resampled documents a topic was found again."""
        if not self.stability:
            with watched(progress) as watch:
                self.stability.update(measure_stability(self.topic_map.learned, watch))
        return self.stability

    def count_choice(self, *, progress: Watcher = None) -> CountChoice:
        """The score of each number of topics; worked out now if the number was given."""
        with watched(progress) as watch:
            return levels.count_choice(self.topic_map.learned, watch)

    def evaluate_summaries(
        self, *, progress: Watcher = None
    ) -> evaluation.SummaryEvaluation | None:
        """Kong and Lee's Figure 2 beside the default and baselines. None without references."""
        with watched(progress) as watch:
            return evaluation.evaluate_summaries(self.topic_map, watch)

    def evaluate_labels(self) -> evaluation.LabelEvaluation | None:
        """Agreement with the corpus's labels; None unless it has two different ones."""
        return evaluation.evaluate_labels(self.topic_map)

    def evaluate_model(self, *, progress: Watcher = None) -> evaluation.ModelEvaluation:
        """Coherence, diversity and held-out perplexity. It takes one refit, on a sample."""
        with watched(progress) as watch:
            return evaluation.evaluate_model(self.topic_map.learned, watch)

    def sweep(
        self, counts: Iterable[int] | None = None, *, progress: Watcher = None
    ) -> evaluation.Sweep:
        """The likelihood at each number of topics and, with labels, Hazen's Table 2. Slow."""
        with watched(progress) as watch:
            return evaluation.sweep_counts(self.topic_map.learned, counts, watch)

    # Search and comparison

    def where(self, query: str, rows: explore.Rows | None = None) -> np.ndarray:
        """The rows that match a query such as `tax "health care" party=Whig date>=1990`."""
        return explore.where(self.topic_map, query, rows)

    def part(self, query: str) -> Corpus:
        """What `find` finds, as a corpus to `fit`."""
        return explore.part_of(self.topic_map, query)

    def find(self, query: str, among: explore.Passages | None = None) -> explore.Passages:
        """All the passages that match a query, best first; or those of a list, in its order."""
        return explore.find(self.topic_map, query, among, ranked=among is None)

    def search(
        self, query: str, rows: explore.Rows | None = None, limit: int = 50
    ) -> list[explore.Hit]:
        """The sentences that best match a query, from the passages that `find` finds."""
        return explore.search_sentences(self.topic_map, query, rows, limit)

    def similar(self, row: int | str, limit: int = 20) -> list[tuple[int, float]]:
        """Other documents' rows with their similarity from 0 to 1, most alike first."""
        return explore.similar_documents(self.topic_map, self.corpus.row(row), limit)

    def values(self, column: str) -> dict[str, int]:
        """A metadata column's values with their numbers of documents, commonest first."""
        if explore.is_spoken(self.corpus, column):
            return explore.speaker_counts(self.corpus)
        return explore.value_counts(self.corpus, column)

    def trend(
        self, *, count: str | None = "words", period: str | None = None, search: str | None = None
    ) -> explore.Breakdown | None:
        """As `compare("time")`, but None unless the documents have different dates."""
        return explore.trend(self.topic_map, count, period, search)

    def compare(
        self,
        column: str,
        *,
        count: str | None = "words",
        period: str | None = None,
        search: str | None = None,
    ) -> explore.Breakdown:
        """Topic shares in each group that a metadata column, "speaker" or "time" makes.

        `count` is "words", "documents", or None for what suits the corpus. A `search` takes the
        place of the topics, with the id `SEARCH`.
        """
        return explore.compare(self.topic_map, column, count, period, search)

    def grouping_columns(self) -> list[str]:
        """The metadata columns that are worth giving to `compare`."""
        return list(explore.grouping_columns(self.corpus))

    # Export and saving stand above this class: these are the import rule's named exceptions.

    def to_dict(self, *, lazy: bool = False) -> dict[str, Any]:
        """The topics, and each document's mixture, as JSON values; `lazy` ones in an iterator."""
        from summarizer.export.data import to_dict

        return to_dict(self, lazy)

    def to_frame(
        self,
        rows: str | explore.Passages | explore.Breakdown = "topics",
        library: str | None = None,
    ) -> Any:
        """The "topics", or any of the `rows` that `export` takes for a .csv.

        The frame is of the kind that was read, unless `library` is "pandas", "polars" or "pyarrow".
        "documents" is the input, with its index, and each row's topic added.
        """
        from summarizer.export.frames import to_frame

        return to_frame(self, rows, library)

    def _repr_html_(self) -> str:
        from summarizer.export.frames import notebook_table

        return notebook_table(self)

    def withheld_columns(self) -> list[str]:
        """The columns that reports leave out, as they may name people, unless told to `show`."""
        return explore.Shown(self.corpus).withheld

    def overview(self, *, show: Iterable[str] = ()) -> str:
        """The corpus on one page, in Markdown."""
        from summarizer.export.markdown import pieces

        return "".join(pieces(self, silent, explore.Shown(self.corpus, show)))

    def minutes(self, row: int | str) -> str:
        """One document in Markdown: its chapters with their times, speakers and sentences."""
        from summarizer.export.minutes import minutes

        return minutes(self, self.corpus.row(row), explore.Shown(self.corpus))

    def export(
        self,
        path: str | os.PathLike[str],
        *,
        show: Iterable[str] = (),
        rows: str | explore.Passages | explore.Breakdown = "documents",
        minutes_of: int | str | None = None,
        progress: Watcher = None,
    ) -> None:
        """Write .html, .md, .csv, .json or .gistmap, by the path's ending.

        `show` names columns for a report to include, beside those that are plainly categories.
        A .csv has `rows`: "documents", "passages", "quotes", "matrix", passages or a comparison.
        A .html with `rows="quotes"` is a small report, without the documents.
        A .md may be the `minutes_of` one document.
        """
        from summarizer.export.formats import export

        with watched(progress) as watch:
            export(self, path, show, rows, minutes_of, watch)

    def save(self, path: str | os.PathLike[str], *, overwrite: bool = False) -> None:
        """Write a .gistmap project, which `summarizer.load` opens without the sources.

        It takes `overwrite` to replace a project that holds edits which this result lacks, unless
        this was loaded from it.
        """
        from summarizer.project.archive import save_project

        save_project(self, path, overwrite)
