"""How far to trust the result. A tab measures at once only what is quick."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from rich.console import Group, RenderableType
from rich.table import Column, Table
from rich.text import Text

from summarizer.progress import Progress
from tui import panels
from tui.charts import ACCENT
from tui.jobs import is_small, task
from tui.screens.page_view import TAB_KEYS, PageView
from tui.screens.result_view import REFERENCES
from tui.screens.view import HERE, key

if TYPE_CHECKING:
    from summarizer import Result


@dataclass(frozen=True)
class _Part:
    title: str
    measure: Callable[["Result", Progress], RenderableType]
    work: str = "try again"
    """What `t` will do. Unless it `is_quick` here, the part waits for that."""
    is_quick: Callable[["Result"], bool] = lambda _: True


def _stability(result: "Result", progress: Progress) -> RenderableType:
    result.measure_stability(progress=progress)
    return panels.stability(result)


def _heat_map(result: "Result", progress: Progress) -> RenderableType:
    return panels.heat_map(result, result.evaluate_labels())


_COUNT = _Part(
    "Why this number",
    lambda result, progress: panels.count_choice(result, result.count_choice(progress=progress)),
    "try many numbers of topics",
    lambda result: bool((result.trained or result).model.choice) or is_small(result),
)
_KNEE = _Part(
    "The paper's knee",
    lambda result, progress: panels.sweep(result.sweep(progress=progress)),
    "train at each number of topics, as the paper does. It can take minutes",
    lambda _: False,
)
_MODEL = _Part(
    "The model",
    lambda result, progress: panels.model(result.evaluate_model(progress=progress)),
    "train once more, and test on text that was held back",
    is_small,
)
_STABILITY = _Part(
    "Stability",
    _stability,
    "train again on samples, and see which topics come back",
    lambda result: bool(result.stability) or is_small(result),
)
_LABELS = _Part("Against the labels", lambda result, _: panels.labels(result.evaluate_labels()))
_SUMMARIES = _Part(
    "Against the references",
    lambda result, progress: panels.summaries(result.evaluate_summaries(progress=progress)),
    "summarize the documents in each way",
    lambda result: is_small(result) or not REFERENCES & result.corpus.metadata.keys(),
)
_TABS = {
    "How many topics": [_COUNT, _KNEE],
    "Trust": [_MODEL, _STABILITY],
    "Labels": [_LABELS, _Part("Topics by label", _heat_map)],
    "Summaries": [_SUMMARIES],
}
_measured: "WeakKeyDictionary[Result, dict[_Part, RenderableType]]" = WeakKeyDictionary()


class EvaluationScreen(PageView):
    TITLE = "evaluation"
    BINDINGS = [*TAB_KEYS, key(HERE, "t", "measure", "Measure what takes longer", "measure")]
    tabs = list(_TABS)

    def on_mount(self) -> None:
        self.action_turn(0)

    def on_resize(self) -> None:
        if not self.job:
            self.show_tab()

    def action_measure(self) -> None:
        self.show_tab(asked=True)

    @task
    async def show_tab(self, asked: bool = False) -> None:
        known = _measured.setdefault(self.result, {})
        due = [part for part in _TABS[self.tabs[self.tab]] if part not in known]
        due = [part for part in due if asked or part.is_quick(self.result)]
        self._show(due, keep_place=asked)
        for part in due:
            try:
                known[part] = await self.watched("Measuring", partial(part.measure, self.result))
            except Exception:
                self._show([])
                raise
            self._show(due)

    def _show(self, due: list[_Part], keep_place: bool = True) -> None:
        sections = []
        for part in _TABS[self.tabs[self.tab]]:
            note = "Measuring…" if part in due else f"Not measured. Press t to {part.work}."
            body = _measured[self.result].get(part, Text(note))
            sections.append(Group(Text(part.title, f"bold {ACCENT}"), body))
        rows = [sections] if self.wide else [[each] for each in sections]
        grid = Table.grid(*(Column(ratio=1) for _ in rows[0]), padding=(1, 4), expand=True)
        for row in rows:
            grid.add_row(*row)
        self.page.fill([grid], keep_place)
