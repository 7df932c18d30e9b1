"""The corpus on one page, and the report of what was read."""

from tui import panels
from tui.jobs import compute, task
from tui.screens.page_view import PageView
from tui.screens.view import BACK, HERE, key
from tui.text import counted
from tui.widgets.lines import said
from tui.widgets.page import BLANK, Block, heading, quotation

_SENTENCES, _AT_ONCE = 3, 8


class OverviewScreen(PageView):
    TITLE = "on one page"
    BINDINGS = [
        key(HERE, "enter", "focused.choose", "Read this sentence in its document", "read"),
        BACK,
        key(HERE, "y", "copy", "Copy the page as Markdown", "copy"),
    ]

    @task
    async def on_mount(self) -> None:
        result, topics = self.result, self.result.topics
        blocks: list[Block] = []
        for place, topic in enumerate(topics, 1):
            sentences = await compute(result.topic_summary, topic.id)
            size = f"{counted(topic.documents, 'document')} · {topic.share:.1%} of words"
            blocks.append(heading(f"{topic.rank}. {topic.title}") + "  " + said(size, "dim"))
            blocks.append(said(", ".join(topic.words), "dim"))
            blocks += [quotation(result, each, topic.id) for each in sentences[:_SENTENCES]]
            blocks.append(BLANK)
            if place % _AT_ONCE == 0 or place == len(topics):
                self.page.fill(blocks[:-1], keep_place=True)

    async def copied(self) -> str:
        return await compute(self.result.overview, show=self.session.shown_columns)


class IntakeScreen(PageView):
    TITLE = "intake report"

    @task
    async def on_mount(self) -> None:
        self.page.fill([await compute(panels.intake, self.result.corpus)])
