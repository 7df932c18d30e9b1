"""Topics that can be corrected, with undo. Every change returns a new object."""

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any, Self

from summarizer.errors import EditError, SettingsError
from summarizer.plsa.model import CountChoice
from summarizer.plsa.training import count_choice
from summarizer.progress import Progress, silent
from summarizer.settings import changeable
from summarizer.topics import edits
from summarizer.topics.edits import Changes
from summarizer.topics.marking import topic_word_spans
from summarizer.topics.naming import named_cards
from summarizer.topics.refitting import lies_beyond, next_level, refitted, returned
from summarizer.topics.stability import measure_stability
from summarizer.topics.topic_map import TopicMap

_MOST_UNDOS = 50
_MOVED = "Moved to"


@dataclass(frozen=True, eq=False, repr=False)
class Editable(TopicMap):
    edits: tuple[str, ...] = ()
    """What was changed since the fit, in words, oldest first."""
    _past: tuple[Self, ...] = ()
    _future: tuple[Self, ...] = ()

    def using(self, **settings: Any) -> Self:
        """The same topics with another ranking of words, or other settings for summaries."""
        for name in settings:
            if name not in changeable():
                raise SettingsError(f"{name} cannot be changed without fitting again.")
        changed = self._changed(settings=replace(self.settings, **settings))
        if changed.settings.ranking == self.settings.ranking:
            return changed
        return changed._changed(cards=named_cards(changed))

    def rename(self, topic: int, name: str | None) -> Self:
        """An empty name gives the topic its words back as a title."""
        name = " ".join((name or "").split()) or None
        said = f"Named topic {topic} {name!r}" if name else f"Cleared the name of topic {topic}"
        return self._edited(said, edits.with_card(self, topic, name=name))

    def hide(self, topic: int, hidden: bool = True) -> Self:
        """Leave a topic out of the table. Its documents keep it."""
        if hidden and [each.id for each in self.topics] == [topic]:
            raise EditError("The last topic in the table cannot be hidden.")
        said = f"{'Hid' if hidden else 'Showed'} topic {topic}"
        return self._edited(said, edits.with_card(self, topic, hidden=hidden))

    def merge(self, *topics: int) -> Self:
        self._must_own_model()
        said = f"Merged topics {', '.join(map(str, topics))}"
        return self._edited(said, edits.merged(self, topics))

    def split(self, topic: int, *, progress: Progress = silent) -> Self:
        self._must_own_model()
        return self._edited(f"Split topic {topic}", edits.split(self, topic, progress))

    def ban(self, *words: str, progress: Progress = silent) -> Self:
        """Stop-list words, in all their forms, and train on from where the model stands."""
        self._must_own_model()
        return self._edited(f"Banned {', '.join(words)}", edits.banned(self, words, progress))

    def seed_topic(self, *words: str, progress: Progress = silent) -> Self:
        """Start a new topic from a few words. It gets the highest id."""
        self._must_own_model()
        said = f"Started a topic from {', '.join(words)}"
        return self._edited(said, edits.seeded(self, words, progress))

    def retrain(self, *, progress: Progress = silent) -> Self:
        """Go on with EM from where the model stands."""
        self._must_own_model()
        return self._edited("Trained further", edits.retrained(self, progress))

    def coarser(self, *, progress: Progress = silent) -> Self:
        """The next level of fewer topics. Each one's `origins` are the topics that it gathers."""
        return self._at_next_level(progress, finer=False)

    def finer(self, *, progress: Progress = silent) -> Self:
        """The next level of more topics. Each one's `origins` is the topic that it came from."""
        return self._at_next_level(progress, finer=True)

    def _at_next_level(self, progress: Progress, *, finer: bool) -> Self:
        self._must_own_model()
        choice = self.count_choice(progress=progress)
        if level := self._level_left(finer=finer):
            changes = returned(self, level, choice)
        else:
            changes = refitted(self, next_level(choice, len(self.cards), finer), choice, progress)
        return self._edited(f"{_MOVED} {len(changes['cards'])} topics", changes)

    def _level_left(self, *, finer: bool) -> Self | None:
        """The level in that direction that was last moved from, with its names and corrections."""
        for before, after in reversed(list(pairwise((*self._past, self)))):
            was_left = after.edits[-1].startswith(_MOVED)
            same_words = before.model.words == self.model.words  # or it would undo a ban
            if was_left and same_words and lies_beyond(len(self.cards), len(before.cards), finer):
                return before
        return None

    def count_choice(self, *, progress: Progress = silent) -> CountChoice:
        """The score of each number of topics; worked out now if the number was given."""
        return self.model.choice or count_choice(
            self.training_counts, self.model.embeddings, self.settings, progress
        )

    def measure_stability(self, *, progress: Progress = silent) -> dict[int, int]:
        """By id, in how many of REFITS refits on resampled documents a topic was found again."""
        if not self.stability:
            self.stability.update(measure_stability(self, progress))
        return self.stability

    def word_spans(self, row: int | str, topic: int) -> list[tuple[int, int]]:
        """Where a topic's words stand in a document's text."""
        return topic_word_spans(self, self.corpus.row(row), topic)

    @property
    def can_undo(self) -> bool:
        return bool(self._past)

    @property
    def can_redo(self) -> bool:
        return bool(self._future)

    def undo(self) -> Self:
        if not self._past:
            raise EditError("There is nothing to undo.")
        return self._restored(self._past[-1], self._past[:-1], (*self._future, self._snapshot()))

    def redo(self) -> Self:
        if not self._future:
            raise EditError("There is nothing to redo.")
        return self._restored(self._future[-1], (*self._past, self._snapshot()), self._future[:-1])

    def _must_own_model(self) -> None:
        """Raise if the model was learned elsewhere, and so cannot be trained here."""

    def _snapshot(self) -> Self:
        return replace(self, _past=(), _future=())

    def _restored(self, state: Self, past: tuple[Self, ...], future: tuple[Self, ...]) -> Self:
        restored = self._changed(
            model=state.model, cards=state.cards, stability=state.stability, edits=state.edits,
            settings=replace(self.settings, stop_words=state.settings.stop_words),
            _past=past, _future=future,
        )  # fmt: skip
        if state.settings.ranking == self.settings.ranking:
            return restored
        return restored._changed(cards=named_cards(restored))

    def _edited(self, said: str, changes: Changes) -> Self:
        past = (*self._past[1 - _MOST_UNDOS :], self._snapshot())
        edited = self._changed(edits=(*self.edits, said), _past=past, _future=(), **changes)
        if "model" not in changes:
            return edited
        return edited._changed(cards=named_cards(edited), stability={})

    def _changed(self, **fields: Any) -> Self:
        """Like `replace`, but keeping the costly properties that still hold."""
        changed = replace(self, highest_id=self.next_id - 1, **fields)
        holding = []
        if changed.model is self.model:
            holding += ["mixtures", "shares", "main_columns", "_likeness"]
        if changed.model.words is self.model.words:
            holding += ["counts", "training_counts", "_passage_texts"]
        vars(changed).update((name, vars(self)[name]) for name in holding if name in vars(self))
        return changed
