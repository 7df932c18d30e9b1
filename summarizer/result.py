"""The one object that `fit` and `load` return."""

from dataclasses import dataclass

from summarizer.topics.topic_map import TopicMap


@dataclass(frozen=True, eq=False, repr=False)
class Result(TopicMap):
    """Ranked topics over a corpus. It never changes: every edit returns a new result."""

    trained: "Result | None" = None
    """For documents placed by `apply`, the result whose model placed them."""
    edits: tuple[str, ...] = ()
    """What was changed since the fit, in words, oldest first."""

    def __repr__(self) -> str:
        return f"<Result: {len(self.topics)} topics in {len(self.corpus):,} documents>"
