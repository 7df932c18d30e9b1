"""Training as one part of a longer job."""

from scipy.sparse import csr_array

from summarizer.plsa.model import Model
from summarizer.plsa.training import train
from summarizer.progress import Progress, Step, report
from summarizer.settings import Settings


def refit(
    counts: csr_array,
    words: list[str],
    settings: Settings,
    progress: Progress,
    stage: str,
    done: float = 0,
    total: float | None = None,
) -> Model:
    """Report as the job's stage. A stop raises, since a half-trained model would mislead."""

    def watch(step: Step) -> None:
        report(progress, stage, done, total)

    return train(counts, words, settings, watch)
